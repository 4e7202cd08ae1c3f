"""Boxes, upright cylinders and spheres, each centred on its own origin."""

from typing import Any

import mujoco
import numpy as np
from numpy.typing import ArrayLike

from kcare_core.geometry import Array


def signed_distance(shape: str, half_size: Array, points: Array) -> Array:
    """Return how far points (n, 3) lie outside a shape; negative inside it."""
    if shape == "sphere":
        return np.linalg.norm(points, axis=1) - half_size[0]
    x, y, z = np.abs(points).T
    if shape == "cylinder":
        beyond = np.array([np.sqrt(x * x + y * y) - half_size[0], z - half_size[2]])
    else:
        beyond = np.array([x - half_size[0], y - half_size[1], z - half_size[2]])
    return np.sqrt((np.maximum(beyond, 0) ** 2).sum(axis=0)) + np.minimum(beyond.max(axis=0), 0)


def geom_arguments(shape: str, size: ArrayLike) -> dict[str, Any]:
    """Return MuJoCo's `type` and `size` for a shape of this depth, width and height."""
    x, y, z = np.asarray(size) / 2
    kind, half_size = {
        "box": (mujoco.mjtGeom.mjGEOM_BOX, (x, y, z)),
        "cylinder": (mujoco.mjtGeom.mjGEOM_CYLINDER, (x, z, 0)),
        "sphere": (mujoco.mjtGeom.mjGEOM_SPHERE, (x, 0, 0)),
    }[shape]
    return {"type": kind, "size": half_size}


def yaw_quaternion(yaw: float) -> tuple[float, float, float, float]:
    """Return a rotation about the vertical as MuJoCo's quaternion (w, x, y, z)."""
    return float(np.cos(yaw / 2)), 0.0, 0.0, float(np.sin(yaw / 2))
