"""Seeing what the gripper holds, and showing it to the monitor."""

import asyncio
import math
from dataclasses import replace

import numpy as np

from kcare_core.geometry import Array, apply, rotation_z
from kcare_core.model.load import Load
from kcare_skills.body.parts import Parts

HELD_WITHIN_M, HELD_POINTS, UNKNOWN_M = 0.02, 4, 0.08
FELT = 2.0
"""The smallest weight, in force resolutions, that cannot be an error of the arm's model."""
UNKNOWN = "unknown thing"
"""The name of a load that the robot cannot identify."""
LOOSE_M = 0.08
"""How much taller than a guessed load the monitor's bound must be to warrant another look."""
BEARINGS_RAD = (0.0, -0.7, 0.7, -1.3, 1.3)
HEIGHTS_M, SHOWN_S = (1.15, 1.0, 0.85), 1.0


async def seen_load(body: Parts, was: Load | None) -> Load | None:
    """Return the load that the wrist camera sees or the arm feels, given what it `was`."""
    tool, width = body.world.pose().matrix() @ body.arm.tool(), body.gripper.width
    level = np.eye(4)
    level[:3, :3] = tool[:3, :3].T @ rotation_z(math.atan2(tool[0, 1], -tool[1, 1]))
    size = (UNKNOWN_M, max(width, UNKNOWN_M / 2), UNKNOWN_M)
    guess = was or Load(UNKNOWN, "box", size, level, guessed=True)
    box = guess.box_at(tool).grown(HELD_WITHIN_M, HELD_WITHIN_M)
    names = [guess.name, *body.site.objects, *[*body.picked_from][-1:]]
    sighting = await body.vision.within("wrist", box, dict.fromkeys(names), cloud=True)
    seen = [found.name for found in sighting.detections]
    # This close, the camera sees too little of a load to place it any better.
    if was and (was.name in seen or not seen):
        least = max(was.weight / 2, FELT * body.robot.arm.force_resolution)
        shown = seen or box.contains(sighting.cloud).sum() >= HELD_POINTS
        return was if shown or body.payload.lifting_force() > least else None
    if seen and (was or body.gripper.gripping or _fingers_touch(body, sighting.cloud, tool)):
        return replace(guess, name=seen[0])
    return guess if body.gripper.gripping else None


def _fingers_touch(body: Parts, cloud: Array, tool: Array) -> bool:
    """Return whether the depth points fill the gap between the fingers.

    A node that has just started has no better evidence of a grip.
    """
    x, y, z = np.abs(apply(np.linalg.inv(tool), cloud)).T
    half, near = body.gripper.width / 2, (x < 2 * HELD_WITHIN_M) & (z < UNKNOWN_M)
    return body.robot.gripper.is_suction or bool(
        (near & (np.abs(y - half) < HELD_WITHIN_M / 2)).any()
    )


async def show_load(body: Parts) -> None:
    """Hold a load up before the head, if a restarted monitor takes it to reach far down."""
    arm, load, size = body.arm, body.payload.load, body.safety.state.load_size
    if not (load and load.guessed and size and size[2] > load.size[2] + LOOSE_M):
        return
    away = arm.best_distance(arm.pitch)
    spots = [
        (away * math.cos(turn), away * math.sin(turn), height)
        for height in HEIGHTS_M
        for turn in BEARINGS_RAD
    ]
    arm.avoid(body.fixtures())
    targets = [body.payload.lowering(s, 0.0) for s in apply(body.world.pose().matrix(), spots)]
    if reach := await arm.plan(targets):
        await arm.follow(reach.legs)
        await body.look_past_arm(reach.target.position)
        await asyncio.sleep(SHOWN_S)
        await arm.fold()
