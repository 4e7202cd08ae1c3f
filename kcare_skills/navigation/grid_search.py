"""The cheapest way through some of a grid's cells, by Dijkstra's algorithm."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from kcare_core.geometry import Array

_MOVES = ((0, 1), (1, 0), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1))


def cheapest_way(cells: Array, costs: Array, start: Array, goal: Array) -> Array | None:
    """Return the cells (m, 2) from `start` to `goal`, or None if there is no way.

    `cells` (n, 2) are the rows and columns that may be used, in order, and each has a cost.
    """
    if not len(cells):
        return None
    flat = np.array([max(cells[:, 1].max(), start[1], goal[1]) + 3, 1])
    keys = cells @ flat

    def index(wanted: Array) -> Array:
        found = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
        return np.where(keys[found] == wanted, found, -1)

    first, last = index(np.array([start, goal]) @ flat)
    if min(first, last) < 0:
        return None
    edges = []
    for move in _MOVES:
        neighbours = index(keys + flat @ move)
        here = np.flatnonzero(neighbours >= 0)
        there = neighbours[here]
        edges.append((np.hypot(*move) * (costs[here] + costs[there]), here, there))
    weights, sources, targets = map(np.concatenate, zip(*edges, strict=True))
    graph = sparse.csr_array((weights, (sources, targets)), shape=(len(cells), len(cells)))
    totals, towards = csgraph.dijkstra(graph, False, last, return_predecessors=True)
    if np.isinf(totals[first]):
        return None
    way = [first]
    while way[-1] != last:
        way.append(towards[way[-1]])
    return cells[way]
