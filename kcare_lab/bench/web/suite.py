"""The episodes and metrics of the web benchmark."""

import asyncio
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import psutil

from kcare.wiring.connection import own_simulator, run_on_graph
from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, next_on
from kcare_core.config.setup import Setup
from kcare_core.processes import LAUNCHER_PID, cpu_s
from kcare_lab.bench.latency import bare
from kcare_lab.bench.latency.delays import READY_S, DelayProbe
from kcare_lab.bench.latency.roles import role_process
from kcare_lab.bench.runner import Record, Suite
from kcare_lab.bench.web import viewers
from kcare_web.auth.accounts import Accounts

VIEWERS, STOPS = 20, 200
WAYS = ("service", "estop", "http_stop")
"""The ways to stop: a bare rclpy service, the monitor's service and the dashboard's button."""
WARM_S, WATCHED_S = 20.0, 90.0


class WebSuite(Suite):
    """Stops the robot repeatedly, first with no dashboard viewer and then with twenty."""

    episodes = 3
    parallel = False

    def episode(self, index: int) -> Record:
        local = {"web_host": "127.0.0.1", "web_port": 0, "web_certificate": ""}
        setup = Setup(self.seeded(index).model_copy(update=local))

        async def main(bus: Bus) -> Record:
            async with own_simulator(bus, setup, fronts=["web"]):
                with role_process("bare"):
                    return await _measure(bus, Path(home) / "viewers.jsonl")

        # The benchmark's stops and accounts must not outlive it.
        with tempfile.TemporaryDirectory() as home:
            os.environ["KCARE_HOME"] = home
            return run_on_graph(main)

    def metrics(self, records: list[Record]) -> dict[str, float]:
        metrics = {}
        for key in (way + suffix for suffix in ("_alone", "") for way in WAYS):
            pooled = [sample for record in records for sample in record[key]]
            for rank in (50, 99):
                metrics[f"{key}_p{rank}_ms"] = round(1e3 * float(np.percentile(pooled, rank)), 2)
        for key in ("memory_mb", "memory_growth_mb", "server_cores"):
            metrics[key] = max(record[key] for record in records)
        for key in ("fewest_events_per_s", "fewest_pictures_per_s"):
            metrics[key] = min(record[key] for record in records)
        return metrics


async def _measure(bus: Bus, tally: Path) -> Record:
    beat = await next_on(bus, ports.heartbeat("web"), READY_S)
    with contextlib.closing(Accounts()) as accounts:
        links = [accounts.invite(f"viewer {n}", "viewer")[1] for n in range(VIEWERS + 1)]
        own, *tokens = map(accounts.sign_in, links)
    line, server, rng = DelayProbe(bus), psutil.Process(beat.pid), np.random.default_rng(0)

    baseline = DelayProbe(bus, bare.PREFIX)

    async def by_http() -> None:
        await asyncio.to_thread(_press_stop, beat.detail, own)  # A socket does not wake this loop.

    async def stops(suffix: str) -> Record:
        delays = []
        for _ in range(STOPS):
            await asyncio.sleep(rng.uniform(0.02, 0.15))
            delays.append((await baseline.stop(), await line.stop(), await line.stop(by_http)))
        columns = np.round(delays, 6).T.tolist()
        return {way + suffix: column for way, column in zip(WAYS, columns, strict=True)}

    record = await stops("_alone")
    with _viewing(beat.detail, tokens, tally) as audience:
        await asyncio.sleep(WARM_S)
        began, used_s, before = time.monotonic(), cpu_s(server), server.memory_info().rss
        record |= await stops("")
        await asyncio.sleep(began + WATCHED_S - time.monotonic())
        lasted_s, after = time.monotonic() - began, server.memory_info().rss
        record["server_cores"] = round((cpu_s(server) - used_s) / lasted_s, 2)
        if audience.poll() is not None:
            raise Failure(Code.INTERNAL, "a viewer lost its connection")
    counts = json.loads(tally.read_text().splitlines()[-1])
    for key in ("events", "pictures"):
        fewest = min(each[key] for each in counts)
        record[f"fewest_{key}_per_s"] = round(fewest / (WARM_S + lasted_s), 1)
    return record | {
        "memory_mb": round(after / 1e6, 1),
        "memory_growth_mb": round((after - before) / 1e6, 1),
    }


def _press_stop(url: str, token: str) -> None:
    with contextlib.closing(HTTPConnection(urlsplit(url).netloc, timeout=READY_S)) as connection:
        connection.request("POST", "/api/stop", headers={"Authorization": f"Bearer {token}"})
        if (status := connection.getresponse().status) != 200:
            raise Failure(Code.INTERNAL, f"the stop was answered with {status}")


@contextlib.contextmanager
def _viewing(url: str, tokens: list[str], tally: Path) -> Iterator["subprocess.Popen[bytes]"]:
    command = [sys.executable, "-m", viewers.__name__, url]
    environment = {**os.environ, LAUNCHER_PID: str(os.getpid())}
    with (
        tally.open("wb") as out,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=out, env=environment) as process,
    ):
        try:
            assert process.stdin
            with process.stdin:
                process.stdin.write("\n".join(tokens).encode())
            yield process
        finally:
            process.kill()
