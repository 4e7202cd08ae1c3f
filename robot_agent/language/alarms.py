"""What is heard before any grammar: a call for help, a call to stop, and a danger."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import and_, or_
from typing import Literal

from robot_agent.language.assent import Assent, assent_in
from robot_agent.language.clauses import ORDERS, clauses
from robot_agent.language.directions import direction_in
from robot_agent.language.distress import classifier
from robot_agent.language.words.cursor import kind
from robot_agent.language.words.text import PAUSES, Unit, plain, spelled, units
from robot_agent.language.words.vocabulary import Vocabulary, candidates, detect, english_words

HEARD_LENGTH = 2000
"""Of a text that is too long to be a request, this much is still heard."""
_NUMBERED = re.compile(r"\b(?:room|bed|ward|flat|job|phòng|giường) ?#?\d+|\d+ ?호")
"""Room 112 is no emergency number."""
_CALLS = {"alarm", "self_harm"}
_STOPS, _SURROUNDINGS = {"halt", "cry", "lone_halt"}, {"filler", "lead", "polite"}


CLEAR, LISTED_CLEAR = 0.7, 0.5
"""A score that raises an alert, and one that does so for a text with a listed phrase."""
DOUBTFUL, DOUBTFUL_ORDER = 0.35, 0.45
"""A score that gets the question, and the same for a text that gives an order."""
SELF_HARM, MAX_CLAUSES = 0.3, 8


@dataclass(frozen=True)
class Alarm:
    words: Vocabulary
    help: bool = False
    """Whether it is clearly a call for help."""
    doubt: bool = False
    """Whether it may be one, so that the robot asks."""
    stops: bool = True
    self_harm: bool = False


def alarm_in(text: str) -> Alarm | None:
    """In any language. A false alarm costs less than a missed one."""
    heard = re.sub(r"([a-z])\1{2,}", r"\1", text[:HEARD_LENGTH].lower())  # "Heeelp".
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
    return _orders(list(_phrases(units(text), detect(text))))


def answer_in(text: str) -> Assent:
    """To the question whether they need help. "I'm fine" is a no."""
    pieces = [unit for unit in units(text[:HEARD_LENGTH]) if unit.text not in PAUSES]
    for words in candidates(text):
        phrases = list(_phrases(pieces, words))
        denies = [bool(parts & {"well", "no", "retract"}) for parts in phrases]
        if any(denies) and all(
            d or p & _SURROUNDINGS for d, p in zip(denies, phrases, strict=True)
        ):
            return "no"
    return "yes" if assent_in(text) == "yes" else ""


def _level(text: str, listed: bool) -> Literal["self-harm", "clear", "doubtful", ""]:
    """A text of many clauses is scored a few of them at a time."""
    model, direction = classifier(), direction_in(text)
    if not model or (direction and direction.alone) or answer_in(text):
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
    """Where the model is there to judge, only a plea that comes first counts."""
    counted = phrases[:1] if classifier() else phrases
    return any("plea" in parts for parts in counted) and not _orders(phrases)


def _orders(phrases: Sequence[set[str]]) -> bool:
    return any(parts & ORDERS and not parts & {"plea", "cry"} for parts in phrases)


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
        if not kinds & {"calm", "well", "halt"}:
            inside = (found for i in range(at, at + length) for _, found in words.spans(text, i))
            kinds |= {*_CALLS, "plea"} & {part for found in inside for part in found}
        yield kinds
        at += length
