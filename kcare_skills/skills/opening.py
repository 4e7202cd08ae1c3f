"""open_drawer and close_drawer: open or close a drawer or a cabinet's door by its handle."""

import math
from dataclasses import replace
from functools import partial
from typing import ClassVar

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.config.site import CLOSABLE
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_core.geometry import Array, Pose2D
from kcare_core.home.articulation import Articulation
from kcare_core.home.tolerances import FURNITURE_MARGIN_M
from kcare_core.tasks import together
from kcare_skills.motion.targets import Reach, Target
from kcare_skills.perception.handles import Opening, estimate_opening, measure, require_room
from kcare_skills.skill import HALTS, TidySkill

PITCH, BACK_M = math.pi / 6, 0.07
OPEN_FINGERS_M = 0.06
VIEWED_SHARE, IN_VIEW_M = 0.4, 0.4
PLANNING_S = 0.08
WIDE_OPEN = 0.93
PARTS = (1.0, 0.94, 0.5)
"""The shares of a stroke that are tried in turn, when the arm cannot make the whole of it."""
SPEED_M_S, STEP_M = 0.08, 0.012
PULLING_M_S = 0.05
"""A drawer is pulled slowly. If it jams, the arm then stops before it can tip a light chest."""
SLIPPING_SHARE = 0.3
"""An arm that feels no force pulls with this share of its grip, so that it slips off a jam."""
WIDEST_RAD = math.radians(42)
"""The most that a door swings in one stroke, as its handle turns between the fingers."""
MAX_STROKES, STANCES_TRIED, ARRIVED_M = 6, 3, 0.1
SHORT_M, SHUT_M = 0.004, 0.012
"""Opening stops SHORT_M before the end, and closing presses a little. Under SHUT_M is closed."""


def _declared(verb: str, adds: tuple[Atom, ...], deletes: tuple[Atom, ...]) -> SkillDeclaration:
    return SkillDeclaration(
        name=f"{verb}_drawer",
        summary=f"{verb.title()} a drawer, or a cabinet's door, by its handle.",
        syntax="[place]",
        parameters=(
            Parameter(
                name="place",
                kinds=CLOSABLE,
                description="Without it: the nearest.",
                required=False,
            ),
        ),
        operators=(
            Operator(
                variables={"place": CLOSABLE},
                inputs="{place}",
                requires=(("hand_empty",),),
                adds=adds,
                deletes=(*deletes, ("found", ANY), ("robot_at", ANY)),
            ),
        ),
        resources=("base", "arm", "head", "gripper"),
        codes=(
            Code.ABSENT,
            Code.PERCEPTION_UNAVAILABLE,
            Code.UNREACHABLE,
            Code.BLOCKED,
            Code.GRASP_FAILED,
            Code.PRECONDITION,
            Code.UNVERIFIED,
        ),
        timeout_s=400,
    )


