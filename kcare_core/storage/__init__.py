"""The folders and files in which kcare stores its data."""

import contextlib
import errno
import os
import shutil
import sqlite3
import tempfile
import time
from pathlib import Path

from platformdirs import user_data_path

from kcare_core.codes import ConfigError

SHARED_MEMORY = "/dev/shm"
"""A folder in memory, which has room when the disk has none."""
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES)


def folder(*parts: str) -> Path:
    """Return a folder under KCARE_HOME, and create it if need be. Raises ConfigError.

    If the home is full or read-only, the folder may be missing, since the robot must still start.
    """
    path = Path(os.environ.get("KCARE_HOME") or user_data_path("kcare")).expanduser()
    try:
        path.joinpath(*parts).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        if not (error.errno in _DISK_FAULTS and os.access(path, os.X_OK)):
            raise ConfigError(f"KCARE_HOME: {path}: {error.strerror}") from error
    return path.joinpath(*parts).resolve()


def replace_file(file: Path, content: bytes) -> None:
    """Write a file atomically, readable only by its owner. Raises OSError."""
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        draft.touch(0o600)
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def ensure_database(file: Path) -> None:
    """Make an SQLite file that is never empty, so that an empty one is known to be damaged.

    Raises ConfigError.
    """
    try:
        if not file.exists():
            with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
                with contextlib.closing(sqlite3.connect(draft := Path(scratch, "new"))) as made:
                    made.execute("VACUUM")
                with contextlib.suppress(FileExistsError):  # Another process was quicker.
                    os.link(draft, file)
        empty = not file.stat().st_size
    except (OSError, sqlite3.Error) as error:
        raise ConfigError(f"{file}: {getattr(error, 'strerror', error)}") from error
    if empty:
        advice = "restore a backup, or remove the file to start anew"
        raise ConfigError(f"{file}: it is empty, so what it held is lost; {advice}")


def expire(folder: Path, days: float | None) -> None:
    """Erase the entries of a folder that last changed more than `days` ago, if that is given."""
    for entry in folder.glob("*"):
        with contextlib.suppress(FileNotFoundError):  # Another process may be doing the same.
            if days and time.time() - entry.stat().st_mtime > days * 86_400:
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()


def scope(domain: int, namespace: str) -> str:
    """Return the name that tells a robot from the others on one machine."""
    return f"domain-{domain}{namespace.rstrip('/').replace('/', '.')}"


def robot_file(part: str, scope: str, simulated: bool, suffix: str) -> Path:
    """Return the path of one robot's file in the folder `part` of KCARE_HOME.

    A simulated robot never shares a file with a real one.
    """
    return folder(part) / f"{scope}{'-simulated' * simulated}{suffix}"


def memory_file(scope: str, simulated: bool) -> Path:
    return robot_file("memory", scope, simulated, ".sqlite")


def things_folder(scope: str, simulated: bool) -> Path:
    """Return the folder of the things that a robot has seen."""
    return folder("things", robot_file("things", scope, simulated, "").name)


def ledger_file(scope: str, simulated: bool) -> Path:
    """Return the path of a robot's ledger of medicine doses."""
    return robot_file("medicine", scope, simulated, ".jsonl")


def alerts_file(scope: str, simulated: bool) -> Path:
    return robot_file("alerts", scope, simulated, ".json")
