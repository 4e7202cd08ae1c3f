"""How much room there is on the floor, by the map and the site."""

import copy
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw
from scipy import ndimage

from kcare_core.config.grid import FREE, Grid
from kcare_core.config.setup import Setup
from kcare_core.config.site import Site
from kcare_core.geometry import Array, Pose2D
from kcare_core.home.articulation import articulations

AT_PLACE_M = 0.95
"""`robot_at` holds when the middle of the base is this close to the edge of a place or person."""
COARSE_M = 0.05
FAR_M = 4.0
"""Clearances are capped at this, so that furniture affects only the cells around it."""


class Floor:
    """A map of the distance to the nearest wall, furniture, seat, keep-out or unmapped space."""

    def __init__(self, setup: Setup, grid: Grid | None = None, site: Site | None = None) -> None:
        """`grid` and `site` stand in for the setup's."""
        site = site or setup.site
        self.grid = grid = grid or setup.grid
        zones = Image.new("1", grid.cells.shape[::-1])
        for polygon in site.keep_out.values():
            corners = [(column, row) for row, column in np.rint(grid.to_cells(polygon)).tolist()]
            ImageDraw.Draw(zones).polygon(corners, fill=1, outline=1)
        free = (grid.cells == FREE) & ~np.asarray(zones)
        if voxels := site.voxels:
            free &= ~voxels.on(grid, voxels.covered)
        self.clearances = _distances(free)
        """Each cell's distance to the nearest obstacle in metres, (rows, columns)."""
        self.clearances -= 0.5
        self.clearances *= grid.resolution
        self.clearances.clip(0, FAR_M, out=self.clearances)
        for box in site.boxes().values():
            window, centres = grid.around(box, FAR_M)
            near = self.clearances[window]
            np.minimum(near, box.footprint_distance(centres), out=near)
        self._doors = [front.outside(1) for front in articulations(site).values()]

    @cached_property
    def coarse(self) -> "Floor":
        """The same floor with cells of about COARSE_M, for searches over many of them."""
        grid, coarse = self.grid, copy.copy(self)
        step = max(round(COARSE_M / grid.resolution), 1)
        back = (1 - step) * grid.resolution / 2
        origin = grid.origin.compose(Pose2D(back, back))
        coarse.grid = Grid(grid.cells[::step, ::step], step * grid.resolution, origin)
        coarse.clearances = np.ascontiguousarray(self.clearances[::step, ::step])
        return coarse

    def roomy(self, radius: float) -> Array:
        """Return the centres (n, 2) of the cells with a clearance of more than `radius`."""
        return self.grid.centres(self.clearances > radius)

    def clearance(self, points: ArrayLike) -> Array:
        """Return the distance from map points (..., 2) to any obstacle. It is zero off the map."""
        cells = self.grid.to_cells(points)
        flat = ndimage.map_coordinates(self.clearances, cells.reshape(-1, 2).T, order=1)
        return flat.reshape(cells.shape[:-1])

    def door_clearance(self, points: Array) -> Array:
        """Return the distance to any drawer or door if open. The lidar is too low to see them."""
        far = np.full(points.shape[:-1], np.inf)
        return np.min([far, *(door.footprint_distance(points) for door in self._doors)], axis=0)

    @property
    def roomiest(self) -> Array:
        """The point that is furthest from every obstacle."""
        return self.grid.to_points(
            np.unravel_index(self.clearances.argmax(), self.clearances.shape)
        )


def _distances(mask: Array) -> Array:
    """Return how many cells each cell of a mask is from its edge, or from that of the grid."""
    import cv2  # The agent imports this module at its start, and seldom needs a Floor.

    padded = np.pad(mask, 1).view(np.uint8)
    rough = cv2.distanceTransform(padded, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)[1:-1, 1:-1]
    exact = np.square(rough, dtype=float)  # The square of a distance is a whole number.
    return np.sqrt(np.rint(exact, out=exact), out=exact)
