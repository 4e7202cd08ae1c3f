"""Finding pieces of furniture by their level tops, in the depth points of a whole home."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.spatial import cKDTree

from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home.floor import Floor
from vision_bridge.shapes.points import clusters, voxel_downsample

TOPS_M = (0.3, 1.25)
"""The heights at which tops are sought. The head cannot see a higher one."""
CELL_M, GAP_M, STEP_M = 0.03, 0.07, 0.015
"""Points are of one top if no gap between them is over GAP_M, or over STEP_M in height."""
LEAST_M2, NARROWEST_M = 0.06, 0.18
WALL_M, EDGE_M = 1.3, 0.045
"""What reaches up to WALL_M is a wall. A top's edge is within EDGE_M of its level points."""
BACK_M, BACK_POINTS = 0.3, 30
"""A back or an arm stands within BACK_M of its seat."""
STANDING_M = 0.55


@dataclass(frozen=True)
class Piece:
    """A piece of furniture, in the map. The front of its boxes faces the most open floor."""

    top: Box
    """The box from the floor up to its highest level top."""
    whole: Box
    """The same, with any back and arms."""
    points: Array
    """Some points (n, 3) of that top."""


def find_pieces(points: Array, level: Array, floor: Floor) -> list[Piece]:
    """Return the pieces among points (n, 3), largest first. `level` marks those on a level face."""
    walls = cKDTree(points[points[:, 2] > WALL_M, :2])
    clear = (points[:, 2] > TOPS_M[0]) & (points[:, 2] < TOPS_M[1])
    clear[clear] = np.isinf(walls.query(points[clear, :2], distance_upper_bound=CELL_M)[0])
    points, flat = points[clear], points[clear & level]
    tops = [flat[group] for group in clusters(flat * (1, 1, GAP_M / STEP_M), GAP_M, 30)]
    boxes = [(_top_box(top, points), top) for top in tops if _area(top) > LEAST_M2]
    boxes = [(box, top) for box, top in boxes if min(box.depth, box.width) > NARROWEST_M]
    pieces: list[Piece] = []
    for box, top in sorted(boxes, key=lambda each: -each[0].depth * each[0].width):
        others = [other for other, _ in boxes if other is not box]
        if not (_is_covered(box, top, others) or any(_is_part(box, each) for each in pieces)):
            box = _facing_the_room(box, floor)
            pieces.append(Piece(box, _with_back(box, points), top))
    return pieces


def _area(points: Array) -> float:
    return len(voxel_downsample(points * (1, 1, 0), CELL_M)[0]) * CELL_M**2


def _top_box(top: Array, points: Array) -> Box:
    """Return the box of a top. A slope is found from the pixels around, so its rim is not level."""
    height = float(np.median(top[:, 2]))
    rim = points[np.abs(points[:, 2] - height) < STEP_M / 2]
    rim = rim[cKDTree(top[:, :2]).query(rim[:, :2], distance_upper_bound=EDGE_M)[0] < EDGE_M]
    *_, degrees = cv2.minAreaRect(top[:, :2].astype(np.float32))
    return _boxed(np.vstack([top, rim]), math.radians(degrees), height)


def _boxed(points: Array, yaw: float, height: float) -> Box:
    turned = Pose2D(yaw=yaw)
    low, high = np.quantile(apply(turned.inverse().matrix(), points), (0.003, 0.997), axis=0)
    pose = turned.compose(Pose2D(*((low + high) / 2)[:2].tolist()))
    return Box(pose, float(high[0] - low[0]), float(high[1] - low[1]), 0.0, height)


def _is_covered(box: Box, top: Array, others: list[Box]) -> bool:
    """Whether a top is a lower board of a shelf, or the seat of a chair under a table."""
    higher = (other for other in others if other.top > box.top + 0.1)
    return any((other.footprint_distance(top) < CELL_M).mean() > 0.6 for other in higher)


def _is_part(box: Box, piece: Piece) -> bool:
    """Whether a smaller top lies within a piece, as a tray, a pillow or a sofa's back does."""
    return bool(piece.whole.footprint_distance(box.centre) < 0)


def _facing_the_room(box: Box, floor: Floor) -> Box:
    turned = [
        Box(box.pose.compose(Pose2D(yaw=n * math.pi / 2)), *sides, box.bottom, box.top)
        for n, sides in enumerate([(box.depth, box.width), (box.width, box.depth)] * 2)
    ]

    def openness(each: Box) -> float:
        before = each.pose.compose(Pose2D(each.depth / 2 + STANDING_M))
        return min(float(floor.clearance(before[:2])), STANDING_M) + each.width / 20

    return max(turned, key=openness)


def _with_back(box: Box, points: Array) -> Box:
    near = points[(box.footprint_distance(points) < BACK_M) & (points[:, 2] > box.top - STEP_M)]
    joined = [
        near[group]
        for group in clusters(near, GAP_M, BACK_POINTS)
        if (box.footprint_distance(near[group]) < 0).any()
    ]
    if not joined:
        return box
    whole = _boxed(np.vstack(joined), box.pose.yaw, 0.0)
    return replace(whole, top=float(np.quantile(np.vstack(joined)[:, 2], 0.995)))
