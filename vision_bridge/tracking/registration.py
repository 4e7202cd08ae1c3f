"""Finding a measured thing again in one frame, by matching its outline from above."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from kcare_core.geometry import Array, rotation_z
from vision_bridge.shapes import palette
from vision_bridge.shapes.measurement import Measurement
from vision_bridge.shapes.points import PointImage, noise_of
from vision_bridge.shapes.surfaces import dominant_plane

CELL_M, SEARCH_M, RING_M = 0.002, 0.3, 0.01
RAISED_M, LIFTED_M, SURFACE_M = 0.004, 0.05, 0.012
PER_METRE, PER_RADIAN = 0.25, 0.04
"""What a move and a turn cost, of a perfect match. A thing most likely stays where it is."""
TURNS = np.radians([0, -8, 8, -18, 18, -30, 30, -45, 45, -65, 65, 90])
FINE_TURNS = np.radians([0, -3, 3, -6, 6])
AGREEMENT, LEAST_SEEN = 0.55, 0.15
RESTS_M = 0.01


class Match(NamedTuple):
    shift: Array
    turn: float
    """About the thing's own middle."""
    seen: float
    """The share of its outline's area that the frame shows."""


def register(thing: Measurement, image: PointImage) -> Match | None:
    """How a thing has moved since it was measured, or None if the frame does not show it."""
    box = thing.box
    radius = math.hypot(box.depth, box.width) / 2 + RING_M
    half, margin = math.ceil(radius / CELL_M) + 1, round(SEARCH_M / CELL_M)
    points = image.points.reshape(-1, 3) - np.array([*box.pose[:2], box.bottom], np.float32)
    extent = (half + margin) * CELL_M
    near = (np.abs(points[:, 0]) < extent) & (np.abs(points[:, 1]) < extent)
    near = np.flatnonzero(near & (points[:, 2] < box.top - box.bottom + LIFTED_M))
    points, depth = points[near], image.depth.ravel()[near]
    own, empty, level = _evidence(thing, image, points, near)
    if not own.any():
        return None
    spacing = float(np.median(depth[own])) / float(image.focal[0])
    evidence = _rasterised(points[own], points[empty], half + margin, spacing)

    local = thing.points - box.centre
    costs = PER_METRE * CELL_M * np.hypot(*np.mgrid[-margin : margin + 1, -margin : margin + 1])
    template = _template(local, 0.0, half)
    scores = cv2.matchTemplate(evidence, template, cv2.TM_CCORR) / np.abs(template).sum()
    row, column = np.unravel_index((scores - costs).argmax(), scores.shape)
    turn = 0.0
    for turns in (TURNS, FINE_TURNS) if thing.shape == "box" else ():
        top, left = max(row - 8, 0), max(column - 8, 0)
        window = evidence[top : row + 2 * half + 9, left : column + 2 * half + 9]
        options = []
        for angle in turn + turns:
            turned = _template(local, angle, half)
            scores = cv2.matchTemplate(window, turned, cv2.TM_CCORR) / np.abs(turned).sum()
            scores -= costs[top : top + scores.shape[0], left : left + scores.shape[1]]
            _, best, _, (x, y) = cv2.minMaxLoc(scores)
            options.append((best - PER_RADIAN * abs(angle), angle, top + y, left + x, turned))
        _, turn, row, column, template = max(options, key=lambda option: option[0])

    under = evidence[row : row + 2 * half + 1, column : column + 2 * half + 1]
    agreement = (under * template).sum() / max(np.abs(under * template).sum(), 1)
    seen = float((under[template > 0] > 0).mean())
    if agreement < AGREEMENT or seen < LEAST_SEEN:
        return None
    shift = CELL_M * (np.array([row, column]) - margin)
    inside = own & (np.linalg.norm(points[:, :2] - shift, axis=1) < radius - RING_M)
    rise = float(np.quantile(points[inside if inside.any() else own, 2], 0.99)) - 2 * box.half_size[2]
    # The surface tells the height better than the top does, and a top that is cut off tells none.
    return Match(np.append(shift, rise if rise > level + RESTS_M else level), float(turn), seen)


def _evidence(
    thing: Measurement, image: PointImage, points: Array, pixels: Array
) -> tuple[Array, Array, float]:
    """Which points may be the thing, which show that it is not there, and its surface's height."""
    noise, heights = noise_of(image.depth.ravel()[pixels]), points[:, 2]
    colors = image.color.reshape(-1, 3)[pixels]
    around = np.flatnonzero(np.abs(heights) < SURFACE_M + noise)
    around = around[thing.box.footprint_distance(points[around] + thing.box.centre) > 0]
    around = around[np.argsort(np.abs(points[around, :2]).max(axis=1))[: len(around) // 3 + 50]]
    around = around[:: len(around) // 300 + 1]
    plane = dominant_plane(points[around], RAISED_M / 2 + noise[around], np.random.default_rng(0))
    if plane is not None:
        heights = heights - points[:, :2] @ plane[:2] - plane[2]
    raised = heights > RAISED_M + noise / 2
    tried = raised.copy()
    if len(around) and thing.size[2] < 2 * SURFACE_M:  # Parts of it are as low as the noise.
        usual = np.median(colors[around], axis=0).astype(np.int16)
        tried |= (heights > -RAISED_M) & (np.abs(colors - usual).sum(axis=1) > 60)
    own = tried.copy()
    own[tried] = palette.distances(palette.shades(colors[tried]), thing.palette) < 1.3 * palette.ALIKE
    own[own] = ~image.on_robot(image.points.reshape(-1, 3)[pixels[own]])
    return own, ~raised & ~own, 0.0 if plane is None else float(plane[2])


def _cells(points: Array, half: int) -> Array:
    size = 2 * half + 1
    rows, columns = (np.rint(points[:, :2] / CELL_M).astype(int) + half).clip(0, size - 1).T
    grid = np.zeros((size, size), np.uint8)
    grid[rows, columns] = 1
    return grid


def _closed(grid: Array, gap: float) -> Array:
    side = 2 * math.ceil(gap / CELL_M / 2) + 1
    return cv2.morphologyEx(grid, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))


def _rasterised(own: Array, empty: Array, half: int, spacing: float) -> Array:
    """From above: 1 where the thing may be, -1 where it is not, and 0 where nothing is seen."""
    there, bare = (_closed(_cells(points, half), 2.5 * spacing) for points in (own, empty))
    return np.where(there > 0, 1, -bare.astype(np.float32)).astype(np.float32)


def _template(local: Array, turn: float, half: int) -> Array:
    """From above: 1 over the thing, and less than 0 in a ring round it."""
    covered = _closed(_cells(local @ rotation_z(turn).T, half), 4 * CELL_M)
    filled = np.zeros_like(covered)
    cv2.drawContours(filled, cv2.findContours(covered, cv2.RETR_EXTERNAL, 1)[0], -1, 1, cv2.FILLED)
    side = 2 * round(RING_M / CELL_M) + 1
    ring = cv2.dilate(filled, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))) - filled
    return covered.astype(np.float32) - np.float32(0.7) * ring
