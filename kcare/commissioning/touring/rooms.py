"""Dividing a map into rooms at its doorways, and naming each by the furniture in it."""

import cv2
import numpy as np
from scipy import ndimage

from kcare_core.config.grid import FREE, Grid
from kcare_core.geometry import Array, Box, inside

OPENINGS_M = (DOORWAY_M := 1.15, 2.2, 3.6)
"""Rooms are joined by openings of up to one of these widths: whichever gives the most rooms."""
LEAST_M2, SMOOTH_M = 3.0, 0.15
SIGNS = {
    "bedroom": ("bed",),
    "living room": ("sofa", "coffee table"),
    "kitchen": ("counter",),
    "dining room": ("table",),
    "study": ("desk",),
}
"""The names of rooms, each with the furniture that shows it. The first that fits is taken."""


def find_rooms(grid: Grid, low: Array, furniture: list[Box]) -> list[Array]:
    """Return the corners (n, 2) of each room. The mask `low` and `furniture` are no walls."""
    floor = (grid.cells == FREE) | low
    for box in furniture:
        window, centres = grid.around(box, 0.0)
        floor[window] |= box.footprint_distance(centres) < 0
    floor = ndimage.binary_fill_holes(floor) & ~_partitions(floor, grid.resolution)
    room = grid.resolution * ndimage.distance_transform_edt(floor)
    divisions = (_divided(grid, floor, room, opening_m) for opening_m in OPENINGS_M)
    return max(divisions, key=len)


def _divided(grid: Grid, floor: Array, room: Array, opening_m: float) -> list[Array]:
    """Return the outlines of the parts of a floor that are joined by no wider an opening."""
    labels, count = ndimage.label(room > opening_m / 2)
    away, nearest = ndimage.distance_transform_edt(labels == 0, return_indices=True)
    labels = labels[tuple(nearest)] * (floor & (away * grid.resolution < opening_m) & (count > 0))
    rooms = []
    for number in np.flatnonzero(np.bincount(labels.ravel())[1:] * grid.resolution**2 > LEAST_M2):
        outlines, _ = cv2.findContours(
            (labels == number + 1).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        corners = cv2.approxPolyDP(
            max(outlines, key=cv2.contourArea), SMOOTH_M / grid.resolution, True
        )
        rooms += [grid.to_points(corners[:, 0, ::-1])] * (len(corners) > 2)
    return rooms


def _partitions(floor: Array, resolution: float) -> Array:
    """Return the holes in the floor that are longer than a doorway, and so may part two rooms."""
    labels, _ = ndimage.label(~floor)
    sides = [max(each.stop - each.start for each in w) for w in ndimage.find_objects(labels)]
    return np.asarray(np.append(False, np.multiply(sides, resolution) > DOORWAY_M)[labels])


def room_name(corners: Array, furniture: list[tuple[str, Box]]) -> str:
    """Return the likeliest name of a room, from the kinds and the boxes of the home's furniture."""
    kinds = {kind for kind, box in furniture if inside(corners, box.centre)}
    return next((name for name, signs in SIGNS.items() if kinds & {*signs}), "room")
