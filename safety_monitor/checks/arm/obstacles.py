"""Check of the arm against depth points that are on no place and are too few to be a person."""

from safety_monitor.checks.caps import Cap, approach
from safety_monitor.geometry.sweep import Sweep
from safety_monitor.situation import Situation

WITHIN_M = 0.12
MARGIN_M = 0.04
"""The clearance kept to an obstacle's points, which are stored about this far apart."""


def avoid_obstacles(sweep: Sweep, situation: Situation) -> list[Cap]:
    """Return a cap that stops the arm short of the obstacles."""
    gaps = sweep.gaps(situation.obstacles, WITHIN_M)
    return [approach(sweep, gaps, MARGIN_M, 0.0, "something is in the arm's way")]
