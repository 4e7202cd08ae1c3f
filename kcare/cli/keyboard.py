"""Lines of the standard input, read while the robot's clock runs on."""

import asyncio
import io
import sys
import termios
import threading
import time
from collections import deque

MAX_LINE, POLL_S = 65_536, 0.02


class Keyboard:
    """A reader of standard input, which queues lines from a background thread."""

    def __init__(self) -> None:
        self.waiting, self._ended = deque[str](), False
        threading.Thread(target=self._read, daemon=True).start()

    async def line(self) -> str:
        """Return the next line that is not blank, or an empty string at the end of the input."""
        while not (self.waiting or self._ended):
            time.sleep(POLL_S)  # In lockstep, this keeps the clock from racing ahead.
            await asyncio.sleep(POLL_S)
        return self.waiting.popleft() if self.waiting else ""

    def discard(self) -> None:
        """Drop everything that has been typed at the terminal so far."""
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
        self.waiting.clear()

    def _read(self) -> None:
        """Queue lines until the input ends.

        It reads without a buffer, so that this thread holds no lock when the command ends.
        """
        try:
            typed = io.FileIO(sys.stdin.fileno(), closefd=False)
            while line := typed.readline(MAX_LINE):
                if text := line.decode("utf-8-sig", "replace").strip():
                    self.waiting.append(text)
        finally:
            self._ended = True
