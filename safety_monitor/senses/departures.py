"""Noticing that something of a pet's size has left its place. The arm may hide where it went."""

from collections import deque

import numpy as np
from scipy.spatial import cKDTree

from kcare_core.geometry import Array
from safety_monitor.geometry.shape import squared_distances

POINTS, WITHIN_S = 150, 1.5
"""A thing has left once POINTS of its points are seen through within WITHIN_S."""
STILL_M = 0.045
"""It has not left where a point remains within STILL_M. Thin stems come and go in coarse depth."""
OWN_M, OWN_VIEWS = 0.15, 100
"""What vanishes within OWN_M of the tool's last OWN_VIEWS positions was taken by the robot."""
JUST_S, LATELY_S = 8.0, 60.0


class Departures:
    """The places, in the odom frame, that something of a pet's size has lately left."""

    def __init__(self) -> None:
        self._tools = deque[Array](maxlen=OWN_VIEWS)
        self._gone = np.empty((0, 4))
        """Points, and when each was seen through."""
        self._left = np.empty((0, 4))

    def see(self, gone: Array, remaining: Array, tool: Array, stamp: float) -> None:
        """Take in the points of possible pets that one view has seen through, and all others."""
        self._tools.append(tool)
        gone = gone[squared_distances(gone, np.array(self._tools)).min(axis=1) > OWN_M**2]
        recent = self._gone[stamp - self._gone[:, 3] < WITHIN_S]
        self._gone = np.vstack([recent, np.column_stack([gone, np.full(len(gone), stamp)])])
        if len(self._gone) >= POINTS:
            left = self._gone[cKDTree(remaining).query(self._gone[:, :3])[0] > STILL_M]
            self._left = left if len(left) >= POINTS else self._left

    def places(self, now: float, within_s: float) -> Array:
        """Return the points (n, 3) that were left within the last `within_s`."""
        return self._left[now - self._left[:, 3] < within_s, :3]
