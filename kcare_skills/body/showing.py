"""A restarted monitor takes a load to reach far down, until a camera has seen under it."""

import asyncio
import math
from typing import TYPE_CHECKING

from kcare_core.config.site import TALLEST_THING_M
from kcare_core.geometry import apply

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

UNBOUNDED_M = 1.5 * TALLEST_THING_M
BEARINGS_RAD = (0.0, -0.7, 0.7, -1.3, 1.3)
HEIGHT_M, SHOWN_S = 0.85, 1.0


async def show_load(body: "Body") -> None:
    """Hold such a load up where the head sees it from the side, if there is room, and fold."""
    arm, size = body.arm, body.safety.state.load_size
    if not (arm.load and size and size[2] > UNBOUNDED_M):
        return
    away = arm.best_distance(arm.pitch)
    spots = [(away * math.cos(turn), away * math.sin(turn), HEIGHT_M) for turn in BEARINGS_RAD]
    arm.avoid(body.fixtures())
    targets = [arm.lowering(spot, 0.0) for spot in apply(body.world.pose().matrix(), spots)]
    if reach := await arm.plan(targets):
        await arm.follow(reach.legs)
        await body.look_past_arm(reach.target.position)
        await asyncio.sleep(SHOWN_S)
        await arm.fold()
