"""Splitting of a long request's goals at the points where another robot could take over."""

from collections.abc import Sequence

from kcare_core.comms.messages import Atom
from kcare_jobs.store.fleet import JobPart

_PREPARING = ("holding", "robot_at", "found", "open")
"""Goals that the next goal relies on: it needs the same robot, or the drawer as it was left."""


def parts_of(text: str, goals: Sequence[Atom], hints: Sequence[Atom]) -> tuple[JobPart, ...]:
    """Split the goals into parts with their hints. Return () if there would be only one part."""
    groups: list[list[Atom]] = []
    for goal in goals:
        acts = [atom for atom in groups[-1] if atom[0] != "told"] if groups else []
        closing = goal[0] in ("told", "robot_at", "closed")
        if not groups or (acts and acts[-1][0] not in _PREPARING and not closing):
            groups.append([])
        groups[-1].append(goal)
    parts, left = [], list(hints)
    for number, group in enumerate(groups if groups[1:] else (), 1):
        # Where an object was said to be holds only until a part has moved it.
        own = [hint for hint in left if any(hint[1] in goal[1:] for goal in group)]
        left = [hint for hint in left if hint not in own]
        subject = next(goal[1] for goal in group if goal[0] != "told")
        parts.append(JobPart(f"{text} ({number}/{len(groups)}: {subject})", (*own, *group)))
    return tuple(parts)
