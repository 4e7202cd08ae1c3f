"""Running a suite's episodes, and keeping each as it ends so that `--resume` can go on."""

import hashlib
import json
import multiprocessing
import os
import signal
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from kcare.wiring.processes import die_with
from kcare_core import storage
from kcare_core.codes import Code, Failure
from kcare_core.config.setup import Settings

FORMAT_VERSION = 1

Record = dict[str, Any]
"""What one episode measured, as JSON. `problem` says what went wrong, if anything did."""


class Suite(ABC):
    episodes: ClassVar[int]
    """The default size."""
    parallel: ClassVar[bool] = True
    """False if it measures the wall clock, and so needs the machine to itself."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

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
    count, path = episodes or suite.episodes, _journal(name, suite.settings)
    kept = _read(path) if resume else {}
    path.write_text("".join(json.dumps(record) + "\n" for record in kept.values()))
    records = {index: kept[index] for index in range(count) if index in kept}
    advance(len(records), count)
    workers = (workers or len(os.sched_getaffinity(0))) if suite.parallel else 1
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(workers, count), context, _start_worker, (os.getpid(),))
    try:
        jobs = {pool.submit(suite.episode, i): i for i in range(count) if i not in records}
        for job in as_completed(jobs):
            records[jobs[job]] = {"version": FORMAT_VERSION, "index": jobs[job], **job.result()}
            with path.open("a") as journal:
                journal.write(json.dumps(records[jobs[job]]) + "\n")
            advance(len(records), count)
    except BrokenProcessPool as error:
        raise Failure(Code.INTERNAL, "a worker died; --resume goes on from here") from error
    finally:
        if len(records) < count:
            for worker in multiprocessing.active_children():
                worker.kill()
        pool.shutdown(cancel_futures=True)
    return [records[index] for index in range(count)]


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    die_with(parent)


def _journal(name: str, settings: Settings) -> Path:
    """One for each suite, seed and content of the site and robot files."""
    files = b"".join(Path(path).read_bytes() for path in (settings.site, settings.robot))
    digest = hashlib.sha256(files).hexdigest()[:12]
    return storage.folder("bench") / f"{name}-seed{settings.seed}-{digest}.jsonl"


def _read(path: Path) -> dict[int, Record]:
    """A last line that was cut off is an episode to run again."""
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    records = [json.loads(line) for line in lines]
    return {record["index"]: record for record in records if record["version"] == FORMAT_VERSION}
