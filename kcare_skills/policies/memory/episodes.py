"""A successful grasp, as memory keeps it."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from scipy.spatial.transform import Rotation

from kcare_core.geometry import Array, transform

Source = Literal["demonstration", "import", "run"]


@dataclass(frozen=True)
class EpisodeStep:
    """One step of a grasp: what the policy observed, the robot's state, and the action."""

    stamp: float
    observation: dict[str, Any]
    """The observation, in the form that the policy takes."""
    tool: Array
    """The tool's (4, 4) pose in the base frame."""
    gripper_width: float
    action: Array = field(default_factory=lambda: np.empty(0, np.float32))


@dataclass(frozen=True)
class Episode:
    """One recorded grasp. Its last step is where the gripper closed, and so at the object."""

    instruction: str
    moments: list[EpisodeStep]
    scene: Array | None = None
    """What the head saw at the start."""
    source: Source = "run"


def vector(pose: Array) -> Array:
    """Convert poses (..., 4, 4) to positions and rotation vectors (..., 6)."""
    turns = Rotation.from_matrix(pose[..., :3, :3]).as_rotvec()
    return np.concatenate([pose[..., :3, 3], turns], axis=-1)


def pose_of(state: Array) -> Array:
    """Convert a position and a rotation vector (6,) to a (4, 4) pose."""
    return transform(state[:3], Rotation.from_rotvec(state[3:].copy()).as_matrix())
