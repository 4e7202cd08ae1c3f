"""The client that asks the moveit node for arm paths, from a thread off the event loop."""

import asyncio
import itertools
from collections.abc import Sequence

import numpy as np

from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.comms.arm_paths import PathRequest, Solid
from kcare_core.comms.bus import Bus
from kcare_core.geometry import Array, Box, rotation_z, transform
from kcare_core.model.load import Load

TIMEOUT_S = 10.0
STRAIGHT = 1e-3
"""A waypoint that is this near the line between its neighbours is no corner."""


class MoveItClient:
    """A blocking client of the moveit node. Create it on the event loop, and call it elsewhere."""

    def __init__(self, bus: Bus) -> None:
        self._bus, self._loop = bus, asyncio.get_running_loop()

    def find(
        self, start: Array, goal: Array, boxes: Sequence[Box], load: Load | None
    ) -> list[Array] | None:
        """Return the corners of a path, or None if there is none.

        `start` has all `robot.joints`. Raises Failure if the node is lost.
        """
        obstacles = tuple(
            Solid("box", 2 * box.half_size, transform(box.centre, rotation_z(box.pose.yaw)).ravel())
            for box in boxes
        )
        held = [
            Solid(each.shape, np.array(each.size), each.in_tool.ravel())
            for each in filter(None, [load])
        ]
        call = self._bus.call(
            ports.PLAN_PATH, PathRequest(start, goal, obstacles, tuple(held)), TIMEOUT_S
        )
        path = asyncio.run_coroutine_threadsafe(call, self._loop).result()
        if path.code is Code.UNREACHABLE:
            return None
        path.check()
        between = path.waypoints.reshape(-1, len(goal))[1:-1]
        return corners([start[: len(goal)], *between, goal])


def corners(points: list[Array]) -> list[Array]:
    """Return a path without the points along its straight stretches, as the arm stops at each."""
    kept = points[:1]
    for point, following in itertools.pairwise(points[1:]):
        way, part = following - kept[-1], point - kept[-1]
        share = np.clip(part @ way / max(way @ way, 1e-12), 0, 1)
        if np.linalg.norm(part - share * way) > STRAIGHT:
            kept.append(point)
    return [*kept, points[-1]]
