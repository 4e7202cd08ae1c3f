"""Where something of a pet's size has just left its place. The arm may hide where it has gone."""

from collections import deque

import numpy as np

from kcare_core.geometry import Array
from safety_monitor.geometry.shape import squared_distances

POINTS, WITHIN_S = 150, 1.5
"""It has left once so many of its points are seen through in this time."""
OWN_M, OWN_VIEWS = 0.15, 100
"""What goes from this near where the tool was in so many views, the robot has taken."""
JUST_S, LATELY_S = 8.0, 60.0


class Departures:
    """Points are in the odom frame."""

    def __init__(self) -> None:
        self._tools = deque[Array](maxlen=OWN_VIEWS)
        self._gone = np.empty((0, 4))
        """Points, and when each was seen through."""
        self._left = np.empty((0, 4))

    def see(self, gone: Array, tool: Array, stamp: float) -> None:
        """`gone` are the points of such things that one view has seen through."""
        self._tools.append(tool)
        gone = gone[squared_distances(gone, np.array(self._tools)).min(axis=1) > OWN_M**2]
        recent = self._gone[stamp - self._gone[:, 3] < WITHIN_S]
        self._gone = np.vstack([recent, np.column_stack([gone, np.full(len(gone), stamp)])])
        if len(self._gone) >= POINTS:
            self._left = self._gone

    def places(self, now: float, within_s: float) -> Array:
        return self._left[now - self._left[:, 3] < within_s, :3]
