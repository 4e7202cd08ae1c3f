"""Changing the rest of a motion while it runs, with no jump in position or speed."""

import numpy as np

from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.motion.pacing import BRAKING_S, paced_limits
from kcare_core.motion.trajectory import accelerations, sample
from kcare_skills.motion.ik import Solver
from kcare_skills.motion.timing import STEP_S, time_move

BEND_SHARE = 0.45
"""The share of a path's acceleration, and of its speed, that a bend may add."""
QUICKEST_BEND_S = 0.35
SHIFT_STEP_S = 0.2


def chained(motions: list[Trajectory]) -> Trajectory:
    """Join motions end to end. Each must start in the state in which the one before it ends."""
    whole = motions[0]
    for motion in motions[1:]:
        whole = _spliced(whole, float(whole.times[-1]), motion)
    return whole


def shift_to(solver: Solver, motion: Trajectory, goal: Array) -> Trajectory:
    """Return the joint offsets over time that move the tool's whole path to end at `goal`."""
    times = np.linspace(0, motion.times[-1], int(motion.times[-1] / SHIFT_STEP_S) + 2)
    way, tool = sample(motion, times)[0], solver.kinematics.tool
    offset = tool(goal)[:3, 3] - tool(way[-1])[:3, 3]
    changes = np.array([solver.step(joints, offset) for joints in way])
    changes += goal - way[-1] - changes[-1]
    rates = np.gradient(changes, times, axis=0)
    rates[-1] = 0
    return Trajectory(0.0, motion.names, times, changes, rates)


def bent(robot: RobotConfig, motion: Trajectory, shift: Trajectory, progress: float) -> Trajectory:
    """Return the motion with offsets from `shift_to` eased in from `progress` on."""
    progress = min(progress, float(motion.times[-1]))
    speeds, changes = (BEND_SHARE * limit for limit in paced_limits(robot, motion.names))
    way = np.abs(sample(shift, progress + np.array([0, QUICKEST_BEND_S]))[0]).max(axis=0)
    bend_s = max(np.sqrt(6 * way / changes).max(), (1.5 * way / speeds).max(), QUICKEST_BEND_S)
    span_s = max(motion.times[-1] - progress, bend_s)
    times = np.linspace(0, span_s, int(span_s / STEP_S) + 2)
    ends = np.array([[0.0], [1.0]])
    share, rate = sample(Trajectory(0.0, ("",), np.array([0, bend_s]), ends, 0 * ends), times)
    (positions, velocities), (change, drift) = (
        sample(t, progress + times) for t in (motion, shift)
    )
    positions, velocities = positions + share * change, velocities + rate * change + share * drift
    velocities[-1] = 0
    return _spliced(motion, progress, Trajectory(0.0, motion.names, times, positions, velocities))


def can_brake(robot: RobotConfig, motion: Trajectory, progress: float) -> bool:
    """Return whether the rest of a motion can be braked at any moment within the limits.

    Repeated bends add up, and may leave no acceleration to spare.
    """
    limits = np.array([robot.limits[name].acceleration for name in motion.names])
    braking = np.maximum(np.abs(motion.velocities[1:]), np.abs(motion.velocities[:-1])) / BRAKING_S
    return bool(np.all((accelerations(motion) + braking < limits)[motion.times[1:] > progress]))


def diverted(robot: RobotConfig, motion: Trajectory, goal: Array, progress: float) -> Trajectory:
    """Return the motion with its rest, from `progress` on, replaced by the quickest to `goal`."""
    progress = min(progress, float(motion.times[-1]))
    position, velocity = sample(motion, progress)
    rest = time_move(robot, motion.names, position, goal, velocity)
    return _spliced(motion, progress, rest) if rest else motion


def _spliced(first: Trajectory, at: float, then: Trajectory) -> Trajectory:
    kept = first.times < at - STEP_S / 10
    return Trajectory(
        0.0,
        first.names,
        np.append(first.times[kept], at + then.times),
        np.vstack([first.positions[kept], then.positions]),
        np.vstack([first.velocities[kept], then.velocities]),
    )
