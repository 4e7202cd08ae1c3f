"""The monitor wants a look at the floor before the base leaves. During a fold, it takes no time."""

import asyncio
import contextlib
import itertools
import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Failure
from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Array
from kcare_core.pacing import PERIOD_S, Pacer
from kcare_skills.motion.workspace import Workspace

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

SWING_CHECK_S = 0.05
LOOK_AROUND_S, WAY_STRIDE = 4.5, 3
ASIDE_STEPS = (0.0, -0.15, 0.15, -0.35, 0.35)
"""Tried for each of the first three joints, in metres or radians."""


async def fold_to_leave(body: "Body") -> None:
    await body.arm.fold(partial(_look_beside, body))


async def look_past_tall_load(body: "Body") -> None:
    """Folded with such a load, the arm is too high for the head to pass, so it swings aside."""
    space, head = body.arm.workspace(), body.head
    folded = body.world.joints(body.robot.arm.joints)
    search = partial(_aside, space, folded, head.floor_views)
    if (aside := await body.bus.offload(search, SWING_CHECK_S)) is None:
        return
    gaze = body.world.joints(body.robot.group("head"))
    await body.arm.follow([np.array([folded, aside])])
    await head.look_at_floor()
    await head.turn_to(gaze)
    await body.arm.follow([np.array([aside, folded])])


def _aside(space: Workspace, folded: Array, views: list[Array]) -> Array | None:
    """Return the nearest joints at which the head can turn to the views, if these will not do."""
    if all(map(space.head_can_turn, views)):
        return None
    steps = sorted(itertools.product(ASIDE_STEPS, repeat=3), key=lambda each: sum(map(abs, each)))
    for step in steps[1:]:
        arm = folded + np.pad(step, (0, len(folded) - len(step)))
        way = np.array([folded, arm])
        if space.clear(arm) and all(space.head_can_turn(v, arm) for v in views) and space.free(way):
            return arm
    return None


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
