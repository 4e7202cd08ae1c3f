"""Detecting a load: it is whatever keeps the fingers from reaching where they were sent."""

import math

import numpy as np

from kcare_core.comms.signals import JointState
from kcare_core.config.robot import RobotConfig

FIRM, SOFT, SLACK = 0.5, 0.25, 0.125
"""In shares of a squeeze: a hold begins at FIRM, or at SOFT after SOFT_S, and ends at SLACK."""
SOFT_S = 0.35
"""How long a soft grip must last. It is longer than a busy machine delays the fingers' driver."""
PINCH_M = 0.0015
"""Fingers that were sent shut hold something if they stay this far apart."""


class GripDetector:
    """Tells from the gripper's joint whether it holds something."""

    def __init__(self, robot: RobotConfig) -> None:
        self._gripper, self._limits = robot.gripper, robot.limits[robot.gripper.joint]
        self._per_metre = (self._limits.upper - self._limits.lower) / robot.gripper.max_width
        self._slack_stamp = -math.inf
        """When the fingers last pressed too little to hold anything."""

    def width(self, state: JointState) -> float:
        """Return the gap between the fingers, in metres."""
        return (float(state.positions[-1]) - self._limits.lower) / self._per_metre

    def holds(self, state: JointState, command: float | None, held: bool) -> bool:
        """Whether the fingers hold something.

        `command` is where the joint was last sent, and `held` is the previous answer.
        """
        gripper, width = self._gripper, self.width(state)
        squeeze = gripper.squeeze
        if command is not None:
            short = (float(state.positions[-1]) - command) / self._per_metre
        else:  # A driver may give its effort in amperes, so a small one proves nothing.
            pressing = np.nan_to_num(-state.efforts[-1]) / gripper.max_force
            short = squeeze * max(float(pressing), PINCH_M < width < gripper.max_width - squeeze)
        if held or short < SOFT * squeeze:
            self._slack_stamp = state.stamp
        if held:
            return short > min(SLACK * squeeze, PINCH_M)
        if abs(state.velocities[-1]) > self._limits.velocity / 4:  # Moving fingers only lag.
            return False
        pinched = short > PINCH_M and width - short < PINCH_M / 3
        return short > FIRM * squeeze or pinched or state.stamp - self._slack_stamp > SOFT_S
