"""Unseen space is not free: the base creeps unless it can stop on what the senses have shown."""

import math

from kcare_core.config.robot import Safety
from safety_monitor.checks.bounds import Bound, at_most
from safety_monitor.rim import Rim
from safety_monitor.situation import Situation


def creep_unseen(rim: Rim, situation: Situation, safety: Safety) -> list[Bound]:
    if situation.echoless:
        creep = safety.creep_speed
        return [at_most(creep, creep, creep / rim.reach, "a part of the scan has no echoes")]
    ahead, behind = (
        max(seen / rim.stopping_s, safety.creep_speed) for seen in situation.seen_floor
    )
    return [at_most(ahead, behind, math.inf, "the floor there has not been seen")]
