"""The level surfaces that an image shows."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from kcare_core.clustering import clusters
from kcare_core.geometry import Array, Box
from vision_bridge.shapes.points import PointImage, noise_of

ACROSS, RANGE_M = 100, 2.2
"""Surfaces are sought among about this many pixels of each row, up to this far away."""
LEVEL, MAX_SLOPE = 0.9, 0.12
"""The least upward part of a level point's normal, and the most that a plane may slope."""
TRIALS, MAX_PLANES, LEAST_POINTS = 40, 8, 25
ON_M, GAP_M, RIM_M = 0.0025, 0.15, 0.035
LEAST_AREA_M2 = 0.1
"""The least area of a surface that the site lacks. A smaller patch is an object's top."""
FLOOR_M, HINT_HEIGHT_M, HINT_SIDE_M, HINT_SHARE = 0.1, 0.04, 0.04, 0.7


@dataclass(frozen=True)
class Hint:
    """A support surface as the site file gives it."""

    box: Box
    """The box on whose top objects stand."""
    walled: bool
    resting: bool = False
    """Whether it lies on another surface, as a tray does."""


@dataclass(frozen=True)
class Surface:
    """A nearly level support surface that was found in an image."""

    plane: Array
    """The coefficients (a, b, c) of its height, a * x + b * y + c."""
    outline: Array
    """The corners (n, 2) of the convex hull of what was seen of it, anticlockwise."""
    roughness: float
    """The deviation of its points from the plane, against the noise that was expected."""
    hint: Hint | None = None

    def heights(self, points: Array) -> Array:
        """Return the heights of points (..., 3) above the plane."""
        a, b, c = self.plane.tolist()
        return points[..., 2] - (a * points[..., 0] + b * points[..., 1] + c)

    def outside(self, points: Array) -> Array:
        """Return about how far points (n, 2 or 3) lie outside the outline; negative inside."""
        return _outside(self.outline, points)


def find_surfaces(image: PointImage, hints: Sequence[Hint], floor: bool = False) -> list[Surface]:
    """Return the raised support surfaces, or else those of the `floor`, lowest first.

    None is seen from below.
    """
    step = max(image.depth.shape[1] // ACROSS, 1)
    grid, depth = image.points[::step, ::step], image.depth[::step, ::step][1:-1, 1:-1].ravel()
    normals = np.cross(grid[1:-1, 2:] - grid[1:-1, :-2], grid[2:, 1:-1] - grid[:-2, 1:-1])
    level = (np.abs(normals[..., 2]) > LEVEL * np.linalg.norm(normals, axis=2)).ravel()
    points = grid[1:-1, 1:-1].reshape(-1, 3).astype(float)
    near = (depth < RANGE_M) & ((points[:, 2] > FLOOR_M) != floor) & (points[:, 2] < image.eye[2])
    points, level, noise = points[near], level[near], noise_of(depth[near])
    level[level] = ~image.on_robot(points[level])

    patches, rng = list[tuple[float, Surface, Array]](), np.random.default_rng(0)
    for _ in range(MAX_PLANES):
        if (plane := dominant_plane(points[level], ON_M + noise[level] / 2, rng)) is None:
            break
        off = points[:, 2] - points[:, :2] @ plane[:2] - plane[2]
        on = np.abs(off) < ON_M + noise
        own = np.flatnonzero(on & level)
        for patch in (own[group] for group in clusters(points[own], GAP_M, LEAST_POINTS)):
            # The normals at its edge are not level, so its edge is added again.
            if len(outline := _hull(points[patch])) < 3:
                continue
            outline = _hull(points[on][_outside(outline, points[on]) < RIM_M])
            roughness = 1.5 * float(np.median(np.abs(off[patch]) / noise[patch]))
            area = cv2.contourArea(outline.astype(np.float32))
            patches.append((area, Surface(plane, outline, roughness), points[patch]))
        level &= ~on
    return sorted(_chosen(patches, hints), key=lambda s: -s.heights(np.append(s.outline[0], 0)))


def dominant_plane(points: Array, tolerance: Array, rng: np.random.Generator) -> Array | None:
    """Fit the nearly level plane that most points lie on, by RANSAC, as a `Surface.plane`."""
    if len(points) < LEAST_POINTS:
        return None
    middle = points.mean(axis=0)
    rows, heights = np.column_stack([(points - middle)[:, :2], np.ones(len(points))]), points[:, 2]
    picks = rng.integers(len(points), size=(TRIALS, 3))
    planes = (np.linalg.pinv(rows[picks]) @ heights[picks, None])[..., 0]
    # Two steps of a surface, such as a table and a tray, are also fitted by a slope between them.
    flat = np.column_stack([np.zeros((TRIALS, 2)), heights[picks[:, 0]]])
    planes = np.vstack([flat, planes[np.hypot(*planes[:, :2].T) < MAX_SLOPE]])
    misses = np.minimum(np.abs(planes @ rows.T - heights) / tolerance, 1)
    plane = planes[misses.sum(axis=1).argmin()]
    for _ in range(3):
        if (on := np.abs(rows @ plane - heights) < tolerance).sum() < LEAST_POINTS:
            return None
        plane = np.linalg.lstsq(rows[on], heights[on], rcond=None)[0]
    return np.append(plane[:2], plane[2] - middle[:2] @ plane[:2])


def _chosen(patches: list[tuple[float, Surface, Array]], hints: Sequence[Hint]) -> list[Surface]:
    """Return the large patches as surfaces, and for each hint the largest that agrees with it."""
    patches = sorted(patches, key=lambda patch: -patch[0])
    chosen: dict[int, Hint | None] = {
        i: None for i, p in enumerate(patches) if p[0] > LEAST_AREA_M2
    }
    for hint in sorted(hints, key=lambda hint: hint.box.depth * hint.box.width):
        for index, (_, _, points) in enumerate(patches):
            level = abs(np.median(points[:, 2]) - hint.box.top) < HINT_HEIGHT_M
            if level and (hint.box.footprint_distance(points) < HINT_SIDE_M).mean() > HINT_SHARE:
                chosen[index] = chosen.get(index) or hint
                break
    found = [(patches[index][1], hint) for index, hint in chosen.items()]
    return [Surface(s.plane, _clipped(s.outline, hint), s.roughness, hint) for s, hint in found]


def _clipped(outline: Array, hint: Hint | None) -> Array:
    """Clip the outline of a surface such as a tray to where the site puts it.

    The top of a flat object beside a tray may be level with it, and is no part of it.
    """
    if not (hint and hint.resting):
        return outline
    steps = np.linspace(outline, np.roll(outline, 1, axis=0), 50).reshape(-1, 2)
    inside = steps[hint.box.footprint_distance(steps) < HINT_SIDE_M / 2]
    return _hull(inside) if len(inside) > len(steps) / 10 else outline


def _hull(points: Array) -> Array:
    flat = (points[:, :2] - points[0, :2]).astype(np.float32)
    return cv2.approxPolyDP(cv2.convexHull(flat), 0.004, True)[:, 0] + points[0, :2]


def _outside(outline: Array, points: Array) -> Array:
    if len(outline) < 3:
        return np.full(len(points), np.inf)
    along = np.roll(outline, -1, axis=0) - outline
    outwards = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    return (outwards @ points[:, :2].T - (outwards * outline).sum(axis=1)[:, None]).max(axis=0)
