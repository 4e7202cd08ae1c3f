"""Conversions to and from ros2_control's FollowJointTrajectory and GripperCommand messages."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from builtin_interfaces.msg import Duration
from control_msgs.action import FollowJointTrajectory, GripperCommand
from control_msgs.msg import JointTolerance
from trajectory_msgs.msg import JointTrajectoryPoint

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms.joint_goals import (
    JointError,
    JointGoal,
    JointProgress,
    JointResult,
    Tolerance,
)
from kcare_core.comms.signals import Grip
from kcare_core.ros import standard


def to_goal(goal: JointGoal) -> FollowJointTrajectory.Goal:
    def tolerances(given: Iterable[Tolerance]) -> list[JointTolerance]:
        return [JointTolerance(name=each.joint, position=each.position) for each in given]

    return FollowJointTrajectory.Goal(
        trajectory=standard.to_trajectory(goal.trajectory),
        path_tolerance=tolerances(goal.path_tolerance),
        goal_tolerance=tolerances(goal.goal_tolerance),
        goal_time_tolerance=standard.to_time(goal.goal_time_tolerance, Duration),
    )


def from_goal(goal: FollowJointTrajectory.Goal) -> JointGoal:
    """Convert a ROS goal to a JointGoal.

    A tolerance of 0 asks for the default, and one of -1 for none. Both leave the monitor's in
    force.
    """

    def tolerances(given: Iterable[Any]) -> tuple[Tolerance, ...]:
        return tuple(Tolerance(each.name, each.position) for each in given if each.position > 0)

    return JointGoal(
        standard.from_trajectory(goal.trajectory),
        tolerances(goal.path_tolerance),
        tolerances(goal.goal_tolerance),
        standard.from_time(goal.goal_time_tolerance),
    )


def to_feedback(progress: JointProgress) -> FollowJointTrajectory.Feedback:
    desired, actual, error = (
        JointTrajectoryPoint(positions=standard.to_floats(positions))
        for positions in (progress.desired, progress.actual, progress.desired - progress.actual)
    )
    return FollowJointTrajectory.Feedback(
        header=standard.to_header(progress.stamp),
        joint_names=list(progress.names),
        desired=desired,
        actual=actual,
        error=error,
    )


def from_feedback(feedback: FollowJointTrajectory.Feedback) -> JointProgress:
    return JointProgress(
        standard.from_time(feedback.header.stamp),
        tuple(feedback.joint_names),
        np.array(feedback.desired.positions),
        np.array(feedback.actual.positions),
    )


def to_result(result: JointResult) -> FollowJointTrajectory.Result:
    """Convert a JointResult to a ROS result, whose error text starts with kcare's code."""
    if result.success:
        return FollowJointTrajectory.Result()
    return FollowJointTrajectory.Result(error_code=int(result.error), error_string=result.text)


def from_result(result: FollowJointTrajectory.Result) -> JointResult:
    error = JointError(result.error_code)
    outcome = m.parse_failure(result.error_string, Code.HW_FAULT) if error else m.Outcome()
    return JointResult(code=outcome.code, message=outcome.message, error=error)


def to_grip(grip: Grip) -> GripperCommand.Goal:
    goal = GripperCommand.Goal()
    goal.command.position, goal.command.max_effort = float(grip.position), float(grip.force)
    return goal


def from_grip(goal: GripperCommand.Goal) -> Grip:
    return Grip(goal.command.position, goal.command.max_effort)
