"""Checks that a motion keeps to the joints' limits, also between its points."""

from dataclasses import astuple

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import Resource, RobotConfig
from kcare_core.geometry import Array
from kcare_core.motion.trajectory import accelerations, sample

SAMPLES = np.linspace(0, 1, 5)
"""The shares of each piece of a segment at which it is sampled."""
ROUNDING = 1.02
"""The factor by which a speed or an acceleration may pass its limit.

Interpolation overshoots one that is planned at the limit.
"""
POSITION_SLACK = 1e-3
"""How far a joint may be beyond a position limit, as a share of its range.

A joint that rests on its stop reads a little beyond it.
"""
NO_FURTHER = 1e-9


class GroupLimits:
    """The limits of one resource's joints, each (joints,)."""

    def __init__(self, robot: RobotConfig, resource: Resource) -> None:
        self.names, self.lag_s = robot.group(resource), robot.arm.measured.lag_s
        table = np.array([astuple(robot.limits[name]) for name in self.names]).T
        self.lower, self.upper, self.velocity, self.effort, self.acceleration, self.jerk = table


def check_limits(segment: Trajectory, limits: GroupLimits) -> None:
    """Raise Failure if a segment passes a position, speed or acceleration limit."""
    steps = np.diff(segment.times)[:, None]
    stamps = segment.stamp + segment.times[:-1, None] + steps * SAMPLES
    positions, velocities = sample(segment, stamps.ravel())
    check_positions(positions, limits)
    _refuse(np.abs(velocities) > ROUNDING * limits.velocity, limits, "speed")
    _refuse(accelerations(segment) > ROUNDING * limits.acceleration, limits, "acceleration")


def check_positions(positions: Array, limits: GroupLimits) -> None:
    """Raise Failure if `positions` (points, joints) pass a limit.

    A joint that starts beyond a limit may come back, but go no further.
    """
    slack = POSITION_SLACK * (limits.upper - limits.lower)
    lower = np.minimum(limits.lower - slack, positions[0] - NO_FURTHER)
    upper = np.maximum(limits.upper + slack, positions[0] + NO_FURTHER)
    _refuse((positions < lower) | (positions > upper), limits, "position")


def _refuse(beyond: Array, limits: GroupLimits, quantity: str) -> None:
    if beyond.any():
        joint = limits.names[beyond.any(axis=0).argmax()]
        raise Failure(Code.UNSAFE, f"{joint} would pass its {quantity} limit")
