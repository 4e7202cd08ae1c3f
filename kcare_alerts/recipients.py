"""The addresses to which alerts go. Each is sent to by itself, so that none can block another."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from kcare_alerts.config import AlertsConfig

Send = Callable[[str, str], Awaitable[None]]
"""Takes a title and a body. It raises if they were not delivered."""


@dataclass(frozen=True)
class Recipient:
    person: str
    """Empty for an address that the files give no name."""
    rank: int
    """Those of rank 0 are told at once."""
    address: str = field(repr=False)
    """It may hold a secret."""
    send: Send = field(compare=False)
    chat: bool = False
    """Whether a reply in the same chat reaches the robot."""

    @property
    def digest(self) -> str:
        """Names the address where it is stored, without its secret."""
        return hashlib.sha256(self.address.encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Directory:
    """What the files say at one moment."""

    config: AlertsConfig = field(default_factory=partial(AlertsConfig, version=1))
    recipients: tuple[Recipient, ...] = ()
    problems: tuple[str, ...] = ()
    """What was left out, and why."""


def by_apprise(url: str) -> Send:
    """Raises ValueError."""
    import apprise

    service, thread = apprise.Apprise(), ThreadPoolExecutor(1, "alert")
    if not service.add(url):
        raise ValueError("Apprise does not know this kind of URL")

    async def send(title: str, body: str) -> None:
        notify = partial(service.notify, body, title, "failure", body_format="text")
        if not await asyncio.wrap_future(thread.submit(notify)):
            raise OSError("the service did not take it")

    return send
