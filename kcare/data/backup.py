"""Writing and restoring a backup, which is a zip file of KCARE_HOME with a manifest."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from kcare.data.files import new_archive, require_idle
from kcare_core.codes import ConfigError, Failure
from kcare_core.storage.timestamp import system_timestamp
from kcare_jobs.store.database import JobStore
from kcare_jobs.store.dump import dump, load
from kcare_skills.medicine.ledger import Ledger, LedgerEntry

FORMAT_VERSION, MANIFEST, MAX_MANIFEST_BYTES = 2, "manifest.json", 50_000_000
STORED = (
    "memory",
    "things",
    "traces",
    "policies",
    "jobs",
    "jobs.yaml",
    "web",
    "stops",
    "real_robot.json",
    "alerts",
    "alerts.yaml",
    "medicine",
    "site",
)
"""The entries of KCARE_HOME that are backed up. The rest is logs, or can be made again."""
NEVER_REPLACED = ("stops", "real_robot.json", "medicine", "alerts")
"""The entries whose existing files a restore never replaces.

An old backup must not undo a stop, a dose or a call for help, or let a simulator answer for a real
robot.
"""
SERVER_DUMP = "jobs/postgresql.json"
_TRANSIENT = ("*-wal", "*-shm", "*-journal", "jobs/roles/*")


def _stored(name: str) -> str:
    parts = PurePosixPath(name).parts
    if not parts or parts[0] not in STORED or ".." in parts:
        raise ValueError(f"'{name[:200]}' is no part of a home")
    return name


class _Manifest(BaseModel):
    version: int
    files: dict[Annotated[str, AfterValidator(_stored)], Annotated[int, Field(ge=0, lt=2**63)]]
    """When each file was last changed, in nanoseconds. Traces and artifacts are ordered by it."""


def stored_files(home: Path) -> Iterator[Path]:
    """Yield the files under `home` that belong in a backup."""
    for top in (home / name for name in STORED):
        for file in (top, *sorted(top.rglob("*"))):
            if file.is_file() and not any(map(file.match, _TRANSIENT)):
                yield file


def back_up(
    home: Path, file: Path, own: Mapping[str, Path], job_store: str
) -> tuple[int, list[str]]:
    """Write a backup, and return the number of files and what could not be saved whole.

    The robot may be running. `own` are the site's files, by their names in the backup. Raises
    ConfigError.
    """
    files, problems = dict[str, int](), list[str]()
    paths = {path.relative_to(home).as_posix(): path for path in stored_files(home)} | {**own}
    with new_archive(file) as archive, tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        if job_store:
            try:
                with contextlib.closing(JobStore(job_store)) as store:
                    (dumped := Path(scratch, "dump")).write_text(store.write(dump), "utf-8")
                paths[SERVER_DUMP] = dumped
            except (Failure, ConfigError) as error:
                problems.append(f"{error}; its jobs are not in the backup")
        for name, path in paths.items():
            try:
                changed, copy = path.stat().st_mtime_ns, Path(scratch, "copy")
                copy.unlink(missing_ok=True)
                if path.suffix != ".sqlite":
                    shutil.copyfile(path, copy)
                elif damage := _snapshot(path, copy):
                    shutil.copyfile(path, copy)
                    problems.append(f"{path}: {damage}; its bytes are saved as they are")
            except FileNotFoundError:  # An old trace has just been deleted to make room.
                continue
            except OSError as error:
                problems.append(f"{path}: {error.strerror}; it is not in the backup")
                continue
            archive.write(copy, name)
            files[name] = changed
        archive.writestr(MANIFEST, _Manifest(version=FORMAT_VERSION, files=files).model_dump_json())
    return len(files), problems


def _snapshot(database: Path, copy: Path) -> str:
    """Copy an SQLite database consistently, and return why that failed, if it did.

    A plain copy of its bytes could catch a write halfway.
    """
    if not database.stat().st_size:
        return "it is empty"
    try:
        with contextlib.closing(sqlite3.connect(database, timeout=30)) as connection:
            connection.execute("VACUUM INTO ?", [str(copy)])
    except sqlite3.Error as error:
        return str(error)
    return ""


def restore_server(home: Path, job_store: str, aside: Path | None) -> str:
    """Put a restored dump into PostgreSQL, and say what became of it. Raises Failure."""
    file = home / SERVER_DUMP
    if not job_store:
        return f"The jobs from PostgreSQL are in {file}. Set `store`, and restore again."
    with contextlib.closing(JobStore(job_store)) as store:
        if store.read(lambda transaction: transaction.where(limit=1)):
            if not aside:
                return f"PostgreSQL has jobs, so those of the backup stay in {file}; add --replace."
            (aside / file.name).write_text(store.read(dump), "utf-8")
        store.write(load, file.read_text("utf-8"))
    file.unlink()
    return "The jobs are back in PostgreSQL."


def restore(home: Path, file: Path, replace: bool) -> tuple[int, Path | None]:
    """Restore a backup, and return the number of files and where the old ones were moved.

    Raises ConfigError or Failure.
    """
    require_idle(home)
    present = {path.relative_to(home).parts[0] for path in stored_files(home)} - {*NEVER_REPLACED}
    if present and not replace:
        raise ConfigError(f"{home}: it holds data; add --replace, which keeps that aside")
    try:
        with tempfile.TemporaryDirectory(dir=home) as scratch:
            count = _unpack(file, new := Path(scratch))
            aside = (
                Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y%m%d-"), dir=home))
                if present or replace
                else None
            )
            _mark_ledgers(home, new)
            _swap(home, new, aside)
    except (OSError, zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError) as error:
        raise ConfigError(f"{file}: it cannot be restored: {error}") from error
    except ValidationError as error:
        raise ConfigError(f"{file}: {MANIFEST}: {error.errors()[0]['msg']}") from error
    return count, aside


def _unpack(file: Path, folder: Path) -> int:
    """Extract a backup into `folder`, which checks each file's CRC, and return their number."""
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


def _mark_ledgers(home: Path, new: Path) -> None:
    """Add an `unknown` entry to the restored ledger of each real robot that has lost its own.

    Such a robot may have given any medicine since the backup.
    """
    robots = {file.stem for part in ("memory", "medicine") for file in (new / part).glob("*")}
    for name in (f"{robot}.jsonl" for robot in robots if not robot.endswith("-simulated")):
        if not (home / "medicine" / name).exists():
            (new / "medicine").mkdir(exist_ok=True)
            gap = LedgerEntry(
                event="unknown", at=system_timestamp(), reason="it was restored from a backup"
            )
            Ledger(new / "medicine" / name).add(gap)


def _swap(home: Path, new: Path, aside: Path | None) -> None:
    for name in STORED:
        ours, theirs = home / name, new / name
        if name in NEVER_REPLACED:
            for file in filter(Path.is_file, (theirs, *theirs.glob("*"))):
                if not (target := home / file.relative_to(new)).exists():
                    target.parent.mkdir(exist_ok=True)
                    file.replace(target)
            continue
        if ours.exists():  # With nothing to keep aside, these are only empty folders and locks.
            ours.replace((aside or new) / (name if aside else f"old {name}"))
        if theirs.exists():
            theirs.replace(ours)
