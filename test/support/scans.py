"""Lidar scans of a drawn floor plan, and a drive with drifting odometry."""

import itertools
import math

import numpy as np

from kcare_core.config.grid import FREE, OCCUPIED, Grid
from kcare_core.geometry import Pose2D
from kcare_skills.mapping.surface import scanned_surface

LIDAR, CELL_M = np.zeros(2), 0.05


def plan(width, depth, *blocks):
    """Return a walled room with solid blocks, each given as (x0, y0, x1, y1)."""
    cells = np.full((round(depth / CELL_M), round(width / CELL_M)), FREE, np.int8)
    for x0, y0, x1, y1 in np.rint(np.reshape(blocks, (-1, 4)) / CELL_M).astype(int):
        cells[y0:y1, x0:x1] = OCCUPIED
    return Grid(np.pad(cells, 2, constant_values=OCCUPIED), CELL_M, Pose2D(-0.1, -0.1))


def scan_at(grid, pose, rng, reach=8.0):
    angles, along = np.linspace(0, math.tau, 240, endpoint=False), np.arange(0.1, reach, 0.02)
    ways = np.column_stack([np.cos(angles + pose.yaw), np.sin(angles + pose.yaw)])
    cells = np.rint(grid.to_cells(pose[:2] + along[:, None, None] * ways)).astype(int)
    cells = cells.clip(0, np.subtract(grid.cells.shape, 1))
    solid = grid.cells[cells[..., 0], cells[..., 1]] == OCCUPIED
    ranges = along[solid.argmax(axis=0)] + rng.normal(-0.01, 0.008, len(angles))
    echoes = np.column_stack([np.cos(angles), np.sin(angles)]) * ranges[:, None]
    return scanned_surface(echoes[solid.any(axis=0)], LIDAR)


def drive(corners, scale=1.06, veer=0.03):
    """Yield the true pose and the odometry, every 0.3 m along a way."""
    odometry, last = Pose2D(), None
    for start, end in itertools.pairwise(np.array(corners, float)):
        yaw = math.atan2(*(end - start)[::-1])
        for x, y in np.linspace(start, end, round(math.dist(start, end) / 0.3), endpoint=False):
            pose = Pose2D(float(x), float(y), yaw)
            step = (last or pose).inverse().compose(pose)
            step = Pose2D(scale * step.x, scale * step.y, scale * step.yaw + veer * step.x)
            odometry, last = odometry.compose(step), pose
            yield pose, odometry
