"""The base class of every skill, which is a declaration, an action and a verifier."""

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
"""The codes after which a skill makes no further move, not even to fold the arm."""


class Skill(ABC):
    """One run of a skill. Each hook raises Failure to end the run with a code."""

    declaration: ClassVar[SkillDeclaration]
    followed = False
    """Whether other work comes next, which will fold the arm if it needs to."""
    grasp_strategy: "GraspStrategy | None" = None
    """The strategy that makes a pick's grasp instead of the planner, if there are policies."""
    done: tuple[Atom, ...] = ()
    """Verified effects that the caller is told of even if the rest fails."""

    def __init__(self, body: "Body", inputs: dict[str, str], report: Callable[[str], None]) -> None:
        """Set up one run. `inputs` use the site's own names, and `report` sends progress text."""
        self.body, self.inputs, self.report = body, inputs, report
        self.answer, self.data = "", dict[str, Any]()
        """What a skill that answers a question found: as text, and as data for a program."""

    def numbers(self, parameter: str) -> Array:
        """Return a numeric parameter's values, in metres, radians or pixels."""
        declared = next(p.numbers for p in self.declaration.parameters if p.name == parameter)
        values = np.array(self.inputs[parameter].split(","), float)
        return np.radians(values) if declared and declared.unit == "deg" else values

    async def perform(self) -> tuple[Atom, ...]:
        """Run `act`, `verify` and `finish` in turn, and return what `verify` observed."""
        try:
            with self.body.safety.attribute_to_lost_pose():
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
        """Return the effects that the sensors show now. It is called after `act` has returned."""

    async def finish(self) -> None:  # noqa: B027
        """Clean up. It is called last, after success or failure, but not after a cancel or stop."""


class TidySkill(Skill):
    """A skill that ends with the arm folded for driving."""

    async def finish(self) -> None:
        await self.body.arm.fold()
        self.body.check_load()
