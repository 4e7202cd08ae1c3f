"""Summaries and details of past runs, read from their traces."""

from pathlib import Path

from pydantic import BaseModel

from robot_agent.trace.reader import explain, read_trace
from robot_agent.trace.records import TraceRecord


class RunSummary(BaseModel):
    """What was asked in one run, how the run ended, and why."""

    run_id: str
    stamp: float
    request: str
    outcome: str
    """`succeeded` or a failure code. It is empty if the run is still going, or was cut off."""
    message: str
    root_cause: str
    advice: str


class RunDetail(RunSummary):
    """A run's summary, together with all the records of its trace."""

    chain: list[int]
    """The ids of the records from the end down to the root cause."""
    records: list[TraceRecord]


def run_detail_of(run: Path) -> RunDetail:
    """Return the details of the run whose trace is in the folder `run`. Raises ConfigError."""
    found = explain(records := read_trace(run))
    return RunDetail(
        run_id=run.name,
        stamp=records[0].stamp if records else 0.0,
        request=next((r.text for r in reversed(records) if r.kind == "request"), ""),
        outcome=(found.end.code or "succeeded") if found.end else "",
        message=found.end.text if found.end else "",
        root_cause=found.root_cause,
        advice=found.advice,
        chain=[record.id for record in found.chain],
        records=records,
    )
