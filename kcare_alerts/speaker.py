"""Spoken announcements of an alert's status."""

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
"""How often the status of a call for help is spoken again until someone answers."""


class Speaker:
    """Speaks an alert's status through the voice node, or through eSpeak NG without one."""

    def __init__(self, bus: Bus, simulated: bool) -> None:
        """Set up the announcements. A simulated robot speaks only through the voice node."""
        self._bus, self._simulated = bus, simulated
        self._announcements = bus.publisher(ports.ANNOUNCEMENTS)
        self._said, self._at = (0, ""), -math.inf
        self._speaking: subprocess.Popen[bytes] | None = None
        self.has_voice = False
        """Whether the voice node is there to speak the announcements."""

    def say(self, alert: int, text: str, language: str, repeating: bool = False) -> None:
        """Announce an alert's status.

        The last announcement is made again only if `repeating` is set, and at most every AGAIN_S.
        """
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
