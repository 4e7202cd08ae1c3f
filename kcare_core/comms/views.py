"""What the nodes show to those who watch the robot. No node acts on these."""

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
    name: str
    place: str
    """Empty if the robot does not know."""
    stamp: float
    source: str


@dataclass(frozen=True)
class Beliefs:
    objects: tuple[Belief, ...]
    ajar: tuple[str, ...]


@dataclass(frozen=True)
class PictureRequest:
    camera: str
    viewer: str = ""


@dataclass(frozen=True)
class Mark:
    """A box around a detection, in shares of the picture's width and height."""

    name: str
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, kw_only=True)
class Picture(Outcome):
    stamp: float = 0.0
    jpeg: bytes = b""
    marks: tuple[Mark, ...] = ()
