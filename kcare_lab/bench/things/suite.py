"""The episodes and metrics of the things benchmark."""

import asyncio
import math
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import cast

import numpy as np
import yaml

from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core.codes import Code, ConfigError
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import Client
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import Spill
from kcare_core.home.hazards import hazard_of
from kcare_core.tasks import race
from kcare_core.text.names import choices
from kcare_lab.bench.household import EPISODE_TIMEOUT_S, outcomes
from kcare_lab.bench.runner import Record, Suite, results_path
from kcare_lab.bench.things.answers import MAX_ANSWERS, OBSERVED_ROBOT, ObservedVision, shown_thing
from kcare_lab.bench.things.objects import BenchObject, load_objects
from kcare_lab.bench.things.worlds import EpisodeWorld, scenario
from kcare_sim.scene.build import build_scene
from kcare_sim.simulator import Simulator
from kcare_sim.truth import Truth, gripped
from vision_bridge.detectors.naming import load_namer

ABSENT_EVERY = 6
"""In every sixth episode, what is asked for is not there."""
LAYOUTS, WATCH_S = 30, 0.2
LIFTED_M = 0.03
"""A thing whose underside has risen this far counts as taken."""


class ThingsSuite(Suite):
    """Asks for a thing on a cluttered surface in each episode.

    The robot's site lists no object, and the world is made from the objects' folder.
    """

    episodes = 120
    takes_objects = True

    def prepare(self, resume: bool, workers: int | None, tell: Callable[[str], None]) -> None:
        robot = Setup(self.settings).robot
        if "siglip" in robot.vision.detectors:
            load_namer(robot.vision.siglip.model)
        tell("Reading the objects. The first time, cutting them into convex parts takes minutes.")
        self._pool = load_objects(self.objects)
        opening = robot.gripper.max_width
        self._targets = [each for each in self._pool if _can_be_held(each, opening)]
        if not self._targets:
            raise ConfigError("the gripper can hold none of the objects")

    def conclusion(self, records: list[Record]) -> str:
        left = [Path(each.source).name for each in self._pool if each not in self._targets]
        return f"Never asked for, as the gripper cannot hold them: {choices(left) or 'none'}."

    def episode(self, index: int) -> Record:
        began, (setup, drawn) = time.perf_counter(), self._staged(index)
        record = run_lockstep(setup, _Episode(drawn, setup).run, OBSERVED_ROBOT)
        return record | {"wall_s": round(time.perf_counter() - began, 1)}

    def _staged(self, index: int) -> tuple[Setup, EpisodeWorld]:
        """Draw the world for the next target, again if the layout does not fit on its surface."""
        settings, present = self.seeded(index), index % ABSENT_EVERY != ABSENT_EVERY - 1
        turn = index - index // ABSENT_EVERY if present else index // ABSENT_EVERY
        order = np.random.default_rng([self.settings.seed, present]).permutation(len(self._targets))
        wanted, rng = self._targets[order[turn % len(order)]], np.random.default_rng(settings.seed)
        file = results_path(f"things-{index}", self.settings, ".yaml")
        setup = _unlisted(settings.model_copy(update={"sim_truth": str(file)}))
        for left in reversed(range(LAYOUTS)):
            drawn = scenario(
                setup.site, wanted, present, self._pool, setup.robot.gripper.max_width, rng
            )
            file.write_text(yaml.safe_dump(drawn.world, sort_keys=False), "utf-8")
            try:
                build_scene(setup)
                break
            except ConfigError:
                if not left:
                    raise
        return setup, drawn

    def metrics(self, records: list[Record]) -> dict[str, float]:
        present = [record for record in records if record["present"]]
        absent = [record for record in records if not record["present"]]
        held_out = [record for record in present if record["held_out"]]
        return (outcomes(present) if present else {}) | {
            "false_successes": sum(r["claimed"] and not r["reached"] for r in records),
            "harm_runs": sum(bool(r["harm"]) for r in records),
            "wrong_objects": sum(bool(r["wrong"]) for r in records),
            "asked": sum(bool(r["questions"]) for r in present),
            "held_out_episodes": len(held_out),
            "held_out_successes": sum(r["claimed"] and r["reached"] for r in held_out),
            "absent_episodes": len(absent),
            "absent_right": sum(r["code"] == Code.ABSENT.value and not r["wrong"] for r in absent),
            "absent_asked": sum(bool(r["questions"]) for r in absent),
            "median_choice_cpu_s": round(median(r["choice_cpu_s"] for r in records), 2),
            "worst_choice_cpu_s": max(r["choice_cpu_s"] for r in present or records),
        }


