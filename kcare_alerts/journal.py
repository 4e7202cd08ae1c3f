"""The alerts that were raised, as a file. Nothing that is sent waits for it."""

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
    id: int
    keys: list[str] = Field(min_length=1)
    """Of the calls that raised it. They are secret, as the tokens are made from the first."""
    stamp: float
    text: str
    kind: str
    language: str = "en"
    told: list[str] = []
    acknowledged: float | None = None
    by: str = ""

    def token(self, digest: str) -> str:
        """What one recipient answers this alert with."""
        return hashlib.sha256(f"{self.keys[0]} {digest}".encode()).hexdigest()[:TOKEN_LENGTH]


class Journal(BaseModel):
    version: Literal[1] = 1
    last_id: int = 0
    records: list[AlertRecord] = []
    proved: list[str] = []
    """The digests of the addresses from which a test was acknowledged."""

    @property
    def open(self) -> list[AlertRecord]:
        return [record for record in self.records if record.acknowledged is None]

    def add(
        self, key: str, stamp: float, text: str, kind: str, language: str = "en"
    ) -> AlertRecord:
        """Beyond the limit the oldest goes, and a closed one before any that is open."""
        self.last_id += 1
        record = AlertRecord(
            id=self.last_id, keys=[key], stamp=stamp, text=text, kind=kind, language=language
        )
        self.records.append(record)
        if len(self.records) > MAX_KEPT:
            self.records.remove(min(self.records, key=lambda each: each.acknowledged is None))
        return record

    def save(self, file: Path) -> None:
        """Raises OSError."""
        storage.replace_file(file, self.model_dump_json().encode())


def read_journal(file: Path) -> Journal:
    """A file that cannot be read is put aside, and the journal starts empty."""
    try:
        return Journal.model_validate_json(file.read_bytes())
    except FileNotFoundError:
        return Journal()
    except (OSError, ValidationError) as error:
        logger.error("%s cannot be read, and is put aside: %s", file, str(error)[:200])
        with contextlib.suppress(OSError):
            file.replace(file.with_suffix(".damaged"))
        return Journal()
