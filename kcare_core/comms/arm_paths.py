"""The request to an external planner of arm paths, and its reply."""

from dataclasses import dataclass, field

import numpy as np

from kcare_core.comms.messages import Outcome
from kcare_core.geometry import Array


@dataclass(frozen=True)
class Solid:
    """A primitive shape with its size and pose."""

    shape: str
    size: Array
    pose: Array
    """The flattened (4, 4) transform from the shape's centre."""


@dataclass(frozen=True)
class PathRequest:
    """A request for a collision-free path of the arm from `start` to `goal`."""

    start: Array
    """The positions of `robot.joints`."""
    goal: Array
    """The target positions of the arm's joints."""
    obstacles: tuple[Solid, ...]
    """The shapes to avoid, in the base frame."""
    load: tuple[Solid, ...]
    """The shapes that are held, in the tool frame. If there are any, the tool keeps its tilt."""


@dataclass(frozen=True, kw_only=True)
class ArmPath(Outcome):
    """The path that the planner found."""

    waypoints: Array = field(default_factory=lambda: np.empty(0))
    """The joint positions along the path, (points, joints), flattened."""
