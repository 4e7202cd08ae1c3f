"""Asking a person about a picture: whether it is the thing that they mean, or only furniture."""

import contextlib
from dataclasses import dataclass

from pydantic import BaseModel, Field, ValidationError

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import percepts, ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import LOOK_TIMEOUT_S
from kcare_core.comms.planning import Plan
from robot_agent.memory.beliefs import Beliefs
from robot_agent.memory.conversation import LASTS_S
from robot_agent.memory.examples import ExampleMemory

OPTIONS = ("yes", "no")


class UnconfirmedObject(BaseModel):
    """The data of a skill that failed with `clarify`: the name sought, and the thing's track."""

    name: str
    id: int = Field(ge=0, lt=2**32)


class UnconfirmedObstacle(BaseModel):
    """The data of a skill that a small thing has hindered: the box that the head last looked at."""

    obstacle: tuple[float, ...]


Doubt = UnconfirmedObject | UnconfirmedObstacle


def doubt_in(result: m.Observation) -> Doubt | None:
    """Return what a failed skill wants confirmed, or None."""
    kind = UnconfirmedObject if result.code is Code.CLARIFY else UnconfirmedObstacle
    try:
        return None if result.success else kind.model_validate_json(result.data)
    except ValidationError:
        return None


@dataclass(frozen=True)
class OpenQuestion:
    """An unanswered question about a picture, with what is needed to resume the request."""

    doubt: Doubt
    request: str
    plan: Plan
    """The request's first plan, which says what was asked."""
    left: tuple[m.Atom, ...]
    """The goals that are left, with their tidying."""
    language: str
    stamp: float


class Questions:
    """Holds the one open question.

    If vision does not answer, only the picture or the stored example is lost.
    """

    def __init__(self, bus: Bus, examples: ExampleMemory, beliefs: Beliefs) -> None:
        self._bus, self._examples, self._beliefs = bus, examples, beliefs
        self._open: OpenQuestion | None = None
        beliefs.teach(examples.taught, bus.now())

    async def ask(self, question: OpenQuestion) -> bytes:
        """Open a question, and return its JPEG, which is empty if there is none.

        Nobody can vouch for an obstacle that they are not shown, so that is then not opened.
        """
        if isinstance(question.doubt, UnconfirmedObject):
            picture = (await self._label(percepts.LabelRequest(question.doubt.id))).jpeg
            self._open = question
            return picture
        with contextlib.suppress(Failure):
            (
                await self._bus.call(
                    ports.CONFIRM_FURNITURE, m.Confirmation(question.doubt.obstacle)
                )
            ).check()
            if picture := (await self._bus.call(ports.KEYFRAME, m.Empty())).jpeg:
                self._open = question
                return picture
        return b""

    def close(self) -> OpenQuestion | None:
        """Close the open question and return it, unless it is too old to answer."""
        question, self._open = self._open, None
        return question if question and self._bus.now() - question.stamp <= LASTS_S else None

    def interrupt(self) -> None:
        """Close a question about an obstacle, since a yes may now be meant for other words."""
        if self._open and isinstance(self._open.doubt, UnconfirmedObstacle):
            self._open = None

    async def vouch_for(self, doubt: UnconfirmedObstacle) -> m.Outcome:
        """Tell the monitor that a person has called an obstacle only a thing."""
        return await self._bus.call(ports.CONFIRM_FURNITURE, m.Confirmation(doubt.obstacle, True))

    async def answer(self, doubt: UnconfirmedObject, answer: str) -> m.Outcome:
        """Tell vision the answer, and store it as an example if vision gives an embedding."""
        portrait = await self._label(percepts.LabelRequest(doubt.id, doubt.name, answer))
        if portrait.success and portrait.model and len(portrait.embedding):
            example = percepts.Example(
                doubt.name, answer == "yes", portrait.model, portrait.embedding
            )
            self._examples.add(example, self._bus.now())
            self._beliefs.teach(self._examples.taught, self._bus.now())
        return portrait

    async def _label(self, request: percepts.LabelRequest) -> percepts.Portrait:
        try:
            return await self._bus.call(ports.LABEL, request, LOOK_TIMEOUT_S)
        except Failure as failure:
            return percepts.Portrait(code=failure.code, message=failure.message)
