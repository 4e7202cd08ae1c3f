"""The angles that point the head's camera."""

import numpy as np
from scipy.optimize import least_squares

from kcare_core.geometry import Array
from kcare_core.model.kinematics import Kinematics

LIMIT_MARGIN_RAD = 0.02


def aim_head(kinematics: Kinematics, point: Array) -> Array:
    """As near as the head can turn to a point in the base frame."""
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
