"""The navigator node, which drives the base to a pose in the map."""

import asyncio
import math
from collections.abc import Callable
from contextlib import closing
from functools import partial

import numpy as np
from scipy import spatial

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component
from kcare_core.comms.safety_reasons import CORD
from kcare_core.comms.signals import MAP_FRAME, Places, Route, Scan, Velocity
from kcare_core.comms.tracing import TraceEvent
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Pose2D
from kcare_core.home.floor import Floor
from kcare_core.model.kinematics import Kinematics
from kcare_core.model.outline import Outline
from kcare_core.world.safety import SafetyView
from kcare_core.world.sensors import SensorState, Stream
from kcare_skills.navigation.follower import LegFollower
from kcare_skills.navigation.obstacles import (
    HAND_M,
    LYING_S,
    MARGIN_M,
    LiveObstacles,
    feet_between,
    with_margin,
)
from kcare_skills.navigation.passages import plan_legs
from kcare_skills.navigation.route import SPACING_M

PERIOD_S = 0.05
FEEDBACK_S = 0.5
PLANNING_S = 0.04
PATIENCE_S = 10.0
"""How long the robot waits for a blocked way to clear, or for the base to make progress."""
RETRY_S = 1.0
WATCHED_M = 1.5
"""How much of the route ahead is checked against the scan."""
SLOW_M_S = 0.15
SLOW_DOWN_PER_S = 1.5
"""How much faster the base may go for each metre of room beside it."""
PERSON_SLOW_DOWN_PER_S = 0.6
SIGHT_M, NEARER_M = 1.3, 0.7
"""The robot goes to SIGHT_M from where its way is blocked, if that brings it NEARER_M nearer."""


