"""Running a job worker with its store and channels, as the `jobs` node or `kcare jobs work`."""

import asyncio
import contextlib
import logging
import socket
from collections.abc import Callable

from kcare.jobs.robot_target import RobotTarget
from kcare.wiring.client_nodes import send_heartbeats
from kcare_core.codes import ConfigError, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.connection import RobotConnection
from kcare_core.config.setup import Setup
from kcare_core.tasks import race
from kcare_core.text.names import fold
from kcare_jobs.channels.dispatcher import ChannelDispatcher
from kcare_jobs.config import GraphTargetConfig, JobsConfig, load_config
from kcare_jobs.singleton_lock import exclusive_role
from kcare_jobs.store.database import JobStore
from kcare_jobs.targets.protocol import JobTarget
from kcare_jobs.worker.worker import Worker

logger = logging.getLogger(__name__)

REOPEN_S = 5.0


async def serve(bus: Bus, setup: Setup) -> None:
    """Run the `jobs` node until it is cancelled. Raises ConfigError."""
    setup.check()
    config = load_config()
    target = on_graph(config, RobotConnection.to(bus), setup, bus.scope)
    await target.listen()
    logger.setLevel(logging.INFO)
    dispatcher = ChannelDispatcher(config, target.link)
    bus.expect(ports.SPOKEN_STOP)
    bus.expect(ports.RAISE)
    await race(
        send_heartbeats(bus, "jobs"), dispatcher.listen(), _keep_working(config, target, dispatcher)
    )


async def _keep_working(
    config: JobsConfig, target: JobTarget, dispatcher: ChannelDispatcher
) -> None:
    while True:
        try:
            await _work(config, target, dispatcher, lambda text: logger.info("%r", text), False)
        except ConfigError as error:  # Such as a full disk. To exit would end the whole launch.
            logger.error("%s", error)
            await asyncio.sleep(config.lease_s)


def on_graph(config: JobsConfig, link: RobotConnection, setup: Setup, scope: str) -> RobotTarget:
    """Return the job target for a robot on the ROS graph.

    It is named after the first matching entry of jobs.yaml, or else by its machine and its scope.
    """
    domain, _, space = scope.removeprefix("domain-").partition(".")
    for name, entry in config.targets.items():
        if (
            isinstance(entry, GraphTargetConfig)
            and entry.namespace.strip("/").replace("/", ".") == space
            and entry.domain in (None, int(domain))
            and fold(entry.host) in ("", fold(socket.gethostname()))
        ):
            return RobotTarget(name, link, setup, scope, entry.skills)
    name = f"{socket.gethostname()}.{scope}{'-simulated' * setup.settings.simulated}"
    return RobotTarget(name, link, setup, scope)


async def work(
    config: JobsConfig, target: JobTarget, tell: Callable[[str], None], drain: bool = False
) -> list[int]:
    """Work on the queue, and return the ids of the jobs that it took.

    With `drain`, it ends when nothing is left to do, and may raise Failure. Raises ConfigError.
    """
    dispatcher = ChannelDispatcher(config, target.link if isinstance(target, RobotTarget) else None)
    working = _work(config, target, dispatcher, tell, drain)
    return await (working if drain else race(working, dispatcher.listen()))


async def _work(
    config: JobsConfig,
    target: JobTarget,
    dispatcher: ChannelDispatcher,
    tell: Callable[[str], None],
    drain: bool,
) -> list[int]:
    with (
        exclusive_role(f"worker of {target.name}"),
        contextlib.closing(await _opened(config, tell, drain)) as store,
    ):
        worker = Worker(store, config, target, tell)
        await race(worker.run(drain), dispatcher.deliver(store))
        await dispatcher.flush(store)
        return [*dict.fromkeys(worker.worked)]


async def _opened(config: JobsConfig, tell: Callable[[str], None], drain: bool) -> JobStore:
    """Open the job store, retrying until it answers unless `drain` is set.

    After a power cut, the database may come up later than the robot.
    """
    told = False
    while True:
        try:
            return await asyncio.to_thread(JobStore, config.store)
        except Failure as failure:
            if drain:
                raise
            if not told:
                tell(f"{failure.message}; trying again every {REOPEN_S:g} s")
            told = True
        await asyncio.sleep(REOPEN_S)
