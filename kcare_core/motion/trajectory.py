"""Reading a joint trajectory between its points, as a driver does."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Array


def sample(trajectory: Trajectory, stamps: ArrayLike) -> tuple[Array, Array]:
    """Return the positions and velocities (..., joints) at `stamps`.

    Before its start and after its end, the trajectory stands still.
    """
    times, q, v = trajectory.times, trajectory.positions, trajectory.velocities
    t = np.asarray(stamps) - trajectory.stamp
    if len(times) == 1:
        held = np.broadcast_to(q[0], (*t.shape, q.shape[1]))
        return held.copy(), np.zeros_like(held)
    inside = np.minimum(np.maximum(t, times[0]), times[-1])
    i = times[1:-1].searchsorted(inside, "right")
    j, began = i + 1, times[i]
    h, u = (times[j] - began)[..., None], (inside - began)[..., None]
    q0, v0, share = q[i], v[i], u / h
    slope = (q[j] - q0) / h
    cubic = v0 + v[j] - 2 * slope
    square, cubic = share * (slope - v0 - cubic), share * share * cubic
    return q0 + u * (v0 + square + cubic), (inside == t)[..., None] * (v0 + 2 * square + 3 * cubic)


def end_stamp(trajectory: Trajectory) -> float:
    return trajectory.stamp + float(trajectory.times[-1])


def moves(trajectory: Trajectory) -> bool:
    """Return whether a trajectory does more than hold the joints where they are."""
    return bool(np.ptp(trajectory.positions, axis=0).any())


def accelerations(trajectory: Trajectory) -> Array:
    """Return the largest acceleration in each piece, (points - 1, joints).

    A cubic accelerates hardest at its ends.
    """
    v, steps = trajectory.velocities, np.diff(trajectory.times)[:, None]
    slopes = np.diff(trajectory.positions, axis=0) / steps
    first, last = 6 * slopes - 4 * v[:-1] - 2 * v[1:], 6 * slopes - 2 * v[:-1] - 4 * v[1:]
    return np.maximum(np.abs(first), np.abs(last)) / steps


def stretched(motion: Trajectory, factor: float) -> Trajectory:
    """Return the same path, taking `factor` times as long."""
    return replace(motion, times=motion.times * factor, velocities=motion.velocities / factor)
