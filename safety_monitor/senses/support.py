"""Detecting that a person's hand bears the load.

A touch of the gripper must never pass for that.
"""

import math
from collections import deque

import numpy as np

from kcare_core.geometry import Array, apply
from safety_monitor.situation import Held

BESIDE_M, UNDER_M, POINTS = 0.06, 0.015, 4
"""Something is at the load if POINTS points are within BESIDE_M of it, and at most UNDER_M under.
"""
HIDDEN = 0.55
"""A tall load hides this share of its height around its foot. A hand shows only beyond that."""
LEVEL_M = (0.006, 0.002)
"""Points at its underside may be this much higher: outside its outline, and inside."""
LOW_M = 0.05
"""A hand that holds the load is this near its underside. One on the gripper is higher."""
SEEN_S = 0.35
MEAN_S, BEFORE_S = 0.2, 0.3
"""A force is averaged over MEAN_S, so that a tremor cancels. Depth shows a hand within BEFORE_S."""
LATEST, FADING = 2, 0.6
"""A hand is letting go if the LATEST readings show under the share FADING of its mean force."""
FELT, PULLED = 2.3, 2.0
"""In force resolutions: the least weight whose loss is felt, and the least pull."""
BORNE, DOUBT = 0.3, 2.0
"""A hand takes at least the share BORNE of the weight.

The weights read at two poses may differ by DOUBT force resolutions.
"""
LOST_SHARE, LEAST_LOST = 0.4, 1.3
"""A hidden hand takes LOST_SHARE of the weight, and LEAST_LOST force resolutions."""


class Support:
    """Decides from depth and force whether a hand has the load.

    Forces are what the arm exerts at the tool, in the base frame, and beyond its own weight.
    """

    def __init__(self, resolution: float) -> None:
        self._resolution = resolution
        self._forces: deque[tuple[float, Array]] = deque(maxlen=100)
        self.begin()

    def begin(self) -> None:
        """Start afresh for a new load.

        The force from before the grip is taken as the arm's error.
        """
        before = [force[2] for _, force in self._forces][: len(self._forces) // 2]
        self._error = float(np.clip(np.median(before or [0.0]), 0, DOUBT * self._resolution))
        self._beside = self._low = self._level = self._moved = -math.inf
        self._towards = np.zeros(3)
        self._free: Array | None = None
        """The lightest that the load has been at this pose, with nothing at it."""
        self._at_rest: Array | None = None
        """The first force at this pose."""
        self._forces.clear()

    def record_force(self, stamp: float, force: Array | None) -> None:
        """Record the force at the tool, which is None while the arm moves."""
        if force is None:
            self._free, self._at_rest, self._moved = None, None, stamp
            self._forces.clear()
        elif stamp - self._moved > MEAN_S:  # The arm has settled.
            self._forces.append((stamp, force))
            self._at_rest = self._mean(stamp) if self._at_rest is None else self._at_rest

    def see(
        self, stamp: float, held: Held, tool: Array, points: Array, overshoot: float = 0.0
    ) -> None:
        """Look for a hand at the load among the points of a depth view.

        `tool` and `points` are in the base frame, and no point is the robot or the site. The
        load's true underside may be `overshoot` above that of its box.
        """
        load = tool @ held.in_tool
        local = apply(np.linalg.inv(load), points)
        beside = (np.abs(local[:, :2]) - held.half_size[:2]).max(axis=1)
        height = local[:, 2] + held.half_size[2]
        near = (beside < BESIDE_M) & (height > -UNDER_M) & (height < 2 * held.half_size[2])
        level = near & (height < np.where(beside > 0, LEVEL_M[0] + overshoot, LEVEL_M[1]))
        at_foot = (beside < HIDDEN * 2 * held.half_size[2]) & (np.abs(height) < UNDER_M)
        near = level | ((near | at_foot) & (beside > 0))
        low = near & (height < LOW_M)
        if near.sum() >= POINTS:
            self._beside, self._towards = stamp, points[near].mean(axis=0) - load[:3, 3]
        elif not self.touched(stamp) and (free := self._mean(stamp - BEFORE_S)) is not None:
            self._free = free if self._free is None or free[2] < self._free[2] else self._free
        self._low = stamp if low.sum() >= POINTS else self._low
        self._level = stamp if level.sum() >= POINTS else self._level

    def touched(self, now: float) -> bool:
        """Whether depth shows something at the load."""
        return now - self._beside < SEEN_S

    def is_lightened(self, now: float, weight: float | None) -> bool:
        """Whether much of the weight has left the arm since it came to rest, whatever is seen.

        More than the load weighs is a push on the arm.
        """
        if weight is None or self._at_rest is None or (force := self._mean(now)) is None:
            return False
        least, most = (
            max(LOST_SHARE * weight, LEAST_LOST * self._resolution),
            weight + self._resolution,
        )
        lost = min(self._at_rest[2], weight) - np.array([force[2], self._forces[-1][1][2]])
        return bool(
            lost[0] > least and lost[1] > FADING * least and math.dist(force, self._at_rest) < most
        )

    def bears(self, now: float, weight: float | None) -> bool:
        """Whether a hand has a load of this weight, which is None for an arm that feels none.

        The skills go by what they see, so where the arm can feel the hand, it must feel it too.
        """
        here = math.inf if self._free is None else self._free[2]  # The error depends on the pose.
        if weight is None or min(weight - self._error, here) < FELT * self._resolution:
            if now - self._level < SEEN_S:
                return True
            weight = weight or 0.0
        if now - self._low > SEEN_S or (force := self._mean(now)) is None:
            return False
        resolution, free, doubt = self._resolution, self._free, 0.0
        if free is None:
            free, doubt = np.array([0, 0, weight]), DOUBT * resolution
        way = self._towards[:2] / max(math.hypot(*self._towards[:2]), 1e-6)
        forces = np.array([force, np.mean([f for _, f in self._forces][-LATEST:], axis=0)])
        lighter = min(free[2], weight + DOUBT * resolution) - forces[:, 2]
        pull = (free - forces)[:, :2] @ way  # Only a hand that grips can pull.
        usual, latest = np.maximum(
            lighter / max(BORNE * weight, 0.9 * resolution, doubt),
            pull / (PULLED * resolution + 2 * doubt),
        )
        return bool(usual > 1 and latest > FADING * usual)

    def _mean(self, until: float) -> Array | None:
        forces = [force for stamp, force in self._forces if until - MEAN_S < stamp <= until]
        return np.mean(forces, axis=0) if len(forces) >= POINTS else None
