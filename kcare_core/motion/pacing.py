"""Cutting a timed motion into the short segments that the safety monitor takes."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.motion.trajectory import end_stamp, sample

PERIOD_S = 0.05
AHEAD_S = 0.12
"""How long a segment follows the motion before it brakes. The next should have come by then."""
BRAKING_S = 0.2
"""The time in which it must be possible to bring a motion to rest along its own path."""
SEGMENT_TIMES = np.append(np.linspace(0, AHEAD_S, 4), AHEAD_S + np.linspace(0, BRAKING_S, 7)[1:])
CORNER_S = 1e-3
BRAKING_SHARE, PATH_SHARE = 0.62, 0.25
"""The shares of a joint's acceleration for braking along the path and for the path itself."""
SPEED_SHARE = 0.9
SAME_STAMP_S, SAME_PLACE = 1e-5, 1e-9
SEGMENT_TOLERANCE = (0.002, 0.02)
"""The position and speed errors within which a segment still counts as sent on unchanged.

A monitor that was late bends a segment slightly.
"""
SEARCH_POINTS, OVERRUN_S = 200, 0.5
"""The search for the joints' progress tries SEARCH_POINTS points, and goes OVERRUN_S back.

A late message may show that the joints are that far behind where they were thought to be.
"""
OFF_PATH_TOLERANCE, REJOINING_S = 0.003, 1.0
"""Joints that come to rest OFF_PATH_TOLERANCE or more off their path rejoin it in REJOINING_S."""


def paced_limits(
    robot: RobotConfig, names: Sequence[str], share: float = PATH_SHARE
) -> tuple[Array, Array]:
    """Return the speed and acceleration limits that a paced motion of these joints must keep to.

    Whatever the path's `share` of the acceleration has over PATH_SHARE is taken from braking.
    """
    speeds = np.array([robot.limits[name].velocity for name in names])
    accelerations = np.array([robot.limits[name].acceleration for name in names])
    can_brake = (BRAKING_SHARE - (share - PATH_SHARE)) * accelerations * BRAKING_S
    return np.minimum(SPEED_SHARE * speeds, can_brake), share * accelerations


@dataclass(frozen=True)
class _Pace:
    """Progress along a motion, in the motion's own seconds: up to full rate, then down to rest."""

    stamp: float
    progress: float
    rate: float

    def times(self) -> Array:
        """Return a segment's times, with a point at each corner of the rate to avoid overshoot."""
        rising = min((1 - self.rate) * BRAKING_S, AHEAD_S)
        times, fixed = SEGMENT_TIMES.copy(), np.array([0, AHEAD_S, AHEAD_S + BRAKING_S])
        for corner in (rising, AHEAD_S + rising + self.rate * BRAKING_S):
            if np.abs(fixed - corner).min() > CORNER_S:
                free = ~np.isin(SEGMENT_TIMES, fixed) & (
                    (SEGMENT_TIMES < AHEAD_S) == (corner < AHEAD_S)
                )
                times[np.where(free, np.abs(SEGMENT_TIMES - corner), np.inf).argmin()] = corner
        return times

    def at(self, stamps: ArrayLike) -> tuple[Array, Array]:
        """Return the progress and its rate at `stamps`."""
        t = np.maximum(np.asarray(stamps) - self.stamp, 0)
        rising = np.minimum(t, min((1 - self.rate) * BRAKING_S, AHEAD_S))
        top = self.rate + rising / BRAKING_S
        falling = np.clip(t - AHEAD_S, 0, top * BRAKING_S)
        lost = rising**2 / (2 * BRAKING_S) + falling**2 / (2 * BRAKING_S)
        covered = top * (np.minimum(t, AHEAD_S) + falling) - lost
        return self.progress + covered, top - falling / BRAKING_S


