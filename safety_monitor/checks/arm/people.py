"""The arm beside people: slow near them, still while they walk by, and short of contact."""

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
"""Beyond a margin."""
CREEP_M_S = 0.015
"""Where a person only may be. A touch this slow does no harm, and the force limit ends it."""
RESTING_WITHIN_M = 0.45
"""The arm is slow this near to someone who may be on a bed or a seat."""
DEPARTED_M = 1.0
BETWEEN_M, CLOSING = 0.08, 1e-4
UNFEELING_SHARE = 0.7
"""An arm that feels no force keeps this share of its speed near people, and never creeps on."""


def distance(sweep: Sweep, places: Array) -> float:
    """From above, between the parts as they are now and the nearest of `places` (n, 2 or 3)."""
    squares = squared_distances(sweep.balls[0, :, :2], places[:, :2]).min(axis=1, initial=np.inf)
    return float((np.sqrt(np.abs(squares)) - sweep.radii).min())


def near_person(sweep: Sweep, people: People) -> bool:
    seen = min(distance(sweep, people.legs), distance(sweep, people.points))
    return seen < SLOW_WITHIN_M or distance(sweep, people.resting) < RESTING_WITHIN_M


def spare_people(
    sweep: Sweep, people: People, safety: SafetyConfig, feels: bool = True
) -> list[Cap]:
    """For a sweep of the arm that is `near_person`."""
    speed = safety.near_tool_speed * (1 if feels else UNFEELING_SHARE)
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


def spare_pets(sweep: Sweep, people: People, safety: SafetyConfig) -> list[Cap]:
    """One that sleeps cannot be told from an object. Once it has gone, the tool may only rise."""

    def near(points: Array, metres: float) -> bool:
        return bool((squared_distances(sweep.tool[[0, -1]], points) < metres**2).any())

    caps = []
    if near(people.pets, RESTING_WITHIN_M) or near(people.departed_lately, DEPARTED_M):
        caps.append(cap(sweep.tool_speeds, safety.near_tool_speed, "a pet may be near"))
    if near(people.departed, DEPARTED_M):
        caps.append(cap(_unless_rising(sweep), 0.0, "a pet may have come under the arm"))
    return caps


def spare_hand_at_load(sweep: Sweep, situation: Situation) -> list[Cap]:
    """For the same sweep. The load may rise off a hand, and only creeps any other way.

    What is at the load may be a part of it, unless more of the person is seen beside it.
    """
    people, touched = situation.people, situation.held and situation.held.touched
    if not touched or sweep.gaps(people.points[people.fresh], 1.0)[0, sweep.load] > WITHIN_M:
        return []
    speed = CREEP_M_S * situation.feels
    return [cap(_unless_rising(sweep), speed, "a person's hand is at the load")]


def _unless_rising(sweep: Sweep) -> Array:
    """The tool's speeds, less their upward part."""
    steps = np.minimum(np.diff(sweep.tool, axis=0), (np.inf, np.inf, 0))
    return np.asarray(np.linalg.norm(steps, axis=1) / sweep.step_s - GLANCING * sweep.tool_speeds)


def keep_open(sweep: Sweep, situation: Situation) -> list[Cap]:
    """What is at the fingers and stands on no place may be a person's finger."""
    loose = np.vstack([situation.people.points, situation.obstacles, situation.handed])
    between = (np.linalg.norm(loose - sweep.tool[0], axis=1) < BETWEEN_M).any()
    first, last = sweep.path.positions[[0, -1], 0]
    if between and last < first - CLOSING and not situation.held:
        return [cap(np.ones_like(sweep.speeds), 0.0, "a person's finger may be in the gripper")]
    return []


def spare_hands(sweep: Sweep, people: People) -> list[Cap]:
    """For the fingers, which must be able to let go of what a person has taken."""
    gaps = sweep.gaps(people.points, MARGIN_M + WITHIN_M)
    return [approach(sweep, gaps, MARGIN_M / 2, CREEP_M_S, "a person is at the fingers")]
