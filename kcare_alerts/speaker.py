"""Saying aloud how an alert stands, by the voice node or else by eSpeak NG."""

import asyncio
import contextlib
import math
import shutil
import subprocess

from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.tracing import Announcement
from kcare_core.text.names import LANGUAGES

ESPEAK = "espeak-ng"
AGAIN_S = 30.0
"""Until someone answers a call for help, it is spoken of this often."""


class Speaker:
    def __init__(self, bus: Bus, simulated: bool) -> None:
        """A simulated robot leaves the loudspeaker to the voice node."""
        self._bus, self._simulated = bus, simulated
        self._announcements = bus.publisher(ports.ANNOUNCEMENTS)
        self._said, self._at = (0, ""), -math.inf
        self._speaking: subprocess.Popen[bytes] | None = None
        self.has_voice = False
        """Whether the voice node is there to speak the announcements."""

    def say(self, alert: int, text: str, language: str, repeating: bool = False) -> None:
        """What was said last is said again only if it is `repeating`, and then not too often."""
        now = asyncio.get_running_loop().time()
        if (alert, text) == self._said and not (repeating and now - self._at >= AGAIN_S):
            return
        self._said, self._at = (alert, text), now
        self._announcements.publish(Announcement(self._bus.now(), text, language, urgent=True))
        if not (self.has_voice or self._simulated) and (program := shutil.which(ESPEAK)):
            with contextlib.suppress(OSError):
                self._speak(program, text, language if language in LANGUAGES else "en")

    def _speak(self, program: str, text: str, language: str) -> None:
        if self._speaking:
            self._speaking.kill()
            self._speaking.wait()
        self._speaking = subprocess.Popen(
            [program, "-v", language, "--stdin"], stdin=subprocess.PIPE
        )
        assert self._speaking.stdin
        with self._speaking.stdin as words:
            words.write(text.encode())
