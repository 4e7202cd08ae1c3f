"""The messages that only the simulator sends or receives. No node of the robot reads them."""

from dataclasses import dataclass

from kcare_core.comms.messages import Atom, Outcome
from kcare_core.geometry import Array


@dataclass(frozen=True, kw_only=True)
class Verdict(Outcome):
    """The simulator's ground truth: the atoms that hold, and the harm that was done."""

    truth: tuple[Atom, ...] = ()
    harm: tuple[str, ...] = ()
    time_kept: float = 1.0
    """Simulated time over the time that has passed: 1 if the physics never fell behind."""


@dataclass(frozen=True)
class Nudge:
    """A request to the simulator to displace an object."""

    name: str
    x: float
    y: float


@dataclass(frozen=True)
class Snapshot:
    """The true state of the scene that these files and this seed build, for drawing it."""

    stamp: float
    site: str
    robot: str
    world: str
    seed: int
    positions: Array
    """MuJoCo's `qpos`, and then its `mocap_pos`."""
