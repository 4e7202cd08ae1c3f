"""The messages that show the robot's state to people. No node acts on them."""

from dataclasses import dataclass

from kcare_core.codes import Code
from kcare_core.comms.messages import Atom, Outcome, StepReport


@dataclass(frozen=True)
class RunState:
    """The running request, whoever asked for it, or else the last one."""

    stamp: float
    run_id: str = ""
    instruction: str = ""
    state: str = "idle"
    """`idle` before the first request, and then `running`, `paused` or `ended`."""
    code: Code = Code.OK
    message: str = ""
    goals: tuple[Atom, ...] = ()
    steps: tuple[StepReport, ...] = ()
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Belief:
    """Where the robot believes an object to be, since when and from what source."""

    name: str
    place: str
    """The name of the place, or empty if the robot does not know."""
    stamp: float
    source: str


@dataclass(frozen=True)
class Beliefs:
    """Where the robot believes the objects to be, and which drawers and cabinets are open."""

    objects: tuple[Belief, ...]
    ajar: tuple[str, ...]


@dataclass(frozen=True)
class PictureRequest:
    """A request for a new frame from a camera, on behalf of `viewer`."""

    camera: str
    viewer: str = ""


@dataclass(frozen=True)
class Mark:
    """A box around a detection, in fractions of the picture's width and height."""

    name: str
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, kw_only=True)
class Picture(Outcome):
    """A camera frame for a person to look at, with boxes around its detections."""

    stamp: float = 0.0
    jpeg: bytes = b""
    marks: tuple[Mark, ...] = ()
