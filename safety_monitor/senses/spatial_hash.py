"""A spatial hash: square cells over the odom frame, without bounds."""

import math

import numpy as np

from kcare_core.geometry import Array

_SPAN = 2**20
_SIDE = 128
_AROUND = np.array([x * _SPAN + y for x in (-1, 0, 1) for y in (-1, 0, 1)])


def keys(points: Array, size: float) -> Array:
    """Return an integer key for the cell or the cube that each point (n, 2 or 3) is in."""
    cells = np.floor(points / size).astype(np.int64)
    return cells @ (_SPAN ** np.arange(points.shape[1] - 1, -1, -1))


def around(cells: Array) -> Array:
    """Return the keys of the nine cells at and around each of these 2D cells, (n, 9)."""
    return cells[:, None] + _AROUND


def first_in_each(cells: Array) -> Array:
    """Return the index of the first occurrence of each key."""
    return np.unique(cells, return_index=True)[1]


def look_up(cells: Array, values: Array, wanted: Array, missing: float) -> Array:
    """Return the value of each `wanted` key, or `missing`. `cells` must be sorted."""
    if not len(cells):
        return np.full(wanted.shape, missing)
    index = np.minimum(np.searchsorted(cells, wanted), len(cells) - 1)
    return np.where(cells[index] == wanted, values[index], missing)


class SeenCells:
    """A record of when each cell was last seen. A cell far behind gives way to a nearer one."""

    def __init__(self, size: float) -> None:
        self._size = size
        self._keys = np.zeros((_SIDE, _SIDE), np.int64)
        self._stamps = np.full((_SIDE, _SIDE), -math.inf)

    def mark(self, points: Array, stamp: float) -> None:
        slots, cells = self._slots(points)
        self._keys[slots], self._stamps[slots] = cells, stamp

    def since(self, points: Array, stamp: float) -> Array:
        """Return which points are in a cell that was seen at or after `stamp`."""
        slots, cells = self._slots(points)
        return (self._keys[slots] == cells) & (self._stamps[slots] >= stamp)

    def _slots(self, points: Array) -> tuple[tuple[Array, Array], Array]:
        x, y = np.floor(points[:, :2] / self._size).astype(np.int64).T
        return (x % _SIDE, y % _SIDE), x * _SPAN + y
