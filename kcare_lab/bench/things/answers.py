"""What a scripted person needs to answer the robot's questions about pictures truthfully."""

import math
import time
from collections.abc import Callable
from typing import Any, cast

from kcare.wiring.graph import SIMULATED_ROBOT, NodeSpec
from kcare_core.comms import percepts, ports
from kcare_core.comms.bus import Bus, Value
from kcare_core.config.setup import Setup
from kcare_core.geometry import Box
from kcare_sim.truth import Truth
from vision_bridge.bridge import VisionBridge

MAX_ANSWERS = 3
SHOWN_M = 0.03
"""A picture shows a thing if its middle is this near the box that the robot measured."""


class _Metered:
    """A bus that adds up the CPU time of the slow work that is given to it."""

    def __init__(self, bus: Bus) -> None:
        self._bus, self.cpu_s = bus, 0.0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._bus, name)

    async def offload(
        self, work: Callable[[], Value], charge_s: float, quick: bool = False
    ) -> Value:
        def timed() -> Value:
            began = time.process_time()
            try:
                return work()
            finally:
                self.cpu_s += time.process_time() - began

        return await self._bus.offload(timed, charge_s, quick)


class ObservedVision(VisionBridge):
    """A vision node that keeps the box of the last thing pictured, for the scripted person."""

    shown: Box | None = None

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self.meter = _Metered(bus)
        super().__init__(cast(Bus, self.meter), setup)

    async def _label(self, request: percepts.LabelRequest) -> percepts.Portrait:
        track = self._tracks.recall(request.id)
        self.shown = track.thing.box if track else None
        return await super()._label(request)


OBSERVED_ROBOT = tuple(
    NodeSpec(node.name, ObservedVision) if node.name == ports.LOOK.node else node
    for node in SIMULATED_ROBOT
)


def shown_thing(truth: Truth, box: Box) -> str:
    """Return the thing that a person would say is in a picture of this box."""
    near = {
        name: math.dist(truth.position(name), box.centre)
        for name in truth.things
        if box.contains(truth.corners(name), SHOWN_M).any()
        or box.contains(truth.position(name), SHOWN_M)
    }
    return min(near, key=near.__getitem__, default="")
