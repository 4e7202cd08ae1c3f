"""The words in a whole recording, which somebody made on purpose, and so needs no wake word."""

from functools import cache

from pydantic import BaseModel

from kcare.voice.sound import decode
from kcare.voice.utterances import speech_in
from kcare.voice.whisper import Transcript, Whisper
from robot_agent.language.alarms import alarm_in

_whisper = cache(Whisper)


class Heard(BaseModel):
    text: str
    """Empty for silence and noise."""
    language: str
    doubtful: bool
    """If so, the speaker must confirm it before it becomes a request."""
    alarm: bool
    """Whether it is a call for help or to stop, which waits for no confirmation."""


def hear_file(recording: bytes, model: str) -> Heard:
    """Raises Failure or ConfigError."""
    speech = speech_in(decode(recording))
    said = _whisper(model).transcribe(speech) if len(speech) else Transcript()
    alarm = alarm_in(said.text)
    return Heard(**vars(said), alarm=bool(alarm and alarm.stops))
