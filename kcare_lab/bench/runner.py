"""Running a suite's episodes, and keeping each as it ends so that `--resume` can go on."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from kcare_core import storage
from kcare_core.config.setup import Settings
from kcare_lab.workers import in_workers

FORMAT_VERSION = 1

Record = dict[str, Any]
"""What one episode measured, as JSON. `problem` says what went wrong, if anything did."""


class Suite(ABC):
    episodes: int
    """The default size."""
    parallel: ClassVar[bool] = True
    """False if it measures the wall clock, and so needs the machine to itself."""
    takes_objects: ClassVar[bool] = False
    objects: Path | None = None
    """A folder of scanned objects, in place of the bundled things."""
    data: Path | None = None
    """What a suite of recordings reads."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def prepare(self, resume: bool, workers: int | None, tell: Callable[[str], None]) -> None:  # noqa: B027
        """Before any episode."""

    def conclusion(self, records: list[Record]) -> str:
        """What a reader must know besides the metrics."""
        return ""

    @abstractmethod
    def episode(self, index: int) -> Record:
        """Runs in a worker. It depends on nothing but the settings and `index`."""

    @abstractmethod
    def metrics(self, records: list[Record]) -> dict[str, float]: ...

    def seeded(self, index: int) -> Settings:
        """The settings of one episode. Neighbouring seeds of the suite share no episodes."""
        seed = int(np.random.default_rng([self.settings.seed, index]).integers(2**31))
        return self.settings.model_copy(update={"seed": seed})


def run_suite(
    name: str,
    suite: Suite,
    episodes: int | None,
    workers: int | None,
    resume: bool,
    advance: Callable[[int, int], None],
) -> list[Record]:
    """The records in order. `advance` gets how many are done, and their total."""
    count, path = (
        episodes or suite.episodes,
        kept_file(name + _digest(suite.objects or suite.data), suite.settings),
    )
    kept = _read(path) if resume else {}
    path.write_text("".join(json.dumps(record) + "\n" for record in kept.values()))
    records = {index: kept[index] for index in range(count) if index in kept}
    advance(len(records), count)
    left = [index for index in range(count) if index not in records]
    for place, record in in_workers(
        suite.episode, [(i,) for i in left], workers if suite.parallel else 1
    ):
        records[left[place]] = {"version": FORMAT_VERSION, "index": left[place], **record}
        with path.open("a") as journal:
            journal.write(json.dumps(records[left[place]]) + "\n")
        advance(len(records), count)
    return [records[index] for index in range(count)]


def kept_file(name: str, settings: Settings, suffix: str = ".jsonl") -> Path:
    """One for each suite, seed and content of the site and robot files."""
    files = b"".join(Path(path).read_bytes() for path in (settings.site, settings.robot))
    digest = hashlib.sha256(files).hexdigest()[:12]
    return storage.folder("bench") / f"{name}-seed{settings.seed}-{digest}{suffix}"


def _digest(folder: Path | None) -> str:
    return f"-{hashlib.sha256(bytes(folder.resolve())).hexdigest()[:8]}" if folder else ""


def _read(path: Path) -> dict[int, Record]:
    """A last line that was cut off is an episode to run again."""
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    records = [json.loads(line) for line in lines]
    return {record["index"]: record for record in records if record["version"] == FORMAT_VERSION}
