"""Finding pieces of furniture by their level tops, in the depth points of a whole home."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy import ndimage
from scipy.spatial import cKDTree

from kcare_core.clustering import clusters, voxel_downsample
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home.blocks import largest_rectangle
from kcare_core.home.floor import Floor

TOPS_M = (0.3, 1.25)
"""The heights at which tops are sought. The head cannot see a higher one."""
CELL_M, GAP_M, STEP_M = 0.03, 0.07, 0.012
"""Points are of one top if no gap between them is over GAP_M, or over STEP_M in height."""
LEAST_M2, NARROWEST_M = 0.05, 0.16
WALL_M, EDGE_M = 1.3, 0.045
"""What reaches up to WALL_M is a wall. A top's edge is within EDGE_M of its level points."""
BACK_M, BACK_POINTS, SEAT_M = 0.3, 30, 0.68
"""A back or an arm stands within BACK_M of its seat, which is no higher than SEAT_M."""
FILLED, HOLE_M, BENT_M2 = 0.65, 0.4, 0.8
"""A top is bent like an L if it fills under FILLED of a box of BENT_M2. Holes do not count."""
LEVELS_M, BOARD_M, SHELF_SHARE = 0.2, 0.04, 0.4
"""The boards of a shelf are LEVELS_M apart or more, and each shows SHELF_SHARE of the largest."""
STANDING_M, SQUARE = 0.55, 1.02
"""A box is made square to the map if that makes it no more than SQUARE times as large."""


@dataclass(frozen=True)
class Piece:
    """A piece of furniture or a shelf's board, in the map. Its front faces the most open floor."""

    top: Box
    """The box up to its level top, from the floor or from under its board."""
    whole: Box
    """The same, with any back and arms."""


def find_pieces(points: Array, level: Array, floor: Floor) -> list[Piece]:
    """Return the pieces among points (n, 3), largest first. `level` marks those on a level face."""
    walls = cKDTree(points[points[:, 2] > WALL_M, :2])
    within = (points[:, 2] > TOPS_M[0]) & (points[:, 2] < TOPS_M[1])
    points, flat = points[within], points[within & level]
    clear = points[np.isinf(walls.query(points[:, :2], distance_upper_bound=CELL_M)[0])]
    tops = [flat[group] for group in clusters(flat * (1, 1, GAP_M / STEP_M), GAP_M, 30)]
    boxes = [
        _top_box(part, points) for top in tops if _area(top) > LEAST_M2 for part in _parts(top)
    ]
    pieces: list[Piece] = []
    for box in sorted(boxes, key=lambda box: -box.depth * box.width):
        if min(box.depth, box.width) < NARROWEST_M:
            continue
        over = [each for each in pieces if each.whole.footprint_distance(box.centre) < 0]
        if not over:
            box = _facing_the_room(box, floor)
            pieces.append(Piece(box, _with_back(box, clear) if box.top < SEAT_M else box))
        elif all(_is_board(box, each.top) for each in over):
            board = replace(over[0].top, top=box.top)
            pieces.append(Piece(board, board))
    return [_over_boards(piece, pieces) for piece in pieces]


def _area(points: Array) -> float:
    return len(voxel_downsample(points * (1, 1, 0), CELL_M)[0]) * CELL_M**2


def _yaw(points: Array) -> float:
    return math.radians(cv2.minAreaRect(points[:, :2].astype(np.float32))[2])


def _parts(top: Array) -> Iterator[Array]:
    """Yield the points of a top, or those of each straight run of one that is bent."""
    masks = [_mask(top, yaw) for yaw in (_yaw(top), 0.0)]  # A map is square to the walls.
    if masks[0][0].mean() > FILLED or masks[0][0].size * CELL_M**2 < BENT_M2:
        yield top
        return
    left, cells = max(masks, key=lambda each: each[0][largest_rectangle(each[0])].size)
    while left[block := largest_rectangle(left)].size * CELL_M**2 > 2 * LEAST_M2:
        low, high = np.array([(each.start - 2, each.stop + 2) for each in block]).T
        inside = ((cells >= low) & (cells < high)).all(axis=1)
        if _area(top[inside]) > LEAST_M2:
            yield top[inside]
        left[block] = False


