"""send_summary: tell the family what was asked for in the last day, and what came of it."""

from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.comms.messages import DAY, Atom, Empty
from kcare_core.declaration import Operator, SkillDeclaration
from kcare_skills.skill import Skill

SENDING_S = 40.0


class SendSummary(Skill):
    """The `send_summary` skill, which has the alerts node send the day's summary."""

    declaration = SkillDeclaration(
        name="send_summary",
        summary="Send the summary of the last 24 hours to those whom the site allows.",
        operators=(Operator(variables={}, inputs="", adds=(("summarised", DAY),)),),
        codes=(Code.REFUSED, Code.PRECONDITION, Code.NO_ANSWER),
    )

    async def act(self) -> None:
        self._receipt = await self.body.bus.call(ports.SEND_SUMMARY, Empty(), SENDING_S)

    async def verify(self) -> tuple[Atom, ...]:
        """Check that, for each person, some service has accepted the message."""
        self._receipt.check()
        self.answer = self._receipt.message
        return (("summarised", DAY),)
