"""Finding the things that a text says are hot or poisonous, even if the grammar cannot read it."""

from collections.abc import Iterator, Sequence

from kcare_core.home.hazards import is_poison, warns_of
from robot_agent.language.clauses import clauses
from robot_agent.language.words.names import Names
from robot_agent.language.words.text import Unit, plain
from robot_agent.language.words.vocabulary import things

LONGEST_NOUN = 5


def things_said_to_be(hazard: str, text: str, names: Names) -> list[str]:
    """Return the objects in each clause that warns of a hazard, other than a poison itself.

    A clause that names nothing, such as "it's scalding", is about any vessel in the other clauses.
    """
    read = [(plain(each), [*_objects(each, names)]) for each in clauses(text, names.words)]
    vessels = [name for _, found in read for name in found if names.site.item(name).spills]
    meant = (found or vessels for said, found in read if hazard in warns_of(said))
    return list(dict.fromkeys(name for some in meant for name in some))


def _objects(clause: Sequence[Unit], names: Names) -> Iterator[str]:
    """Yield the listed objects that a clause names, and the unlisted things that can be carried."""
    start = 0
    while start < len(clause):
        ends = range(min(start + LONGEST_NOUN, len(clause)), start, -1)
        for end in ends if not clause[start].glued else ():
            if is_poison(plain(clause[start:end])):
                break
            if noun := names.noun("".join(unit.text for unit in clause[start:end])):
                yield from _meant(noun, names)
                break
        else:
            end = start + 1
        start = end


def _meant(noun: str, names: Names) -> Sequence[str]:
    meaning, thing = names.meaning(noun, names.site.objects), names.thing(noun)
    if meaning.names and meaning.sure:
        return meaning.names
    return [thing] if thing and things()[thing].portable else []
