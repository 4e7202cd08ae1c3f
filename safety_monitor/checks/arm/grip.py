"""Grip force limit. The gripper senses no force, so its travel into the load is limited instead."""

from kcare_core.codes import Code, Failure
from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import RobotConfig

SQUEEZES = 2.5
"""How far the fingers may be sent into an object, in multiples of the gripper's `squeeze`.

An object can be wider than it looked, so a first try needs more than one.
"""


def deepest_grip(robot: RobotConfig) -> float:
    """Return how far the gripper's joint may be sent past its measured position."""
    gripper, limits = robot.gripper, robot.limits[robot.gripper.joint]
    return SQUEEZES * gripper.squeeze / gripper.max_width * (limits.upper - limits.lower)


def check_grip(segment: Trajectory, measured: float, robot: RobotConfig) -> None:
    """Raise Failure if a segment closes the gripper further when it is already at its limit."""
    first = segment.positions[0, 0]
    if measured - first > deepest_grip(robot) and segment.positions.min() < first:
        raise Failure(Code.UNSAFE, f"the grip would pass {robot.gripper.max_force:g} N")
