"""The space that a load may take: the points that are joined to the grip, and what is under them.

Points are in the grip frame, which moves with the tool. Its origin is the tool's centre. At the
grasp its z was up, and its y was level and across the fingers.
"""

from collections.abc import Iterable

import numpy as np
from scipy import ndimage
from scipy.spatial.distance import cdist

from kcare_core.geometry import Array, apply
from safety_monitor.geometry.shape import LONGEST_LOAD_M
from safety_monitor.senses.approach import FINE_M
from safety_monitor.senses.spatial_hash import first_in_each, keys
from safety_monitor.senses.view import DepthView

CELL_M = 0.0125
"""Seen from above, points in cells that touch are of one thing."""
LAYER_M = 0.01
MARGIN_M = 0.01
"""The box is this much larger than the points, except at its underside."""
FLAT_M, STEEP = 0.025, 0.5
"""Something lower than FLAT_M may pass between the rays of a coarse view.

It cannot if it is three cells broad, and the rays fall by STEEP for each metre.
"""
MOVED_M = 0.03
"""Once the load has moved this far, what came along can be told from what stayed."""
ALONG_POINTS, CLEARLY = 3, 4.0
"""A load grows by at least ALONG_POINTS points, whose depth changed by CLEARLY times the noise."""
STRAY_SHARE = 0.15
"""Of the points that seem to have come along, this share may be edges of what stayed."""
UNDER_SHARE, UNDER_POINTS, CENTRED_SHARE = 0.45, 2, 0.3
"""What bore a load shows UNDER_POINTS points within UNDER_SHARE of its width from under the grip.

Their mean is within CENTRED_SHARE of its width.
"""
THIN_REACH_M, SAME_PART_M, MAX_GLIMPSES = (0.14, 0.14, 0.02), 0.02, 200
"""A thin part is looked for within THIN_REACH_M of the box, along each of its axes."""
HIDDEN_CELLS = 2
"""The fingers hide up to twice this many cells between the grip and what is seen of a load."""
REACH_M = LONGEST_LOAD_M / 2
_SIDE = 2 * int(REACH_M / CELL_M) + 3
_MIDDLE = (_SIDE // 2, _SIDE // 2)
_AROUND = np.ones((3, 3), bool)
_FLAGS = ("coarse", "broad", "along")
"""A point's flags: a coarse view showed it, it is in a broad part, and it moved with the tool."""
_POINT = np.dtype([("at", float, 3), ("was", float, 3), *((flag, bool) for flag in _FLAGS)])
"""A point's record: where it is in the grip frame, where in odom it was first seen, and flags."""


class Extent:
    """The points that may be the load. It starts with all candidates, and later views refine it."""

    def __init__(self, width: float, depth: float, at: Array, was: Array, coarse: Array) -> None:
        """The load is `width` thick at the fingers, and reaches at most `depth` under them."""
        self._width, self._depth, self._stood = width, depth, -depth
        across = np.linspace(-width / 2, width / 2, int(width / CELL_M) + 2)
        self._grip = across[:, None] * (0, 1, 0)
        self._layers = np.arange(LAYER_M, depth - LAYER_M / 2, LAYER_M)
        self._free = np.zeros((_SIDE, _SIDE, len(self._layers)), bool)
        """For each cell, the layers under the fingers that have been seen free."""
        self._points = np.empty(0, _POINT)
        self._glimpses = np.empty((0, 6))
        """Points beside the load that may be of it, in the grip frame and in odom."""
        self._add(at, was, coarse, along=False)
        taken, cells = np.zeros((_SIDE, _SIDE), bool), _cells(self._points["at"])
        taken[cells] = True
        self._points["broad"] = ndimage.binary_opening(taken, _AROUND)[cells]

    def corners(self) -> tuple[Array, Array]:
        """Return the lowest and the highest corner of the box around the load."""
        points = np.vstack([self._grip, self._points["at"]])
        low, high = points.min(axis=0) - MARGIN_M, points.max(axis=0) + MARGIN_M
        low[2] = -self._depth
        return low, high

    @property
    def overshoot(self) -> float:
        """How far stray points have taken the box of a flat load under where it lay."""
        return max(self._depth + self._stood, 0.0) if -self._stood < FLAT_M / 2 else 0.0

    def carve(self, view: DepthView, grip: Array) -> None:
        """Drop what a view shows not to be there. `grip` is the grip frame's pose in odom."""
        points, (low, high) = self._points, self.corners()
        now, was = apply(grip, points["at"]), points["was"]
        left = np.linalg.norm(now - was, axis=1) > MOVED_M
        points["along"] |= left & view.free(was)
        rays, tall = now - view.pose[:3, 3], points["at"][:, 2] > self._stood + FLAT_M
        flat_on = points["broad"] & (-rays[:, 2] > STEEP * np.linalg.norm(rays, axis=1))
        doubted = ~points["along"] & left
        gone = view.free(now) & ((view.pitch(now) < FINE_M) | (doubted & (tall | flat_on)))
        behind = apply(np.linalg.inv(grip), was)
        clear = ((behind < low - MARGIN_M) | (behind > high + MARGIN_M)).any(axis=1)
        gone |= doubted & tall & clear & (np.abs(view.beyond(was, surely=False)) < 1)
        if gone.any():
            self._points = self._joined(points[~gone])
        self._carve_underside(view, grip)

    def grow(
        self, view: DepthView, grip: Array, seen: Array, before: DepthView, grip_before: Array
    ) -> None:
        """Add those of the points `seen` that have moved with the tool since an earlier view."""
        at, (low, high) = apply(np.linalg.inv(grip), seen), self.corners()
        was = apply(grip_before, at)
        along = np.linalg.norm(seen - was, axis=1) > MOVED_M
        along &= np.abs(before.beyond(was, surely=False)) < 2
        earlier = before.beyond(seen)
        stood = np.abs(before.beyond(seen, surely=False)) < CLEARLY
        along &= (earlier > CLEARLY) | (~stood & (view.beyond(was) > CLEARLY))
        along &= np.abs(at).max(axis=1) < REACH_M
        outside = ((at < low) | (at > high)).any(axis=1)
        # Those inside count too, since the closing fingers may have turned the load in its box.
        along &= ~outside | ((along & outside).sum() >= ALONG_POINTS)
        if not along.any():
            return
        things = _things(np.vstack([self._grip, self._points["at"], at[along]]), HIDDEN_CELLS)
        along[along] = things[_cells(at[along])] == things[_MIDDLE]
        self._add(at[along], was[along], view.pitch(seen[along]) > FINE_M, along=True)
        lowest = self._points["at"][self._points["along"], 2].min(initial=0)
        if -lowest > self._depth + LAYER_M:
            self._depth = MARGIN_M - lowest

    def gather(
        self, view: DepthView, grip: Array, seen: Array, earlier: Iterable[DepthView]
    ) -> None:
        """Add a part that is so thin that it shows only now and then, as a shaft or a blade does.

        It turns up where there was nothing, twice at one place of the grip frame and two of odom.
        """
        at, (low, high) = apply(np.linalg.inv(grip), seen), self.corners()
        beside = np.maximum(low - at, at - high)
        near = (beside.max(axis=1) > 0) & (beside < THIN_REACH_M).all(axis=1)
        near[near] = np.any([before.free(seen[near]) for before in earlier], axis=0)
        if not near.any():
            return
        new, old = np.hstack([at[near], seen[near]]), self._glimpses
        same = cdist(new[:, :3], old[:, :3]) < SAME_PART_M
        same &= cdist(new[:, 3:], old[:, 3:]) > MOVED_M + SAME_PART_M
        self._glimpses = np.vstack([new, old])[:MAX_GLIMPSES]
        if len(part := np.vstack([new[same.any(axis=1)], old[same.any(axis=0)]])):
            self._add(part[:, :3], part[:, 3:], view.pitch(part[:, 3:]) > FINE_M, along=True)

    def stood_on(self, left: Array) -> None:
        """Raise the load's underside to the points `left` behind where it stood, which bore it.

        They are in the grip frame as it was at the grasp. This way, the top block of a tower is not
        taken to reach down to the table.
        """
        under = np.hypot(*left[:, :2].T) < max(UNDER_SHARE * self._width, CELL_M)
        if under.sum() < UNDER_POINTS:
            return
        if np.hypot(*left[under, :2].mean(axis=0)) > max(CENTRED_SHARE * self._width, CELL_M / 2):
            return  # They are the side of a neighbour that it touched.
        heights, depth = self._points["at"][:, 2], MARGIN_M / 2 - float(left[under, 2].min())
        deeper = heights[self._points["along"]] < -depth - LAYER_M
        if 0 < depth < self._depth and deeper.sum() <= STRAY_SHARE * len(deeper):
            self._depth, self._points = depth, self._joined(self._points[heights > -depth])

    def _add(self, at: Array, was: Array, coarse: Array, along: bool) -> None:
        new = np.zeros(len(at), _POINT)
        new["at"], new["was"], new["coarse"], new["along"] = at, was, coarse, along
        points = self._joined(np.append(new[np.abs(at).max(axis=1) < REACH_M], self._points))
        cubes = 2 * keys(points["at"], CELL_M) + points["coarse"]
        self._points = points[first_in_each(cubes)]

    def _joined(self, points: Array) -> Array:
        """Keep those that hang together with the grip, or with what has come along."""
        far_reaching = np.vstack([self._grip, points["at"][points["coarse"]]])
        things = _things(far_reaching, 1, points["at"])
        owners = things[_cells(points["at"])]
        return np.asarray(points[np.isin(owners, [things[_MIDDLE], *owners[points["along"]]])])

    def _carve_underside(self, view: DepthView, grip: Array) -> None:
        """Raise the load's underside to the first layer seen free under every part of it."""
        points = np.vstack([self._grip, self._points["at"]])
        if not len(self._layers) or view.pitch(grip[None, :3, 3])[0] > max(self._width, FINE_M):
            return
        tops = points[first_in_each(keys(points[:, :2], CELL_M))]
        samples = tops[:, None] * (1, 1, 0) - self._layers[:, None] * (0, 0, 1)
        cells = _cells(tops)
        self._free[cells] |= view.free(apply(grip, samples.reshape(-1, 3))).reshape(len(tops), -1)
        # The fingers may be above a thin load, and what came along is surely a part of it.
        heights = self._points["at"][:, 2]
        surely = heights[self._points["along"]].min(initial=heights.max(initial=-self._depth))
        ends = self._layers[self._free[cells].all(axis=0) & (self._layers > -surely)]
        if len(ends) and ends[0] < self._depth:
            self._depth = float(ends[0])
            self._points = self._joined(self._points[heights > -self._depth])


def _things(points: Array, reach: int, others: Array | None = None) -> Array:
    """Number the patches of cells that `others`, and `reach` cells around `points`, take."""
    taken = np.zeros((_SIDE, _SIDE), bool)
    taken[_cells(points)] = True
    taken = ndimage.binary_dilation(taken, _AROUND, reach)
    if others is not None:
        taken[_cells(others)] = True
    return np.asarray(ndimage.label(taken, _AROUND)[0])


def _cells(points: Array) -> tuple[Array, Array]:
    rows, columns = np.floor(points[:, :2] / CELL_M).astype(int).T + _SIDE // 2
    return rows, columns
