"""Chairs, bags and the like that the site does not have, and that a person may vouch for."""

from collections.abc import Sequence

import numpy as np

from kcare_core.geometry import Box, Pose2D

WIDEST_M, TALLEST_M = 1.0, 1.12
"""The largest thing that a person's word makes furniture. No adult, seated or lying, fits in it."""


def is_movable(box: Box) -> bool:
    return min(box.depth, box.width, box.top) > 0 and bool(
        max(box.depth, box.width) <= WIDEST_M and box.top <= TALLEST_M
    )


def to_numbers(*boxes: Box) -> tuple[float, ...]:
    """Return the x, y, yaw, depth, width and height of each box, as messages carry them."""
    return tuple(round(float(n), 3) for b in boxes for n in (*b.pose, b.depth, b.width, b.top))


def to_boxes(numbers: Sequence[float]) -> list[Box]:
    """Return the boxes that `to_numbers` gave."""
    rows = np.reshape(numbers, (-1, 6)).tolist()
    return [Box(Pose2D(x, y, yaw), depth, width, 0.0, top) for x, y, yaw, depth, width, top in rows]
