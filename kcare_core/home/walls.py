"""The walls of a site: what its map shows and its furniture does not explain."""

import numpy as np
from scipy import ndimage

from kcare_core.config.grid import FREE, OCCUPIED, UNKNOWN, Grid
from kcare_core.config.site import Site
from kcare_core.geometry import Array, Box, Pose2D

WALL_HEIGHT_M = 2.4
HIDDEN_M = 0.14


def wall_mask(site: Site, grid: Grid) -> Array:
    """Return a (rows, columns) mask of the cells that are walls.

    Unknown cells behind furniture count as walls, since the furniture hid them from the lidar.
    """
    away = np.full(grid.cells.shape, np.inf)
    for box in site.mapped():
        window, centres = grid.around(box, HIDDEN_M + grid.resolution)
        away[window] = np.minimum(away[window], box.footprint_distance(centres))
    clear, unknown = away >= 0.75 * grid.resolution, grid.cells == UNKNOWN
    hidden = unknown & clear & (away < HIDDEN_M)
    # A hidden wall may reach right up to the furniture, with its face in a cell that both share.
    hidden = ndimage.binary_dilation(
        hidden, mask=(grid.cells != FREE) & ~clear & (away > -grid.resolution / 2)
    )
    return hidden | ((grid.cells == OCCUPIED) & clear)


def walls(site: Site, grid: Grid) -> list[Box]:
    """Return the wall cells merged into boxes. A map has no heights, so all reach the ceiling."""
    left, boxes = wall_mask(site, grid), []
    rows, columns = np.nonzero(left)
    for row, column in zip(rows, columns, strict=True):
        if not left[row, column]:
            continue
        width = int(np.argmin(np.append(left[row, column:], False)))
        height = int(np.argmin(np.append(left[row:, column : column + width].all(axis=1), False)))
        left[row : row + height, column : column + width] = False
        x, y = grid.to_points((row + (height - 1) / 2, column + (width - 1) / 2))
        size = width * grid.resolution, height * grid.resolution
        boxes.append(Box(Pose2D(x, y, grid.origin.yaw), *size, 0.0, WALL_HEIGHT_M))
    return boxes
