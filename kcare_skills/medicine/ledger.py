"""The ledger of doses: an append-only file, where an entry is on disk before its action is done."""

import contextlib
import logging
import os
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from kcare_core.storage.timestamp import Timestamp

logger = logging.getLogger(__name__)

Event = Literal[
    "gripped",  # The fingers are about to close on it where it stands.
    "taken",  # It is about to be lifted. From now on it counts as given, unless it is returned.
    "offered",  # It is about to be held out, or put within reach.
    "given",
    "lost",  # It has left the gripper, and the robot does not know who has it.
    "returned",
    "elapsed",  # The interval has passed, which no later clock can then undo.
    "allowed",  # A carer has overruled the rules for one dose.
    "withheld",  # After a self-harm alert. It has no name, and applies to every medicine.
    "resumed",
    "unknown",  # The ledger may lack a dose of any medicine, as after a restore.
]


class LedgerEntry(BaseModel):
    """One line of the ledger: what happened to a medicine, and when."""

    version: Literal[1] = 1
    event: Event
    at: Timestamp
    name: str = ""
    to: str = ""
    """The person or the place. For `gripped` and `taken`, it is where the medicine stood."""
    by: str = ""
    reason: str = ""


class Ledger:
    """The ledger's entries in memory, and the file that keeps them."""

    def __init__(self, file: Path | None) -> None:
        """Read the entries from `file`. With no file, they are kept only in memory."""
        self._file, self.entries = file, list[LedgerEntry]()
        self.damaged = False
        """Whether part of the file is unreadable, with no later `unknown` entry to record that."""
        try:
            lines = file.read_bytes().splitlines() if file else []
            self.damaged = bool(file) and not lines
        except FileNotFoundError:
            lines = []
        except OSError as error:
            logger.error("%s: %s", file, error.strerror)
            lines, self.damaged = [], True
        for line in filter(None, lines):
            try:
                self.entries.append(entry := LedgerEntry.model_validate_json(line))
                self.damaged &= entry.event != "unknown"
            except ValidationError:
                self.damaged = True

    def add(self, *entries: LedgerEntry) -> None:
        """Append entries, and sync them to disk. Raises OSError, and then none of them counts."""
        if self._file and entries:
            _append(self._file, "".join(f"\n{each.model_dump_json()}" for each in entries).encode())
        self.entries += entries

    def note(self, entry: LedgerEntry) -> None:
        """Append an entry for something that has happened, and keep it even if the write fails."""
        try:
            self.add(entry)
        except OSError as error:
            logger.error("a restart will not know of this: %s: %s", entry.event, error)
            self.entries.append(entry)


def _append(file: Path, content: bytes) -> None:
    """Append bytes to a file and sync it. A failed write is undone, or it would read as damage."""
    descriptor = os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
    size = os.fstat(descriptor).st_size
    try:
        if os.write(descriptor, content) < len(content):
            raise OSError(f"{file}: the disk is full")
        os.fsync(descriptor)
        if not size:
            os.fsync(folder := os.open(file.parent, os.O_RDONLY))
            os.close(folder)
    except OSError:
        with contextlib.suppress(OSError):
            os.ftruncate(descriptor, size) if size else file.unlink()
        raise
    finally:
        os.close(descriptor)
