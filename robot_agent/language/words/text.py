"""Text as units. A phrase's key is its units with nothing between, so spacing does not matter."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from kcare_core.names import fold

HANGUL = re.compile("[가-힣]")
PAUSES = frozenset(".,;:!?")
_UNIT = re.compile(r"(\s*)([가-힣]|[^\W가-힣]+|[^\w\s])")
_SPACING = re.compile('["\u201c\u201d()@~-]')


class Unit(NamedTuple):
    """A word, a Korean syllable, or a mark. One such as ≠ may change the meaning."""

    text: str
    glued: bool
    """Whether there is no space before it."""


def units(text: str) -> list[Unit]:
    plain = _SPACING.sub(" ", re.sub("['\u2019]", "", fold(text))).replace("&", " and ")
    return [Unit(unit, not space) for space, unit in _UNIT.findall(f" {plain}")]


def spelled(some: Iterable[Unit]) -> str:
    return "".join(" " * (not unit.glued) + unit.text for unit in some).strip()


def key(text: str) -> str:
    return "".join(unit.text for unit in units(text) if unit.text not in PAUSES)


def bare(text: str) -> str:
    """Without diacritics, as Vietnamese is often typed."""
    letters = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return unicodedata.normalize("NFC", "".join(letters)).replace("đ", "d")
