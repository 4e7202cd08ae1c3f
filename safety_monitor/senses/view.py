"""One coarse depth image, and what it shows to be free."""

import math
from functools import cached_property

import numpy as np
from scipy import ndimage

from kcare_core.comms.signals import CameraInfo, Image
from kcare_core.config.robot import Camera
from kcare_core.geometry import Array, apply

NOISE_M = (0.003, 0.005)
"""A reading may be off by NOISE_M[0], plus NOISE_M[1] times the square of the depth."""
AROUND_PIXELS, SURFACE_PIXELS = 2, 4
"""In a full-size image, a reading counts if SURFACE_PIXELS pixels within AROUND_PIXELS agree."""
SAME_LENS, SAME_ASPECT = 0.002, 0.03
FOCAL_SHARES = (0.1, 10.0)
"""The least and the most that a focal length can be, against the image's width."""


class Optics:
    """Keeps a camera's Lens in step with its CameraInfo."""

    def __init__(self, camera: Camera) -> None:
        self.info: CameraInfo | None = None
        self.lens = Lens(camera)

    def fit(self, image: Image) -> str:
        """Make the lens that of an image, or say why that cannot be done.

        A small image of a topic of its own has no CameraInfo, and may go by the robot file.
        """
        if image.pixels.ndim != 2 or not image.pixels.size:
            return "is not a depth image"
        camera, info, (height, width) = self.lens.camera, self.info, image.pixels.shape
        own = camera.coarse_depth.topic != camera.depth_topic
        if info and not _is_pinhole(info):
            return f"has no calibration on {camera.info_topic}"
        if info and abs(info.width / info.height * height / width - 1) < SAME_ASPECT:
            size = np.array([info.width, info.height])
            focal, centre = (info.fx, info.fy) / size, np.add((info.cx, info.cy), 0.5) / size
        elif own:
            focal, centre = _focal_shares(camera, width, height), np.full(2, 0.5)
        elif info:
            return f"is not the shape that {camera.info_topic} gives"
        else:
            return f"has nothing on {camera.info_topic}"
        if np.abs(np.append(focal, centre) - self.lens.shares).max() > SAME_LENS:
            self.lens = Lens(camera, np.append(focal, centre))
        return ""


def _is_pinhole(info: CameraInfo) -> bool:
    least, most = (share * info.width for share in FOCAL_SHARES)
    centred = 0 < info.cx < info.width and 0 < info.cy < info.height
    return centred and least < info.fx < most and least < info.fy < most


def _focal_shares(camera: Camera, width: int, height: int) -> Array:
    return np.array([1, width / height]) / 2 / math.tan(camera.horizontal_fov / 2)


class Lens:
    """A camera's pinhole model at the coarse size, with a ray for each pixel."""

    def __init__(self, camera: Camera, shares: Array | None = None) -> None:
        """`shares` are the focal lengths and the centre, over the image's width and height."""
        self.camera, size = camera, camera.coarse_depth
        self.shape, sides = (size.height, size.width), np.array([size.width, size.height])
        as_filed = np.append(_focal_shares(camera, size.width, size.height), (0.5, 0.5))
        self.shares = as_filed if shares is None else shares
        self.focal, self.centre = self.shares[:2] * sides, self.shares[2:] * sides - 0.5
        pixels = np.indices(self.shape).reshape(2, -1).T[:, ::-1]
        self.rays = np.column_stack([(pixels - self.centre) / self.focal, np.ones(len(pixels))])

    def thinned(self, pixels: Array) -> Array:
        """Return an image of any size at the coarse size, with NaN for what is out of range."""
        rows, columns = (
            ((np.arange(want) + 0.5) * have / want).astype(int)
            for want, have in zip(self.shape, pixels.shape, strict=True)
        )
        depth, camera = pixels[rows[:, None], columns], self.camera
        depth = np.where(
            (depth > camera.min_depth / 2) & (depth < 2 * camera.max_depth), depth, np.nan
        )
        if len(pixels) < AROUND_PIXELS * len(rows):
            return depth
        # Even a cord has more pixels at its depth than one that flies between two surfaces.
        steps = np.arange(-AROUND_PIXELS, AROUND_PIXELS + 1)[:, None]
        down = (rows + steps).clip(0, pixels.shape[0] - 1)[:, None, :, None]
        across = (columns + steps).clip(0, pixels.shape[1] - 1)[None, :, None, :]
        alike = (np.abs(pixels[down, across] - depth) < _noise(depth)).sum(axis=(0, 1))
        return np.where(alike >= SURFACE_PIXELS, depth, np.nan)


