"""Cutting a text into clauses, whether or not the grammar can read them."""

from robot_agent.language.syntax.mentions import VERBS
from robot_agent.language.words.cursor import kind
from robot_agent.language.words.text import PAUSES, Unit, units
from robot_agent.language.words.vocabulary import Vocabulary

ORDERS = frozenset(VERBS) - {"come", "unable", "harm"}
SHORTEST = 2
"""How many units a clause needs before a conjunction or an order can begin a new one."""


def clauses(text: str, words: Vocabulary) -> list[list[Unit]]:
    """Split a text at punctuation, at conjunctions and at the verbs of orders.

    Punctuation is not enough, since a speech recogniser writes no commas.
    """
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
