"""Choosing where to go next, to see more of a home that is partly mapped."""

import numpy as np
from scipy import ndimage, spatial

from kcare_core.config.grid import FREE, UNKNOWN, Grid
from kcare_core.geometry import Array
from kcare_core.home.floor import Floor
from kcare_core.model.outline import Outline

PASSING_M, STANDING_M = 0.01, 0.15
"""The clearance beside the robot on the way, and around its circle at a viewpoint."""
FRONTIER_M, NEAR_FRONTIER_M, VISITED_M = 0.5, 1.0, 0.8
"""A frontier of FRONTIER_M is visited to NEAR_FRONTIER_M, over VISITED_M from the way so far."""
_SIGHT = np.linspace(0, 1, 30)[:, None, None]


def standing_room(floor: Floor, outline: Outline, obstacles: Array, here: Array) -> Array:
    """Return the points (n, 2) that the robot can get to and turn at, nearest first."""
    radius, passing = outline.radius, outline.half_width + PASSING_M
    roomy = floor.clearances > passing
    points = floor.grid.centres(roomy)
    room = np.minimum(floor.clearances[roomy], distances(points, obstacles, radius + STANDING_M))
    roomy[roomy] = passable = room > passing
    if not len(points := points[passable]):
        return points
    regions, away = ndimage.label(roomy)[0][roomy], np.linalg.norm(points - here, axis=1)
    wanted = (regions == regions[away.argmin()]) & (room[passable] > radius + STANDING_M)
    return points[wanted][away[wanted].argsort()]


def at_frontier(grid: Grid, points: Array, visited: Array) -> Array:
    """Return which points (n, 2) are new, and near where free floor meets the unknown."""
    edge = (grid.cells == FREE) & ndimage.binary_dilation(grid.cells == UNKNOWN)
    labels, _ = ndimage.label(edge, np.ones((3, 3)))
    frontiers = grid.centres(
        edge & (np.bincount(labels.ravel()) * grid.resolution > FRONTIER_M)[labels]
    )
    near = distances(points, frontiers, NEAR_FRONTIER_M) < NEAR_FRONTIER_M
    return near & (distances(points, visited, VISITED_M) > VISITED_M)


def in_sight(floor: Floor, points: Array, stops: list[Array], within: float) -> Array:
    """Return which points (n, 2) are this near one of the stops, with nothing mapped between."""
    seen = np.zeros(len(points), bool)
    for stop in stops:
        near = ~seen & (np.linalg.norm(points - stop, axis=1) < within)
        seen[near] = (floor.clearance(stop + _SIGHT * (points[near] - stop)) > 0).all(axis=0)
    return seen


def distances(points: Array, others: Array, most: float) -> Array:
    """Return each point's distance to the nearest of `others`, or infinity well beyond `most`."""
    return np.asarray(spatial.cKDTree(others).query(points, distance_upper_bound=2 * most)[0])
