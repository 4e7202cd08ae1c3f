"""Checks for a gripper that holds the handle of a drawer or a door."""

import numpy as np

from kcare_core.codes import Code, Failure
from safety_monitor.checks.caps import Cap, cap
from safety_monitor.geometry.shape import squared_distances
from safety_monitor.geometry.sweep import Sweep
from safety_monitor.situation import ON_TRACK_M, Held, People

SPEED_M_S = 0.09
BODY_M, LEG_M, ABOVE_M = 0.06, 0.18, 0.2
"""The clearance kept to a body and to legs, and how high over a drawer a body still counts."""


def keep_to_track(sweep: Sweep, held: Held | None) -> list[Cap]:
    """Return a speed cap while a handle is held. Raises Failure if the tool leaves its track."""
    if held is None or held.track is None:
        return []
    away = squared_distances(sweep.tool, held.track).min(axis=1)
    if np.any((away[1:] > ON_TRACK_M**2) & (np.diff(away) > 0)):
        raise Failure(Code.UNSAFE, "the gripper would force the handle out of its way")
    return [cap(sweep.tool_speeds, SPEED_M_S, "the gripper holds a handle")]


def stop_for_people_at_front(sweep: Sweep, held: Held | None, people: People) -> list[Cap]:
    """Return a cap that stops the tool while anyone is at the held drawer or door.

    It could pinch them when it shuts, and strike them when it opens.
    """
    if held is None or held.front is None or held.track is None:
        return []
    along = squared_distances(sweep.tool[-1:], held.track).argmin()
    moving = held.front.outside(along / (len(held.track) - 1))
    low = people.points[people.fresh & (people.points[:, 2] < moving.top + ABOVE_M)]
    at_body = (moving.footprint_distance(low) < BODY_M).any()
    if at_body or (moving.footprint_distance(people.legs) < LEG_M).any():
        return [cap(sweep.tool_speeds, 0.0, "a person is at the drawer or the door")]
    return []
