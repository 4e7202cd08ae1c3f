"""Each language's words and replies, and the things of a home, from the data files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

import yaml
from spellchecker import SpellChecker

from kcare_core.text.names import LANGUAGES
from robot_agent.language.words.text import HANGUL, Unit, key, strip_diacritics, units

LONGEST = 10
"""The most units that a phrase may have."""
NON_GRAMMAR_PARTS: tuple[str, ...] = (
    "yes",
    "no",
    "ordinal",
    "polite",
    "alarm",
    "self_harm",
    "plea",
    "calm",
    "well",
    "fine",
    "unhurt",
    "unheard",
    "halt",
    "cry",
    "lone_halt",
    "danger",
)
NON_GRAMMAR_PARTS += ("mine", "showing", "no_thing", "toy", "container", "waste")
DIRECTIONS = ("back_off", "make_way", "let_go", "have_it")
NON_GRAMMAR_PARTS += DIRECTIONS
"""The parts that the grammar of a request does not use."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """One language's word order, its phrases by grammatical part, and its replies."""

    language: str
    plain: bool
    """Whether it is matched without diacritics."""
    verb_last: bool
    head_last: bool
    colored: str
    """The template that makes a name from a colour and a noun."""
    parts: dict[str, tuple[str, ...]]
    """The parts that each phrase can play, by its key. One may have a value: `color.red`."""
    phrases: dict[str, list[str]]
    """The phrases that can play each part."""
    replies: dict[str, str]

    def key(self, text: str) -> str:
        return self.spelled(key(text))

    def spelled(self, text: str) -> str:
        return strip_diacritics(text) if self.plain else text

    def spans(self, text: Sequence[Unit], start: int) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Yield the length and the parts of each phrase at `start`, the longest first."""
        for length in range(min(LONGEST, len(text) - start), 0, -1):
            if parts := self.parts.get("".join(u.text for u in text[start : start + length])):
                yield length, parts


@dataclass(frozen=True)
class CommonThing:
    """An entry of `data/things.yaml`, whose header explains the fields."""

    words: dict[str, list[str]]
    """The words for it, by language."""
    wider: list[str]
    near: list[str]
    like: list[str]
    rim: list[str]
    any: list[str]
    built_in: bool
    encloses: bool
    room: bool
    portable: bool


def read_data(name: str) -> Any:
    text = (resources.files("robot_agent.language") / "data" / f"{name}.yaml").read_bytes()
    return yaml.load(text, yaml.CSafeLoader)


@cache
def vocabulary(language: str, plain: bool = False) -> Vocabulary:
    """Return a language's vocabulary. If `plain`, it is matched without diacritics."""
    data, parts = read_data(language), defaultdict[str, tuple[str, ...]](tuple)
    for part, phrases in data["words"].items():
        for phrase in phrases:
            parts[strip_diacritics(key(phrase)) if plain else key(phrase)] += (part,)
    order = data["order"] == "verb last", data["head"] == "last"
    return Vocabulary(
        language, plain, *order, data["colored"], dict(parts), data["words"], data["replies"]
    )


@cache
def things() -> dict[str, CommonThing]:
    """Return the common things of a home, by their English names."""
    return {
        name: CommonThing(
            {code: [name] * (code == "en") + thing.get(code, []) for code in LANGUAGES},
            wider=thing.get("is", []),
            near=thing.get("near", []),
            like=thing.get("like", []),
            rim=thing.get("rim", []),
            any=thing.get("any", []),
            built_in=thing.get("built_in", False),
            encloses=thing.get("encloses", False),
            room=section == "rooms",
            portable=section == "things",
        )
        for section, listed in read_data("things").items()
        for name, thing in listed.items()
    }


@cache
def thing_by_word(language: str, plain: bool = False) -> dict[str, str]:
    """Return a map from the keys of a language's nouns to the English names of things."""
    spell = vocabulary(language, plain).key
    return {spell(word): name for name, thing in things().items() for word in thing.words[language]}


def candidates(text: str) -> list[Vocabulary]:
    """Return every language's vocabulary, set up to match this text, English first."""
    return [vocabulary(code, code == "vi" and strip_diacritics(text) == text) for code in LANGUAGES]


def detect(text: str, language: str = "") -> Vocabulary:
    """Return the vocabulary of `language`, or else the one whose grammar covers most of a text.

    Only grammar words count, so that a foreign name does not decide.
    """
    pieces = units(text)
    script = "ko" if HANGUL.search(text) else "en" if strip_diacritics(text) == text else "vi"

    def fit(words: Vocabulary) -> tuple[bool, int, bool]:
        covered = at = 0
        while at < len(pieces):
            length = next((length for length, _ in words.spans(pieces, at)), 0)
            covered, at = covered + length, at + max(length, 1)
        return words.language == language, covered, words.language == script

    best = max(candidates(text), key=fit)
    # Without its diacritics, many a Vietnamese word is an English one too.
    if (
        best.plain
        and not language
        and all(unit.text in english_words() for unit in pieces if unit.text.isalpha())
    ):
        return vocabulary("en")
    return best


@cache
def english_words() -> SpellChecker:
    return SpellChecker()
