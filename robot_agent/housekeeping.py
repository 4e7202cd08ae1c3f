"""What the robot does unasked: it docks or parks when it is idle or its battery is low."""

import asyncio
import contextlib
import math
from collections.abc import Callable

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.client import Client
from kcare_core.comms.safety_reasons import ASSISTING
from kcare_core.comms.signals import PoseGuess
from kcare_core.config.setup import Setup
from kcare_core.world.battery import BatteryMonitor
from kcare_core.world.safety import SafetyView
from robot_agent.execution.skill_calls import run_skill

LOOK_S, SETTLED_S, AGAIN_S = 1.0, 10.0, 600.0
"""The polling period, the idle time before docking on a low battery, and the retry interval."""
_OVERRULED = (Code.BUSY, Code.ESTOP, Code.NODE_LOST)


class Housekeeping:
    """Sends the robot to its dock, or parks it, when it is idle or its battery is low."""

    def __init__(
        self,
        client: Client,
        setup: Setup,
        battery_monitor: BatteryMonitor,
        safety: SafetyView,
        learn: Callable[[tuple[m.Atom, ...]], None],
        say: Callable[[str, str], None],
    ) -> None:
        """`say` takes the name of a reply, and its text."""
        assert setup.robot.battery
        self._client, self._battery_monitor, self._safety = client, battery_monitor, safety
        self._config, self._dock = setup.robot.battery, setup.site.dock
        self._learn, self._say = learn, say
        self._guesses = client.bus.publisher(ports.INITIAL_POSE)

    async def run(self, busy: Callable[[], bool]) -> None:
        """Watch the battery and the idle time, and dock when that is due, until cancelled."""
        bus, config = self._client.bus, self._config
        active, again = bus.now(), -math.inf
        while True:
            await asyncio.sleep(LOOK_S)
            now, state = bus.now(), self._safety.state
            if self._battery_monitor.docked and state.lost and self._dock:
                self._guesses.publish(PoseGuess(now, self._dock))
                await asyncio.sleep(SETTLED_S)
            stopped = state.stopped or ASSISTING in state.warnings
            if busy() or state.authorities or stopped or self._battery_monitor.docked:
                active = now
                again = -math.inf if self._battery_monitor.docked else again
                continue
            low = True  # A battery that cannot be read counts as low.
            with contextlib.suppress(Failure):
                low = await self._battery_monitor.share() < config.low
            idle = now - active > (SETTLED_S if low else 60 * config.idle_minutes)
            if idle and now >= again and not busy():
                overruled = await self._rest(low)
                active = bus.now()
                again = active + AGAIN_S * (not overruled)

    async def _rest(self, low: bool) -> bool:
        """Dock, or else park. Return whether other work, a stop or a lost node prevented it."""
        if low and self._dock:
            self._say("going_to_charge", "")
        docking = m.Outcome(code=Code.PRECONDITION, message="The site has no dock.")
        if self._dock:
            docking = await self._do("dock")
        if docking.success or docking.code in _OVERRULED:
            return not docking.success
        if low or self._dock:
            self._say("cannot_charge", docking.message)
        return (await self._do("park")).code in _OVERRULED

    async def _do(self, skill: str) -> m.Outcome:
        return await run_skill(self._client, skill, self._learn)
