"""The arm and its load against the robot itself, the floor, the walls and the furniture."""

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.config.robot import SafetyConfig
from safety_monitor.checks.caps import Cap, cap
from safety_monitor.geometry.sweep import Sweep

MARGIN_M = 0.003
"""Beyond the furniture's own margin. What is nearer already may leave, and go no deeper."""


def check_collision(sweep: Sweep, safety: SafetyConfig, astray_m: float = 0.0) -> list[Cap]:
    """The arm may be `astray_m` off its path."""
    caps = []
    for proximity in sweep.proximities:
        if not proximity.intended:
            gaps = proximity.gaps[:, None] - astray_m
            closing = sweep.closing(gaps)
            if np.any((gaps[1:] + proximity.driven < MARGIN_M) & (closing > 0)):
                raise Failure(Code.UNSAFE, f"{proximity.part} would hit {proximity.other}")
            # What is too near only because the base moves waits for it to pass.
            limits = np.where(gaps[1:] < MARGIN_M, 0.0, 2 * safety.contact_speed)
            caps.append(cap(closing, limits, f"{proximity.part} is near {proximity.other}"))
    return caps
