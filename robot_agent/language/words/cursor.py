"""A cursor over a text, which matches the longest phrase and tells its grammatical part."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from robot_agent.language.words.names import Names
from robot_agent.language.words.text import PAUSES, Unit, join_units
from robot_agent.language.words.vocabulary import LONGEST, NON_GRAMMAR_PARTS

_OPENERS = (
    "lead",
    "remark",
    "load",
    "position",
    "abilities",
    "taken",
    "statement",
    "ending",
    *NON_GRAMMAR_PARTS,
)
"""The parts that the parser tries first where they fit. They hide no shorter phrase elsewhere."""


@dataclass(frozen=True)
class Noun:
    """A known noun at the cursor: its key, its length in units and whether it is plural."""

    key: str
    length: int
    plural: bool


class Cursor:
    """A position in a tokenised text, with methods to peek at and consume phrases."""

    def __init__(self, text: list[Unit], names: Names) -> None:
        self.names, self.words, self._text, self.at = names, names.words, text, 0
        self._noun_at = cache(self._find_noun)

    @property
    def done(self) -> bool:
        return self.at >= len(self._text)

    @property
    def glued(self) -> bool:
        """Whether the next unit follows the last with no space."""
        return not self.done and self._text[self.at].glued

    @property
    def word(self) -> str:
        """What is ahead, up to the next space."""
        ends = (i for i in range(self.at + 1, len(self._text)) if not self._text[i].glued)
        return join_units(self._text[self.at : next(ends, None)]).strip("".join(PAUSES))

    @property
    def unknown(self) -> bool:
        """Whether what is ahead is neither a noun nor a part of the grammar."""
        return not (self.done or self.noun or self._longest())

    @property
    def noun(self) -> Noun | None:
        noun = self._noun_at(self.at)
        return noun if noun and noun.length >= self._longest() else None

    def since(self, start: int) -> str:
        """Return the text from `start` up to the cursor."""
        return join_units(self._text[start : self.at])

    def typed(self, start: int) -> str:
        """Return the text from `start` up to the cursor, with its apostrophes."""
        return join_units(u._replace(text=u.typed or u.text) for u in self._text[start : self.at])

    def sees(self, *wanted: str) -> list[str]:
        """Return those of the wanted parts that the next phrase can play, with their values."""
        return self._match(wanted)[1]

    def take(self, *wanted: str) -> str:
        """Consume the next phrase if it can play one of these parts; return that part, or ""."""
        length, parts = self._match(wanted)
        self.at += length
        return parts[0] if parts else ""

    def skip(self, *wanted: str) -> set[str]:
        """Consume phrases while they play any of these parts, and return the parts found."""
        return set(iter(lambda: self.take(*wanted), ""))

    def _match(self, wanted: tuple[str, ...]) -> tuple[int, list[str]]:
        if not self.done and self._text[self.at].text in PAUSES:
            return (1, ["pause"]) if "pause" in wanted else (0, [])
        noun = self._noun_at(self.at)
        least = max(self._longest(), noun.length if noun else 0)
        for length, parts in self._spans():
            fitting = [part for name in wanted for part in parts if kind(part) == name]
            if fitting and length >= least:
                return length, list(dict.fromkeys(fitting))
        return 0, []

    def _spans(self) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Yield the length and the parts of each phrase at the cursor, the longest first.

        No Korean phrase ends within a noun that follows a space: "내 가방" has no "내가".
        """
        for length, parts in self.words.spans(self._text, self.at):
            end = self.at + length
            inner = range(self.at + 1, end) if self.words.verb_last else ()
            nouns = ((i, self._noun_at(i)) for i in inner if not self._text[i].glued)
            if not any(noun and start + noun.length > end for start, noun in nouns):
                yield length, parts

    def _longest(self) -> int:
        if not self.done and self._text[self.at].text in PAUSES:
            return 1
        spans = self._spans()
        return next((n for n, parts in spans if any(kind(p) not in _OPENERS for p in parts)), 0)

    def _find_noun(self, start: int) -> Noun | None:
        for length in range(min(2 * LONGEST, len(self._text) - start), 0, -1):
            words = [unit.text for unit in self._text[start : start + length]]
            if noun := self.names.noun(typed := "".join(words)):
                return Noun(noun, length, noun != typed)
            if noun := self._turned_round(words):
                return Noun(noun, length, False)
        return None

    def _turned_round(self, words: list[str]) -> str:
        """Return the key of the noun "Y X" for the words "X of Y", or "".

        A bar of soap is a soap bar, but a cup of coffee is no coffee cup.
        """
        if words[1:2] != ["of"] or not words[2:]:
            return ""
        if "serving" in self.words.parts.get("".join(words[:2]), ()):
            return ""
        content = "".join(words[2:])
        return self.names.noun(content + words[0]) or self.names.noun(content[:-1] + words[0])


def kind(part: str) -> str:
    """Return a part without its value: `color` for `color.red`."""
    return part.partition(".")[0]


def value(part: str) -> str:
    """Return a part's value: `red` for `color.red`."""
    return part.partition(".")[2]
