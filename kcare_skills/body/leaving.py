"""The monitor wants a look at the floor before the base leaves. During a fold, it takes no time."""

import asyncio
import contextlib
import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Failure
from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Array
from kcare_core.pacing import PERIOD_S, Pacer
from kcare_skills.body.head import FRAME_S
from kcare_skills.motion.workspace import Workspace

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

SWING_CHECK_S = 0.05
LOOK_AROUND_S, WAY_STRIDE = 4.5, 3


async def fold_to_leave(body: "Body") -> None:
    await body.arm.fold(partial(_look_beside, body), partial(_look_before, body))


async def _look_before(body: "Body", folded: Array) -> bool:
    """An arm that carries a tall load ends so high that the head cannot turn past it."""
    space, views = body.arm.workspace(), body.head.floor_views
    hidden = await body.bus.offload(
        lambda: [v for v in views if not space.head_can_turn(v, folded) and space.head_can_turn(v)],
        SWING_CHECK_S,
    )
    here = body.world.joints(body.robot.group("head"))
    for view in hidden:
        with contextlib.suppress(Failure):
            await body.head.turn_to(view)
            await asyncio.sleep(FRAME_S)
            await body.head.turn_to(here)
    return bool(hidden)


async def _look_beside(body: "Body", folding: Pacer) -> None:
    """First on the side that the arm keeps off. It never returns."""
    motion, side = folding.motion, body.arm.stowed_side * body.head.signs[0]
    for view in sorted(body.head.floor_views, key=lambda view: side * view[0]):
        search = partial(_clear_from, motion, body.arm.workspace(), view)
        clear_s = await body.bus.offload(search, SWING_CHECK_S)
        if clear_s == math.inf:
            continue
        while folding.progress < max(clear_s, motion.times[-1] - LOOK_AROUND_S):
            await asyncio.sleep(PERIOD_S)
        with contextlib.suppress(Failure):  # The monitor then looks by itself.
            await body.head.turn_to(view)
    await asyncio.Event().wait()


def _clear_from(motion: Trajectory, space: Workspace, view: Array) -> float:
    """Return the progress after which a motion of the arm lets the head turn to a view."""
    times, way = motion.times[::WAY_STRIDE], motion.positions[::WAY_STRIDE]
    met = (i for i in reversed(range(len(way))) if not space.head_can_turn(view, way[i]))
    return float(np.append(times, np.inf)[next(met, -1) + 1])