class DepthView:
    """A coarse depth image with its camera's pose. Points are in the odom frame."""

    def __init__(self, lens: Lens, stamp: float, depth: Array, pose: Array) -> None:
        self._lens, self.stamp, self._depth, self.pose = lens, stamp, depth, pose
        self.camera = lens.camera

    def points(self, reach: float) -> tuple[Array, Array]:
        """Return the points (n, 3) within `reach` of the camera, and how far off each may be."""
        depth = self._depth.ravel()
        read = np.flatnonzero(depth < reach)
        depth = depth[read]
        return apply(self.pose, self._lens.rays[read] * depth[:, None]), _noise(depth)

    def holes(self) -> Array:
        """Return the rays, one metre deep, that gave no reading. One such pixel alone is noise."""
        unread = np.isnan(self._depth)
        unread &= ndimage.convolve(unread.astype(int), np.ones((3, 3), int), mode="constant") > 2
        return self._lens.rays[unread.ravel()] @ self.pose[:3, :3].T

    def pitch(self, points: Array) -> Array:
        """Return how far apart the rays are at each point."""
        return np.abs((points - self.pose[:3, 3]) @ self.pose[:3, 2]) / self._lens.focal.min()

    def beyond(self, points: Array, surely: bool = True) -> Array:
        """Return how far past each point the camera sees, in units of its noise, or NaN.

        With `surely`, the pixels around count too, so that an edge never passes for a gap.
        """
        depth, seen = self._depths(points, surely)
        return (seen - depth) / _noise(depth)

    def surface_towards(self, points: Array) -> Array:
        """Return the nearest surface that is seen in the direction of each point, or NaN."""
        (depth, seen), eye = self._depths(points, True), self.pose[:3, 3]
        return eye + (points - eye) * (seen / depth)[:, None]

    def _depths(self, points: Array, surely: bool) -> tuple[Array, Array]:
        """Return each point's depth, and the depth that is read in its direction."""
        lens, local = self._lens, (points - self.pose[:3, 3]) @ self.pose[:3, :3]
        depth = np.maximum(local[:, 2], 1e-6)
        column, row = (
            np.rint(local[:, :2].T * (lens.focal[:, None] / depth) + lens.centre[:, None]) + 1
        )
        image = self._nearest if surely else self._padded
        row, column = row.clip(0, lens.shape[0] + 1), column.clip(0, lens.shape[1] + 1)
        seen = image[row.astype(int), column.astype(int)]
        return depth, np.where(depth > lens.camera.min_depth, seen, np.nan)

    def free(self, points: Array, surely: bool = True) -> Array:
        """Return which points the camera sees past, so that nothing is there."""
        return self.beyond(points, surely) > 1

    @cached_property
    def _padded(self) -> Array:
        padded = np.full(np.add(self._lens.shape, 2), np.nan, np.float32)
        padded[1:-1, 1:-1] = self._depth
        return padded

    @cached_property
    def _nearest(self) -> Array:
        padded, nearest = self._padded, self._padded.copy()
        across = np.fmin(np.fmin(padded[:, :-2], padded[:, 2:]), padded[:, 1:-1])
        around = np.fmin(np.fmin(across[:-2], across[2:]), across[1:-1])
        nearest[1:-1, 1:-1] = np.minimum(around, self._depth)
        return nearest


def _noise(depth: Array) -> Array:
    return NOISE_M[0] + NOISE_M[1] * depth**2
