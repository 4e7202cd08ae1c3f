"""Transcribing a whole recording. Somebody made it on purpose, so it needs no wake word."""

from functools import cache

from pydantic import BaseModel

from kcare.voice.sound import decode
from kcare.voice.utterances import speech_in
from kcare.voice.whisper import Transcript, Whisper
from robot_agent.language.alarms import alarm_in

_whisper = cache(Whisper)


class Heard(BaseModel):
    """The transcript of a recording."""

    text: str
    """The words that were said. It is empty for silence and noise."""
    language: str
    doubtful: bool
    """Whether the speaker must confirm the text before it becomes a request."""
    alarm: bool
    """Whether it is a call for help or to stop, which waits for no confirmation."""


def transcribe_file(recording: bytes, model: str) -> Heard:
    """Transcribe an audio file's bytes with a Whisper model. Raises Failure or ConfigError."""
    speech = speech_in(decode(recording))
    said = _whisper(model).transcribe(speech) if len(speech) else Transcript()
    alarm = alarm_in(said.text)
    return Heard(**vars(said), alarm=bool(alarm and alarm.stops))
