"""Detection of calls for help, calls to stop and dangerous requests, before any parsing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import and_, or_
from typing import Literal

from robot_agent.language.assent import Assent, assent_in
from robot_agent.language.chores import is_set_phrase
from robot_agent.language.clauses import ORDERS, clauses
from robot_agent.language.directions import direction_in
from robot_agent.language.distress import classifier
from robot_agent.language.words.cursor import kind
from robot_agent.language.words.text import PAUSES, Unit, join_units, plain, units
from robot_agent.language.words.vocabulary import Vocabulary, candidates, detect, english_words

HEARD_LENGTH = 2000
"""How many characters are checked for a call, even of a text too long to be a request."""
_NUMBERED = re.compile(r"\b(?:room|bed|ward|flat|job|phòng|giường) ?#?\d+|\d+ ?호")
"""Matches room numbers and the like, so that "room 112" is not read as an emergency number."""
_CALLS = {"alarm", "self_harm"}
_STOPS, _SURROUNDINGS = {"halt", "cry", "lone_halt"}, {"filler", "lead", "polite"}


CLEAR, LISTED_CLEAR = 0.7, 0.5
"""The distress score that raises an alert. LISTED_CLEAR applies to a text with a listed phrase."""
DOUBTFUL, DOUBTFUL_ORDER = 0.35, 0.45
"""The score at which the robot asks. DOUBTFUL_ORDER applies to a text that gives an order."""
SELF_HARM, MAX_CLAUSES = 0.3, 8


@dataclass(frozen=True)
class Alarm:
    """A call for help or to stop that was found in a text, with the vocabulary to reply in."""

    words: Vocabulary
    help: bool = False
    """Whether it is clearly a call for help."""
    doubt: bool = False
    """Whether it may be a call for help, so that the robot asks."""
    stops: bool = True
    self_harm: bool = False


def alarm_in(text: str) -> Alarm | None:
    """Return the call for help or to stop that a text in any language holds, or None.

    It errs towards a false alarm, which costs less than a missed one.
    """
    heard = re.sub(r"([a-z])\1{2,}", r"\1", text[:HEARD_LENGTH].lower())  # As in "heeelp".
    heard = _NUMBERED.sub(" ", heard)
    pieces = [unit for unit in units(heard) if unit.text not in PAUSES]
    read = [(words, list(_phrases(pieces, words))) for words in candidates(heard)]
    calling = next((words for words, _ in read if _calls_alone(heard, words)), None)
    stopping = next((words for words, phrases in read if _stops(pieces, words, phrases)), None)
    listed = next((w for w, phrases in read if any(p & _CALLS for p in phrases)), None)
    pleading = next((words for words, phrases in read if _pleads(phrases)), None)
    level = _level(heard, bool(listed)) if pieces else ""
    if calling or level in ("clear", "self-harm"):
        harm = level == "self-harm" or any("self_harm" in p for _, some in read for p in some)
        return Alarm(calling or listed or detect(heard), help=True, self_harm=harm)
    if level or pleading:
        return Alarm(listed or pleading or detect(heard), doubt=True, stops=bool(stopping))
    return Alarm(stopping) if stopping else None


def prepare() -> None:
    """Load the words and the model, which the first real call must not wait for."""
    english_words()
    for text in ("are you there", "bạn ở đâu"):
        alarm_in(text)


def gives_order(text: str) -> bool:
    """Return whether a text has the verb of an order."""
    return _orders(list(_phrases(units(text), detect(text))))


def answer_in(text: str) -> Assent:
    """Return "yes", "no" or "" for a reply to "Do you need help?". "I'm fine" is a no."""
    pieces = [unit for unit in units(text[:HEARD_LENGTH]) if unit.text not in PAUSES]
    for words in candidates(text):
        phrases = list(_phrases(pieces, words))
        denies = [bool(parts & {"well", "no", "retract"}) for parts in phrases]
        if any(denies) and all(
            d or p & _SURROUNDINGS for d, p in zip(denies, phrases, strict=True)
        ):
            return "no"
    return "yes" if assent_in(text) == "yes" else ""


def says_well(text: str, in_words: bool = False) -> bool:
    """Return whether a reply to "Are you all right?" says yes, and no more.

    With `in_words`, it must be such as "I'm fine", and a yes alone is not enough.
    """
    pieces = [unit for unit in units(text[:HEARD_LENGTH]) if unit.text not in PAUSES]
    for words in candidates(text):
        phrases = list(_phrases(pieces, words))
        well = [bool(parts & {"well", "yes", "fine", "unhurt"}) for parts in phrases]
        said = any("unhurt" in parts for parts in phrases) if in_words else any(well)
        if said and all(w or p & _SURROUNDINGS for w, p in zip(well, phrases, strict=True)):
            return True
    return False


def _level(text: str, listed: bool) -> Literal["self-harm", "clear", "doubtful", ""]:
    """Return a text's level of distress. A text of many clauses is scored a few at a time."""
    model, direction = classifier(), direction_in(text)
    if not model or (direction and direction.alone) or answer_in(text) or is_set_phrase(text):
        return "clear" if listed else ""
    parts = [plain(clause) for clause in clauses(text, detect(text)) if len(clause) > 1]
    together = -(-len(parts) // MAX_CLAUSES) or 1
    parts = [" ".join(parts[at : at + together]) for at in range(0, len(parts), together)]
    score, self_harm = model.distress([*dict.fromkeys([plain(text), *parts])])
    doubtful = score > (DOUBTFUL_ORDER if gives_order(text) else DOUBTFUL)
    if doubtful and self_harm > SELF_HARM:
        return "self-harm"
    if score > (LISTED_CLEAR if listed else CLEAR):
        return "clear"
    return "doubtful" if doubtful or listed else ""


def _calls_alone(text: str, words: Vocabulary) -> bool:
    """Whether a call stands between two pauses, comes twice running, or opens a Korean text."""
    for sentence in re.split(f"[{''.join(PAUSES)}]", text):
        phrases = list(_phrases(units(sentence), words))
        calls = [bool(parts & {"alarm", "plea"}) for parts in phrases]
        aside = [bool(parts & {*_SURROUNDINGS, "speaker"}) for parts in phrases]
        pleas = ["plea" in parts for parts in phrases]
        twice, opens = any(map(and_, pleas, pleas[1:])), words.verb_last and any(pleas[:1])
        if twice or opens or (any(calls) and all(map(or_, calls, aside))):
            return True
    return False


def _pleads(phrases: Sequence[set[str]]) -> bool:
    """Return whether the phrases hold a plea and no order.

    When the classifier is available, only a plea that comes first counts.
    """
    counted = phrases[:1] if classifier() else phrases
    return any("plea" in parts for parts in counted) and not _orders(phrases)


def _orders(phrases: Sequence[set[str]]) -> bool:
    return any(parts & ORDERS and not parts & {"plea", "cry"} for parts in phrases)


def _stops(text: Sequence[Unit], words: Vocabulary, phrases: Sequence[set[str]]) -> bool:
    """Return whether a text tells the robot to stop.

    Without its diacritics one syllable has many meanings, so it must then come alone.
    """
    starts = (at for at, unit in enumerate(text) if not unit.glued or unit.text.isascii())
    spans = (span for at in starts for span in words.spans(text, at))
    if any("halt" in parts and length > words.plain for length, parts in spans):
        return True
    content = [parts for parts in phrases if parts & _STOPS or not parts & _SURROUNDINGS]
    if content and all(parts & _STOPS for parts in content):
        return True
    cries = ["cry" in parts for parts in content]
    return any(cries) and (cries[0] or not _orders(phrases))


def is_negated(text: str) -> bool:
    """Return whether a text forbids or retracts something, so that no wish is read into it."""
    parts = (part for words in candidates(text) for part in _phrases(units(text), words))
    return any(each & {"negation", "retract"} for each in parts)


def danger_in(text: Sequence[Unit], words: Vocabulary) -> str:
    """Return the phrase that makes a request dangerous, or ""."""
    for start in range(len(text)):
        for length, parts in words.spans(text, start):
            if "danger" in parts:
                return join_units(text[start : start + length])
    return ""


def _phrases(text: Sequence[Unit], words: Vocabulary) -> Iterator[set[str]]:
    """Yield the kinds of each phrase, taking the longest match from the left.

    A call for help inside a longer phrase still counts, unless that phrase denies it.
    """
    at = 0
    while at < len(text):
        length, parts = next(words.spans(text, at), (1, ()))
        kinds = set(map(kind, parts))
        if not kinds & {"calm", "well", "halt"}:
            inside = (found for i in range(at, at + length) for _, found in words.spans(text, i))
            kinds |= {*_CALLS, "plea"} & {part for found in inside for part in found}
        yield kinds
        at += length
