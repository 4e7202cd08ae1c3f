"""The file handling that the commands on stored data share."""

import contextlib
import os
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import psutil

from kcare_core.codes import Code, ConfigError, Failure


def require_idle(home: Path) -> None:
    """Raise Failure with BUSY if another process has a file under `home` open."""
    for process in psutil.process_iter(["open_files", "name"]):
        files = (Path(each.path) for each in process.info["open_files"] or ())
        if process.pid != os.getpid() and (
            held := next((f for f in files if home in f.parents), None)
        ):
            user = f"process {process.pid} ({process.info['name']}) is using {held}"
            raise Failure(Code.BUSY, f"{user}; end the robot and its workers first")


@contextlib.contextmanager
def new_archive(file: Path) -> Iterator[zipfile.ZipFile]:
    """Yield a new zip file to write. Raises ConfigError.

    Only its owner can read it, and it appears whole or not at all.
    """
    if file.exists():
        raise ConfigError(f"{file}: it exists; name a new file")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            (draft := Path(scratch) / "draft").touch(0o600)
            with draft.open("wb") as stream:
                with zipfile.ZipFile(
                    stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
                ) as archive:
                    yield archive
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
    except OSError as error:
        raise ConfigError(f"{file}: {error}") from error
