"""What every skill is: a declaration, an action and a verifier."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.declaration import SkillDeclaration
from kcare_core.geometry import Array

if TYPE_CHECKING:  # Listing the declarations must not load the motion libraries.
    from kcare_skills.body.body import Body
    from kcare_skills.manipulation.grasping import GraspStrategy

HALTS = (
    Code.ESTOP,
    Code.LOST,
    Code.BUSY,
    Code.UNSAFE,
    Code.HW_FAULT,
    Code.NODE_LOST,
    Code.CANCELLED,
)
"""After these, a skill makes no further move, not even to bring the arm in."""


class Skill(ABC):
    """One run of a skill. Each hook raises Failure to end the run with a code."""

    declaration: ClassVar[SkillDeclaration]
    followed = False
    """Whether other work comes next, which brings the arm in if it needs to."""
    grasp_strategy: "GraspStrategy | None" = None
    """What makes a pick's grasp in the planner's place, if the robot is given policies."""
    done: tuple[Atom, ...] = ()
    """Verified effects that the caller is told of even if the rest fails."""

    def __init__(self, body: "Body", inputs: dict[str, str], report: Callable[[str], None]) -> None:
        """`inputs` hold the site's own names. `report` tells the caller what is being done."""
        self.body, self.inputs, self.report = body, inputs, report
        self.answer, self.data = "", dict[str, Any]()
        """For a skill that asks a question: what it found, for a person and for a program."""

    def numbers(self, parameter: str) -> Array:
        """In metres, radians or pixels."""
        declared = next(p.numbers for p in self.declaration.parameters if p.name == parameter)
        values = np.array(self.inputs[parameter].split(","), float)
        return np.radians(values) if declared and declared.unit == "deg" else values

    async def perform(self) -> tuple[Atom, ...]:
        """The three hooks in turn. Gives what `verify` observed."""
        try:
            with self.body.safety.unless_lost():
                await self.act()
            observed = await self.verify()
        except Failure as failure:
            if failure.code not in HALTS:
                with contextlib.suppress(Failure):  # The first cause is the one to tell.
                    await self.body.world.until_rest()
                    await self.finish()
            raise
        await self.finish()
        return observed

    async def use(self, skill: "type[Skill]", **inputs: str) -> tuple[Atom, ...]:
        """Perform another skill as a part of this one. Empty inputs are left out."""
        part = skill(self.body, {k: v for k, v in inputs.items() if v}, self.report)
        part.followed, part.grasp_strategy = True, self.grasp_strategy
        return await part.perform()

    @abstractmethod
    async def act(self) -> None:
        """Do the work. Returning is not success: only `verify` decides that."""

    @abstractmethod
    async def verify(self) -> tuple[Atom, ...]:
        """Fires after `act` has returned. Gives the effects that the sensors show now."""

    async def finish(self) -> None:  # noqa: B027
        """Fires last, after success or failure, but not after a cancel or a stop."""


class TidySkill(Skill):
    """One that ends with the arm brought in for driving."""

    async def finish(self) -> None:
        await self.body.arm.fold()
        self.body.check_load()
