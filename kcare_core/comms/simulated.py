"""What only the simulator says or hears. No node of the robot reads these."""

from dataclasses import dataclass

from kcare_core.comms.messages import Atom, Outcome
from kcare_core.geometry import Array


@dataclass(frozen=True, kw_only=True)
class Verdict(Outcome):
    truth: tuple[Atom, ...] = ()
    harm: tuple[str, ...] = ()
    time_kept: float = 1.0
    """Simulated time over the time that has passed: 1 if the physics never fell behind."""


@dataclass(frozen=True)
class Nudge:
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
