"""Finding where someone may be on a bed, a sofa or a chair: any part not just seen to be level."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from kcare_core.config.site import Site
from kcare_core.geometry import Array, Box, apply
from kcare_core.home.hazards import is_seat
from safety_monitor.senses.legs import COLUMN_M, WATCHED_M

SEEN_S, ANEW_S = 60.0, 0.2
BORDER_M = 0.26
"""A back or an arm rest may take this much of each side, or a third of the piece."""
BUMP_M, LEVEL_SHARE = 0.07, 0.1
"""A patch may be a body if it is BUMP_M above the LEVEL_SHARE quantile of the patches' heights."""
ABOVE_M, SEATED_M = 0.03, 1.35


@dataclass
class _Seat:
    box: Box
    surface: bool
    """Whether the site gives the height of its top, as for a place."""
    centres: Array
    inner: Array
    heights: Array
    stamps: Array
    columns: Array
    made: float = -math.inf
    """When `columns` were worked out."""


class Seats:
    """A height map of each of the site's beds and seats. Points are in the map frame."""

    def __init__(self, site: Site) -> None:
        names = (name for name in (*site.places, *site.furniture) if is_seat(site, name))
        self._seats = [_patched(site.box(name), name in site.places) for name in names]

    def see(self, points: Array, stamp: float) -> None:
        """Update the heights from `points`, all those of an image that are not robot or load."""
        for seat in self._seats:
            over = points[seat.box.footprint_distance(points) < 0]
            local = apply(seat.box.pose.inverse().matrix(), over)[:, :2] + seat.box.half_size[:2]
            shape = seat.heights.shape
            cells = tuple((local / (2 * seat.box.half_size[:2]) * shape).astype(int).T)
            seat.heights[cells], seat.stamps[cells] = 0.0, stamp
            np.maximum.at(seat.heights, cells, over[:, 2])

    def columns(self, base: Array, now: float) -> Array:
        """Return x, y and the height up to which a body may be, for the seats near the base."""
        near = [s for s in self._seats if s.box.footprint_distance(base) < WATCHED_M]
        for seat in near:
            if not 0 <= now - seat.made < ANEW_S:
                seat.columns, seat.made = _columns(seat, now), now
        return np.vstack([np.empty((0, 3)), *(seat.columns for seat in near)])

    def over_furniture(self, point: Array) -> bool:
        """Whether a point is over a seat whose box says nothing of where its top is."""
        return any(not s.surface and s.box.footprint_distance(point) < 0 for s in self._seats)


def _patched(box: Box, surface: bool) -> _Seat:
    size = 2 * box.half_size[:2]
    counts = np.ceil(size / COLUMN_M).astype(int)
    local = (np.moveaxis(np.indices(counts), 0, -1) + 0.5) * size / counts - size / 2
    inner = (np.abs(local) <= size / 2 - np.minimum(BORDER_M, size / 3)).all(axis=-1)
    centres = apply(box.pose.matrix(), np.pad(local, ((0, 0), (0, 0), (0, 1))))[..., :2]
    never = np.full(counts, -math.inf)
    return _Seat(box, surface, centres, inner, np.zeros(counts), never, np.empty((0, 3)))


def _columns(seat: _Seat, now: float) -> Array:
    seen = now - seat.stamps < SEEN_S
    level = seat.box.top
    if not seat.surface and (seen & seat.inner).any():
        level = float(np.quantile(seat.heights[seen & seat.inner], LEVEL_SHARE))
    # A patch that no ray met, between two that one did, is too small for anyone.
    unseen = ndimage.binary_opening(~seen, np.ones((2, 2), bool))
    tops = np.where(seen & (seat.heights > level + BUMP_M), seat.heights + ABOVE_M, 0.0)
    tops[unseen] = SEATED_M
    if not tops[seat.inner].any():
        return np.empty((0, 3))
    return np.column_stack([seat.centres[tops > 0], tops[tops > 0]])
