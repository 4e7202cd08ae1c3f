"""Checks that a load is neither released nor tipped over a person."""

import math

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array
from safety_monitor.checks.caps import Cap, cap
from safety_monitor.geometry.shape import squared_distances
from safety_monitor.geometry.sweep import Sweep
from safety_monitor.situation import Held, People

SPLASH_M = 0.2
"""How far to the side something that falls or spills may land."""
TIPPED_RAD = math.radians(20)
OPENING = 1e-4


def over_person(places: Array, people: People) -> Array:
    """Return which of `places` (n, 3) are within SPLASH_M of a person, seen from above."""
    below = np.vstack([people.points, people.columns, people.resting])[:, :2]
    return squared_distances(places[:, :2], below).min(axis=1, initial=np.inf) < SPLASH_M**2


def check_tipping(sweep: Sweep, people: People) -> None:
    """Raise Failure if the load would be tipped over a person.

    A load that is tipped over someone already may be righted or taken away.
    """
    if sweep.load is None:
        return
    tilts = np.arccos(sweep.hulls.axes[:, sweep.load, 2, 2].clip(-1, 1))
    if (tilts > TIPPED_RAD).any():
        tipped = (tilts > TIPPED_RAD) & over_person(sweep.hulls.centres[:, sweep.load], people)
        if np.any(tipped[1:] & (~tipped[:-1] | (np.diff(tilts) > 1e-3))):
            raise Failure(Code.UNSAFE, "the load would be tipped over a person")


def hold_release(sweep: Sweep, gripping: float, held: Held | None, people: People) -> list[Cap]:
    """Return a cap that keeps the fingers shut while an unsupported load is over a person.

    `gripping` is where the gripper's joint was last sent.
    """
    opening = sweep.path.positions.max() > gripping + OPENING
    if held and opening and not held.supported and over_person(sweep.tool[:1], people)[0]:
        reason = "the load is over a person, and nothing supports it"
        return [cap(np.ones_like(sweep.speeds), 0.0, reason, Code.UNSAFE)]
    return []
