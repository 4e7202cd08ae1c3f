"""What one view tells of a thing: its cloud, with the hidden side completed, and its shape."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.spatial import cKDTree

from kcare_core.clustering import voxel_downsample
from kcare_core.geometry import Array, Box, Pose2D, rotation_z
from kcare_core.text.colors import color_name
from vision_bridge.shapes import palette
from vision_bridge.shapes.points import PointImage, noise_of
from vision_bridge.shapes.segments import Segment

CELL_M = 0.003
TOP_M, TOP_SHARE = 0.006, 0.12
"""An object's top band is TOP_M deep, or TOP_SHARE of its height if that is more."""
SYMMETRIC = 0.88
"""The share of its mirror image that depth must not contradict, for an object to be symmetric."""
THINNEST_M, LOW_M = 0.003, 0.025
HIDING_M = 0.035
"""The least height for mirroring. A lower object hides little, and its top is too noisy."""
ROUND_ASPECT, ROUND_FILL = 1.2, 0.88
"""A round outline has an aspect ratio under ROUND_ASPECT, and fills under ROUND_FILL of its box."""
OCCLUDED_M, CUT_SHARE, HIDDEN_SHARE = 0.02, 0.08, 0.3
"""Occlusion limits: a pixel that is OCCLUDED_M nearer than an object's edge hides that edge.

The robot cuts an object off if it is seen along CUT_SHARE of the outline, or hides HIDDEN_SHARE of
it, counting the pixels with no depth.
"""
CUT_M = 0.006
"""The length of a low object that the robot must hide to cut it off, as at a fork's middle."""
HOLLOW_M, SLENDER_M, OBLONG = 0.02, 0.03, 2.3
STEEP, CLOSE_M = 0.9, 0.38
DARK, SHADOW_M, SHADOW_PIXELS = 40, 0.01, 5
"""A thing whose colours are under DARK leaves holes in the depth."""
CROP_MARGIN, CROP_LEAST_M = 1.2, 0.09


@dataclass(frozen=True)
class Measurement:
    """An object's cloud, box, shape and colours from one view, in the map frame."""

    points: Array
    box: Box
    """The smallest upright box that holds it. Its depth is its longer side."""
    shape: str
    """`box`, `cylinder` or `sphere`, whichever is the nearest."""
    hollow: bool
    """Whether it is open at the top, as a cup or a bowl is."""
    palette: Array
    color: str
    whole: bool
    """False if the image's edge or the robot cuts it off."""
    visible: float
    """The share of its outline that is not occluded."""
    level: float
    """The height of the surface under it."""
    from_above: bool = False
    """Whether the view was so steep that it shows little of the sides."""
    close: bool = False
    """Whether the view was from as near as the wrist camera comes."""

    @property
    def size(self) -> tuple[float, float, float]:
        depth, width, height = (2 * self.box.half_size).tolist()
        return depth, width, height

    @property
    def slender(self) -> bool:
        """Whether it is so thin that it may be a piece of a longer thing."""
        return max(self.size[1:]) < SLENDER_M

    def moved(self, shift: Array, turn: float, level: float) -> "Measurement":
        """Return a copy that is turned about its own centre, and then shifted."""
        box, (x, y, z) = self.box, shift.tolist()
        points = (self.points - box.centre) @ rotation_z(turn).T + box.centre + shift
        pose = Pose2D(box.pose.x + x, box.pose.y + y, box.pose.yaw + turn)
        moved = replace(box, pose=pose, bottom=box.bottom + z, top=box.top + z)
        return replace(self, points=points, box=moved, level=level)


