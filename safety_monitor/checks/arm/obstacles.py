"""What depth shows anywhere else, and is too small for a person."""

from safety_monitor.checks.caps import Cap, approach
from safety_monitor.geometry.sweep import Sweep
from safety_monitor.situation import Situation

WITHIN_M = 0.12
MARGIN_M = 0.04
"""The points are kept about this far apart."""


def avoid_obstacles(sweep: Sweep, situation: Situation) -> list[Cap]:
    gaps = sweep.gaps(situation.obstacles, WITHIN_M)
    return [approach(sweep, gaps, MARGIN_M, 0.0, "something is in the arm's way")]