class Pacer:
    """Turns a motion into a series of short segments that each end at rest.

    Each segment continues from what the drivers follow, which the monitor may have slowed.
    """

    def __init__(self, motion: Trajectory, now: float) -> None:
        """Start pacing `motion`, which must be stamped 0 and go from rest to rest."""
        self.motion, self._began = motion, now
        self._original = motion
        self.braked = False
        """Whether the monitor has refused a segment, and so stopped the joints by itself."""
        self._rejoining: Pacer | None = None
        self._offered: deque[tuple[_Pace, Trajectory]] = deque(maxlen=16)
        self.progress = self._furthest = 0.0
        self.end: Array = motion.positions[-1]
        """The positions at which it ended, once it has. A `motion` set after that is ignored."""

    def next(self, running: Trajectory | None, now: float) -> Trajectory | None:
        """Return the next segment, or None if the motion is done.

        `running` is the last trajectory that the drivers got for these joints.
        """
        if segment := self._rejoining and self._rejoining.next(running, now):
            return segment
        motion, (self.progress, rate) = self.motion, self._locate(running, now)
        self._rejoining = self._way_back(running, now)
        if self._rejoining:
            return self._rejoining.next(running, now)
        if self.progress >= motion.times[-1]:
            self.end = motion.positions[-1]
            return None
        pace = _Pace(now, self.progress, rate)
        times = pace.times()
        along, rates = pace.at(now + times)
        self._furthest = max(self._furthest, along[-1])
        positions, velocities = sample(motion, along)
        segment = Trajectory(now, motion.names, times, positions, velocities * rates[:, None])
        self._offered.append((pace, segment))
        return segment

    def progress_at(self, running: Trajectory | None, now: float) -> float:
        """Return how far the motion has got, in its own seconds.

        `motion` may be replaced by one that is the same up to this point.
        """
        return self.progress if self._rejoining else self._locate(running, now)[0]

    def _way_back(self, running: Trajectory | None, now: float) -> "Pacer | None":
        """Return a Pacer that leads the joints back to the motion, if they have stopped off it.

        A monitor that is late may send on a segment of a motion that has since been replaced.
        """
        on_path = self.motion is self._original and not self.braked
        if on_path or not running or now < end_stamp(running):
            return None
        ends = np.array([running.positions[-1], sample(self.motion, self.progress)[0]])
        if running.stamp < self._began or np.ptp(ends, axis=0).max() < OFF_PATH_TOLERANCE:
            return None
        return Pacer(
            Trajectory(0.0, running.names, np.array([0, REJOINING_S]), ends, 0 * ends), now
        )

    def _locate(self, running: Trajectory | None, now: float) -> tuple[float, float]:
        if not running or running.stamp < self._began:
            return self.progress, 1.0
        for pace, segment in self._offered:
            if _follows(running, segment):
                along, rate = pace.at(now)
                return float(along), float(rate)
        position, velocity = sample(running, now)
        progress = self._nearest(position, self._furthest)
        if progress == self.progress:
            progress = self._nearest(position, max(progress - OVERRUN_S, 0.0))
        tangent = sample(self.motion, progress)[1]
        share = tangent @ velocity / max(tangent @ tangent, 1e-12)
        return progress, min(max(float(share), 0.0), 1.0)

    def _nearest(self, position: Array, limit: float) -> float:
        """Return the progress, from the present one to `limit`, that is nearest to `position`."""
        along = np.linspace(self.progress, limit, SEARCH_POINTS)
        distances = np.square(sample(self.motion, along)[0] - position).sum(axis=1)
        if limit < self.progress:  # A motion may turn back on itself, so only while it gets nearer.
            distances = distances[: np.argmax(np.diff(distances, append=np.inf) >= 0) + 1]
        return float(along[distances.argmin()])


def _follows(running: Trajectory, segment: Trajectory) -> bool:
    """Return whether the monitor sent a segment on unchanged.

    The end time is not enough, as a braking trajectory can end at the same time by chance.
    """
    if abs(end_stamp(segment) - end_stamp(running)) >= SAME_STAMP_S:
        return False
    start = running.positions[0], running.velocities[0]
    offsets = np.abs(np.subtract(sample(segment, running.stamp), start)).max(axis=1)
    apart = np.abs(segment.positions[-1] - running.positions[-1]).max()
    return bool(apart < SAME_PLACE and (offsets < SEGMENT_TOLERANCE).all())
