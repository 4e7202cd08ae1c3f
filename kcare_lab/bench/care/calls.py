"""Calls for help on the real ROS graph, each under a fault.

The suite runs this module as a process in its own mount and network namespaces.
"""

import asyncio
import base64
import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import AsyncIterator
from datetime import datetime, timezone
from functools import partial
from pathlib import Path

import httpx
import numpy as np
import psutil
import yaml
from standardwebhooks import Webhook

from kcare.wiring.environment import prepare_environment
from kcare_core import storage
from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, answer
from kcare_core.comms.client import GOAL_TIMEOUT_S, Client
from kcare_core.config.setup import Settings, Setup
from kcare_core.tasks import until
from kcare_lab.bench.care.fake_recipients import PEOPLE, SENDER, TOKEN, FakeRecipients
from kcare_lab.bench.runner import Record

CALLS, WITHIN_S, PATIENCE_S, DOWN_S = 20, 30.0, 90.0, 6.0
WORDS = ("help", "I've fallen", "I can't breathe", "살려주세요", "나 넘어졌어", "cứu tôi với")
CALL_PATHS = {
    "web": ("http", "webhook"),
    "jobs": ("chat",),
    "": ("http", "webhook", "chat", "command"),
}
"""For each node that a fault strikes, the ways of calling for help that pass through it."""
STRUCK = ("alerts", "agent", "web", "jobs", "manager", "safety_monitor")
FAULTS = (
    *((how, node) for node in STRUCK for how in ("killed", "frozen")),
    *(("full disk", node) for node in ("", "alerts", "agent", "web")),
    *(("damaged", node) for node in ("agent", "jobs", "alerts", "")),
    *((how, "") for how in ("refusing", "hanging", "all down")),
    ("killed", "skills"),
    ("killed", "simulator"),
)
"""Pairs of a fault and the node that it strikes.

With a full disk or a damaged file, the node is killed too, so that it must start under that fault.
"""
FILES = {"agent": "memory/*.sqlite", "jobs": "jobs/*.sqlite", "alerts": "alerts/*.json"}
FILES[""] = "web/*.sqlite"
SECRET = base64.b64encode(bytes(range(32))).decode()


