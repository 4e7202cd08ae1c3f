"""Uniform-cost search for the cheapest steps to each goal in turn."""

import heapq
import itertools
from collections.abc import Sequence

from kcare_core.codes import Code, Failure
from kcare_core.comms.atom_text import spell
from kcare_core.comms.messages import Atom, Step
from kcare_core.config.site import SHELVED
from kcare_core.home.unlisted import is_unlisted
from robot_agent.symbolic.gate import Gate, State, ground, outcome, with_unlocated

MAX_EXPANSIONS = 5000


def search(gate: Gate, state: State, goals: Sequence[Atom]) -> list[Step]:
    """Return the cheapest steps to each goal in turn.

    Raises Failure with REFUSED, and the reason, if the skills cannot reach a goal.
    """
    steps: list[Step] = []
    for goal in goals:
        more, state = _search(gate, with_unlocated(gate.site, state, goal[1:2]), goal)
        steps += more
    return steps


def _search(gate: Gate, start: State, goal: Atom) -> tuple[list[Step], State]:
    names = _relevant(gate, start, goal)
    moves = [
        (Step(skill.name, operator.inputs.format_map(binding)), operator, binding)
        for skill in gate.skills.values()
        for operator in skill.operators
        for binding in gate.bindings(operator, names, {})
        if all(gate.serves(atom, [goal], start) for atom in ground(operator.adds, binding))
    ]
    order, seen = itertools.count(), set[State]()
    frontier = [(0.0, next(order), start, list[Step]())]
    while frontier and len(seen) < MAX_EXPANSIONS:
        cost, _, state, steps = heapq.heappop(frontier)
        if goal in state:
            return steps, state
        if state in seen:
            continue
        seen.add(state)
        taken = set()
        for step, operator, binding in moves:
            # Like the gate, read a step by the first of its operators that applies.
            if step not in taken and state.issuperset(ground(operator.requires, binding)):
                taken.add(step)
                after = outcome(operator, binding, state)
                heapq.heappush(frontier, (cost + operator.cost, next(order), after, [*steps, step]))
    raise Failure(Code.REFUSED, _why_not(gate, start, goal))


def _relevant(gate: Gate, state: State, goal: Atom) -> list[str]:
    """Return only the names that one goal may need, so that a large site plans as fast."""
    site = gate.site
    held = [atom[1] for atom in sorted(state) if atom[0] == "holding"]
    names = [*goal[1:], *held]
    if goal[0] == "wiped":
        names += [atom[1] for atom in sorted(state) if atom[0] == "wipes"]
    names += [atom[2] for atom in sorted(state) if atom[0] == "expected" and atom[1] in names]
    if held:
        homes = (*(site.item(name).at for name in held), *site.places)
        names += [place for place in homes if place and site.kind(place) == "surface"][:1]
    known = {name for name, _ in site.entries()}
    known |= {goal[-1]} if goal[0] in ("heard", "in_room") else set()
    return [name for name in dict.fromkeys(names) if name in known or is_unlisted(site, name)]


def _why_not(gate: Gate, state: State, goal: Atom) -> str:
    where = [atom[2] for atom in state if atom[:2] == ("expected", goal[1])]
    if goal[0] == "wiped" and not any(atom[0] == "wipes" for atom in state):
        return "The site has no object with `wipes: true` to wipe with."
    for place in where:
        if gate.site.kind(place) not in SHELVED:
            return f"I cannot take the {goal[1]} back from {place}."
    return f"None of my skills leads to {spell(goal)}."
