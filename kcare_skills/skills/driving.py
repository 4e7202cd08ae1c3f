"""Skills that drive the base by numbers or report its pose.

They are moveb, forward, turn, rotate and mobile_pose.
"""

import math

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.declaration import Numbers, Parameter, SkillDeclaration
from kcare_core.geometry import Pose2D, wrap
from kcare_skills.skill import Skill

ARRIVED_M, ARRIVED_RAD = 0.1, 0.1
_IN_MAP = Numbers(unit="m", least=-1000, most=1000)
_ANGLE = Numbers(unit="deg", least=-360, most=360)
_HEADING = Parameter(name="heading", numbers=_ANGLE, description="Anticlockwise from the map's x.")


class _Drive(Skill):
    """A skill that succeeds if the base ends at its goal pose."""

    _goal: Pose2D

    async def verify(self) -> tuple[Atom, ...]:
        pose = (await self.body.world.poses.fresh()).pose
        away, turned = pose.distance(self._goal), abs(wrap(pose.yaw - self._goal.yaw))
        if away > ARRIVED_M or turned > ARRIVED_RAD:
            off = f"{away:.2f} m and {math.degrees(turned):.0f} degrees"
            raise Failure(Code.UNVERIFIED, f"I stopped {off} from where I was sent")
        _tell_pose(self, pose)
        return ()


class MoveB(_Drive):
    """The `moveb` skill, which navigates to a pose in the map."""

    declaration = SkillDeclaration(
        name="moveb",
        summary="Drive to a pose in the map, by a route.",
        syntax="x,y,heading",
        parameters=(
            Parameter(name="x", numbers=_IN_MAP, description="In the map."),
            Parameter(name="y", numbers=_IN_MAP, description="In the map."),
            _HEADING,
        ),
        resources=("base", "arm", "head"),
        codes=(Code.BLOCKED, Code.UNREACHABLE, Code.DROPPED),
        timeout_s=240,
    )

    async def act(self) -> None:
        x, y, yaw = (float(self.numbers(name)[0]) for name in ("x", "y", "heading"))
        self._goal = Pose2D(x, y, wrap(yaw))
        self.report(f"driving to ({x:g}, {y:g})")
        await self.body.drive([self._goal])


class Forward(_Drive):
    """The `forward` skill, which drives straight by a distance."""

    declaration = SkillDeclaration(
        name="forward",
        summary="Drive straight, with the arm as it is.",
        syntax="distance",
        parameters=(
            Parameter(
                name="distance",
                numbers=Numbers(unit="m", least=-3, most=3),
                description="Negative is backwards.",
            ),
        ),
        resources=("base",),
        codes=(Code.BLOCKED, Code.DROPPED),
        timeout_s=90,
    )

    async def act(self) -> None:
        metres = float(self.numbers("distance")[0])
        self._goal = self.body.world.pose().compose(Pose2D(metres))
        self.report(f"driving {metres:g} m")
        await self.body.wheels.go(metres=metres)


class Turn(_Drive):
    """The `turn` skill, which turns on the spot by an angle."""

    declaration = SkillDeclaration(
        name="turn",
        summary="Turn on the spot by an angle, with the arm as it is.",
        syntax="angle",
        parameters=(Parameter(name="angle", numbers=_ANGLE, description="Positive is left."),),
        resources=("base",),
        codes=(Code.BLOCKED, Code.DROPPED),
        timeout_s=90,
    )

    async def act(self) -> None:
        radians = self._angle()
        self._goal = self.body.world.pose().compose(Pose2D(yaw=radians))
        self.report(f"turning by {math.degrees(radians):.0f} degrees")
        await self.body.wheels.go(radians=radians)

    def _angle(self) -> float:
        return float(self.numbers("angle")[0])


class Rotate(Turn):
    """The `rotate` skill, which turns on the spot to a heading in the map."""

    declaration = Turn.declaration.model_copy(
        update={
            "name": "rotate",
            "summary": "Turn on the spot to a heading, the shorter way.",
            "syntax": "heading",
            "parameters": (_HEADING,),
        }
    )

    def _angle(self) -> float:
        return wrap(self.numbers("heading")[0] - self.body.world.pose().yaw)


class MobilePose(Skill):
    """The `mobile_pose` skill, which reports the base's pose in the map."""

    declaration = SkillDeclaration(
        name="mobile_pose", summary="Say where the base is in the map.", codes=(Code.LOST,)
    )

    async def act(self) -> None:
        _tell_pose(self, self.body.world.pose())

    async def verify(self) -> tuple[Atom, ...]:
        if lost := self.body.safety.state.lost:
            raise Failure(Code.LOST, lost)
        return ()


def _tell_pose(skill: Skill, pose: Pose2D) -> None:
    heading = math.degrees(pose.yaw)
    skill.data = {"x": round(pose.x, 3), "y": round(pose.y, 3), "heading": round(heading, 1)}
    skill.answer = f"I am at ({pose.x:.2f}, {pose.y:.2f}), heading {heading:.0f} degrees"


SKILLS = (MoveB, Forward, Turn, Rotate, MobilePose)
