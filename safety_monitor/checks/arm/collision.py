"""Collision check of the arm and its load against the robot, the floor, walls and furniture."""

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.config.robot import SafetyConfig
from safety_monitor.checks.caps import Cap, cap
from safety_monitor.geometry.sweep import Sweep

MARGIN_M = 0.003
"""The clearance that is kept, on top of the furniture's own margin.

A part that is already nearer may move away, but no deeper.
"""


def check_collision(sweep: Sweep, safety: SafetyConfig, tracking_error_m: float = 0.0) -> list[Cap]:
    """Return speed caps for parts near an unintended contact. Raises Failure for a collision.

    `tracking_error_m` is how far the arm may be off its commanded path.
    """
    caps = []
    for proximity in sweep.proximities:
        if not proximity.intended:
            gaps = proximity.gaps[:, None] - tracking_error_m
            closing = sweep.closing(gaps)
            if np.any((gaps[1:] + proximity.driven < MARGIN_M) & (closing > 0)):
                raise Failure(Code.UNSAFE, f"{proximity.part} would hit {proximity.other}")
            # What is too near only because the base moves waits for it to pass.
            limits = np.where(gaps[1:] < MARGIN_M, 0.0, 2 * safety.contact_speed)
            caps.append(cap(closing, limits, f"{proximity.part} is near {proximity.other}"))
    return caps
