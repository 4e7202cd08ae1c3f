"""The symbolic gate. No step reaches a skill without passing it, whoever wrote the step."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from string import Formatter

from kcare_core.codes import Code, Failure
from kcare_core.comms.atom_text import spell
from kcare_core.comms.messages import VISITS, Atom, Step
from kcare_core.config.site import SHELVED, Site
from kcare_core.declaration import ANY, Operator, SkillDeclaration
from kcare_core.home.unlisted import is_unlisted
from kcare_core.text.names import choices
from robot_agent.symbolic.restrictions import check_handovers

State = frozenset[Atom]
Binding = Mapping[str, str]
_ONLY_IF_ASKED = (
    *("switched_on", "switched_off", "wiped", "cleared", "tidied"),
    *("in_room", "followed", "summarised", *VISITS),
)
_LOCATING = ("expected", "unlocated", "holding", "on", "in", "delivered")


class Gate:
    """Checks steps against the skills' declared preconditions and effects."""

    def __init__(self, site: Site, declarations: Iterable[SkillDeclaration]) -> None:
        self.site, self.skills = site, {skill.name: skill for skill in declarations}
        self._names = [name for name, _ in site.entries()]

    def check(self, steps: Sequence[Step], state: State, goals: Sequence[Atom]) -> None:
        """Raise Failure unless each step applies in turn, and the goals are reached in order."""
        left = unreached(goals, state)
        for step in steps:
            state = self.admit(step, state, goals)
            left = unreached(left, state)
        if left:
            raise Failure(Code.PRECONDITION, f"the steps do not reach {spell(left[0])}")

    def admit(self, step: Step, state: State, goals: Sequence[Atom]) -> State:
        """Return the state after a step, as `apply` does, but refuse effects that serve no goal."""
        after = self.apply(step, state)
        for effect in sorted(after - state):
            if not self.serves(effect, goals, state):
                problem = f"{step.name} {step.inputs} leads to {spell(effect)}"
                raise Failure(Code.PRECONDITION, f"{problem}, which was not asked for")
        return after

    def serves(self, effect: Atom, goals: Sequence[Atom], state: State) -> bool:
        """Return whether the goals allow an effect.

        To free its hand the robot may put a thing down, but not bin it or give it away.
        """
        if effect in goals:
            return True
        if effect[0] == "holding":
            cloth = ("wipes", effect[1]) in state and any(goal[0] == "wiped" for goal in goals)
            return cloth or any(effect[1] in goal[1:] for goal in goals if goal[0] != "found")
        if effect[0] in ("in", "delivered"):
            return self.site.kind(effect[2]) in SHELVED
        return effect[0] not in _ONLY_IF_ASKED

    def apply(self, step: Step, state: State) -> State:
        """Return the state after a step, by the first operator that applies. Raises Failure."""
        if step.name not in self.skills:
            problem = f"unknown skill '{step.name[:80]}'; valid choices: {choices(self.skills)}"
            raise Failure(Code.BAD_INPUT, problem)
        skill = self.skills[step.name]
        given, missing = skill.bind(step.inputs, self.site), list[list[Atom]]()
        objects = (p.name for p in skill.parameters if "object" in p.kinds and p.name in given)
        state = with_unlocated(self.site, state, (given[name] for name in objects))
        names = [*dict.fromkeys([*self._names, *sorted(_located(state))])]
        for operator in skill.operators:
            if not {field for _, field, *_ in Formatter().parse(operator.inputs) if field} <= {
                *given
            }:
                continue
            for binding in self.bindings(operator, names, given):
                missing.append([a for a in ground(operator.requires, binding) if a not in state])
                if not missing[-1]:
                    check_handovers(self.site, state, ground(operator.adds, binding))
                    return outcome(operator, binding, state)
        fewest: list[Atom] = min(missing, key=len, default=[])
        needs = choices(map(spell, fewest)) if missing else "inputs whose effect is declared"
        raise Failure(Code.PRECONDITION, f"{step.name} {step.inputs} needs {needs}")

    def bindings(
        self, operator: Operator, names: Sequence[str], given: Binding
    ) -> Iterator[Binding]:
        """Yield each way to fill an operator's variables from `names`, keeping the given ones."""
        values = [
            [
                n
                for n in ([given[key]] if key in given else names)
                if not kinds or self.site.kind(n) in kinds
            ]
            for key, kinds in operator.variables.items()
        ]
        for chosen in itertools.product(*values):
            yield dict(zip(operator.variables, chosen, strict=True))


def with_unlocated(site: Site, state: State, names: Iterable[str]) -> State:
    """Return the state with `unlocated` added for each unlisted name of unknown place."""
    new = set(names) - _located(state)
    return state.union(("unlocated", name) for name in new if is_unlisted(site, name))


def _located(state: State) -> set[str]:
    return {atom[1] for atom in state if atom[0] in _LOCATING}


def ground(atoms: Iterable[Atom], binding: Binding) -> list[Atom]:
    """Return the atoms with their variables replaced by the binding's names."""
    return [(name, *(binding.get(key, key) for key in keys)) for name, *keys in atoms]


def outcome(operator: Operator, binding: Binding, state: State) -> State:
    """Return the state after an operator's deletes and adds."""
    gone = ground(operator.deletes, binding)
    kept = (atom for atom in state if not any(_matches(pattern, atom) for pattern in gone))
    return frozenset((*kept, *ground(operator.adds, binding)))


def unreached(goals: Sequence[Atom], state: Iterable[Atom]) -> list[Atom]:
    """Return the goals from the first one that does not hold."""
    return list(itertools.dropwhile(set(state).__contains__, goals))


def _matches(pattern: Atom, atom: Atom) -> bool:
    return len(pattern) == len(atom) and all(
        part in (ANY, value) for part, value in zip(pattern, atom, strict=True)
    )
