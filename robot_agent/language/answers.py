"""Questions to the person, and their answers. A request is read anew with each answer."""

from collections.abc import Collection, Iterable, Sequence

from kcare_core.codes import Code
from robot_agent.language.replies import Field, Objection
from robot_agent.language.syntax.mentions import ALL, PREPOSITIONS, Mention, read_mention
from robot_agent.language.words.cursor import Cursor, kind, value
from robot_agent.language.words.names import Names
from robot_agent.language.words.spelling import correct_typos
from robot_agent.language.words.text import key, units
from robot_agent.language.words.vocabulary import candidates

_NOISE = ("pause", "polite", "filler", "object", *PREPOSITIONS)


class NoAnswer(Exception):
    """Raised when what was said does not answer the question, and so is a new request."""


class Answers:
    """The answers given so far, which are used up in order as the parser's questions recur."""

    def __init__(self, names: Names, answers: Iterable[str]) -> None:
        self._names, self._left = names, list(answers)

    def ask(
        self,
        question: str,
        options: Sequence[str],
        among: Collection[str],
        text: str = "",
        **fields: Field,
    ) -> list[str]:
        """Return the names that the next answer chose. It may also name any of `among`.

        Raises Objection with the question if no answer is left, or NoAnswer if the next does not
        fit.
        """
        while self._left:
            chosen, settled = self._read(self._left.pop(0), options, among)
            if settled or (question == "fewer" and chosen == list(options)):
                return chosen
            question, options = "what", chosen
        raise Objection(Code.CLARIFY, question, text, names=list(options), **fields)

    def finish(self) -> None:
        """Raise NoAnswer if an answer is left over."""
        if self._left:
            raise NoAnswer

    def _read(
        self, answer: str, options: Sequence[str], among: Collection[str]
    ) -> tuple[list[str], bool]:
        if exact := [name for name in (*options, *among) if key(name) == key(answer)]:
            return exact[:1], True
        for words in candidates(answer):
            names = Names(self._names.site, words)
            cursor = Cursor(correct_typos(units(answer), names), names)
            try:
                chosen, settled = _choice(cursor, options, among)
            except Objection as objection:
                if objection.code is Code.CANCELLED:
                    raise
                continue
            cursor.skip(*_NOISE)
            if chosen and cursor.done:
                return chosen, settled
        raise NoAnswer


def _choice(
    cursor: Cursor, options: Sequence[str], among: Collection[str]
) -> tuple[list[str], bool]:
    assent = cursor.take("yes", "no")
    cursor.skip("pause", "polite")
    start = cursor.at
    cursor.take("article")
    if kind(ordinal := cursor.take("ordinal")) and not cursor.noun:
        cursor.take("one")
        return list(options[int(value(ordinal)) - 1 :][:1]), True
    cursor.at = start
    cursor.skip(*_NOISE)
    if cursor.done and assent == "no":
        raise Objection(Code.CANCELLED, "declined")
    if cursor.done:
        return (list(options) if assent else []), len(options) == 1
    if not (mention := read_mention(cursor)):
        return [], False
    # "The orange one" is one of those that were offered. Only a noun can name something else.
    others = among if mention.sort == "noun" else ()
    chosen = _fitting(cursor.names, mention, options) or _fitting(cursor.names, mention, others)
    several = mention.count in (ALL, len(chosen))
    return (chosen[:1], True) if mention.any else (chosen, several or len(chosen) == 1)


def _fitting(names: Names, mention: Mention, among: Collection[str]) -> list[str]:
    if mention.unknown or mention.nouns or mention.owner or mention.sort not in ("noun", "one"):
        return []
    meaning = names.meaning(mention.head, among)
    found = list(among if mention.sort == "one" else meaning.names if meaning.sure else ())
    return [name for name in found if not mention.colors or names.color(name) in mention.colors]
