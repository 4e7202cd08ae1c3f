"""tell and check_on: speak to a person, and wait for their answer."""

import uuid

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import INCIDENT, WITHDRAWN, Atom
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_core.tasks import Event
from kcare_skills.perception.asking_aloud import answer_to
from kcare_skills.perception.person_search import PersonSearch
from kcare_skills.perception.posture import require_upright
from kcare_skills.skill import TidySkill

TIMES = 3
"""How often the robot speaks before it gives up."""
MISSING_S = 90.0

_PERSON = Parameter(name="person", kinds=("person",), description="Whom to speak to.")
_CODES = (Code.NO_ANSWER, Code.ABSENT, Code.BLOCKED, Code.UNREACHABLE, Code.PERCEPTION_UNAVAILABLE)


class _Visit(TidySkill):
    async def _meet(self, person: str) -> bool:
        """Drive to a person, wherever they are. Return whether that is in their own seat."""
        try:
            await self.body.go_to(person)
            await self.body.vision.person(person)
        except Failure as failure:
            if failure.code is not Code.ABSENT:
                raise
            return await self._search(person)
        return True

    async def _search(self, person: str) -> bool:
        """Look for a person. They may lie where the robot does not go, so a carer is soon told."""
        alerts, key = self.body.alerts, uuid.uuid4().hex
        text = f"The robot does not see {person} where it expected, and is still looking for them."
        alerts.start(text, INCIDENT, delay_s=MISSING_S, key=key)
        try:
            search = PersonSearch(self.body, person, self.report)
            return search.in_own_seat(await search.meet())
        finally:
            alerts.start("", WITHDRAWN, key=key)

    async def _answer_to(self, event: Event, subject: str) -> str:
        """Have the agent speak until the person answers. Return what they add to a plain yes."""
        person = self.inputs["person"]
        self.report(f"waiting for {person} to answer")
        if (answer := await answer_to(self.body, event, subject, TIMES)) is None:
            raise Failure(Code.NO_ANSWER, f"{person} did not answer, though I spoke {TIMES} times")
        return answer


class Tell(_Visit):
    """The `tell` skill, which gives a person a reminder or a message."""

    declaration = SkillDeclaration(
        name="tell",
        summary="Say something to a person, and wait for an answer.",
        syntax="person>>words",
        parameters=(_PERSON, Parameter(name="words", text=True, description="What to say.")),
        operators=(
            Operator(
                variables={"person": ("person",), "words": ()},
                inputs="{person}>>{words}",
                adds=(("heard", "person", "words"),),
                deletes=(("robot_at", ANY), ("found", ANY)),
            ),
        ),
        resources=("base", "arm", "head"),
        codes=_CODES,
        timeout_s=900,
    )

    async def act(self) -> None:
        await self._meet(self.inputs["person"])
        await self._answer_to("telling", self.inputs["words"])

    async def verify(self) -> tuple[Atom, ...]:
        """Return what `act` heard. The answer itself is the evidence."""
        return (("heard", self.inputs["person"], self.inputs["words"]),)


class CheckOn(_Visit):
    """The `check_on` skill, which looks at a person and asks whether they are all right."""

    declaration = SkillDeclaration(
        name="check_on",
        summary="Ask a person whether they are all right.",
        syntax="person",
        parameters=(_PERSON,),
        operators=(
            Operator(
                variables={"person": ("person",)},
                inputs="{person}",
                adds=(("well", "person"),),
                deletes=(("robot_at", ANY), ("found", ANY)),
            ),
        ),
        resources=("base", "arm", "head"),
        codes=(*_CODES, Code.REFUSED),
        timeout_s=780,
    )

    async def act(self) -> None:
        if await self._meet(person := self.inputs["person"]):
            await require_upright(self.body, person)
        self._said = await self._answer_to("checking", person)

    async def verify(self) -> tuple[Atom, ...]:
        person = self.inputs["person"]
        if self._said:
            raise Failure(
                Code.NO_ANSWER, f"asked whether all is well, {person} said '{self._said}'"
            )
        return (("well", person),)


SKILLS = (Tell, CheckOn)
