"""Scanning with the head camera from where the robot stands, into one coloured point cloud."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from kcare.commissioning.robot_io import RobotIO, in_camera
from kcare_core.comms.signals import CameraInfo
from kcare_core.geometry import Array, Pose2D, apply

ACROSS, NEIGHBOUR = 320, 3
"""How many pixels of a row are used (ACROSS), and the pixel offset for a normal (NEIGHBOUR)."""
RANGE_M, SELF_M, LEVEL = 2.8, 0.03, 0.9


class Picture(NamedTuple):
    """A colour image, with its camera's pose (4, 4) in the base frame."""

    color: Array
    info: CameraInfo
    pose: Array

    def pixels_of(self, points: Array) -> tuple[Array, Array]:
        """Return the column and the row (n, 2) at which each point shows, and its depth."""
        (x, y, z), info = apply(np.linalg.inv(self.pose), points).T, self.info
        return np.column_stack([info.fx * x / z + info.cx, info.fy * y / z + info.cy]), z


@dataclass(frozen=True)
class HeadScan:
    """A coloured point cloud from the head camera.

    Its points are in the base frame, which is free of localisation noise.
    """

    points: Array
    colors: Array
    level: Array
    """A mask of the points that lie on a level surface."""
    base: Pose2D
    camera_position: Array
    pictures: tuple[Picture, ...]
    sources: Array
    """The index of the picture that each point came with."""


async def scan(
    robot_io: RobotIO, gazes: Sequence[tuple[float, float]], frames: int = 1
) -> HeadScan:
    """Look in each direction of `gazes`, and return the merged point cloud. Raises Failure.

    A gaze is the head's pan and tilt in degrees, and `frames` are averaged at each.
    """
    await robot_io.world.ready()
    parts, poses, pictures = [], [], []
    for gaze in gazes:
        await robot_io.skill("moveh", gaze)
        frame = await robot_io.frame("head", frames)
        stride, camera = max(frame.info.width // ACROSS, 1), robot_io.pose_of("head", frame)
        local = in_camera(frame, stride)
        points = apply(camera, local)
        right, down = (
            np.roll(points, -NEIGHBOUR, n) - np.roll(points, NEIGHBOUR, n) for n in (1, 0)
        )
        normals = np.cross(right, down)
        level = np.abs(normals[..., 2]) > LEVEL * np.linalg.norm(normals, axis=-1)
        read = (local[..., 2] < RANGE_M) & (local[..., 2] > robot_io.robot.cameras.head.min_depth)
        read[read] = ~robot_io.kinematics.covers(points[read], SELF_M)
        parts.append((points[read], frame.color[::stride, ::stride][read], level[read]))
        poses.append(frame.base)
        pictures.append(Picture(frame.color, frame.info, camera.copy()))
    x, y, _ = np.mean(poses, axis=0).tolist()
    yaw = math.atan2(
        *(float(np.mean([f(pose.yaw) for pose in poses])) for f in (math.sin, math.cos))
    )
    points, colors, level = map(np.concatenate, zip(*parts, strict=True))
    sources = np.repeat(np.arange(len(parts)), [len(part[0]) for part in parts])
    base = Pose2D(x, y, yaw)
    return HeadScan(points, colors, level, base, camera[:3, 3], tuple(pictures), sources)


def cells_of(points: Array, size: float) -> tuple[Array, Array]:
    """Return the row and the column of each point on a floor grid around the robot."""
    rows, columns = np.floor((points[:, :2] + 2 * RANGE_M) / size).astype(int).T
    return rows, columns


def covered(points: Array, size: float, grown: int = 0) -> Array:
    """Return a mask of the floor grid's cells that hold a point, dilated by `grown` cells."""
    cells = np.zeros((math.ceil(4 * RANGE_M / size),) * 2, bool)
    cells[cells_of(points, size)] = True
    return ndimage.binary_dilation(cells, np.ones((3, 3), bool), grown) if grown else cells


def patches(points: Array, size: float, grown: int = 0) -> Array:
    """Return the label of each point's connected component, as seen from above."""
    labels, _ = ndimage.label(covered(points, size, grown), np.ones((3, 3)))
    return labels[cells_of(points, size)]
