"""The simulated person who teaches the robot a new home."""

import asyncio
import math
from contextlib import closing

import numpy as np

from kcare.commissioning.robot_io import RobotIO
from kcare.commissioning.teaching.lessons import Lesson
from kcare.commissioning.teaching.measuring import teach
from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import Velocity
from kcare_core.config.setup import Setup
from kcare_core.geometry import Pose2D, apply
from kcare_core.home.floor import Floor
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.simulator import Simulator
from kcare_sim.world.file import load_world
from kcare_skills.navigation.follower import RouteFollower
from kcare_skills.navigation.route import plan_route

PERIOD_S, DRIVE_S = 0.05, 150.0
BEFORE_M, BEFORE_PERSON_M, SHOWN_M = 0.8, 1.3, 0.1
PARKING_ERROR = (0.04, 0.06, 0.06)
"""The greatest error with which the teacher parks the robot: x and y in metres, yaw in radians."""


class Teacher:
    """A scripted engineer who sees the true home, drives by teleop and uses kcare's teaching.

    Its methods raise Failure.
    """

    def __init__(self, bus: Bus, setup: Setup, simulator: Simulator) -> None:
        self._bus, self._setup, self._simulator = bus, setup, simulator
        self._true, self._rng = load_world(setup)[0], np.random.default_rng(setup.settings.seed)
        self._floor, self._teleop = Floor(self._true), bus.publisher(ports.CMD_VEL_TELEOP)
        self.told: list[str] = []

    @property
    def _pose(self) -> Pose2D:
        return true_pose(self._simulator.scene, self._true.robot)

    async def tour(self) -> None:
        """Teach each surface with its objects, and each person, taking the nearest first."""
        site = self._true.site
        stands = {n: site.seat(n).compose(Pose2D(BEFORE_PERSON_M, 0, math.pi)) for n in site.people}
        for name in site.places:
            box = site.box(name)
            stands[name] = box.pose.compose(Pose2D(box.depth / 2 + BEFORE_M, 0, math.pi))
        while stands:
            name = min(stands, key=lambda each: stands[each].distance(self._pose))
            await self.drive_to(stands.pop(name))
            await self.teach(Lesson(kind="person" if name in site.people else "surface", name=name))
            here = [each for each, item in site.objects.items() if item.at == name]
            for shown in here:
                self._lay_out(name, [shown, *(each for each in here if each != shown)])
                item = site.objects[shown]
                await self.teach(
                    Lesson(kind="object", name=shown, mass=item.mass, spills=item.spills)
                )

    async def drive_to(self, wanted: Pose2D) -> None:
        bus, base = self._bus, self._setup.robot.base
        goal = wanted.compose(Pose2D(*self._rng.uniform(-1, 1, 3) * PARKING_ERROR))
        ends = np.array([self._pose[:2], goal[:2]])
        if (route := plan_route(self._floor, base.radius, np.empty((0, 2)), *ends)) is None:
            raise Failure(Code.UNREACHABLE, f"the teacher finds no way to {goal}")
        follower, speed, began = RouteFollower(base, route, self._pose, goal), 0.0, bus.now()
        while command := follower.steer(self._pose, speed, base.max_speed):
            if bus.now() - began > DRIVE_S:
                raise Failure(Code.BLOCKED, f"the teacher could not drive the robot to {goal}")
            # Now and then they let go for a moment, which re-arms teleop after a refusal.
            rests = (bus.now() - began) % 10 > 10 - PERIOD_S
            self._teleop.publish(Velocity(bus.now(), *((0.0, 0.0) if rests else command)))
            speed = command[0]
            await asyncio.sleep(PERIOD_S)
        await asyncio.sleep(1.0)

    async def teach(self, lesson: Lesson) -> None:
        with closing(RobotIO(self._bus, self._setup)) as robot_io:
            self.told.append(await teach(robot_io, Setup(self._setup.settings).site, lesson))

    def _lay_out(self, place: str, names: list[str]) -> None:
        """Put the first object at the surface's front edge, and the others at the back."""
        site = self._true.site
        box = site.box(place)
        for index, name in enumerate(names):
            x, y = (
                (box.depth / 2 - SHOWN_M, 0)
                if not index
                else (0.12 - box.depth / 2, 0.6 * index - 0.9)
            )
            z = box.top + site.appearance(name).size[2] / 2 + 0.0005
            self._simulator.truth.move(name, apply(box.pose.matrix(), (x, y, z)))
