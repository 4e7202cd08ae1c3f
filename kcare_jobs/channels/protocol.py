"""What a chat service must do to be a channel."""

import pkgutil
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from importlib.metadata import entry_points
from typing import Protocol

from kcare_core.codes import ConfigError
from kcare_core.text.names import choices, fold
from kcare_jobs.config import revealed

ENTRY_POINTS = "kcare.channels"
_BUILT_IN = {"telegram": "kcare_jobs.channels.telegram:Telegram"}


@dataclass(frozen=True)
class Message:
    sender: str
    """As the service vouches for it. Replies go to this address."""
    id: str
    """The same if the message is delivered again."""
    text: str
    sent: float
    """Seconds since 1970."""


class Channel(Protocol):
    """Made with its `options`. After any error, kcare waits and calls again."""

    def messages(self) -> AsyncIterator[Message]:
        """For ever. When the next one is asked for, the last one has been stored."""

    async def send(self, address: str, text: str) -> None: ...


def channel_named(name: str, options: Mapping[str, str]) -> Channel:
    """Raises ConfigError."""
    known = {fold(point.name): point.value for point in entry_points(group=ENTRY_POINTS)}
    if fold(name) not in (known := known | _BUILT_IN):
        raise ConfigError(f"channels: unknown channel '{name}'; valid choices: {choices(known)}")
    keywords = {key.lower(): revealed(value) for key, value in options.items()}
    try:
        return pkgutil.resolve_name(known[fold(name)])(**keywords)
    except Exception as error:  # Another package's code can raise anything.
        raise ConfigError(f"channels.{name}: {error}") from error
