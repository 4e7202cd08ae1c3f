"""The parts of a map in which a route is sought, so that its cost goes by its length."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from kcare_core.geometry import Array
from kcare_core.home.floor import Floor
from kcare_skills.navigation.grid_search import cheapest_way

NEAR_M, REACH_M = 20.0, 4.0
"""A goal within NEAR_M is first sought within REACH_M of the straight line to it."""
NARROWEST_M, WIDER, MAX_CELLS = 1.0, 2.0, 500_000
"""The corridor of a coarse way reaches NARROWEST_M, and is made WIDER until it has MAX_CELLS."""
THICKEST = 32767
"""The thickest line that OpenCV draws."""
BLOCK_SHARE = 0.7
"""The size of a block of the coarse search, as a share of the radius. No move jumps a wall."""


def corridors(floor: Floor, radius: float, ends: Array) -> Iterator[Array]:
    """Yield ever larger sets of cells (n, 2) that may hold a route between two points."""
    line, tried = floor.grid.to_cells(ends), np.empty((0, 2))
    if math.dist(*ends) < NEAR_M:
        yield (tried := _along(floor, line, REACH_M / floor.grid.resolution))
    everywhere = int(np.count_nonzero(floor.clearances > 0))
    if len(tried) == everywhere or (way := _coarse_way(floor, radius, line)) is None:
        return
    reach, tried = NARROWEST_M / floor.grid.resolution, tried[:0]
    while len(tried) < min(everywhere, MAX_CELLS) and reach < THICKEST:
        yield (tried := _along(floor, way, reach))
        reach *= WIDER


def _along(floor: Floor, line: Array, reach: float) -> Array:
    """Return the open cells within `reach` cells of a line through the cells (n, 2)."""
    bounds = line.min(axis=0) - reach, line.max(axis=0) + reach + 1
    low, high = np.clip(bounds, 0, floor.clearances.shape).astype(int)
    near, thickness = np.zeros(high - low, np.uint8), int(min(2 * reach, THICKEST))
    cv2.polylines(near, [np.rint(line - low).astype(np.int32)[:, ::-1]], False, 1, thickness)
    room = floor.clearances[low[0] : high[0], low[1] : high[1]]
    return np.argwhere(near.view(bool) & (room > 0)) + low


def _coarse_way(floor: Floor, radius: float, ends: Array) -> Array | None:
    """Return a way through blocks that have room anywhere in them, in the map's own cells."""
    side = max(int(BLOCK_SHARE * radius / floor.grid.resolution), 1)
    roomy = (floor.clearances >= radius).view(np.uint8)
    blocks = cv2.dilate(roomy, np.ones((side, side), np.uint8), anchor=(0, 0))[::side, ::side]
    first, last = (np.maximum(ends, 0) // side).astype(int)
    for row, column in (first, last):  # An end may be in a tight spot.
        blocks[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] = 1
    cells = np.argwhere(blocks)
    way = cheapest_way(cells, np.ones(len(cells)), first, last)
    return None if way is None else np.vstack([ends[0], (way + 0.5) * side, ends[1]])
