"""Finding who may be seated in the depth points of a home, by a head over shoulders and a lap."""

import math
from collections.abc import Iterator

import numpy as np
from scipy import spatial

from kcare_core.clustering import clusters
from kcare_core.geometry import Array, Box, Pose2D, apply

NECK_M, CROWN_M, HEAD_M = 1.08, (1.15, 1.42), (0.1, 0.32)
"""A head is what stands above NECK_M, has its top within CROWN_M, and is HEAD_M across."""
CHEST_M, CHEST_RADIUS_M, LAP_M, KNEES_M = (0.72, 0.92), 0.3, (0.15, 0.6), (0.3, 0.6)
"""The heights of a chest and of the legs, and how far the knees and the shins are from the head."""
BODY_M = np.array([(-0.1, -0.32, 0.1), (0.62, 0.32, 1.45)])
"""The corners of a sitter, around their hips."""
MIRRORED_M, SHIFTS_M, TURNS_RAD = 0.02, np.linspace(-0.06, 0.06, 13), np.linspace(-0.4, 0.4, 33)
GAP_M, LEAST_POINTS, HIPS_M, FACING = 0.06, 40, 0.03, math.cos(0.6)


def find_sitters(points: Array, furniture: list[Box]) -> Iterator[tuple[Pose2D, Array]]:
    """Yield the pose of the hips and a mask of the chest's points, for each seated person."""
    high = points[points[:, 2] > NECK_M]
    for head in (high[group] for group in clusters(high, GAP_M, LEAST_POINTS)):
        low, top = np.quantile(head, (0.01, 0.99), axis=0)
        if not (CROWN_M[0] < top[2] < CROWN_M[1] and HEAD_M[0] < (top - low)[:2].max() < HEAD_M[1]):
            continue
        middle, z = (low + top)[:2] / 2, points[:, 2]
        spokes = (points[:, :2] - middle) @ (1, 1j)
        away = np.abs(spokes)
        chest = (away < CHEST_RADIUS_M) & (z > CHEST_M[0]) & (z < CHEST_M[1])
        legs = (away > KNEES_M[0]) & (away < KNEES_M[1]) & (z > LAP_M[0]) & (z < LAP_M[1])
        # A wall or the chair's back goes on up, and a table beside them has a top of its own.
        tall = points[(away < 2 * KNEES_M[1]) & (away > KNEES_M[0] - GAP_M) & (z > CHEST_M[1])]
        legs[legs] = ~np.isin(
            _columns(points[legs]), [_columns(tall[:, :2] + step) for step in _AROUND]
        )
        for box in furniture:
            if box.footprint_distance(middle) > KNEES_M[0]:
                legs[legs] = box.footprint_distance(points[legs]) > 0
        if min(chest.sum(), legs.sum()) < LEAST_POINTS:
            continue
        ways, facing = spokes[legs] / away[legs], np.exp(1j * np.linspace(0, math.tau, 72))
        ahead = (ways[:, None] * facing.conj()).real > FACING
        way = ways[ahead[:, ahead.sum(axis=0).argmax()]].mean()
        front = chest & ((spokes * way.conj()).real > 0)
        hips = Pose2D.at(middle, float(np.angle(way))).compose(Pose2D(HIPS_M))
        body = points[away < 2 * KNEES_M[1]]
        yield _most_symmetric(body, hips), front if front.any() else chest


def _most_symmetric(points: Array, rough: Pose2D) -> Pose2D:
    """Return the pose near `rough` about which most of a sitter's points have a mirror image."""
    local = apply(rough.inverse().matrix(), points)
    local = local[((local > BODY_M[0]) & (local < BODY_M[1])).all(axis=1)]
    tree = spatial.cKDTree(local)
    some = local[np.unique(np.rint(local / (2 * MIRRORED_M)), axis=0, return_index=True)[1]]

    def asymmetry(pose: Pose2D) -> float:
        mirror = pose.matrix() @ np.diag([1, -1, 1, 1]) @ pose.inverse().matrix()
        gaps = tree.query(apply(mirror, some), distance_upper_bound=MIRRORED_M)[0]
        return float(np.square(gaps.clip(max=MIRRORED_M)).sum())

    poses = (Pose2D(0.0, y, yaw) for y in SHIFTS_M.tolist() for yaw in TURNS_RAD.tolist())
    return rough.compose(min(poses, key=asymmetry))


_AROUND = GAP_M * (np.indices((3, 3)).reshape(2, -1).T - 1)


def _columns(points: Array) -> Array:
    return np.floor(points[:, :2] / GAP_M) @ (1, 1j)
