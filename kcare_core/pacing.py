"""Cutting a timed motion into the short segments that the safety monitor takes."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import Robot
from kcare_core.geometry import Array
from kcare_core.trajectory import end_stamp, sample

PERIOD_S = 0.05
AHEAD_S = 0.12
"""How long a segment follows the motion before it brakes. The next should have come by then."""
BRAKING_S = 0.2
"""A motion must be slow enough to be brought to rest along its own path in this time."""
SEGMENT_TIMES = np.append(np.linspace(0, AHEAD_S, 4), AHEAD_S + np.linspace(0, BRAKING_S, 7)[1:])
"""With a point where the braking begins: a cubic across that kink would overshoot."""
BRAKING_SHARE, PATH_SHARE = 0.62, 0.25
"""The shares of a joint's acceleration for braking along the path and for the path itself."""
SPEED_SHARE = 0.9
SAME_STAMP_S, SAME_PLACE = 1e-5, 1e-9
SEARCH_POINTS = 200


def paced_limits(robot: Robot, names: Sequence[str]) -> tuple[Array, Array]:
    """The speeds and accelerations of these joints that a motion must keep to, to be paced."""
    speeds = np.array([robot.limits[name].velocity for name in names])
    accelerations = np.array([robot.limits[name].acceleration for name in names])
    can_brake = BRAKING_SHARE * accelerations * BRAKING_S
    return np.minimum(SPEED_SHARE * speeds, can_brake), PATH_SHARE * accelerations


@dataclass(frozen=True)
class _Pace:
    """Progress along a motion, in the motion's own seconds: up to full rate, then down to rest."""

    stamp: float
    progress: float
    rate: float

    def at(self, stamps: ArrayLike) -> tuple[Array, Array]:
        """The progress and its rate at `stamps`."""
        t = np.maximum(np.asarray(stamps) - self.stamp, 0)
        rising = np.minimum(t, min((1 - self.rate) * BRAKING_S, AHEAD_S))
        top = self.rate + rising / BRAKING_S
        falling = np.clip(t - AHEAD_S, 0, top * BRAKING_S)
        lost = rising**2 / (2 * BRAKING_S) + falling**2 / (2 * BRAKING_S)
        covered = top * (np.minimum(t, AHEAD_S) + falling) - lost
        return self.progress + covered, top - falling / BRAKING_S


class Pacer:
    """Each segment goes on from what the drivers follow, which the monitor may have slowed."""

    def __init__(self, motion: Trajectory, now: float) -> None:
        """`motion` is stamped 0, and goes from rest to rest."""
        self.motion, self._began = motion, now
        self._offered: deque[tuple[_Pace, Array]] = deque(maxlen=16)
        """Each with the positions that its segment ends at."""
        self.progress = self._furthest = 0.0
        self.end: Array = motion.positions[-1]
        """Where it ended, once it has. A `motion` that comes after that is too late."""

    def next(self, running: Trajectory | None, now: float) -> Trajectory | None:
        """`running` is the last trajectory that the drivers got for these joints. None if done."""
        motion, (self.progress, rate) = self.motion, self._locate(running, now)
        if self.progress >= motion.times[-1]:
            self.end = motion.positions[-1]
            return None
        pace = _Pace(now, self.progress, rate)
        along, rates = pace.at(now + SEGMENT_TIMES)
        self._furthest = max(self._furthest, along[-1])
        positions, velocities = sample(motion, along)
        self._offered.append((pace, positions[-1]))
        return Trajectory(now, motion.names, SEGMENT_TIMES, positions, velocities * rates[:, None])

    def progress_at(self, running: Trajectory | None, now: float) -> float:
        """`motion` may be replaced by one that is the same up to here."""
        return self._locate(running, now)[0]

    def _locate(self, running: Trajectory | None, now: float) -> tuple[float, float]:
        if not running or running.stamp < self._began:
            return self.progress, 1.0
        for pace, end in self._offered:
            # A braking can end at the same time as a segment, by chance.
            same_time = abs(pace.stamp + SEGMENT_TIMES[-1] - end_stamp(running)) < SAME_STAMP_S
            if same_time and np.abs(end - running.positions[-1]).max() < SAME_PLACE:
                progress, rate = pace.at(now)
                return float(progress), float(rate)
        position, velocity = sample(running, now)
        along = np.linspace(self.progress, self._furthest, SEARCH_POINTS)
        positions, velocities = sample(self.motion, along)
        nearest = np.square(positions - position).sum(axis=1).argmin()
        tangent = velocities[nearest]
        share = tangent @ velocity / max(tangent @ tangent, 1e-12)
        return float(along[nearest]), min(max(float(share), 0.0), 1.0)
