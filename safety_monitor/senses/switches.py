"""Checking that the stop inputs are still there. A dead button must not read as released."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from safety_monitor.senses.health import SILENT_S

REPEATS, SLOWEST_S = 8, 2.0
"""An input is periodic once it sends the same REPEATS times in a row, at most SLOWEST_S apart.

One message alone may be heard three times, once by each subscription.
"""
MISSED = 2
"""A periodic input is silent once it has missed this many periods."""


@dataclass
class _Input:
    raised: bool | None = None
    stamp: float = -math.inf
    repeats: int = 0
    period_s: float = 0.0


class StopInputs:
    """Watches that each stop input has a publisher, and that a periodic one keeps sending."""

    def __init__(self, topics: Mapping[str, str], published: Callable[[str], bool]) -> None:
        """`topics` are by the inputs' names."""
        self._topics, self._published = topics, published
        self._inputs = {topic: _Input() for topic in topics.values()}

    def hear(self, topic: str, raised: bool, now: float) -> None:
        heard = self._inputs[topic]
        gap_s = now - heard.stamp
        if raised == heard.raised and gap_s < SLOWEST_S:
            heard.repeats, heard.period_s = heard.repeats + 1, max(heard.period_s, gap_s)
        elif heard.repeats < REPEATS:
            heard.repeats = 0
        heard.raised, heard.stamp = raised, now

    def problem(self, now: float) -> str:
        """Return why one of the inputs cannot be trusted, or ""."""
        for name, topic in self._topics.items():
            heard = self._inputs[topic]
            if not self._published(topic):
                return f"nothing publishes the {name} on {topic}"
            if heard.repeats >= REPEATS and now - heard.stamp > MISSED * heard.period_s + SILENT_S:
                return f"the {name} is silent on {topic}"
        return ""
