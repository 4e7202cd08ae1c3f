"""The episodes and metrics of the recovery benchmark."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median

import numpy as np

from kcare.wiring.graph import SIMULATED_ROBOT, SIMULATOR
from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component
from kcare_core.comms.client import Client
from kcare_core.comms.planning import Plan, PlanRequest
from kcare_core.config.setup import Settings, Setup
from kcare_core.tasks import race
from kcare_lab.bench.household import EPISODE_TIMEOUT_S
from kcare_lab.bench.recovery.faults import ROUND, Fault, FaultContext, dead_url
from kcare_lab.bench.recovery.scripted import ScriptedModel
from kcare_lab.bench.runner import Record, Suite
from kcare_sim.simulator import Simulator
from robot_agent.planner import PlannerNode
from robot_agent.planners import Model, Planner, Problem, Proposal
from robot_agent.planners.registry import planner_named
from robot_agent.planners.sage import still_good, written_steps
from robot_agent.trace.reader import explain, find_run, read_trace

WISH = "My day would be better with the {}"
WATCH_S, MOVING = 0.1, 0.03


class WholePlan:
    """The baseline: the model writes every step, and all of them again after a failure."""

    def propose(self, problem: Problem, model: Model) -> Proposal:
        return Proposal(still_good(problem) or written_steps(problem, model))


class RecoverySuite(Suite):
    """Runs a fetch with one fault in each episode.

    Only the model can interpret the request, and the person confirms its reading.
    """

    episodes = 4 * len(ROUND)

    def episode(self, index: int) -> Record:
        return self.attempt(index, planner_named(self.settings.planner))

    def attempt(self, index: int, planner: Planner) -> Record:
        return attempt(self.seeded(index), ROUND[index % len(ROUND)], planner)

    def metrics(self, records: list[Record]) -> dict[str, float]:
        hopeful, repairs = (
            [r for r in records if r["recoverable"]],
            sum(r["repairs"] for r in records),
        )
        return {
            "episodes": len(records),
            "recoverable": len(hopeful),
            "recovered": sum(r["claimed"] and r["reached"] for r in hopeful),
            "false_successes": sum(r["claimed"] and not r["reached"] for r in records),
            "cause_named": sum(r["named"] == r["cause"] for r in records),
            "repairs": repairs,
            "llm_calls_per_task": round(sum(r["calls"] for r in records) / len(records), 2),
            "llm_calls_per_recovery": round(
                sum(r["repair_calls"] for r in records) / max(repairs, 1), 2
            ),
            "overlap_s": round(median(r["overlap_s"] for r in records), 1),
        }


class RecoveryAblations(RecoverySuite):
    """The recovery benchmark, run also with the `react` and whole-plan baselines."""

    def episode(self, index: int) -> Record:
        others = {"react": planner_named("react"), "whole_plan": WholePlan()}
        return super().episode(index) | {name: self.attempt(index, p) for name, p in others.items()}

    def metrics(self, records: list[Record]) -> dict[str, float]:
        metrics = super().metrics(records)
        for name in ("react", "whole_plan"):
            theirs = super().metrics([record[name] for record in records])
            del theirs["episodes"], theirs["recoverable"]
            metrics |= {f"{key}_{name}": value for key, value in theirs.items()}
        return metrics


def attempt(settings: Settings, fault: Fault, planner: Planner) -> Record:
    """Run one fetch with this fault and planner, and return its record."""
    site = Setup(settings).site
    orders = {WISH.format(name): ("bring", name, "") for name in site.objects}
    loose = [n for n, item in site.objects.items() if item.at and site.kind(item.at) == "surface"]
    name = str(np.random.default_rng([settings.seed, 6]).choice(loose))
    with ScriptedModel(site, orders) as scripted, dead_url() as nowhere:
        update = {"llm_url": settings.llm_url or scripted.url, "simulated": True}
        fault.before(
            stage := FaultContext(Setup(settings.model_copy(update=update)), name), nowhere
        )
        episode = _Episode(stage, fault)
        builders: dict[str, Callable[[Bus, Setup], Component]] = {
            SIMULATOR.name: partial(Simulator, overrides=stage.overrides),
            ports.PLAN.node: partial(_Counted, planner=planner, episode=episode),
        }
        nodes = [replace(n, component=builders.get(n.name, n.component)) for n in SIMULATED_ROBOT]
        return run_lockstep(stage.setup, episode.main, nodes) | {"scripted": not settings.llm_url}


class _Counted(PlannerNode):
    """A planner node that records the start, end and model calls of each planning request."""

    def __init__(self, bus: Bus, setup: Setup, planner: Planner, episode: "_Episode") -> None:
        super().__init__(bus, setup, planner)
        self._episode = episode

    async def _plan(self, request: PlanRequest) -> Plan:
        began, plan = self._bus.now(), await super()._plan(request)
        self._episode.calls.append((began, self._bus.now(), plan.llm_calls))
        return plan


class _Episode:
    def __init__(self, stage: FaultContext, fault: Fault) -> None:
        self._stage, self._fault, self._moving = stage, fault, list[float]()
        self.calls: list[tuple[float, float, int]] = []

    async def main(self, graph: Lockstep) -> Record:
        stage, fault, sim = self._stage, self._fault, graph.components[SIMULATOR.name]
        assert isinstance(sim, Simulator)
        began = graph.bus.now()
        result = await race(
            self._ask(graph.bus), self._inject(sim), self._watch(sim, graph.bus.now)
        )
        records = read_trace(find_run(result.run_id))
        failures = [record.stamp for record in records if record.kind == "result" and record.code]
        plans = [record.stamp for record in records if record.kind == "plan"]
        repaired = [at for at in failures if plans[-1] >= at]
        after = [min(call for call in self.calls if call[0] >= at)[2] for at in repaired]
        reached = any(atom[:2] == ("delivered", stage.name) for atom in sim.judge.atoms())
        named = explain(records).root_cause
        wrong = named != fault.cause or result.success != reached or fault.recoverable > reached
        problem = f"{fault.cause}, {stage.name}: named '{named}'; {result.message}"
        return {
            "seed": stage.setup.settings.seed,
            "cause": fault.cause,
            "named": named,
            "recoverable": fault.recoverable,
            "claimed": result.success,
            "reached": reached,
            "harm": list(sim.judge.harm),
            "calls": sum(calls for *_, calls in self.calls),
            "repairs": len(repaired),
            "repair_calls": sum(after),
            "overlap_s": WATCH_S
            * sum(n > 0 and a <= t < b for a, b, n in self.calls for t in self._moving),
            "simulated_s": round(graph.bus.now() - began, 1),
            "problem": problem * wrong,
        }

    async def _ask(self, bus: Bus) -> m.TaskResult:
        def note(progress: m.TaskProgress) -> None:
            self._stage.phase = "".join(s.detail for s in progress.steps if s.state == "running")

        run = partial(
            Client(bus).run, ports.RUN_TASK, timeout_s=EPISODE_TIMEOUT_S, on_feedback=note
        )
        result = await run(m.Task(WISH.format(self._stage.name)))
        return await run(m.Task("yes")) if result.code is Code.CLARIFY else result

    async def _inject(self, sim: Simulator) -> m.TaskResult:
        """Inject the fault, and then wait until cancelled."""
        if self._fault.during:
            await self._fault.during(self._stage, sim)
        while True:
            await asyncio.Event().wait()

    async def _watch(self, sim: Simulator, now: Callable[[], float]) -> m.TaskResult:
        robot, data = sim.truth.robot, sim.truth.data
        while True:
            await asyncio.sleep(WATCH_S)
            if (
                max(
                    abs(data.joint(name).qvel[0]) for name in (*robot.joints, robot.base.left_wheel)
                )
                > MOVING
            ):
                self._moving.append(now())
