"""Knowing that a real robot is configured, so that no simulator answers in its place."""

import contextlib
import json
from pathlib import Path

from kcare_core import storage
from kcare_core.codes import ConfigError
from kcare_core.config.setup import Setup

FORMAT_VERSION = 1


def remember_real_robot(setup: Setup, scope: str) -> None:
    """Record that a real robot has started here, with the files that a backup should save."""
    files = {"site": setup.settings.site, "robot": str(setup.robot.path)}
    with contextlib.suppress(OSError):
        content = json.dumps({"version": FORMAT_VERSION, **files, "scope": scope})
        storage.replace_file(_file(), content.encode())


def real_files() -> dict[str, str]:
    """Return the `site` and the `robot` with which a real robot last started, as far as known."""
    try:
        content = json.loads(_file().read_bytes())
        return {key: str(content[key]) for key in ("site", "robot") if key in content}
    except (OSError, ValueError, TypeError):
        return {}


def why_real(setup: Setup) -> str:
    """Return what shows that a real robot is configured, or an empty string."""
    if setup.robot.real:
        return f"{setup.robot.path} is for a real robot"
    return f"a real robot is configured in {_file()}" if _file().exists() else ""


def require_simulation(setup: Setup, sim: bool) -> None:
    """Raise ConfigError if a real robot is configured, unless `sim` is set.

    It is for commands that always start a simulator.
    """
    if not sim and (why := why_real(setup)):
        raise ConfigError(f"{why}; add --sim to start a simulator")


def _file() -> Path:
    return storage.folder() / "real_robot.json"
