"""The surfaces that a lidar sees, as points with normals."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import spatial

from kcare_core.config.grid import FREE, OCCUPIED, Grid
from kcare_core.geometry import Array, Pose2D, rotation_z

NEIGHBOURS, TANGENT_M = 8, 0.3
"""A normal is estimated from up to NEIGHBOURS points within TANGENT_M."""
FLAT = 0.2
"""Points lie along a line if their variance across it is under this share of that along it."""


@dataclass(frozen=True)
class Surface:
    """Points (n, 2), each with a unit normal that points to the side from which it is seen."""

    points: Array
    normals: Array

    @cached_property
    def tree(self) -> spatial.cKDTree:
        return spatial.cKDTree(self.points)

    def moved(self, pose: Pose2D) -> "Surface":
        turn = rotation_z(pose.yaw)[:2, :2].T
        return Surface(self.points @ turn + pose[:2], self.normals @ turn)

    def thinned(self, spacing_m: float) -> "Surface":
        """Return one point of each cell, so that near things do not outweigh far ones."""
        cells = np.floor(self.points / spacing_m) @ (1, 1j)
        kept = np.sort(np.unique(cells, return_index=True)[1])
        return Surface(self.points[kept], self.normals[kept])


def joined(surfaces: Iterable[Surface]) -> Surface:
    points, normals = zip(*((each.points, each.normals) for each in surfaces), strict=True)
    return Surface(np.vstack(points), np.vstack(normals))


def scanned_surface(echoes: Array, lidar: Array) -> Surface:
    """Return the surface of a scan's echoes (n, 2), which were seen from the point `lidar`."""
    back = lidar - echoes
    return _with_normals(echoes, back / np.linalg.norm(back, axis=1, keepdims=True))


def mapped_surface(grid: Grid) -> Surface:
    """Return the faces of a map's occupied cells that border on free ones."""
    occupied = np.argwhere(grid.cells == OCCUPIED)
    free, points, sides = np.pad(grid.cells == FREE, 1), [], []
    for step in np.array([(0, 1), (1, 0), (0, -1), (-1, 0)]):
        cells = occupied[free[tuple((occupied + step + 1).T)]]
        points.append(grid.to_points(cells + step / 2))
        sides.append((points[-1] - grid.to_points(cells)) * 2 / grid.resolution)
    return _with_normals(np.vstack(points), np.vstack(sides))


def _with_normals(points: Array, sides: Array) -> Surface:
    """Return a surface with normals by PCA. `sides` point roughly to where each point is seen."""
    if not len(points):
        return Surface(points, sides)
    gaps, near = spatial.cKDTree(points).query(points, NEIGHBOURS, distance_upper_bound=TANGENT_M)
    near = np.minimum(near, len(points) - 1)
    # The two faces of a thin wall must not blend.
    used = (np.isfinite(gaps) & ((sides[near] * sides[:, None]).sum(axis=2) > -0.5))[..., None]
    middles = (points[near] * used).sum(axis=1) / used.sum(axis=1)
    offsets = (points[near] - middles[:, None]) * used
    spreads, axes = np.linalg.eigh(offsets.transpose(0, 2, 1) @ offsets)
    normals = axes[..., 0] * np.where((axes[..., 0] * sides).sum(axis=1) < 0, -1, 1)[:, None]
    flat = (used.sum(axis=1) > 2) & (spreads[:, :1] < FLAT * spreads[:, 1:])
    return Surface(points, np.where(flat, normals, sides))
