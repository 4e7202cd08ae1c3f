"""All that the routes share."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator

from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from kcare.api.clerk import Clerk
from kcare.api.link import Link, on_this_loop
from kcare.web.aside import Aside
from kcare.web.floor import floor_of
from kcare.web.live.cameras import Cameras
from kcare.web.live.events import Events
from kcare.web.live.teleop import Teleop
from kcare.web.live.watch import Watch
from kcare.web.people.accounts import Accounts
from kcare.web.people.control import Control
from kcare.web.people.log import Log
from kcare.web.work import Workshop
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Publisher
from kcare_core.comms.signals import PoseGuess
from kcare_core.config.setup import Setup
from robot_agent.language.triage import Triage

LISTENING_S = 120.0


class Desk:
    def __init__(self, link: Link, setup: Setup, scope: str) -> None:
        """Raises ConfigError."""
        self.link, self.setup, self.floor = link, setup, floor_of(setup)
        self.accounts, self.log, self.events = Accounts(serving=True), Log(scope), Events()
        self.watch, self.workshop = Watch(link, self.events), Workshop(self.log, self.events)
        self.cameras = Cameras(link, setup.settings.simulated)
        self.listener = Aside("hearing speech", LISTENING_S, yielding=False)  # It may be a stop.
        self.clerk = Clerk(setup.settings.site)
        self.limiter = FixedWindowRateLimiter(MemoryStorage())
        self.streams = Counter[str]()
        """How many each device has open."""
        self.triage = Triage()

    @contextlib.asynccontextmanager
    async def staffed(self) -> AsyncIterator[None]:
        """On the server's loop."""
        publish = await self.link.publisher(ports.CMD_VEL_TELEOP)
        self.teleop = Teleop(publish, self.link.now, self.setup.robot.base)
        self.control = Control(self._hand_over)
        self.teaching, reloads = asyncio.Lock(), set[asyncio.Task[None]]()
        self.guesses = await self.link.with_bus(_guesses)

        def reloaded(_: object) -> None:
            reloads.add(task := asyncio.create_task(self.read_home()))
            task.add_done_callback(reloads.discard)

        await self.link.listen(ports.RELOADED, on_this_loop(reloaded))
        await self.watch.listen()
        pulse = asyncio.create_task(self.watch.run(self.control.lapse))
        try:
            yield
        finally:
            pulse.cancel()
            self.teleop.let_go(self.teleop.driver)
            await self.workshop.close()
            for part in (self.cameras, self.listener, self.clerk, self.log, self.accounts):
                part.close()

    async def read_home(self) -> None:
        """After the site file has changed. Raises ConfigError."""
        setup = Setup(self.setup.settings)
        self.floor, self.setup = await asyncio.to_thread(floor_of, setup), setup
        self.events.add("home", None)

    def _hand_over(self, holder: dict[str, str] | None) -> None:
        self.teleop.let_go(self.teleop.driver)
        self.events.stand("control", holder)


async def _guesses(bus: Bus) -> Publisher[PoseGuess]:
    return bus.publisher(ports.INITIAL_POSE)
