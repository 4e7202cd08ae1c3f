"""Simulated dashboard viewers: `python -m kcare_lab.bench.web.viewers URL`.

It reads one token per viewer from stdin. Each does what an open dashboard does, except the first,
which stalls: it never reads what it asked for.
"""

import asyncio
import json
import os
import random
import socket
import sys
import time
from urllib.parse import urlsplit

from websockets.asyncio.client import connect

from kcare_core.processes import LAUNCHER_PID, die_with, yield_cpu

CAMERAS, PERIOD_S = ("head", "wrist"), 0.6
SMALL_BUFFER_BYTES, STALLED_PICTURES = 2048, 500


async def call(url: str, token: str, request: str) -> int:
    """Send a raw HTTP request and return its status. This takes less CPU than a client library."""
    address = urlsplit(url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    try:
        writer.write(_head(url, token, request, "Connection: close"))
        return int((await reader.read()).split(maxsplit=2)[1])
    finally:
        writer.close()


def _head(url: str, token: str, request: str, *more: str) -> bytes:
    lines = (f"Host: {urlsplit(url).netloc}", f"Authorization: Bearer {token}", *more)
    return "\r\n".join((f"{request} HTTP/1.1", *lines, "", "")).encode()


async def watch(url: str, token: str, counts: dict[str, int]) -> None:
    """Poll the cameras and read the event stream as a dashboard does, and count what arrives."""

    async def look(camera: str) -> None:
        await asyncio.sleep(random.uniform(0, PERIOD_S))  # Nobody opens a page in step with others.
        while True:
            due = time.monotonic() + PERIOD_S
            counts["pictures"] += await call(url, token, f"GET /api/cameras/{camera}") == 200
            await asyncio.sleep(max(due - time.monotonic(), 0.1))

    async def listen() -> None:
        headers = {"Authorization": f"Bearer {token}"}
        async with connect(_events(url), additional_headers=headers, proxy=None) as stream:
            async for _ in stream:
                counts["events"] += 1
        raise ConnectionError("the server closed a viewer's stream")

    await asyncio.gather(listen(), *map(look, CAMERAS))


async def stall(url: str, token: str) -> None:
    """Request pictures and events, and never read them.

    It answers no ping, so the server drops its stream. Then it opens another.
    """
    with _narrow(url) as pictures:
        pictures.sendall(_head(url, token, "GET /api/cameras/head") * STALLED_PICTURES)
        while True:
            headers = {"Authorization": f"Bearer {token}"}
            stream = await connect(
                _events(url), sock=_narrow(url), additional_headers=headers, ping_interval=None
            )
            stream.transport.pause_reading()
            await asyncio.sleep(15)
            stream.transport.abort()


def _narrow(url: str) -> socket.socket:
    made, address = socket.socket(), urlsplit(url)
    made.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SMALL_BUFFER_BYTES)
    made.connect((address.hostname, address.port))
    return made


def _events(url: str) -> str:
    return f"ws{url.removeprefix('http')}/api/events"


async def main(url: str, stalled: str, *tokens: str) -> None:
    """Run the viewers, and print each one's counts every second."""
    counts = [{"events": 0, "pictures": 0} for _ in tokens]

    async def tell() -> None:
        while True:
            await asyncio.sleep(1)
            print(json.dumps(counts), flush=True)

    watching = (watch(url, *each) for each in zip(tokens, counts, strict=True))
    await asyncio.gather(tell(), stall(url, stalled), *watching)


if __name__ == "__main__":
    die_with(int(os.environ[LAUNCHER_PID]))
    yield_cpu()  # Real viewers have processors of their own.
    random.seed(0)
    asyncio.run(main(sys.argv[1], *sys.stdin.read().split()))
