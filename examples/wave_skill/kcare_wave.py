"""A skill from another package. After `pip install examples/wave_skill`: `kcare skill wave::2`."""

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.declaration import Parameter, SkillDeclaration
from kcare_skills.skill import Skill


class Wave(Skill):
    declaration = SkillDeclaration(
        name="wave",
        summary="Greet someone with the head.",
        syntax="times",
        parameters=(Parameter(name="times", words=("1", "2", "3"), description="How often."),),
        resources=("head",),
    )

    async def act(self) -> None:
        for _ in range(int(self.inputs["times"])):
            for pan in (0.4, -0.4, 0.0):
                await self.body.head.turn_to(np.array([pan, 0.0]))

    async def verify(self) -> tuple[()]:
        await self.body.world.until_rest()
        if abs(self.body.world.joints(self.body.robot.group("head"))[0]) > 0.05:
            raise Failure(Code.HW_FAULT, "the head did not come back")
        return ()
