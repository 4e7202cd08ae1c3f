"""The file that stores the alerts that were raised. Sending never waits for it to be written."""

import contextlib
import hashlib
import logging
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from kcare_core import storage

logger = logging.getLogger(__name__)

MAX_KEPT, TOKEN_LENGTH = 1000, 24


class AlertRecord(BaseModel):
    """One alert, with who has been told of it and who has acknowledged it."""

    id: int
    keys: list[str] = Field(min_length=1)
    """The keys of the calls that raised it. They are secret, as tokens derive from the first."""
    stamp: float
    text: str
    kind: str
    language: str = "en"
    told: list[str] = []
    acknowledged: float | None = None
    by: str = ""

    def token(self, digest: str) -> str:
        """Return the token with which the recipient with this digest acknowledges the alert."""
        return hashlib.sha256(f"{self.keys[0]} {digest}".encode()).hexdigest()[:TOKEN_LENGTH]


class Journal(BaseModel):
    """The stored alerts, both open and closed."""

    version: Literal[1] = 1
    last_id: int = 0
    records: list[AlertRecord] = []
    proved: list[str] = []
    """The digests of the addresses from which a test was acknowledged."""

    @property
    def open(self) -> list[AlertRecord]:
        """The alerts that nobody has acknowledged, oldest first."""
        return [record for record in self.records if record.acknowledged is None]

    def add(
        self, key: str, stamp: float, text: str, kind: str, language: str = "en"
    ) -> AlertRecord:
        """Add an alert and return it.

        Beyond MAX_KEPT, the oldest closed alert is dropped, or the oldest of all if none is closed.
        """
        self.last_id += 1
        record = AlertRecord(
            id=self.last_id, keys=[key], stamp=stamp, text=text, kind=kind, language=language
        )
        self.records.append(record)
        if len(self.records) > MAX_KEPT:
            self.records.remove(min(self.records, key=lambda each: each.acknowledged is None))
        return record

    def save(self, file: Path) -> None:
        """Write the journal to `file` atomically. Raises OSError if that fails."""
        storage.replace_file(file, self.model_dump_json().encode())


def read_journal(file: Path) -> Journal:
    """Return the journal in `file`, or an empty one if the file is missing or unreadable.

    An unreadable file is renamed to end in `.damaged`.
    """
    try:
        return Journal.model_validate_json(file.read_bytes())
    except FileNotFoundError:
        return Journal()
    except (OSError, ValidationError) as error:
        logger.error("%s cannot be read, and is put aside: %s", file, str(error)[:200])
        with contextlib.suppress(OSError):
            file.replace(file.with_suffix(".damaged"))
        return Journal()
