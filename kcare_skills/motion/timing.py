"""Time parameterisation of paths. A timed motion is a Trajectory stamped 0, from rest to rest."""

from collections.abc import Sequence

import numpy as np
import ruckig
import toppra

from kcare_core.codes import Code, Failure
from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.model.kinematics import Kinematics
from kcare_core.motion.pacing import PATH_SHARE, SPEED_SHARE, paced_limits

TOOL_ACCELERATION_M_S2 = 1.2
STEP_S = 0.02
GRID_POINTS = 60
NEGLIGIBLE, TINY = 1e-4, 2e-3
"""A joint change under NEGLIGIBLE is no motion. Under TINY, toppra fails and ruckig is used."""


def time_path(kinematics: Kinematics, waypoints: Array, tool_speed: float) -> Trajectory | None:
    """Time a smooth arm motion through `waypoints` (n, joints) by toppra. None means no motion."""
    names = kinematics.robot.arm.joints
    speeds, accelerations = paced_limits(kinematics.robot, names)
    if np.ptp(waypoints, axis=0).max() < NEGLIGIBLE:
        return None
    if np.ptp(waypoints, axis=0).max() < TINY:
        return time_move(kinematics.robot, names, waypoints[0], waypoints[-1])
    if len(waypoints) == 2:
        waypoints = np.linspace(waypoints[0], waypoints[1], 12)
    # The distance that the tool has covered is timed as one more joint.
    tool = np.array([kinematics.tool(point)[:3, 3] for point in waypoints])
    covered = np.append(0, np.cumsum(np.linalg.norm(np.diff(tool, axis=0), axis=1)))
    knots = np.linspace(0, 1, len(waypoints))
    path = toppra.SplineInterpolator(knots, np.column_stack([waypoints, covered]))
    constraints = [
        toppra.constraint.JointVelocityConstraint(np.append(speeds, SPEED_SHARE * tool_speed)),
        toppra.constraint.JointAccelerationConstraint(
            np.append(accelerations, TOOL_ACCELERATION_M_S2)
        ),
    ]
    grid = np.linspace(0, 1, GRID_POINTS)
    timed = toppra.algorithm.TOPPRA(
        constraints, path, grid, "seidel", "ParametrizeConstAccel"
    ).compute_trajectory()
    if timed is None:
        raise Failure(Code.UNREACHABLE, "no timing keeps the arm's path within its limits")
    times = _times(timed.duration)
    velocities = timed(times, 1)[:, :-1]
    velocities[[0, -1]] = 0
    return Trajectory(0.0, names, times, timed(times)[:, :-1], velocities)


def time_move(
    robot: RobotConfig,
    names: Sequence[str],
    start: Array,
    goal: Array,
    velocity: Array | None = None,
    share: float = PATH_SHARE,
) -> Trajectory | None:
    """Time a move of a few joints by ruckig. From rest it is straight. None means no motion.

    A greater `share` of the joints' acceleration starts it more briskly, and lowers its top speed.
    """
    if np.abs(goal - start).max() < NEGLIGIBLE:
        return None
    problem, motion = ruckig.InputParameter(len(names)), ruckig.Trajectory(len(names))
    problem.current_position, problem.target_position = start.tolist(), goal.tolist()
    velocity = 0 * start if velocity is None else velocity
    problem.current_velocity = velocity.tolist()
    problem.max_velocity, problem.max_acceleration = (
        a.tolist() for a in paced_limits(robot, names, share)
    )
    problem.max_jerk = [share * robot.limits[name].jerk for name in names]
    ruckig.Ruckig(len(names)).calculate(problem, motion)
    times = _times(motion.duration)
    states = np.array([motion.at_time(time) for time in times])
    states[0, 1], states[-1, 1] = velocity, 0
    return Trajectory(0.0, tuple(names), times, states[:, 0], states[:, 1])


def _times(duration: float) -> Array:
    return np.linspace(0, duration, int(duration / STEP_S) + 2)
