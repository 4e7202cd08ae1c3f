"""What depth has shown that the site does not explain. It is kept until it is seen to be gone."""

import numpy as np
from scipy.spatial import cKDTree

from kcare_core.geometry import Array
from safety_monitor.senses.cells import around, first_in_each, keys, look_up
from safety_monitor.senses.view import View

LET_GO, RAISED, OBJECT, LOOSE, DROP = range(5)
"""The last load, high over a place, low on one, anywhere else, and where the floor is missing."""
CUBE_M = np.array([0.015, 0.015, 0.015, 0.05, 0.05])
"""For each kind, one point is kept in a cube of this size."""
KEPT_S, KEPT_M, MAX_POINTS = 120.0, 3.5, 2500
BODY_CELL_M, BODY_POINTS = 0.2, 10
"""This many loose points over three cells by three may be a person."""
HEAD_M, HEAD_WIDTH_M = 0.28, 0.2
"""A head is within the first of the top of a body, and shows two points within the second."""
LIMB_M = 0.07
"""Points of one limb are at most this far apart."""


class Cloud:
    """Points are in the odom frame."""

    def __init__(self) -> None:
        self.points, self.stamps, self.kinds = np.empty((0, 3)), np.empty(0), np.empty(0, int)
        self.bodies = self.heads = np.empty(0, bool)
        """Which points may be a person, and a person's head."""

    def carve(self, view: View, base: Array) -> None:
        """Forget what is seen through, and a drop where there is floor after all."""
        gone, drops = view.free(self.points), self.kinds == DROP
        if drops.any():
            gone[drops] = np.abs(view.beyond(self.points[drops])) < 3
        gone |= view.stamp - self.stamps > KEPT_S
        self.keep(~gone & (np.abs(self.points[:, :2] - base).max(axis=1) < KEPT_M))

    def keep(self, which: Array) -> None:
        self.points, self.stamps = self.points[which], self.stamps[which]
        self.kinds, self.bodies, self.heads = (
            self.kinds[which],
            self.bodies[which],
            self.heads[which],
        )

    def add(self, points: Array, kinds: Array, stamp: float, base: Array) -> None:
        """Beyond MAX_POINTS, the furthest are forgotten."""
        stamps = np.append(np.full(len(points), stamp), self.stamps)
        points, kinds = np.vstack([points, self.points]), np.append(kinds, self.kinds)
        kept = first_in_each(len(CUBE_M) * keys(points / CUBE_M[kinds, None], 1.0) + kinds)
        if len(kept) > MAX_POINTS:
            away = np.hypot(*(points[kept, :2] - base).T)
            kept = kept[np.argpartition(away, MAX_POINTS)[:MAX_POINTS]]
        self.points, self.stamps, self.kinds = points[kept], stamps[kept], kinds[kept]
        self._find_bodies()

    def _find_bodies(self) -> None:
        loose, flat = self.kinds == LOOSE, keys(self.points[:, :2], BODY_CELL_M)
        self.bodies, self.heads = np.zeros((2, len(loose)), bool)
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
        # One point alone is the edge of a hand whose owner is hidden, and still counts as a body.
        high = self.points[self.heads]
        self.heads[self.heads] = cKDTree(high).query(high, [2])[0][:, 0] < HEAD_WIDTH_M
        # What lies on a table beside a person may be their hand.
        objects = np.flatnonzero(np.isin(self.kinds, (RAISED, OBJECT)) & ~loose)
        beside = look_up(cells, crowded, around(flat[objects]), False)
        self.bodies[objects] = beside.any(axis=1)

    def _limbs(self, loose: Array) -> Array:
        """Find what is as low as a tall object, but hangs together with something loose."""
        limbs, rest = np.zeros(len(loose), bool), np.flatnonzero(self.kinds == RAISED)
        edge = self.points[loose]
        while len(edge) and len(rest):
            near = cKDTree(edge).query(self.points[rest], distance_upper_bound=LIMB_M)[0] < LIMB_M
            limbs[rest[near]] = True
            edge, rest = self.points[rest[near]], rest[~near]
        return limbs
