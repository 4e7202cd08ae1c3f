"""Where there is room on the true floor of a home, and whether something there bars a way."""

import math

import numpy as np
from scipy import ndimage

from kcare_core.codes import ConfigError
from kcare_core.config.grid import FREE, Grid
from kcare_core.config.site import SEATED_AHEAD, SEATED_SIZE
from kcare_core.geometry import Array, Box, Pose2D

PASSING_M, TRIES = 0.375, 200
"""A way needs PASSING_M on each side."""
BLOCKED_M2 = 1.5
"""A chair, a bag or the resident's seat takes no more than this from where one can walk."""


def clearances(grid: Grid, *boxes: Box) -> Array:
    """Return how far each cell is from all that is on the grid, and from the boxes."""
    room = grid.resolution * ndimage.distance_transform_edt(grid.cells == FREE)
    for box in boxes:
        window, centres = grid.around(box, 1.0)
        room[window] = np.minimum(room[window], box.footprint_distance(centres))
    return room


def walkable_in(room: Array) -> Array:
    """Return the largest connected part of the floor with clearances for a way."""
    regions, _ = ndimage.label(room >= PASSING_M - 0.05)  # The grid draws all a little too thick.
    return regions == 1 + np.bincount(regions.ravel())[1:].argmax()


def value_at(grid: Grid, values: Array, pose: Pose2D) -> float:
    return float(ndimage.map_coordinates(values * 1.0, grid.to_cells([pose[:2]]).T, order=0)[0])


def seat_box(seat: Pose2D) -> Box:
    return Box(seat.compose(Pose2D(SEATED_AHEAD)), *SEATED_SIZE[:2], 0, SEATED_SIZE[2])


def choose_seat(
    grid: Grid, places: list[Box], rng: np.random.Generator, apart_m: float = 1.5
) -> Pose2D:
    """Return a seat with its back to a wall or to furniture, and room before it."""
    room = clearances(grid)
    walkable = walkable_in(room)
    for x, y in rng.permutation(grid.centres(walkable & (np.abs(room - 0.55) < 0.05)))[
        :TRIES
    ].tolist():
        poses = (Pose2D(x, y, yaw) for yaw in np.linspace(0, math.tau, 24).tolist())
        seat = max(poses, key=lambda pose: value_at(grid, room, pose.compose(Pose2D(0.5))))
        if (
            value_at(grid, room, seat.compose(Pose2D(1.3))) > 1.0
            and all(box.footprint_distance((x, y)) > apart_m for box in places)
            and not blocks_way(grid, walkable, clearances(grid, seat_box(seat)), 2 * BLOCKED_M2)
        ):
            return seat
    raise ConfigError("the house has no room for the resident's seat")


def blocks_way(grid: Grid, walkable: Array, room: Array, most_m2: float) -> bool:
    """Return whether the clearances `room` cut off more than `most_m2` of what was walkable."""
    return bool((walkable & ~walkable_in(room)).sum() * grid.resolution**2 > most_m2)
