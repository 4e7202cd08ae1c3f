"""A headless Gazebo server that steps only when it is told to."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import weakref
from contextlib import suppress
from importlib import resources
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from kcare_core.codes import ConfigError

ANSWER_S = 60.0
BUNDLED = Path(sys.prefix) / "gazebo"
"""The folder in which `make gazebo` installs Gazebo."""


def environment(scope: str) -> dict[str, str]:
    """Return the variables that a program needs to reach this Gazebo, on loopback only."""
    return {"GZ_IP": "127.0.0.1", "GZ_PARTITION": f"kcare-{scope or os.getpid()}"}


def find_gazebo() -> dict[str, str]:
    """Return the environment in which `gz` runs. Raises ConfigError if it is not installed."""
    found = dict(os.environ)
    if (BUNDLED / "bin" / "gz").exists():
        # It has a Python and libraries of its own.
        found = {k: v for k, v in found.items() if k not in ("LD_LIBRARY_PATH", "PYTHONPATH")}
        found["PATH"] = f"{BUNDLED / 'bin'}:{found.get('PATH', '')}"
        found["OGRE2_RESOURCE_PATH"] = str(BUNDLED / "lib" / "OGRE-Next")
    if not shutil.which("gz", path=found.get("PATH")):
        raise ConfigError(
            "simulator: gazebo is not installed; run `make gazebo`, or put gz on PATH"
        )
    return found


class GazeboServer:
    """A `gz sim` process, and the connection to kcare's plugin in it."""

    def __init__(self, world: Path, stamp: float, scope: str) -> None:
        """Start Gazebo with its clock at `stamp`. Raises ConfigError if it does not start."""
        self._log = world.with_suffix(".log")
        plugins = str(resources.files("kcare_sim.gazebo.plugin"))
        with (
            tempfile.TemporaryDirectory() as private,
            socket.socket(socket.AF_UNIX) as listener,
            self._log.open("wb") as log,
        ):
            listener.bind(address := f"{private}/socket")
            listener.listen()
            own = {"KCARE_GAZEBO_SOCKET": address, "GZ_SIM_SYSTEM_PLUGIN_PATH": plugins}
            process = subprocess.Popen(
                [
                    "gz",
                    "sim",
                    "-s",
                    "--headless-rendering",
                    f"--initial-sim-time={stamp}",
                    world,
                ],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=find_gazebo() | environment(scope) | own,
                start_new_session=True,
            )
            weakref.finalize(self, _end, process)
            listener.settimeout(ANSWER_S / 3)
            try:
                self._link = Connection(listener.accept()[0].detach())
            except TimeoutError:
                raise ConfigError(f"Gazebo did not load kcare's system; see {self._log}") from None

    def ask(self, request: object) -> Any:
        """Send a request to the plugin, and return its reply.

        Raises RuntimeError if there is none, as nothing can go on without Gazebo.
        """
        with suppress(EOFError, OSError):
            self._link.send(request)
            if self._link.poll(ANSWER_S):
                return self._link.recv()
        raise RuntimeError(f"Gazebo has ended, or was silent for {ANSWER_S:g} s; see {self._log}")


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
