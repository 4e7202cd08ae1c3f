"""The result of a diagnostic check."""

from dataclasses import dataclass
from typing import Literal

Level = Literal["ok", "warning", "error"]


@dataclass(frozen=True)
class Finding:
    """What one check expected, what it found, and how to fix any difference."""

    level: Level
    code: str
    """The check's name."""
    field: str
    """The topic, node, file or setting that it is about."""
    expected: str
    found: str
    fix: str


def judged(
    good: bool, code: str, field: str, expected: str, found: str, fix: str, level: Level = "error"
) -> Finding:
    """Return an `ok` Finding if `good`, or else one with this level and this fix."""
    return Finding("ok" if good else level, code, field, expected, found, "" if good else fix)
