"""Reading a trace back, to say why a run went as it did."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from kcare_core.codes import ConfigError
from kcare_core.text.names import choices
from robot_agent.trace.faults import ADVICE
from robot_agent.trace.records import FILE, FORMAT_VERSION, TraceRecord, oldest_first, runs_folder


@dataclass(frozen=True)
class Explanation:
    """A run's last record, and the chain of causes behind its outcome."""

    end: TraceRecord | None
    """The record of the run's end, or None if the trace was cut off."""
    chain: list[TraceRecord]
    """The records from the end, or from the first recovered fault, to the root cause."""

    @property
    def root_cause(self) -> str:
        return next((record.fault for record in reversed(self.chain) if record.fault), "")

    @property
    def advice(self) -> str:
        return ADVICE.get(self.root_cause, "")


def find_run(run_id: str = "") -> Path:
    """Return a run's trace folder, or the latest if none is named. Raises ConfigError."""
    runs = oldest_first(runs_folder(False), runs_folder(True))
    if not (named := [run for run in runs if run_id.strip() in ("", run.name)]):
        latest = choices(run.name for run in runs[:-6:-1])
        raise ConfigError(
            f"no trace of run '{run_id}'; the latest: {latest}"
            if runs
            else "no run has left a trace"
        )
    return named[-1]


def read_trace(run: Path) -> list[TraceRecord]:
    """Return a run's records, without any line that was cut off. Raises ConfigError."""
    try:
        *lines, _ = (run / FILE).read_bytes().split(b"\n")
    except OSError as error:
        raise ConfigError(f"{run / FILE}: {error.strerror}") from error
    records = []
    for line in lines:
        try:
            records.append(TraceRecord.model_validate_json(line))
        except ValidationError:
            continue
        if records[-1].version > FORMAT_VERSION:
            raise ConfigError(f"{run / FILE}: a newer kcare wrote it; upgrade kcare")
    return records


def explain(records: list[TraceRecord]) -> Explanation:
    """Follow the causes in a trace back from the run's outcome."""
    by_id = {record.id: record for record in records}
    end = next((record for record in records if record.kind == "end"), None)
    faults = [record for record in records if record.kind == "fault"]
    if end and end.code:
        link: TraceRecord | None = end
    elif end:
        first = faults[0] if faults else None
        link = next((r for r in records if first and r.cause == first.id), first)
    else:
        link = next((r for r in reversed(records) if r.kind in ("step", "result", "plan")), None)
    chain: list[TraceRecord] = []
    while link and link not in chain:
        chain.append(link)
        link = by_id.get(link.cause or 0)
    return Explanation(end, chain)
