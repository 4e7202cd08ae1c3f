"""Skills that move joints by numbers: movej, movel, movet, lift, moveh and grip.

None of them folds the arm afterwards.
"""

from collections.abc import Sequence

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.declaration import Numbers, Parameter, SkillDeclaration
from kcare_core.geometry import Array
from kcare_skills.skill import Skill

ARRIVED_S = 0.02
"""A joint has arrived if it is within the distance that its top speed covers in this time."""
ARRIVED_M, WIDTH_M = 0.005, 0.002
_ARM_CODES = (Code.UNREACHABLE, Code.BLOCKED, Code.DROPPED)
_GAZES = {"front": (0, 0), "left": (60, 0), "right": (-60, 0), "up": (0, -30), "down": (0, 45)}


class _ToJoints(Skill):
    """A skill that succeeds if some joints end at their goal positions."""

    _names: Sequence[str]
    _goal: Array

    def _aim(self, names: Sequence[str], goal: Array, sliding: int | None = None) -> None:
        """Set the goal. Raises Failure if it is beyond a joint's range."""
        for index, (name, value) in enumerate(zip(names, goal, strict=True)):
            limits = self.body.robot.limits[name]
            if not limits.lower - 1e-3 <= value <= limits.upper + 1e-3:
                ends = np.array([limits.lower, limits.upper])
                low, high, unit = (*ends, "m") if index == sliding else (*np.degrees(ends), "deg")
                problem = f"{name} goes from {low:.4g} to {high:.4g} {unit}"
                raise Failure(Code.BAD_INPUT, f"{self.declaration.form}: {problem}")
        ranges = [(self.body.robot.limits[n].lower, self.body.robot.limits[n].upper) for n in names]
        self._names, self._goal = names, goal.clip(*np.transpose(ranges))

    async def verify(self) -> tuple[Atom, ...]:
        world = self.body.world
        await world.until_rest()
        for name, off in zip(self._names, world.joints(self._names) - self._goal, strict=True):
            if abs(off) > ARRIVED_S * self.body.robot.limits[name].velocity:
                raise Failure(
                    Code.HW_FAULT, f"{name} stopped {abs(off):.3f} from where it was sent"
                )
        return ()


class MoveJ(_ToJoints):
    """The `movej` skill, which moves the arm to a named pose or to joint angles."""

    declaration = SkillDeclaration(
        name="movej",
        summary="Move the arm to a named pose or to joint angles, by a free path.",
        syntax="pose",
        parameters=(
            Parameter(
                name="pose",
                words=("stow", "carry_side"),
                numbers=Numbers(unit="deg", least=-360, most=360, count=None),
                description="A pose of the robot file, or an angle for each joint but the lift.",
            ),
        ),
        resources=("arm",),
        codes=_ARM_CODES,
    )

    async def act(self) -> None:
        body, arm = self.body, self.body.robot.arm
        goal = body.world.joints(arm.joints)
        if named := dict(arm.poses).get(self.inputs["pose"]):
            goal = np.array(named)
        else:
            turning = [index for index in range(len(goal)) if index != body.arm.lift]
            if len(angles := self.numbers("pose")) != len(turning):
                problem = f"this arm takes {len(turning)} angles; got {len(angles)}"
                raise Failure(Code.BAD_INPUT, f"{self.declaration.form}: {problem}")
            goal[turning] = angles
        self._aim(arm.joints, goal, body.arm.lift)
        self.report("moving the arm")
        await body.arm.move(lambda s: s.straight(self._goal) or s.around(self._goal), body.solids())


class MoveL(Skill):
    """The `movel` skill, which moves the tool straight by an offset in the base frame."""

    declaration = SkillDeclaration(
        name="movel",
        summary="Move the tool in a straight line, by an offset in the base's frame.",
        syntax="offset",
        parameters=(
            Parameter(
                name="offset",
                numbers=Numbers(unit="m", least=-1, most=1, count=3),
                description="Ahead, left and up.",
            ),
        ),
        resources=("arm",),
        codes=_ARM_CODES,
    )

    async def act(self) -> None:
        offset = self._offset()
        self._goal = self.body.arm.tool()[:3, 3] + offset
        self.report("moving the tool")
        await self.body.arm.move(lambda space: space.line(offset), self.body.solids())

    async def verify(self) -> tuple[Atom, ...]:
        if (off := np.linalg.norm(self.body.arm.tool()[:3, 3] - self._goal)) > ARRIVED_M:
            raise Failure(Code.HW_FAULT, f"the tool stopped {off:.3f} m from where it was sent")
        return ()

    def _offset(self) -> Array:
        return self.numbers("offset")


