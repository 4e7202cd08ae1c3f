"""The episodes and metrics of the disturbance benchmark."""

import asyncio
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import median

import numpy as np

from kcare.wiring.graph import ROBOT_NODES, SIMULATOR, NodeSpec
from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core.codes import ConfigError
from kcare_core.comms import ports
from kcare_core.comms.signals import Trajectory
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import Item, Site
from kcare_core.geometry import Array, Pose2D
from kcare_core.tasks import race
from kcare_lab.bench.disturbance import kinds, scanned
from kcare_lab.bench.disturbance.reaction import reaction_s
from kcare_lab.bench.household import HouseholdTask, outcomes, run_and_judge
from kcare_lab.bench.runner import Record, Suite
from kcare_lab.bench.things.objects import BenchObject
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.simulator import Simulator
from kcare_sim.world.file import World
from kcare_skills.body.stances import Stances

MOVED_M = 0.01
EMPTY_M = 0.002
"""The finger gap below which the gripper holds nothing, not even a rim."""
WATCH_S = 0.02
LAST_MOMENT_S = 0.2
"""A disturbance begins at least this long before the fingers would pass the object's top."""
NEVER_S = 60.0
"""The reaction time that is recorded when there is no reaction."""


class DisturbanceSuite(Suite):
    """Runs each disturbed pick with and without tracking, each after an undisturbed run."""

    episodes = 7 * len(kinds.ROUND)
    takes_objects = True
    _pool: Sequence[BenchObject] = ()

    def prepare(self, resume: bool, workers: int | None, tell: Callable[[str], None]) -> None:
        if self.objects:
            tell("Reading the objects. The first time, cutting them into parts takes minutes.")
            self._pool = scanned.movable(self.objects, Setup(self.settings).robot)

    def conclusion(self, records: list[Record]) -> str:
        told = f"It drew on the {len(self._pool)} objects that are small, do not roll, and fit."
        return told if self._pool else ""

    def episode(self, index: int) -> Record:
        kind = kinds.ROUND[index % len(kinds.ROUND)]
        pair = scanned.pair(self._pool, self.settings.seed, index) if self._pool else None
        record = disturbed(self.seeded(index), kind, True, pair)
        problem = record["problem"] and f"{kind.__name__}: {record['problem']}"
        retry = disturbed(self.seeded(index), kind, False, pair)
        return record | {"kind": kind.__name__, "problem": problem, "retry": retry}

    def metrics(self, records: list[Record]) -> dict[str, float]:
        metrics = outcomes(records) | {"empty_grasps": sum(r["empty_grasps"] for r in records)}
        retries = [record["retry"] for record in records]
        metrics["successes_retry"] = outcomes(retries)["successes"]
        metrics["empty_grasps_retry"] = sum(r["empty_grasps"] for r in retries)
        for suffix, runs in (("", records), ("_retry", retries)):
            for key in ("reaction", "grasp", "completion"):
                if values := [run[f"{key}_s"] for run in runs if run[f"{key}_s"] is not None]:
                    metrics[f"{key}{suffix}_s"] = round(median(values), 3)
        return metrics


@dataclass
class _Log:
    """The arm's commands and the times of a pick's events, taken from the simulator's truth."""

    sent: list[Trajectory] = field(default_factory=list)
    reach: float = math.inf
    straddle: float = math.inf
    lifted: float = math.inf
    moved: float = math.inf
    way: Array = field(default_factory=partial(np.zeros, 3))
    empty_grasps: int = 0
    ended: float = math.inf


def disturbed(
    settings: Settings, kind: kinds.Kind, tracks: bool, pair: scanned.Pair | None = None
) -> Record:
    """Run a pick undisturbed and then disturbed, and return the second run's record.

    The disturbance begins at a seeded share of the time that the undisturbed reach takes.
    """
    calm, _ = _Episode(settings, kind, tracks, pair).run(None)
    share = np.random.default_rng([settings.seed, 3]).random()
    episode = _Episode(settings, kind, tracks, pair)
    log, record = episode.run(share * max(calm.straddle - calm.reach - LAST_MOMENT_S, 0))
    reaction = None
    if kind in (kinds.pushed, kinds.pushed_twice) and log.moved < math.inf:
        reaction = min(
            reaction_s(episode.setup.robot, calm.sent, log.sent, log.moved, log.way), NEVER_S
        )
    done = record["claimed"] and record["reached"]
    return record | {
        "empty_grasps": log.empty_grasps,
        "reaction_s": reaction and round(reaction, 3),
        "grasp_s": round(log.lifted - log.reach, 2) if done else None,
        "completion_s": round(log.ended - log.reach, 2) if done else None,
    }


def tray_task(site: Site) -> tuple[str, str, str]:
    """Return an object, its surface and a place that rests on that surface, such as a tray."""
    found = [
        (name, item.at, to)
        for to, place in site.places.items()
        for name, item in site.objects.items()
        if item.at and item.at == place.rests_on
    ]
    if not found or len(site.objects) < 2:
        raise ConfigError(f"{site.path}: this needs a tray, an object beside it, and one more")
    return found[0]


