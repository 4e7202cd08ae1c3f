"""How much room there is on the floor, by the map and the site."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw
from scipy import ndimage

from kcare_core.config.grid import FREE
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array
from kcare_core.home.articulation import articulations

AT_PLACE_M = 0.95
"""`robot_at` holds when the middle of the base is this close to the edge of a place or person."""


class Floor:
    """A map of the distance to the nearest wall, furniture, seat, keep-out or unmapped space."""

    def __init__(self, setup: Setup) -> None:
        self.grid = grid = setup.grid
        self.points = grid.centres()
        """The centre of each cell in the map frame, (rows, columns, 2)."""
        zones = Image.new("1", grid.cells.shape[::-1])
        for polygon in setup.site.keep_out.values():
            corners = [(column, row) for row, column in np.rint(grid.to_cells(polygon)).tolist()]
            ImageDraw.Draw(zones).polygon(corners, fill=1, outline=1)
        free = np.pad((grid.cells == FREE) & ~np.asarray(zones), 1)
        cells = ndimage.distance_transform_edt(free)[1:-1, 1:-1]
        self.clearances: Array = np.maximum(cells - 0.5, 0) * grid.resolution
        """Each cell's distance to the nearest obstacle in metres, (rows, columns)."""
        for box in setup.site.boxes().values():
            self.clearances = np.minimum(self.clearances, box.footprint_distance(self.points))
        self.door_clearances = np.full(grid.cells.shape, np.inf)
        """Each cell's distance to any drawer or door if open. The lidar is too low to see them."""
        for front in articulations(setup.site).values():
            away = front.outside(1).footprint_distance(self.points)
            self.door_clearances = np.minimum(self.door_clearances, away)

    def clearance(self, points: ArrayLike) -> Array:
        """Return the distance from map points (..., 2) to any obstacle. It is zero off the map."""
        return self.read(self.clearances, points)

    def read(self, values: Array, points: ArrayLike, outside: float = 0.0) -> Array:
        """Interpolate `values`, one for each cell, at map points (..., 2)."""
        cells = self.grid.to_cells(points)
        flat = ndimage.map_coordinates(values, cells.reshape(-1, 2).T, order=1, cval=outside)
        return flat.reshape(cells.shape[:-1])
