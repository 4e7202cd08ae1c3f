"""How closing fingers turn a thing whose sides are not square to them."""

import math

import numpy as np
from scipy.spatial import cKDTree

from kcare_core.comms.percepts import Grasp
from kcare_core.geometry import Array, rotation_z

SQUARE_RAD = 0.17
"""A smaller turn cannot be told from the noise of depth."""
TOUCHING_M, STEPS = 0.004, 4
"""The turn is checked in STEPS, for a gap of TOUCHING_M to the neighbours."""
MAX_POINTS = 600


def turns_into(points: Array, neighbours: Array, grasp: Grasp, half_width: float) -> bool:
    """Return whether a grasp from above would swing a thing's ends against its neighbours.

    The thing would be left pressed against them, and would flick them as it rose clear. Both clouds
    are (n, 3) in the map frame, and `half_width` is half a finger's width.
    """
    axes = rotation_z(grasp.yaw)[:2, :2]
    own, others = ((each[:, :2] - grasp.position[:2]) @ axes for each in (points, neighbours))
    along, across = own[(np.abs(own) < (half_width, grasp.width / 2 + TOUCHING_M)).all(axis=1)].T
    if len(others) == 0 or len(np.unique(along)) < 4:
        return False
    turn = math.atan(np.polyfit(along, across, 1)[0])
    if abs(turn) < SQUARE_RAD:
        return False
    few = own[:: len(own) // MAX_POINTS + 1]
    swept = np.vstack([few @ rotation_z(turn * (n + 1) / STEPS)[:2, :2] for n in range(STEPS)])
    touching = swept[_near(swept, others)]
    return len(touching) > 0 and not _near(touching, own).all()


def _near(points: Array, cloud: Array) -> Array:
    return np.isfinite(cKDTree(cloud).query(points, distance_upper_bound=TOUCHING_M)[0])
