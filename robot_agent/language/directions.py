"""Words that tell the robot to back off, make way or let go. They need no plan."""

from collections.abc import Sequence
from dataclasses import dataclass

from robot_agent.language.clauses import ORDERS, clauses
from robot_agent.language.words.cursor import kind as kind_of
from robot_agent.language.words.text import PAUSES, Unit, key, units
from robot_agent.language.words.vocabulary import DIRECTIONS, Vocabulary, candidates

MAX_LENGTH, MAX_HELD_WORDS = 200, 3
_KNOWN = {*DIRECTIONS, "halt", "cry", "lone_halt", "filler", "lead", "polite", "and", "yes"}
_I = {"i", "i'm", "im", "i've"}
_GIVING_ROOM, _OTHER_WISHES = ("back_off", "make_way"), ORDERS | {"retract"}


@dataclass(frozen=True)
class Direction:
    """A spoken direction to back off, make way or let go, with the vocabulary to reply in."""

    kind: str
    """Which direction it is: one of DIRECTIONS."""
    words: Vocabulary
    alone: bool = True
    """False if it may be a call for help too, as "I need to get up" may."""


def direction_in(text: str) -> Direction | None:
    """Return the direction that a text in any language gives, or None.

    "Don't let go" and "put it down on the tray" are not directions.
    """
    if len(text) > MAX_LENGTH:
        return None
    pieces = [unit for unit in units(text) if unit.text not in PAUSES]
    for words in candidates(text):
        if kind := _read(pieces, words):
            return Direction(kind, words, kind != "make_way" or not _of_oneself(pieces, words))
    return next(filter(None, (_with_reason(text, words) for words in candidates(text))), None)


def _with_reason(text: str, words: Vocabulary) -> Direction | None:
    """Return a direction to give room that has a reason: "let me past, I need the toilet".

    Giving room is right whatever the reason is.
    """
    read = [(_read(clause, words), clause) for clause in clauses(text, words)]
    others = (said for kind, said in read if not (kind or _of_oneself(said, words)))
    spans = (span for said in others for at in range(len(said)) for span in words.spans(said, at))
    if any(_OTHER_WISHES.intersection(map(kind_of, parts)) for _, parts in spans):
        return None
    return next((Direction(kind, words, False) for kind, _ in read if kind in _GIVING_ROOM), None)


def _of_oneself(text: Sequence[Unit], words: Vocabulary) -> bool:
    return text[0].text in _I or any("speaker" in parts for _, parts in words.spans(text, 0))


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
