"""The walls of a site: what its map shows and its furniture does not explain."""

import numpy as np
from scipy import ndimage

from kcare_core.config.grid import FREE, OCCUPIED, UNKNOWN, Grid
from kcare_core.config.site import Site
from kcare_core.config.voxels import VOXEL_M
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.home.blocks import merged

WALL_HEIGHT_M = 2.4
HIDDEN_M = 0.14


def wall_mask(site: Site, grid: Grid) -> Array:
    """Return a (rows, columns) mask of the cells that are walls.

    Unknown cells behind furniture count as walls, since the furniture hid them from the lidar.
    A tour has looked over the furniture, and its occupancy map has what is really there.
    """
    away = np.full(grid.cells.shape, np.inf)
    for box in site.mapped():
        window, centres = grid.around(box, HIDDEN_M + grid.resolution)
        away[window] = np.minimum(away[window], box.footprint_distance(centres))
    clear, unknown = away >= 0.75 * grid.resolution, grid.cells == UNKNOWN
    shown = (grid.cells == OCCUPIED) & clear
    if voxels := site.voxels:
        return shown & ~voxels.on(grid, voxels.measured)
    hidden = unknown & clear & (away < HIDDEN_M)
    # A hidden wall may reach right up to the furniture, with its face in a cell that both share.
    hidden = ndimage.binary_dilation(
        hidden, mask=(grid.cells != FREE) & ~clear & (away > -grid.resolution / 2)
    )
    return hidden | shown


def walls(site: Site, grid: Grid) -> list[Box]:
    """Return the wall cells as boxes that reach the ceiling, and the boxes of the `fixtures`."""
    built = [_box(grid, block, 0.0, WALL_HEIGHT_M) for block in merged(wall_mask(site, grid))]
    return built + fixtures(site)


def fixtures(site: Site) -> list[Box]:
    """Return the site's 3-D occupancy map, merged into boxes."""
    if not (voxels := site.voxels):
        return []
    blocks = merged(voxels.occupied)
    return [_box(voxels.plan, b[:2], VOXEL_M * b[2].start, VOXEL_M * b[2].stop) for b in blocks]


def _box(grid: Grid, block: tuple[slice, ...], bottom: float, top: float) -> Box:
    x, y = grid.to_points([(each.start + each.stop - 1) / 2 for each in block]).tolist()
    width, depth = ((each.stop - each.start) * grid.resolution for each in block)
    return Box(Pose2D(x, y, grid.origin.yaw), depth, width, bottom, top)
