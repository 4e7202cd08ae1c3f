"""The voice node: a client of the agent, which listens while the robot works and speaks."""

import asyncio
import math
from collections.abc import AsyncIterator
from functools import partial
from typing import Protocol, TypeVar

from kcare.voice.attention import Attention, AttentionDecision
from kcare.voice.devices import Devices
from kcare.voice.piper import Piper
from kcare.voice.sound import RATE
from kcare.voice.utterances import Utterances, silero
from kcare.voice.whisper import Whisper
from kcare.wiring.client_nodes import send_heartbeats
from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, answer
from kcare_core.comms.client import GOAL_TIMEOUT_S, Client
from kcare_core.comms.signals import Flag
from kcare_core.comms.tracing import Announcement
from kcare_core.config.privacy_rules import quiet
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array
from kcare_core.tasks import Task, together
from robot_agent.language.alarms import alarm_in
from robot_agent.language.triage import handle_if_call
from robot_agent.language.words.vocabulary import vocabulary

Item = TypeVar("Item")
BACKLOG = 3
"""The length of the queues of utterances and of announcements. Beyond it the oldest is dropped."""
HEARING_S, SPEAKING_S, ANSWERING_S = 2.0, 0.3, 300.0


class AudioDevices(Protocol):
    """The interface of a microphone and a loudspeaker."""

    def chunks(self) -> AsyncIterator[Array]: ...

    def play(self, samples: Array, rate: int) -> None: ...


class VoiceNode:
    """The node that turns speech into requests, and speaks the robot's announcements."""

    def __init__(self, bus: Bus, setup: Setup, room: AudioDevices | None = None) -> None:
        """Load the speech models. `room` replaces the default devices. Raises ConfigError."""
        settings = setup.settings
        self._bus, self._room, self._attention = (
            bus,
            room or Devices(),
            Attention(settings.wake_words),
        )
        self._whisper, self._piper = Whisper(settings.whisper_model), Piper(settings.piper_voices)
        self._utterances, self._last_told = Utterances(silero()), ""
        self._site, self._spoken_to = setup.site, -math.inf
        self._heard = asyncio.Queue[tuple[Array, float]](BACKLOG)
        self._unsaid = asyncio.Queue[Announcement](BACKLOG)
        self._announcements = bus.publisher(ports.ANNOUNCEMENTS)
        bus.subscribe(ports.ANNOUNCEMENTS, self._hear_announcement)
        bus.subscribe(ports.TALK_BUTTON, self._press)
        bus.expect(ports.SPOKEN_STOP)
        bus.expect(ports.RAISE)

    async def run(self) -> None:
        beating = send_heartbeats(self._bus, "voice")
        await together(self._listen(), self._understand(), self._speak(), beating)

    def _press(self, button: Flag) -> None:
        if button.raised:
            self._attention.expect(_now())

    def _hear_announcement(self, announcement: Announcement) -> None:
        """Queue an announcement to be spoken.

        In quiet hours, only urgent ones and answers to someone who has just spoken are queued.
        """
        self._last_told, answering = announcement.text, _now() - self._spoken_to < ANSWERING_S
        if announcement.urgent or answering or not quiet(self._site, self._bus.moment().date):
            _add(self._unsaid, announcement)

    async def _listen(self) -> None:
        async for chunk in self._room.chunks():
            if (utterance := self._utterances.read(chunk)) is not None:
                _add(self._heard, (utterance, _now()))

    async def _understand(self) -> None:
        while True:
            samples, ended = await self._heard.get()
            said = await self._bus.offload(partial(self._whisper.transcribe, samples), HEARING_S)
            if reaction := self._attention.hear(said, ended - len(samples) / RATE, ended):
                self._spoken_to = ended
                Task(self._react(reaction, said.language))

    async def _react(self, reaction: AttentionDecision, language: str) -> None:
        if reaction.kind in ("confirm", "listening"):
            reply = "did_you_say" if reaction.kind == "confirm" else "listening"
            self._say(vocabulary(language).replies[reply].format(text=reaction.text), language)
            return
        client, self._last_told = Client(self._bus), ""
        if reaction.kind == "alarm" and (alarm := alarm_in(reaction.text)) and not alarm.doubt:
            result = await self._attention.triage.act_on_alarm(client, alarm, reaction.text)
        else:
            asking = partial(client.run, ports.RUN_TASK, m.Task(reaction.text), GOAL_TIMEOUT_S)
            result = await answer(m.Outcome, asking)
            if result.code is Code.NODE_LOST:
                result = await handle_if_call(client, reaction.text, result)
        if result.code is Code.CLARIFY:
            self._attention.expect(_now())
        await asyncio.sleep(ports.HEARTBEAT_S)  # The agent's last words may follow its result.
        if result.message != self._last_told:
            self._say(result.message, language)

    def _say(self, text: str, language: str) -> None:
        """Say the text by publishing it as an announcement, so that the dashboard shows it too."""
        self._announcements.publish(Announcement(self._bus.now(), text, language))

    async def _speak(self) -> None:
        while True:
            told = await self._unsaid.get()
            making = partial(self._piper.synthesize, told.text, told.language)
            if made := await self._bus.offload(making, SPEAKING_S, quick=True):
                length_s = len(made[0]) / made[1]
                if told.asks:
                    self._attention.expect(_now() + length_s, m.ANSWER_S)
                self._attention.speaks(told.text, _now(), _now() + length_s)
                self._room.play(*made)
                await asyncio.sleep(length_s)


async def serve(bus: Bus, setup: Setup) -> None:
    """Run the voice node until it is cancelled. Raises ConfigError."""
    await VoiceNode(bus, setup).run()


def _add(queue: "asyncio.Queue[Item]", item: Item) -> None:
    if queue.full():
        queue.get_nowait()
    queue.put_nowait(item)


def _now() -> float:
    return asyncio.get_running_loop().time()
