"""The addresses to which alerts go. Each is sent to separately, so none can block another."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from kcare_alerts.config import AlertsConfig

Send = Callable[[str, str], Awaitable[None]]
"""A function that sends a title and a body, and raises if they were not delivered."""


@dataclass(frozen=True)
class Recipient:
    """One address that receives alerts, with the function that sends to it."""

    person: str
    """The name of the address's owner, or empty if the config files give none."""
    rank: int
    """The position in the order of escalation. Rank 0 is alerted at once."""
    address: str = field(repr=False)
    """The URL or chat address, which may contain a secret."""
    send: Send = field(compare=False)
    chat: bool = False
    """Whether a reply in the same chat reaches the robot."""

    @property
    def digest(self) -> str:
        """A hash that identifies the address in stored data without revealing its secret."""
        return hashlib.sha256(self.address.encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Directory:
    """The alert settings and recipients, as read from the config files at one moment."""

    config: AlertsConfig = field(default_factory=partial(AlertsConfig, version=1))
    recipients: tuple[Recipient, ...] = ()
    problems: tuple[str, ...] = ()
    """Messages that say what was left out of the recipients, and why."""


def apprise_sender(url: str) -> Send:
    """Return a function that sends to an Apprise URL. Raises ValueError for an unknown kind."""
    import apprise

    service, thread = apprise.Apprise(), ThreadPoolExecutor(1, "alert")
    if not service.add(url):
        raise ValueError("Apprise does not know this kind of URL")

    async def send(title: str, body: str) -> None:
        notify = partial(service.notify, body, title, "failure", body_format="text")
        if not await asyncio.wrap_future(thread.submit(notify)):
            raise OSError("the service did not take it")

    return send
