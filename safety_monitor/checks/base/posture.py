"""Check that slows the base with the arm out, the lift high or too heavy a load.

The base stands still while the gripper holds a handle.
"""

import numpy as np

from kcare_core.comms.safety_reasons import ASSISTING, TOO_HEAVY
from kcare_core.config.robot import SafetyConfig
from safety_monitor.checks.bounds import Bound, at_most
from safety_monitor.geometry.footprint import Footprint
from safety_monitor.situation import ASSISTING_SHARE, Held

OUT_M, RISE_M = (0.05, 0.35), (0.15, 0.45)
"""The ranges of the arm's reach and rise over which the speed falls to OUT_SHARE and RISE_SHARE."""
OUT_SHARE, RISE_SHARE, OVERLOADED_SHARE = 0.3, 0.5, 0.1


def slow_for_posture(
    footprint: Footprint, held: Held | None, safety: SafetyConfig, assisting: bool = False
) -> list[Bound]:
    if held and held.track is not None:
        return [at_most(0, 0, 0, "the gripper holds a handle")]
    base, overloaded = footprint.base, held is not None and held.mass > safety.max_payload
    share, reason = min(
        (np.interp(footprint.reach - base.radius, OUT_M, (1, OUT_SHARE)), "the arm is out"),
        (np.interp(footprint.rise, RISE_M, (1, RISE_SHARE)), "the arm is high"),
        (OVERLOADED_SHARE if overloaded else 1, TOO_HEAVY),
        *[(ASSISTING_SHARE, ASSISTING)] * assisting,
    )
    speed = share * base.max_speed
    return [at_most(speed, speed, share * base.max_turn_rate, reason)]
