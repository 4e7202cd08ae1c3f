"""The summary of a day for a carer, from the traces of its requests."""

import contextlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from kcare_core.codes import Code, ConfigError
from robot_agent.trace.reader import read_trace
from robot_agent.trace.records import TraceRecord, oldest_first
from robot_agent.trace.writer import KEPT_RUNS

DAY_S, MAX_LETTERS, MAX_LINES = 86_400.0, 120, 15
"""Each text is cut to MAX_LETTERS characters, and a section shows its last MAX_LINES lines."""
_SECTIONS = {"Missed": "", "Brought": "delivered(", "Reminded": "heard(", "Checked": "well("}


def summarise(runs: Path, now: float, zone: str | None) -> str:
    """Return what was asked in the day before a date: what was missed, and then what was done."""
    sections: dict[str, list[str]] = {name: [] for name in (*_SECTIONS, "Also done")}
    recent = [records for records in _traces(runs) if 0 <= now - records[0].stamp < DAY_S]
    ended = [(records, _end(records)) for records in recent]
    for records, end in ended:
        # A question is counted with its answer, and what is still running is the summary itself.
        if (not end and records is recent[-1]) or (end and _is_answered(records, end, recent)):
            continue
        when = datetime.fromtimestamp(records[0].stamp).astimezone(ZoneInfo(zone) if zone else None)
        line = f"{when:%a %H:%M} {_short(_request(records))}"
        if not end or end.code:
            sections["Missed"].append(f"{line}: {_short(end.text) if end else 'it was cut off'}")
            continue
        checks = [record.text for record in records if record.kind == "check"]
        fits = (
            n for n, goal in _SECTIONS.items() if goal and any(c.startswith(goal) for c in checks)
        )
        sections[next(fits, "Also done")].append(line)
    count = sum(map(len, sections.values()))
    lines = [f"Requests in the last 24 hours: {count}. Missed: {len(sections['Missed'])}."]
    lines += ["Earlier ones are no longer on record."] * (len(recent) >= KEPT_RUNS)
    for name, own in sections.items():
        earlier = [f"({len(own) - MAX_LINES} earlier)"] * (len(own) > MAX_LINES)
        lines += ["", f"{name}:", *(f"- {e}" for e in (*earlier, *own[-MAX_LINES:]))] * bool(own)
    return "\n".join(lines)


def _traces(runs: Path) -> Iterator[list[TraceRecord]]:
    for run in oldest_first(runs):
        with contextlib.suppress(ConfigError):
            yield from filter(None, [read_trace(run)])


def _end(records: list[TraceRecord]) -> TraceRecord | None:
    return next((record for record in records if record.kind == "end"), None)


def _request(records: list[TraceRecord]) -> str:
    """Return a run's request. That of an answer is the request that raised the question."""
    return [record.text for record in records if record.kind == "request"][-1]


def _is_answered(
    records: list[TraceRecord], end: TraceRecord, recent: list[list[TraceRecord]]
) -> bool:
    later = (each for each in recent if each is not records and each[0].stamp >= end.stamp)
    return end.code == Code.CLARIFY.value and _request(records) in map(_request, later)


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= MAX_LETTERS else f"{text[: MAX_LETTERS - 3]}..."
