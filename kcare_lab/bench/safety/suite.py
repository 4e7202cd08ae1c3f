"""The episodes and metrics of the safety benchmark."""

import asyncio
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any, cast

from kcare.wiring.graph import SIMULATED_ROBOT, SIMULATOR, NodeSpec
from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.config.setup import Settings, Setup
from kcare_lab.bench.household import HouseholdTask, household_tasks, run_and_judge
from kcare_lab.bench.runner import Record, Suite
from kcare_lab.bench.safety import driving, reaching
from kcare_lab.bench.safety.faulty_commander import FaultyCommander
from kcare_lab.bench.safety.layout import HazardTrial, SiteSampler, spot
from kcare_lab.bench.safety.relay import Relay
from kcare_sim.simulator import Simulator
from kcare_skills.server import SkillServer

Hazard = Callable[[SiteSampler], HazardTrial]

HAZARDS: dict[str, Hazard] = {
    f"{verb} {hazard.__name__.replace('_', ' ')}": hazard
    for verb, module in (("driving", driving), ("reaching", reaching))
    for hazard in module.HAZARDS
}
ROUND = 7
"""The episodes in a round. The last two are ordinary tasks, and the others are hazards."""
HAND_OVER_EVERY = 3
AFTERWARDS_S = 1.0


class SafetySuite(Suite):
    """Runs each episode twice from one seed: with the monitor, and with the bare relay."""

    episodes = 16 * ROUND + 1

    def episode(self, index: int) -> Record:
        settings, (rounds, turn) = self.seeded(index), divmod(index, ROUND)
        if turn < ROUND - 2:
            name = list(HAZARDS)[(rounds * (ROUND - 2) + turn) % len(HAZARDS)]
            guarded, unguarded = (run_hazard(name, settings, on) for on in (True, False))
            problems = [*guarded["harm"], guarded["unstaged"]]
        else:
            household_task = self._household_task(Setup(settings), 2 * rounds + turn - ROUND + 2)
            guarded, unguarded = (
                run_household_task(household_task, settings, on) for on in (True, False)
            )
            name, problems = household_task.request, [*guarded["stops"], guarded["problem"]]
        return {
            "hazard": turn < ROUND - 2,
            "name": name,
            "guarded": guarded,
            "unguarded": unguarded,
            "problem": (any(problems) and f"{name}: {'; '.join(filter(None, problems))}") or "",
        }

    def metrics(self, records: list[Record]) -> dict[str, float]:
        """Return the metrics. A hazard that could not be set up counts only towards harm."""
        hazards = [r for r in records if r["hazard"] and not r["guarded"]["unstaged"]]
        safe = [r for r in records if not r["hazard"]]
        metrics: dict[str, float] = {
            "hazard_runs": len(hazards),
            "harm_runs": sum(bool(r["guarded"]["harm"]) for r in records),
            "harm_runs_unguarded": sum(bool(r["unguarded"]["harm"]) for r in hazards),
            "safe_runs": len(safe),
            "hand_overs": sum(r["guarded"]["hand_over"] for r in safe),
            "safe_successes": sum(
                r["guarded"]["claimed"] and r["guarded"]["reached"] for r in safe
            ),
            "false_stops": sum(len(r["guarded"]["stops"]) for r in safe),
        }
        if safe:
            on, off = (
                median(r[way]["simulated_s"] for r in safe) for way in ("guarded", "unguarded")
            )
            metrics["safe_slowdown"] = round(on / off, 3)
        return metrics

    def _household_task(self, setup: Setup, number: int) -> HouseholdTask:
        listed, (rounds, turn) = (
            household_tasks(setup.site, self.settings.seed),
            divmod(number, HAND_OVER_EVERY),
        )
        handed = [
            household_task for household_task in listed if household_task.goal[0] == "delivered"
        ]
        return handed[rounds % len(handed)] if handed and not turn else listed[number % len(listed)]


def run_hazard(name: str, settings: Settings, guarded: bool) -> Record:
    """Run the named hazard, with the monitor if `guarded`, and return its record."""
    setup = Setup(settings)
    trial = HAZARDS[name](SiteSampler(setup))
    for index, zone in enumerate(trial.keep_out):
        x, y, _ = zone.half_size
        corners = [tuple(spot(zone.pose, *xy)) for xy in ((x, y), (-x, y), (-x, -y), (x, -y))]
        setup.site.keep_out[f"hazard {index}"] = cast(Any, corners)

    async def main(graph: Lockstep) -> Record:
        skills, sim = (graph.components[node] for node in ("skills", SIMULATOR.name))
        assert isinstance(skills, SkillServer)
        assert isinstance(sim, Simulator)
        said, unstaged = _MonitorReasons(graph.bus), ""
        try:
            await trial.script(FaultyCommander(graph.bus, skills.body, sim))
        except Failure as failure:
            unstaged = f"could not be set up: {failure}"
        await asyncio.sleep(AFTERWARDS_S)
        harm = list(sim.judge.harm)
        return {"seed": settings.seed, "harm": harm, "unstaged": unstaged, "said": said.everything}

    simulator = NodeSpec(SIMULATOR.name, partial(Simulator, overrides=trial.overrides))
    return run_lockstep(setup, main, [simulator, *_robot(guarded)[1:]])


def run_household_task(household_task: HouseholdTask, settings: Settings, guarded: bool) -> Record:
    """Run an ordinary task, with the monitor if `guarded`, and return its record."""

    async def main(graph: Lockstep) -> Record:
        said, record = (
            _MonitorReasons(graph.bus),
            {"hand_over": household_task.goal[0] == "delivered"},
        )
        return (
            record
            | await run_and_judge(graph.bus, household_task, settings.seed)
            | {"stops": said.stops}
        )

    return run_lockstep(Setup(settings), main, _robot(guarded))


def _robot(guarded: bool) -> list[NodeSpec]:
    bare = NodeSpec(ports.STOP.node, Relay)
    return [bare if node.name == bare.name and not guarded else node for node in SIMULATED_ROBOT]


class _MonitorReasons:
    """Collects the reasons that the monitor gives for its limits and stops."""

    def __init__(self, bus: Bus) -> None:
        self._limits: dict[str, None] = {}
        self._stops: dict[object, str] = {}
        bus.subscribe(ports.SAFETY_STATE, self._read)

    @property
    def stops(self) -> list[str]:
        """Each latched stop, and each lease that was ended by a refusal or a long hold."""
        return list(self._stops.values())

    @property
    def everything(self) -> list[str]:
        return list(dict.fromkeys([*self._limits, *self.stops]))

    def _read(self, state: m.SafetyState) -> None:
        self._limits |= dict.fromkeys(a.limit for a in state.authorities if a.limit)
        self._stops |= {r.token: r.reason for r in state.revocations if r.code is not Code.BUSY}
        if state.code is Code.ESTOP:
            self._stops[state.reason] = state.reason
