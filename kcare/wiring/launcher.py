"""Starting, respawning and ending the processes of a simulated robot."""

import asyncio
import atexit
import contextlib
import json
import math
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from kcare.wiring.environment import discovery, domain_id, namespace
from kcare.wiring.graph import CLIENT_NODES, nodes_of
from kcare.wiring.manager import START_TIMEOUT_S
from kcare.wiring.node import BAD_CONFIG, MANAGER
from kcare_core import storage
from kcare_core.comms.ports import SILENCE_S
from kcare_core.config.setup import Settings, Setup
from kcare_core.processes import LAUNCHER_PID

POLL_S, ROOM_BYTES = 0.2, 65_536
FIRST_BACKOFF_S, LONGEST_BACKOFF_S = 0.25, 10.0
STEADY_S = 30.0
"""How long a process must live for its restart back-off to be reset."""
MANAGER_EXIT_S, NODE_EXIT_S = 10.0, 3.0


def claim_robot(scope: str) -> socket.socket | None:
    """Lock a domain and namespace, and return the socket that holds the lock.

    It returns None if another launcher holds it. The lock ends with its process.
    """
    claim = socket.socket(socket.AF_UNIX)
    try:
        # An abstract name is as wide as the network namespace, and so is local discovery.
        claim.bind(f"\0kcare/{scope}")
    except OSError:
        claim.close()
        return None
    return claim


def claimed_scopes() -> list[str]:
    """Return the scopes of the robots that launchers on this machine are running."""
    return re.findall(r" @kcare/(\S+)$", Path("/proc/net/unix").read_text("latin-1"), re.MULTILINE)


def forget_simulated_home(scope: str) -> None:
    """Delete a simulated robot's memory and its ledger of doses.

    They outlive a node, but not the simulated home that they are about.
    """
    for file in (storage.memory_file(scope, True), storage.ledger_file(scope, True)):
        with contextlib.suppress(OSError):
            file.unlink()


def logs_folder(scope: str) -> Path:
    """Return the robot's log folder, or one in memory if the disk is full or read-only."""
    folder = storage.folder("logs", scope)
    with contextlib.suppress(OSError), tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
        if trial.write(bytes(ROOM_BYTES)) == ROOM_BYTES:
            return folder
    atexit.register(shutil.rmtree, spare := tempfile.mkdtemp(".kcare", dir=storage.SHARED_MEMORY))
    return Path(spare)


@dataclass
class _Child:
    process: subprocess.Popen[bytes]
    started: float
    backoff_s: float = FIRST_BACKOFF_S
    due: float | None = None
    """When it is started again, once it has ended."""


class Launcher:
    """The supervisor of a simulated robot's processes, one for each node."""

    def __init__(
        self, settings: Settings, tell: Callable[[str], None], programs: Mapping[str, str]
    ) -> None:
        """Start every node. `tell` is called with a message for each one that ends.

        `programs` names the module to run for a node that a benchmark measures from within.
        """
        self._programs, self._namespace = programs, namespace()
        self._discovery = discovery(settings.peers)
        scope = storage.scope(domain_id(), self._namespace)
        self._tell, self.logs = tell, logs_folder(scope)
        if not self.logs.is_relative_to(storage.folder()):
            tell(
                f"{storage.folder()} is full or read-only: nothing will be kept. Calls still work."
            )
        forget_simulated_home(scope)
        self._parameters = self.logs / "parameters.yaml"
        values = {"/**": {"ros__parameters": settings.model_dump()}}
        self._parameters.write_text(json.dumps(values, ensure_ascii=False), "utf-8")
        self._children: dict[str, _Child] = {}
        self._manager_timeout_left_s = START_TIMEOUT_S
        """How long the manager may still be silent.

        It is counted in polls, so that a stall of this process does not count against the manager.
        """
        self.deaths: list[str] = []
        """How each process that ended did so."""
        for name in (*(node.name for node in nodes_of(Setup(settings))), MANAGER):
            self.start(name)

    def start(self, name: str) -> None:
        """Start the node `name`, with a new log."""
        with contextlib.suppress(OSError):
            (self.logs / f"{name}.log").unlink()
        self._children[name] = _Child(self._spawn(name), time.monotonic())

    def hear_manager(self, _: object) -> None:
        """Note that the manager is alive, and restart its timeout."""
        self._manager_timeout_left_s = 2 * SILENCE_S

    async def supervise(self) -> None:
        """Restart each process that ends, with back-off, until cancelled.

        It also kills the manager if that falls silent. The manager kills any other frozen node.
        """
        while True:
            await asyncio.sleep(POLL_S)
            self._manager_timeout_left_s -= POLL_S
            if self._manager_timeout_left_s < 0:
                self._children[MANAGER].process.kill()
            now = time.monotonic()
            for name, child in self._children.items():
                if child.due is None and (status := child.process.poll()) is not None:
                    self.deaths.append(self._exit_message(name, status))
                    self._tell(self.deaths[-1])
                    if now - child.started > STEADY_S:
                        child.backoff_s = FIRST_BACKOFF_S
                    hopeless = name in CLIENT_NODES and status == BAD_CONFIG
                    child.due = math.inf if hopeless else now + child.backoff_s
                    if name == MANAGER:
                        self._manager_timeout_left_s = child.backoff_s + START_TIMEOUT_S
                elif child.due is not None and now >= child.due:
                    backoff_s = min(2 * child.backoff_s, LONGEST_BACKOFF_S)
                    self._children[name] = _Child(self._spawn(name), now, backoff_s)

    def stop(self) -> None:
        """End every process. The manager goes first, and brings the robot to rest as it does."""
        processes = {name: child.process for name, child in self._children.items()}
        _end([processes.pop(MANAGER)], MANAGER_EXIT_S)
        _end(list(processes.values()), NODE_EXIT_S)

    def _spawn(self, name: str) -> subprocess.Popen[bytes]:
        program = self._programs.get(name, "kcare.wiring.node")
        arguments = ["--params-file", str(self._parameters), "--disable-external-lib-logs"]
        arguments += ["--remap", f"__ns:={self._namespace}"]
        with self._log(name) as log:
            return subprocess.Popen(
                [sys.executable, "-m", program, name, "--ros-args", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # `-m` would import from the user's folder, which may hold anything.
                cwd=self.logs,
                env={**os.environ, **self._discovery, LAUNCHER_PID: str(os.getpid())},
                # Out of the reach of Ctrl-C, so that they end in order.
                start_new_session=True,
            )

    def _log(self, name: str) -> BinaryIO:
        """Open a node's log, or the null device, so that a failed disk prevents no restart."""
        try:
            return (self.logs / f"{name}.log").open("ab")
        except OSError:
            return Path(os.devnull).open("ab")

    def _exit_message(self, name: str, status: int) -> str:
        log = self.logs / f"{name}.log"
        if status < 0:
            return f"the {name} node was ended by {signal.Signals(-status).name}; see {log}"
        text = log.read_text(errors="replace") if log.exists() else ""
        last = text.strip().rpartition("\n")[2]
        return f"the {name} node exited with status {status}{last and f' ({last})'}; see {log}"


def _end(processes: list[subprocess.Popen[bytes]], patience_s: float) -> None:
    deadline = time.monotonic() + patience_s
    for process in processes:
        process.terminate()
    for process in processes:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(deadline - time.monotonic())
        process.kill()
        process.wait()
