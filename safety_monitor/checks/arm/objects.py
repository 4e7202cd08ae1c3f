"""Check against the objects that depth shows on the site's places.

The hand may nudge an object, and no other part may touch one.
"""

import numpy as np

from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from safety_monitor.checks.arm.contact import Touch, check_contact_budget
from safety_monitor.checks.caps import Cap, approach
from safety_monitor.geometry.sweep import Sweep

WITHIN_M = 0.03
MARGIN_M = 0.003
BUDGET_M = 0.025
"""How far the hand may push an object. It is less than it takes to tip a bottle."""
TOUCHING_POINTS = 2
"""How many depth points make a contact. One point alone may be noise."""
STRAIGHT = 0.95
"""The least cosine of the angle at which the tool counts as drawing straight back."""
DOWN = np.array([0.0, 0.0, -1.0])


def check_objects(
    sweep: Sweep, objects: Array, touch: Touch | None, robot: RobotConfig, in_place: bool = False
) -> tuple[list[Cap], Touch | None]:
    """Return speed caps near the depth points `objects` (n, 3), and the updated `touch`.

    Raises Failure if the arm would push an object too far. `in_place` says that the load is still
    where it stood. All that was over it then is in its box, so what is higher stands beside it.
    """
    pose, hull, point, found = sweep.hulls.gaps(objects, WITHIN_M)
    gaps = np.full(sweep.hulls.centres.shape[:2], WITHIN_M)
    np.minimum.at(gaps, (pose, hull), found)
    slides_m = np.where(in_place & (hull == sweep.load), np.inf, robot.gripper.finger_length)
    pushed = (found < MARGIN_M) & ~_left_behind(sweep, pose, objects[point], slides_m)
    touching = np.bincount(pose[pushed], minlength=len(gaps)) >= TOUCHING_POINTS
    reason = "an object is in the arm's way"
    caps = [
        approach(sweep, gaps[:, sweep.hand], MARGIN_M, robot.safety.contact_speed, reason),
        approach(sweep, gaps[:, ~sweep.hand], MARGIN_M, 0.0, reason),
    ]
    return caps, check_contact_budget(sweep, touching, touch, BUDGET_M, "an object")


def _left_behind(sweep: Sweep, pose: Array, points: Array, within_m: Array) -> Array:
    """Return which points the hand slides off as it draws straight back.

    They do not count as pushed, or the fingers could never get out. The same goes for a load that
    rises straight up from among its neighbours.
    """
    steps, inward = np.diff(sweep.tool, axis=0), sweep.pointing if sweep.load is None else DOWN
    back = -steps @ inward > STRAIGHT * np.linalg.norm(steps, axis=1)
    beside = (sweep.tool[pose] - points) @ inward < within_m
    return back[np.maximum(pose - 1, 0)] & beside
