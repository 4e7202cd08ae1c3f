"""Looking at the floor beside the base, which the monitor requires before the base leaves."""

import asyncio
import contextlib
import itertools
import math
from functools import partial

import numpy as np

from kcare_core.codes import Failure
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.motion.pacing import PERIOD_S, Pacer
from kcare_core.world.sensors import SensorState
from kcare_skills.body.arm import Arm
from kcare_skills.body.head import Head
from kcare_skills.motion.arm_planner import ArmPlanner

SWING_CHECK_S = 0.05
LOOK_AROUND_S, WAY_STRIDE = 4.5, 3
ASIDE_STEPS = (0.0, -0.15, 0.15, -0.35, 0.35)
"""The offsets tried on each of the arm's first three joints, in metres or radians."""


class FloorCheck:
    """Moves the head and the arm together, so that the look at the floor costs no time."""

    def __init__(
        self, bus: Bus, robot: RobotConfig, world: SensorState, arm: Arm, head: Head
    ) -> None:
        self._bus, self._robot, self._world, self._arm, self._head = bus, robot, world, arm, head

    async def fold_to_leave(self) -> None:
        """Fold the arm, and look at the floor while it moves."""
        await self._arm.fold(self._look_beside)

    async def look_past_tall_load(self) -> None:
        """Swing the arm aside for the look, if a tall load keeps it too high for the head."""
        arm, head = self._arm, self._head
        folded = self._world.joints(self._robot.arm.joints)
        search = partial(_aside, arm.arm_planner(), folded, head.floor_views)
        if (aside := await self._bus.offload(search, SWING_CHECK_S)) is None:
            return
        gaze = self._world.joints(self._robot.group("head"))
        await arm.follow([np.array([folded, aside])])
        await head.look_at_floor()
        await head.turn_to(gaze)
        await arm.follow([np.array([aside, folded])])

    async def _look_beside(self, folding: Pacer) -> None:
        """Look at the floor on each side, the side away from the arm first. It never returns."""
        arm, head = self._arm, self._head
        motion, side = folding.motion, arm.stowed_side * head.signs[0]
        for view in sorted(head.floor_views, key=lambda view: side * view[0]):
            search = partial(_clear_from, motion, arm.arm_planner(), view)
            clear_s = await self._bus.offload(search, SWING_CHECK_S)
            if clear_s == math.inf:
                continue
            while folding.progress < max(clear_s, motion.times[-1] - LOOK_AROUND_S):
                await asyncio.sleep(PERIOD_S)
            with contextlib.suppress(Failure):  # The monitor then looks by itself.
                await head.turn_to(view)
        await asyncio.Event().wait()


def _aside(space: ArmPlanner, folded: Array, views: list[Array]) -> Array | None:
    """Return the nearest arm joints that let the head turn to all the views.

    Return None if the present joints do, or if none are found.
    """
    if all(map(space.head_can_turn, views)):
        return None
    steps = sorted(itertools.product(ASIDE_STEPS, repeat=3), key=lambda each: sum(map(abs, each)))
    for step in steps[1:]:
        arm = folded + np.pad(step, (0, len(folded) - len(step)))
        way = np.array([folded, arm])
        if space.clear(arm) and all(space.head_can_turn(v, arm) for v in views) and space.free(way):
            return arm
    return None


def _clear_from(motion: Trajectory, space: ArmPlanner, view: Array) -> float:
    """Return the progress after which a motion of the arm lets the head turn to a view."""
    times, way = motion.times[::WAY_STRIDE], motion.positions[::WAY_STRIDE]
    met = (i for i in reversed(range(len(way))) if not space.head_can_turn(view, way[i]))
    return float(np.append(times, np.inf)[next(met, -1) + 1])
