"""Planning the cheapest route across the floor for a round robot."""

import numpy as np
from scipy import ndimage, sparse, spatial
from scipy.sparse import csgraph

from kcare_core.geometry import Array
from kcare_core.home.floor import Floor

MARGIN_M = 0.01
SHIFT_M = 0.4
"""The length at each end of a shifted route that stays put. Moving aside takes as much again."""
COMFORT_M, DISCOMFORT_COST = 0.3, 6.0
"""A cell with less than COMFORT_M to spare costs up to DISCOMFORT_COST times more."""
ESCAPE_M = 0.4
"""This near its start, a route may be as tight as the start is."""
SPACING_M = 0.025
SMOOTHING_M = (0.2, 0.1, 0.05)
_MOVES = ((0, 1), (1, 0), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1))


def plan_route(
    floor: Floor, radius: float, obstacles: Array, start: Array, goal: Array
) -> Array | None:
    """Return a route of points (n, 2), SPACING_M apart, or None if there is none.

    It keeps clear of the floor's limits and of `obstacles`. It also keeps clear of where drawers
    and doors would stand open, unless no route does.
    """
    room = floor.clearances
    if len(obstacles):
        reach = 2 * (radius + COMFORT_M)
        distances, _ = spatial.cKDTree(obstacles).query(floor.points, distance_upper_bound=reach)
        room = np.minimum(room, distances)
    route = _route(floor, np.minimum(room, floor.door_clearances), radius, start, goal)
    return _route(floor, room, radius, start, goal) if route is None else route


def shifted(route: Array, left_m: float) -> Array:
    """Return the route moved left, except at its ends, so that a load to one side clears doors."""
    if not left_m or len(route) < 3:
        return route
    x, y = np.gradient(_smooth(route, SHIFT_M / SPACING_M / 2), axis=0).T
    along = SPACING_M * np.arange(len(route))
    share = np.clip(np.minimum(along, along[::-1]) / SHIFT_M - 1, 0, 1)
    return _resample(route + np.column_stack([-y, x]) * (left_m * share / np.hypot(x, y))[:, None])


def _route(floor: Floor, room: Array, radius: float, start: Array, goal: Array) -> Array | None:
    at_start, at_goal = floor.read(room, np.array([start, goal]))
    if at_goal < radius or at_start <= 0:
        return None
    half_cell = 0.75 * floor.grid.resolution
    needed = np.full(room.shape, radius + MARGIN_M)
    for end, there, around in ((start, at_start, ESCAPE_M), (goal, at_goal, 2 * half_cell)):
        near = np.linalg.norm(floor.points - end, axis=-1) < around
        needed[near] = np.minimum(needed[near], there - half_cell)
    tightness = np.clip(1 - (room - radius) / COMFORT_M, 0, None)
    costs = np.where(room >= needed, 1 + DISCOMFORT_COST * tightness**2, np.inf)
    cells = _search(costs, *np.rint(floor.grid.to_cells([start, goal])).astype(int))
    if cells is None:
        return None
    route = _resample(np.vstack([start, floor.grid.to_points(cells[1:-1]), goal]))
    tightest = floor.read(room, route).min()
    for width in SMOOTHING_M:
        smooth = _smooth(route, width / SPACING_M)
        if floor.read(room, smooth).min() >= min(tightest, radius + COMFORT_M / 2) - MARGIN_M:
            return _resample(smooth)
    return route


def _search(costs: Array, start: Array, goal: Array) -> Array | None:
    cells = np.argwhere(np.isfinite(costs))
    index = np.full(np.add(costs.shape, 4), -1)
    index[tuple(cells.T + 2)] = np.arange(len(cells))
    first, last = index[tuple(start + 2)], index[tuple(goal + 2)]
    if min(first, last) < 0:
        return None
    cost = costs[tuple(cells.T)]
    edges = []
    for move in _MOVES:
        neighbours = index[tuple((cells + move).T + 2)]
        here = np.flatnonzero(neighbours >= 0)
        there = neighbours[here]
        edges.append((np.hypot(*move) * (cost[here] + cost[there]), here, there))
    weights, sources, targets = map(np.concatenate, zip(*edges, strict=True))
    graph = sparse.csr_array((weights, (sources, targets)), shape=(len(cells), len(cells)))
    totals, towards = csgraph.dijkstra(graph, False, last, return_predecessors=True)
    if np.isinf(totals[first]):
        return None
    way = [first]
    while way[-1] != last:
        way.append(towards[way[-1]])
    return cells[way]


def _resample(points: Array) -> Array:
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1)))
    even = np.linspace(0, along[-1], int(along[-1] / SPACING_M) + 2)
    return np.column_stack([np.interp(even, along, axis) for axis in points.T])


def _smooth(route: Array, sigma: float) -> Array:
    """Return the route smoothed by a Gaussian. Mirroring it at its ends keeps them in place."""
    pad = int(4 * sigma) + 1
    padded = np.pad(route, ((pad, pad), (0, 0)), "reflect", reflect_type="odd")
    return ndimage.gaussian_filter1d(padded, sigma, axis=0)[pad:-pad]
