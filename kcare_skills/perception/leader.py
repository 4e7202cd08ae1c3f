"""Keeping track of someone who walks ahead of the robot, by the legs that the lidar sees."""

import math
from collections import deque

import numpy as np
from scipy.spatial import cKDTree

from kcare_core.geometry import Array, Pose2D

EARLIER_S, NEW_M = 0.8, 0.12
"""A leg moves if none was within NEW_M of it, EARLIER_S before."""
FIRST_M, STRIDE_M, BODY_M = 2.5, 0.7, 0.35
"""The first walker within FIRST_M leads, and is found again within STRIDE_M of where they were."""
HIDDEN_M_S, HIDDEN_M = 0.6, 2.0
"""Once their legs are gone, that distance grows at HIDDEN_M_S, up to HIDDEN_M."""
WALKED_M = 0.3


class Leader:
    """Where the person who leads is, in the map. Legs that keep still, as a chair's do, are not."""

    def __init__(self) -> None:
        self._scans = deque[tuple[float, Array]]()
        self.position: Array | None = None
        self.seen_at = self.walked_at = -math.inf
        """When their legs were last seen, and when they had last gone WALKED_M."""
        self._stood = np.full(2, np.inf)

    def see(self, legs: Array, robot: Pose2D, now: float) -> None:
        """Take in all the legs (n, 2) of one moment."""
        self._scans.append((now, legs))
        if now - self._scans[0][0] < EARLIER_S:
            return
        while now - self._scans[1][0] >= EARLIER_S:
            self._scans.popleft()
        moving = legs[cKDTree(self._scans[0][1]).query(legs)[0] > NEW_M]
        last, within = np.array(robot[:2]), FIRST_M
        if self.position is not None:
            last = self.position
            within = min(STRIDE_M + HIDDEN_M_S * (now - self.seen_at), HIDDEN_M)
        if (gaps := np.hypot(*(moving - last).T)).min(initial=np.inf) < within:
            own = np.hypot(*(moving - moving[gaps.argmin()]).T) < BODY_M
            self.position = moving[own].mean(axis=0)
        if self.position is None:
            return
        if np.hypot(*(legs - self.position).T).min(initial=np.inf) < BODY_M:
            self.seen_at = now
        if math.dist(self.position, self._stood) > WALKED_M:
            self._stood, self.walked_at = self.position, now
