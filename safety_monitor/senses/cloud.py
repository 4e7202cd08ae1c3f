"""A point cloud of what depth has shown and the site does not explain.

A point is kept until it is seen to be gone.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.spatial import cKDTree

from kcare_core.geometry import Array
from safety_monitor.senses.spatial_hash import around, keys, look_up
from safety_monitor.senses.view import DepthView

LET_GO, RAISED, OBJECT, LOOSE, DROP = range(5)
"""The kinds of point: the last load, high over a place, low on one, elsewhere, or missing floor."""
CUBE_M = np.array([0.015, 0.015, 0.015, 0.05, 0.05])
"""For each kind, one point is kept in a cube of this size."""
KEPT_S, KEPT_M, MAX_POINTS = 120.0, 3.5, 2500
BODY_CELL_M, BODY_POINTS = 0.2, 10
"""This many loose points over three cells by three may be a person."""
HEAD_M, HEAD_WIDTH_M = 0.28, 0.2
"""A head is within HEAD_M of the top of a body, and shows two points within HEAD_WIDTH_M."""
CROWN_M = 0.12
BESIDE_M = 0.38
"""This near the middle of the base, a point is forgotten as soon as one ray passes it."""
SPECK_HEIGHT_M, SPECK_M = 0.06, 0.15
"""So is one that is lower than SPECK_HEIGHT_M, and has no other within SPECK_M."""
LIMB_M = 0.07
"""Points of one limb are at most this far apart."""
LYING_POINTS, LYING_M, LYING_GAP_M = 40, 0.7, 0.12
"""LYING_POINTS flat points over LYING_M, with no gap over LYING_GAP_M, may be a fallen person."""
LAP_M, UNDER_LAP_M, UNDER_SHARE = 0.48, 0.15, 0.7
"""A sitter's feet and chair have UNDER_SHARE within UNDER_LAP_M of being under what is over LAP_M.
"""
FOREARM_M, JOINED_M, ELBOW_M, ARM_M = 0.25, 0.035, 0.45, 1.0
"""The sizes by which something on a place is taken for a person's arm.

It is over FOREARM_M long with no gap over JOINED_M, and it ends within ELBOW_M of a body, or within
ARM_M if it has moved.
"""
WRIST_M = 0.12
"""Anything on a place that is this near a body may be its hand."""
MOVED_POINTS, MOVING_S = 6, 0.5
PET_POINTS, PET_S, PET_M, PET_HEIGHT_M = 20, 60.0, 0.28, 0.06
"""Something on a place that is over PET_M long and PET_HEIGHT_M high may be a pet.

