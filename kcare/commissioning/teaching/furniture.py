"""Measuring the furniture or the person that the robot faces. Each function raises Failure."""

import math
from dataclasses import replace

import cv2
import numpy as np

from kcare.commissioning.teaching.scanning import HeadScan, cells_of, covered, patches
from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array, Box, Pose2D, apply

LANE_M, AHEAD_M = 0.3, 2.0
"""Where the thing to measure must be: within LANE_M of the centre line, and AHEAD_M ahead."""
TOPS_M, TOP_M, EDGE_M = (0.2, 1.25), 0.015, 0.008
CELL_M, LEAST_POINTS = 0.03, 60
WALL_M, OVER_OBJECTS_M = 1.38, 0.33
"""The heights that mark a wall: WALL_M above the floor, or OVER_OBJECTS_M above a surface."""
HANDLE_OUT_M, BAR_M = (0.02, 0.17), 0.025
CHEST_M, HIPS_M = (0.72, 0.92), 0.1


def surface(scan: HeadScan) -> Box:
    """Return the box under the level top of the nearest piece of furniture, in the base frame."""
    points, (x, _, z) = scan.points, scan.points.T
    ahead = scan.level & _in_lane(points) & (z > TOPS_M[0]) & (z < TOPS_M[1])
    _require(ahead, "level surface between 0.2 and 1.25 m high")
    ahead &= x < np.quantile(x[ahead], 0.02) + 0.5
    heights, counts = np.unique(np.round(z[ahead] / TOP_M), return_counts=True)
    # An open shelf shows more of its boards than of its top, and a tray is not its table.
    counts *= heights > heights[counts > counts.max() / 5].max() - 3
    top = float(np.median(z[ahead & (np.abs(z - TOP_M * heights[counts.argmax()]) < TOP_M)]))
    walls = covered(points[z > top + OVER_OBJECTS_M], CELL_M / 2, 1)[cells_of(points, CELL_M / 2)]
    flat = scan.level & (np.abs(z - top) < TOP_M) & ~walls
    _require(ahead & flat, "free surface")
    labels = patches(points[flat], CELL_M, 1)
    middle = points[flat][labels == np.bincount(labels[ahead[flat]]).argmax()]
    # A slope is found from the pixels around, so the edges are not among the level points.
    near = covered(middle, CELL_M, 2)[cells_of(points, CELL_M)]
    rim = points[near & ~walls & (np.abs(z - top) < EDGE_M)]
    return _boxed(np.vstack([middle, rim]), top)


def solid(scan: HeadScan) -> Box:
    """Return the box around the nearest thing that stands on the floor and is not a wall."""
    points, z = scan.points, scan.points[:, 2]
    walls = covered(points[z > WALL_M], CELL_M, 2)[cells_of(points, CELL_M)]
    points = points[~walls & (z > 0.06)]
    _require(ahead := _in_lane(points), "piece of furniture")
    labels = patches(points, CELL_M, 1)
    nearest = ahead & (points[:, 0] < np.quantile(points[ahead, 0], 0.05) + 0.1)
    points = points[labels == np.bincount(labels[nearest]).argmax()]
    return _boxed(points, float(np.quantile(points[:, 2], 0.995)))


def drawer(scan: HeadScan) -> tuple[Box, dict[str, float]]:
    """Return the box of a chest whose top drawer is shut, and where that drawer's handle is."""
    return drawer_under(surface(scan), scan.points)


def drawer_under(box: Box, points: Array, least_out_m: float = 0.0) -> tuple[Box, dict[str, float]]:
    """Return the same for a top's box, among points (n, 3), if the handle stands that far out."""
    x, y, z = (local := apply(box.pose.inverse().matrix(), points)).T
    before = (np.abs(y) < box.width / 2 - 0.02) & (z > box.top - 0.3) & (z < box.top - 0.005)
    _require(face := before & (np.abs(x - box.depth / 2) < 0.04), "front of a drawer")
    front = float(np.median(x[face]))
    out = before & (x - front > max(HANDLE_OUT_M[0], least_out_m)) & (x - front < HANDLE_OUT_M[1])
    _require(out, "handle that stands 4 to 15 cm out of the front", LEAST_POINTS // 6)
    grip = local[out & (x > np.quantile(x[out], 0.95) - BAR_M)]
    low, high = np.quantile(grip, (0.03, 0.97), axis=0)
    if high[1] - low[1] > 3 * BAR_M:
        raise Failure(
            Code.REFUSED, "the handle is wide, and I can take only a knob or an upright bar"
        )
    handle = {"across": (low[1] + high[1]) / 2, "height": (low[2] + high[2]) / 2}
    handle["out"] = min(max(float(np.median(grip[:, 0])) - BAR_M / 4 - front, 0.04), 0.15)
    more = front - box.depth / 2
    return replace(box, pose=box.pose.compose(Pose2D(more / 2)), depth=box.depth + more), handle


def travel(scan: HeadScan, case: Box) -> dict[str, float]:
    """Return how far a drawer stands open, and its depth inside. `case` is in the map frame."""
    x, y, z = apply((case.pose.inverse().compose(scan.base)).matrix(), scan.points).T
    out = x - case.depth / 2
    before = (np.abs(y) < case.width / 2 - 0.05) & (z > case.top - 0.4) & (z < case.top)
    before &= (out > 0.06) & (out < case.depth + 0.02)
    _require(face := before & ~scan.level, "open drawer")
    values, counts = np.unique(np.round(out[face] / TOP_M), return_counts=True)
    front = TOP_M * values[counts > counts.max() / 3].max()
    drawn = float(np.median(out[face & (np.abs(out - front) < TOP_M)]))
    _require(floor := before & scan.level & (out < drawn - 0.04), "floor in the drawer")
    return {"travel": min(drawn, case.depth), "inside": case.top - float(np.median(z[floor]))}


def seated(scan: HeadScan) -> tuple[Pose2D, Array]:
    """Return the hips' pose of a person who faces the robot, and the colours of their top.

    The pose is in the base frame.
    """
    x, y, z = scan.points.T
    chest = _in_lane(scan.points) & (z > CHEST_M[0]) & (z < CHEST_M[1])
    _require(chest, "seated person")
    front = float(np.quantile(x[chest], 0.05))
    chest &= x < front + 0.07
    low, high = np.quantile(y[chest], (0.02, 0.98))
    if high - low > 1.8 * LANE_M:
        raise Failure(Code.ABSENT, "what is before me is too wide for a person")
    return Pose2D(front + HIPS_M, (low + high) / 2, math.pi), scan.colors[chest]


def _boxed(points: Array, top: float) -> Box:
    """Return a box from the floor to `top` around the points, with its front facing the robot."""
    *_, degrees = cv2.minAreaRect(points[:, :2].astype(np.float32))
    facing = Pose2D(yaw=math.pi + math.remainder(math.radians(degrees), math.pi / 2))
    low, high = np.quantile(apply(facing.inverse().matrix(), points), (0.0005, 0.9995), axis=0)
    pose = facing.compose(Pose2D(*((low + high) / 2)[:2].tolist()))
    return Box(pose, float(high[0] - low[0]), float(high[1] - low[1]), 0.0, top)


def _in_lane(points: Array) -> Array:
    return (np.abs(points[:, 1]) < LANE_M) & (points[:, 0] > 0) & (points[:, 0] < AHEAD_M)


def _require(which: Array, what: str, least: int = LEAST_POINTS) -> None:
    if which.sum() < least:
        where = "stand me squarely before it, 0.8 m from its front"
        raise Failure(Code.ABSENT, f"I see no {what} ahead; {where}")
