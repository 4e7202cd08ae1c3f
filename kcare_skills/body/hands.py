"""What the wrist camera shows of a hand at the load."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.spatial import cKDTree

from kcare_core.geometry import Array, apply
from kcare_core.model.load import Load

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

GAP_M, AROUND_M = 0.008, 0.06
"""From where to where beside the load a hand is looked for."""
UNDER_M = (-0.012, 0.008)
"""The heights, from the load's underside, at which a palm supports it."""
GRIPPING_M = 0.025
"""Fingers that grip are this near the load's side."""
MIN_POINTS, OWN_M, OWN_SIDE_M = 6, 0.012, 0.006
NARROW_M = 0.055
"""The camera sees a palm on both sides of a load that is no wider than twice this."""
OPEN_RAD = math.radians(215)
"""A hand that leaves more than this free around the load is only at one side of it."""


@dataclass(frozen=True)
class Hand:
    near: bool = False
    palm: float = math.nan
    """The height of a palm right under the load, from its underside."""
    grip: float = math.nan
    """The same, of fingers that are on opposite sides of it."""


async def points_about(body: "Body", load: Load) -> Array:
    """Return what the wrist camera sees, in the load's frame."""
    sighting = await body.eyes.wrist([], cloud=True)
    load_to_map = sighting.base.matrix() @ body.arm.tool() @ load.in_tool
    return apply(np.linalg.inv(load_to_map), sighting.cloud)


def hand_in(points: Array, load: Load, own: Array) -> Hand:
    """`own` are the points from before any hand came. A part that was not measured is no hand."""
    half = np.array(load.size) / 2
    if load.shape == "box":
        beside = (np.abs(points[:, :2]) - half[:2]).max(axis=1)
    else:
        beside = np.linalg.norm(points[:, :2], axis=1) - half[0]
    heights, apart = points[:, 2] + half[2], cKDTree(own).query(points)[0]
    near = (beside < AROUND_M) & (heights > UNDER_M[0]) & (heights < load.size[2] + UNDER_M[1])
    new = near & (beside > GAP_M) & (apart > OWN_M)
    level = new & (heights < UNDER_M[1])
    gripping = near & ~level & (beside > 0) & (beside < GRIPPING_M) & (apart > OWN_SIDE_M)
    gripping &= heights < load.size[2] - OWN_M
    centred = half[:2].max() > NARROW_M or _surround(points[level])
    return Hand(
        new.sum() >= MIN_POINTS,
        float(np.median(heights[level])) if level.sum() >= MIN_POINTS and centred else math.nan,
        float(np.median(heights[gripping])) if _surround(points[gripping]) else math.nan,
    )


def _surround(points: Array) -> bool:
    if len(points) < MIN_POINTS:
        return False
    turns = np.sort(np.arctan2(points[:, 1], points[:, 0]))
    return bool(np.diff(turns, append=turns[0] + math.tau).max() < OPEN_RAD)
