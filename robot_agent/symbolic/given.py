"""Validation of the goals that a client gives in place of words."""

from collections.abc import Sequence

from kcare_core.codes import Code, Failure
from kcare_core.comms.atom_text import spell
from kcare_core.comms.messages import DAY, HOME, Atom
from kcare_core.config.site import Site
from kcare_core.declaration import MAX_SAID, free_text
from kcare_core.home.rooms import room_names
from kcare_core.home.unlisted import is_unlisted

MAX_GOALS = 100
HINTS = ("expected", "unlocated", "prefers")
"""The predicates that state something about the world, and are not goals."""


def is_build(site: Site, atoms: Sequence[Atom]) -> bool:
    """Whether all the goals say what stands on what, and one thing stands on another."""
    goals = [atom for atom in atoms if atom[0] not in HINTS]
    standing = all(goal[0] == "on" and len(goal) == 3 for goal in goals)
    return standing and any(goal[2] in site.objects for goal in goals)


def check_goals(site: Site, atoms: Sequence[Atom]) -> None:
    """Raise Failure unless each goal names entries of the right kinds. Objects may be unlisted."""
    if len(atoms) > MAX_GOALS:
        raise Failure(Code.BAD_INPUT, f"more than {MAX_GOALS} goals")
    unlisted = {name for atom in atoms for name in atom[1:2] if is_unlisted(site, name)}
    things, places, people = {*site.objects, *unlisted}, {*site.places}, {*site.people}
    forms: dict[str, tuple[set[str] | None, ...]] = {
        "on": (things, places | things if is_build(site, atoms) else places),
        "in": (things, places),
        **dict.fromkeys(("holding", "unlocated", "prefers"), (things,)),
        **dict.fromkeys(("open", "closed", "wiped", "switched_on", "switched_off"), (places,)),
        "delivered": (things, people),
        "expected": (things, {*site.locations}),
        "found": (things | people,),
        "robot_at": (places | people,),
        "told": (people, None),
        "heard": (people, {free_text(a[-1][:MAX_SAID]) for a in atoms if a[-1].strip()}),
        **dict.fromkeys(("well", "followed"), (people,)),
        "cleared": (places,),
        "tidied": ({HOME},),
        "summarised": ({DAY},),
        "in_room": ({*room_names(site)},),
    }
    for atom in atoms:
        form = forms.get(atom[0], ())
        fits = (names is None or name in names for name, names in zip(atom[1:], form, strict=False))
        if not (form and len(form) == len(atom[1:]) and all(fits)):
            raise Failure(Code.BAD_INPUT, f"{spell(atom)[:200]} is no goal in this site")
    if is_build(site, atoms):
        _check_build(site, [atom for atom in atoms if atom[0] not in HINTS])


def _check_build(site: Site, goals: Sequence[Atom]) -> None:
    free, placed = set[str](), set[str]()
    for goal in goals:
        _, name, base = goal
        if name in placed:
            raise Failure(Code.BAD_INPUT, f"a build gives the {name} two places")
        if base not in free and site.kind(base) != "surface":
            needs = "a surface, or a thing that an earlier goal puts on one and that is still bare"
            raise Failure(Code.BAD_INPUT, f"{spell(goal)}: a build needs {needs}")
        placed.add(name)
        free = free - {base} if base in free else free | {name}
