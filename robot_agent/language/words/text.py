"""Tokenising text into units. A phrase's key is its units joined, so spacing does not matter."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from kcare_core.text.names import fold

HANGUL = re.compile("[가-힣]")
PAUSES = frozenset(".,;:!?")
_UNIT = re.compile(r"(\s*)([가-힣]|[^\W가-힣]+|[^\w\s])")
_PLURALS = (("ies", "y"), ("ves", "f"), ("ves", "fe"), ("s", ""), ("es", ""))
_SPACING = re.compile('["\u201c\u201d()@~-]')


class Unit(NamedTuple):
    """A token: a word, a Korean syllable or a mark. A mark such as ≠ may change the meaning."""

    text: str
    glued: bool
    """Whether there is no space before it."""
    typed: str = ""
    """The word with its apostrophe, if it had one."""


def units(text: str) -> list[Unit]:
    """Split a text into case-folded units."""
    spaced = _SPACING.sub(" ", re.sub("['\u2019]", "", fold(text))).replace("&", " and ")
    whole = re.findall(r"\b\w+'\w+", fold(text).replace("\u2019", "'"))
    typed = {word.replace("'", ""): word for word in whole}
    found = _UNIT.findall(f" {spaced}")
    return [Unit(unit, not space, typed.get(unit, "")) for space, unit in found]


def join_units(some: Iterable[Unit]) -> str:
    """Join units back into text, with their spaces."""
    return "".join(" " * (not unit.glued) + unit.text for unit in some).strip()


def plain(text: str | Iterable[Unit]) -> str:
    """Return a text as a speech recogniser might write it: in lower case, with no punctuation."""
    words = units(text) if isinstance(text, str) else text
    return join_units(u._replace(text=u.typed or u.text) for u in words if u.text not in PAUSES)


def key(text: str) -> str:
    """Return a phrase's lookup key: its units joined, with no spaces or punctuation."""
    return "".join(unit.text for unit in units(text) if unit.text not in PAUSES)


def singulars(word: str) -> list[str]:
    """Return a key, followed by each English singular that it may be the plural of."""
    forms = (word.removesuffix(end) + new for end, new in _PLURALS if word.endswith(end))
    return [word, *(form for form in forms if len(form) > 1 and word.isascii())]


def strip_diacritics(text: str) -> str:
    """Return a text without diacritics, as Vietnamese is often typed."""
    letters = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return unicodedata.normalize("NFC", "".join(letters)).replace("đ", "d")
