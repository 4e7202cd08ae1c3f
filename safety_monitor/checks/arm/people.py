"""Checks of the arm near people: it slows down, stops while they walk by, and avoids contact."""

import numpy as np

from kcare_core.config.robot import SLOW_WITHIN_M, SafetyConfig
from kcare_core.geometry import Array
from safety_monitor.checks.caps import Cap, approach, cap
from safety_monitor.geometry.shape import squared_distances
from safety_monitor.geometry.sweep import GLANCING, Sweep
from safety_monitor.senses.legs import BODY_M, COLUMN_M
from safety_monitor.situation import WALKING_M_S, People, Situation

REACTION_S, BRAKING_M_S2 = 0.35, 1.0
MARGIN_M, HEAD_MARGIN_M = 0.03, 0.2
WITHIN_M = 0.07
"""How far beyond a margin the points of a person are looked for."""
CREEP_M_S = 0.015
"""The speed allowed where a person may be, but is not seen.

A touch this slow does no harm, and the force limit ends it.
"""
RESTING_WITHIN_M = 0.45
"""The arm is slow this near to someone who may be on a bed or a seat."""
DEPARTED_M = 1.0
BETWEEN_M, CLOSING = 0.08, 1e-4
NO_FORCE_SENSING_SHARE = 0.7
"""An arm that feels no force keeps this share of its speed near people, and never creeps on."""


def distance(sweep: Sweep, places: Array) -> float:
    """Return the horizontal distance from the moving parts now to the nearest of `places`.

    `places` is (n, 2) or (n, 3).
    """
    squares = squared_distances(sweep.balls[0, :, :2], places[:, :2]).min(axis=1, initial=np.inf)
    return float((np.sqrt(np.abs(squares)) - sweep.radii).min())


def near_person(sweep: Sweep, people: People) -> bool:
    """Whether the arm is near enough to a person to have to slow down."""
    seen = min(distance(sweep, people.legs), distance(sweep, people.points))
    return seen < SLOW_WITHIN_M or distance(sweep, people.resting) < RESTING_WITHIN_M


def limit_near_people(
    sweep: Sweep, people: People, safety: SafetyConfig, feels: bool = True
) -> list[Cap]:
    """Return the speed caps for a sweep of the arm that is `near_person`.

    `feels` says whether the arm senses force.
    """
    speed = safety.near_tool_speed * (1 if feels else NO_FORCE_SENSING_SHARE)
    room = distance(sweep, people.legs[people.walking]) - BODY_M - WALKING_M_S * REACTION_S
    walking = max(room, 0) / WALKING_M_S * BRAKING_M_S2
    seen = sweep.gaps(people.points[people.fresh], MARGIN_M + WITHIN_M)
    earlier = sweep.gaps(people.points[~people.fresh], MARGIN_M + WITHIN_M)
    heads = sweep.gaps(people.points[people.heads], HEAD_MARGIN_M + WITHIN_M)
    columns = sweep.column_gaps(np.vstack([people.columns, people.resting]), COLUMN_M / 2, WITHIN_M)
    return [
        cap(sweep.tool_speeds, speed, "a person is near"),
        cap(sweep.speeds, 2 * speed, "a person is near"),
        cap(sweep.speeds, walking, "a person is moving beside the arm"),
        approach(sweep, seen, MARGIN_M, 0.0, "a person is in the arm's way"),
        approach(sweep, heads, HEAD_MARGIN_M, 0.0, "a person's head is in the arm's way"),
        approach(sweep, earlier, MARGIN_M, CREEP_M_S * feels, "a person was in the arm's way"),
        approach(sweep, columns, 0.0, CREEP_M_S * feels, "a person may be in the arm's way"),
    ]


def limit_near_pets(sweep: Sweep, people: People, safety: SafetyConfig) -> list[Cap]:
    """Return caps that slow the tool near what may be a pet.

    A sleeping pet cannot be told from an object. Just after one has left its place, the tool may
    only rise.
    """

    def near(points: Array, metres: float) -> bool:
        return bool((squared_distances(sweep.tool[[0, -1]], points) < metres**2).any())

    caps = []
    if near(people.pets, RESTING_WITHIN_M) or near(people.departed_lately, DEPARTED_M):
        caps.append(cap(sweep.tool_speeds, safety.near_tool_speed, "a pet may be near"))
    if near(people.departed, DEPARTED_M):
        caps.append(cap(_unless_rising(sweep), 0.0, "a pet may have come under the arm"))
    return caps


def limit_near_hand_at_load(sweep: Sweep, situation: Situation) -> list[Cap]:
    """Return a cap that lets the load rise off a person's hand, and only creep any other way.

    It applies to a sweep that is `near_person`. What is seen at the load may be a part of it,
    unless more of the person is seen beside it.
    """
    people, touched = situation.people, situation.held and situation.held.touched
    if not touched or sweep.gaps(people.points[people.fresh], 1.0)[0, sweep.load] > WITHIN_M:
        return []
    speed = CREEP_M_S * situation.feels
    return [cap(_unless_rising(sweep), speed, "a person's hand is at the load")]


def _unless_rising(sweep: Sweep) -> Array:
    """Return the tool's speeds without their upward part."""
    steps = np.minimum(np.diff(sweep.tool, axis=0), (np.inf, np.inf, 0))
    return np.asarray(np.linalg.norm(steps, axis=1) / sweep.step_s - GLANCING * sweep.tool_speeds)


def keep_open(sweep: Sweep, situation: Situation) -> list[Cap]:
    """Return a cap that stops an empty gripper from closing on what may be a person's finger.

    That is anything at the fingers that stands on no place.
    """
    loose = np.vstack([situation.people.points, situation.obstacles, situation.handed])
    between = (np.linalg.norm(loose - sweep.tool[0], axis=1) < BETWEEN_M).any()
    first, last = sweep.path.positions[[0, -1], 0]
    if between and last < first - CLOSING and not situation.held:
        return [cap(np.ones_like(sweep.speeds), 0.0, "a person's finger may be in the gripper")]
    return []


def limit_fingers_near_people(sweep: Sweep, people: People) -> list[Cap]:
    """Return a cap that slows the gripper's fingers near a person.

    It never stops them, since they must be able to let go of what a person has taken.
    """
    gaps = sweep.gaps(people.points, MARGIN_M + WITHIN_M)
    return [approach(sweep, gaps, MARGIN_M / 2, CREEP_M_S, "a person is at the fingers")]