def _mask(top: Array, yaw: float) -> tuple[Array, Array]:
    """Return a top as a mask along a yaw, without its holes, and the cell of each point."""
    local, pad = apply(Pose2D(yaw=-yaw).matrix(), top)[:, :2], int(HOLE_M / CELL_M)
    cells = ((local - local.min(axis=0)) / CELL_M).astype(int)
    mask = np.zeros(cells.max(axis=0) + 1, bool)
    mask[tuple(cells.T)] = True
    closed = ndimage.binary_closing(np.pad(mask, pad), np.ones((pad, pad), bool))
    return closed[pad:-pad, pad:-pad], cells


def _top_box(top: Array, points: Array) -> Box:
    """Return the box of a top. A slope is found from the pixels around, so its rim is not level."""
    height = float(np.median(top[:, 2]))
    rim = points[np.abs(points[:, 2] - height) < STEP_M / 2]
    rim = rim[cKDTree(top[:, :2]).query(rim[:, :2], distance_upper_bound=EDGE_M)[0] < EDGE_M]
    fitted, square = (boxed(np.vstack([top, rim]), yaw, height) for yaw in (_yaw(top), 0.0))
    return square if square.depth * square.width < SQUARE * fitted.depth * fitted.width else fitted


def boxed(points: Array, yaw: float, height: float) -> Box:
    """Return the box along a yaw around all but a few strays of some points, from the floor up."""
    turned = Pose2D(yaw=yaw)
    low, high = np.quantile(apply(turned.inverse().matrix(), points), (0.003, 0.997), axis=0)
    pose = turned.compose(Pose2D(*((low + high) / 2)[:2].tolist()))
    return Box(pose, float(high[0] - low[0]), float(high[1] - low[1]), 0.0, height)


def _is_board(box: Box, other: Box) -> bool:
    """Whether a top is another level of a shelf, and not a tray, a pillow or a chair's seat."""
    alike = box.depth * box.width > SHELF_SHARE * other.depth * other.width
    return (
        alike
        and abs(box.top - other.top) > LEVELS_M
        and bool(other.footprint_distance(box.corners).max() < 2 * EDGE_M)
    )


def _over_boards(piece: Piece, pieces: list[Piece]) -> Piece:
    """Return a piece as a thin board if there is a lower level under it."""
    levels = [each.top.top for each in pieces if each.top.pose == piece.top.pose]
    if len(levels) == 1:
        return piece
    board = replace(piece.top, bottom=(piece.top.top - BOARD_M) * (piece.top.top > min(levels)))
    return Piece(board, board)


def _facing_the_room(box: Box, floor: Floor) -> Box:
    def openness(each: Box) -> float:
        ahead = each.depth / 2 + np.arange(EDGE_M, STANDING_M, CELL_M / 2)
        rooms = floor.clearance([each.pose.compose(Pose2D(x))[:2] for x in ahead.tolist()])
        return min(float(rooms[-1]), STANDING_M) * bool(rooms.all()) + each.width / 20

    return max(map(box.turned, range(4)), key=openness)


def _with_back(box: Box, points: Array) -> Box:
    near = points[(box.footprint_distance(points) < BACK_M) & (points[:, 2] > box.top + BOARD_M)]
    joined = [
        near[group]
        for group in clusters(near, GAP_M, BACK_POINTS)
        if (box.footprint_distance(near[group]) < EDGE_M).any()
    ]
    if not joined:
        return box
    back = boxed(above := np.vstack(joined), box.pose.yaw, 0.0)
    corners = np.insert(np.vstack([box.corners, back.corners]), 2, 0, axis=1)
    return boxed(corners, box.pose.yaw, float(np.quantile(above[:, 2], 0.995)))