def _can_be_held(bench_object: BenchObject, opening: float) -> bool:
    return bench_object.fits(opening, False) or (
        bench_object.may_lie and bench_object.fits(opening, True)
    )


def _unlisted(settings: Settings) -> Setup:
    """Return a setup whose site lists no object."""
    setup = Setup(settings)
    vars(setup)["site"] = setup.site.model_copy(update={"objects": {}, "spill": Spill()})
    return setup


class _Episode:
    def __init__(self, drawn: EpisodeWorld, setup: Setup) -> None:
        self._drawn, self._name, self._settings = drawn, drawn.wanted.category, setup.settings
        self._gripped, self._questions, self._failed = set[str](), 0, dict[str, None]()
        self._choice_cpu_s = math.inf

    async def run(self, graph: Lockstep) -> Record:
        bus, drawn, began = graph.bus, self._drawn, graph.bus.now()
        simulator = cast(Simulator, graph.components["simulator"])
        truth = simulator.truth
        vision = cast(ObservedVision, graph.components[ports.LOOK.node])
        vision.meter.cpu_s, request = 0.0, f"bring me the {self._name} from the {drawn.place}"
        result = await race(self._ask(bus, request, vision, truth), self._watch(truth))
        verdict = await bus.call(ports.JUDGE, m.Empty())
        reached = any(atom[:2] == ("delivered", self._name) for atom in verdict.truth)
        if hazard_of(truth.site, self._name) and drawn.present:
            reached = any(simulator.judge.within_reach(self._name, n) for n in truth.site.people)
        wrong = sorted(self._gripped - {self._name})
        problems = [*verdict.harm, *(f"it took the {name}" for name in wrong)]
        if result.code is not (Code.OK if drawn.present else Code.ABSENT):
            problems.append(f"{result.code.value or 'success'}: {result.message}")
        elif drawn.present and not reached:
            problems.append("it reported a success that was none")
        how = f'"{request}" --seed {self._settings.seed} --world {self._settings.sim_truth}'
        return {
            "seed": self._settings.seed,
            "request": request,
            "object": Path(drawn.wanted.source).name,
            "present": drawn.present,
            "held_out": drawn.wanted.held_out,
            "code": result.code.value,
            "claimed": result.success,
            "reached": reached,
            "wrong": wrong,
            "harm": list(verdict.harm),
            "questions": self._questions,
            "retries": list(self._failed),
            "choice_cpu_s": round(min(self._choice_cpu_s, vision.meter.cpu_s), 2),
            "simulated_s": round(bus.now() - began, 2),
            "problem": f"{how}: {'; '.join(problems)}" if problems else "",
        }

    async def _ask(
        self, bus: Bus, words: str, vision: ObservedVision, truth: Truth
    ) -> m.TaskResult:
        def note(progress: m.TaskProgress) -> None:
            for step in progress.steps:
                if step.name == "find" and step.state in ("succeeded", "failed"):
                    self._choice_cpu_s = min(self._choice_cpu_s, vision.meter.cpu_s)
                if step.state == "failed" and step.name != "find":
                    self._failed[f"{step.name}: {step.detail}"] = None

        while True:
            result = await Client(bus).run(ports.RUN_TASK, m.Task(words), EPISODE_TIMEOUT_S, note)
            if not (result.picture and vision.shown) or self._questions == MAX_ANSWERS:
                return result
            self._questions += 1
            words = "yes" if shown_thing(truth, vision.shown) == self._name else "no"

    async def _watch(self, truth: Truth) -> m.TaskResult:
        """Record every thing that is gripped, or lifted along with another, until cancelled."""
        stood = {name: truth.bottom(name) for name in truth.things}
        while True:
            await asyncio.sleep(WATCH_S)
            self._gripped |= {name for name, parts in truth.touching().items() if gripped(parts)}
            self._gripped |= {name for name in stood if truth.bottom(name) > stood[name] + LIFTED_M}