class CallTrials:
    """Makes a series of calls for help under faults, and times the delivery of each."""

    def __init__(self, bus: Bus, outside: FakeRecipients, seed: int) -> None:
        from kcare.wiring.connection import GraphView

        self._bus, self._outside, self._view = bus, outside, GraphView(bus)
        self._rng, self._http = np.random.default_rng(seed), httpx.AsyncClient(trust_env=False)
        self._url = self._token = ""

    async def run(self) -> list[Record]:
        from kcare_web.auth.accounts import Accounts

        await self._until_whole()
        with contextlib.closing(Accounts()) as accounts:
            self._token = accounts.sign_in(accounts.invite("resident", "viewer")[1])
        await self._http.get(f"{self._url}/api/state", headers=self._signed_in)
        order = self._rng.permutation(len(FAULTS))[:CALLS]
        return [await self._call(number, *FAULTS[at]) for number, at in enumerate(order)]

    @property
    def _signed_in(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self._token}"}

    async def _call(self, number: int, how: str, node: str) -> Record:
        text = f"{self._rng.choice(WORDS)}, no. {number}."
        door = str(self._rng.choice(CALL_PATHS.get(node, CALL_PATHS[""])))

        def messages() -> list[tuple[float, str]]:
            return [each for each in self._outside.received if text in each[1]]

        async with self._fault(how, node) as up:
            calling = asyncio.ensure_future(self._say(door, text))
            await until(lambda: bool(messages()), PATIENCE_S)
            took_s = messages()[0][0] - up if messages() else PATIENCE_S
        await self._until_whole()
        calling.cancel()
        links = (link for _, body in messages() for link in re.findall(r"#(\w{24})", body))
        acknowledged = await self._acknowledge(next(links, ""))
        await self._bus.call(ports.ACKNOWLEDGE, m.Acknowledgement())
        fault = f"{how} {node}".strip()
        return {
            "fault": fault,
            "door": door,
            "took_s": round(took_s, 1),
            "delivered": took_s <= WITHIN_S,
            "acknowledged": acknowledged,
        }

    @contextlib.asynccontextmanager
    async def _fault(self, how: str, node: str) -> AsyncIterator[float]:
        """Apply a fault, and yield the monotonic time from which a recipient can be reached.

        A node is struck either just before the call or during it.
        """
        states, loop, down_s = self._outside.states, asyncio.get_running_loop(), 0.0
        with contextlib.ExitStack() as mend:
            if how == "full disk":
                mend.callback((filler := storage.folder() / "filler").unlink)
                with contextlib.suppress(OSError), filler.open("wb", buffering=0) as file:
                    while file.write(bytes(4096)):
                        pass
            for path in storage.folder().glob(FILES[node]) if how == "damaged" else ():
                mend.callback(path.write_bytes, content := path.read_bytes())
                path.write_bytes(self._rng.bytes(len(content)))
            if how in ("refusing", "hanging"):
                states[PEOPLE[0]] = how
            if how == "all down":
                states.update(dict.fromkeys(PEOPLE, "refusing"))
                loop.call_later(down_s := DOWN_S, states.update, dict.fromkeys(PEOPLE, "up"))
            mend.callback(states.update, dict.fromkeys(PEOPLE, "up"))
            if node:
                process = next(p for p in psutil.Process().children() if node in p.cmdline())
                strike = partial(
                    process.send_signal, signal.SIGSTOP if how == "frozen" else signal.SIGKILL
                )
                if (late_s := self._rng.uniform(-0.1, 0.05)) > 0:
                    loop.call_later(late_s, strike)
                else:
                    strike()
            yield time.monotonic() + down_s
            if node:
                await until(lambda: not process.is_running(), PATIENCE_S)

    async def _say(self, door: str, text: str) -> None:
        """Call for help through `door`. With no response at all, try again as a person would."""
        from robot_agent.language.triage import handle_if_call

        if door == "chat":
            return self._outside.chat(text)
        if door == "command":  # As `kcare run` does.
            client = Client(self._bus)
            asking = partial(client.run, ports.RUN_TASK, m.Task(text), GOAL_TIMEOUT_S)
            if (result := await answer(m.Outcome, asking)).code is Code.NODE_LOST:
                await handle_if_call(client, text, result)
            return None
        body, number, now = json.dumps({"text": text}), uuid.uuid4().hex, datetime.now(timezone.utc)
        headers = {"Content-Type": "application/json", **self._signed_in, "webhook-id": number}
        headers["webhook-timestamp"] = str(int(now.timestamp()))
        headers["webhook-signature"] = Webhook(SECRET).sign(number, now, body)
        path = "requests" if door == "http" else "hooks/pendant"
        while True:
            with contextlib.suppress(httpx.TransportError):
                await self._http.post(f"{self._url}/api/{path}", content=body, headers=headers)
                return None
            await asyncio.sleep(0.5)

    async def _acknowledge(self, token: str) -> bool:
        """Acknowledge an alert with the token from its link, and return whether that worked."""
        with contextlib.suppress(httpx.TransportError):
            url = f"{self._url}/api/acknowledgements"
            return (await self._http.post(url, json={"token": token})).is_success
        return False

    async def _until_whole(self) -> None:
        """Wait until every node is active and has a live process."""
        since = self._bus.now()

        def whole() -> bool:
            state = self._view.state
            beats = (*state.nodes, *state.fronts) if state and state.stamp > since else ()
            working = [b for b in beats if b.state == "active" and psutil.pid_exists(b.pid)]
            self._url = next((b.detail for b in working if b.node == "web"), self._url)
            return len(working) == len(beats) and {"web", "jobs"} <= {b.node for b in working}

        if not await until(whole, PATIENCE_S):
            raise SystemExit(f"the robot did not come back: {self._view.state}")


def main() -> None:
    """Read the settings from stdin, make the calls, and print the record as JSON."""
    settings, home = Settings.model_validate_json(sys.stdin.read()), tempfile.mkdtemp()
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    for folder, size in ((home, "40m"), (storage.SHARED_MEMORY, "1g")):
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "none", folder], check=True)
    os.environ["KCARE_HOME"], outside = home, FakeRecipients()
    _configure(Path(home), outside.address)
    prepare_environment()
    from kcare.wiring.connection import own_simulator, run_on_graph

    async def work(bus: Bus) -> list[Record]:
        local = {"web_host": "127.0.0.1", "web_port": 0, "web_certificate": ""}
        setup = Setup(settings.model_copy(update=local | {"simulated_alerts": True}))
        async with own_simulator(bus, setup, fronts=["web", "jobs"]):
            return await CallTrials(bus, outside, settings.seed).run()

    try:
        calls = run_on_graph(work)
    finally:
        subprocess.run(["umount", "--lazy", home], check=True)
        Path(home).rmdir()
    late = (f"{c['fault']}, by {c['door']}: {c['took_s']} s" for c in calls if not c["delivered"])
    print(json.dumps({"calls": calls, "problem": "; ".join(late)}))


def _configure(home: Path, address: str) -> None:
    people = {name: f"json://{address}/{name}" for name in PEOPLE}
    chat = {"senders": [SENDER], "options": {"token": TOKEN, "url": f"http://{address}"}}
    ways_in = {"channels": {"telegram": chat}, "webhooks": {"pendant": SECRET}}
    for name, content in (("alerts", {"people": people}), ("jobs", ways_in)):
        (home / f"{name}.yaml").write_text(
            yaml.safe_dump({"version": 1, **content}, sort_keys=False)
        )


if __name__ == "__main__":
    main()
