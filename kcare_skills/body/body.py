"""The whole robot, and the moves that take several of its parts."""

import asyncio
import itertools
import math
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from typing import NoReturn

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.bus import Bus
from kcare_core.comms.messages import Atom
from kcare_core.config.setup import Setup
from kcare_core.config.site import TALLEST_THING_M
from kcare_core.geometry import Array, Pose2D, apply, tool_pose, wrap
from kcare_core.model.load import Load
from kcare_core.tasks import emit
from kcare_skills.body.gripper import SHUT_M
from kcare_skills.body.load_sense import seen_load, show_load
from kcare_skills.body.parts import Parts
from kcare_skills.body.stances import MAX_SHIFTS, SAME_STANCE_M
from kcare_skills.body.survey import PlaceSurvey
from kcare_skills.body.travel import Travel
from kcare_skills.motion.targets import PLAY_RAD, Reach, Target

WATCH_S = 0.05
SAME_TARGET_M, BLOCKED_M = 0.085, 0.25
CLEAR_VIEW_RAD, WORTH_TURNING_RAD = 0.55, 0.1
"""With a target CLEAR_VIEW_RAD to one side, the head sees it past the arm.

The base makes no turn smaller than WORTH_TURNING_RAD for that.
"""
WRIST_M = (0.1, 0.4)
"""How far behind a grasp the hand and the wrist are, on their way in."""
GRAZING_M, OBSTRUCTING_POINTS = 0.0015, 2
LOAD_MARGIN_M, PASSED_M = 0.025, 0.12
OVER_KNEES, OVER_FLOOR_M, GLANCE_S = (0.4, 0.0, 1.0), (1.0, 0.55), 0.5


