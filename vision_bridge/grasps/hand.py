"""The space that a gripper takes on its straight way in to a grasp."""

import numpy as np

from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array, apply
from kcare_core.model.kinematics import Kinematics
from kcare_core.model.urdf import HULL


class GripperVolume:
    """The gripper's shape as boxes, for checking the clearance of a grasp.

    In the tool's frame, x is along a finger's width, y across the opening, and z ahead.
    """

    def __init__(self, robot: RobotConfig) -> None:
        self.gripper, kinematics = robot.gripper, Kinematics(robot)
        model, joint = kinematics.model, robot.gripper.joint
        kinematics.move([joint], [robot.limits[joint].lower])
        to_tool = np.linalg.inv(kinematics.frame(robot.arm.tool_frame))
        shut = apply(to_tool, np.vstack([kinematics.corners(f) for f in robot.gripper.fingers]))
        self.half_width, self.thickness = np.abs(shut[:, :2]).max(axis=0).tolist()
        self.tip = float(shut[:, 2].max())
        """How far the fingers reach beyond the tool's centre."""
        welded = model.body_weldid == model.body(robot.arm.tool_frame).weldid[0]
        links = {
            model.body(b).name for b in model.geom_bodyid[model.geom_group == HULL] if welded[b]
        }
        corners = [kinematics.corners(link) for link in sorted(links - {*robot.gripper.fingers})]
        boxes = apply(to_tool, np.vstack([np.empty((0, 3)), *corners])).reshape(-1, 8, 3)
        # The hand may come either way round, so each part counts on both sides.
        self._parts = np.column_stack(
            [np.abs(boxes[..., :2]).max(axis=1), boxes[..., 2].max(axis=1)]
        )

    def finger_clearance(self, points: Array, opening: float) -> float:
        """Return the least gap between the open fingers and points (n, 3) in the tool's frame."""
        x, y, z = np.abs(points[:, 0]), np.abs(points[:, 1]), points[:, 2]
        beside = np.maximum(opening / 2 - y, y - opening / 2 - self.thickness)
        fingers = np.maximum(np.maximum(x - self.half_width, beside), z - self.tip)
        return float(fingers.min(initial=np.inf))

    def enclosed(self, points: Array, opening: float) -> Array:
        """Return which points (n, 3) in the tool's frame are between the open fingers."""
        x, y, z = np.abs(points[:, 0]), np.abs(points[:, 1]), points[:, 2]
        return (x < self.half_width) & (y < opening / 2) & (z < self.tip)

    def palm_clearance(self, points: Array) -> float:
        """Return the least gap between the rest of the hand and points (n, 3) in that frame."""
        x, y, z = np.abs(points[:, 0]), np.abs(points[:, 1]), points[:, 2]
        gaps = (np.maximum(np.maximum(x - a, y - b), z - c) for a, b, c in self._parts.tolist())
        return min((float(each.min(initial=np.inf)) for each in gaps), default=np.inf)
