"""A WebSocket server that serves a policy over the OpenPI protocol."""

import asyncio
import contextlib
import hmac
import logging
from collections.abc import AsyncIterator, Callable
from http import HTTPStatus

import numpy as np
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from kcare_core.codes import Failure
from kcare_core.remote.msgpack_numpy import MAX_MESSAGE_BYTES, pack, unpack
from kcare_core.remote.policy_io import Mismatch
from kcare_skills.policies.card import Card
from kcare_skills.policies.port import Policy

logger = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def serving(make: Callable[[], Policy], host: str, port: int, key: str) -> AsyncIterator[int]:
    """Serve policies while the context is open, and yield the port. Raises OSError.

    Each connection gets a policy of its own from `make`. If there is a `key`, clients must send it.
    """

    def admit(connection: ServerConnection, request: Request) -> Response | None:
        if request.path == "/healthz":
            return connection.respond(HTTPStatus.OK, "OK\n")
        given = "".join(request.headers.get_all("Authorization")).encode(errors="replace")
        if key and not hmac.compare_digest(given, f"Api-Key {key}".encode()):
            return connection.respond(HTTPStatus.UNAUTHORIZED, "the key is missing or wrong\n")
        return None

    async def talk(connection: ServerConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            try:
                await _answer(connection, make())
            except (Failure, ValueError) as error:
                await connection.send(str(error))
                await connection.close(CloseCode.INTERNAL_ERROR)

    # A page in a browser sends an Origin, and no robot does.
    options = {"compression": None, "max_size": MAX_MESSAGE_BYTES, "origins": [None]}
    async with serve(talk, host, port, process_request=admit, **options) as server:  # type: ignore[arg-type]
        yield next(iter(server.sockets)).getsockname()[1]


async def _answer(connection: ServerConnection, policy: Policy) -> None:
    card = policy.card
    await asyncio.to_thread(policy.begin)
    try:
        await connection.send(
            pack(card.model_dump(mode="json", include={"name", "inputs", "actions"}))
        )
        async for message in connection:
            observation = unpack(message) if isinstance(message, bytes) else None
            _check(card, observation)
            reply = await asyncio.to_thread(policy.infer, observation)  # type: ignore[arg-type]
            await connection.send(pack(dict(reply), byte_keys=True))
    finally:
        policy.end()


def _check(card: Card, observation: object) -> None:
    if not (isinstance(observation, dict) and isinstance(observation.get("prompt"), str)):
        raise ValueError("expected a msgpack map with a `prompt`")
    for name, declared in card.inputs.items():
        value, wanted = observation.get(name), f"{declared.dtype} {declared.shape or ''}".strip()
        if not isinstance(value, np.ndarray):
            raise Mismatch("observation", name, wanted, "no array", "")
        fits = value.dtype == declared.dtype and declared.shape in ((), value.shape)
        if not fits:
            raise Mismatch("observation", name, wanted, f"{value.dtype} {value.shape}", "")
