"""Correction of English typos. A real word is never changed, so "cap" does not become "cup"."""

from collections.abc import Collection
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from robot_agent.language.words.names import Names
from robot_agent.language.words.nouns import is_portable
from robot_agent.language.words.text import Unit, units
from robot_agent.language.words.vocabulary import (
    NON_GRAMMAR_PARTS,
    english_words,
    things,
    vocabulary,
)

SHORTEST = 3
TWO_SLIPS_FROM = 8
"""The length from which a word may have two typos. A shorter word may have one."""


def correct_typos(text: list[Unit], names: Names) -> list[Unit]:
    """Return a text with its typos corrected, if it is English."""
    if names.words.language != "en":
        return text
    entries = names.site.entries()
    texts = (text for name, entry in entries for text in (name, *entry.aliases))
    own = {unit.text for text in texts for unit in units(text)}
    return [unit._replace(text=_corrected(unit.text, own, names)) for unit in text]


def _corrected(word: str, own: set[str], names: Names) -> str:
    known = word in own or word in _common() or word in names.words.parts or names.noun(word)
    if known or len(word) < SHORTEST or not (word.isascii() and word.isalpha()):
        return word
    if word in english_words() or is_portable(word, names.words):
        return word
    close = _closest(word, sorted(own | _common()))
    swapped = [other for other in close if sorted(other) == sorted(word)]
    for some in (close, swapped, [other for other in close if other in own]):
        if len(some) == 1:
            return some[0]
    return word


def _closest(word: str, others: Collection[str]) -> list[str]:
    slips = 1 + (len(word) >= TWO_SLIPS_FROM)
    found = process.extract(
        word, others, scorer=DamerauLevenshtein.distance, score_cutoff=slips, limit=None
    )
    return [other for other, distance, _ in found if distance == found[0][1]]


@cache
def _common() -> set[str]:
    parts = vocabulary("en").phrases
    phrases = [
        p for part in parts if part.partition(".")[0] not in NON_GRAMMAR_PARTS for p in parts[part]
    ]
    phrases += [word for thing in things().values() for word in thing.words["en"]]
    return {unit.text for phrase in phrases for unit in units(phrase)}
