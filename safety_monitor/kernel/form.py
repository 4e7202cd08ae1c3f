"""Checks that a command is well formed, and neither stale nor from the future."""

import math
from collections.abc import Sequence

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.signals import Trajectory, Velocity
from kcare_core.text.names import choices

MAX_AGE_S = 0.25
MAX_LEAD_S = 0.05
"""How far a stamp may lie in the future, for clocks that differ a little."""
MAX_SEGMENT_S = 0.4
"""The longest segment. If a commander falls silent, the joints are at rest within this time."""
MAX_POINTS = 64
MIN_STEP_S = 1e-3
AT_REST = 1e-6


def check_velocity(velocity: Velocity, now: float) -> None:
    """Raise Failure if a velocity is not finite, or its stamp is too far from `now`."""
    if not all(map(math.isfinite, (velocity.stamp, velocity.linear, velocity.angular))):
        raise Failure(Code.UNSAFE, "the velocity is not finite")
    _check_stamp(velocity.stamp, now)


def check_segment(segment: Trajectory, joints: Sequence[str], now: float) -> None:
    """Raise Failure if a segment is malformed, or its stamp is too far from `now`.

    `joints` are those of the leased resource.
    """
    times, positions, velocities = segment.times, segment.positions, segment.velocities
    if segment.names != tuple(joints):
        raise Failure(Code.UNSAFE, f"a segment must name exactly these joints: {choices(joints)}")
    if not 2 <= len(times) <= MAX_POINTS:
        raise Failure(Code.UNSAFE, f"a segment has 2 to {MAX_POINTS} points; got {len(times)}")
    if not positions.shape == velocities.shape == (len(times), len(joints)):
        raise Failure(Code.UNSAFE, "each point needs a position and a velocity for every joint")
    if not all(np.isfinite(part).all() for part in (segment.stamp, times, positions, velocities)):
        raise Failure(Code.UNSAFE, "the segment is not finite")
    if times[0] != 0 or np.diff(times).min() < MIN_STEP_S:
        raise Failure(Code.UNSAFE, "a segment's times must start at 0 and rise")
    if times[-1] > MAX_SEGMENT_S:
        raise Failure(Code.UNSAFE, f"a segment lasts at most {MAX_SEGMENT_S} s")
    if np.abs(velocities[-1]).max() > AT_REST:
        raise Failure(Code.UNSAFE, "a segment must end at rest")
    _check_stamp(segment.stamp, now)


def _check_stamp(stamp: float, now: float) -> None:
    if now - stamp > MAX_AGE_S:
        raise Failure(Code.TIMEOUT, f"the command is {now - stamp:.2f} s old")
    if stamp - now > MAX_LEAD_S:
        raise Failure(Code.UNSAFE, f"the command is stamped {stamp - now:.2f} s in the future")
