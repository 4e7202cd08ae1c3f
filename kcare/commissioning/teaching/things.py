"""Measuring an object that stands on a surface: its shape, size and colour."""

import math
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from scipy.optimize import least_squares
from scipy.spatial import KDTree

from kcare.commissioning.teaching.scanning import HeadScan, patches
from kcare_core.codes import Code, Failure
from kcare_core.config.site import Appearance, Site
from kcare_core.geometry import Array, apply, rotation_z
from kcare_core.model.shapes import signed_distance

ABOVE_M, TALLEST_M, INSET_M = 0.008, 0.35, 0.025
LANE_M, AHEAD_M, CELL_M, LEAST_POINTS = 0.25, 1.3, 0.012, 40
Reader = Callable[[Array], tuple[float, Array]]
"""A function that takes a fit's parameters, and returns the shape's yaw and size."""

NEIGHBOURS, STRAY = 6, 1.5
"""The outlier filter: which nearest neighbour is measured, and the factor on its usual gap.

At an edge, a depth camera gives stray points between the object and what is behind it.
"""
NEAR_M, HELD = 0.03, 2.0
"""How far a fit may go from the points' extent (NEAR_M), and the weight that holds a box to it."""
WORST_M, ROUND_BONUS = 0.005, 1.1
"""The largest RMS error of a fit (WORST_M), and how much better a box must fit (ROUND_BONUS)."""


def nearest_object(scan: HeadScan, site: Site) -> tuple[str, Appearance, Array]:
    """Return the nearest object's place, its appearance, and the colours of the surface under it.

    Raises Failure.
    """
    in_map, (x, y, z) = apply(scan.base.matrix(), scan.points), scan.points.T
    found = []
    for place in (name for name in site.places if site.kind(name) == "surface"):
        box = site.exact_box(place)
        over = box.footprint_distance(in_map) < -INSET_M
        bare = over & scan.level & (np.abs(z - box.top) < 0.02) & (np.abs(y) < 2 * LANE_M)
        if bare.sum() < LEAST_POINTS:
            continue
        # The plane as this view has it, so that an error of the mount does not lift the object.
        across = np.column_stack([x, y, np.ones(len(x))])
        bare &= np.abs(z - np.median(z[bare])) < ABOVE_M
        height = z - across @ np.linalg.lstsq(across[bare], z[bare], rcond=None)[0]
        on = np.flatnonzero(over & (height > ABOVE_M) & (height < TALLEST_M))
        labels = patches(scan.points[on], CELL_M)
        for label in np.flatnonzero(np.bincount(labels) >= LEAST_POINTS):
            own = on[labels == label]
            if abs(np.median(y[own])) < LANE_M and (away := np.median(x[own])) < AHEAD_M:
                points = np.column_stack([x[own], y[own], height[own]])
                found.append((away, -box.top, place, points, scan.colors[own], scan.colors[bare]))
    if not found:
        where = "stand it on a surface that I know, apart from other things, and me before it"
        raise Failure(Code.ABSENT, f"I see no object ahead; {where}")
    *_, place, points, colors, under = min(found, key=lambda each: (round(each[0], 2), each[1]))
    shape, size = fit_shape(points)
    look = {"color": color_of(colors), "shape": shape, "size": size}
    return place, Appearance.model_validate(look), under


def fit_shape(points: Array) -> tuple[str, tuple[float, float, float]]:
    """Return the name and size of the upright shape on z = 0 that best fits the points.

    Raises Failure if none fits well.
    """
    gaps = KDTree(points).query(points, [NEIGHBOURS])[0][:, 0]
    points = points[gaps <= STRAY * np.quantile(gaps, 0.9)]
    *_, degrees = cv2.minAreaRect(points[:, :2].astype(np.float32))
    turn = rotation_z(yaw := math.radians(degrees))
    low, high = np.quantile(points @ turn, (0.01, 0.99), axis=0)
    (x, y, _), (depth, width, _), height = turn @ (low + high) / 2, high - low, high[2]
    starts: dict[str, tuple[list[float], Reader]] = {
        "box": ([x, y, yaw, depth, width, height], lambda p: (p[2], p[3:])),
        "cylinder": ([x, y, max(depth, width), height], lambda p: (0.0, p[[2, 2, 3]])),
        "sphere": ([x, y, height], lambda p: (0.0, p[[2, 2, 2]])),
    }
    fits = []
    for shape, (start, read) in starts.items():

        def misses(
            values: Array, shape: str = shape, read: Reader = read, start: Any = start
        ) -> Array:
            yaw, size = read(values)
            local = (points - (*values[:2], size[2] / 2)) @ rotation_z(yaw)
            # No point holds a hidden face in place, so the extent of the top must.
            held = (values - start)[3:5] * HELD if shape == "box" else ()
            return np.append(signed_distance(shape, size / 2, local), held)

        best = least_squares(
            misses,
            start,
            bounds=np.add.outer((-NEAR_M, NEAR_M), start),
            loss="soft_l1",
            f_scale=0.002,
            x_scale=0.01,
        ).x
        error = float(np.sqrt(np.mean(misses(best) ** 2)))
        fits.append((error * (ROUND_BONUS if shape == "box" else 1), shape, np.abs(read(best)[1])))
    error, shape, size = min(fits, key=lambda fit: fit[0])
    if error > WORST_M:
        raise Failure(Code.REFUSED, "it is not near to an upright cylinder, a box or a sphere")
    return shape, (round(max(size[:2]), 3), round(min(size[:2]), 3), round(size[2], 3))


def color_of(pixels: Array) -> str:
    """Return the pixels' median colour as `#rrggbb`, at the brightness of the best lit ones.

    The detector allows for more shade than glare.
    """
    usual, brightness = np.median(pixels, axis=0), np.linalg.norm(pixels, axis=1)
    lit = usual * min(
        np.quantile(brightness, 0.9) / max(np.linalg.norm(usual), 1), 255 / max(*usual, 1)
    )
    return "#" + bytes(np.rint(lit).astype(np.uint8)).hex()
