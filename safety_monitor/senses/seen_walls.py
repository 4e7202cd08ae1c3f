"""Telling walls from legs by their shape in the scan, for a robot that has no map yet.

Standing still never makes a wall of anything, since someone unconscious lies still too.
"""

import numpy as np
from scipy.spatial import cKDTree

from kcare_core.geometry import Array
from safety_monitor.senses.spatial_hash import first_in_each, keys

LEAST_M, STRAIGHT_M, GAP_M = 0.5, 0.025, 0.15
"""A wall is straight to within STRAIGHT_M over LEAST_M, with no gap of GAP_M. No leg is."""
STUB_M, STUB_STRAIGHT_M, STUB_GAP_M = 0.25, 0.02, 0.05
"""The same for a stub of a wall beside a door. It must join a wall, as legs in a skirt do not."""
WINDOWS, SAMPLES = (8, 12, 16, 24, 32, 48, 64, 128), 9
"""Runs of these numbers of echoes are tested, each at SAMPLES of them."""
THICK_M = 0.13
"""An echo this near a wall is a part of it, as its end in a doorway is."""
CELL_M, KEPT_S = 0.04, 60.0
SLIPPED_M = 0.08
"""A point stays while an echo is this near. In a doorway, the beams run along a wall's face."""


class SeenWalls:
    """The straight surfaces that the lidar has seen lately, as points in the odom frame."""

    def __init__(self) -> None:
        self.points, self._stamps = np.empty((0, 2)), np.empty(0)
        self._tree = self._faces = cKDTree(self.points)

    def update(self, echoes: Array, gone: Array, stamp: float) -> None:
        """Add the walls among `echoes` (n, 2), which are in beam order, and drop those `gone`."""
        gone = gone & (cKDTree(echoes).query(self.points)[0] > SLIPPED_M)
        kept, seen = ~gone & (stamp - self._stamps < KEPT_S), echoes[straight(echoes, self.points)]
        points = np.vstack([seen, self.points[kept]])
        stamps = np.append(np.full(len(seen), stamp), self._stamps[kept])
        first = first_in_each(keys(points, CELL_M))
        self.points, self._stamps = points[first], stamps[first]
        self._tree = cKDTree(self.points)
        self._faces = cKDTree(np.vstack([self.points, echoes[self.explain(echoes)]]))

    def explain(self, echoes: Array) -> Array:
        """Return which echoes (n, 2) are part of a wall."""
        return np.isfinite(self._tree.query(echoes, distance_upper_bound=THICK_M)[0])

    def under(self, points: Array, within: float) -> Array:
        """Return which points (n, 3) are this near being straight over an echo of a wall."""
        return np.isfinite(self._faces.query(points[:, :2], distance_upper_bound=within)[0])


def straight(echoes: Array, known: Array) -> Array:
    """Return which echoes (n, 2), in beam order, lie on a wall. `known` are points of others."""
    spots = echoes @ np.array([1, 1j])
    walls = _on_runs(spots, LEAST_M, STRAIGHT_M, GAP_M)
    stubs = _on_runs(spots, STUB_M, STUB_STRAIGHT_M, STUB_GAP_M) & ~walls
    runs = np.cumsum(np.abs(np.diff(spots[stubs], prepend=0)) > STUB_GAP_M)
    away = cKDTree(np.vstack([echoes[walls], known])).query(echoes[stubs])[0]
    walls[stubs] = np.isin(runs, runs[away < GAP_M])
    return walls


def _on_runs(spots: Array, least_m: float, straight_m: float, gap_m: float) -> Array:
    on_run = np.zeros(len(spots), bool)
    gaps = np.cumsum(np.abs(np.diff(spots, prepend=spots[:1])) > gap_m)
    for window in WINDOWS:
        first = np.arange(len(spots) - window)[:, None]
        run = spots[first + np.linspace(0, window, SAMPLES).astype(int)] - spots[first]
        length = np.abs(run[:, -1])
        level = np.abs((run * run[:, -1:].conj()).imag).max(axis=1) < straight_m * length
        whole = gaps[first[:, 0]] == gaps[first[:, 0] + window]
        on_run[first[level & whole & (length > least_m)] + np.arange(window + 1)] = True
    return on_run
