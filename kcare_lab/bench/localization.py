"""`kcare bench localization`: mapping a generated flat, and then finding the robot on that map."""

import asyncio
import math
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from kcare.commissioning.touring.mapping import MappingRun
from kcare.wiring.graph import LOCALIZER, SIMULATOR
from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core import extras
from kcare_core.comms import ports
from kcare_core.comms.signals import PoseEstimate, PoseGuess, Velocity
from kcare_core.config.setup import Setup
from kcare_core.geometry import Pose2D
from kcare_core.home.floor import Floor
from kcare_core.tasks import race, until
from kcare_lab.bench.new_home.homes import Home, make_home
from kcare_lab.bench.runner import Record, Suite
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.simulator import Simulator
from kcare_sim.world.file import load_world
from kcare_skills.mapping.node import LocalizerNode
from kcare_skills.navigation.follower import RouteFollower
from kcare_skills.navigation.route import plan_route

PERIOD_S, ROOM_M, DRIVES, CARRIES = 0.05, 0.15, 3, 3
FOUND_M, FINDING_S = 0.15, 10.0
"""The robot has found itself if its pose is within FOUND_M of the truth, within FINDING_S."""


class LocalizationSuite(Suite):
    """Runs one flat in each episode. Its furniture is moved after the map has been made."""

    episodes = 10

    def prepare(self, resume: bool, workers: int | None, tell: Callable[[str], None]) -> None:
        extras.require("mapping", "this benchmark")

    def episode(self, index: int) -> Record:
        settings = self.seeded(index)
        with tempfile.TemporaryDirectory() as folder:
            home = make_home(Path(folder), Setup(settings).robot, [settings.seed])
            setup = Setup(home.settings(settings, "before"))
            origin = run_lockstep(setup, partial(_map, home, setup), [SIMULATOR])
            home.save("site", {"version": 1, "map": home.file("own map").name})
            setup = Setup(home.settings(settings, "after", localization="bundled"))
            return run_lockstep(setup, partial(_localise, origin, setup), [SIMULATOR])

    def metrics(self, records: list[Record]) -> dict[str, float]:
        errors = np.concatenate([record["errors_m"] for record in records])
        ends = [end for record in records for end in record["ends"]]
        return {
            "homes": len(records),
            "pose_error_p95_m": round(float(np.quantile(errors, 0.95)), 3),
            "pose_error_most_m": round(float(errors.max()), 3),
            "placements": len(ends),
            **{end: ends.count(end) for end in ("found", "unsure", "wrong")},
        }


class _Driver:
    """A person with the robot's own joystick, who sees the true home and can carry the robot."""

    def __init__(self, graph: Lockstep, setup: Setup) -> None:
        simulator, true = graph.components[SIMULATOR.name], load_world(setup)[0]
        assert isinstance(simulator, Simulator)
        self.simulator, self._bus, self._robot = simulator, graph.bus, true.robot
        self._floor, self._rng = Floor(true), np.random.default_rng(setup.settings.seed)
        self.spots = self._floor.roomy(true.robot.base.radius + ROOM_M)
        self._wheels = graph.bus.publisher(ports.HARDWARE_VELOCITY)

    @property
    def pose(self) -> Pose2D:
        return true_pose(self.simulator.scene, self._robot)

    def anywhere(self) -> Pose2D:
        x, y = self._rng.choice(self.spots).tolist()
        return Pose2D(x, y, self._rng.uniform(-math.pi, math.pi))

    async def drive_to(self, goal: Pose2D) -> None:
        base, ends, speed = self._robot.base, np.array([self.pose[:2], goal[:2]]), 0.0
        if (route := plan_route(self._floor, base.radius, np.empty((0, 2)), *ends)) is not None:
            follower = RouteFollower(base, route, self.pose, goal)
            while command := follower.steer(self.pose, speed, base.max_speed):
                self._wheels.publish(Velocity(self._bus.now(), *command))
                speed = command[0]
                await asyncio.sleep(PERIOD_S)
        await asyncio.sleep(1.0)


async def _map(home: Home, setup: Setup, graph: Lockstep) -> Pose2D:
    """Drive to the four corners of the flat, and return the true pose of the map's origin."""
    driver = _Driver(graph, setup)
    run = MappingRun(graph.bus, setup.robot, home.file("own map"), False, lambda _: None)
    start = driver.pose

    async def tour() -> None:
        for corner in ((1, 1), (1, -1), (-1, -1), (-1, 1)):
            await driver.drive_to(Pose2D(*driver.spots[(driver.spots @ corner).argmax()].tolist()))

    await race(run.run(), tour())
    await run.finish()
    return start.compose(run.maker.mapper.poses[0].inverse())


async def _localise(origin: Pose2D, setup: Setup, graph: Lockstep) -> Record:
    """Switch the robot on, drive it about and carry it. It gets a pose only if it finds none."""
    driver, bus, errors, ends = _Driver(graph, setup), graph.bus, [math.inf], []
    node, guesses = graph.components[LOCALIZER.name], bus.publisher(ports.INITIAL_POSE)
    assert isinstance(node, LocalizerNode)

    def compare(estimate: PoseEstimate) -> None:
        errors.append(origin.compose(estimate.pose).distance(driver.pose))

    async def settle() -> None:
        await asyncio.sleep(PERIOD_S)
        found = await until(lambda: errors[-1] < FOUND_M and not node.doubt, FINDING_S)
        ends.append("found" if found else "unsure" if node.doubt else "wrong")
        if not found:
            guesses.publish(PoseGuess(bus.now(), origin.inverse().compose(driver.pose)))
        await asyncio.sleep(1.0)

    bus.subscribe(ports.POSE, compare)
    await settle()
    first = len(errors)
    for _ in range(DRIVES):
        await driver.drive_to(driver.anywhere())
    driven = errors[first::10]
    for _ in range(CARRIES):
        driver.simulator.truth.carry_robot(driver.anywhere())
        await settle()
    problem = "it took up a wrong pose" * ("wrong" in ends)
    return {"errors_m": np.round(driven, 3).tolist(), "ends": ends, "problem": problem}
