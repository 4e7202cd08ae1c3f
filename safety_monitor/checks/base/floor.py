"""Checks of the floor: the head looks at it first, and the base creeps where it is unseen."""

import math

from kcare_core.config.robot import SafetyConfig
from safety_monitor.checks.bounds import Bound, at_most
from safety_monitor.geometry.footprint import Footprint
from safety_monitor.situation import Situation

LOOKING = "the head looks at the floor first"
TOUCH_M_S = 0.015
"""If the head cannot look, the base may still leave at this speed."""
UNBUMPERED_SHARE = 0.4
"""A base that has no bumper keeps this share of `creep_speed`."""


def look_first(
    footprint: Footprint, situation: Situation, safety: SafetyConfig, waiting: bool
) -> list[Bound]:
    """Return a bound that holds the base until the head has looked at the floor around it.

    A look ahead is enough to drive forwards only with a bumper. With none, the part ahead that the
    robot's own arm hides must be seen from the sides.
    """
    if situation.looked == "around":
        return []
    speed = 0.0 if waiting else TOUCH_M_S
    ahead = math.inf if situation.looked == "ahead" and safety.bumpers else speed
    return [at_most(ahead, speed, speed / footprint.reach, LOOKING)]


def creep_unseen(footprint: Footprint, situation: Situation, safety: SafetyConfig) -> list[Bound]:
    """Return a bound under which the base creeps, unless it can stop on floor that it has seen."""
    creep = safety.creep_speed * (1 if safety.bumpers else UNBUMPERED_SHARE)
    if situation.echoless:
        return [at_most(creep, creep, creep / footprint.reach, "a part of the scan has no echoes")]
    ahead, behind = (max(seen / footprint.stopping_s, creep) for seen in situation.seen_floor)
    return [at_most(ahead, behind, math.inf, "the floor there has not been seen")]
