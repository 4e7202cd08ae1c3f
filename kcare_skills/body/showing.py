"""A restarted monitor takes a load to reach far down, until a camera has seen under it."""

import asyncio
import math
from typing import TYPE_CHECKING

from kcare_core.geometry import apply

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

LOOSE_M = 0.08
"""A bound that is this much taller than the load is taken to be is worth a look."""
BEARINGS_RAD = (0.0, -0.7, 0.7, -1.3, 1.3)
HEIGHTS_M, SHOWN_S = (1.15, 1.0, 0.85), 1.0


async def show_load(body: "Body") -> None:
    """Hold such a load up where the head sees it from the side, if there is room, and fold."""
    arm, size = body.arm, body.safety.state.load_size
    if not (arm.load and arm.load.guessed and size and size[2] > arm.load.size[2] + LOOSE_M):
        return
    away = arm.best_distance(arm.pitch)
    spots = [
        (away * math.cos(turn), away * math.sin(turn), height)
        for height in HEIGHTS_M
        for turn in BEARINGS_RAD
    ]
    arm.avoid(body.fixtures())
    targets = [arm.lowering(spot, 0.0) for spot in apply(body.world.pose().matrix(), spots)]
    if reach := await arm.plan(targets):
        await arm.follow(reach.legs)
        await body.look_past_arm(reach.target.position)
        await asyncio.sleep(SHOWN_S)
        await arm.fold()
