"""Finding the things that a text says are hot, whether or not the grammar can read it."""

from collections.abc import Iterator, Sequence

from kcare_core.home.hazards import speaks_of_heat
from robot_agent.language.clauses import clauses
from robot_agent.language.words.names import Names
from robot_agent.language.words.text import Unit, plain
from robot_agent.language.words.vocabulary import things

LONGEST_NOUN = 5


def said_to_be_hot(text: str, names: Names) -> list[str]:
    """Return the objects in each clause that speaks of heat.

    A clause that names nothing, such as "it's scalding", is about any vessel in the other clauses.
    """
    read = [(plain(each), [*_objects(each, names)]) for each in clauses(text, names.words)]
    vessels = [name for _, found in read for name in found if names.site.item(name).spills]
    hot = (name for said, found in read if speaks_of_heat(said) for name in found or vessels)
    return list(dict.fromkeys(hot))


def _objects(clause: Sequence[Unit], names: Names) -> Iterator[str]:
    """Yield the listed objects that a clause names, and the unlisted things that can be carried."""
    for start in (at for at, unit in enumerate(clause) if not unit.glued):
        ends = range(min(start + LONGEST_NOUN, len(clause)), start, -1)
        nouns = (names.noun("".join(unit.text for unit in clause[start:end])) for end in ends)
        if noun := next(filter(None, nouns), ""):
            meaning, thing = names.meaning(noun, names.site.objects), names.thing(noun)
            if meaning.names and meaning.sure:
                yield from meaning.names
            elif thing and things()[thing].portable:
                yield thing
