"""Reaching for an object while it may move, until the fingers are on both sides of it."""

import asyncio
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NoReturn, cast

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.percepts import Detection, Grasp
from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Array, Pose2D, apply
from kcare_core.motion.pacing import Pacer
from kcare_core.tasks import race, together, until, until_paused
from kcare_skills.body.arm import closing_speed
from kcare_skills.motion.arm_planner import ArmPlanner
from kcare_skills.motion.steering import bent, can_brake, diverted
from kcare_skills.motion.targets import Reach
from kcare_skills.perception.medicine_labels import check_label
from kcare_skills.perception.tracked_object import TrackedObject

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

OFF_M = 0.006
"""How far the target must be from where the arm is going for the arm to steer towards it."""
STRADDLING_M = 0.035
"""Within this distance of its goal, the tool has its fingers around the object."""
GRIPPABLE_M = 0.015
TURNED_RAD = 0.12
ALONG_SHARE = 0.15
"""The weight of an offset along a flat side, which a grip tolerates and a close view misjudges."""
AWAY_S = 10.0
"""How long the arm waits for an object that is out of sight, or that does not come to rest."""
SETTLED_S = 0.5
"""An object that stays out of reach for this long has been left there."""
MISSED_FRAMES = 2.5
"""How many frames may be missed on the way down before the gripper goes up again."""
MAX_APPROACHES, MAX_CHANGES = 6, 100
"""The limits on the final approaches in one reach, and on the changes to one motion."""
CHECK_S = 0.015
GAZE_RAD, GAZE_S = 0.2, 0.2

Sighted = tuple[Detection, Pose2D, Grasp]
"""An object, the pose that placed it in the map, and its grasp."""


class TrackingFailed(Failure):
    """The object has gone where the arm cannot follow without a new look and a new plan."""


