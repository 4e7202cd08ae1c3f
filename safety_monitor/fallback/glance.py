"""Choosing where the head looks, so that the base drives on floor that it has seen."""

import math

import numpy as np

from kcare_core.comms.signals import Velocity
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.model.aiming import aim_head
from kcare_core.model.kinematics import Kinematics

FAR_RAD, NEAR_RAD = 0.08, 0.38
"""How far below the horizon the top of the image is, to see overhangs or the floor close by."""
LEAD_RAD, TURNING_RAD_S = 0.45, 0.45
"""The head leads a turn that is this fast by this much."""
SEEN_M = 0.4
"""With this much floor seen ahead, the far view is enough to keep up with the base."""


class Glance:
    """The head poses for watching the floor while driving: near or far, and ahead or aside."""

    def __init__(self, robot: RobotConfig) -> None:
        kinematics, camera = Kinematics(robot), robot.cameras.head
        half = math.atan(math.tan(camera.horizontal_fov / 2) * camera.height / camera.width)
        eye = kinematics.frame(camera.frame)[:3, 3]

        def angles(down: float, side: int) -> Array:
            way = (math.cos(side * LEAD_RAD), math.sin(side * LEAD_RAD), -math.tan(down + half))
            return aim_head(kinematics, eye + 10 * np.array(way))

        self._views = {(d, s): angles(d, s) for d in (FAR_RAD, NEAR_RAD) for s in (-1, 0, 1)}

    def view(self, wanted: Velocity, seen_ahead: float) -> Array:
        """Return the head's joint positions for the velocity that is wanted."""
        turning = abs(wanted.angular) > TURNING_RAD_S
        near = seen_ahead < SEEN_M or (turning and wanted.linear <= 0)
        return self._views[NEAR_RAD if near else FAR_RAD, int(np.sign(wanted.angular)) * turning]
