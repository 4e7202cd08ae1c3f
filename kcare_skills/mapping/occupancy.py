"""Drawing an occupancy grid from scans at known poses."""

from collections.abc import Sequence

import cv2
import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.config.grid import FREE, MAX_CELLS, OCCUPIED, UNKNOWN, Grid
from kcare_core.geometry import Array, Pose2D, apply
from kcare_skills.mapping.surface import Surface

RESOLUTION_M, BORDER_M = 0.05, 0.25
HIT_SHARE = 0.3
"""A cell is occupied if this share of the scans that reach it end in it. A passer-by is not."""
GRAZING_M = 0.04
"""A beam frees no cell that is this near the surface on which it ends."""
FILLED_RAD = 0.05
_BETWEEN, _PASSED, _HIT = 1, 2, 3
_WEIGHTS = np.array([0, 0.4, 1, 1], np.float32)
"""A cell between beams that are under FILLED_RAD apart counts for less: a leg may stand there."""


def draw_grid(scans: Sequence[Surface], poses: Sequence[Pose2D], lidar: Array) -> Grid:
    """Return the grid that scans show. `lidar` is the lidar's x and y in the base frame."""
    seen = [scan.moved(pose) for scan, pose in zip(scans, poses, strict=True)]
    eyes = [apply(pose.matrix(), np.append(lidar, 0))[:2] for pose in poses]
    everything = np.vstack([*eyes, *(each.points for each in seen)])
    low = np.floor((everything.min(axis=0) - BORDER_M) / RESOLUTION_M) * RESOLUTION_M
    shape = np.ceil((everything.max(axis=0) + BORDER_M - low) / RESOLUTION_M).astype(int)[::-1]
    if shape.prod() > MAX_CELLS:
        raise ConfigError(f"the map would have more than the limit of {MAX_CELLS} cells")
    grid = Grid(np.full(shape, UNKNOWN, np.int8), RESOLUTION_M, Pose2D(*low.tolist()))
    hits, reached = np.zeros((2, *shape), np.float32)
    for surface, eye in zip(seen, eyes, strict=True):
        corner, shown = _shown(grid, surface, eye)
        window = tuple(map(slice, corner, corner + shown.shape))
        hits[window] += shown == _HIT
        reached[window] += _WEIGHTS[shown]
    grid.cells[reached > 0] = FREE
    grid.cells[hits > HIT_SHARE * reached] = OCCUPIED
    return grid


def _shown(grid: Grid, surface: Surface, eye: Array) -> tuple[Array, Array]:
    """Return the first cell of a window of the grid, and what one scan shows of each cell in it."""
    beams = (surface.points - eye) @ (1, 1j)
    height = np.maximum(np.abs((beams.conj() * (surface.normals @ (1, 1j))).real), GRAZING_M)
    ways, free_m = beams / np.abs(beams), np.abs(beams) * (1 - GRAZING_M / height)
    onward = np.roll(ways, -1)
    fan_m = np.minimum(free_m, np.roll(free_m, -1)) * (np.abs(np.angle(onward / ways)) < FILLED_RAD)
    ends = np.array([0 * ways, ways * free_m, ways * fan_m, onward * fan_m, beams])
    cells = np.rint(grid.to_cells(eye + np.dstack([ends.real, ends.imag]))).astype(np.int32)
    cells -= (corner := cells.min(axis=(0, 1)))
    shown = np.zeros(cells.max(axis=(0, 1)) + 1, np.uint8)
    pixels = cells.transpose(1, 0, 2)[..., ::-1]
    cv2.fillPoly(shown, [pixels[:, 2:4].reshape(-1, 2).copy()], _BETWEEN)
    cv2.polylines(shown, list(pixels[:, :2].copy()), False, _PASSED)
    shown[tuple(cells[-1].T)] = _HIT
    return corner, shown
