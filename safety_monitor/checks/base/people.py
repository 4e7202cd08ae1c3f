"""Checks of the base near people: it slows down, and stops before they can walk into its way."""

import math

import numpy as np

from kcare_core.config.robot import SafetyConfig
from kcare_core.geometry import Array
from safety_monitor.checks.bounds import Bound, at_most, posts_at, posts_up_to, short_of
from safety_monitor.geometry.footprint import Footprint
from safety_monitor.geometry.shape import squared_distances
from safety_monitor.situation import WALKING_M_S, People

FOOT_M = 0.2
"""How far a foot, which is under the scan, may reach from its leg."""
HAND_M = 0.3
"""How far a hand may reach from what is seen of its arm.

A hand that is flat on the floor is too low for depth to show.
"""
PET_M, LOW_PET_M, PET_SPEED_M_S = 0.3, 0.6, 0.18
MARGIN_M = 0.08
REACTION_S = 0.25
"""The time from a person's step until the wheels brake."""


def keep_separation(footprint: Footprint, people: People, safety: SafetyConfig) -> list[Bound]:
    """Return speed bounds that tighten as a person comes nearer, down to zero if they walk."""
    if not len(people.legs) + len(people.points):
        return []
    everyone, walkers = np.vstack([people.legs, people.points[:, :2]]), people.legs[people.walking]
    near = safety.near_base_speed
    ahead, behind, around = (
        max(_speed(footprint, gap), near) for gap in _gaps(footprint, everyone)
    )
    bounds = [at_most(ahead, behind, around / footprint.reach, "a person is near")]
    if len(walkers):
        # The base may still draw away from someone who follows it.
        ahead = _speed(footprint, _gaps(footprint, walkers[walkers[:, 0] > 0])[0])
        behind = _speed(footprint, _gaps(footprint, walkers[walkers[:, 0] <= 0])[1])
        around = _speed(footprint, _gaps(footprint, walkers)[2])
        bounds.append(
            at_most(ahead, behind, around / footprint.reach, "a person is walking nearby")
        )
    return bounds


def slow_for_pets(footprint: Footprint, people: People) -> list[Bound]:
    """Return a bound on the speed towards a pet that is as low as the base, and may jump out."""
    low = people.pets[people.pets[:, 2] < LOW_PET_M]
    x = low[np.hypot(low[:, 0], low[:, 1]) < footprint.base.radius + PET_M, 0]
    ahead, behind = (PET_SPEED_M_S if side.any() else np.inf for side in (x > 0, x < 0))
    return [at_most(ahead, behind, np.inf, "a pet may be near")]


def stop_for_people(footprint: Footprint, people: People, backing_off: bool = False) -> list[Bound]:
    """Return bounds that stop the base short of people.

    The base may creep past someone lying down only while `backing_off`, since their hand may lie
    across a way that passes their arm.
    """
    reason, legs = "a person is in the way", np.hstack([people.legs, 0 * people.legs])
    return [
        short_of(footprint, legs, FOOT_M, reason),
        short_of(footprint, posts_at(people.points), MARGIN_M, reason),
        short_of(
            footprint, posts_at(people.lying), HAND_M, "someone is lying in the way", backing_off
        ),
        short_of(footprint, posts_up_to(people.columns), 0.0, reason),
    ]


def _gaps(footprint: Footprint, places: Array) -> tuple[float, float, float]:
    """Return how far the nearest person is from being ahead of the robot, behind it, and at it."""
    (back, right), (front, left) = footprint.outline
    x, y = places.T
    aside = y - y.clip(right, left)
    reaches = footprint.balls[:, 0]
    ahead, behind = x - reaches.max(initial=front), reaches.min(initial=back) - x
    squares = squared_distances(footprint.balls[:, :2], places).min(axis=1, initial=np.inf)
    arm = (np.sqrt(np.abs(squares)) - footprint.radii).min(initial=np.inf)
    # Someone on the far side has to go round, which counts double.
    ways = (np.maximum(ahead, -2 * ahead), np.maximum(behind, -2 * behind), x - x.clip(back, front))
    first, second, third = (float(np.hypot(way, aside).min(initial=np.inf)) for way in ways)
    if (
        footprint.reach > footprint.base.radius + MARGIN_M
    ):  # An arm that is out leads the way on any side.
        return min(first, arm), min(second, arm), min(third, arm)
    return first, second, min(third, arm)


def _speed(footprint: Footprint, gap: float) -> float:
    """Return the speed from which the base can stop before a person who walks at it arrives."""
    braking, reaction_s = footprint.base.braking, REACTION_S + footprint.base.measured.latency_s
    room = max(gap - FOOT_M - WALKING_M_S * reaction_s, 0)
    lead = WALKING_M_S + braking * reaction_s
    return math.sqrt(lead**2 + 2 * braking * room) - lead
