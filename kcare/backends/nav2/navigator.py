"""The navigator node in front of Nav2. It keeps kcare's rules on stops, teleop and rest."""

import asyncio
import importlib.util
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

import numpy as np

from kcare.backends.nav2.parameters import OWN_NAMESPACE
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import NAVIGATION_TIMEOUT_S, Client
from kcare_core.comms.signals import Scan
from kcare_core.config.grid import FREE, OCCUPIED
from kcare_core.config.setup import Setup
from kcare_core.geometry import Pose2D
from kcare_core.tasks import in_time, until
from kcare_core.world.sensors import SensorState, Stream
from kcare_skills.navigation.navigator import PERIOD_S, Navigator

READY_S, CLEAR_S = 60.0, 10.0


class Nav2Navigator(Navigator):
    """A navigator that passes each goal on to Nav2."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        if not importlib.util.find_spec("nav2_simple_commander"):
            raise ConfigError("navigation: nav2 needs the ROS package nav2_simple_commander")
        space = setup.settings.nav2_namespace or OWN_NAMESPACE
        name = f"{space.rstrip('/')}/{ports.NAVIGATE.name}"
        if (whole := bus.resolve(name)) == bus.resolve(ports.NAVIGATE.name):
            raise ConfigError(
                f"nav2_namespace: kcare serves {whole} itself; move it with `drivers.names`"
            )
        super().__init__(bus, setup)
        self._action = replace(ports.NAVIGATE, name=name, node="Nav2")
        self._space, self._ready = whole.rpartition("/")[0] or "/", False
        self._site_map = bus.publisher(ports.SITE_MAP)

    async def run(self) -> None:
        await super().run()
        grid = self._floor.grid
        taken = (self._floor.clearances <= 0) & (grid.cells == FREE)
        self._site_map.publish(replace(grid, cells=np.where(taken, np.int8(OCCUPIED), grid.cells)))
        while not self._ready:
            self._ready = await self._ask(READY_S, "wait")
            await asyncio.sleep(PERIOD_S if self._ready else 1.0)

    async def _drive(
        self,
        goal: Pose2D,
        world: SensorState,
        scans: Stream[Scan],
        report: Callable[[m.NavigationProgress], None],
        ticket: object,
    ) -> None:
        if not await until(lambda: self._ready, READY_S):
            raise Failure(Code.NODE_LOST, f"Nav2 in {self._space} was not active in {READY_S:g} s")
        started = self._bus.now()

        async def watch(_: object) -> NoReturn:
            while True:
                self._check_authority(ticket, started)
                await asyncio.sleep(PERIOD_S)

        client = Client(self._bus)
        outcome = await client.run(self._action, goal, NAVIGATION_TIMEOUT_S, report, watch)
        if outcome.code in (Code.BLOCKED, Code.UNREACHABLE):
            await self._ask(CLEAR_S, "clear")  # Stale obstacles would block the next try too.
        outcome.check()

    async def _ask(self, timeout_s: float, verb: str) -> bool:
        """Run the commander with this verb, and return whether it succeeded in time."""
        program = (sys.executable, "-m", "kcare.backends.nav2.commander", self._space)
        process = await asyncio.create_subprocess_exec(*program, verb)
        try:
            return await in_time(process.wait(), timeout_s) == 0
        except asyncio.TimeoutError:
            return False
        finally:
            with suppress(ProcessLookupError):
                process.kill()
