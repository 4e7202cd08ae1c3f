"""Finding a measured thing again in one frame, by matching its outline from above."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from scipy.spatial import cKDTree

from kcare_core.geometry import Array, Box, rotation_z
from vision_bridge.shapes import palette
from vision_bridge.shapes.measurement import Measurement
from vision_bridge.shapes.points import PointImage, noise_of
from vision_bridge.shapes.surfaces import dominant_plane

CELL_M, RING_M, BRIDGE_CELLS = 0.002, 0.01, 9
NEAR_M, SEARCH_M = 0.05, 0.3
"""The search radii round an object's last position: first NEAR_M, and then SEARCH_M."""
RAISED_M, LIFTED_M, SURFACE_M = 0.004, 0.05, 0.012
PER_METRE, PER_TURN, PER_RADIAN = 0.25, 0.04, 0.03
"""The costs of a move and of a turn, as shares of a perfect match. Objects mostly stay put."""
PER_MOVE, WANDER_M = 0.06, 0.014
"""PER_MOVE is the extra cost of a move over WANDER_M, which pose error cannot explain.

Without it, a part of a rod would fit anywhere along the rod.
"""
TURNS = np.radians([0, -4, 4, -9, 9, -18, 18, -30, 30, -45, 45, -65, 65, 90])
FINE_TURNS = np.radians([0, -2, 2, -5, 5])
TURN_CELLS, WELL_COVERED, SHORTEST_TURNED_M = 8, 0.95, 0.04
AGREEMENT, LEAST_SEEN = (0.4, 0.6), 0.15
"""The least agreement of a match (in place, elsewhere), and the least share that is seen."""
RESTS_M, AROUND_POINTS = 0.01, 6000
TOP_M, TOP_SHARE = 0.012, 0.15
"""An object found elsewhere must keep its height, within TOP_M or TOP_SHARE if that is more."""
ICP_M, ICP_POINTS, ICP_STEPS = 0.02, 300, 8
NEIGHBOUR_M, NEIGHBOUR_POINTS = 0.01, 400
LOOKALIKE_LIKENESS = 0.3
"""The palette likeness from which a neighbour, shifted by pose error, may pass for the object."""


class Match(NamedTuple):
    """How an object has moved since it was measured, and how much of it is seen."""

    shift: Array
    turn: float
    """The rotation about the object's own centre, in radians."""
    seen: float
    """The share of its outline's area that the frame shows."""
    level: float
    """The height of the surface under it."""


