"""tell and check_on: speak to a person, and wait for their answer."""

import uuid

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import ANSWER_S, INCIDENT, WITHDRAWN, Atom
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_core.tasks import Event, emit, until
from kcare_skills.perception.person_search import PersonSearch
from kcare_skills.perception.posture import require_upright
from kcare_skills.skill import TidySkill

TIMES = 3
"""How often the robot speaks before it gives up."""
MISSING_S = 90.0
LETTERS_PER_S = 10.0
"""A slow speaking rate, by which the wait is longer for a long message."""

_PERSON = Parameter(name="person", kinds=("person",), description="Whom to speak to.")
_CODES = (Code.NO_ANSWER, Code.ABSENT, Code.BLOCKED, Code.UNREACHABLE, Code.PERCEPTION_UNAVAILABLE)


class _Visit(TidySkill):
    async def _meet(self, person: str) -> None:
        """Drive to a person's seat, and look for them if they are not in it."""
        await self.body.go_to(person)
        try:
            await self.body.vision.person(person)
        except Failure as failure:
            if failure.code is not Code.ABSENT:
                raise
            await self._search(person)

    async def _search(self, person: str) -> None:
        """Look for a person. They may lie where the robot does not go, so a carer is soon told."""
        alerts, key = self.body.alerts, uuid.uuid4().hex
        self.report(f"looking for {person}")
        text = f"The robot does not see {person} in their seat, and is still looking for them."
        alerts.start(text, INCIDENT, delay_s=MISSING_S, key=key)
        try:
            await PersonSearch(self.body, person).run()
        finally:
            alerts.start("", WITHDRAWN, key=key)

    async def _answer_to(self, event: Event, subject: str) -> str:
        """Have the agent speak until the person answers. Return what they add to a plain yes."""
        body, person = self.body, self.inputs["person"]
        self.report(f"waiting for {person} to answer")
        body.answers = answers = list[str]()
        try:
            for _ in range(TIMES):
                emit(event, subject)
                if await until(lambda: bool(answers), ANSWER_S + len(subject) / LETTERS_PER_S):
                    return answers[0]
        finally:
            body.answers = None
        raise Failure(Code.NO_ANSWER, f"{person} did not answer, though I spoke {TIMES} times")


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
                requires=(("robot_at", "person"),),
                adds=(("heard", "person", "words"),),
                deletes=(("found", ANY),),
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
                requires=(("robot_at", "person"),),
                adds=(("well", "person"),),
                deletes=(("found", ANY),),
            ),
        ),
        resources=("base", "arm", "head"),
        codes=(*_CODES, Code.REFUSED),
        timeout_s=780,
    )

    async def act(self) -> None:
        await self._meet(person := self.inputs["person"])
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
