"""Separating objects that touch, along the creases and the steps in depth between them."""

import itertools
from functools import cached_property

import cv2
import numpy as np
from scipy.spatial import cKDTree

from kcare_core.geometry import Array
from vision_bridge.shapes import palette
from vision_bridge.shapes.points import PointImage, noise_of

SPAN, CREASE, STEP = 2, 0.35, 3.0
"""Edge thresholds for depths that are compared SPAN pixels apart.

CREASE is a crease's depth and STEP a step's height, as multiples of the distance between those
pixels.
"""
LEAST_PIXELS, SAMPLES, MAX_PATCHES = 10, 300, 16
LEAST_M, BULKY_M = 0.035, 0.035
"""An object is at least LEAST_M long or high. A bulky one exceeds BULKY_M every way."""
GROUNDED_M = 0.025
"""A part that is nowhere this near the surface hangs from the other, as a handle does."""
OVERLAP, ALIKE, CORE_SHARE = 0.3, 0.65, 0.18
FILLED = 0.6
"""A solid part fills this share of its outline in the image. Half a pair of glasses does not."""
SLENDER, HANDLE_M, END_SHARE, ASIDE_M = 2.5, 0.05, 0.25, 0.008
CONTACT_M, LEVEL_M, SPECK_M = 0.005, 0.012, 0.02
FLAT_M, HOLE_M = 0.04, 0.06
"""Parts lower than FLAT_M may be one object across a gap of HOLE_M, where depth is missing."""
RIM_M, ROUND_SHARE = 0.015, 0.12
NECK_SHARE, NECKED_M = 0.7, 0.032


def touching_things(image: PointImage, pixels: Array, level: float) -> list[Array]:
    """Split pixels into those of each object. `level` is the height of their surface."""
    parts = [_Part(image, patch, level) for patch in _patches(image, pixels)]
    while len(parts) > 1:
        pairs = sorted(itertools.combinations(parts, 2), key=lambda pair: _merge_distance(*pair))
        if not (pair := next((pair for pair in pairs if _are_one(*pair)), None)):
            break
        joined = _Part(image, np.append(pair[0].pixels, pair[1].pixels), level)
        parts = [joined, *(part for part in parts if part not in pair)]
    return [np.sort(each.pixels) for part in parts for each in _by_color(image, part, level)]


def _by_color(image: PointImage, part: "_Part", level: float) -> list["_Part"]:
    """Split a part into two bulky objects of different colours and heights, if it is two.

    A stereo camera smooths over the step between two objects, which their colours still show.
    """
    if not part.bulky or part.length < 2 * BULKY_M or len(part.pixels) < 4 * SAMPLES:
        return [part]
    shades = palette.shades(image.color.reshape(-1, 3)[part.pixels])
    shades = shades - shades.mean(axis=0)
    sides = shades @ np.linalg.eigh(np.cov(shades.T))[1][:, -1] > 0
    cores = [_largest_patch(image, part.pixels[side]) for side in (sides, ~sides)]
    if min(map(len, cores)) < CORE_SHARE * len(part.pixels):
        return [part]
    one, other = (_Part(image, core, level) for core in cores)
    if abs(one.top - other.top) < BULKY_M or not (one.bulky and other.bulky):
        return [part]
    if palette.likeness(one.palette, other.palette) > ALIKE or _share_ground(one, other):
        return [part]
    points = image.points.reshape(-1, 3)[part.pixels] - np.array([*image.eye[:2], level])
    nearer = one.tree.query(points)[0] < other.tree.query(points)[0]
    return [_Part(image, part.pixels[side], level) for side in (nearer, ~nearer)]


def _largest_patch(image: PointImage, pixels: Array) -> Array:
    """Return the largest connected patch of these pixels, without its fringe."""
    mask = np.zeros(image.depth.shape, np.uint8)
    mask.flat[pixels] = 1
    labels = cv2.connectedComponents(cv2.erode(mask, np.ones((5, 5), np.uint8)))[1].ravel()[pixels]
    return pixels[(labels == np.bincount(labels, labels > 0, 2).argmax()) & (labels > 0)]


def _patches(image: PointImage, pixels: Array) -> list[Array]:
    """Return the smooth, convex patches. Each pixel of a crease goes to the nearest patch."""
    rows, columns = np.divmod(pixels, image.depth.shape[1])
    inside = rows - rows.min() + SPAN, columns - columns.min() + SPAN
    depth = np.full(
        (np.ptp(rows) + 2 * SPAN + 1, np.ptp(columns) + 2 * SPAN + 1), np.nan, np.float32
    )
    depth[inside] = here = image.depth.ravel()[pixels]
    smooth, span = np.ones(len(pixels), bool), SPAN * here / image.focal[0]
    for down, right in ((0, SPAN), (SPAN, 0), (SPAN, SPAN), (SPAN, -SPAN)):
        one, other = (depth[inside[0] + way * down, inside[1] + way * right] for way in (1, -1))
        apart = span * np.hypot(down, right) / SPAN
        smooth &= ~(here - (one + other) / 2 > CREASE * apart + noise_of(here) / 3)
        smooth &= ~(np.fmax(here - one, here - other) > STEP * apart + noise_of(here))
    mask = np.zeros(depth.shape, np.uint8)
    mask[inside] = smooth
    labels = cv2.connectedComponents(mask, connectivity=4)[1][inside]
    counts = np.bincount(labels) * (np.arange(labels.max() + 1) > 0)
    kept = [label for label in np.argsort(-counts)[:MAX_PATCHES] if counts[label] >= LEAST_PIXELS]
    if len(kept) < 2:
        return [pixels]
    points, known = image.points.reshape(-1, 3)[pixels], np.isin(labels, kept)
    labels[~known] = labels[known][cKDTree(points[known]).query(points[~known])[1]]
    return [pixels[labels == label] for label in kept]