class KnownSurroundings(NamedTuple):
    """The known objects and solids that are not the tracked object, however alike they look."""

    things: Sequence[Measurement]
    solids: Sequence[Box]

    def explains(self, points: Array) -> Array:
        """Return which points (n, 3) belong to a known solid or to another object."""
        explained = np.zeros(len(points), bool)
        if not len(points):
            return explained
        middle, reach = points.mean(axis=0), float(np.ptp(points, axis=0).sum()) + NEIGHBOUR_M
        for box in self.solids:
            if box.footprint_distance(middle) < reach:
                explained |= box.contains(points)
        for thing in self.things:
            if (near := thing.box.contains(points, 2 * NEIGHBOUR_M)).any():
                outline = cKDTree(thing.points[:: len(thing.points) // NEIGHBOUR_POINTS + 1, :2])
                explained[near] |= outline.query(points[near, :2])[0] < NEIGHBOUR_M
        return explained

    def has_lookalike(self, thing: Measurement, shift: Array) -> bool:
        """Whether another thing of its colours is known to stand where it would have gone."""
        box = thing.box
        return any(
            other.box.footprint_distance(box.centre + shift) < NEIGHBOUR_M
            and min(
                box.footprint_distance(other.box.centre), other.box.footprint_distance(box.centre)
            )
            > 0
            and palette.likeness(thing.palette, other.palette) > LOOKALIKE_LIKENESS
            for other in self.things
        )


def register(thing: Measurement, image: PointImage, scenery: KnownSurroundings) -> Match | None:
    """Return how an object has moved since it was measured, or None if the frame lacks it."""
    near = _match(thing, image, scenery, NEAR_M)
    if near and np.linalg.norm(near.shift[:2]) < NEAR_M / 2:
        return near
    found = (_match(thing, image, scenery, SEARCH_M), near)
    return next((m for m in found if m and not scenery.has_lookalike(thing, m.shift)), None)


def _match(
    thing: Measurement, image: PointImage, scenery: KnownSurroundings, reach: float
) -> Match | None:
    box, height = thing.box, thing.size[2]
    half = math.ceil((math.hypot(box.depth, box.width) / 2 + RING_M) / CELL_M) + 1
    margin = round(reach / CELL_M)
    points = image.points.reshape(-1, 3) - np.array([*box.pose[:2], thing.level], np.float32)
    extent = (half + margin) * CELL_M
    near = (np.abs(points[:, 0]) < extent) & (np.abs(points[:, 1]) < extent)
    near = np.flatnonzero(near & (points[:, 2] < height + LIFTED_M))
    points = points[near]
    own, empty, level = _evidence(thing, image, points, near)
    seen_points = image.points.reshape(-1, 3)[near]
    outside = own & ~box.contains(seen_points, CELL_M)
    own[outside] = ~scenery.explains(seen_points[outside])
    if not own.any():
        return None
    spacing = float(np.median(image.depth.ravel()[near[own]])) / float(image.focal[0])
    evidence = _rasterised(points[own], points[empty], half + margin, spacing)
    local = thing.points - (*box.pose[:2], box.bottom)
    if height > 2 * SURFACE_M:  # The floor of a bowl cannot be told from the table.
        local = local[local[:, 2] > SURFACE_M]
    turns = thing.shape == "box" and box.depth > SHORTEST_TURNED_M
    row, column, turn, template = _aligned(evidence, local, half, turns)

    under = evidence[row : row + 2 * half + 1, column : column + 2 * half + 1]
    agreement = (under * template).sum() / max(np.abs(under * template).sum(), 1)
    seen = float((under[template > 0] > 0).mean())
    shift = CELL_M * (np.array([row, column]) - margin)
    model = local @ rotation_z(turn).T
    if thing.hollow:
        shift = shift + _settled(model, points[own] - (*shift, level))
    rise, top = _rise(model, points[own] - (*shift, level), half)
    elsewhere = bool(np.linalg.norm(shift) > NEAR_M / 2)
    if agreement < AGREEMENT[elsewhere] or seen < LEAST_SEEN or rise < -max(RESTS_M, height / 3):
        return None
    if elsewhere and top < height - max(TOP_M, TOP_SHARE * height):
        return None
    # The surface tells the height better than the thing's own top does.
    bottom = thing.level + level + (rise if rise > RESTS_M else 0.0)
    return Match(np.append(shift, bottom - box.bottom), turn, seen, thing.level + level)


def _aligned(
    evidence: Array, local: Array, half: int, turns: bool
) -> tuple[int, int, float, Array]:
    """Return the row, column and turn at which an object's template fits best, and the template."""
    margin = len(evidence) // 2 - half
    moves = CELL_M * np.hypot(*np.mgrid[-margin : margin + 1, -margin : margin + 1])
    costs = PER_METRE * moves + PER_MOVE * (moves > WANDER_M)
    template, turn = _template(local, 0.0, half), 0.0
    scores = cv2.matchTemplate(evidence, template, cv2.TM_CCORR) / np.abs(template).sum()
    column, row = cv2.minMaxLoc(scores - costs)[3]
    for angles in (TURNS, FINE_TURNS) if turns else ():
        top, left = max(row - TURN_CELLS, 0), max(column - TURN_CELLS, 0)
        end = 2 * half + 1 + TURN_CELLS
        window, options = evidence[top : row + end, left : column + end], []
        for angle in turn + angles:
            turned = _template(local, angle, half)
            scores = cv2.matchTemplate(window, turned, cv2.TM_CCORR) / np.abs(turned).sum()
            scores -= costs[top : top + scores.shape[0], left : left + scores.shape[1]]
            x, y = cv2.minMaxLoc(scores)[3]
            # Only what is seen of it speaks for a turn: a hidden handle would fit in any shadow.
            shown = window[y : y + 2 * half + 1, x : x + 2 * half + 1] > 0
            covered = (turned * shown).sum() / max(np.count_nonzero(window > 0), 1)
            cost = PER_TURN + PER_RADIAN * abs(angle) if angle else 0.0
            options.append((covered - cost, float(angle), top + y, left + x, turned))
            if not angle and covered > WELL_COVERED:
                break
        _, turn, row, column, template = max(options, key=lambda option: option[0])
        if not turn:
            break
    return row, column, turn, template


def _settled(model: Array, seen: Array) -> Array:
    """Return a further shift by ICP, since a part of a ring fits the outline anywhere."""
    tree, shift = cKDTree(model[:: len(model) // (4 * ICP_POINTS) + 1]), np.zeros(3)
    seen = seen[(np.abs(seen) < np.abs(model).max(axis=0) + ICP_M).all(axis=1)]
    seen = seen[seen[:, 2] > SURFACE_M][:: len(seen) // ICP_POINTS + 1]
    for _ in range(ICP_STEPS):
        gaps, nearest = tree.query(seen - shift, distance_upper_bound=ICP_M)
        if (near := gaps < ICP_M).any():
            shift[:2] += (seen[near] - shift - tree.data[nearest[near]]).mean(axis=0)[:2] * 1.5
    return shift[:2]


def _rise(model: Array, seen: Array, half: int) -> tuple[float, float]:
    """Return how far the seen points lie above the model under them, and the highest of them."""
    tops = np.full((2 * half + 1,) * 2, -1, np.float32)
    np.maximum.at(tops, _indices(model, half), model[:, 2])
    under = cv2.dilate(tops, np.ones((3, 3), np.uint8))[_indices(seen, half)]
    over = (seen[:, 2] - under)[under > -1]
    if not len(over):
        return -np.inf, -np.inf
    # A model that was seen from one side has gaps in its top, but its height is sure.
    top = float(seen[under > -1, 2].max())
    return float(min(np.quantile(over, 0.85), max(top - model[:, 2].max(), 0))), top


def _evidence(
    thing: Measurement, image: PointImage, points: Array, pixels: Array
) -> tuple[Array, Array, float]:
    """Which points may be the thing, which show that it is not there, and its surface's height."""
    noise, heights = noise_of(image.depth.ravel()[pixels]), points[:, 2]
    colors = image.color.reshape(-1, 3)[pixels]
    around = np.flatnonzero(np.abs(heights) < SURFACE_M + noise)
    around = around[thing.box.footprint_distance(points[around] + thing.box.centre) > 0]
    around = around[np.argsort(np.abs(points[around, :2]).max(axis=1))[:AROUND_POINTS]]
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
    own[tried] = (
        palette.distances(palette.shades(colors[tried]), thing.palette) < 1.3 * palette.ALIKE
    )
    own[own] = ~image.on_robot(image.points.reshape(-1, 3)[pixels[own]])
    return own, ~raised & ~own, 0.0 if plane is None else float(plane[2])


def _indices(points: Array, half: int) -> tuple[Array, Array]:
    rows, columns = (np.rint(points[:, :2] / CELL_M).astype(int) + half).clip(0, 2 * half).T
    return rows, columns


def _cells(points: Array, half: int) -> Array:
    grid = np.zeros((2 * half + 1,) * 2, np.uint8)
    grid[_indices(points, half)] = 1
    return grid


def _closed(grid: Array, gap: float) -> Array:
    side = 2 * math.ceil(gap / CELL_M / 2) + 1
    return cv2.morphologyEx(grid, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))


def _rasterised(own: Array, empty: Array, half: int, spacing: float) -> Array:
    """Return a top-down grid: 1 where the object may be, -1 where it is not, 0 where unseen."""
    there, bare = (_closed(_cells(points, half), 2.5 * spacing) for points in (own, empty))
    return np.where(there > 0, 1, -bare.astype(np.float32)).astype(np.float32)


def _template(local: Array, turn: float, half: int) -> Array:
    """Return a top-down grid that is 1 over the object, and negative in a ring round it."""
    covered = _closed(_cells(local @ rotation_z(turn).T, half), 4 * CELL_M)
    # A rim that was seen from one side has gaps, and its inside is still no part of the ring.
    bridge = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * BRIDGE_CELLS + 1,) * 2)
    filled = cv2.dilate(np.pad(covered, pad := BRIDGE_CELLS + 1), bridge)
    cv2.drawContours(filled, cv2.findContours(filled, cv2.RETR_EXTERNAL, 1)[0], -1, 1, cv2.FILLED)
    filled = cv2.erode(filled, bridge)[pad:-pad, pad:-pad]
    side = 2 * round(RING_M / CELL_M) + 1
    ring = cv2.dilate(filled, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))) - filled
    return covered.astype(np.float32) - np.float32(0.7) * ring