class Body(Parts):
    """The robot as a skill sees it: arm, gripper, head, wheels, vision and combined moves."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        super().__init__(bus, setup)
        self._travel = Travel(self)

    async def drive(self, stances: Iterable[Pose2D]) -> None:
        """Fold the arm, and drive to the first of these stances that is not blocked."""
        await self._travel.drive(stances)

    async def try_drive(self, stances: Sequence[Pose2D]) -> bool:
        """Drive as `drive` does, and return whether there was a way to any of the stances."""
        try:
            await self.drive(stances)
        except Failure as failure:
            if failure.code not in (Code.BLOCKED, Code.UNREACHABLE):
                raise
            return False
        return bool(stances)

    async def go_to(self, name: str) -> None:
        """Drive to stand in front of a place or a person, unless the robot is there already.

        It fails with ABSENT for a person who has to be searched for.
        """
        self.sent_to = name
        if name in self.site.people and not self.knows_seat(name):
            raise Failure(Code.ABSENT, f"{name} is in no seat that I know of")
        await self._travel.go_to(name)

    async def reach_for(
        self, what: str, aim: Callable[[], Awaitable[Sequence[Target]]], shifts: int = MAX_SHIFTS
    ) -> Reach:
        """Plan a way to a target that `aim` sees, moving the base and looking again as needed."""
        await self.arm.fold()
        await show_load(self)
        await self.look_over_legs(but=what)
        blocked: list[Pose2D] = []
        for shifts_left in range(shifts, -1, -1):
            # Room from a chair, which the monitor takes for a person, is worth a move of the base.
            # So is a better grasp.
            ranks = [[*alike] for _, alike in itertools.groupby(await aim(), lambda t: t.rank)]
            self.bound_for = np.reshape([t.position[:2] for each in ranks for t in each], (-1, 2))
            crowded = what not in self.site.people and bool(self.arm.loose(self.world.pose()))
            for roomy, targets in itertools.product(dict.fromkeys([crowded, False]), ranks):
                if reach := await self.arm.plan(targets, roomy=roomy):
                    return reach
                if shifts_left and (stance := await self._stance_for(targets, roomy, blocked)):
                    try:
                        await self.drive([stance])
                    except Failure as failure:
                        if failure.code is not Code.BLOCKED or shifts_left == 1:
                            raise
                        blocked.append(stance)
                    break
            else:
                break
        raise Failure(Code.UNREACHABLE, f"I cannot reach {what} from anywhere that I can stand")

    async def look_over_legs(self, but: str = "") -> None:
        """Look briefly over the knees and legs around, except those of the person `but`.

        Until the monitor has seen that space, it assumes that someone is standing there.
        """
        site, pose = self.site, self.world.pose()
        seated = (name for name in self.stances.near(pose) if name in site.people and name != but)
        points = [apply(site.seat(name).matrix(), OVER_KNEES) for name in seated]
        if but not in site.people:
            points += [np.append(at, OVER_KNEES[2]) for at in self.stances.loose.legs_before(pose)]
        await self._show_monitor(points)

    async def look_down_over(self, point: Array) -> None:
        """Look at the space over a point of the floor, from the top down, in case of a leg."""
        await self._show_monitor(np.append(point[:2], height) for height in OVER_FLOOR_M)

    async def _show_monitor(self, points: Iterable[Array]) -> None:
        for point in points:
            await self.look_past_arm(point)
            await asyncio.sleep(GLANCE_S)

    async def turn_to_watch(self, reach: Reach, radius: float) -> bool:
        """Turn the base if the arm would hide its target from the head. Return whether it did."""
        pose, point = self.world.pose(), reach.target.position
        x, y, _ = pose.inverse().compose(Pose2D(*point[:2]))
        # The arm comes from one side, so on the other it never crosses the line of sight.
        turn = math.atan2(y, x) + math.copysign(CLEAR_VIEW_RAD, self.arm.tool()[1, 3])
        if abs(turn) < WORTH_TURNING_RAD or not self.head.obstructed(
            point, radius, reach.legs[-1][-1]
        ):
            return False
        if not await self.arm.plan([reach.target], pose.compose(Pose2D(yaw=turn))):
            return False
        await self.wheels.go(radians=turn)
        await self.head.look_at(point)
        return True

    async def glance(self, place: str, point: Array, *names: str) -> PlaceSurvey:
        """Bring the last survey up to date with one look at a point, while the arm is out."""
        await self.look_past_arm(point)
        survey = await self.vision.glance(place, *names)
        if self.payload.load:
            return survey.without(self.payload.box().grown(LOAD_MARGIN_M, LOAD_MARGIN_M))
        return survey

    async def _stance_for(
        self, targets: Sequence[Target], roomy: bool, blocked: list[Pose2D]
    ) -> Pose2D | None:
        """Return a stance for a target. One that something bars is tried once, as that may move."""
        pose, left, barred = self.world.pose(), list(targets), list[Pose2D]()
        while left:
            target = left[0]
            near = [t for t in left if math.dist(t.position, target.position) < SAME_TARGET_M]
            left = [t for t in left if not any(t is each for each in near)]
            best = self.arm.best_distance(target.pitch, target.position[2])
            distance = max(best, target.least_m + SAME_STANCE_M)
            # Among neighbours, a grasp from the side may have room from only a few headings.
            aimed = [t for t in near if t.play == PLAY_RAD and self._is_open(t)]
            headings = [t.yaw for t in aimed if t.yaw is not None]
            for stance in self.stances.reaching(target.position, distance, pose, headings):
                tried = (
                    stance.distance(pose) < SAME_STANCE_M and abs(wrap(stance.yaw - pose.yaw)) < 0.1
                )
                tried |= any(stance.distance(each) < BLOCKED_M for each in blocked)
                if tried or self._runs_over(stance, target):
                    continue
                if await self.arm.plan(near, stance, roomy):
                    if await self._travel.has_way_to(stance):
                        return stance
                    barred.append(stance)
        return barred[0] if barred and not (blocked or roomy) else None

    def _is_open(self, target: Target) -> bool:
        """Whether nothing fixed, such as the side of a shelf, is where the wrist would be."""
        ahead = tool_pose(target.position, target.pitch, target.yaw or 0.0)[:3, 2]
        axis = target.position - np.outer(np.linspace(*WRIST_M, 10), ahead)
        near = (b for b in self.arm.around.fixed if b.footprint_distance(axis[0]) < WRIST_M[1])
        return not any(box.contains(axis).any() for box in near)

    def _runs_over(self, stance: Pose2D, target: Target) -> bool:
        """Whether the straight way to a stance leads over a target on the floor.

        The monitor does not see a thing that is as flat as a phone.
        """
        way = np.linspace(self.world.pose()[:2], stance[:2], 20)
        gaps = np.hypot(*(way - target.position[:2]).T)
        least = min(self.robot.base.radius + PASSED_M, gaps[0] - SAME_STANCE_M / 4)
        return bool(target.position[2] < TALLEST_THING_M and gaps.min() < least)

    async def fingers_obstructed(self, goal: Array, margin: float = 0.0) -> bool:
        """Return whether the wrist camera shows something where the fingers would be at `goal`.

        A handle that the head did not see is not part of the measured shape.
        """
        sighting, fingers = (
            await self.vision.wrist([], cloud=True),
            self.arm.fingertips(self.gripper.width),
        )
        x, y, z = apply(np.linalg.inv(sighting.base.matrix() @ goal), sighting.cloud).T
        (wide, outer), inner = np.abs(fingers[:, :2]).max(axis=0), np.abs(fingers[:, 1]).min()
        inside = (np.abs(x) < wide + margin) & (np.abs(y) > inner + GRAZING_M) & (np.abs(y) < outer)
        inside &= (z > fingers[:, 2].min()) & (z < fingers[:, 2].max() - 3 * GRAZING_M)
        return bool(inside.sum() >= OBSTRUCTING_POINTS) and not self.robot.gripper.is_suction

    async def watch(self) -> NoReturn:
        """Keep the grip on the load, and report people nearby. Raises Failure if the load falls.

        It runs alongside every skill.
        """
        near = False
        while True:
            await asyncio.sleep(WATCH_S)
            self.check_load()
            if self.payload.load:
                await self.gripper.keep_hold()
            was, near = near, self.safety.slowed_for_person
            if near and not was:
                emit("person_near")

    async def sense_load(self) -> Load | None:
        """Update and return the load, if the wrist camera sees one held or the arm feels it."""
        self.gripper.notice_release()
        width, load, was = self.gripper.width, None, self.payload.load
        if SHUT_M < width < self.robot.gripper.max_width - SHUT_M and not self.gripper.slipped:
            load = await seen_load(self, was)
        felt = bool(self.safety.state.load_size)
        if load and not was and (felt or self.dispensary.only_gripped):
            load = load if felt and await self.gripper.adopt() else None
        if load and (carried := self.dispensary.carried):  # Its colours may be another's too.
            load = replace(load, name=carried)
            self.picked_from[carried] = self.dispensary.histories[carried].source
        if was and not load and self.gripper.slipped:
            self.report_fallen(was.name)
        self.payload.load = load
        return load

    def state(self) -> tuple[Atom, ...]:
        """Return facts on what is held, where the robot is, and which medicines are not due."""
        hand = ("holding", self.payload.load.name) if self.payload.load else ("hand_empty",)
        pose, people = self.world.pose(), self.site.people
        near = [n for n in self.stances.near(pose) if n not in people or self.knows_seat(n)]
        places = (("robot_at", name) for name in dict.fromkeys(near + self.whereabouts.near(pose)))
        return hand, *places, *self.dispensary.state()
