"""Writing one run's trace. A disk that fails costs the trace, and not the run."""

import contextlib
import itertools
import json
import logging
import shutil
from collections.abc import Callable
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from kcare_core import storage
from kcare_core.text.names import unicode
from robot_agent.trace.records import (
    FILE,
    FORMAT_VERSION,
    QUESTION_PICTURE,
    Kind,
    TraceRecord,
    oldest_first,
)

logger = logging.getLogger(__name__)

KEPT_RUNS, MAX_RECORDS, MAX_FRAMES, MAX_TEXT = 200, 2000, 20, 20_000
_DROPPABLE_KINDS = ("event", "safety", "frame")
"""The kinds of record that are left out past MAX_RECORDS. A run's budgets bound the rest."""


class Trace:
    """The records of one run, kept in memory and appended to a file."""

    def __init__(
        self,
        runs: Path,
        now: Callable[[], float],
        keep_days: float | None = None,
        lead_s: float = 0.0,
    ) -> None:
        """Create the run's folder and remove old ones.

        Stamps are written as calendar time, which is ahead of `now()` by `lead_s`.
        """
        self._lead_s = lead_s
        self._now, self._frames, self.records = now, 0, list[TraceRecord]()
        began = f"{datetime.fromtimestamp(now() + lead_s, timezone.utc):%Y%m%d-%H%M%S}"
        self._folder = runs / f"{began}-1"
        try:
            self._claim(runs, began)
            for old in oldest_first(runs)[:-KEPT_RUNS]:
                shutil.rmtree(old, ignore_errors=True)
            storage.expire(runs, keep_days)
        except OSError as error:
            logger.error("this run has no trace: %s", error)
        self.run_id = self._folder.name

    def _claim(self, runs: Path, began: str) -> None:
        """Create a folder with the next free number, as several runs may begin in one second."""
        taken = [run.name.rpartition("-")[2] for run in runs.glob(f"{began}-*")]
        for number in itertools.count(1 + max(map(int, filter(str.isdecimal, taken)), default=0)):
            self._folder = runs / f"{began}-{number}"
            with contextlib.suppress(FileExistsError):
                self._folder.mkdir()
                break

    def add(
        self, kind: Kind, text: str, cause: TraceRecord | None = None, **fields: Any
    ) -> TraceRecord:
        fields = {"stamp": self._now(), "cause": cause and cause.id} | fields
        number, text = len(self.records) + 1, unicode(text[:MAX_TEXT])
        record = TraceRecord(version=FORMAT_VERSION, id=number, kind=kind, text=text, **fields)
        if number <= MAX_RECORDS or kind not in _DROPPABLE_KINDS:
            self.records.append(record)
            date = {"stamp": record.stamp + self._lead_s}
            line = json.dumps(record.model_dump(exclude_defaults=True) | date, ensure_ascii=False)
            self._append(FILE, f"{line}\n".encode(errors="replace"))
        return record

    def add_frame(self, jpeg: bytes, stamp: float, cause: TraceRecord) -> None:
        if (number := self._frames + 1) <= MAX_FRAMES:
            self._frames = number
            self._append(f"{number}.jpg", jpeg)
            self.add("frame", f"{number}.jpg", cause, stamp=stamp, node="vision_bridge")

    def add_question_picture(self, jpeg: bytes, cause: TraceRecord) -> None:
        self._append(QUESTION_PICTURE, jpeg)
        self.add("frame", QUESTION_PICTURE, cause, node="vision_bridge")

    def history_lines(self) -> list[str]:
        """Return the texts of the results and faults so far, as history for a planner."""
        return [r.text[:200] for r in self.records if r.kind in ("result", "fault")]

    def _append(self, name: str, content: bytes) -> None:
        try:
            with (self._folder / name).open("ab") as file:
                file.write(content)
        except OSError as error:
            logger.error("the trace has lost a record: %s", error)
