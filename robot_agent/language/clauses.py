"""Cutting a text into clauses, whether or not the grammar can read them."""

from robot_agent.language.syntax.mentions import VERBS
from robot_agent.language.words.cursor import kind
from robot_agent.language.words.text import PAUSES, Unit, units
from robot_agent.language.words.vocabulary import Vocabulary

ORDERS = frozenset(VERBS) - {"come", "unable", "harm"}
SHORTEST = 2
"""A conjunction or an order begins a clause once the last has so many units."""


def clauses(text: str, words: Vocabulary) -> list[list[Unit]]:
    """A recogniser writes no commas, so a conjunction and the verb of an order part them too."""
    found: list[list[Unit]] = [[]]
    pieces, inside = units(text), 0
    for at, unit in enumerate(pieces):
        if unit.text in PAUSES:
            found.append([])
            continue
        if at >= inside and not words.verb_last:
            length, parts = next(words.spans(pieces, at), (1, ()))
            inside, begins = at + length, {"and", "reason", *ORDERS}.intersection(map(kind, parts))
            if begins and len(found[-1]) >= SHORTEST:
                found.append([])
        found[-1].append(unit)
    return [clause for clause in found if clause]
