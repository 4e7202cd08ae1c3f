"""Handling of calls for help and to stop, which bypass the planner and any running request."""

import asyncio
import logging
import math
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.alert_client import AlertClient
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import Client
from kcare_core.comms.tracing import Announcement
from robot_agent.language.alarms import (
    HEARD_LENGTH,
    Alarm,
    alarm_in,
    answer_in,
    gives_order,
    prepare,
)
from robot_agent.language.directions import direction_in
from robot_agent.language.distress import classifier
from robot_agent.language.triage import SILENCE_S, call_for_help, stop
from robot_agent.language.words.vocabulary import Vocabulary

logger = logging.getLogger(__name__)

DENIED_S = 60.0
"""For this long after a no, the request that raised the question is not questioned again."""
GRACE_S = 3.0
"""The extra delay before the alerts node raises the alert itself, should this node die."""


@dataclass(frozen=True)
class _Question:
    """An open "Do you need help?" question."""

    text: str
    alarm: Alarm
    errand: bool
    """Whether the text came as a request, which a no then lets go on."""
    key: str
    silence: asyncio.Future[None]


class CallHandler:
    """Checks each utterance for a call for help or a stop, and asks when it is unsure."""

    def __init__(self, bus: Bus, on_call: Callable[[str, Alarm], None]) -> None:
        """`on_call` gets the words of each call, once the robot has been stopped for it."""
        self._bus, self._client, self._on_call = bus, Client(bus), on_call
        self.caller, self._announcements = AlertClient(bus), bus.publisher(ports.ANNOUNCEMENTS)
        self._question: _Question | None = None
        self._denied = "", -math.inf
        prepare()
        if not classifier():
            logger.warning("only listed words are heard as a call; run `kcare models fetch`")
        bus.expect(ports.RAISE)

    @property
    def is_asking(self) -> bool:
        return self._question is not None

    async def hear(self, text: str, errand: bool = False) -> str:
        """Return the request to go on with. Raises Failure for a call, a stop or the question."""
        alarm, asked = self._alarm_in(text), self._question
        answer = answer_in(text) if asked else ""
        if alarm and alarm.help:
            raise await self._call(text, alarm)
        if asked and (answer == "yes" or (not answer and alarm and alarm.doubt)):
            raise await self._call(f"{asked.text} ({text})", asked.alarm)
        if asked and answer:
            self.caller.start("", m.WITHDRAWN, key=self._close_question())
            self._denied = asked.text * gives_order(asked.text), self._bus.now()
        elif alarm and alarm.doubt:
            self._ask(text[:HEARD_LENGTH], alarm, errand)
        if alarm and alarm.stops:
            stopped = await stop(self._client, alarm.words)
            if not alarm.doubt:
                raise stopped
        direction = direction_in(text)
        if (waits := self._question) and text.strip() and not (direction and direction.alone):
            words = waits.alarm.words
            said = Announcement(self._bus.now(), words.replies["need_help"], words.language, True)
            self._announcements.publish(said)
            if not direction:
                raise Failure(Code.CLARIFY, said.text)
        if not (asked and answer):
            return text
        if asked.errand and errand and self._denied[0]:
            return asked.text
        raise Failure(Code.CANCELLED, asked.alarm.words.replies["no_help"])

    async def call(self, text: str, words: Vocabulary) -> Failure:
        """Take a text for a call for help, and return the Failure that says who was told."""
        return await self._call(text, Alarm(words, help=True))

    async def settle_doubt(self) -> Failure:
        """Take the words that raised the open question for a call, as `call` does."""
        assert self._question
        return await self._call(self._question.text, self._question.alarm)

    def _alarm_in(self, text: str) -> Alarm | None:
        alarm, (denied, stamp) = alarm_in(text), self._denied
        if alarm and alarm.doubt and text == denied and self._bus.now() - stamp < DENIED_S:
            return replace(alarm, doubt=False) if alarm.stops else None
        return alarm

    def _ask(self, text: str, alarm: Alarm, errand: bool) -> None:
        unanswered, key = f"{text} (no answer)", uuid.uuid4().hex

        async def await_answer() -> None:
            await asyncio.sleep(SILENCE_S)
            self._question = None
            await call_for_help(self._client, self.caller, alarm, unanswered, key)
            self._on_call(text, alarm)

        self.caller.start(unanswered, m.HELP, alarm.words.language, SILENCE_S + GRACE_S, key)
        self._question = _Question(text, alarm, errand, key, asyncio.ensure_future(await_answer()))

    def _close_question(self) -> str:
        """Close the open question and return the key of its delayed alert, or "" if none."""
        asked, self._question = self._question, None
        if asked:
            asked.silence.cancel()
        return asked.key if asked else ""

    async def _call(self, text: str, alarm: Alarm) -> Failure:
        called = await call_for_help(self._client, self.caller, alarm, text, self._close_question())
        self._on_call(text, alarm)
        return Failure(called.code, called.message)
