"""How wide the robot is as it drives, which decides the narrowest gap that it can pass."""

from dataclasses import dataclass

import numpy as np

from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.model.kinematics import Kinematics


@dataclass(frozen=True)
class Outline:
    """The circle in which the robot turns, and the y of its two sides, in the base frame."""

    radius: float
    right: float
    left: float

    @classmethod
    def of(cls, robot: RobotConfig) -> "Outline":
        """Return the outline with the arm in any of its driving poses."""
        kinematics, sides = Kinematics(robot), []
        for _, pose in robot.arm.poses:
            kinematics.move(robot.arm.joints, pose)
            links = (kinematics.model.body(n).name for n in range(1, kinematics.model.nbody))
            sides += np.vstack([*map(kinematics.corners, links)])[:, 1].tolist()
        radius = robot.base.radius
        return cls(radius, max(min(sides), -radius), min(max(sides), radius))

    @property
    def half_width(self) -> float:
        return (self.left - self.right) / 2

    @property
    def middle(self) -> float:
        """How far left of the base's origin the middle of the width is."""
        return (self.left + self.right) / 2

    def around(self, points: Array) -> "Outline":
        """Return the outline, widened to hold points (n, 2), such as the corners of a load."""
        sides = self.right, self.left, *points[:, 1].tolist()
        return Outline(self.radius, min(sides), max(sides))
