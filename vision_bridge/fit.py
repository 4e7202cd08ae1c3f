"""Fitting a known shape to the part of it that a camera sees. A centroid would lean towards us."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.optimize import least_squares

from kcare_core.config.site import Appearance
from kcare_core.geometry import Array, rotation_z
from kcare_core.model.shapes import signed_distance

MAX_POINTS = 300
NOISE_M = 0.002
ANCHOR = 0.05
"""A weak pull towards the first guess, for directions that the points say nothing about."""


@dataclass(frozen=True)
class Fit:
    centre: Array
    yaw: float
    error_m: float
    """Nine points in ten lie this near the shape's surface."""


def fit_upright(points: Array, look: Appearance, camera: Array) -> Fit:
    """The pose of a shape that stands upright, from points (n, 3) seen from `camera`."""
    half = np.array(look.size) / 2
    guess = _first_guess(points, look, camera)
    points = points[:: len(points) // MAX_POINTS + 1]

    def distances(pose: Array) -> Array:
        return signed_distance(look.shape, half, (points - pose[:3]) @ rotation_z(pose[3]))

    def residuals(change: Array) -> Array:
        return np.append(distances(guess + change), ANCHOR * change * (1, 1, 1, half[0]))

    solved = least_squares(
        residuals, np.zeros(4), loss="soft_l1", f_scale=NOISE_M, x_scale=0.01, max_nfev=12
    )
    pose = guess + solved.x
    error = float(np.quantile(np.abs(distances(pose)), 0.9))
    return Fit(pose[:3], math.remainder(pose[3], math.pi), error)


def _first_guess(points: Array, look: Appearance, camera: Array) -> Array:
    height = np.quantile(points[:, 2], 0.95) - look.size[2] / 2
    middle = points[:, :2].mean(axis=0)
    flat = (points[:, :2] - middle).astype(np.float32)
    if look.shape == "box":
        centre, (along, across), degrees = cv2.minAreaRect(flat)
        swapped = (along > across) != (look.size[0] > look.size[1])
        return np.array([*(middle + centre), height, math.radians(degrees + 90 * swapped)])
    centre, _ = cv2.minEnclosingCircle(flat)
    away = (middle - camera[:2]) / max(float(np.linalg.norm(middle - camera[:2])), 1e-6)
    hidden = max(look.size[0] - np.ptp(flat @ away), 0)
    return np.array([*(middle + centre + away * hidden / 2), height, 0.0])
