"""Recognition of a plain yes or no, in any of the languages."""

import re
from typing import Literal

from robot_agent.language.words.text import PAUSES, Unit, units
from robot_agent.language.words.vocabulary import Vocabulary, candidates

Assent = Literal["yes", "no", "retract", ""]
MAX_LENGTH = 100
_MEANINGS: tuple[Assent, ...] = ("retract", "no", "yes")
_THAT_IS_ME = re.compile(
    r"(\bi (am|do)( indeed| live here)?|\bi live here|\b(that|it)(['\u2019]s| is) me"
    r"|저예요|저요|나야|여기 살아요|tôi đây|là tôi)\W*$",
    re.IGNORECASE,
)


def assent_in(text: str) -> Assent:
    """Return "yes", "no", "retract" (as for "never mind"), or "" if the text says more."""
    if len(text) > MAX_LENGTH:
        return ""
    pieces = [unit for unit in units(text) if unit.text not in PAUSES]
    return next(filter(None, (_read(pieces, words) for words in candidates(text))), "")


def says_it_is_them(text: str) -> bool:
    """Return whether a reply to "Are you Anna?" is a yes, and no more. "Yes, she is out" is not."""
    rest, said = _THAT_IS_ME.subn("", text[:MAX_LENGTH])
    return assent_in(rest) == "yes" if any(map(str.isalnum, rest)) else bool(said)


def opening_of(text: str) -> Literal["yes", "no", "unheard", ""]:
    """Return how a reply begins, whatever follows. "Pardon" and its like give "unheard"."""
    pieces = [unit for unit in units(text[:MAX_LENGTH]) if unit.text not in PAUSES]
    for words in candidates(text) if pieces else ():
        _, parts = next(words.spans(pieces, 0), (0, ()))
        if "well" in parts:  # As in "no emergency".
            return "yes"
        for meaning in ("unheard", "no", "yes"):
            if meaning in parts:
                return meaning
    return ""


def _read(text: list[Unit], words: Vocabulary) -> Assent:
    at, said = 0, set[Assent]()
    while at < len(text):
        for length, parts in words.spans(text, at):
            if {*_MEANINGS, "polite", "filler"}.intersection(parts):
                said.update([each for each in _MEANINGS if each in parts][:1])
                at += length
                break
        else:
            return ""
    return "retract" if "retract" in said else said.pop() if len(said) == 1 else ""
