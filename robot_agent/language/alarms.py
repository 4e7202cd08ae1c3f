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
_STOPS, _SURROUNDINGS = {"halt", "cry", "lone_halt"}, {"filler", "lead", "polite"}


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
    read = [(words, list(_phrases(pieces, words))) for words in candidates(heard)]
    for words, phrases in read:
        pleads = any("plea" in parts for parts in phrases) and not _orders(phrases)
        if pleads or any("alarm" in parts for parts in phrases):
            return Alarm(True, words)
    stopping = (words for words, phrases in read if _stops(pieces, words, phrases))
    return next((Alarm(False, words) for words in stopping), None)


def _orders(phrases: Sequence[set[str]]) -> bool:
    return any(parts & _ORDERS and not parts & {"plea", "cry"} for parts in phrases)


def _stops(text: Sequence[Unit], words: Vocabulary, phrases: Sequence[set[str]]) -> bool:
    """Without its diacritics one syllable has many meanings, so it must then come alone."""
    starts = (at for at, unit in enumerate(text) if not unit.glued or unit.text.isascii())
    spans = (span for at in starts for span in words.spans(text, at))
    if any("halt" in parts and length > words.plain for length, parts in spans):
        return True
    content = [parts for parts in phrases if parts & _STOPS or not parts & _SURROUNDINGS]
    if content and all(parts & _STOPS for parts in content):
        return True
    cries = ["cry" in parts for parts in content]
    return any(cries) and (cries[0] or not _orders(phrases))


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
