"""Trajectories that stop the joints as quickly as they can, or hold them still."""

import numpy as np
import ruckig

from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Array
from kcare_core.motion.trajectory import sample
from safety_monitor.kernel.limits import GroupLimits

POINTS = 8
SHORTEST_S = 0.02


def brake(running: Trajectory, limits: GroupLimits, now: float) -> Trajectory:
    """Return the quickest stop from the state of `running` at `now`.

    Every joint slows in step, so the stop keeps to the direction of the motion.
    """
    positions, velocities = sample(running, now)
    count = len(positions)
    problem, stop = ruckig.InputParameter(count), ruckig.Trajectory(count)
    problem.control_interface = ruckig.ControlInterface.Velocity
    problem.synchronization = ruckig.Synchronization.Phase
    problem.current_position, problem.current_velocity = positions.tolist(), velocities.tolist()
    problem.max_acceleration, problem.max_jerk = limits.acceleration.tolist(), limits.jerk.tolist()
    ruckig.Ruckig(count).calculate(problem, stop)
    times = np.linspace(0, max(stop.duration, SHORTEST_S), POINTS)
    states = np.array([stop.at_time(time) for time in times])
    states[-1, 1] = 0
    return Trajectory(now, running.names, times, states[:, 0], states[:, 1])


def hold(positions: Array, limits: GroupLimits, now: float) -> Trajectory:
    """Return a trajectory that holds the joints at `positions`."""
    points = np.array([positions, positions])
    return Trajectory(now, limits.names, np.array([0, SHORTEST_S]), points, np.zeros_like(points))
