"""One ring buffer of events for all viewers. Each reads at its own pace, and costs no memory."""

import asyncio
import itertools
import time
from collections import deque
from typing import Any

from pydantic_core import to_json

KEPT = 500


def encoded(kind: str, data: object, **more: object) -> str:
    """Return an event as JSON text."""
    return to_json({"kind": kind, **more, "data": data}, inf_nan_mode="null").decode()


class Events:
    """The recent events, the current state and the latest pulse, for viewers to read."""

    def __init__(self) -> None:
        # Ids go on rising over a restart, so an old one is never taken for a new one.
        self.last = time.time_ns() // 1000
        self.state: dict[str, Any] = {}
        """The latest value of each kind of event that holds until the next."""
        self.pulse = ""
        """The latest pulse as JSON: data that changes all the time, and is not worth replaying."""
        self._ring: deque[str] = deque(maxlen=KEPT)
        self._news = asyncio.Event()

    def add(self, kind: str, data: object) -> None:
        """Append an event, and wake the readers."""
        self.last += 1
        self._ring.append(encoded(kind, data, id=self.last))
        self._wake()

    def set_state(self, kind: str, data: object) -> None:
        """Set one kind of state, and add an event if it has changed."""
        if kind not in self.state or self.state[kind] != data:
            self.state[kind] = data
            self.add(kind, data)

    def set_pulse(self, data: object) -> None:
        """Replace the pulse, and wake the readers."""
        self.pulse = encoded("pulse", data)
        self._wake()

    def after(self, seen: int) -> list[str]:
        """Return the events after the id `seen`, or the whole state if they are not all kept."""
        if not 0 <= self.last - seen <= len(self._ring):
            return [encoded("state", self.state, id=self.last)]
        return [*itertools.islice(self._ring, len(self._ring) - (self.last - seen), None)]

    async def news(self) -> None:
        """Wait for the next event or pulse."""
        await self._news.wait()

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()
