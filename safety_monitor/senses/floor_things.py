"""Telling a small thing that lies on the floor under the tool from a part of a person or a pet."""

from collections.abc import Callable

import numpy as np

from kcare_core.geometry import Array
from safety_monitor.geometry.shape import squared_distances
from safety_monitor.senses.cloud import pieces

TOOL_HEIGHT_M, TOOL_M = 0.75, 0.4
"""Only under a tool that is out and lower than TOOL_HEIGHT_M, and within TOOL_M of it."""
HIGHEST_M, LONGEST_M, APART_M = 0.28, 0.2, 0.09
"""A thing is no higher than HIGHEST_M, shorter than a kitten, and APART_M from all else."""
_AROUND = 0.07 * np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])


def floor_things(points: Array, tool: Array, bare_floor: Callable[[Array], Array]) -> Array:
    """Return which loose points (n, 3) are small things that the fingers may take.

    All around it must be `bare_floor`, or it may be a hand from under a sofa or from out of sight.
    """
    away = np.hypot(*(points[:, :2] - tool[:2]).T)
    near = np.flatnonzero((away < TOOL_M + APART_M) & (points[:, 2] < HIGHEST_M + APART_M))
    things = np.zeros(len(points), bool)
    for piece, length in pieces(points[near], APART_M) if len(near) else ():
        own = near[piece]
        small = length < LONGEST_M and points[own, 2].max() < HIGHEST_M and away[own].max() < TOOL_M
        things[own] = small and bare_floor((points[own, None] + _AROUND).reshape(-1, 3)).all()
    return things


def hidden_by_things(columns: Array, things: Array) -> Array:
    """Return which columns (x, y, top) are only there because a thing (n, 3) hides their floor."""
    beside = squared_distances(columns[:, :2], things[:, :2]).min(axis=1, initial=np.inf)
    return (beside < APART_M**2) & (columns[:, 2] < HIGHEST_M + APART_M)
