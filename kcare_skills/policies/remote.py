"""A policy behind an OpenPI server."""

import contextlib
import os
from collections.abc import Mapping
from typing import Any

from anyio.from_thread import start_blocking_portal

from kcare_core.codes import Code, Failure
from kcare_core.remote.websocket_client import WebSocketClient
from kcare_skills.policies.card import Card
from kcare_skills.policies.port import Policy, Version


class RemotePolicy(Policy):
    """A policy that is queried over a WebSocket.

    Replies have no ids, so a late one ends its connection, and the next call opens a new one.
    """

    def __init__(self, card: Card, version: Version) -> None:
        super().__init__(card, version)
        self._peer, self._open = (
            WebSocketClient(card.server, card.deadline_s, byte_keys=True),
            False,
        )
        self._exits = contextlib.ExitStack()

    def lacks(self, prompt: str) -> str:
        name = self.card.key_variable
        return f"{name} is not set" if name and not os.environ.get(name) else ""

    def begin(self) -> None:
        """Connect to the server, from a separate event loop.

        The server runs in real time, and in a lockstep simulation the caller's loop does not.
        """
        self._portal = self._exits.enter_context(start_blocking_portal())
        self._portal.call(self._connect)

    def infer(self, observation: Mapping[str, Any]) -> Mapping[str, Any]:
        return self._portal.call(self._ask, observation)

    def end(self) -> None:
        with self._exits:
            self._portal.call(self._peer.close)
            self._portal.call(self._portal.stop, True)

    async def _connect(self) -> None:
        key = os.environ.get(self.card.key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise Failure(Code.POLICY_FAILED, f"{self.card.key_variable} holds no key")
        await self._peer.open({"Authorization": f"Api-Key {key}"} if key else None)
        await self._peer.exchange()  # The server first sends its metadata.
        self._open = True

    async def _ask(self, observation: Mapping[str, Any]) -> Mapping[str, Any]:
        if not self._open:
            await self._connect()
        self._open = False
        reply = await self._peer.exchange(dict(observation))
        self._open = True
        return reply
