"""Payload check: a load that is too heavy may be put down, but not raised or carried about."""

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.safety_reasons import TOO_HEAVY
from kcare_core.config.robot import SafetyConfig
from safety_monitor.geometry.sweep import Sweep
from safety_monitor.situation import Held

DOWNWARDS = 0.5
"""The least share of the tool's way that must be descent."""


def check_payload(sweep: Sweep, held: Held | None, safety: SafetyConfig) -> None:
    """Raise Failure if the load is too heavy and the motion does not lower it."""
    way = sweep.tool[-1] - sweep.tool[0]
    if held and held.mass > safety.max_payload and -way[2] < DOWNWARDS * np.linalg.norm(way):
        raise Failure(
            Code.UNSAFE,
            f"{TOO_HEAVY}: it weighs {held.mass:.1f} kg, over the limit of"
            f" {safety.max_payload:g} kg, and may only be lowered",
        )
