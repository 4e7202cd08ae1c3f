"""The interface of a chat channel, and the lookup of channels by name."""

import pkgutil
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from importlib.metadata import entry_points
from typing import Protocol

from kcare_core.codes import ConfigError
from kcare_core.text.names import choices, fold
from kcare_jobs.config import expand_secret

ENTRY_POINTS = "kcare.channels"
_BUILT_IN = {"telegram": "kcare_jobs.channels.telegram:Telegram"}


@dataclass(frozen=True)
class Message:
    """A chat message that a channel has received."""

    sender: str
    """The sender's address, as the service authenticated it. Replies go there."""
    id: str
    """An identifier that stays the same if the message is delivered again."""
    text: str
    sent: float
    """When it was sent, in seconds since 1970."""


class Channel(Protocol):
    """A chat service, constructed with its configured `options` as keyword arguments.

    After any error, kcare waits and calls again.
    """

    def messages(self) -> AsyncIterator[Message]:
        """Yield incoming messages indefinitely.

        When the next one is requested, the previous one has been stored.
        """

    async def send(self, address: str, text: str) -> None: ...


def channel_named(name: str, options: Mapping[str, str]) -> Channel:
    """Create the built-in or plug-in channel with this name. Raises ConfigError."""
    known = {fold(point.name): point.value for point in entry_points(group=ENTRY_POINTS)}
    if fold(name) not in (known := known | _BUILT_IN):
        raise ConfigError(f"channels: unknown channel '{name}'; valid choices: {choices(known)}")
    keywords = {key.lower(): expand_secret(value) for key, value in options.items()}
    try:
        return pkgutil.resolve_name(known[fold(name)])(**keywords)
    except Exception as error:  # Another package's code can raise anything.
        raise ConfigError(f"channels.{name}: {error}") from error
