"""Odometry for a base that reports only its pose in the map."""

import math
from collections import deque

import numpy as np

from kcare_core.comms.signals import Odometry, PoseEstimate, Velocity
from kcare_core.config.robot import BaseConfig
from kcare_core.geometry import Pose2D

WINDOW_S = 0.25
"""The time over which the velocity is averaged."""
COASTING_S = 0.6
"""How long the base may still move after its last command."""
PUSHED_M_S, PUSHED_RAD_S = 0.06, 0.06
"""The speeds below which motion with no command counts as localisation noise."""
OVERSPEED, JUMP_M, JUMP_RAD = 1.5, 0.02, 0.03
"""The margins on the base's speed limits: a factor, plus a distance or an angle.

A step beyond them is a correction by localisation, and not motion.
"""


class OdometryFromPose:
    """An estimator of odometry from successive map poses, which leaves out their jumps."""

    def __init__(self, base: BaseConfig) -> None:
        self._base, self._pose, self._commanded = base, Pose2D(), -math.inf
        self._last: PoseEstimate | None = None
        self._steps: deque[tuple[float, float, float]] = deque(maxlen=64)
        """The seconds, metres and radians of each recent step, the newest first."""
        self._velocity = 0.0, 0.0

    def hear(self, command: Velocity) -> None:
        """Note when the base was last told to move."""
        if command.linear or command.angular:
            self._commanded = command.stamp

    def read(self, estimate: PoseEstimate) -> Odometry | None:
        """Return the odometry after this pose, or None for a first, invalid or older pose."""
        if not math.isfinite(sum(estimate.pose)):
            return None
        last, self._last = self._last, estimate
        if not last or (took_s := estimate.stamp - last.stamp) <= 0:
            return None
        base, step = self._base, last.pose.inverse().compose(estimate.pose)
        jumped = math.hypot(step.x, step.y) > OVERSPEED * base.max_speed * took_s + JUMP_M
        if jumped or abs(step.yaw) > OVERSPEED * base.max_turn_rate * took_s + JUMP_RAD:
            step = Pose2D(self._velocity[0] * took_s, 0.0, self._velocity[1] * took_s)
        self._steps.appendleft((took_s, step.x, step.yaw))
        sums = np.cumsum(self._steps, axis=0)
        seconds, metres, radians = sums[sums[:-1, 0].searchsorted(WINDOW_S)].tolist()
        self._velocity = linear, angular = metres / seconds, radians / seconds
        idle = estimate.stamp - self._commanded > COASTING_S
        if idle and abs(linear) < PUSHED_M_S and abs(angular) < PUSHED_RAD_S:
            step, self._velocity = Pose2D(), (0.0, 0.0)
        self._pose = self._pose.compose(step)
        return Odometry(estimate.stamp, base.frame, self._pose, *self._velocity)
