"""What the nodes tell of a run, besides its result."""

from dataclasses import dataclass

from kcare_core.comms.messages import Outcome


@dataclass(frozen=True)
class TraceEvent:
    stamp: float
    node: str
    fault: str
    """A name such as `way_blocked`."""
    text: str


@dataclass(frozen=True, kw_only=True)
class Keyframe(Outcome):
    stamp: float = 0.0
    jpeg: bytes = b""


@dataclass(frozen=True)
class Announcement:
    stamp: float
    text: str
    language: str
