"""What the gripper holds."""

import math
from dataclasses import dataclass

from kcare_core.config.site import Appearance
from kcare_core.geometry import Array, Box, Pose2D


@dataclass(frozen=True)
class Load:
    """An object in the gripper."""

    name: str
    appearance: Appearance
    in_tool: Array
    """The (4, 4) transform from the object's centre to the tool."""

    @property
    def radius(self) -> float:
        """Of the circle that holds it, seen from above."""
        depth, width, _ = self.appearance.size
        return math.hypot(depth, width) / 2 if self.appearance.shape == "box" else depth / 2

    def box(self, centre: Array, margin: float) -> Box:
        """The space that it takes upright, with its centre at a point and turned any way."""
        across, half = 2 * (self.radius + margin), self.appearance.size[2] / 2
        return Box(Pose2D(*centre[:2]), across, across, centre[2] - half, centre[2] + half)
