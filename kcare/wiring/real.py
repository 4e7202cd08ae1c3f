"""Knowing that a real robot is configured, so that no simulator answers in its place."""

import json
from pathlib import Path

from kcare_core import storage
from kcare_core.codes import ConfigError
from kcare_core.config.setup import Setup

FORMAT_VERSION = 1


def remember_real_robot(setup: Setup, scope: str) -> None:
    """Only the file's being there is read. What it holds is for a person."""
    content = {"version": FORMAT_VERSION, "robot": str(setup.robot.path), "scope": scope}
    _file().write_text(json.dumps(content))


def why_real(setup: Setup) -> str:
    """What shows that a real robot is configured, or nothing."""
    if setup.robot.real:
        return f"{setup.robot.path} is for a real robot"
    return f"a real robot is configured in {_file()}" if _file().exists() else ""


def require_simulation(setup: Setup, sim: bool) -> None:
    """For a command that always starts a simulator. Raises ConfigError."""
    if not sim and (why := why_real(setup)):
        raise ConfigError(f"{why}; add --sim to start a simulator")


def _file() -> Path:
    return storage.folder() / "real_robot.json"