class Navigator(Component):
    """Plans a route to each goal and follows it, replanning around obstacles."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self._bus, self._base, self._floor = bus, setup.robot.base, Floor(setup)
        self._people = [setup.site.box(name) for name in setup.site.sitters]
        self._kinematics, self._arm = Kinematics(setup.robot), setup.robot.arm.joints
        self._lidar = self._kinematics.frame(setup.robot.lidar.frame)
        self._safety, self._outline = SafetyView(bus), Outline.of(setup.robot)
        self._velocities, self._map = bus.publisher(ports.CMD_VEL), bus.publisher(ports.MAP)
        self._trace, self._routes = bus.publisher(ports.TRACE), bus.publisher(ports.ROUTE)
        self._newest: object = None
        self._driving = asyncio.Lock()
        self._on_floor = self._legs = self._lying = Places(-math.inf, MAP_FRAME, np.empty((0, 2)))
        self._cords, self._barred = np.empty((0, 2)), ""
        self._margin_m = 0.0
        """What the present route keeps clear of live obstacles, beyond the robot's outline."""
        bus.subscribe(ports.ON_FLOOR, self._hear_floor)
        bus.subscribe(ports.NEARBY, self._hear_legs)
        bus.subscribe(ports.LYING, self._hear_lying)
        bus.subscribe(ports.CORDS, self._hear_cords)
        bus.serve_action(ports.NAVIGATE, self._navigate)

    async def run(self) -> None:
        self._map.publish(self._floor.grid)

    def _hear_floor(self, places: Places) -> None:
        self._on_floor = places

    def _hear_legs(self, places: Places) -> None:
        self._legs = places

    def _hear_lying(self, places: Places) -> None:
        self._lying = places

    def _hear_cords(self, places: Places) -> None:
        self._cords = places.points

    async def _navigate(
        self, goal: Pose2D, report: Callable[[m.NavigationProgress], None]
    ) -> m.Outcome:
        """Drive to a goal. A new goal takes over from a running one, as in Nav2."""
        if not all(map(math.isfinite, goal)):
            raise Failure(Code.BAD_INPUT, "the goal is not a finite pose in the map frame")
        if self._floor.clearance(goal[:2]) < self._base.radius:
            where = f"({goal.x:.2f}, {goal.y:.2f})"
            raise Failure(Code.UNREACHABLE, f"there is no room for the robot at {where}")
        self._newest = ticket = object()
        async with self._driving:
            with (
                closing(SensorState(self._bus)) as world,
                closing(Stream(self._bus, ports.SCAN)) as scan,
            ):
                await asyncio.gather(world.ready(), scan.fresh(), self._safety.admit())
                try:
                    self._command(0.0, 0.0)  # Re-arms cmd_vel after a stop.
                    with self._safety.attribute_to_lost_pose():
                        await self._drive(goal, world, scan, report, ticket)
                finally:
                    self._show(np.empty((0, 2)))
                    await self._halt(world)
        return m.Outcome(message="arrived")

    async def _drive(
        self,
        goal: Pose2D,
        world: SensorState,
        scans: Stream[Scan],
        report: Callable[[m.NavigationProgress], None],
        ticket: object,
    ) -> None:
        obstacles, follower, replans = LiveObstacles(self._floor), None, -1
        started = moved = reported = self._bus.now()
        last, scanned, since = world.pose(), -math.inf, self._safety.now()
        while True:
            self._check_authority(ticket, since)
            now, pose, scan = self._bus.now(), world.pose(), scans.get()
            if scan.stamp > scanned:
                scanned = scan.stamp
                low = [self._on_floor.points] * (self._on_floor.stamp > started)
                if now - self._lying.stamp < LYING_S:
                    low.append(with_margin(self._lying.points, HAND_M))
                obstacles.hear(np.vstack([self._cords, *low]), self._legs.points)
                obstacles.update(scan, (await world.pose_at(scanned)).matrix() @ self._lidar)
            if pose.distance(last) > 0.1 or abs(pose.inverse().compose(last).yaw) > 0.3:
                last, moved = pose, now
            if now - moved > PATIENCE_S:
                limits = (a.limit for a in self._safety.state.authorities if a.resource == "base")
                held = next(limits, "") or "the base does not move"
                cause = held if follower else self._barred
                raise Failure(Code.BLOCKED, f"{cause} at ({pose.x:.1f}, {pose.y:.1f})")
            if follower is None or self._obstructed(follower, obstacles, pose):
                self._command(0.0, 0.0)
                follower = await self._plan(pose, goal, obstacles, self._loaded(world))
                replans += 1
                if follower is None:
                    blocked = f"something bars every way from ({pose.x:.1f}, {pose.y:.1f})"
                    self._trace.publish(TraceEvent(now, "navigator", "way_blocked", blocked))
                    await asyncio.sleep(RETRY_S)
                    continue
            speed = world.odometry.get().linear
            command = follower.steer(pose, speed, self._speed_limit(follower, obstacles))
            if command is None and follower.end == goal:
                return
            if command is None:
                follower = None
                continue
            self._command(*command)
            if now - reported >= FEEDBACK_S:
                reported, left = now, follower.remaining_m
                left_s = left / self._base.max_speed
                report(m.NavigationProgress(pose, now - started, left_s, left, replans))
            await asyncio.sleep(now + PERIOD_S - self._bus.now())

    def _check_authority(self, ticket: object, since: float) -> None:
        self._safety.check(since=since)
        if ticket is not self._newest:
            raise Failure(Code.CANCELLED, "a newer goal took over")
        for revocation in self._safety.state.revocations:
            lapsed = revocation.code is Code.TIMEOUT
            if revocation.resource == "base" and revocation.stamp > since and not lapsed:
                raise Failure(revocation.code, revocation.reason)
        for authority in self._safety.state.authorities:
            if authority.owner == ports.CMD_VEL_TELEOP.name:
                raise Failure(Code.BUSY, f"the base is in use by {authority.owner}")

    def _loaded(self, world: SensorState) -> Outline:
        """Return the robot's outline with any load, which may stick out to one side."""
        if not (load := self._safety.load_bound):
            return self._outline
        tool = self._kinematics.tool(world.joints(self._arm))
        return self._outline.around(load.box_at(tool).corners)

    async def _plan(
        self, pose: Pose2D, goal: Pose2D, obstacles: LiveObstacles, outline: Outline
    ) -> LegFollower | None:
        """Plan a route, and return its follower. Raises Failure if the map itself has no way.

        If only live obstacles block it, it ends within sight of them, as they may have gone.
        From there it is None.
        """

        async def among(points: Array, shunned: Array, end: Pose2D = goal) -> LegFollower | None:
            search = partial(plan_legs, self._floor, outline, points, pose, end, shunned)
            legs = await self._bus.offload(search, PLANNING_S)
            return LegFollower(self._base, legs, pose) if legs else None

        live, nothing = obstacles.points, obstacles.points[:0]
        margins = obstacles.margins(np.array(goal[:2]), outline.radius)
        feet = feet_between(obstacles.legs, pose, goal, outline.radius)
        wide, bare = (np.vstack([each, feet]) for each in (with_margin(live), live))
        tiers = (MARGIN_M, wide, nothing), (0.0, bare, margins), (0.0, bare, nothing)
        for margin_m, points, shunned in tiers if len(live) else tiers[:1]:
            if follower := await among(points, shunned):
                self._margin_m = margin_m
                self._show(follower.ahead)
                return follower
        if not (ideal := await among(nothing, nothing)):
            where = f"({goal.x:.2f}, {goal.y:.2f})"
            raise Failure(Code.UNREACHABLE, f"the map has no way wide enough to {where}")
        corded = np.linalg.norm(ideal.ahead[:, None] - self._cords, axis=2) < outline.radius
        self._barred = CORD if corded.any() else "something is in the way"
        stop = _before_blockage(ideal, bare, outline.radius)
        self._margin_m = 0.0
        return await among(bare, nothing, stop) if stop else None

    def _obstructed(self, follower: LegFollower, obstacles: LiveObstacles, pose: Pose2D) -> bool:
        """Return whether the route comes too near something, and nearer than the robot is now."""
        outline, watched = self._outline, slice(int(WATCHED_M / SPACING_M))
        needed = np.where(
            follower.narrow[watched], min(outline.left, -outline.right), outline.radius
        )
        needed = (needed + self._margin_m).clip(max=obstacles.distance(np.array([pose[:2]]))[0])
        return bool((obstacles.distance(follower.ahead[watched]) < needed - 1.5 * SPACING_M).any())

    def _speed_limit(self, follower: LegFollower, obstacles: LiveObstacles) -> float:
        near = follower.ahead[: int(self._base.radius / SPACING_M)]
        room = min(self._floor.clearance(near).min(), obstacles.distance(near).min())
        spare = [SLOW_DOWN_PER_S * (room - self._base.radius)] + [
            PERSON_SLOW_DOWN_PER_S * (box.footprint_distance(near).min() - self._base.radius)
            for box in self._people
        ]
        return min(self._base.max_speed, SLOW_M_S + max(min(spare), 0))

    async def _halt(self, world: SensorState) -> None:
        resting = asyncio.ensure_future(world.until_rest(joints=False))
        while not resting.done():
            self._command(0.0, 0.0)
            await asyncio.wait([resting], timeout=PERIOD_S)

    def _show(self, route: Array) -> None:
        if self._routes.wanted:
            self._routes.publish(Route(self._bus.now(), route))

    def _command(self, linear: float, angular: float) -> None:
        self._velocities.publish(Velocity(self._bus.now(), linear, angular))


def _before_blockage(ideal: LegFollower, obstacles: Array, radius: float) -> Pose2D | None:
    """Return a pose on a route that is short of the first obstacle on it, and in no passage."""
    route = ideal.ahead
    met = int(np.argmax(spatial.cKDTree(obstacles).query(route)[0] < radius + MARGIN_M))
    open_ = np.flatnonzero(~ideal.narrow[: max(met - int(SIGHT_M / SPACING_M), 0)])
    if not len(open_) or open_[-1] * SPACING_M < NEARER_M:
        return None
    x, y = route[met] - route[open_[-1]]
    return Pose2D.at(route[open_[-1]], math.atan2(y, x))
