"""The model of the object that the gripper holds."""

import math
from dataclasses import dataclass

import numpy as np

from kcare_core.geometry import Array, Box, Pose2D

FILLS = {"box": 1.0, "cylinder": math.pi / 4, "sphere": math.pi / 6}
"""The share of its bounding box that each shape fills."""


@dataclass(frozen=True)
class Load:
    """An object in the gripper, as it was measured."""

    name: str
    shape: str
    """`box`, `cylinder` or `sphere`."""
    size: tuple[float, float, float]
    in_tool: Array
    """The (4, 4) transform from the object's centre to the tool."""
    hollow: bool = False
    """Whether it is open at the top, and so may spill."""
    weight: float = 0.0
    """Its weight in newtons, or 0 if the arm has not measured it."""
    opening: float = math.inf
    """How far apart the fingers were as they came around it."""
    bound: "Load | None" = None
    """The box that the safety monitor takes it for, once it is held."""
    guessed: bool = False
    """Whether it was found in the gripper, as after a restart, and so never measured."""

    @property
    def radius(self) -> float:
        """The radius of the circle that holds it, seen from above."""
        depth, width, _ = self.size
        return math.hypot(depth, width) / 2 if self.shape == "box" else depth / 2

    @property
    def volume(self) -> float:
        return math.prod(self.size) * FILLS[self.shape]

    @property
    def across(self) -> float:
        """How wide it is along the line on which the fingers close."""
        return float(np.abs(self.in_tool[1, :3]) @ self.size)

    def box(self, centre: Array, margin: float) -> Box:
        """Return the space that it takes upright at any yaw, with its centre at a point."""
        across, half = 2 * (self.radius + margin), self.size[2] / 2
        return Box(Pose2D(*centre[:2]), across, across, centre[2] - half, centre[2] + half)

    def reach(self, tool: Array) -> float:
        """Return how far it or its bound extends horizontally from the base's origin.

        `tool` is the tool's (4, 4) pose in the base frame.
        """
        own = float(np.linalg.norm(self.box_at(tool).corners, axis=1).max())
        return max(own, self.bound.reach(tool)) if self.bound else own

    def box_at(self, tool: Array) -> Box:
        """Return the space that it takes upright, with the tool at a (4, 4) pose."""
        pose, (depth, width, height) = tool @ self.in_tool, self.size
        return Box(Pose2D.of(pose), depth, width, pose[2, 3] - height / 2, pose[2, 3] + height / 2)
