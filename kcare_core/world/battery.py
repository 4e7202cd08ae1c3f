"""The battery's charge, and whether it lasts for some work."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import Charge
from kcare_core.config.robot import BatteryConfig
from kcare_core.config.setup import Setup
from kcare_core.geometry import Pose2D
from kcare_core.tasks import until

FRESH_S, PATIENCE_S = 30.0, 5.0
STEP_S, SLOWNESS = 20.0, 3.0
"""STEP_S is a step's time besides driving.

A drive takes SLOWNESS times as long as a straight line at full speed would.
"""
TRIES = 2
IDLE_SKILLS = ("dock", "park", "make_way")
"""The skills that need no charge, and give way to any other."""


class BatteryMonitor:
    """The latest reading of the battery's topic."""

    def __init__(self, bus: Bus, battery: BatteryConfig) -> None:
        self._bus, self._topic = bus, battery.topic
        self._last = Charge(-math.inf, math.nan, False)
        bus.subscribe(ports.battery_topic(battery.topic), self._take)

    def _take(self, charge: Charge) -> None:
        self._last = charge

    @property
    def docked(self) -> bool:
        return self._fresh() and self._last.docked

    async def share(self) -> float:
        """Return the charge from 0 to 1. Raises Failure with HW_FAULT without a valid reading."""
        if not await until(self._fresh, PATIENCE_S):
            raise Failure(Code.HW_FAULT, f"nothing came on {self._topic} for {FRESH_S:g} s")
        if not 0 <= self._last.share <= 1.01:
            raise Failure(Code.HW_FAULT, f"{self._topic} has no percentage from 0 to 1")
        return self._last.share

    def _fresh(self) -> bool:
        return self._bus.now() - self._last.stamp < FRESH_S


def shortfall(setup: Setup, share: float, pose: Pose2D, steps: Sequence[Iterable[str]]) -> str:
    """Return why the charge would not last for these steps, or an empty string if it would.

    Each step is given by the names in its inputs.
    """
    site, battery = setup.site, setup.robot.battery
    assert battery
    boxes = site.boxes()
    visited = (boxes[name].pose for step in steps for name in step if name in boxes)
    way = [pose, *visited, *filter(None, [site.dock])]
    metres = sum(a.distance(b) for a, b in pairwise(way))
    seconds = STEP_S * len(steps) + SLOWNESS * metres / setup.robot.base.max_speed
    needed = battery.reserve + TRIES * seconds / (60 * battery.working_minutes)
    return f"the battery has {share:.1%}, and this needs {needed:.1%}" if share < needed else ""