class _MoveByHandle(TidySkill):
    """A skill that moves a drawer or a door to a goal, in one or more strokes."""

    _goal: ClassVar[float]
    _place: str
    _front: Articulation
    _share: float
    """How far it was open when last seen, from 0 to 1."""

    async def act(self) -> None:
        body, fronts, pose = self.body, self.body.stances.fronts, self.body.world.pose()
        if not fronts:
            raise Failure(Code.PRECONDITION, "the site has no drawer and no cabinet")
        if body.robot.gripper.is_suction:
            raise Failure(Code.PRECONDITION, "a suction cup cannot take a handle")
        if held := await body.sense_load():
            raise Failure(Code.PRECONDITION, f"I am holding the {held.name}")
        nearest = min(fronts, key=lambda name: fronts[name].case.pose.distance(pose))
        self._place = place = self.inputs.get("place", nearest)
        self._front = fronts[place]
        await body.arm.fold()
        await self._come_into_view()
        self.report(f"looking at the {place}")
        self._share = await estimate_opening(body, place)
        if self._goal and self._done:
            return
        if self._goal:
            await require_room(body, place, self._share)
        for _ in range(MAX_STROKES):
            await self._stroke()
            if self._done:
                return
            await body.arm.fold()

    async def verify(self) -> tuple[Atom, ...]:
        if not self._done:
            left = abs(self._goal - self._share) * self._front.length
            raise Failure(Code.UNVERIFIED, f"the {self._place} has {left:.2f} m left to go")
        return (("open" if self._goal else "closed", self._place),)

    @property
    def _done(self) -> bool:
        return self._share >= WIDE_OPEN if self._goal else self._share * self._front.length < SHUT_M

    def _end(self, part: float) -> float:
        """Return how far the front is open after this part of the next stroke."""
        front, short = self._front, SHORT_M / self._front.length
        most = WIDEST_RAD / abs(front.travel) if front.hinge else 1.0
        end = self._share + part * np.clip(self._goal - self._share, -most, most)
        return float(np.clip(end if end > short else -short / 2, -short, 1 - short))

    async def _stroke(self) -> None:
        body, arm, place = self.body, self.body.arm, self._place
        reach = await self._stand()
        self.report(f"reaching for the handle of the {place}")
        await together(arm.follow(reach.legs), body.gripper.open(OPEN_FINGERS_M))
        opening = await self._look()
        if self._done:
            return
        for end in map(self._end, PARTS):
            way = _way(opening.front, opening.share, end)
            if await body.bus.offload(
                partial(arm.arm_planner().can_follow, way, reach.target), PLANNING_S
            ):
                break
        else:
            raise Failure(Code.UNREACHABLE, f"the handle of the {place} is out of my reach")
        arm.at_handle = reach
        await arm.slide_in(arm.corrected(reach, way[0], 0.0))
        try:
            await self._grip_and_move(opening, way)
        except Failure as failure:
            if failure.code in HALTS and failure.code is not Code.UNSAFE:
                raise
            await self._let_go()
            code = Code.BLOCKED if failure.code is Code.UNSAFE else failure.code
            raise Failure(code, f"I could not move the {place}: {failure}") from failure
        await self._let_go()
        await self._look()

    async def _grip_and_move(self, opening: Opening, way: Array) -> None:
        arm, gripper, place = self.body.arm, self.body.gripper, self._place
        gripper.on_handle = True
        if not await gripper.grip(opening.width):
            raise Failure(Code.GRASP_FAILED, f"the gripper closed without the {place}'s handle")
        if self._front.hinge:
            await gripper.ease()
        elif self._goal and not self.body.payload.senses_force:
            await gripper.ease(SLIPPING_SHARE)
        self.report(f"{'opening' if self._goal else 'closing'} the {place}")
        speed = PULLING_M_S if self._goal and not self._front.hinge else SPEED_M_S
        try:
            await arm.move(lambda space: space.along(way[1:]), arm.around.fixed, speed)
        finally:  # However it ends, the arm's way home must go round where the handle now is.
            away = np.linalg.norm(opening.front.track - arm.tool()[:3, 3], axis=1)
            self._share = float(away.argmin() / (len(away) - 1))
            self._avoid()
        if gripper.slipped:
            raise Failure(Code.BLOCKED, "its handle slipped from my fingers, so it may be stuck")

    async def _let_go(self) -> None:
        await self.body.world.until_rest()
        await self.body.gripper.open(OPEN_FINGERS_M)
        await self.body.arm.leave_handle()

    async def _look(self) -> Opening:
        opening = await measure(self.body, self._place, self._share)
        case = opening.front.case.seen_from(self.body.world.pose().inverse())
        self._share, self._front = opening.share, replace(opening.front, case=case)
        self._avoid()
        return opening

    def _avoid(self) -> None:
        own = (self._front.case.grown(FURNITURE_MARGIN_M), self._front.outside(self._share))
        self.body.arm.avoid(self.body.fixtures(but=self._place), own)

    async def _stand(self) -> Reach:
        """Drive to where the arm can make the whole of the next stroke, and plan its way there."""
        body, front, pose = self.body, self._front, self.body.world.pose()
        self._avoid()
        for end in map(self._end, PARTS[::2]):
            way, ideal = _way(front, self._share, end), self._before((self._share + end) / 2)
            stances = body.stances.around(ideal, way[len(way) // 2], pose)[:STANCES_TRIED]
            target = Target(way[0], PITCH, None, BACK_M, then=way)
            if pose.distance(ideal) < ARRIVED_M and (reach := await body.arm.plan([target])):
                return reach
            for stance in stances:
                if await body.arm.plan([target], stance):
                    await body.drive([stance])
                    for then in (way, way[: len(way) // 2]):
                        if reach := await body.arm.plan([replace(target, then=then)]):
                            return reach
        raise Failure(Code.UNREACHABLE, f"there is no room to stand and work the {self._place}")

    def _before(self, share: float) -> Pose2D:
        """Return the base pose from which the handle is best reached, at this opening."""
        return self._front.handle_at(share).compose(
            Pose2D(self.body.arm.best_distance(PITCH) + BACK_M / 4)
        )

    async def _come_into_view(self) -> None:
        """Drive to where the front is in view, clear of it however far open it is."""
        body, ideal, pose = self.body, self._before(VIEWED_SHARE), self.body.world.pose()
        middle = self._front.track[len(self._front.track) // 2]
        ahead, aside, _ = pose.inverse().compose(Pose2D(*middle[:2]))
        if pose.distance(ideal) > IN_VIEW_M or abs(aside) > ahead:
            self.report(f"driving to the {self._place}")
            if not (stances := body.stances.around(ideal, middle, pose)):
                raise Failure(Code.UNREACHABLE, f"there is no room to stand by {self._place}")
            await body.drive(stances[:STANCES_TRIED])


class OpenDrawer(_MoveByHandle):
    """The `open_drawer` skill, which opens a drawer or a cabinet's door."""

    declaration = _declared("open", (("open", "place"), ("ajar", "place")), (("closed", "place"),))
    _goal = 1.0


class CloseDrawer(_MoveByHandle):
    """The `close_drawer` skill, which closes a drawer or a cabinet's door."""

    declaration = _declared("close", (("closed", "place"),), (("open", "place"), ("ajar", "place")))
    _goal = 0.0


def _way(front: Articulation, start: float, end: float) -> Array:
    """Return the handle's path (n, 3) between two shares of the opening."""
    shares = np.linspace(start, end, int(abs(end - start) * front.length / STEP_M) + 4)
    return np.array([(*front.handle_at(share)[:2], front.height) for share in shares])


SKILLS = (OpenDrawer, CloseDrawer)
