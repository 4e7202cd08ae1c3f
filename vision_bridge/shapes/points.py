"""An RGB-D image as points in the map, with the depth camera's artefacts removed."""

from collections.abc import Callable
from functools import lru_cache

import cv2
import numpy as np

from kcare_core.comms.signals import CameraInfo
from kcare_core.geometry import Array, pixel_rays

NOISE_M = (0.001, 0.003)
"""The depth noise model (a, b): twice the standard deviation is a + b * depth**2."""
GRAZING = 3.5
"""Depth may change by this many widths of a pixel from one to the next, on a real surface."""
FILL_STEPS, FILL_COLOR = 5, 60
"""Holes are filled FILL_STEPS pixels in, from neighbours within FILL_COLOR in summed channels."""
SPECKLES_WITHIN_M, SPECKLE_PIXELS, SPECKLE_MM = 0.25, 6, 4
"""The speckle filter: its range, a speckle's most pixels, and the depth step that parts blobs.

At that range a real object has more pixels. Smaller blobs are flying pixels from the edge of the
robot's hand.
"""
AT_FLOOR_M, IN_FLOOR, LARGEST_HOLE, HOLE_HEIGHT_M = 0.04, 0.8, 0.02, 0.012
"""A hole is in the floor if the share IN_FLOOR of its rim is, and it is a small part of the image.

What made it is taken to be HOLE_HEIGHT_M high.
"""
TOO_NEAR_M = np.array([0.04, 0.055, 0.07])
_AROUND = np.ones((3, 3), np.uint8)


