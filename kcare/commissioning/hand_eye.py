"""Hand-eye calibration: solving for the cameras' true poses from views of a fixed ChArUco board."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from kcare.commissioning.robot_io import in_camera
from kcare_core.geometry import Array, apply, transform
from kcare_core.model.charuco import charuco
from kcare_core.world.rgbd import Frame

DETECTED_WIDTH, LEAST_CORNERS = 960, 6
"""The least image width for detection, and the fewest corners that make a view.

A narrower image is enlarged, as the detector needs several pixels for each bit of a marker.
"""
CORNER_PX, DEPTH_M = 0.15, (0.001, 0.002)
"""The expected errors of a corner's position in the image, and of its depth.

At a depth of d metres, the depth's error is `DEPTH_M[0] + DEPTH_M[1] * d**2`.
"""


@dataclass(frozen=True)
class BoardView:
    """The board's corners as one camera frame shows them."""

    camera: str
    pose: Array
    """The camera's (4, 4) pose in the base frame, according to the robot file."""
    corners: Array
    """The (n, 3) positions of the detected corners, in the board's frame."""
    rays: Array
    """The (n, 2) image coordinates of those corners, normalised to a depth of 1."""
    depths: Array
    focal: float
    board: Array
    """The board's (4, 4) pose in the base frame, from this view alone."""


@dataclass(frozen=True)
class Solution:
    """The cameras' corrections, and the RMS reprojection error that remains."""

    corrections: dict[str, Array]
    """For each camera, its true frame seen from the one that the views assume."""
    residual_px: float


def view_of(camera: str, pose: Array, frame: Frame, square_m: float) -> BoardView | None:
    """Detect the board in a frame, and return None if too little of it shows."""
    board, info = charuco(square_m), frame.info
    scale = math.ceil(DETECTED_WIDTH / info.width)
    grey = cv2.cvtColor(np.ascontiguousarray(frame.color), cv2.COLOR_RGB2GRAY)
    large = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    (options := cv2.aruco.CharucoParameters()).minMarkers = 1
    found, ids, *_ = cv2.aruco.CharucoDetector(board, options).detectBoard(large)
    if ids is None or len(ids) < LEAST_CORNERS or board.checkCharucoCornersCollinear(ids):
        return None
    pixels = (found.reshape(-1, 2).astype(float) + 0.5) / scale - 0.5
    corners = board.getChessboardCorners()[ids.ravel()].astype(float)
    rays = info.rays(*pixels.T)[:, :2].copy()
    _, turn, shift = cv2.solvePnP(corners, rays, np.eye(3), None, flags=cv2.SOLVEPNP_IPPE)
    # The plane through all the board's depth is far steadier than the depth of one pixel.
    mask = cv2.fillConvexPoly(0 * grey, cv2.convexHull(pixels.round().astype(np.int32)), 1) > 0
    points = in_camera(frame)[mask & np.isfinite(frame.depth)]
    depths = np.full(len(rays), np.nan)
    if len(points) > 10 * LEAST_CORNERS:
        seen, nearness = points / points[:, 2:], 1 / points[:, 2]
        for _ in range(2):  # The fingers may hide a part.
            plane = np.linalg.lstsq(seen, nearness, rcond=None)[0]
            kept = (misses := np.abs(seen @ plane - nearness)) <= 4 * np.median(misses)
            seen, nearness = seen[kept], nearness[kept]
        depths = 1 / (rays @ plane[:2] + plane[2])
    in_view = _matrix(np.append(shift, turn))
    return BoardView(camera, pose, corners, rays, depths, info.fx, pose @ in_view)


def solve(views: Sequence[BoardView]) -> Solution:
    """Fit the board's pose and every camera's correction jointly, by least squares."""
    cameras, guess = list(dict.fromkeys(view.camera for view in views)), views[0].board

    def misses(unknowns: Array) -> tuple[Array, Array]:
        board, *mounts = map(_matrix, unknowns.reshape(-1, 6))
        pixels, depths = [], []
        for view in views:
            camera = view.pose @ mounts[cameras.index(view.camera)]
            points = apply(np.linalg.inv(camera) @ guess @ board, view.corners)
            pixels.append(view.focal * (points[:, :2] / points[:, 2:] - view.rays).ravel())
            depths.append((points[:, 2] - view.depths) / (DEPTH_M[0] + DEPTH_M[1] * view.depths**2))
        return np.concatenate(pixels), np.nan_to_num(np.concatenate(depths))

    def weighed(unknowns: Array) -> Array:
        pixels, depths = misses(unknowns)
        return np.append(pixels / CORNER_PX, depths)

    unknowns = least_squares(weighed, np.zeros(6 + 6 * len(cameras))).x
    unknowns = least_squares(weighed, unknowns, loss="soft_l1", f_scale=2.0).x
    mounts = dict(zip(cameras, map(_matrix, unknowns.reshape(-1, 6)[1:]), strict=True))
    return Solution(mounts, float(np.sqrt(2 * np.mean(misses(unknowns)[0] ** 2))))


def size_of(motion: Array) -> tuple[float, float]:
    """Return a (4, 4) transform's translation in millimetres and its rotation in degrees."""
    turn = Rotation.from_matrix(motion[:3, :3]).magnitude()
    return 1000 * float(np.linalg.norm(motion[:3, 3])), math.degrees(turn)


def _matrix(six: Array) -> Array:
    return transform(six[:3], cv2.Rodrigues(np.asarray(six[3:], float))[0])
