"""Words that tell the robot to back off, make way or let go. They need no plan."""

from collections.abc import Sequence
from dataclasses import dataclass

from robot_agent.language.words.text import PAUSES, Unit, key, units
from robot_agent.language.words.vocabulary import DIRECTIONS, Vocabulary, candidates

MAX_LENGTH, MAX_HELD_WORDS = 200, 3
_KNOWN = {*DIRECTIONS, "halt", "cry", "lone_halt", "filler", "lead", "polite", "and", "yes"}


@dataclass(frozen=True)
class Direction:
    kind: str
    """One of DIRECTIONS."""
    words: Vocabulary


def direction_in(text: str) -> Direction | None:
    """In any language. "Don't let go" and "put it down on the tray" are none."""
    if len(text) > MAX_LENGTH:
        return None
    pieces = [unit for unit in units(text) if unit.text not in PAUSES]
    kinds = ((_read(pieces, words), words) for words in candidates(text))
    return next((Direction(kind, words) for kind, words in kinds if kind), None)


def _read(text: Sequence[Unit], words: Vocabulary) -> str:
    at, said = 0, set[str]()
    while at < len(text):
        spans = [(n, parts) for n, parts in words.spans(text, at) if _KNOWN.intersection(parts)]
        if not spans:
            return ""
        length, parts = spans[0]
        said.update(set(parts) & set(DIRECTIONS))
        at += length
        if "of" in words.parts.get(key(text[at - 1].text), ()) and len(text) - at <= MAX_HELD_WORDS:
            break  # "Let go of my sleeve."
    return next((kind for kind in DIRECTIONS if kind in said), "")
