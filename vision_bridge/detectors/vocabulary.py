"""Common things of a home, against which a name is weighed.

An entry of `vocabulary.txt` is its names with `/` between them, its usual length in centimetres
if it has one, and `!` if it could hurt someone who expects another thing.
"""

import math
import re
from functools import cache
from importlib import resources
from typing import NamedTuple

_ENTRY = re.compile(r"([a-z][a-z' /]*[a-z])(?: ([\d.]+))?(!?)")
_FILLERS = {"of", "a", "the", "my"}


class VocabularyEntry(NamedTuple):
    """A common household object: its names, its usual length and whether it is hazardous."""

    names: tuple[str, ...]
    length_m: float
    """The length of its longest side, or NaN if it has no usual size."""
    hazardous: bool

    def is_kind_of(self, name: str) -> bool:
        """Return whether this entry counts as `name`.

        A tennis ball is a ball, a cup is a mug, and a can of meat is a can of spam.
        """
        last = {_words(name)[-1]} if " of " in name else set()
        return any(_narrows(own, name) or set(_words(own)) == last for own in self.names)

    def includes(self, name: str) -> bool:
        """Return whether `name` is a kind of this entry.

        Mugs include red mugs, but tomatoes do not include a can of tomato soup.
        """
        return any(_narrows(name, own) for own in self.names)


@cache
def vocabulary() -> list[VocabularyEntry]:
    text = (resources.files(__package__) / "siglip" / "vocabulary.txt").read_text("utf-8")
    return [
        VocabularyEntry(
            tuple(names.split("/")), float(length) / 100 if length else math.nan, bool(mark)
        )
        for names, length, mark in _ENTRY.findall(text)
    ]


def _narrows(phrase: str, other: str) -> bool:
    """Whether it has all the words of the other, and is about the same noun."""
    return set(_words(other)) <= set(_words(phrase)) and bool(_nouns(phrase) & _nouns(other))


def _nouns(phrase: str) -> set[str]:
    """Return a phrase's head nouns: both "can" and "soup" for "can of soup"."""
    return {_words(part)[-1] for part in phrase.split(" of ")}


def _words(phrase: str) -> list[str]:
    words = [word for word in phrase.lower().split() if word not in _FILLERS]
    return [word.removesuffix("s") for word in words] or [""]
