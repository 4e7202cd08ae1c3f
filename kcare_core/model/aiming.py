"""The angles that point the head's camera."""

import numpy as np
from scipy.optimize import least_squares

from kcare_core.geometry import Array
from kcare_core.model.kinematics import Kinematics

LIMIT_MARGIN_RAD = 0.02
AHEAD_M, ASIDE_M = 0.3, 0.18
"""How far ahead of and beside the base the views of the floor are centred.

At a steeper angle, the head would meet its mast.
"""


def floor_views(kinematics: Kinematics) -> dict[str, Array]:
    """Return the head's angles for viewing the floor `ahead`, to the `left` and to the `right`.

    A head that looks down to one side sees past the robot's own mast, ahead and behind.
    """
    robot, radius = kinematics.robot, kinematics.robot.base.radius
    kinematics.move(robot.group("head"), np.zeros(2))
    x, y = kinematics.frame(robot.cameras.head.frame)[0, 3] - radius / 4, radius + ASIDE_M
    spots = {"ahead": (radius + AHEAD_M, 0), "left": (x, y), "right": (x, -y)}
    return {name: aim_head(kinematics, np.array([*spot, 0])) for name, spot in spots.items()}


def aim_head(kinematics: Kinematics, point: Array) -> Array:
    """Return the pan and tilt that aim the camera closest to a point in the base frame."""
    robot = kinematics.robot
    names = robot.group("head")
    lower = np.array([robot.limits[name].lower for name in names]) + LIMIT_MARGIN_RAD
    upper = np.array([robot.limits[name].upper for name in names]) - LIMIT_MARGIN_RAD

    def miss(angles: Array) -> Array:
        kinematics.move(names, angles)
        camera = kinematics.frame(robot.cameras.head.frame)
        sight = point - camera[:3, 3]
        return sight / np.linalg.norm(sight) - camera[:3, 2]

    return least_squares(miss, (lower + upper) / 2, bounds=(lower, upper), xtol=1e-3, max_nfev=20).x
