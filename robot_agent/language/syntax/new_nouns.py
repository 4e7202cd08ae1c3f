"""Reading a Korean text that has nouns which neither the site nor the data knows.

Spacing does not matter to the grammar, so it cannot tell where an unknown word ends. Here a word
is what stands between spaces, less its particle, and the text is read again with that as a noun.
"""

from collections.abc import Callable

from robot_agent.language.replies import Objection
from robot_agent.language.syntax.clauses import Clause
from robot_agent.language.words.cursor import Cursor
from robot_agent.language.words.names import Names
from robot_agent.language.words.nouns import is_portable
from robot_agent.language.words.text import PAUSES, Unit, join_units

MAX_NEW_NOUNS = 3
_PARTICLES = ("object", "and", "polite")


def read_with_new_nouns(
    text: list[Unit], names: Names, read: Callable[[Cursor], list[Clause]]
) -> list[Clause]:
    """Parse a text with `read`, trying again with each unknown word taken as a noun.

    Raises the first attempt's Objection, unless each new noun is plainly an object.
    """
    marked: dict[str, bool] = {}
    first: Objection | None = None
    for _ in range(MAX_NEW_NOUNS + 1):
        try:
            clauses = read(cursor := Cursor(text, names))
        except Objection as objection:
            first = first or objection
            word = _word_at(text, cursor.at, names)
            noun = _without_particle(word, names)
            if objection.reply not in ("unknown_word", "unclear") or noun in marked:
                break
            if names.noun(noun) or not is_portable(noun, names.words):
                break
            marked[noun] = noun != word
            names.add_noun(noun)
        else:
            if all(_is_object(noun, marked[noun], clauses, names) for noun in marked):
                return clauses
            break
    assert first
    raise first


def _word_at(text: list[Unit], at: int, names: Names) -> str:
    """Return the word that parsing stopped in, or the next if that is one such as "my"."""
    starts = [index for index, unit in enumerate(text) if not unit.glued]
    start = max((index for index in starts if index <= at), default=0)
    end = min((index for index in starts if index > at), default=len(text))
    word = join_units(text[start:end]).strip("".join(PAUSES))
    return _word_at(text, end, names) if word in names.words.parts and end < len(text) else word


def _without_particle(word: str, names: Names) -> str:
    particles = (each for part in _PARTICLES for each in names.words.phrases[part])
    return min((word.removesuffix(each) for each in particles), key=len)


def _is_object(noun: str, marked: bool, clauses: list[Clause], names: Names) -> bool:
    """Return whether a new noun is plainly the object of a clause.

    Beside another object, a word with no particle is more likely an adverb.
    """
    for clause in (each for each in clauses if each.verb not in ("name", "is")):
        for mention in clause.objects:
            if noun in (nouns := (mention.head, *mention.nouns)):
                listed = any(names.meaning(each, names.site.objects).names for each in nouns)
                return (marked or len(clause.objects) == 1) and not listed
    return False
