"""The dispatcher that connects a worker to its chat channels and notification URLs."""

import asyncio
import contextlib
import logging
import time
from functools import partial
from typing import Any, NoReturn

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from kcare_alerts.replies import acknowledged_in
from kcare_core.codes import ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import answer
from kcare_core.comms.connection import RobotConnection
from kcare_core.tasks import in_time, together
from kcare_jobs.async_client import AsyncJobs
from kcare_jobs.channels.inbox import hear
from kcare_jobs.channels.protocol import Message, channel_named
from kcare_jobs.config import JobsConfig, expand_secret
from kcare_jobs.singleton_lock import exclusive_role
from kcare_jobs.store import notices
from kcare_jobs.store.database import JobStore
from kcare_jobs.store.notices import EVERYONE, Notice
from robot_agent.language.triage import Triage

logger = logging.getLogger(__name__)

POLL_S, AGAIN_S, SEND_S = 1.0, 5.0, 25.0
RATE = parse("30/minute")


class ChannelDispatcher:
    """Sends the notices in the outbox, and replies to chat messages from listed senders."""

    def __init__(self, config: JobsConfig, link: RobotConnection | None) -> None:
        """Create the configured channels. Raises ConfigError."""
        self._config, self._link = config, link
        self._apprise = _apprise(config.notify) if config.notify else None
        self._channels = {n: channel_named(n, each.options) for n, each in config.channels.items()}
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._triage = Triage()

    async def listen(self) -> NoReturn:
        """Listen on every channel until cancelled.

        A call for help, and its acknowledgement, are handled without the store.
        """
        await together(*map(self._listen, self._channels), asyncio.Event().wait())
        raise AssertionError

    async def flush(self, store: JobStore) -> None:
        """Send every notice that is due. One that cannot be sent is kept for a later try."""
        reached = [*self._channels, *[EVERYONE] * bool(self._apprise)]
        with contextlib.suppress(Failure):
            while reached and (
                notice := await asyncio.to_thread(store.write, notices.take, reached)
            ):
                if await self._send(notice):
                    await asyncio.to_thread(store.write, notices.sent, notice)

    async def deliver(self, store: JobStore) -> NoReturn:
        """Flush the outbox periodically until cancelled."""
        while True:
            await self.flush(store)
            await asyncio.sleep(POLL_S)

    async def _send(self, notice: Notice) -> bool:
        if notice.channel != EVERYONE:
            return await self._say(notice.channel, notice.address, f"{notice.title}\n{notice.body}")
        assert self._apprise
        words = {"title": notice.title, "body": notice.body or notice.title, "body_format": "text"}
        if not (sent := await asyncio.to_thread(self._apprise.notify, **words)):
            logger.warning("notify: '%s' was not sent, and will be tried again", notice.title)
        return bool(sent)

    async def _say(self, channel: str, address: str, text: str) -> bool:
        if address not in self._config.channels[channel].senders:
            return True  # They are no longer listed.
        try:
            await in_time(self._channels[channel].send(address, text), SEND_S)
        except Exception as error:  # Another package's code can raise anything.
            logger.warning("%s: %r", channel, error)
            return False
        return True

    async def _listen(self, channel: str) -> NoReturn:
        told = ""
        while True:
            try:
                with (
                    exclusive_role(f"listener on {channel}"),
                    contextlib.closing(AsyncJobs(None)) as async_jobs,
                ):
                    async for message in self._channels[channel].messages():
                        if message.sender not in self._config.channels[channel].senders:
                            logger.warning("%s: %r is not a listed sender", channel, message.sender)
                        elif reply := await self._reply(async_jobs, channel, message):
                            await self._say(channel, message.sender, reply)
            except Exception as error:  # Another package's code can raise anything.
                if repr(error) != told:
                    logger.warning("%s: %s", channel, told := repr(error))
            await asyncio.sleep(AGAIN_S)

    async def _reply(self, async_jobs: AsyncJobs, channel: str, message: Message) -> str:
        sender, text = f"{channel}:{message.sender}", message.text
        link, number = self._link, acknowledged_in(text)
        if link and number is not None:
            answering = partial(link.call, ports.ACKNOWLEDGE, m.Acknowledgement(number, sender))
            return (await answer(m.Outcome, answering)).message
        if alarm := self._triage.hear(text):
            if (
                link
                and not (heard := await self._triage.act_on_alarm(link.client, alarm, text)).success
            ):
                return heard.message
            if alarm.stops:
                return "No robot is connected here, so nothing was stopped. Call for help directly."
        if not self._limiter.hit(RATE, sender):
            return f"That is more than {RATE}; send it again later."
        if time.time() - message.sent > 60 * self._config.late_minutes:
            return (
                f"I was away, and did not act on '{text[:100]}'. Send it again if it still holds."
            )
        try:
            return await async_jobs.do(lambda jobs: hear(jobs, sender, message.id, text))
        except (Failure, ConfigError):
            return "The job store cannot be reached, so that was not stored. Send it again later."


def _apprise(urls: tuple[str, ...]) -> Any:
    import apprise

    made = apprise.Apprise()
    for number, url in enumerate(urls, 1):
        if not made.add(expand_secret(url)):
            raise ConfigError(f"jobs.yaml: notify: Apprise does not know URL {number}")
    return made