class _Part:
    def __init__(self, image: PointImage, pixels: Array, level: float) -> None:
        few, self.pixels = np.sort(pixels)[:: len(pixels) // SAMPLES + 1], pixels
        self.points = image.points.reshape(-1, 3)[few] - np.array([*image.eye[:2], level])
        self.palette = palette.palette_of(image.color.reshape(-1, 3)[few])
        flat, heights = self.points[:, :2], self.points[:, 2]
        self.top, self.hangs = heights.max(), np.quantile(heights, 0.03) > GROUNDED_M
        self.axes = axes = np.linalg.eigh(np.cov(flat.T))[1]
        self.middle = flat.mean(axis=0)
        self.along, (self.width, self.length) = flat @ axes[:, 1], np.ptp(flat @ axes, axis=0)
        self.outline = cv2.convexHull((1000 * flat).astype(np.float32))
        self._gaps: dict[_Part, Array] = {}
        spots = np.column_stack(np.divmod(pixels, image.depth.shape[1])).astype(np.int32)
        self.solid = len(pixels) > FILLED * cv2.contourArea(cv2.convexHull(spots))

    @property
    def bulky(self) -> bool:
        return bool(min(self.width, self.top) > BULKY_M)

    @cached_property
    def tree(self) -> cKDTree:
        return cKDTree(self.points)

    def gaps(self, other: "_Part") -> Array:
        """Return the distance from each of its points to the other part."""
        if other not in self._gaps:
            self._gaps[other] = other.tree.query(self.points)[0]
        return self._gaps[other]

    def gap(self, other: "_Part") -> float:
        return float(self.gaps(other).min())

    def contact(self, other: "_Part") -> Array:
        """Return its points that are within CONTACT_M of being the nearest to the other part."""
        return self.points[self.gaps(other) < self.gap(other) + CONTACT_M]

    def is_handle_of(self, other: "_Part") -> bool:
        """Whether it is slender and points at the middle of the other, from its end."""
        if self.length < SLENDER * self.width or self.width > HANDLE_M:
            return False
        proximity = self.contact(other)[:, :2].mean(axis=0) @ self.axes[:, 1]
        share = (proximity - self.along.min()) / max(self.length, 1e-6)
        aside = abs((other.middle - self.middle) @ self.axes[:, 0])
        breadth = np.ptp(other.points[:, :2] @ self.axes[:, 0])
        return bool(not END_SHARE < share < 1 - END_SHARE and aside < ASIDE_M + breadth / 6)


def _merge_distance(one: _Part, other: _Part) -> float:
    """Return the gap between two parts, plus a penalty for unlike colours.

    So a part that touches two others joins the one of its own colour.
    """
    return one.gap(other) + GROUNDED_M * (1 - palette.likeness(one.palette, other.palette))


def _share_ground(one: _Part, other: _Part) -> bool:
    shared = cv2.intersectConvexConvex(one.outline, other.outline)[0]
    return shared > OVERLAP * min(cv2.contourArea(part.outline) for part in (one, other))


def _share_rim(one: _Part, other: _Part) -> bool:
    """Whether their tops are arcs of one circle, as a mug's near wall and its far wall are."""
    top = max(one.top, other.top)
    arcs = [part.points[part.points[:, 2] > top - RIM_M, :2] for part in (one, other)]
    if min(map(len, arcs)) < LEAST_PIXELS:
        return False
    rim = np.vstack(arcs)
    centre = np.linalg.lstsq(np.insert(2 * rim, 2, 1, axis=1), np.square(rim).sum(axis=1))[0][:2]
    radii = np.linalg.norm(rim - centre, axis=1)
    return bool(
        radii.std() < ROUND_SHARE * radii.mean() and radii.mean() < np.ptp(rim, axis=0).max()
    )


def _meet_at_a_neck(one: _Part, other: _Part) -> bool:
    """Return whether two parts touch only at a spot, as two round objects do.

    The parts of one object meet along their whole width.
    """
    widths = [np.ptp(a.contact(b)[:, :2], axis=0).max() for a, b in ((one, other), (other, one))]
    return bool(max(widths) < NECK_SHARE * min(one.width, other.width))


def _are_one(one: _Part, other: _Part) -> bool:
    """Return whether two parts belong to one object.

    Separate objects stand side by side, each on the surface, and each is of some size.
    """
    pair, flat = (one, other), max(one.top, other.top) < FLAT_M
    if one.gap(other) > (HOLE_M if flat else BULKY_M):
        return False
    if any(max(part.length, part.top) < LEAST_M or part.length < SPECK_M for part in pair):
        return True
    if any(part.hangs and part.width < BULKY_M for part in pair):
        return True
    alike = palette.likeness(one.palette, other.palette) > ALIKE
    if _share_ground(one, other) and (alike or (one.solid and other.solid)):
        return True
    if flat and (one.is_handle_of(other) or other.is_handle_of(one)):
        return True
    return alike and (_share_rim(one, other) or not _stand_apart(one, other))


def _stand_apart(one: _Part, other: _Part) -> bool:
    """Return whether two parts that have the same colours are separate objects."""
    pair, solid = (one, other), one.solid and other.solid
    if solid and one.bulky and other.bulky:
        return True
    sizeable = all(part.length > HANDLE_M for part in pair)
    if sizeable and (abs(one.top - other.top) > LEVEL_M or one.gap(other) > GROUNDED_M):
        return True
    return solid and min(one.top, other.top) > NECKED_M and _meet_at_a_neck(one, other)
