"""The client for a WebSocket server that answers each msgpack message with one of its own."""

import asyncio
import re
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from kcare_core.codes import Code, Failure
from kcare_core.remote.msgpack_numpy import MAX_MESSAGE_BYTES, pack, unpack
from kcare_core.tasks import in_time

CLOSING_S = 1.0


class WebSocketClient:
    """A request-and-reply connection that carries msgpack with arrays.

    It closes after a failure, so that a late reply is never taken for the next one.
    """

    def __init__(self, url: str, timeout_s: float, byte_keys: bool = False) -> None:
        """Prepare a connection to `url`. Any scheme other than `wss` is treated as `ws`."""
        self.url, self._timeout_s, self._byte_keys = url, timeout_s, byte_keys
        self._socket: ClientConnection | None = None

    async def open(self, headers: dict[str, str] | None = None) -> None:
        """Connect to the server. Raises Failure with NODE_LOST if that fails."""
        await self.close()
        try:
            self._socket = await connect(
                re.sub(r"^(?!wss:)\w+", "ws", self.url),
                additional_headers=headers,
                compression=None,
                proxy=None,
                max_size=MAX_MESSAGE_BYTES,
                open_timeout=self._timeout_s,
                close_timeout=CLOSING_S,
                ping_interval=None,  # A simulator that is stepping answers no ping.
            )
        except (OSError, ValueError, WebSocketException, asyncio.TimeoutError) as error:
            raise Failure(Code.NODE_LOST, f"{self.url}: {str(error) or 'no answer'}") from error

    async def close(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            await socket.close()

    async def exchange(self, message: Any = None) -> dict[Any, Any]:
        """Send a message, if one is given, and return the server's next one.

        Raises Failure with NODE_LOST if no valid reply comes in time.
        """
        try:
            return await in_time(self._exchange(message), self._timeout_s)
        except (OSError, ValueError, WebSocketException, asyncio.TimeoutError) as error:
            await self.close()
            cause = str(error)[:500] or f"no answer in {self._timeout_s:g} s"
            raise Failure(Code.NODE_LOST, f"{self.url}: {cause}") from error

    async def _exchange(self, message: Any) -> dict[Any, Any]:
        if not self._socket:
            raise ValueError("not connected")
        if message is not None:
            await self._socket.send(pack(message, self._byte_keys))
        if isinstance(reply := await self._socket.recv(), str):
            raise ValueError(reply.strip()[-500:])
        if not isinstance(found := unpack(reply), dict):
            raise ValueError("the reply is not a map")
        return found
