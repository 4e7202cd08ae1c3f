"""turn_on and turn_off: press a rocker switch, which is on with its top pressed in."""

import math
from typing import ClassVar

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_core.geometry import Array, Pose2D, apply, transform
from kcare_core.home.tolerances import FURNITURE_MARGIN_M
from kcare_core.tasks import together
from kcare_skills.motion.targets import Reach, Target
from kcare_skills.skill import TidySkill

PITCH, BACK_M = math.pi / 12, 0.1
FACE_M, MIN_POINTS = 0.015, 10
"""The rocker is the depth points within FACE_M of the nearest one.

At least twice MIN_POINTS of them must be seen.
"""
PRESSED_AT, PAST_M = 0.28, 0.0015
"""The rocker is pressed PRESSED_AT of the switch's height from its middle, to PAST_M past level."""
TILTED = 0.04
SHUT_M = 0.006
LAST_M, LAST_M_S = 0.007, 0.003
"""The last LAST_M of a press go at LAST_M_S, so that a stuck switch is felt before it is harmed."""


def _declared(word: str, other: str) -> SkillDeclaration:
    return SkillDeclaration(
        name=f"turn_{word}",
        summary=f"Press a rocker switch, unless it is seen to be {word}.",
        syntax="switch",
        parameters=(Parameter(name="switch", kinds=("switch",), description="Which one."),),
        operators=(
            Operator(
                variables={"switch": ("switch",)},
                inputs="{switch}",
                requires=(("robot_at", "switch"), ("hand_empty",)),
                adds=((f"switched_{word}", "switch"),),
                deletes=((f"switched_{other}", "switch"), ("found", ANY)),
            ),
        ),
        resources=("base", "arm", "head", "gripper"),
        codes=(
            Code.ABSENT,
            Code.PERCEPTION_UNAVAILABLE,
            Code.UNREACHABLE,
            Code.BLOCKED,
            Code.PRECONDITION,
            Code.UNVERIFIED,
        ),
        timeout_s=300,
    )


class _Press(TidySkill):
    """A skill that presses one side of a rocker switch, unless that side is in already."""

    _side: ClassVar[int]
    """The side to press: 1 for the rocker's top, and -1 for its bottom."""
    _pressed: bool

    async def act(self) -> None:
        body, name = self.body, self.inputs["switch"]
        if held := await body.sense_load():
            raise Failure(Code.PRECONDITION, f"I am holding the {held.name}")
        await body.go_to(name)
        reach = await body.reach_for(f"the {name}", self._aim)
        self.report(f"reaching for the {name}")
        await together(body.arm.follow(reach.legs), body.gripper.open())
        point = await self._look()
        if not self._pressed:
            self.report(f"pressing the {name}")
            await body.gripper.open(SHUT_M)
            goal = self._touching(reach, point)
            push = LAST_M * goal[:3, 2]
            await body.arm.slide_in(transform(goal[:3, 3] - push, goal[:3, :3]))
            await body.arm.move(lambda space: space.line(push), (), LAST_M_S)
            await body.arm.slide_out(reach)
            await body.gripper.open()
            await self._look()

    async def verify(self) -> tuple[Atom, ...]:
        name = self.inputs["switch"]
        if not self._pressed:
            raise Failure(Code.UNVERIFIED, f"I pressed the {name}, and it did not move")
        return (("switched_on" if self._side > 0 else "switched_off", name),)

    async def _aim(self) -> list[Target]:
        body, name = self.body, self.inputs["switch"]
        box, behind = body.site.box(name), body.site.box(name).grown(FURNITURE_MARGIN_M)
        # The wall that it is on is as near as the switch itself, so both are only approached.
        fixtures = body.fixtures(but=name)
        near = [other for other in fixtures if other.contains(box.centre, box.depth)]
        body.arm.avoid([other for other in fixtures if other not in near], [behind, *near])
        point = apply(box.pose.matrix(), (box.depth / 2, 0, box.centre[2]))
        await body.head.look_at(point)
        return [Target(point, PITCH, None, BACK_M)]

    async def _look(self) -> Array:
        """See which way the rocker leans, and return the point to press to, in the base frame."""
        name = self.inputs["switch"]
        box, sighting = self.body.site.box(name), await self.body.vision.wrist([], cloud=True)
        frame = box.pose.compose(Pose2D(box.depth / 2))
        points = apply(frame.inverse().matrix(), sighting.cloud) - (0, 0, box.centre[2])
        _, half_width, half_height = box.half_size
        bounds = (FURNITURE_MARGIN_M, half_width + FURNITURE_MARGIN_M, 0.6 * half_height)
        points = points[(np.abs(points) < bounds).all(axis=1)]
        face = points[points[:, 0] > points[:, 0].max(initial=-FURNITURE_MARGIN_M) - FACE_M]
        if len(face) < 2 * MIN_POINTS or np.ptp(face[:, 1]) > box.width + FACE_M:
            raise Failure(Code.ABSENT, f"I do not see the {name}")
        middle = (face[:, 1].min() + face[:, 1].max()) / 2
        face = face[np.abs(face[:, 1] - middle) < half_width / 2]
        slope, level = np.polyfit(face[:, 2], face[:, 0], 1)
        self._pressed = self._side * slope < -TILTED
        height = box.centre[2] + self._side * PRESSED_AT * 2 * half_height
        to_base = sighting.base.inverse().compose(frame).matrix()
        return apply(to_base, (level - PAST_M, middle, height))

    def _touching(self, reach: Reach, point: Array) -> Array:
        """Return the tool's pose that puts the foremost corner of the shut fingers at `point`."""
        body = self.body
        outwards = body.world.pose().inverse().compose(body.site.box(self.inputs["switch"]).pose)
        corners = body.arm.fingertips(SHUT_M) @ reach.goal[:3, :3].T
        foremost = corners[(corners @ outwards.matrix()[:3, 0]).argmin()]
        return body.arm.corrected(reach, point - foremost, 0.0)


class TurnOn(_Press):
    """The `turn_on` skill, which presses the top of a rocker switch."""

    declaration, _side = _declared("on", "off"), 1


class TurnOff(_Press):
    """The `turn_off` skill, which presses the bottom of a rocker switch."""

    declaration, _side = _declared("off", "on"), -1


SKILLS = (TurnOn, TurnOff)
