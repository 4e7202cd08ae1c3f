"""The gripper senses no force, so its force is limited by how far it is sent into its load."""

from kcare_core.codes import Code, Failure
from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import RobotConfig

SQUEEZES = 2.5
"""An object can be wider than it looked, so a first try may go this many squeezes into it."""


def deepest_grip(robot: RobotConfig) -> float:
    """How far the gripper's joint may be sent past where it stands."""
    gripper, limits = robot.gripper, robot.limits[robot.gripper.joint]
    return SQUEEZES * gripper.squeeze / gripper.max_width * (limits.upper - limits.lower)


def check_grip(segment: Trajectory, measured: float, robot: RobotConfig) -> None:
    first = segment.positions[0, 0]
    if measured - first > deepest_grip(robot) and segment.positions.min() < first:
        raise Failure(Code.UNSAFE, f"the grip would pass {robot.gripper.max_force:g} N")
