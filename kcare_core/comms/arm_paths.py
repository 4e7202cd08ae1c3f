"""What an outside planner of the arm's paths is asked, and answers."""

from dataclasses import dataclass, field

import numpy as np

from kcare_core.comms.messages import Outcome
from kcare_core.geometry import Array


@dataclass(frozen=True)
class Solid:
    shape: str
    size: Array
    pose: Array
    """The (4, 4) transform from its centre, flattened."""


@dataclass(frozen=True)
class PathRequest:
    start: Array
    """Of `robot.joints`."""
    goal: Array
    """Of the arm's joints."""
    obstacles: tuple[Solid, ...]
    """In the base's frame."""
    load: tuple[Solid, ...]
    """In the tool's frame. With any, the tool keeps its tilt."""


@dataclass(frozen=True, kw_only=True)
class ArmPath(Outcome):
    waypoints: Array = field(default_factory=lambda: np.empty(0))
    """(points, joints), flattened."""
