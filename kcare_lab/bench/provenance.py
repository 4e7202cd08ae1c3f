"""Where a benchmark's figures came from: its command, the code's commit and the machine."""

import contextlib
import os
import platform
import re
import shlex
import subprocess
from argparse import Namespace
from pathlib import Path


def provenance(arguments: Namespace) -> dict[str, str]:
    """Return the keys `command`, `commit` and `machine` of a result."""
    return {"command": _command(arguments), "commit": _commit(), "machine": _machine()}


def _command(arguments: Namespace) -> str:
    """Return the command with the options that affect the figures. A path is cut to its name."""
    words = ["kcare", "bench", arguments.suite, *(["--ablations"] if arguments.ablations else [])]
    for option in ("site", "robot", "house", "objects", "data", "episodes", "seed"):
        if (value := getattr(arguments, option)) is not None:
            words += [f"--{option}", Path(str(value)).name]
    return shlex.join(words)


def _commit() -> str:
    command = ["git", "-C", str(Path(__file__).parent), "describe", "--always", "--dirty"]
    with contextlib.suppress(OSError, subprocess.CalledProcessError):
        return subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True).strip()
    return "unknown"


def _machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}"
