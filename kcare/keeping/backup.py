"""A backup: a zip file of KCARE_HOME, with a manifest."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from kcare.keeping.files import new_archive, require_idle
from kcare_core.codes import ConfigError

FORMAT_VERSION, MANIFEST, MAX_MANIFEST_BYTES = 1, "manifest.json", 50_000_000
STORED = ("memory", "traces", "policies", "jobs", "jobs.yaml", "web", "stops", "real_robot.json")
"""The rest of a home is logs, or can be made again."""
NEVER_LIFTED = ("stops", "real_robot.json")
"""An old backup must not release a stop, or let a simulator answer for a real robot."""
_TRANSIENT = ("*-wal", "*-shm", "*-journal", "jobs/roles/*")


def _stored(name: str) -> str:
    parts = PurePosixPath(name).parts
    if not parts or parts[0] not in STORED or ".." in parts:
        raise ValueError(f"'{name[:200]}' is no part of a home")
    return name


class _Manifest(BaseModel):
    version: int
    files: dict[Annotated[str, AfterValidator(_stored)], Annotated[int, Field(ge=0, lt=2**63)]]
    """When each was last changed, in nanoseconds. Traces and artifacts are ordered by that."""


def stored_files(home: Path) -> Iterator[Path]:
    for top in (home / name for name in STORED):
        for file in (top, *sorted(top.rglob("*"))):
            if file.is_file() and not any(map(file.match, _TRANSIENT)):
                yield file


def back_up(home: Path, file: Path) -> int:
    """The robot may be running. Gives the number of files. Raises ConfigError."""
    files = {}
    with new_archive(file) as archive, tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        for path in stored_files(home):
            name = path.relative_to(home).as_posix()
            with contextlib.suppress(FileNotFoundError):  # An old trace has just made room.
                changed = path.stat().st_mtime_ns
                archive.write(
                    _snapshot(path, Path(scratch)) if path.suffix == ".sqlite" else path, name
                )
                files[name] = changed
        archive.writestr(MANIFEST, _Manifest(version=FORMAT_VERSION, files=files).model_dump_json())
    return len(files)


def _snapshot(database: Path, folder: Path) -> Path:
    """A copy of its bytes could catch a write halfway."""
    (copy := folder / "snapshot").unlink(missing_ok=True)
    try:
        with contextlib.closing(sqlite3.connect(database, timeout=30)) as connection:
            connection.execute("VACUUM INTO ?", [str(copy)])
    except sqlite3.Error as error:
        raise ConfigError(f"{database}: {error}") from error
    return copy


def restore(home: Path, file: Path, replace: bool) -> tuple[int, Path | None]:
    """Gives the number of files, and where the old ones went. Raises ConfigError or Failure."""
    require_idle(home)
    present = {path.relative_to(home).parts[0] for path in stored_files(home)} - {*NEVER_LIFTED}
    if present and not replace:
        raise ConfigError(f"{home}: it holds data; add --replace, which keeps that aside")
    try:
        with tempfile.TemporaryDirectory(dir=home) as scratch:
            count = _unpack(file, new := Path(scratch))
            aside = (
                Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y%m%d-"), dir=home))
                if present
                else None
            )
            _swap(home, new, aside)
    except (OSError, zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError) as error:
        raise ConfigError(f"{file}: it cannot be restored: {error}") from error
    except ValidationError as error:
        raise ConfigError(f"{file}: {MANIFEST}: {error.errors()[0]['msg']}") from error
    return count, aside


def _unpack(file: Path, folder: Path) -> int:
    """Reading a file to its end checks its CRC."""
    with zipfile.ZipFile(file) as archive:
        with archive.open(MANIFEST) as stream:
            manifest = _Manifest.model_validate_json(stream.read(MAX_MANIFEST_BYTES))
        if manifest.version > FORMAT_VERSION:
            raise ConfigError(f"{file}: a newer kcare wrote it; upgrade kcare")
        if (
            sum(archive.getinfo(name).file_size for name in manifest.files)
            > shutil.disk_usage(folder).free
        ):
            raise ConfigError(f"{file}: the disk has no room for it")
        for name, changed in sorted(manifest.files.items(), key=lambda each: each[1]):
            (path := Path(archive.extract(name, folder))).chmod(0o600)
            for each in (path, path.parent):
                os.utime(each, ns=(changed, changed))
    return len(manifest.files)


def _swap(home: Path, new: Path, aside: Path | None) -> None:
    for name in STORED:
        ours, theirs = home / name, new / name
        if name in NEVER_LIFTED:
            for file in filter(Path.is_file, (theirs, *theirs.glob("*"))):
                if not (target := home / file.relative_to(new)).exists():
                    target.parent.mkdir(exist_ok=True)
                    file.replace(target)
            continue
        if ours.exists():  # With nothing to keep aside, these are only empty folders and locks.
            ours.replace((aside or new) / (name if aside else f"old {name}"))
        if theirs.exists():
            theirs.replace(ours)