class TrackingReach:
    """Steers the arm to a grasp while the cameras track the object."""

    def __init__(self, body: "Body", reach: Reach, tracked_object: TrackedObject) -> None:
        self._body, self._arm, self._tracked_object, self._planned = (
            body,
            body.arm,
            tracked_object,
            reach,
        )
        self.reach = reach
        """The planned reach, with `hover` and `goal` updated to where the arm is going now."""
        self._space = body.arm.arm_planner(gripper_open=True, opening=reach.target.opening)
        self._closing_in, self._way = False, np.vstack(reach.legs)
        self._off_m = OFF_M
        """The offset that triggers steering.

        It grows with each approach that is broken off, as the tracking may only be noisy.
        """

    async def run(self) -> Sighted:
        """Bring the tool to the grasp, and return the last view from above. Raises Failure."""
        return await race(self._chase(), self._tracked_object.follow(), self._gaze())

    @property
    def _grasp(self) -> Grasp | None:
        """The planned grasp, as the object was last seen."""
        grasps, index = self._tracked_object.found.grasps, self._planned.target.grasp
        return grasps[index] if index < len(grasps) else None

    @property
    def _room_m(self) -> float:
        """The room on each side of the object, between the open fingers."""
        grasp = self._grasp
        return min((grasp.opening - grasp.width) / 2, GRIPPABLE_M) if grasp else 0.0

    async def _chase(self) -> Sighted:
        arm, tracked_object = self._arm, self._tracked_object
        await together(
            self._steer(self.reach.legs), self._body.gripper.open(self.reach.target.opening)
        )
        for approaches in range(MAX_APPROACHES):
            self._off_m = min(OFF_M * (1 + approaches / 2), max(self._room_m, OFF_M))
            await self._await_still()
            if not (reach := self._aimed()):
                break
            if math.dist(reach.hover[:3, 3], arm.tool()[:3, 3]) > GRIPPABLE_M:
                await self._steer([await self._way_after()])
                continue
            # If it has moved since the frame, the next approach aims anew.
            if await self._body.fingers_obstructed(reach.goal, OFF_M / 2):
                if (now := self._aimed()) and _apart(now, reach) > OFF_M:
                    continue
                raise TrackingFailed(
                    Code.GRASP_FAILED, f"the fingers would land on the {tracked_object.found.name}"
                )
            await check_label(self._body, tracked_object.found, tracked_object.base)
            self.reach, self._closing_in = reach, True
            sighted = self._tracked_object.found, self._tracked_object.base, self._grasp
            try:
                way_in = await arm.approach(reach.goal)
            except Failure as failure:
                raise TrackingFailed(failure.code, failure.message) from None
            with tracked_object.final_approach(
                MISSED_FRAMES / self._body.robot.cameras.wrist.rate_hz
            ):
                await self._steer([way_in], closing_speed(cast(Grasp, sighted[2])))
            if self._closing_in:
                self._closing_in, still = False, self._aimed()
                if tracked_object.fresh and still and _apart(still, reach) < GRIPPABLE_M:
                    return cast(Sighted, sighted)
                await arm.slide_out(reach)
        raise TrackingFailed(Code.GRASP_FAILED, f"the {tracked_object.found.name} kept moving")

    async def _await_still(self) -> None:
        tracked_object, name = self._tracked_object, self._tracked_object.found.name
        await until_paused(False)

        def ready() -> bool:
            reach = (
                None if tracked_object.seen_by_wrist or not tracked_object.fresh else self._aimed()
            )
            elsewhere = reach and _apart(reach, self.reach) > GRIPPABLE_M
            return bool(elsewhere) or (tracked_object.seen_by_wrist and tracked_object.steady)

        if not await until(ready, AWAY_S):
            raise TrackingFailed(Code.GRASP_FAILED, f"the {name} is not where I saw it")

    async def _way_after(self) -> Array:
        """Return a path to above the object, waiting while it is moving and out of reach."""
        body, tracked_object, deadline = (
            self._body,
            self._tracked_object,
            self._body.bus.now() + AWAY_S,
        )
        while (reach := self._aimed()) and body.bus.now() < deadline:
            here, was = body.world.joints(body.robot.arm.joints), tracked_object.position
            line = await body.bus.offload(partial(self._line_to, reach, here), CHECK_S)
            if line is not None:
                self.reach = reach
                return line
            if (
                not await until(partial(tracked_object.has_left, was), SETTLED_S)
                and tracked_object.standing
            ):
                break
        raise TrackingFailed(
            Code.UNREACHABLE, f"the {tracked_object.found.name} moved out of my way in"
        )

    async def _steer(self, legs: list[Array], tool_speed: float = math.inf) -> None:
        if motion := await self._arm.timed(legs, tool_speed):
            self._way = motion.positions
            pacer, changed = Pacer(motion, self._body.bus.now()), asyncio.Event()
            await race(self._arm.steer(pacer, changed), self._retarget(pacer, changed))

    async def _retarget(self, pacer: Pacer, changed: asyncio.Event) -> NoReturn:
        tracked_object, robot, changes = self._tracked_object, self._body.robot, 0
        while changes < MAX_CHANGES:
            await tracked_object.updated.wait()
            tracked_object.updated.clear()
            closing_in, reach = self._closing_in, self._aimed() or self.reach
            if (
                closing_in
                and math.dist(self._arm.tool()[:3, 3], self.reach.goal[:3, 3]) < STRADDLING_M
            ):
                continue
            if _apart(reach, self.reach) < self._off_m and (tracked_object.fresh or not closing_in):
                continue
            motion, space = pacer.motion, self._space
            work = partial(self._change, space, reach, motion, pacer.progress, closing_in)
            change = await self._body.bus.offload(work, CHECK_S)
            if self._space is not space:  # The head has been sent elsewhere meanwhile.
                tracked_object.updated.set()
                continue
            progress = pacer.progress_at(self._arm.running, self._body.bus.now())
            way = change and change(progress)
            if way and (closing_in or can_brake(robot, way, progress)):
                pacer.motion, self.reach = way, reach
            elif closing_in:
                pacer.motion = diverted(robot, motion, motion.positions[0], progress)
            else:
                continue
            self._closing_in, self._way = False, pacer.motion.positions
            changed.set()
            changes += 1
        raise TrackingFailed(Code.GRASP_FAILED, f"the {tracked_object.found.name} kept moving")

    def _change(
        self, space: ArmPlanner, reach: Reach, motion: Trajectory, progress: float, rising: bool
    ) -> Callable[[float], Trajectory] | None:
        """Return a function that redirects a motion, from a given progress, to a reach's hover.

        Return None if that path is not free. It runs off the event loop.
        """
        if (goal := space.hover_for(reach, motion.positions[-1])) is None:
            return None
        robot = self._body.robot
        change = partial(diverted, robot, motion, goal)
        if not rising:
            change = partial(bent, robot, motion, space.shift_to(motion, goal))
        way = change(progress)
        return (
            change if space.free(way.positions[way.times >= min(progress, way.times[-2])]) else None
        )

    def _line_to(self, reach: Reach, here: Array) -> Array | None:
        """Return a straight path to a reach's hover, if it is free. It runs off the event loop."""
        goal = self._space.hover_for(reach, here)
        return (
            line if goal is not None and self._space.free(line := np.array([here, goal])) else None
        )

    def _aimed(self) -> Reach | None:
        if not (grasp := self._grasp):
            return None
        planned, position = (
            self._planned,
            apply(self._tracked_object.base.inverse().matrix(), grasp.position),
        )
        goal = self._arm.corrected(planned, position, planned.target.turn_to(grasp.yaw))
        return replace(planned, goal=goal, hover=goal @ np.linalg.inv(planned.goal) @ planned.hover)

    async def _gaze(self) -> NoReturn:
        """Keep the head on the object, unless it would turn into the arm's path."""
        head = self._body.head
        while True:
            await asyncio.sleep(GAZE_S)
            if head.swing(point := np.array(self._tracked_object.found.position)) > GAZE_RAD:
                space = self._arm.arm_planner(
                    gripper_open=True,
                    head=(goal := head.angles_for(point)),
                    opening=self.reach.target.opening,
                )
                free = await self._body.bus.offload(partial(space.free, way := self._way), CHECK_S)
                if free and way is self._way:
                    self._space = space
                    await head.turn_to(goal)


def _apart(one: Reach, other: Reach) -> float:
    """Return the distance between two reaches' goals. A turn of TURNED_RAD counts as OFF_M."""
    turn = np.linalg.norm(one.goal[:3, 1] - other.goal[:3, 1])
    offset = (one.goal[:3, 3] - other.goal[:3, 3]) @ other.goal[:3, :3]
    offset[0] *= 1 if other.target.yaw is None else ALONG_SHARE
    return float(max(np.linalg.norm(offset), turn * OFF_M / TURNED_RAD))
