"""Validating an outside tool's trajectory goal, and turning it into motions that can be played."""

from collections import Counter

import numpy as np
from scipy.interpolate import PchipInterpolator

from kcare_core.codes import Code, Failure
from kcare_core.comms.joint_goals import JointError, JointGoal
from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import RESOURCES, Resource, RobotConfig
from kcare_core.geometry import Array
from kcare_core.motion.trajectory import stretched
from kcare_core.text.names import choices
from safety_monitor.checks.arm.grip import deepest_grip
from safety_monitor.kernel.limits import GroupLimits, check_positions
from safety_monitor.kernel.start import check_start
from safety_monitor.motions.player import SHORTEST_S, stretch_factor

MAX_POINTS, MAX_DURATION_S = 2000, 300.0
MAX_OFFSET_S = 1.0
"""How far a goal's stamp may lie in the past or the future. A stamp of zero means now."""
MIN_STEP_S = 1e-4
LARGEST = 1e6
AT_REST = 1e-3


class Rejection(Failure):
    """A Failure that also has the action's error code."""

    def __init__(self, error: JointError, message: str, code: Code = Code.BAD_INPUT) -> None:
        super().__init__(code, message)
        self.error = error


def check_goal(goal: JointGoal, robot: RobotConfig, now: float) -> None:
    """Raise Rejection if a goal's joints, points or stamp are wrong, whatever the robot's state."""
    given = goal.trajectory
    names, times = given.names, given.times
    tolerated = [each.joint for each in (*goal.path_tolerance, *goal.goal_tolerance)]
    if not names or (set(names) | set(tolerated)) - set(robot.joints):
        unknown = next((f"'{n[:40]}'" for n in (*names, *tolerated) if n not in robot.joints), "")
        problem = f"unknown joint {unknown}" if unknown else "the goal names no joint"
        raise Rejection(
            JointError.INVALID_JOINTS, f"{problem}; valid choices: {choices(robot.joints)}"
        )
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise Rejection(JointError.INVALID_JOINTS, f"{repeated[0]} is named twice")
    if problem := _malformed(given):
        raise Rejection(JointError.INVALID_GOAL, problem)
    if given.stamp and now - given.stamp > min(MAX_OFFSET_S, max(times[-1], SHORTEST_S)):
        old = f"the goal is {now - given.stamp:.2f} s old"
        raise Rejection(JointError.OLD_HEADER_TIMESTAMP, old)
    if given.stamp - now > MAX_OFFSET_S:
        early = f"the goal is stamped {given.stamp - now:.2f} s in the future"
        raise Rejection(JointError.INVALID_GOAL, early)


def _malformed(given: Trajectory) -> str:
    times, positions, velocities = given.times, given.positions, given.velocities
    if not 1 <= len(times) <= MAX_POINTS:
        return f"a goal has 1 to {MAX_POINTS} points; got {len(times)}"
    if len(positions) != len(times) or len(velocities) not in (0, len(times)):
        return "each point needs a position for every joint, and all or none a velocity"
    if not all((np.abs(part) < LARGEST).all() for part in (times, positions, velocities)):
        return "the goal is not finite"
    if times[0] < 0 or np.diff(times).min(initial=1) < MIN_STEP_S:
        return "the goal's times must rise"
    if np.abs(velocities[-1:]).max(initial=0) > AT_REST:
        return "the goal must end at rest"
    return ""


def motions(given: Trajectory, robot: RobotConfig, joints: Array) -> dict[Resource, Trajectory]:
    """Return a goal's motion for each resource, from `joints` at rest and slow enough to play.

    Raises Failure if it starts elsewhere, passes a position limit or would take too long.
    """
    times, found = given.times, {}
    for resource in RESOURCES:
        if set(robot.group(resource)) & set(given.names):
            found[resource] = _for_group(given, robot, resource, joints)
    factor = max(stretch_factor(robot, motion) for motion in found.values())
    if factor * times[-1] > MAX_DURATION_S:
        raise Failure(Code.BAD_INPUT, f"the goal would take over {MAX_DURATION_S:g} s")
    return {resource: stretched(motion, factor) for resource, motion in found.items()}


def _for_group(
    given: Trajectory, robot: RobotConfig, resource: Resource, joints: Array
) -> Trajectory:
    limits = GroupLimits(robot, resource)
    present = joints[[robot.joints.index(name) for name in limits.names]]
    ours = [index for index, name in enumerate(limits.names) if name in given.names]
    theirs = [given.names.index(limits.names[index]) for index in ours]
    times = np.append(0, given.times)
    positions = np.tile(present, (len(times), 1))
    velocities = np.zeros_like(positions)
    positions[1:, ours] = given.positions[:, theirs]
    if len(given.velocities):
        velocities[1:, ours] = given.velocities[:, theirs]
    if times[1] < MIN_STEP_S:
        give = deepest_grip(robot) if resource == "gripper" else 0.0
        check_start((positions[1], velocities[1]), (present, velocities[0]), limits, give)
        if len(times) > 2:
            times, positions, velocities = times[1:], positions[1:], velocities[1:]
        else:
            times[1] = SHORTEST_S
    if not len(given.velocities):
        velocities = PchipInterpolator(times, positions)(times, 1)
    velocities[[0, -1]] = 0
    check_positions(np.vstack([present, positions]), limits)
    return Trajectory(0.0, limits.names, times - times[0], positions, velocities)
