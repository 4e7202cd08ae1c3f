"""Stall detection: a base that is driven and gets nowhere is pushing against something unseen."""

import math

from kcare_core.comms.signals import Velocity
from kcare_core.config.robot import BaseConfig
from kcare_core.geometry import Pose2D

SENT_M, LEAST_S = 0.08, 1.0
"""The least commanded travel of the base's edge, and the least time, to judge progress by."""
SHARE = 0.25
LONGEST_STEP_S = 0.1


class StallDetector:
    """Compares how far the base was commanded to go with how far it went."""

    def __init__(self, base: BaseConfig) -> None:
        self._radius, self._least_s = base.radius, LEAST_S + 2 * base.measured.latency_s
        self._start, self._stamp = Pose2D(), -math.inf
        self._metres = self._radians = self._seconds = 0.0

    def stalled(self, sent: Velocity, pose: Pose2D) -> bool:
        """Whether the base covered less than SHARE of its commanded way. Call it with every output.

        `pose` must come from localisation, as wheels may slip.
        """
        step_s, self._stamp = min(max(sent.stamp - self._stamp, 0), LONGEST_STEP_S), sent.stamp
        if not self._seconds:
            self._start = pose
        self._metres += sent.linear * step_s
        self._radians += sent.angular * step_s
        self._seconds += step_s * bool(sent.linear or sent.angular)
        expected = abs(self._metres) + abs(self._radians) * self._radius
        if expected < SENT_M or self._seconds < self._least_s:
            return False
        x, y, yaw = self._start.inverse().compose(pose)
        self._metres = self._radians = self._seconds = 0.0
        return math.hypot(x, y) + abs(yaw) * self._radius < SHARE * expected
