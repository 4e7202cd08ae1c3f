"""The parts of prompts that describe a planning problem, and the skills from their declarations."""

import json

from kcare_core.comms.atom_text import spell
from kcare_core.declaration import SkillDeclaration
from robot_agent.planners.protocol import Problem

HISTORY = 8
_UNSAID = (
    "seen",
    "handed",
    "perhaps_handed",
    "withheld",
    "allowed",
    "prefers",
    "taught",
    "came_from",
)


def usable(problem: Problem) -> list[SkillDeclaration]:
    """Return the skills whose effects are declared, so that the gate can follow them."""
    return [skill for skill in problem.gate.skills.values() if skill.operators]


def rule(skill: SkillDeclaration) -> str:
    """Return a skill's summary, with the preconditions and effects of its first operator."""
    first = skill.operators[0]
    needs = f" Needs {', '.join(map(spell, first.requires))}." if first.requires else ""
    return f"{skill.summary}{needs} Gives {', '.join(map(spell, first.adds))}."


def situation(problem: Problem) -> str:
    """Return the state, history and goals as JSON, so that no name can pass for an instruction."""
    context, site = problem.context, problem.gate.site
    wanted = {name for goal in problem.goals for name in goal[1:]}
    wanted |= {atom[1] for atom in problem.state if atom[0] in ("holding", "wipes")}
    facts = (a for a in sorted(problem.state) if a[0] not in _UNSAID)
    told = {
        "lessons": context.lessons,
        "so_far": context.history[-HISTORY:],
        "state": [a for a in facts if not a[1:] or a[1] in wanted or site.kind(a[1]) != "object"],
        "just_now": context.event,
        "goals": problem.goals,
    }
    return json.dumps({key: value for key, value in told.items() if value}, ensure_ascii=False)
