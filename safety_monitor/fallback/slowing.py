"""Retiming a segment so that it follows the same path more slowly."""

import numpy as np

from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Array
from kcare_core.motion.pacing import AHEAD_S, BRAKING_S, BRAKING_SHARE
from kcare_core.motion.trajectory import sample
from safety_monitor.kernel.limits import GroupLimits

GRID = np.linspace(0, 1, 40)
UNDER = 0.93
"""The share of a cap that is aimed for, so that the next segment starts under it."""
RAMP_S = (0.04, 0.14)
STOP_S = (0.06, BRAKING_S)


def slow(segment: Trajectory, path: Trajectory, shares: Array, limits: GroupLimits) -> Trajectory:
    """Return a slower segment, which ramps to a steady speed and stops before the end of `path`.

    `path` is the part of the segment that was checked, and `shares` are a cap's for its steps.
    Lengths are in seconds at the joints' speed limits.
    """
    points = sample(segment, segment.stamp + GRID * path.times[-1])[0]
    chords = np.diff(points, axis=0)
    lengths = np.maximum(np.linalg.norm(chords / limits.velocity, axis=1), 1e-12)
    along, tangents = np.append(0, np.cumsum(lengths)), chords / lengths[:, None]
    first = float(np.linalg.norm(segment.velocities[0] / limits.velocity))
    speeds = np.diff(np.interp(path.times / path.times[-1], GRID, along)) / path.times[1]
    steady = min(UNDER * (shares * speeds).min(), speeds.max())
    braking = BRAKING_SHARE / np.maximum(np.abs(tangents) / limits.acceleration, 1e-9).max()
    ramp_s = float(np.clip(abs(steady - first) / braking, *RAMP_S))
    stop_s = float(np.clip(steady / braking, *STOP_S))
    hold_s = max(AHEAD_S - ramp_s, RAMP_S[0] / 2)
    room = max(along[-1] - first * ramp_s / 2, 0)
    steady = min(steady, room / (ramp_s / 2 + hold_s + stop_s / 2))
    steps = np.array([0, ramp_s / 2, ramp_s / 2, hold_s, stop_s / 2, stop_s / 2])
    rates = np.array([first, (first + steady) / 2, steady, steady, steady / 2, 0])
    covered = np.cumsum(steps * (rates + np.roll(rates, 1)) / 2)
    middles = along[:-1] + lengths / 2
    positions = np.column_stack([np.interp(covered, along, column) for column in points.T])
    headings = np.column_stack([np.interp(covered, middles, column) for column in tangents.T])
    velocities = headings * rates[:, None]
    velocities[0] = segment.velocities[0]
    return Trajectory(segment.stamp, segment.names, np.cumsum(steps), positions, velocities)
