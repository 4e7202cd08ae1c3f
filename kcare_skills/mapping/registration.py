"""Scan matching: a correlative search for rough poses, and point-to-line ICP for an exact one."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from kcare_core.geometry import Array, Pose2D, rotation_z, wrap
from kcare_skills.mapping.surface import Surface

NOISE_M, INDEPENDENT = 0.03, 40
"""An echo is NOISE_M off its surface. A scan counts as no more than INDEPENDENT echoes."""
FITS_M, FACING = 0.1, 0.2
"""An echo fits within FITS_M of a surface whose normal has the cosine FACING or more to its own."""
PULLS_M = (0.25, 0.15, 0.1, 0.07, 0.06)
"""The distance from which a surface pulls on an echo, in each iteration."""
CANDIDATES, OVERDRAW_M = 4, 0.03
"""A match is among the CANDIDATES nearest points. A map may draw its walls OVERDRAW_M too thick."""
CELL_M, BLUR_CELLS, SEARCHED_M = 0.1, 1.2, 8.0
"""The search's cell, the width of a surface in it, and the range of the echoes that it uses."""
DISTINCT_M, DISTINCT_RAD = 0.4, 0.25


@dataclass(frozen=True)
class Match:
    """Where a scan fits a surface."""

    pose: Pose2D
    fit: float
    """The share of the echoes that lie on the surface."""
    information: Array
    """What the echoes alone say of x, y and yaw in the surface's frame: an inverse covariance."""


def register(
    scan: Surface,
    target: Surface,
    start: Pose2D,
    prior: tuple[Pose2D, Array] | None = None,
    pulls_m: tuple[float, ...] = PULLS_M,
) -> Match:
    """Refine the pose `start` of a scan. `prior` is a pose with its covariance.

    The thickness of the target's walls is estimated too, or it would push the pose off them.
    """
    mean, covariance = prior or (start, np.eye(3))
    belief = np.diag([0, 0, 0, OVERDRAW_M**-2])
    belief[:3, :3] = np.linalg.inv(covariance)
    pose, overdraw, normal, fit = start, 0.0, np.zeros((4, 4)), 0.0
    for pull_m in pulls_m if len(scan.points) and len(target.points) else ():
        seen = scan.moved(pose)
        gaps, near = target.tree.query(seen.points, CANDIDATES, distance_upper_bound=2 * pull_m)
        near = np.minimum(near, len(target.points) - 1)
        facing = (target.normals[near] * seen.normals[:, None]).sum(axis=2) > FACING
        first = np.arange(len(near)), (usable := np.isfinite(gaps) & facing).argmax(axis=1)
        normals, (x, y) = target.normals[near[first]], (seen.points - pose[:2]).T
        misses = ((seen.points - target.points[near[first]]) * normals).sum(axis=1) + overdraw
        weights = usable[first] / (1 + (2 * misses / pull_m) ** 2) ** 2
        weights *= min(INDEPENDENT / len(weights), 1) / NOISE_M**2
        slopes = np.column_stack([normals, x * normals[:, 1] - y * normals[:, 0], np.ones(len(x))])
        normal = slopes.T @ (slopes * weights[:, None])
        drift = np.array([mean.x - pose.x, mean.y - pose.y, wrap(mean.yaw - pose.yaw), -overdraw])
        step = np.linalg.solve(normal + belief, belief @ drift - slopes.T @ (weights * misses))
        pose, overdraw = Pose2D(*(step[:3] + pose).tolist()), overdraw + step[3]
        fit = float(np.mean(usable[first] & (np.abs(misses) < FITS_M)))
    shared = np.outer(normal[:3, 3], normal[3, :3]) / (normal[3, 3] + belief[3, 3])
    return Match(pose._replace(yaw=wrap(pose.yaw)), fit, normal[:3, :3] - shared)


def search(
    scan: Surface, target: Surface, around: Pose2D, within_m: float, within_rad: float, count: int
) -> list[Pose2D]:
    """Return up to `count` distinct poses near `around` where the scan fits best, best first."""
    echoes = scan.points[np.hypot(*scan.points.T) < SEARCHED_M]
    if not len(echoes):
        return []
    ranges, shifts = np.hypot(*echoes.T), math.ceil(within_m / CELL_M)
    reach = math.ceil(ranges.max() / CELL_M)
    likelihood = _likelihood(target.points - around[:2], reach + shifts)
    turns = math.ceil(within_rad * max(np.quantile(ranges, 0.75), 1.0) / (1.5 * CELL_M))
    peaks = []
    for yaw in around.yaw + np.linspace(-within_rad, within_rad, 2 * turns + 1):
        cells = np.rint(echoes @ rotation_z(yaw)[:2, :2].T / CELL_M).astype(int) + reach
        low, high = cells.min(axis=0), cells.max(axis=0) + 1
        template = np.zeros(high - low, np.float32)
        np.add.at(template, tuple((cells - low).T), 1)
        shown = likelihood[low[0] : high[0] + 2 * shifts, low[1] : high[1] + 2 * shifts]
        scores = cv2.matchTemplate(shown, template, cv2.TM_CCORR)
        found = np.argwhere(scores == cv2.dilate(scores, np.ones((5, 5), np.uint8)))
        for cell in found[np.argsort(-scores[tuple(found.T)])[:count]]:
            x, y = (around[:2] + (cell - shifts) * CELL_M).tolist()
            peaks.append((scores[tuple(cell)], Pose2D(x, y, wrap(yaw))))
    best: list[Pose2D] = []
    for _, pose in sorted(peaks, reverse=True):
        if len(best) < count and all(are_distinct(pose, other) for other in best):
            best.append(pose)
    return best


def are_distinct(one: Pose2D, other: Pose2D) -> bool:
    return one.distance(other) > DISTINCT_M or abs(wrap(one.yaw - other.yaw)) > DISTINCT_RAD


def _likelihood(points: Array, half: int) -> Array:
    """Return how likely an echo is in each cell [x, y] of a square around the origin."""
    cells, empty = np.rint(points / CELL_M).astype(int), np.ones((2 * half + 1,) * 2, np.uint8)
    empty[tuple(cells[(np.abs(cells) <= half).all(axis=1)].T + half)] = 0
    away = cv2.distanceTransform(empty, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    return np.exp(-0.5 * np.square(np.minimum(away / BLUR_CELLS, 8)))
