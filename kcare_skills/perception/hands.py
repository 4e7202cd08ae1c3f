"""Detecting a person's hand at the load, with the wrist camera."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.spatial import cKDTree

from kcare_core.geometry import Array, apply
from kcare_core.model.load import Load
from kcare_skills.motion.ik import STEEP_RAD

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

GAP_M, AROUND_M = 0.008, 0.06
"""A hand is looked for between GAP_M and AROUND_M from the load's side."""
HIDDEN = 0.55
"""A tall load hides this share of its height around its foot."""
UNDER_M = (-0.012, 0.008)
"""The heights, from the load's underside, at which a palm supports it."""
SAG_M = 0.03
"""A load that is held by its rim tilts, and may be seen to hang this much lower than it stood."""
GRIPPING_M = 0.025
"""Fingers that grip are this near the load's side."""
MIN_POINTS, OWN_M, OWN_SIDE_M = 6, 0.012, 0.006
NARROW_M = 0.055
"""The camera sees a palm on both sides of a load that is no wider than twice this."""
OPEN_RAD, FROM_THE_SIDE_RAD = math.radians(215), math.radians(240)
"""A hand that leaves a wider gap than OPEN_RAD around the load is only at one side of it.

A gripper that holds the load from the side hides the near half of a palm, which widens the gap.
"""
SKIN_POINTS, SECTOR_RAD = 14, math.radians(10)
"""SKIN_POINTS is how many points of a palm must look like skin: more than a thumb shows.

The rest may be a sleeve. Directions around the load are counted in steps of SECTOR_RAD.
"""
PALM_M, LIMBS_RAD = 0.11, math.radians(125)
"""Beyond PALM_M from the load, only a wrist and fingers show, over at most LIMBS_RAD in all."""


@dataclass(frozen=True)
class SeenHand:
    """What one frame shows of a hand at the load. A height is NaN if there is no such hold."""

    near: bool = False
    palm: float = math.nan
    """The height of a palm right under the load, from its underside."""
    grip: float = math.nan
    """The height of fingers on opposite sides of the load, from its underside."""


class WristView(NamedTuple):
    """What the wrist camera sees, and which of it looks like skin, in the load's frame."""

    points: Array
    skin: Array
    stamp: float


async def view_of_load(body: "Body", load: Load) -> WristView:
    sighting = await body.vision.wrist([], cloud=True)
    to_load = np.linalg.inv(sighting.base.matrix() @ body.arm.tool() @ load.in_tool)
    return WristView(apply(to_load, sighting.cloud), apply(to_load, sighting.skin), sighting.stamp)


def hand_in(points: Array, skin: Array, load: Load, own: Array) -> SeenHand:
    """Return what the depth points and the skin points show of a hand at the load.

    `own` are the points from before any hand came, so that an unmeasured part of the load is not
    taken for a hand.
    """
    half = np.array(load.size) / 2
    beside, sunk = _beside(points, load), -half[2] - own[_beside(own, load) < 0, 2]
    heights = points[:, 2] + half[2] + sunk[sunk < SAG_M].max(initial=0)
    apart = cKDTree(own).query(points, distance_upper_bound=2 * OWN_M)[0]
    near = beside < max(AROUND_M, HIDDEN * load.size[2])
    near &= (heights > UNDER_M[0]) & (heights < load.size[2] + UNDER_M[1])
    # A palm that shows only through a ring, such as headphones, may not bear it.
    new = near & (beside > GAP_M) & (apart > OWN_M)
    level = new & (heights < UNDER_M[1])
    close = near & (beside > 0) & (beside < GRIPPING_M) & (apart > OWN_SIDE_M)
    gripping = close & (heights > UNDER_M[1]) & (heights < load.size[2] - OWN_M)
    # A ball and the fingers hide most of a palm, except for slivers right beside the ball.
    under = level | (close & (heights < UNDER_M[1]))
    widest = OPEN_RAD if abs(load.in_tool[2, 2]) > math.sin(STEEP_RAD) else FROM_THE_SIDE_RAD
    centred = half[:2].max() > NARROW_M or _surround(points[under], widest)
    palm = level.sum() >= MIN_POINTS and centred and _is_palm(points[level], skin)
    return SeenHand(
        new.sum() >= MIN_POINTS,
        float(np.median(heights[level])) if palm else math.nan,
        float(np.median(heights[gripping])) if _surround(points[gripping]) else math.nan,
    )


def _beside(points: Array, load: Load) -> Array:
    """Return how far each point is outside the load's outline, seen from above."""
    if load.shape == "box":
        return (np.abs(points[:, :2]) - np.array(load.size[:2]) / 2).max(axis=1)
    return np.linalg.norm(points[:, :2], axis=1) - load.size[0] / 2


def _is_palm(support: Array, skin: Array) -> bool:
    """Return whether the points under a load are a palm.

    A book or a tray is flat and still too, but has another colour or is too wide.
    """
    level = skin[np.abs(skin[:, 2] - np.median(support[:, 2])) < GAP_M]
    if (cKDTree(level).query(support)[0] < GAP_M).sum() < min(SKIN_POINTS, len(support) / 3):
        return False
    away = np.linalg.norm(level[:, :2], axis=1)
    x, y, _ = level[(away > PALM_M) & (away < PALM_M + GRIPPING_M)].T
    return len(np.unique(np.arctan2(y, x) // SECTOR_RAD)) * SECTOR_RAD < LIMBS_RAD


def _surround(points: Array, widest: float = OPEN_RAD) -> bool:
    if len(points) < MIN_POINTS:
        return False
    turns = np.sort(np.arctan2(points[:, 1], points[:, 0]))
    return bool(np.diff(turns, append=turns[0] + math.tau).max() < widest)
