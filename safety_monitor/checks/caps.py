"""The result of a check of a joint segment: a speed cap. A check that refuses raises Failure."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kcare_core.codes import Code
from kcare_core.geometry import Array
from safety_monitor.geometry.sweep import Sweep

TINY = 1e-9
APPROACH_S = 0.25


@dataclass(frozen=True)
class Cap:
    """A speed cap: the share of its speed that each step of a joint segment may keep.

    A share over 1 means that the step has room to spare.
    """

    shares: Array
    reason: str
    code: Code = Code.BLOCKED
    """The code that a task fails with if this cap holds it still for too long."""


def cap(speeds: Array, limits: ArrayLike, reason: str, code: Code = Code.BLOCKED) -> Cap:
    """Return the cap that keeps `speeds`, (steps,) or (steps, parts), within `limits`.

    A speed of 0 or less is not limited.
    """
    shares = np.where(speeds > TINY, limits / np.maximum(speeds, TINY), np.inf)
    return Cap(shares.reshape(len(shares), -1).min(axis=1, initial=np.inf), reason, code)


def approach(sweep: Sweep, gaps: Array, margin: float, least: float, reason: str) -> Cap:
    """Return a cap that falls as `gaps` (poses, n) shrink, to the speed `least` at the margin."""
    return cap(sweep.closing(gaps), least + np.maximum(gaps[1:] - margin, 0) / APPROACH_S, reason)
