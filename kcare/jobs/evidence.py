"""Checking a job's goals against a robot's observations and beliefs."""

from collections.abc import Sequence

from kcare_core.comms.messages import Atom
from kcare_core.comms.views import Beliefs
from kcare_core.config.site import Site
from kcare_core.home.unlisted import MINE, is_object
from robot_agent.memory import beliefs as memory
from robot_agent.memory.location import ObjectLocation
from robot_agent.status import GRIPPER

PLACED = ("on", "in", "delivered")
TOLD = ("site", "request")
"""The sources of a belief that are not the robot's own perception."""
_OF_NO_OBJECT = ("told", "heard", "in_room", "tidied", "summarised")


def objects_in(site: Site, atoms: Sequence[Atom]) -> set[str]:
    """Return the names of the objects that the atoms mention, other than in what is said."""
    acts = (atom for atom in atoms if atom[0] not in _OF_NO_OBJECT)
    return {name for atom in acts for name in atom[1:] if is_object(site, name)}


def assumed_state(site: Site, believed: Beliefs) -> set[Atom]:
    """Return the state that the agent would plan from, without asking the busy skills node."""
    beliefs, held = memory.Beliefs(site, 0.0), list[Atom]()
    for each in believed.objects:
        if each.place == GRIPPER:
            held.append(("holding", each.name))
        beliefs.objects[each.name] = ObjectLocation(each.place or None, each.stamp, each.source)
    beliefs.teach([name for name in beliefs.objects if name.startswith(MINE)], 0.0)
    beliefs.ajar = set(believed.ajar)
    return set(beliefs.state(held or [("hand_empty",)], 0.0))


def seen_placed(goal: Atom, believed: Beliefs, since: float) -> bool:
    """Return whether the robot itself has seen the object at the goal's place since `since`."""
    return goal[0] in PLACED and any(
        (each.name, each.place) == goal[1:] and each.stamp >= since and each.source not in TOLD
        for each in believed.objects
    )


def contradicted(
    goals: Sequence[Atom], believed: Beliefs, observed: Sequence[Atom], since: float
) -> Atom | None:
    """Return a goal that should hold at the end and does not, or None.

    A later goal may undo an earlier one.
    """
    acts = [goal for goal in goals if goal[0] != "told"]
    for index, goal in enumerate(acts):
        later = acts[index + 1 :]
        if any(goal[1] in each[1:] for each in later):
            continue
        holds = {
            **dict.fromkeys(
                PLACED, seen_placed(goal, believed, since) and ("holding", goal[1]) not in observed
            ),
            "open": goal[1] in believed.ajar,
            "closed": goal[1] not in believed.ajar,
            **dict.fromkeys(("holding", "robot_at"), goal in observed or bool(later)),
        }
        if not holds.get(goal[0], True):
            return goal
    return None
