"""The registry of skills: the built-in ones, and those that other packages provide."""

import re
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.declaration import SkillDeclaration
from kcare_core.text.names import choices, fold
from kcare_skills.skill import Skill
from kcare_skills.skills import (
    accompanying,
    driving,
    joints,
    looking,
    opening,
    resting,
    summarising,
    switching,
    tidying,
    visiting,
)
from kcare_skills.skills.find import Find
from kcare_skills.skills.move import Move
from kcare_skills.skills.pick import Pick
from kcare_skills.skills.place import PlaceSkill
from kcare_skills.skills.place_at import PlaceAt, Stack
from kcare_skills.skills.wipe import Wipe

ENTRY_POINTS = "kcare.skills"
_BUILT_IN: tuple[type[Skill], ...] = (
    Move,
    *accompanying.SKILLS,
    *driving.SKILLS,
    Find,
    *looking.SKILLS,
    Pick,
    PlaceSkill,
    PlaceAt,
    Stack,
    *opening.SKILLS,
    Wipe,
    *tidying.SKILLS,
    *switching.SKILLS,
    *visiting.SKILLS,
    summarising.SendSummary,
    *joints.SKILLS,
    *resting.SKILLS,
)
_TAKEN = ("run", "list", "observe", "control")
"""The names under `skills/` that other endpoints use, and that no skill may have."""


@cache
def skills() -> dict[str, type[Skill]]:
    """Return every skill class by name. Raises ConfigError for an unusable entry point."""
    found = {skill.declaration.name: skill for skill in _BUILT_IN}
    for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name):
        skill = _load(point)
        name = skill.declaration.name
        if name in (*found, *_TAKEN) or not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name):
            raise _bad(point, f"'{name}' is taken, or is not a lower-case name")
        found[name] = skill
    return found


def declarations() -> list[SkillDeclaration]:
    """Return the declaration of every skill."""
    return [skill.declaration for skill in skills().values()]


def skill_named(name: str) -> type[Skill]:
    """Return the skill class with this name. Raises Failure with BAD_INPUT if there is none."""
    for known, skill in skills().items():
        if fold(known) == fold(name):
            return skill
    raise Failure(
        Code.BAD_INPUT, f"unknown skill '{name[:80]}'; valid choices: {choices(skills())}"
    )


def _load(point: EntryPoint) -> type[Skill]:
    try:
        skill = point.load()
    except Exception as error:  # Another package's import can raise anything.
        raise _bad(point, repr(error)) from error
    if not (isinstance(skill, type) and issubclass(skill, Skill) and hasattr(skill, "declaration")):
        raise _bad(point, "it is not a subclass of Skill with a declaration")
    return skill


def _bad(point: EntryPoint, problem: str) -> ConfigError:
    return ConfigError(f"the {ENTRY_POINTS} entry point {point.name} = {point.value}: {problem}")
