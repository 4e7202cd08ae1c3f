"""Where kcare keeps what it stores."""

import contextlib
import os
import shutil
import time
from pathlib import Path

from platformdirs import user_data_path

from kcare_core.codes import ConfigError


def folder(*parts: str) -> Path:
    """A folder under KCARE_HOME, made if need be. Raises ConfigError."""
    path = Path(os.environ.get("KCARE_HOME") or user_data_path("kcare")).expanduser()
    try:
        path.joinpath(*parts).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ConfigError(f"KCARE_HOME: {path}: {error.strerror}") from error
    return path.joinpath(*parts).resolve()


def expire(folder: Path, days: float | None) -> None:
    """Erase the entries of a folder that were last changed longer ago, if `days` is given."""
    for entry in folder.iterdir():
        with contextlib.suppress(FileNotFoundError):  # Another process may be doing the same.
            if days and time.time() - entry.stat().st_mtime > days * 86_400:
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()


def scope(domain: int, namespace: str) -> str:
    """Names a robot among those of one machine."""
    return f"domain-{domain}{namespace.rstrip('/').replace('/', '.')}"


def memory_file(scope: str, simulated: bool) -> Path:
    """The agent's database. A simulator never shares one with a real robot."""
    return folder("memory") / f"{scope}{'-simulated' * simulated}.sqlite"
