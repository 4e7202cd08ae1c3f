"""Planar poses and upright boxes. Metres and radians, with axes as in REP 103."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

_IDENTITY = np.eye(4)


def wrap(angle: float) -> float:
    """Return an angle wrapped to between -pi and pi."""
    return math.remainder(angle, math.tau)


def rotation_z(angle: float) -> Array:
    """Return the (3, 3) rotation about the vertical."""
    c, s = math.cos(angle), math.sin(angle)
    return np.array([[c, -s, 0.0], [s, c, 0.0], [0.0, 0.0, 1.0]])


def transform(position: ArrayLike, rotation: ArrayLike) -> Array:
    """Return the (4, 4) transform with this translation and this (3, 3) rotation."""
    matrix = _IDENTITY.copy()
    matrix[:3, :3], matrix[:3, 3] = rotation, position
    return matrix


def tool_pose(position: ArrayLike, pitch: float, yaw: float, roll: float = 0.0) -> Array:
    """Return the (4, 4) pose of a tool that heads along `yaw`, `pitch` below the horizontal.

    At a `roll` of 0, the fingers close horizontally.
    """
    cp, sp, cy, sy = math.cos(pitch), math.sin(pitch), math.cos(yaw), math.sin(yaw)
    axes = [(sp * cy, sp * sy, cp), (sy, -cy, 0.0), (cp * cy, cp * sy, -sp)]
    return transform(position, np.transpose(axes) @ rotation_z(roll))


def apply(matrix: Array, points: ArrayLike) -> Array:
    """Return points (..., 3) moved by a (4, 4) transform."""
    return np.asarray(points) @ matrix[:3, :3].T + matrix[:3, 3]


def inside(corners: ArrayLike, points: ArrayLike) -> Array:
    """Return which points (..., 2 or 3) lie in a polygon, by the winding number."""
    spokes = (np.asarray(corners) - np.asarray(points)[..., None, :2]) @ np.array([1, 1j])
    return np.abs(np.angle(np.roll(spokes, -1, axis=-1) * spokes.conj()).sum(axis=-1)) > np.pi


class Pose2D(NamedTuple):
    """A frame on the floor. Unless a name says otherwise, it is given in the map frame."""

    x: float = 0.0
    y: float = 0.0
    yaw: float = 0.0

    @classmethod
    def of(cls, matrix: Array) -> "Pose2D":
        """Return the planar part of a (4, 4) transform."""
        return cls(float(matrix[0, 3]), float(matrix[1, 3]), math.atan2(matrix[1, 0], matrix[0, 0]))

    @classmethod
    def at(cls, point: Array, yaw: float = 0.0) -> "Pose2D":
        """Return the frame at a point's x and y."""
        return cls(float(point[0]), float(point[1]), float(yaw))

    def compose(self, local: "Pose2D") -> "Pose2D":
        """Return `local`, which is given in this frame, in this frame's parent."""
        c, s = math.cos(self.yaw), math.sin(self.yaw)
        return Pose2D(
            self.x + c * local.x - s * local.y,
            self.y + s * local.x + c * local.y,
            wrap(self.yaw + local.yaw),
        )

    def inverse(self) -> "Pose2D":
        """Return the pose of the parent frame in this frame."""
        return Pose2D(yaw=-self.yaw).compose(Pose2D(-self.x, -self.y))

    def distance(self, other: "Pose2D") -> float:
        """Return the distance between the two origins."""
        return math.hypot(self.x - other.x, self.y - other.y)

    def matrix(self) -> Array:
        """Return the (4, 4) transform from this frame to its parent."""
        c, s = math.cos(self.yaw), math.sin(self.yaw)
        return np.array([(c, -s, 0, self.x), (s, c, 0, self.y), (0, 0, 1, 0), (0, 0, 0, 1.0)])


@dataclass(frozen=True)
class Box:
    """An upright box, centred on `pose`, that stands from `bottom` to `top`."""

    pose: Pose2D
    depth: float
    """Extent along the pose's x."""
    width: float
    """Extent along the pose's y."""
    bottom: float
    top: float

    @property
    def centre(self) -> Array:
        return np.array([self.pose.x, self.pose.y, (self.bottom + self.top) / 2])

    @property
    def half_size(self) -> Array:
        return np.array([self.depth, self.width, self.top - self.bottom]) / 2

    @property
    def corners(self) -> Array:
        """The corners (4, 2) of its footprint, anticlockwise."""
        signs = np.array([(1, 1, 0), (-1, 1, 0), (-1, -1, 0), (1, -1, 0)])
        return apply(self.pose.matrix(), signs * self.half_size)[:, :2]

    def turned(self, quarters: int) -> "Box":
        """Return the same box with another side as its front."""
        depth, width = (self.width, self.depth) if quarters % 2 else (self.depth, self.width)
        pose = self.pose.compose(Pose2D(yaw=quarters * math.pi / 2))
        return Box(pose, depth, width, self.bottom, self.top)

    def seen_from(self, frame: Pose2D) -> "Box":
        """Return the same box, given in `frame`."""
        return replace(self, pose=frame.inverse().compose(self.pose))

    def grown(self, around: float, above: float = 0.0, below: float = 0.0) -> "Box":
        """Return the box with these margins added."""
        depth, width = self.depth + 2 * around, self.width + 2 * around
        return Box(self.pose, depth, width, self.bottom - below, self.top + above)

    def sides(self, thickness: float) -> list["Box"]:
        """Return the back, right, front and left walls, which lie just inside the box."""
        sides = []
        for sign in (-1, 1):
            ahead, aside = (sign * (size - thickness) / 2 for size in (self.depth, self.width))
            sides.append(replace(self, pose=self.pose.compose(Pose2D(ahead)), depth=thickness))
            sides.append(replace(self, pose=self.pose.compose(Pose2D(0, aside)), width=thickness))
        return sides

    def footprint_distance(self, points: ArrayLike) -> Array:
        """Return how far points (..., 2 or 3) lie outside the footprint; negative inside."""
        points, c, s = np.asarray(points), math.cos(self.pose.yaw), math.sin(self.pose.yaw)
        x, y = points[..., 0] - self.pose.x, points[..., 1] - self.pose.y
        x, y = np.abs(c * x + s * y) - self.depth / 2, np.abs(c * y - s * x) - self.width / 2
        outside = np.sqrt(np.maximum(x, 0.0) ** 2 + np.maximum(y, 0.0) ** 2)
        return outside + np.minimum(np.maximum(x, y), 0.0)

    def contains(self, points: ArrayLike, margin: float = 0.0) -> Array:
        """Return which points (..., 3) lie in the box grown by `margin`."""
        z = np.asarray(points)[..., 2]
        level = (z >= self.bottom - margin) & (z <= self.top + margin)
        return level & (self.footprint_distance(points) <= margin)


def pixel_rays(columns: Array, rows: Array, fx: float, fy: float, cx: float, cy: float) -> Array:
    """Return the (..., 3) points that these pixels of a pinhole camera show at a depth of 1 m."""
    return np.stack([(columns - cx) / fx, (rows - cy) / fy, np.ones(np.shape(rows))], axis=-1)
