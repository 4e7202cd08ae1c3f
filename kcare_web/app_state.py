"""The state that all the routes share."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator

from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Publisher
from kcare_core.comms.connection import RobotConnection, on_this_loop
from kcare_core.comms.signals import PoseGuess
from kcare_core.config.setup import Setup
from kcare_jobs.async_client import AsyncJobs
from kcare_web.auth.accounts import Accounts
from kcare_web.auth.audit_log import AuditLog
from kcare_web.auth.control import ControlLock
from kcare_web.command_runner import CommandRunner
from kcare_web.floor_plan import floor_plan_of
from kcare_web.live.cameras import PictureCache
from kcare_web.live.events import Events
from kcare_web.live.listener import RobotListener
from kcare_web.live.teleop import Teleop
from kcare_web.tour_process import TourProcess
from kcare_web.worker_process import WorkerProcess
from robot_agent.language.triage import Triage

LISTENING_S = 120.0


class AppState:
    """The server's robot connection, stores, event stream and worker processes."""

    def __init__(self, link: RobotConnection, setup: Setup, scope: str) -> None:
        """Open the stores, and draw the floor plan. Raises ConfigError."""
        self.link, self.setup, self.floor = link, setup, floor_plan_of(setup)
        self.accounts, self.log, self.events = Accounts(serving=True), AuditLog(scope), Events()
        self.watch, self.command_runner = (
            RobotListener(link, self.events),
            CommandRunner(self.log, self.events),
        )
        self.cameras = PictureCache(link, setup.settings.simulated)
        self.transcriber = WorkerProcess(
            "hearing speech", LISTENING_S, yielding=False
        )  # It does not yield the CPU, since the speech may be a call to stop.
        self.async_jobs = AsyncJobs(setup.settings.site)
        self.limiter = FixedWindowRateLimiter(MemoryStorage())
        self.streams = Counter[str]()
        """How many event streams each device has open."""
        self.triage, self.tour = Triage(), TourProcess()

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        """Start the parts that need the server's loop, and close everything when it ends."""
        publish = await self.link.publisher(ports.CMD_VEL_TELEOP)
        self.teleop = Teleop(publish, self.link.now, self.setup.robot.base)
        self.control = ControlLock(self._hand_over)
        self.teaching, reloads = asyncio.Lock(), set[asyncio.Task[None]]()
        self.guesses = await self.link.with_bus(_guesses)

        def reloaded(_: object) -> None:
            reloads.add(task := asyncio.create_task(self.reload_site()))
            task.add_done_callback(reloads.discard)

        await self.link.listen(ports.RELOADED, on_this_loop(reloaded))
        await self.watch.listen()
        pulse = asyncio.create_task(self.watch.run(self.control.lapse))
        try:
            yield
        finally:
            pulse.cancel()
            self.teleop.let_go(self.teleop.driver)
            await self.command_runner.close()
            for part in (self.cameras, self.transcriber, self.async_jobs, self.log, self.accounts):
                part.close()

    async def reload_site(self) -> None:
        """Read the site again after its file has changed, and tell viewers. Raises ConfigError."""
        setup = Setup(self.setup.settings)
        self.floor, self.setup = await asyncio.to_thread(floor_plan_of, setup), setup
        self.events.add("home", None)

    def _hand_over(self, holder: dict[str, str] | None) -> None:
        self.teleop.let_go(self.teleop.driver)
        self.events.set_state("control", holder)


async def _guesses(bus: Bus) -> Publisher[PoseGuess]:
    return bus.publisher(ports.INITIAL_POSE)
