"""The messages of the `follow_joint_trajectory` action, as plain data."""

from dataclasses import dataclass
from enum import IntEnum

from kcare_core.comms.messages import Outcome
from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Array


@dataclass(frozen=True)
class Tolerance:
    """The position error that is allowed for one joint."""

    joint: str
    position: float


@dataclass(frozen=True)
class JointGoal:
    """A whole trajectory from an outside tool. It may leave out joints, and all velocities."""

    trajectory: Trajectory
    path_tolerance: tuple[Tolerance, ...] = ()
    goal_tolerance: tuple[Tolerance, ...] = ()
    goal_time_tolerance: float = 0.0
    """How many seconds late the motion may end, or 0 for no limit."""


@dataclass(frozen=True)
class JointProgress:
    """The desired and the actual joint positions while a trajectory runs."""

    stamp: float
    names: tuple[str, ...]
    desired: Array
    actual: Array


class JointError(IntEnum):
    """The result codes of `control_msgs/FollowJointTrajectory`."""

    SUCCESSFUL = 0
    INVALID_GOAL = -1
    INVALID_JOINTS = -2
    OLD_HEADER_TIMESTAMP = -3
    PATH_TOLERANCE_VIOLATED = -4
    GOAL_TOLERANCE_VIOLATED = -5


@dataclass(frozen=True, kw_only=True)
class JointResult(Outcome):
    """The outcome of a JointGoal."""

    error: JointError = JointError.INVALID_GOAL
    """The kind of failure. It has no meaning for a success."""
