"""The base class of suites, and a runner that saves each episode so that `--resume` can go on."""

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
    """A benchmark: a series of episodes, and the metrics computed from their records."""

    episodes: int
    """The default number of episodes."""
    parallel: ClassVar[bool] = True
    """False if it measures the wall clock, and so needs the machine to itself."""
    takes_objects: ClassVar[bool] = False
    objects: Path | None = None
    """A folder of scanned objects, in place of the bundled things."""
    data: Path | None = None
    """The folder that a suite of recordings reads."""
    house: Path | None = None
    people: Path | None = None
    """A folder of textured figures."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def prepare(self, resume: bool, workers: int | None, tell: Callable[[str], None]) -> None:  # noqa: B027
        """Do any work that is needed once, before the episodes."""

    def runs(self, episodes: int) -> int:
        """Return how often `episode` is called, which is less if it runs several in one world."""
        return episodes

    def conclusion(self, records: list[Record]) -> str:
        """Return what a reader must know besides the metrics."""
        return ""

    @abstractmethod
    def episode(self, index: int) -> Record:
        """Run one episode in a worker process. It may depend only on the settings and `index`."""

    @abstractmethod
    def metrics(self, records: list[Record]) -> dict[str, float]: ...

    def seeded(self, index: int) -> Settings:
        """Return the settings of one episode. Neighbouring seeds of the suite share no episodes."""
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
    """Run a suite's episodes and return their records in order.

    `advance` is called with the number that are done, and the total.
    """
    count, path = (
        suite.runs(episodes or suite.episodes),
        results_path(
            name + _digest(suite.objects or suite.data) + _digest(suite.house or suite.people),
            suite.settings,
        ),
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


def results_path(name: str, settings: Settings, suffix: str = ".jsonl") -> Path:
    """Return a results path that is unique to the name, the seed and the site and robot files."""
    files = b"".join(Path(path).read_bytes() for path in (settings.site, settings.robot))
    digest = hashlib.sha256(files).hexdigest()[:12]
    return storage.folder("bench") / f"{name}-seed{settings.seed}-{digest}{suffix}"


def _digest(folder: Path | None) -> str:
    return f"-{hashlib.sha256(bytes(folder.resolve())).hexdigest()[:8]}" if folder else ""


def _read(path: Path) -> dict[int, Record]:
    """Read the saved records by index. A truncated last line is dropped, to be run again."""
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    records = [json.loads(line) for line in lines]
    return {record["index"]: record for record in records if record["version"] == FORMAT_VERSION}
