"""The web node. HTTP has a thread and a loop of its own, so no viewer delays a ROS callback."""

import asyncio
import contextlib
import os
import stat
import sys
from functools import partial

import uvicorn
from sqlalchemy.exc import DBAPIError

from kcare.wiring.client_nodes import heartbeat_sender
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.connection import RobotConnection
from kcare_core.config.setup import Setup
from kcare_core.tasks import POLL_S
from kcare_web.address import Address, listen
from kcare_web.app import make_app
from kcare_web.app_state import AppState
from kcare_web.auth.accounts import FIRST_ADMIN
from kcare_web.auth.invitation import in_terminal, link_to

MAX_MESSAGE_BYTES = 1024
PING_S, LEAVING_S = 5.0, 1
KEEP_ALIVE_S = 300
"""How long an idle connection stays open, so that a stop seldom waits for a new one."""


def make_server(app_state: AppState, address: Address) -> uvicorn.Server:
    config = uvicorn.Config(
        make_app(app_state, address.url, address.hosts),
        loop="asyncio",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ssl_certfile=address.certificate,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_ping_interval=PING_S,
        ws_ping_timeout=2 * PING_S,
        ws_per_message_deflate=False,
        timeout_keep_alive=KEEP_ALIVE_S,
        timeout_graceful_shutdown=LEAVING_S,
    )
    return uvicorn.Server(config)


async def serve(bus: Bus, setup: Setup) -> None:
    """Run the web node until it is cancelled. Its heartbeat carries its URL. Raises ConfigError."""
    setup.check()
    bus.expect(ports.STOP)
    bus.expect(ports.SPOKEN_STOP)
    bus.expect(ports.RAISE)
    address = listen(setup.settings)
    app_state = AppState(RobotConnection.to(bus), setup, bus.scope)
    with contextlib.suppress(OSError, DBAPIError):  # The disk may be full.
        _greet(app_state, address.url)
    server, beat = make_server(app_state, address), heartbeat_sender(bus, "web", address.url)
    serving = asyncio.create_task(asyncio.to_thread(partial(server.run, [address.listener])))
    try:
        while not serving.done():
            if server.started:
                beat()
            await asyncio.wait([serving], timeout=ports.HEARTBEAT_S if server.started else POLL_S)
    finally:
        server.should_exit = True
        await serving


def _greet(app_state: AppState, url: str) -> None:
    """Print the dashboard's URL, and a sign-in link until an admin has signed in.

    No link goes into a log file. In that case, `kcare up` prints one itself.
    """
    print(f"The dashboard is at {url}", flush=True)
    to_file = stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    if secret := "" if to_file else app_state.accounts.first_link():
        print(in_terminal(FIRST_ADMIN, link_to(url, secret)), flush=True)