It is taken to be one if PET_POINTS of its points arrived within PET_S.
"""


def _none(points: Array) -> Array:
    return np.zeros(len(points), bool)


class Cloud:
    """The remembered depth points in the odom frame, and which of them may be people or pets."""

    def __init__(self) -> None:
        self.points, self.stamps, self.kinds = np.empty((0, 3)), np.empty(0), np.empty(0, int)
        self.bodies = self.heads = self.lying = np.empty(0, bool)
        """Which points may be a person, a person's head, and a person on the floor."""
        self.pets = np.empty(0, bool)
        """Which points may be a pet that lies still on a place."""
        self.things = np.empty(0, bool)
        """Which loose points are small things on the floor, under the tool."""
        self._flat = np.empty(0, bool)
        """Which points are low, with nothing over them."""
        self._arrived = np.empty(0)
        """When each point came into space that had just been seen free."""

    def moving(self, now: float) -> Array:
        """Return which points arrived within the last MOVING_S."""
        return now - self._arrived < MOVING_S

    def arrivals(self, points: Array, were_free: Array) -> Array:
        """Return which of some points on places have come there, and were not merely missed."""
        if were_free.sum() >= MOVED_POINTS and len(self.points):
            were_free[were_free] = cKDTree(self.points).query(points[were_free])[0] > CUBE_M[OBJECT]
        return were_free & (were_free.sum() >= MOVED_POINTS)

    def carve(self, view: DepthView, base: Array) -> Array:
        """Forget what is seen through, and a drop where there is floor after all.

        Return those of the points that may have been a pet.
        """
        gone, drops = view.free(self.points), self.kinds == DROP
        if drops.any():
            gone[drops] = np.abs(view.beyond(self.points[drops])) < 3
        # Here the next pixel is the base itself, so the edge of a pet that has left would stay.
        beside = (self.kinds == LOOSE) & (np.hypot(*(self.points[:, :2] - base).T) < BESIDE_M)
        beside[self._specks()] = True
        gone[beside] = view.free(self.points[beside], surely=False)
        left = self.points[gone & self.pets]
        gone |= view.stamp - self.stamps > KEPT_S
        self.keep(~gone & (np.abs(self.points[:, :2] - base).max(axis=1) < KEPT_M))
        return left

    def _specks(self) -> Array:
        """Return the indices of the low points that are alone, as noise on a threshold is."""
        loose = np.flatnonzero(self.kinds == LOOSE)
        if not len(low := loose[self.points[loose, 2] < SPECK_HEIGHT_M]):
            return low
        second = cKDTree(self.points[loose]).query(self.points[low], [2])[0][:, 0]
        return low[second > SPECK_M]

    def keep(self, which: Array) -> None:
        """Keep only the points that the mask `which` selects."""
        vars(self).update({name: values[which] for name, values in vars(self).items()})

    def add(
        self,
        points: Array,
        kinds: Array,
        stamp: float,
        base: Array,
        flat: Array | bool = False,
        arrived: Array | bool = False,
        is_furniture: Callable[[Array], Array] = _none,
        is_thing: Callable[[Array], Array] = _none,
    ) -> None:
        """Add points, and find the bodies and pets anew. Beyond MAX_POINTS, the furthest go."""
        flat = np.append(np.zeros(len(points), bool) | flat, self._flat)
        arrived = np.append(np.where(arrived, stamp, np.full(len(points), -np.inf)), self._arrived)
        stamps = np.append(np.full(len(points), stamp), self.stamps)
        points, kinds = np.vstack([points, self.points]), np.append(kinds, self.kinds)
        cubes = len(CUBE_M) * keys(points / CUBE_M[kinds, None], 1.0) + kinds
        _, kept, owners = np.unique(cubes, return_index=True, return_inverse=True)
        np.maximum.at(arrived, kept[owners], arrived.copy())
        np.logical_or.at(flat, kept[owners], flat.copy())
        if len(kept) > MAX_POINTS:
            away = np.hypot(*(points[kept, :2] - base).T)
            kept = kept[np.argpartition(away, MAX_POINTS)[:MAX_POINTS]]
        self.points, self.stamps, self.kinds = points[kept], stamps[kept], kinds[kept]
        self._flat, self._arrived = flat[kept], arrived[kept]
        self.things = (loose := self.kinds == LOOSE).copy()
        self.things[loose] = is_thing(self.points[loose])
        self._find_bodies(loose & ~self.things & ~is_furniture(self.points))
        self._find_pets(stamp)

    def _find_bodies(self, loose: Array) -> None:
        flat = keys(self.points[:, :2], BODY_CELL_M)
        self.bodies, self.heads, self.lying = np.zeros((3, len(loose)), bool)
        if loose.sum() < BODY_POINTS:
            return
        loose |= self._limbs(loose)
        cells, owner, counts = np.unique(flat[loose], return_inverse=True, return_counts=True)
        crowded = look_up(cells, counts, around(cells), 0).sum(axis=1) >= BODY_POINTS
        heights, tops = self.points[loose, 2], np.zeros(len(cells))
        np.maximum.at(tops, owner, heights)
        for _ in range(2):  # As far as a seated person's knees are from their head.
            tops = look_up(cells, tops, around(cells), 0.0).max(axis=1)
        self.bodies[loose] = crowded[owner]
        self.heads[loose] = crowded[owner] & (heights > tops[owner] - HEAD_M)
        # What they hold up before them is as high as their chin, but not under their crown.
        crowns = self.points[loose][crowded[owner] & (heights > tops[owner] - CROWN_M), :2]
        self.heads[self.heads] = cKDTree(crowns).query(self.points[self.heads, :2])[0] < HEAD_M
        # One point alone is the edge of a hand whose owner is hidden, and still counts as a body.
        high = self.points[self.heads]
        self.heads[self.heads] = cKDTree(high).query(high, [2])[0][:, 0] < HEAD_WIDTH_M
        if self.bodies.any():
            objects = np.flatnonzero(np.isin(self.kinds, (RAISED, OBJECT)) & ~loose)
            self.bodies[self._arms_on_places(objects)] = True
        if len(low := np.flatnonzero(self.bodies & self._flat)) >= LYING_POINTS:
            laps = cKDTree(self.points[self.bodies & (self.points[:, 2] > LAP_M), :2])
            under = laps.query(self.points[low, :2])[0] < UNDER_LAP_M
            for piece, _ in pieces(self.points[low], LYING_GAP_M):
                long = len(piece) >= LYING_POINTS and _long_side(self.points[low[piece]]) > LYING_M
                self.lying[low[piece]] = long and under[piece].mean() < UNDER_SHARE

    def _find_pets(self, now: float) -> None:
        objects = np.flatnonzero(np.isin(self.kinds, (RAISED, OBJECT)))
        points, moved = self.points[objects], now - self._arrived[objects] < PET_S
        self.pets = np.zeros(len(self.kinds), bool)
        for piece, length in pieces(points, JOINED_M) if len(points) >= PET_POINTS else ():
            if length > PET_M and np.ptp(points[piece, 2]) > PET_HEIGHT_M:
                self.pets[objects[piece]] = True
                self.bodies[objects[piece]] |= moved[piece].sum() >= PET_POINTS

    def _arms_on_places(self, objects: Array) -> Array:
        """Find what is joined to a person, or is long and reaches towards one or has moved."""
        body, found = self.points[self.bodies], [objects[:0]]
        away = cKDTree(body[:, :2]).query(self.points[objects, :2], distance_upper_bound=ARM_M)[0]
        objects, away = objects[away < ARM_M], away[away < ARM_M]
        points, moved = self.points[objects], self._arrived[objects] > -np.inf
        if (away < ELBOW_M).any() or moved.any():
            joined = cKDTree(body).query(points, distance_upper_bound=WRIST_M)[0] < WRIST_M
            for piece, length in pieces(points, JOINED_M):
                reaches = away[piece].min() < ELBOW_M or moved[piece].sum() >= MOVED_POINTS
                if joined[piece].any() or (reaches and length > FOREARM_M):
                    found.append(objects[piece])
        return np.concatenate(found)

    def _limbs(self, loose: Array) -> Array:
        """Find what is as low as a tall object, but hangs together with something loose."""
        limbs, rest = np.zeros(len(loose), bool), np.flatnonzero(self.kinds == RAISED)
        edge = self.points[loose]
        while len(edge) and len(rest):
            near = cKDTree(edge).query(self.points[rest], distance_upper_bound=LIMB_M)[0] < LIMB_M
            limbs[rest[near]] = True
            edge, rest = self.points[rest[near]], rest[~near]
        return limbs


def _long_side(points: Array) -> float:
    """Return the longer side of the smallest rectangle around points, seen from above."""
    turned = (points[:, :2] @ (1, 1j))[:, None] * np.exp(1j * np.linspace(0, np.pi / 2, 16))
    sides = np.ptp([turned.real, turned.imag], axis=1)
    return float(sides[:, sides.prod(axis=0).argmin()].max())


def pieces(points: Array, gap: float) -> list[tuple[Array, float]]:
    """Return the indices of each group of points that has no wider gap, and its length."""
    pairs = cKDTree(points).query_pairs(gap, output_type="ndarray")
    joins = sparse.coo_matrix((np.ones(len(pairs)), pairs.T), (len(points), len(points)))
    count, labels = sparse.csgraph.connected_components(joins, directed=False)
    pieces = (np.flatnonzero(labels == label) for label in range(count))
    return [(each, float(np.hypot(*np.ptp(points[each, :2], axis=0)))) for each in pieces]
