"""The messages that report on a run besides its result: events, keyframes and announcements."""

from dataclasses import dataclass

from kcare_core.comms.messages import Outcome

VIEWED = "camera_viewed"
"""The name of the event for a look through a camera. It is no fault, and its text is the viewer."""


@dataclass(frozen=True)
class TraceEvent:
    """An event, usually a fault, that a node reports for the run's trace."""

    stamp: float
    node: str
    fault: str
    """A name such as `way_blocked`."""
    text: str


@dataclass(frozen=True, kw_only=True)
class Keyframe(Outcome):
    """A camera frame for the run's trace."""

    stamp: float = 0.0
    jpeg: bytes = b""


@dataclass(frozen=True)
class Announcement:
    """A sentence for the robot to say aloud."""

    stamp: float
    text: str
    language: str
    urgent: bool = False
    """Whether it is spoken in quiet hours too."""
    asks: bool = False
    """Whether it awaits an answer, which then needs no wake word."""
