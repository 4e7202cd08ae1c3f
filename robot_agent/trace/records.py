"""The trace format: one JSON record a line, in a folder for each run, beside its keyframes."""

import contextlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from kcare_core import storage

FILE = "trace.jsonl"
QUESTION_PICTURE = "question.jpg"
"""The file with the picture of the object that a run ended by asking about."""
FORMAT_VERSION = 1
Kind = Literal[
    "request",
    "plan",
    "program",
    "step",
    "event",
    "result",
    "check",
    "safety",
    "fault",
    "frame",
    "end",
]


class TraceInput(BaseModel):
    """Something that a decision rested on."""

    fact: str
    age_s: float | None
    """The fact's age, or None for what the site file says."""
    source: str


class TraceRecord(BaseModel):
    """One line of a trace: something that happened, with a link to its cause."""

    version: int
    id: int
    stamp: float
    node: str = "agent"
    kind: Kind
    text: str
    cause: int | None = None
    """The id of an earlier record."""
    code: str = ""
    fault: str = ""
    subject: str = ""
    inputs: list[TraceInput] = []


def runs_folder(simulated: bool) -> Path:
    """Return the folder of traces. Simulations have their own, so they crowd out no real run."""
    return storage.folder("traces", "simulated" if simulated else "real")


def oldest_first(*folders: Path) -> list[Path]:
    """Return the runs in these folders, oldest first, skipping any that is removed meanwhile."""
    stamped = []
    for run in (run for folder in folders for run in folder.glob("*")):
        with contextlib.suppress(OSError):
            stamped.append((run.stat().st_mtime_ns, run))
    return [run for _, run in sorted(stamped)]