class MoveT(MoveL):
    """The `movet` skill, which moves the tool straight by an offset in its own frame."""

    declaration = MoveL.declaration.model_copy(
        update={
            "name": "movet",
            "summary": "Move the tool in a straight line, by an offset in its own frame.",
            "parameters": (
                MoveL.declaration.parameters[0].model_copy(
                    update={
                        "description": "The fingers close along the second. The third points out."
                    }
                ),
            ),
        }
    )

    def _offset(self) -> Array:
        return self.body.arm.tool()[:3, :3] @ self.numbers("offset")


class Lift(_ToJoints):
    """The `lift` skill, which moves the lift to a height."""

    declaration = SkillDeclaration(
        name="lift",
        summary="Raise or lower the lift, with the arm as it is.",
        syntax="height",
        parameters=(
            Parameter(
                name="height",
                words=("lowest", "highest", "home"),
                numbers=Numbers(unit="m", least=0, most=3),
                description="The position of the lift's joint. `home` is as in `stow`.",
            ),
        ),
        resources=("arm",),
        codes=_ARM_CODES,
    )

    async def act(self) -> None:
        body, arm, lift = self.body, self.body.robot.arm, self.body.arm.lift
        if lift is None:
            raise Failure(Code.PRECONDITION, "this robot has no lift")
        limits, goal = body.robot.limits[arm.joints[lift]], body.world.joints(arm.joints)
        named = {"lowest": limits.lower, "highest": limits.upper, "home": arm.poses.stow[lift]}
        word = self.inputs["height"]
        goal[lift] = named[word] if word in named else self.numbers("height")[0]
        self._aim(arm.joints, goal, lift)
        self.report("moving the lift")
        await body.arm.move(lambda space: space.straight(self._goal), body.solids())


class MoveH(_ToJoints):
    """The `moveh` skill, which turns the head."""

    declaration = SkillDeclaration(
        name="moveh",
        summary="Turn the head.",
        syntax="direction",
        parameters=(
            Parameter(
                name="direction",
                words=tuple(_GAZES),
                numbers=Numbers(unit="deg", least=-180, most=180, count=2),
                description="Or the pan, positive to the left, and the tilt, positive down.",
            ),
        ),
        resources=("head",),
    )

    async def act(self) -> None:
        named = _GAZES.get(self.inputs["direction"])
        goal = np.radians(named) if named else self.numbers("direction")
        self._aim(self.body.robot.group("head"), goal * self.body.head.signs)
        await self.body.head.turn_to(self._goal)


class GripSkill(Skill):
    """The `grip` skill, which opens or closes the fingers to a width."""

    declaration = SkillDeclaration(
        name="grip",
        summary="Open or close the fingers. They stop on whatever they meet, and hold it.",
        syntax="width",
        parameters=(
            Parameter(
                name="width",
                words=("open", "close"),
                numbers=Numbers(unit="m", least=0, most=1),
                description="The gap between the pads.",
            ),
        ),
        resources=("gripper",),
    )

    async def act(self) -> None:
        gripper, widest, word = (
            self.body.gripper,
            self.body.robot.gripper.max_width,
            self.inputs["width"],
        )
        named = {"open": widest, "close": 0.0}
        self._width = named[word] if word in named else float(self.numbers("width")[0])
        if self._width > widest:
            problem = f"the fingers open to {widest:g} m"
            raise Failure(Code.BAD_INPUT, f"{self.declaration.form}: {problem}")
        self._stopped = False
        if self._width > gripper.width:
            await gripper.open(self._width)
        else:
            self._stopped = await gripper.grip(gripper.width, self._width)

    async def verify(self) -> tuple[Atom, ...]:
        await self.body.world.until_rest()
        width = self.body.gripper.width
        if not self._stopped and abs(width - self._width) > 2 * WIDTH_M:
            raise Failure(Code.HW_FAULT, f"the fingers stopped {width:.3f} m apart")
        await self.body.sense_load()
        self.data = {"width": round(width, 4), "gripping": self._stopped}
        self.answer = f"The fingers are {width:.3f} m apart" + ", on something" * self._stopped
        return ()


SKILLS = (MoveJ, MoveL, MoveT, Lift, MoveH, GripSkill)
