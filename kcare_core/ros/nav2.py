"""Conversions to and from the messages of Nav2's NavigateToPose action."""

import math

from builtin_interfaces.msg import Duration
from nav2_msgs.action import NavigateToPose

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms.signals import MAP_FRAME, PoseEstimate
from kcare_core.geometry import Pose2D
from kcare_core.ros import standard

CONTROLLER_UNKNOWN, NO_PROGRESS, NO_PATH = 100, 105, 208
_ERROR_CODES = {Code.OK: 0, Code.BLOCKED: NO_PROGRESS, Code.UNREACHABLE: NO_PATH}
_MEANINGS = {
    101: (Code.INTERNAL, "it has no such controller"),
    102: (Code.LOST, "its controller has no transform to the robot"),
    103: (Code.BLOCKED, "its path is not valid"),
    104: (Code.BLOCKED, "something stayed in the way"),
    105: (Code.BLOCKED, "the base made no progress"),
    106: (Code.BLOCKED, "no motion is free"),
    107: (Code.TIMEOUT, "its costmap is out of date"),
    200: (Code.UNREACHABLE, "its planner failed"),
    201: (Code.INTERNAL, "it has no such planner"),
    202: (Code.LOST, "its planner has no transform to the robot"),
    203: (Code.LOST, "the robot is outside the map"),
    204: (Code.UNREACHABLE, "the goal is outside the map"),
    205: (Code.BLOCKED, "the robot stands too near an obstacle"),
    206: (Code.UNREACHABLE, "the goal is occupied"),
    207: (Code.TIMEOUT, "its planner ran out of time"),
    208: (Code.UNREACHABLE, "there is no path"),
}
"""The code and text for each error number. Jazzy's controller and planner give only numbers."""


def to_goal(pose: Pose2D) -> NavigateToPose.Goal:
    return NavigateToPose.Goal(pose=standard.to_estimate(PoseEstimate(0.0, pose)))


def from_goal(goal: NavigateToPose.Goal) -> Pose2D:
    """Return a goal's pose. One outside the map frame reads as NaN, which the navigator refuses."""
    if goal.pose.header.frame_id not in ("", MAP_FRAME):
        return Pose2D(math.nan)
    return standard.from_pose(goal.pose.pose)


def to_feedback(progress: m.NavigationProgress) -> NavigateToPose.Feedback:
    return NavigateToPose.Feedback(
        current_pose=standard.to_estimate(PoseEstimate(0.0, progress.pose)),
        navigation_time=standard.to_time(progress.elapsed_s, Duration),
        estimated_time_remaining=standard.to_time(progress.remaining_s, Duration),
        number_of_recoveries=max(progress.recoveries, 0),
        distance_remaining=float(progress.remaining_m),
    )


def from_feedback(feedback: NavigateToPose.Feedback) -> m.NavigationProgress:
    return m.NavigationProgress(
        standard.from_pose(feedback.current_pose.pose),
        standard.from_time(feedback.navigation_time),
        standard.from_time(feedback.estimated_time_remaining),
        feedback.distance_remaining,
        feedback.number_of_recoveries,
    )


def to_result(outcome: m.Outcome) -> NavigateToPose.Result:
    """Convert an Outcome to Nav2's result.

    Nav2 has no number for most of kcare's codes, so the text starts with the code.
    """
    return NavigateToPose.Result(
        error_code=_ERROR_CODES.get(outcome.code, CONTROLLER_UNKNOWN),
        error_msg="" if outcome.success else outcome.text,
    )


def from_result(result: NavigateToPose.Result) -> m.Outcome:
    if not result.error_code:
        return m.Outcome()
    code, meaning = _MEANINGS.get(result.error_code, (Code.BLOCKED, "it gave up"))
    return m.parse_failure(result.error_msg or f"Nav2: {meaning} (error {result.error_code})", code)
