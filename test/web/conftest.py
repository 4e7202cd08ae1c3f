"""The real server on loopback, before a robot in lockstep."""

import asyncio
import contextlib
import json
import threading
import time

import httpx
import pytest
from websockets.sync.client import connect

from kcare.api.connecting import connect_to_robot
from kcare_core.config.setup import Settings, Setup
from kcare_web.address import listen
from kcare_web.app_state import AppState
from kcare_web.server import make_server


class Served:
    def __init__(self, app_state, address, stack):
        self.app_state, self.address, self.url, self._stack = app_state, address, address.url, stack

    def client(self, **options):
        made = httpx.Client(base_url=f"{self.url}/api", timeout=600, trust_env=False, **options)
        return self._stack.enter_context(made)

    def person(self, role, name=None, **options):
        client, (_, link) = (
            self.client(**options),
            self.app_state.accounts.invite(name or role, role),
        )
        token = client.post("session", json={"link": link}).json()["token"]
        client.headers["Authorization"] = f"Bearer {token}"
        client.cookies.clear()
        return client

    def stream(self, client, after=0, **options):
        url = f"{self.url.replace('http', 'ws')}/api/events?after={after}"
        headers = {"Authorization": client.headers.get("Authorization", "")}
        options |= {"open_timeout": 600, "ping_interval": None}
        return Stream(
            self._stack.enter_context(
                connect(url, additional_headers=headers, proxy=None, **options)
            )
        )


class Stream:
    def __init__(self, socket):
        self.socket = socket

    def next(self, *kinds):
        deadline = time.monotonic() + 120
        while (event := json.loads(self.socket.recv(deadline - time.monotonic())))[
            "kind"
        ] not in kinds:
            pass
        return event

    def drive(self, linear, sent):
        self.socket.send(json.dumps({"linear": linear, "angular": 0, "sent": sent}))


@pytest.fixture
def serve(monkeypatch):
    # No test may depend on how soon it gets the CPU.
    monkeypatch.setattr("kcare_web.auth.control.LAPSE_S", 3600)
    monkeypatch.setattr("kcare_web.server.PING_S", 3600)

    def start(**settings):
        setup = Setup(Settings(simulated=True, **settings))
        asyncio.run((link := connect_to_robot(setup, [], lockstep=True, sim=True)).open())
        stack.callback(lambda: asyncio.run(link.close()))
        app_state, address = AppState(link, setup, "test"), listen(setup.settings)
        server = make_server(app_state, address)
        (thread := threading.Thread(target=server.run, args=[[address.listener]])).start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        return Served(app_state, address, stack)

    with contextlib.ExitStack() as stack:
        yield start


@pytest.fixture
def served(serve):
    return serve()
