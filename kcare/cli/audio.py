"""Transcribing the spoken request of `kcare run --audio`."""

import contextlib
from argparse import Namespace

from kcare.cli.output import Output, Report
from kcare.voice.attention import means_yes
from kcare.voice.hearing import transcribe_file
from kcare_core.codes import Code, ConfigError
from kcare_core.config.setup import Settings
from robot_agent.language.words.vocabulary import vocabulary

MAX_BYTES = 50_000_000


def spoken_request(arguments: Namespace, settings: Settings, output: Output) -> str | Report:
    """Return the recording's words, or a Report that says why there is no request.

    Confirming a doubtful transcript uses up the first `--answer`.
    """
    try:
        with arguments.audio.expanduser().open("rb") as file:
            recording = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ConfigError(f"--audio: {arguments.audio}: {error.strerror}") from error
    if len(recording) > MAX_BYTES:
        raise ConfigError(f"--audio: {arguments.audio}: larger than {MAX_BYTES} bytes")
    heard = transcribe_file(recording, settings.whisper_model)
    fields = {"heard": heard.text}
    if not heard.text:
        return Report(Code.NOT_UNDERSTOOD, "I hear no speech in that.", fields)
    if heard.alarm or not heard.doubtful:
        output.tell(f"Heard: {heard.text}")
        return heard.text
    replies = vocabulary(heard.language).replies
    question, answer = replies["did_you_say"].format(text=heard.text), ""
    if arguments.answer:
        answer = arguments.answer.pop(0)
    elif output.interactive:
        output.tell(question)
        with contextlib.suppress(EOFError):
            answer = input("> ")
    if not answer:
        return Report(Code.CLARIFY, question, fields | {"options": ["yes"]})
    return heard.text if means_yes(answer) else Report(Code.CANCELLED, replies["declined"], fields)
