"""What is heard before any grammar: a call for help, a call to stop, and a danger."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from robot_agent.language.syntax.mentions import VERBS
from robot_agent.language.words.cursor import kind
from robot_agent.language.words.text import PAUSES, Unit, spelled, units
from robot_agent.language.words.vocabulary import Vocabulary, candidates

HEARD_LENGTH = 2000
"""Of a text that is too long to be a request, this much is still heard."""
_ORDERS = frozenset(VERBS) - {"come", "unable", "harm"}
_NUMBERED = re.compile(r"\b(?:room|bed|ward|flat|job|phòng|giường) ?#?\d+|\d+ ?호")
"""Room 112 is no emergency number."""
_SURROUNDINGS = {"halt", "filler", "lead", "polite"}


@dataclass(frozen=True)
class Alarm:
    help: bool
    """False for a call to stop."""
    words: Vocabulary


def alarm_in(text: str) -> Alarm | None:
    """In any language. A false alarm costs less than a missed one."""
    heard = re.sub(r"([a-z])\1{2,}", r"\1", text[:HEARD_LENGTH].lower())  # "Heeelp".
    heard = _NUMBERED.sub(" ", heard)
    pieces = [unit for unit in units(heard) if unit.text not in PAUSES]
    for words in candidates(heard):
        phrases = list(_phrases(pieces, words))
        if any("alarm" in parts for parts in phrases):
            return Alarm(True, words)
        orders = any(parts & _ORDERS and "plea" not in parts for parts in phrases)
        if any("plea" in parts for parts in phrases) and not orders:
            return Alarm(True, words)
        if any("halt" in p for p in phrases) and all(p & _SURROUNDINGS for p in phrases):
            return Alarm(False, words)
    return None


def withheld(text: str) -> bool:
    """Whether it forbids something or takes it back, so that no model should look for a wish."""
    parts = (part for words in candidates(text) for part in _phrases(units(text), words))
    return any(each & {"negation", "retract"} for each in parts)


def danger_in(text: Sequence[Unit], words: Vocabulary) -> str:
    """The phrase that makes a request dangerous, if it has one."""
    for start in range(len(text)):
        for length, parts in words.spans(text, start):
            if "danger" in parts:
                return spelled(text[start : start + length])
    return ""


def _phrases(text: Sequence[Unit], words: Vocabulary) -> Iterator[set[str]]:
    """The longest from the left, but that none hides a call for help unless it denies one."""
    at = 0
    while at < len(text):
        length, parts = next(words.spans(text, at), (1, ()))
        kinds = set(map(kind, parts))
        if not kinds & {"calm", "halt"}:
            inside = (found for i in range(at, at + length) for _, found in words.spans(text, i))
            kinds |= {"alarm", "plea"} & {part for found in inside for part in found}
        yield kinds
        at += length
