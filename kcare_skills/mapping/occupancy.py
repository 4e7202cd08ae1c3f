"""Drawing an occupancy grid from scans at known poses."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.config.grid import FREE, MAX_CELLS, OCCUPIED, UNKNOWN, Grid
from kcare_core.geometry import Array, Pose2D, apply
from kcare_skills.mapping.surface import Surface

RESOLUTION_M, BORDER_CELLS = 0.025, 20
"""With coarser cells, a doorway of 0.75 m is drawn too narrow for the robot."""
HIT_SHARE = 0.3
"""A cell is occupied if this share of the scans that reach it end in it. A passer-by is not."""
BEHIND_M = 0.3 * RESOLUTION_M
"""An echo marks the cell this far behind its surface, and frees the next one before that."""
GRAZING_M = 0.03
"""A beam frees no other cell that is this near the surface on which it ends."""
FILLED_RAD, JOINED_M = 0.05, 0.12
"""Neighbouring echoes that are within JOINED_M are of one surface."""
REDRAWN_M = 0.01
"""A scan is drawn again if its pose has changed by this much, as seen from 2 m away."""
_BETWEEN, _PASSED, _HIT = 1, 2, 3
_WEIGHTS = np.array([0, 2, 5, 5], np.int32)
"""A cell between beams that are under FILLED_RAD apart counts for less: a leg may stand there."""
_LATTICE = Grid(np.empty((0, 0)), RESOLUTION_M, Pose2D())


class GridPainter:
    """Keeps the counts of a grid, so that only new and moved scans need drawing."""

    def __init__(self, lidar: Array) -> None:
        """`lidar` is the lidar's x and y in the base frame."""
        self._lidar, self._drawn = np.append(lidar, 0), dict[int, Pose2D]()
        self._counts, self._low = np.zeros((2, 0, 0), np.int32), np.zeros(2, int)

    def grid(self, scans: Sequence[Surface], poses: Sequence[Pose2D]) -> Grid:
        """Return the grid that the scans show. Later calls may add scans. Raises ConfigError."""
        for index, (scan, pose) in enumerate(zip(scans, poses, strict=True)):
            if old := self._drawn.get(index):
                if old.distance(pose) + 2 * abs(math.sin(old.yaw - pose.yaw)) < REDRAWN_M:
                    continue
                self._draw(scan, old, -1)
                del self._drawn[index]
            self._draw(scan, pose, 1)
            self._drawn[index] = pose
        hits, reached = self._counts
        cells = np.where(reached > 0, np.int8(FREE), np.int8(UNKNOWN))
        cells[hits > HIT_SHARE / _WEIGHTS[_HIT] * reached] = OCCUPIED
        return Grid(cells, RESOLUTION_M, Pose2D(*(RESOLUTION_M * self._low[::-1]).tolist()))

    def _draw(self, scan: Surface, pose: Pose2D, sign: int) -> None:
        corner, shown = _shown(scan.moved(pose), apply(pose.matrix(), self._lidar)[:2])
        self._cover(corner, corner + shown.shape)
        rows, columns = map(slice, corner - self._low, corner - self._low + shown.shape)
        hits, reached = self._counts[:, rows, columns]
        hits += sign * (shown == _HIT).view(np.int8)
        reached += sign * _WEIGHTS.take(shown)

    def _cover(self, low: Array, high: Array) -> None:
        if not self._counts.size:
            self._low = low
        more = np.array([self._low - low, high - self._low - self._counts.shape[1:]])
        if (more := np.where(more > -BORDER_CELLS // 2, more + BORDER_CELLS, 0)).any():
            if (more.sum(axis=0) + self._counts.shape[1:]).prod() > MAX_CELLS:
                raise ConfigError(f"the map would have more than the limit of {MAX_CELLS} cells")
            self._counts, self._low = np.pad(self._counts, ((0, 0), *more.T)), self._low - more[0]


def draw_grid(scans: Sequence[Surface], poses: Sequence[Pose2D], lidar: Array) -> Grid:
    """Return the grid that scans show. `lidar` is the lidar's x and y in the base frame."""
    return GridPainter(lidar).grid(scans, poses)


def _shown(surface: Surface, eye: Array) -> tuple[Array, Array]:
    """Return the first cell of a window of the lattice, and what one scan shows of each cell."""
    beams, normals = (surface.points - eye) @ (1, 1j), surface.normals @ (1, 1j)
    height = np.maximum(np.abs((beams.conj() * normals).real), GRAZING_M)
    ways, free_m = beams / np.abs(beams), np.abs(beams) * (1 - GRAZING_M / height)
    onward = np.roll(ways, -1)
    fan_m = np.minimum(free_m, np.roll(free_m, -1)) * (np.abs(np.angle(onward / ways)) < FILLED_RAD)
    before, behind = beams + normals * (RESOLUTION_M - BEHIND_M), beams - normals * BEHIND_M
    joined = np.abs(np.roll(beams, -1) - beams) < JOINED_M
    faces = [(each, np.where(joined, np.roll(each, -1), each)) for each in (before, behind)]
    ends = np.array([0 * ways, ways * free_m, ways * fan_m, onward * fan_m, *faces[0], *faces[1]])
    cells = np.rint(_LATTICE.to_cells(eye + np.dstack([ends.real, ends.imag]))).astype(np.int32)
    cells -= (corner := cells.min(axis=(0, 1)))
    shown = np.zeros(cells.max(axis=(0, 1)) + 1, np.uint8)
    pixels = cells.transpose(1, 0, 2)[..., ::-1]
    cv2.fillPoly(shown, [pixels[:, 2:4].reshape(-1, 2).copy()], _BETWEEN)
    for first, value in ((0, _PASSED), (4, _PASSED), (6, _HIT)):
        cv2.polylines(shown, list(pixels[:, first : first + 2].copy()), False, value)
    return corner, shown
