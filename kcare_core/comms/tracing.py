"""What the nodes tell of a run, besides its result."""

from dataclasses import dataclass

from kcare_core.comms.messages import Outcome

VIEWED = "camera_viewed"
"""An event that is no fault. Its text is the viewer."""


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
    urgent: bool = False
    """Whether it is spoken in quiet hours too."""
