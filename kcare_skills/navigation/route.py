"""Planning the cheapest route across the floor for a round robot."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import ndimage, spatial

from kcare_core.config.grid import Grid
from kcare_core.geometry import Array
from kcare_core.home.floor import Floor
from kcare_skills.navigation.corridors import corridors
from kcare_skills.navigation.grid_search import cheapest_way

MARGIN_M = 0.01
COMFORT_M, DISCOMFORT_COST = 0.3, 6.0
"""A cell with less than COMFORT_M to spare costs up to DISCOMFORT_COST times more."""
BETWEEN_M = 0.1
ESCAPE_M = 0.4
"""This near its start, a route may be as tight as the start is."""
SPACING_M = 0.025
SMOOTHING_M = (0.2, 0.1, 0.05)


def plan_route(
    floor: Floor,
    radius: float,
    obstacles: Array,
    start: Array,
    goal: Array,
    squeezed_m: float = 0.0,
) -> Array | None:
    """Return a route of points (n, 2), SPACING_M apart, or None if there is none.

    It keeps clear of the floor's limits and of `obstacles`. It also keeps clear of where drawers
    and doors would stand open, unless no route does. Between an obstacle and those limits, it keeps
    `squeezed_m` more from the limits.
    """
    tree, ends = spatial.cKDTree(obstacles), np.array([start, goal])

    def room(points: Array, doors: bool) -> Array:
        near = tree.query(points, distance_upper_bound=2 * (radius + COMFORT_M))[0]
        least = np.minimum(floor.clearance(points) - squeezed_m * (near < radius + BETWEEN_M), near)
        return np.minimum(least, floor.door_clearance(points)) if doors else least

    if room(goal[None], False)[0] < radius or room(start[None], False)[0] <= 0:
        return None
    for cells in corridors(floor.coarse, radius, ends):
        for doors in (True, False):
            route = _route(floor.coarse.grid, cells, partial(room, doors=doors), radius, ends)
            if route is not None:
                return route
    return None


def _route(
    grid: Grid, cells: Array, room_at: Callable[[Array], Array], radius: float, ends: Array
) -> Array | None:
    at_start, at_goal = room_at(ends)
    if at_goal < radius or at_start <= 0:
        return None
    points, half_cell = grid.to_points(cells), 0.75 * grid.resolution
    room, needed = room_at(points), np.full(len(points), radius + MARGIN_M)
    for end, there, around in ((ends[0], at_start, ESCAPE_M), (ends[1], at_goal, 2 * half_cell)):
        near = np.linalg.norm(points - end, axis=-1) < around
        needed[near] = np.minimum(needed[near], there - half_cell)
    wide = room >= needed
    costs = 1 + DISCOMFORT_COST * np.clip(1 - (room[wide] - radius) / COMFORT_M, 0, None) ** 2
    way = cheapest_way(cells[wide], costs, *np.rint(grid.to_cells(ends)).astype(int))
    if way is None:
        return None
    route = _resample(np.vstack([ends[0], grid.to_points(way[1:-1]), ends[1]]))
    tightest = room_at(route).min()
    for width in SMOOTHING_M:
        smooth = _smooth(route, width / SPACING_M)
        if room_at(smooth).min() >= min(tightest, radius + COMFORT_M / 2) - MARGIN_M:
            return _resample(smooth)
    return route


def _resample(points: Array) -> Array:
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1)))
    even = np.linspace(0, along[-1], int(along[-1] / SPACING_M) + 2)
    return np.column_stack([np.interp(even, along, axis) for axis in points.T])


def _smooth(route: Array, sigma: float) -> Array:
    """Return the route smoothed by a Gaussian. Mirroring it at its ends keeps them in place."""
    pad = int(4 * sigma) + 1
    padded = np.pad(route, ((pad, pad), (0, 0)), "reflect", reflect_type="odd")
    return ndimage.gaussian_filter1d(padded, sigma, axis=0)[pad:-pad]
