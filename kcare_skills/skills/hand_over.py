"""The part of `place` that waits for a person. The gripper senses no force, so other signs tell."""

import asyncio
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from scipy.spatial import cKDTree

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array, Pose2D, apply, tool_pose
from kcare_core.model.load import Load
from kcare_skills.motion.ik import STEEP_RAD
from kcare_skills.motion.targets import Reach, Target

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

OFFERS = ((0.5, 0.0, 0.84), (0.56, 0.0, 0.92), (0.45, 0.0, 0.78))
"""Where the load's underside is held out, from the person's seat: above their knees."""
MET_WITHIN_M = 0.3
"""Where the monitor stops the arm this near the offer, the load is offered from there."""
LONG_M = 0.14
PATIENCE_S = 20.0
GLANCE_S = 0.25
GAP_M, AROUND_M = 0.008, 0.06
"""From where to where beside the load a hand is looked for."""
UNDER_M = (-0.012, 0.008)
"""The heights, from the load's underside, at which a hand supports it."""
MIN_POINTS, OWN_M = 6, 0.012
STEADY_M = 0.002
STEADY_LOOKS = 3
"""A hand slows as it arrives, so two looks can agree while it is still short of the load."""
BORNE = 0.6
"""The share of the load's weight that a person must have taken off the arm."""


def crosswise(targets: Sequence[Target], load: Load, seat: Pose2D) -> list[Target]:
    """The same, turned so that a long load lies across a person's hand and points at nobody."""
    if load.size[0] < LONG_M or targets[0].pitch < STEEP_RAD:
        return []
    along = tool_pose(np.zeros(3), targets[0].pitch, 0.0)[:2, :3] @ load.in_tool[:3, 0]
    yaw = seat.yaw + math.pi / 2 - math.atan2(along[1], along[0])
    return [replace(target, yaw=yaw) for target in targets]


async def offer(body: "Body", reach: Reach) -> Array:
    """Hold the load out. A hand may come for it whenever the arm is slow, which ends its way.

    Gives the points that were about the load before, which are its own, in its frame.
    """
    assert body.arm.load
    own = await _points_about(body, body.arm.load)
    try:
        await body.arm.follow([*reach.legs, reach.way_in])
    except Failure as failure:
        near = math.dist(body.arm.tool()[:3, 3], reach.goal[:3, 3]) < MET_WITHIN_M
        if not (failure.code is Code.BLOCKED and near):
            raise
    return own


async def taken(body: "Body", load: Load, own: Array) -> bool:
    """Wait until a hand supports the load, and say whether that came in time.

    The camera sees a hand under a small load, and the joints feel one under a heavy load.
    """
    relief, carrying = max(BORNE * load.weight, body.robot.arm.force_resolution), -math.inf
    deadline = body.bus.now() + PATIENCE_S
    heights, forces = (deque([math.nan] * STEADY_LOOKS, STEADY_LOOKS) for _ in range(2))
    while body.bus.now() < deadline:
        body.safety.check()
        body.check_load()
        heights.append(await _support_height(body, load, own))
        forces.append(body.arm.lifting_force())
        carrying = np.fmax(carrying, np.min(forces))  # One reading may be of the arm settling.
        if np.ptp(heights) < STEADY_M or np.max(forces) < carrying - relief:
            return True
        await asyncio.sleep(GLANCE_S)
    return False


async def _points_about(body: "Body", load: Load) -> Array:
    sighting = await body.eyes.wrist([], cloud=True)
    load_to_map = sighting.base.matrix() @ body.arm.tool() @ load.in_tool
    return apply(np.linalg.inv(load_to_map), sighting.cloud)


async def _support_height(body: "Body", load: Load, own: Array) -> float:
    """NaN if nothing is right under the load. A part of it that was not measured is no hand."""
    points = await _points_about(body, load)
    points = points[cKDTree(own).query(points)[0] > OWN_M]
    half = np.array(load.size) / 2
    if load.shape == "box":
        beside = (np.abs(points[:, :2]) - half[:2]).max(axis=1)
    else:
        beside = np.linalg.norm(points[:, :2], axis=1) - half[0]
    heights = (points[:, 2] + half[2])[(beside > GAP_M) & (beside < AROUND_M)]
    level = heights[(heights > UNDER_M[0]) & (heights < UNDER_M[1])]
    return float(np.median(level)) if len(level) >= MIN_POINTS else math.nan
