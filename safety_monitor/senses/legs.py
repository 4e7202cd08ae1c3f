"""Finding people by lidar: echoes that nothing explains, and the bodies that may be over them."""

import math
from collections.abc import Callable

import numpy as np

from kcare_core.geometry import Array
from safety_monitor.geometry.shape import squared_distances
from safety_monitor.senses.spatial_hash import first_in_each, keys, look_up
from safety_monitor.senses.view import DepthView
from safety_monitor.situation import STANDING_M

LEG_M = 0.05
"""The least width of a leg. Anything thinner is an obstacle, and not a person."""
SAME_THING_M = 0.15
CELL_M = 0.06
STEP_M = 0.6
"""A leg that is gone has moved on if another is seen this near."""
LOST_S, HIDDEN_S = 3.0, 120.0
"""How long a leg is kept that has vanished in plain sight, and one that is hidden."""
BODY_M, COLUMN_M = 0.2, 0.08
"""How far a body reaches around its legs, and the size of the columns that stand for it."""
WATCHED_M = 2.0
"""Only legs this near the base have columns. No arm reaches further."""
TRUNK_HEIGHTS_M = np.array([1.2, 1.05, 0.9, 0.6, 0.45, 0.3, 0.15, 0.04])
LAP_M = 0.68
TOPS_M = np.array([STANDING_M, 1.2, 1.05, LAP_M, 0.6, 0.45, 0.3, 0.15, 0.04])
"""How high a body may be, by how many of TRUNK_HEIGHTS_M are seen free from the top down.

Where there is no trunk, there may still be a lap.
"""
CLEARED_S = 60.0
"""How long a column stays lowered while its top is neither seen nor hidden by the arm."""
_RING = np.indices((9, 9)).reshape(2, -1).T - 4
"""The offsets of the columns around a leg.

The disc is wider than a body, so that what is known of a column outlasts the noise of the legs.
"""
_RING = COLUMN_M * _RING[np.hypot(*_RING.T) <= 4]


def leg_wide(echoes: Array, spacings: Array) -> Array:
    """Return which echoes (n, 2), in beam order, belong to something at least as wide as a leg."""
    apart = np.linalg.norm(np.diff(echoes, axis=0, prepend=echoes[:1]), axis=1) > SAME_THING_M
    things = np.cumsum(apart)
    return np.bincount(things, spacings)[things] >= LEG_M


class Legs:
    """The legs that the lidar has seen, and the columns around them, in the odom frame."""

    def __init__(self) -> None:
        self.points = np.empty((0, 2))
        self._seen = np.empty(0)
        self.walking, self._in_reach = np.empty((2, 0), bool)
        self._columns = np.empty((0, 3))
        self._column_keys, self._cleared = np.empty(0, np.int64), np.empty(0)

    @property
    def columns(self) -> Array:
        """The columns (x, y, top) that are within BODY_M of a leg."""
        return self._columns[self._in_reach]

    def update(self, found: Array, arrived: Array, empty: Array, stamp: float, base: Array) -> None:
        """Merge the legs `found` in a scan with those that are remembered.

        `arrived` says which of `found` are walking, and `empty` which of `points` are no leg now.
        """
        squares = squared_distances(found, self.points)
        moved_on = empty & (squares < STEP_M**2).any(axis=0)
        kept = stamp - self._seen < np.where(empty, LOST_S, HIDDEN_S)
        kept &= ~(moved_on | (squares < (CELL_M / 2) ** 2).any(axis=0))
        points = np.vstack([found, self.points[kept]])
        unique = first_in_each(keys(points, CELL_M))
        self.points = points[unique]
        self._seen = np.append(np.full(len(found), stamp), self._seen[kept])[unique]
        # One that was lost as it walked is taken to walk on, for a while.
        self.walking = np.append(arrived, self.walking[kept])[unique] & (
            stamp - self._seen < LOST_S
        )
        self._raise_columns(stamp, base)

    def lower_columns(self, view: DepthView, is_own: Callable[[Array], Array]) -> None:
        """Lower each column to the height above which a view rules out a body.

        A body rests on something, so where there is no trunk there is nothing above. `is_own`
        says which points are the robot or its load.
        """
        count, heights = len(self._columns), TRUNK_HEIGHTS_M
        samples = np.repeat(self._columns, len(heights), axis=0)
        samples[:, 2] = np.tile(heights, count)
        free = view.free(samples).reshape(count, len(heights))
        shown = np.logical_and.accumulate(free | (heights >= self._columns[:, 2:]), axis=1)
        lowest = TOPS_M[shown.sum(axis=1)]
        # The arm may hide a column's top, but not a whole trunk that has come into it.
        in_front = view.surface_towards(samples[:: len(heights)])
        hidden = np.flatnonzero(~free[:, 0] & np.isfinite(in_front[:, 0]))
        self._cleared[free[:, 0]] = self._cleared[hidden[is_own(in_front[hidden])]] = view.stamp
        self._columns = np.column_stack([self._columns[:, :2], lowest])

    def _raise_columns(self, stamp: float, base: Array) -> None:
        near = self.points[np.hypot(*(self.points - base).T) < WATCHED_M]
        spots = (near[:, None] + _RING).reshape(-1, 2)
        cells, first = np.unique(keys(spots, COLUMN_M), return_index=True)
        spots = (np.floor(spots[first] / COLUMN_M) + 0.5) * COLUMN_M
        cleared = look_up(self._column_keys, self._cleared, cells, -math.inf)
        tops = look_up(self._column_keys, self._columns[:, 2], cells, STANDING_M)
        stirred = (squared_distances(spots, self.points[self.walking]) < STEP_M**2).any(axis=1)
        tops[stirred | (stamp - cleared > CLEARED_S)] = STANDING_M
        self._column_keys, self._cleared = cells, cleared
        self._in_reach = squared_distances(spots, near).min(axis=1, initial=np.inf) < BODY_M**2
        self._columns = np.column_stack([spots, tops])
