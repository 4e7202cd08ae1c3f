"""Remembering where cords lie on the floor, from one image to the next."""

import cv2
import numpy as np

from kcare_core.clustering import voxel_downsample
from kcare_core.config.site import Site
from kcare_core.geometry import Array, inside
from vision_bridge.cords import FloorLines
from vision_bridge.shapes.points import PointImage

KEPT_S = 120.0
"""How long a cord that is out of sight is remembered. The monitor forgets the floor as soon."""
SPACING_M, MAX_POINTS = 0.03, 1000
GONE_PIXELS, BARE = 25, 0.99
"""A cord is gone once the share BARE of a square this wide around it shows floor with no line."""


class CordMap:
    """The cords that lie on the floor, as points (n, 2) in the map."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.points, self._stamps = np.empty((0, 2)), np.empty(0)

    def update(self, image: PointImage, found: FloorLines, stamp: float) -> None:
        """Add the cords that an image shows, and drop those that it shows to be gone."""
        seen = outside_patterns(self._site, found.cords)
        shown = (found.floor & ~found.lines).astype(np.float32)
        bare = cv2.blur(shown, (GONE_PIXELS,) * 2, borderType=cv2.BORDER_CONSTANT) > BARE
        kept = ~_shown_in(bare, image, self.points) & (stamp - self._stamps < KEPT_S)
        points = np.vstack([seen, self.points[kept]])
        stamps = np.append(np.full(len(seen), stamp), self._stamps[kept])
        first = np.sort(voxel_downsample(np.insert(points, 2, 0, axis=1), SPACING_M)[0])
        self.points, self._stamps = points[first[:MAX_POINTS]], stamps[first[:MAX_POINTS]]


def outside_patterns(site: Site, points: Array) -> Array:
    for corners in site.floor_patterns.values():
        points = points[~inside(corners, points)]
    return points


def _shown_in(mask: Array, image: PointImage, points: Array) -> Array:
    """Return which points (n, 2) on the floor fall on a mask of the image."""
    columns, rows, _ = image.pixels_of(np.insert(points, 2, 0, axis=1))
    height, width = mask.shape
    return mask[rows.clip(0, height - 1).astype(int), columns.clip(0, width - 1).astype(int)]