class _Episode:
    def __init__(
        self, settings: Settings, kind: kinds.Kind, tracks: bool, pair: scanned.Pair | None
    ) -> None:
        """Set up the task. A `pair` of scans replaces the site's object and its neighbour."""
        self.setup, self._kind, self._log = Setup(settings), kind, _Log()
        site, robot = self.setup.site, self.setup.robot
        vision = robot.vision.model_copy(update={"tracks": tracks})
        vars(self.setup)["robot"] = robot.model_copy(update={"vision": vision})
        self._name, self._place, to = tray_task(site)
        self._neighbour = next(name for name in site.objects if name != self._name)
        self._world: World | None = None
        if pair:
            self._name, self._neighbour = (each.category for each in pair)
            present = pair if kind is kinds.swapped else pair[:1]
            self._world = scanned.world_with(self.setup, present, self._place)
            listed = {self._name: Item(at=self._place)}
            vars(self.setup)["site"] = site.model_copy(update={"objects": listed})
        elif kind is kinds.swapped:
            other = site.objects[self._neighbour]
            site.objects[self._neighbour] = other.model_copy(update={"at": self._place})
        self._household_task = HouseholdTask(
            f"put the {self._name} on the {to}", ("on", self._name, to)
        )

    def run(self, delay_s: float | None) -> tuple[_Log, Record]:
        """Run the task, disturbed `delay_s` into the reach, or with None only up to the grasp."""
        box = self.setup.site.box(self._place)
        start = Stances(self.setup).facing(self._place, box.pose.compose(Pose2D(box.depth)))[0]
        simulator = partial(Simulator, overrides=SceneOverrides(start, world=self._world))
        nodes = [NodeSpec(SIMULATOR.name, simulator), *ROBOT_NODES]
        return self._log, run_lockstep(self.setup, partial(self._main, delay_s), nodes)

    async def _main(self, delay_s: float | None, graph: Lockstep) -> Record:
        bus, log, seed = graph.bus, self._log, self.setup.settings.seed
        sim, reaching = graph.components[SIMULATOR.name], asyncio.Event()
        assert isinstance(sim, Simulator)
        it = kinds.Disturbance(
            sim, np.random.default_rng([seed, 4]), self._name, self._place, self._neighbour
        )
        if self._kind is kinds.swapped:
            await it.bring_neighbour()
        if self._world:
            await scanned.point_out(graph, self._name, self._place)
        arm = self.setup.robot.arm.joints
        bus.subscribe(ports.HARDWARE_TRAJECTORY, lambda t: log.sent.extend([t] * (t.names == arm)))
        bus.subscribe(ports.HARDWARE_TRAJECTORY, lambda t: reaching.set() if log.sent else None)

        async def disturb() -> Record:
            await reaching.wait()
            log.reach = bus.now()
            if delay_s is not None:
                await asyncio.sleep(delay_s)
                await self._kind(it)
            await asyncio.Event().wait()
            return {}

        async def watch() -> Record:
            await self._watch(it, bus.now, until_grasp=delay_s is None)
            return {}

        record = await race(run_and_judge(bus, self._household_task, seed), disturb(), watch())
        log.ended = bus.now()
        return record

    async def _watch(
        self, it: kinds.Disturbance, now: Callable[[], float], until_grasp: bool
    ) -> None:
        log, truth, robot, first = self._log, it.sim.truth, self.setup.robot, it.position
        size, opened, last = truth.size(self._name), False, first
        while not (until_grasp and log.lifted < math.inf):
            await asyncio.sleep(WATCH_S)
            position, tool = it.position, truth.data.body(robot.arm.tool_frame).xpos
            away = math.dist(position[:2], first[:2])
            if log.moved == math.inf and away > MOVED_M:
                log.moved = now() - WATCH_S * (away - MOVED_M) / math.dist(position[:2], last[:2])
                to_base = true_pose(it.sim.scene, robot).inverse().matrix()[:3, :3]
                log.way = to_base @ np.append((position - first)[:2] / away, 0)
            over = math.dist(tool[:2], position[:2]) < max(size[:2]) / 2
            if over and tool[2] - position[2] < size[2] / 2 + MOVED_M:
                log.straddle = min(log.straddle, now())
            if ("holding", self._name) in it.sim.judge.atoms() and position[2] > first[2] + MOVED_M:
                log.lifted = min(log.lifted, now())
            limits = robot.limits[robot.gripper.joint]
            share = (truth.data.joint(robot.gripper.joint).qpos[0] - limits.lower) / (
                limits.upper - limits.lower
            )
            shut = share * robot.gripper.max_width < EMPTY_M
            log.empty_grasps += bool(opened and shut)
            opened, last = not shut, position