class PointImage:
    """An RGB-D image with a map point for each pixel.

    Its arrays are (height, width, ...) at the working size, except `full_color`. A hole is NaN.
    """

    def __init__(
        self,
        color: Array,
        depth: Array,
        info: CameraInfo,
        pose: Array,
        max_width: int,
        on_robot: Callable[[Array], Array] | None = None,
    ) -> None:
        """`pose` is the camera's in the map. `on_robot` tells which points are the robot."""
        self.full_color, self.stride = color, (stride := -(-info.width // max_width))
        self.color, self.pose, self.eye = color[::stride, ::stride], pose, pose[:3, 3]
        self.focal = np.array([info.fx, info.fy]) / stride
        self.centre = np.array([info.cx, info.cy]) / stride
        self.on_robot = on_robot or (lambda points: np.zeros(len(points), bool))
        raw = np.nan_to_num(depth[::stride, ::stride], posinf=0).astype(np.float32)
        self.depth = _cleaned_depth(raw, self.color, float(self.focal[0]))
        rays = _rays(raw.shape, *self.focal.tolist(), *self.centre.tolist())
        optical = cv2.multiply(rays, cv2.merge([self.depth] * 3))
        self.points: Array = cv2.transform(optical, pose[:3].astype(np.float32))

    def fill_floor_holes(self) -> None:
        """Give depth to the holes that lie in the floor, as a black phone may be from afar."""
        holes, on_floor = np.isnan(self.depth), np.abs(self.points[..., 2]) < AT_FLOOR_M
        count, labels = cv2.connectedComponents(cv2.dilate(holes.view(np.uint8), _AROUND))
        rims, floors = (np.bincount(labels[each], minlength=count) for each in (~holes, on_floor))
        small = np.bincount(labels.ravel()) < LARGEST_HOLE * labels.size
        rows, columns = np.nonzero(holes & (small & (floors > IN_FLOOR * rims))[labels])
        rays = pixel_rays(columns, rows, *self.focal, *self.centre) @ self.pose[:3, :3].T
        self.depth[rows, columns] = depth = (HOLE_HEIGHT_M - self.eye[2]) / rays[:, 2]
        self.points[rows, columns] = self.eye + depth[:, None] * rays

    def pixels_of(self, points: Array) -> tuple[Array, Array, Array]:
        """Return the column, the row and the depth at which points (n, 3) would be seen."""
        local = (points - self.eye) @ self.pose[:3, :3]
        depth = np.maximum(local[:, 2], 1e-6)
        return *(local[:, :2] / depth[:, None] * self.focal + self.centre).T, depth

    def shows_robot(self, pixels: Array) -> Array:
        """Whether the robot is right before the camera at each row and column (n, 2)."""
        rays = np.insert((pixels[:, ::-1] - self.centre) / self.focal, 2, 1, axis=1)
        points = self.eye + TOO_NEAR_M[:, None, None] * rays @ self.pose[:3, :3].T
        on_robot = self.on_robot(points.reshape(-1, 3)).reshape(len(TOO_NEAR_M), -1)
        return np.asarray(on_robot.any(axis=0))

    def beyond(self, points: Array) -> Array:
        """Return how far past each point the camera sees at least, or NaN if it cannot tell."""
        columns, rows, depth = self.pixels_of(points)
        height, width = self.depth.shape
        inside = (columns > 0) & (columns < width - 1) & (rows > 0) & (rows < height - 1)
        column, row = columns[inside].astype(int), rows[inside].astype(int)
        seen = np.full(len(points), np.nan)
        four = [self.depth[row + down, column + right] for down in (0, 1) for right in (0, 1)]
        seen[inside] = np.min(four, axis=0)
        return seen - depth


def noise_of(depth: Array) -> Array:
    """Return twice the expected standard deviation of each depth, in metres."""
    return NOISE_M[0] + NOISE_M[1] * depth**2


@lru_cache(8)
def _rays(shape: tuple[int, int], fx: float, fy: float, cx: float, cy: float) -> Array:
    rows, columns = np.indices(shape)
    return pixel_rays(columns, rows, fx, fy, cx, cy).astype(np.float32)


def _cleaned_depth(depth: Array, color: Array, focal: float) -> Array:
    """Return depth smoothed, with flying pixels removed and small holes filled.

    A hole is 0 in the input and NaN in the result.
    """
    padded = np.pad(depth, 1)
    flat, across = padded.ravel(), padded.shape[1]
    nearest = cv2.erode(np.where(padded > 0, padded, np.float32(np.inf)), _AROUND).ravel()
    furthest = cv2.dilate(padded, _AROUND).ravel()
    step = GRAZING / focal * flat + noise_of(flat)
    edges = np.flatnonzero((flat > 0) & (furthest - nearest > step))
    ring = np.array([-1, 1, -across, across, -across - 1, -across + 1, across - 1, across + 1])
    here, step = flat[edges], step[edges]
    between = np.minimum(here - nearest[edges], furthest[edges] - here) > step
    alone = (np.abs(flat[edges[:, None] + ring] - here[:, None]) < step[:, None] / 2).sum(
        axis=1
    ) < 2
    flat[edges[between | alone]] = 0
    if (near := (padded > 0) & (padded < SPECKLES_WITHIN_M)).any():
        millimetres = np.minimum(1000 * padded, 30_000).astype(np.int16)
        padded[near & (cv2.filterSpeckles(millimetres, 0, SPECKLE_PIXELS, SPECKLE_MM)[0] == 0)] = 0

    colors = np.pad(color, ((1, 1), (1, 1), (0, 0))).reshape(-1, 3)
    reach = cv2.dilate((padded > 0).astype(np.uint8), _AROUND, iterations=FILL_STEPS)
    holes = np.flatnonzero(np.pad((reach > 0)[1:-1, 1:-1] & (padded[1:-1, 1:-1] == 0), 1))
    beside = holes[:, None] + ring[:4]
    unlike = np.abs(colors[beside].astype(np.int16) - colors[holes, None]).sum(axis=2)
    for _ in range(FILL_STEPS):
        costs = np.where(flat[beside] > 0, unlike, FILL_COLOR)
        filled = costs.min(axis=1, initial=FILL_COLOR) < FILL_COLOR
        flat[holes[filled]] = flat[beside[filled, costs[filled].argmin(axis=1)]]
        holes, beside, unlike = holes[~filled], beside[~filled], unlike[~filled]

    read = padded[1:-1, 1:-1]
    typical = float(np.median(sample)) if len(sample := flat[::97][flat[::97] > 0]) else 1.0
    smooth = cv2.bilateralFilter(read, 3, float(2 * noise_of(np.minimum(typical, 1.0))), 2)
    return np.where(read > 0, smooth, np.float32(np.nan))
