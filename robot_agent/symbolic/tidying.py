"""Tidying goals: closing a drawer that a request needed opened, and returning a used cloth."""

from collections.abc import Sequence

from kcare_core.comms.messages import Atom
from kcare_core.config.site import CLOSABLE, SHELVED, Site
from robot_agent.symbolic.gate import State


def with_tidying(site: Site, state: State, goals: Sequence[Atom]) -> list[Atom]:
    """Return the goals with tidying goals added, before any final drive.

    What was already open is left open. A request that ends with something held gets no tidying, as
    the hand is full.
    """
    goals = [goal for goal in goals if goal[0] != "told"]  # The reply fulfils these.
    work = max((i + 1 for i, goal in enumerate(goals) if goal[0] != "robot_at"), default=0)
    if not work or goals[work - 1][0] == "holding":
        return list(goals)
    homes = {atom[1]: atom[2] for atom in sorted(state) if atom[0] == "expected"}
    moved = [goal[1] for goal in goals if site.kind(goal[1]) == "object"]
    tidying: list[Atom] = []
    cloths = [name for name, item in site.objects.items() if item.wipes]
    for goal in goals:
        if goal[0] == "wiped" and len(cloths) == 1 and cloths[0] not in moved:
            home = homes.get(cloths[0], goal[1])
            home = home if site.kind(home) in SHELVED else goal[1]
            tidying.append(("in" if site.kind(home) in CLOSABLE else "on", cloths[0], home))
            moved.append(cloths[0])
    places = [*(homes.get(name, "") for name in moved), *(g[2] for g in goals if g[0] == "in")]
    for place in dict.fromkeys(places):
        asked = ("open", place) in goals or goals[work - 1] == ("closed", place)
        if site.kind(place) in CLOSABLE and not asked and ("ajar", place) not in state:
            tidying.append(("closed", place))
    return [*goals[:work], *tidying, *goals[work:]]
