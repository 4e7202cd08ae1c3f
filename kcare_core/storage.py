"""Where kcare keeps what it stores."""

import os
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


def scope(domain: int, namespace: str) -> str:
    """Names a robot among those of one machine."""
    return f"domain-{domain}{namespace.rstrip('/').replace('/', '.')}"


def memory_file(scope: str, simulated: bool) -> Path:
    """The agent's database. A simulator never shares one with a real robot."""
    return folder("memory") / f"{scope}{'-simulated' * simulated}.sqlite"