def measure(image: PointImage, segment: Segment, under: Measurement | None = None) -> Measurement:
    """Measure the object in a segment, and complete its hidden side by symmetry.

    If it is `under` another object its top is hidden, so the upper one gives its axis.
    """
    seen = image.points.reshape(-1, 3)[segment.pixels].astype(float)
    colors = image.color.reshape(-1, 3)[segment.pixels]
    if np.median(colors) < DARK:
        seen = seen[~_in_shadow(seen, image, segment.level)]
    points = seen[voxel_downsample(seen, CELL_M)[0]]
    top = max(float(np.quantile(seen[:, 2], 0.99)), segment.level + THINNEST_M)
    rim = points[points[:, 2] > top - max(TOP_M, TOP_SHARE * (top - segment.level))]
    cut, visible = _occlusion(image, segment, low=top - segment.level < HIDING_M)
    if under:
        points = np.vstack([points, _mirrored(points, under.box.pose)])
    elif top - segment.level > HIDING_M and not cut:
        points = np.vstack([points, _hidden_side(image, points, rim)])
    pose, depth, width, fill = _outline(points)
    foot = np.array([[pose.x, pose.y, segment.level + THINNEST_M]])
    lowest = float(np.quantile(seen[:, 2], 0.01))
    above = foot + np.array([0, 0, LOW_M / 2])
    floats = lowest > segment.level + LOW_M and _seen_through(image, above).all()
    box = Box(pose, depth, width, lowest if floats else segment.level, top)

    shape = "cylinder" if depth < ROUND_ASPECT * width and fill < ROUND_FILL else "box"
    domed = len(rim) > 2 and _outline(rim)[1] < 0.8 * width
    if shape == "cylinder" and domed and abs((top - box.bottom) / depth - 1) < ROUND_ASPECT - 1:
        shape = "sphere"
    hollow = bool(
        len(rim) > 2
        and top - box.bottom > HIDING_M
        and depth < OBLONG * width
        and (mouth := _outline(rim))[2] > 2 * HOLLOW_M
        and _seen_through(
            image, np.array([[*mouth[0][:2], top - HOLLOW_M / 2]]), HOLLOW_M / 2
        ).all()
    )
    color = color_name(np.median(colors, axis=0) / 255)
    return Measurement(
        points,
        box,
        shape,
        hollow,
        palette.palette_of(colors),
        color,
        not cut,
        visible,
        segment.level,
        bool(image.eye[2] - box.centre[2] > STEEP * math.dist(image.eye, box.centre)),
        math.dist(image.eye, box.centre) < CLOSE_M + depth,
    )


def crop(image: PointImage, segment: Segment, others: list[Segment]) -> Array:
    """Return a square picture of an object at full resolution, with the others painted out."""
    stride, width = image.stride, image.depth.shape[1]
    rows, columns = np.divmod(segment.pixels, width)
    least = CROP_LEAST_M * image.focal[0] / np.median(image.depth.ravel()[segment.pixels])
    side = int(max(CROP_MARGIN * max(np.ptp(rows), np.ptp(columns)), least) * stride) + 2
    middle = tuple(float(each.min() + each.max()) / 2 * stride for each in (columns, rows))
    owners = np.zeros(image.depth.size, np.uint8)
    for other in others:
        owners[other.pixels] = 1
    owners[segment.pixels] = 2
    owners = cv2.resize(owners.reshape(-1, width), None, fx=stride, fy=stride, interpolation=0)
    corner = np.rint(np.subtract(middle, side / 2))
    picture, owners = (
        cv2.warpAffine(each, np.column_stack([np.eye(2), -corner]), (side, side), None, 0, 1)
        for each in (image.full_color, owners)
    )
    near = np.ones((2 * stride + 1,) * 2, np.uint8)
    own, foreign = (cv2.dilate((owners == each).view(np.uint8), near) > 0 for each in (2, 1))
    if (plain := ~own & ~foreign).any():
        picture[foreign & ~own] = np.median(picture[plain], axis=0)
    return picture


