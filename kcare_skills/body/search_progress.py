"""How far a search has come, so that it goes on from there after a question or a failure."""

import math
from dataclasses import dataclass, field

from kcare_core.geometry import Array

ANSWER_S, RETRY_S = 300.0, 20.0
"""How long after a question, and after any other failure, a search is still the same one."""


@dataclass
class SearchProgress:
    name: str = ""
    empty: list[str] = field(default_factory=list)
    """The places that were seen without the object."""
    deferred: list[str] = field(default_factory=list)
    """Those that are worth a second visit, for a closer look."""
    floor: list[Array] = field(default_factory=list)
    """The spots of the floor that are left, in the rounds of their search."""
    until: float = -math.inf

    def interrupt(self, now: float, asked: bool) -> None:
        self.until = now + (ANSWER_S if asked else RETRY_S)

    def resumed(self, name: str, now: float, again: str) -> "SearchProgress":
        """Return this progress if it has just broken off, or else none.

        The place `again`, which the robot may have been sent to since, is searched anew.
        """
        if name != self.name or now > self.until:
            return SearchProgress(name)
        empty, deferred = ([p for p in each if p != again] for each in (self.empty, self.deferred))
        return SearchProgress(name, empty, deferred, self.floor)
