"""Check that stops the base short of what the scan and the cameras show, including a step down."""

from kcare_core.comms.safety_reasons import CORD
from safety_monitor.checks.bounds import Bound, posts_at, posts_up_to, short_of
from safety_monitor.geometry.footprint import Footprint
from safety_monitor.situation import Situation

ECHO_MARGIN_M, OBJECT_MARGIN_M, CORD_MARGIN_M = 0.025, 0.01, 0.04
DEPTH_MARGIN_M = 0.07
"""The clearance kept to depth points.

They are stored 0.05 m apart, and the nearest may not be the one that was kept.
"""


def stop_for_obstacles(footprint: Footprint, situation: Situation) -> list[Bound]:
    return [
        short_of(
            footprint,
            posts_up_to(situation.echoes),
            ECHO_MARGIN_M,
            "the scan shows something in the way",
        ),
        short_of(
            footprint,
            posts_at(situation.obstacles),
            DEPTH_MARGIN_M,
            "depth shows something, or no floor, in the way",
        ),
        short_of(
            footprint, posts_at(situation.objects), OBJECT_MARGIN_M, "an object is in the way"
        ),
        short_of(footprint, posts_at(situation.cords), CORD_MARGIN_M, CORD),
    ]