def _in_shadow(seen: Array, image: PointImage, level: float) -> Array:
    """Return which of a thing's points lie on the surface just behind its top.

    A pixel at its far edge may have the surface's depth, which the filling of holes then spreads.
    """
    heights, offsets = seen[:, 2] - level, seen - image.eye
    if (raised := heights > SHADOW_M).sum() < len(seen) / 2:
        return np.zeros(len(seen), bool)
    pixels, away = np.column_stack(image.pixels_of(seen)[:2]), np.hypot(*offsets[:, :2].T)
    apart, nearest = cKDTree(pixels[raised]).query(pixels)
    behind = away > away[raised][nearest] + SHADOW_M / 2
    return np.asarray(~raised & behind & (apart < SHADOW_PIXELS))


def _outline(points: Array) -> tuple[Pose2D, float, float, float]:
    """Return the smallest rectangle round points from above: pose, depth, width and fill."""
    origin = points[0, :2]
    hull = cv2.convexHull((1000 * (points[:, :2] - origin)).astype(np.float32))
    centre, sides, degrees = cv2.minAreaRect(hull)
    yaw = math.remainder(math.radians(degrees + 90 * (sides[0] < sides[1])), math.pi)
    width, depth = (max(side / 1000, THINNEST_M) for side in sorted(sides))
    x, y = (origin + np.divide(centre, 1000)).tolist()
    return Pose2D(x, y, yaw), depth, width, cv2.contourArea(hull) / 1e6 / (depth * width)


def _seen_through(image: PointImage, points: Array, by: float = 0.0) -> Array:
    return image.beyond(points) > by + 2 * noise_of(np.linalg.norm(points - image.eye, axis=1))


def _mirrored(points: Array, axis: Pose2D) -> Array:
    return points * (-1, -1, 1) + (2 * axis.x, 2 * axis.y, 0)


def _hidden_side(image: PointImage, points: Array, rim: Array) -> Array:
    """Return the points turned half round the top's centre, if the depth image allows it."""
    if len(rim) < 3:
        return points[:0]
    middle, length, width, fill = _outline(rim)
    mirrored = _mirrored(points, middle)
    mouth = np.array([[middle.x, middle.y, rim[:, 2].max() - HOLLOW_M / 2]])
    is_round = length < ROUND_ASPECT * width and fill < ROUND_FILL
    if is_round and width > 2 * HOLLOW_M and _seen_through(image, mouth, HOLLOW_M / 2).all():
        # What stands out from under a vessel's rim is its one handle.
        mirrored = mirrored[np.hypot(*(mirrored[:, :2] - middle[:2]).T) < length / 2 + TOP_M]
    beyond = image.beyond(mirrored)
    if 1 - _seen_through(image, mirrored).mean() < SYMMETRIC:
        return points[:0]
    return mirrored[beyond < -2 * CELL_M]


def _occlusion(image: PointImage, segment: Segment, low: bool) -> tuple[bool, float]:
    """Return whether the image's edge or the robot cuts an object, and its visible share."""
    height, width = image.depth.shape
    rows, columns = np.divmod(segment.pixels, width)
    at_edge = min(rows.min(), columns.min(), height - 1 - rows.max(), width - 1 - columns.max()) < 2
    window = np.s_[
        max(rows.min() - 3, 0) : rows.max() + 4, max(columns.min() - 3, 0) : columns.max() + 4
    ]
    own = np.zeros(image.depth.shape, np.float32)
    own[rows, columns] = 1 / image.depth[rows, columns]
    closeness = cv2.dilate(own[window], np.ones((5, 5), np.uint8))
    ring = (closeness > 0) & (own[window] == 0)
    before = image.depth[window][ring] < 1 / closeness[ring] - OCCLUDED_M
    robot = image.on_robot(image.points[window][ring][before]).sum()
    # The hand is too near its own camera to have a depth.
    unread = np.argwhere(ring & np.isnan(image.depth[window])) + [each.start for each in window]
    hidden = robot + image.shows_robot(unread).sum()
    side_m = float(np.median(image.depth[rows, columns]) / image.focal[0])
    cut = robot > CUT_SHARE * len(before) or hidden > HIDDEN_SHARE * len(before)
    cut |= low and hidden / 2 * side_m > CUT_M
    return bool(at_edge or cut), 1 - float(before.sum() / max(len(before), 1))
