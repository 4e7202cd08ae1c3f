"""Driving to stances: making ready to leave, choosing among them, and backing out when wedged."""

import math
from collections.abc import Awaitable, Iterable
from functools import partial

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import INCIDENT, Outcome
from kcare_core.geometry import Pose2D, wrap
from kcare_core.home.parking import in_doorway
from kcare_core.tasks import race, until
from kcare_skills.body.floor_check import FloorCheck
from kcare_skills.body.load_sense import show_load
from kcare_skills.body.lying_shapes import LyingShapes
from kcare_skills.body.parts import Parts
from kcare_skills.body.stances import SAME_STANCE_M, WALL_ROOM_M
from kcare_skills.navigation.navigator import PLANNING_S

STANCES_TRIED = 2
FACING_M, FACING_RAD = 0.35, 0.6
"""Within this distance and angle of its stance, the robot sees a place well enough."""
DOCKED_M = 0.15
BEFORE_DOORWAY_M = (0.0, 0.3, 0.6)
WEDGED_M, SWING_ROOM_M = 0.15, 0.22
"""A base blocked within WEDGED_M of its start drives straight to get SWING_ROOM_M to spare."""


class Travel:
    """The robot's drives. Its methods raise Failure."""

    def __init__(self, body: Parts) -> None:
        self._body, self._stances, self._pose = body, body.stances, body.world.pose
        self._floor_check = FloorCheck(body.bus, body.robot, body.world, body.arm, body.head)
        self._lying = LyingShapes(body.bus)

    async def go_to(self, name: str) -> None:
        """Drive to face a place or a person. Each stance is chosen by what was seen on the way."""
        await (self._body.arm.fold() if self._faces(name) else self._floor_check.fold_to_leave())
        if self._faces(name):
            return
        start, tried, outcome = await self._leave(), list[Pose2D](), None
        while len(tried) < STANCES_TRIED and (stance := await self._next_facing(name, tried)):
            tried.append(stance)
            if (outcome := await self._navigate(start, stance)).code is not Code.BLOCKED:
                break
        await self._arrive(start, outcome)

    async def drive(self, stances: Iterable[Pose2D]) -> None:
        start, outcome = await self._leave(), None
        for stance in stances:
            if (outcome := await self._navigate(start, stance)).code is not Code.BLOCKED:
                break
        await self._arrive(start, outcome)

    async def has_way_to(self, stance: Pose2D) -> bool:
        """Return whether what stands about leaves a way to a stance at this moment."""
        barriers = self._stances.loose.barriers(self._pose(), stance, self._body.robot.base.radius)
        search = self._stances.way_search(self._pose(), stance, barriers)
        return not len(barriers) or bool(await self._body.bus.offload(search, PLANNING_S))

    async def _next_facing(self, name: str, tried: list[Pose2D]) -> Pose2D | None:
        stances = [
            stance
            for stance in self._stances.facing(name, self._pose())
            if all(stance.distance(each) > SAME_STANCE_M for each in tried)
        ]
        for stance in stances:
            if await self.has_way_to(stance):
                return stance
        return next(iter(stances), None)

    def _faces(self, name: str) -> bool:
        pose = self._pose()
        if not (stances := self._stances.facing(name, pose)):
            raise Failure(Code.UNREACHABLE, f"there is no room to stand by {name}")
        facing = abs(wrap(pose.yaw - stances[0].yaw)) < FACING_RAD
        return facing and pose.distance(stances[0]) < FACING_M and name in self._stances.near(pose)

    async def _leave(self) -> Pose2D:
        """Fold the arm, look at the floor and gain room to turn. Return where the base then is."""
        body = self._body
        await self._floor_check.fold_to_leave()
        if body.payload.load:
            await show_load(body)
            await self._floor_check.look_past_tall_load()
        if body.head.floor_unseen:
            await body.head.look_at_floor()
        on = body.site.dock and body.site.dock.inverse().compose(self._pose())
        if on and math.hypot(on.x, on.y) < DOCKED_M and abs(on.yaw) < FACING_RAD:
            await body.wheels.go(metres=-body.STAGING_M - on.x)
        here = self._pose()
        await self._straight(here, self._stances.to_room(here, body.payload.overhang + WALL_ROOM_M))
        return self._pose()

    async def _navigate(self, start: Pose2D, stance: Pose2D) -> Outcome:
        navigate = partial(self._navigate_and_look, stance)
        outcome = await navigate()
        wedged = outcome.code is Code.BLOCKED and start.distance(self._pose()) < WEDGED_M
        if wedged and await self._unwedge(start, SWING_ROOM_M):
            outcome = await navigate()
        if outcome.code is Code.BLOCKED:
            search = self._stances.way_search(self._pose(), stance, np.empty((0, 2)))
            legs = await self._body.bus.offload(search, PLANNING_S) or []
            self._body.bound_for = np.vstack([stance[:2], *(leg.points for leg in legs)])
            await self._unwedge(self._pose(), WALL_ROOM_M)
        return outcome

    async def _navigate_and_look(self, stance: Pose2D) -> Outcome:
        """Drive, and stop for a look at whatever may be someone on the floor."""
        while True:
            going: list[Awaitable[Outcome | bool]] = [
                self._body.client.navigate(stance),
                until(self._lying.has_new, math.inf),
            ]
            if isinstance(outcome := await race(*going), Outcome):
                return outcome
            if self._lying.has_new():
                await self._body.look_for_fallen(self._lying.take())

    async def _unwedge(self, facing: Pose2D, spare: float) -> bool:
        """Drive straight for room to turn, the other way if the monitor bars the first."""
        metres = self._stances.to_room(facing, spare, wedged=True)
        if await self._straight(facing, metres):
            return True
        here = self._pose()
        return await self._straight(here, self._stances.retreat(here, spare, ahead=metres < 0))

    async def _arrive(self, start: Pose2D, outcome: Outcome | None) -> None:
        body = self._body
        if outcome and outcome.code is Code.BLOCKED and self._at_doorway():
            await body.client.navigate(start)  # Whoever is in the way may be waiting to pass.
        if outcome:
            outcome.check()
        body.check_load()
        if (load := body.payload.load) and await body.payload.has_lost_weight():
            text = f"The {load.name} may have leaked as it was carried. The floor may be wet."
            body.alerts.start(text, INCIDENT)

    def _at_doorway(self) -> bool:
        poses = (self._pose().compose(Pose2D(ahead)) for ahead in BEFORE_DOORWAY_M)
        return any(in_doorway(self._stances.floor, pose) for pose in poses)

    async def _straight(self, facing: Pose2D, metres: float) -> bool:
        """Face as a pose does and drive straight, if by anything. Return whether it did."""
        if not metres:
            return False
        try:
            await self._body.wheels.go(radians=wrap(facing.yaw - self._pose().yaw))
            await self._body.wheels.go(metres)
        except Failure as failure:
            if failure.code is not Code.BLOCKED:
                raise
            return False
        return True
