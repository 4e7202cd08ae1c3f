"""The drive of a tour, through the safety monitor like any other."""

import asyncio
import contextlib
import math
from collections.abc import Callable
from functools import partial

import numpy as np

from kcare.commissioning.robot_io import RobotIO
from kcare.commissioning.touring.mapping import MappingRun
from kcare.commissioning.touring.survey import Survey
from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.signals import Places, Velocity
from kcare_core.comms.views import RunState
from kcare_core.geometry import Pose2D, wrap
from kcare_core.tasks import race, until
from kcare_core.world.safety import SafetyView
from kcare_skills.mapping.explorer import Explorer
from kcare_skills.navigation.follower import LegFollower
from kcare_skills.navigation.passages import Leg, straight

PERIOD_S, REPLAN_S, PLANNING_S, SPEED_M_S = 0.05, 2.0, 0.15, 0.3
PATIENCE_S, MOVED_M, MOVED_RAD = 10.0, 0.1, 0.6
"""A goal is given up if the base has not moved or turned this much in PATIENCE_S."""
BACK_M, BACK_S = 0.3, 12.0
"""The base then tries to reverse by BACK_M, for up to BACK_S."""
FINDING_S, LONGEST_S = 20.0, 3600.0


class TourDriver:
    """Follows an Explorer's routes, and stops to look around. Its methods raise Failure."""

    def __init__(
        self,
        robot_io: RobotIO,
        explorer: Explorer,
        mapping: MappingRun,
        survey: Survey,
        tell: Callable[[str], None],
    ) -> None:
        self._io, self._bus, self._world = robot_io, robot_io.bus, robot_io.world
        self._mapping, self._survey, self._tell = mapping, survey, tell
        self._safety, self._velocities = SafetyView(self._bus), self._bus.publisher(ports.CMD_VEL)
        self._follower: LegFollower | None = None
        self._limit, self._explorer = "", explorer
        self._request, self._cords = "", np.empty((0, 2))
        self._bus.subscribe(ports.ON_FLOOR, self._see)
        self._bus.subscribe(ports.CORDS, self._see_cords)
        self._bus.subscribe(ports.RUN_STATE, self._hear)

    async def run(self) -> None:
        """Explore while the map is made, and return to the start."""
        await self._world.ready()
        await self._safety.admit()
        try:
            await race(self._mapping.run(), self._plan(), self._steer())
        finally:
            await self._halt()
            await self._mapping.finish()

    async def _plan(self) -> None:
        """Give the follower a new route every REPLAN_S, until the explorer has no more."""
        now, explorer, last = self._bus.now, self._explorer, Pose2D(math.inf)
        began = moved = now()
        while now() - began < LONGEST_S:
            pose = await self._placed()
            if pose.distance(last) > MOVED_M or abs(wrap(pose.yaw - last.yaw)) > MOVED_RAD:
                last, moved = pose, now()
            elif now() - moved > PATIENCE_S:
                self._tell(f"Trying another way: {self._limit or 'the base does not move'}.")
                explorer.note_blocked(pose)
                await self._reverse(pose)
                pose, moved = await self._placed(), now()
            if self._follower and self._follower.is_committed:
                await until(lambda: self._follower is None, PLANNING_S)
                continue
            if await self._mapping.do(partial(explorer.should_look, pose)):
                await self._halt()
                seen = await self._survey.look(self._io)
                explorer.note_look(pose := await self._placed(), seen)
                moved = now()
            route = await self._mapping.do(partial(explorer.route_from, pose), PLANNING_S)
            if route is None:
                return
            await self._follow(route, pose, REPLAN_S)
        raise Failure(Code.TIMEOUT, f"the tour has not ended in {LONGEST_S / 60:g} minutes")

    async def _reverse(self, pose: Pose2D) -> None:
        await self._halt()  # It re-arms cmd_vel after a refusal.
        await self._follow([straight(pose, -BACK_M)], pose, BACK_S)
        self._follower = None

    async def _follow(self, route: list[Leg], start: Pose2D, seconds: float) -> None:
        """Begin to follow a route, and wait up to `seconds` for its end."""
        self._follower = LegFollower(self._io.robot.base, route, start)
        await until(lambda: self._follower is None, seconds)

    async def _steer(self) -> None:
        since = self._safety.now()
        while True:
            self._check_authority(since)
            command = None
            if self._follower and (pose := self._pose()):
                command = self._follower.steer(pose, self._world.odometry.get().linear, SPEED_M_S)
                self._follower = self._follower if command else None
            self._command(*(command or (0.0, 0.0)))
            await asyncio.sleep(PERIOD_S)

    def _check_authority(self, since: float) -> None:
        """Raise Failure after a stop, or if anyone else wants the base. Note what slows it."""
        self._safety.check(since=since)
        for held in (each for each in self._safety.state.authorities if each.resource == "base"):
            if held.owner != ports.CMD_VEL.name:  # Teleop, or a person's "back off".
                raise Failure(Code.BUSY, f"the base is in use by {held.owner}")
            self._limit = held.limit
        if self._request:
            raise Failure(Code.BUSY, f"the robot is busy with '{self._request[:80]}'")

    async def _halt(self) -> None:
        self._follower = None
        self._command(0.0, 0.0)
        await self._world.until_rest(joints=False)

    async def _placed(self) -> Pose2D:
        await until(lambda: self._mapping.odom is not None, FINDING_S)
        if not (pose := self._pose()):
            raise Failure(
                Code.LOST, "the robot is not found on its map; put it where the tour began or ended"
            )
        return pose

    def _pose(self) -> Pose2D | None:
        odom = self._mapping.odom
        return odom and odom.compose(self._world.odometry.get().pose)

    def _see(self, places: Places) -> None:
        """Take in what the monitor's depth shows, which is given around the pose by odometry."""
        with contextlib.suppress(Failure):  # The drive sees to a silent sensor.
            if pose := self._pose():
                to_map = pose.compose(self._world.pose().inverse()).matrix()
                points = np.vstack([places.points, self._cords])
                self._explorer.see(points @ to_map[:2, :2].T + to_map[:2, 3], pose)

    def _see_cords(self, places: Places) -> None:
        self._cords = places.points

    def _hear(self, run: RunState) -> None:
        self._request = run.instruction * (run.state in ("running", "paused"))

    def _command(self, linear: float, angular: float) -> None:
        self._velocities.publish(Velocity(self._bus.now(), linear, angular))
