"""Collision checks of the arm and its load against the robot itself and obstacles."""

from collections.abc import Callable, Sequence

import mujoco
import numpy as np
from transforms3d.quaternions import mat2quat

from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array, Box
from kcare_core.model.kinematics import Kinematics
from kcare_core.model.load import Load
from kcare_core.model.shapes import geom_arguments, yaw_quaternion
from kcare_core.model.urdf import robot_spec

SELF_MARGIN_M = 0.008
LOAD_ROOM_M = (0.035, 0.035, 0.0)
"""The clearance between a load and the base, as the safety monitor may take it for that large."""
SQUARED_ROOM_M, LEVEL = (0.025, 0.025, 0.0), 0.99
"""SQUARED_ROOM_M is the clearance around a box-shaped load, measured along the tool's axes.

The monitor's box is square to the fingers, so it is larger around a load that is held askew. It
applies if the cosine between the load's z and the tool's is above LEVEL.
"""
CHECK_STEP = 0.03
"""The largest step of any revolute joint between two checked configurations, in radians."""
SLIDE_STEP_M = 0.01


class Collisions:
    """A collision checker for the robot among boxes that are given in its base frame.

    The caller must include any margins in the boxes.
    """

    def __init__(
        self,
        robot: RobotConfig,
        joints: Array,
        obstacles: Sequence[Box],
        load: Load | None = None,
        passing: bool = False,
    ) -> None:
        """Build the model with `robot.joints` at `joints`. The head and the gripper stay there.

        With `passing`, the load also keeps its clearance from the obstacles.
        """
        self.obstacles, spec = obstacles, robot_spec(robot)
        # Every link keeps half the margin, which is taken off the obstacles again.
        for geom in spec.geoms:
            if geom.contype:
                geom.contype, geom.margin = 3, SELF_MARGIN_M / 2
        boxes = [
            spec.worldbody.add_geom(
                **geom_arguments("box", np.maximum(2 * box.half_size - SELF_MARGIN_M, 1e-3)),
                pos=box.centre,
                quat=yaw_quaternion(box.pose.yaw),
                contype=0,
                conaffinity=2,
            )
            for box in obstacles
        ]
        if load:
            tool = spec.body(robot.arm.tool_frame)
            where = {"pos": load.in_tool[:3, 3], "quat": mat2quat(load.in_tool[:3, :3])}
            tool.add_geom(**geom_arguments(load.shape, load.size), **where, contype=3)
            roomy = np.add(load.size, 2 * np.array(LOAD_ROOM_M))
            tool.add_geom(
                **geom_arguments(load.shape, roomy), **where, contype=4 | 2 * passing, conaffinity=0
            )
            if bound := load.bound:
                tool.add_geom(
                    **geom_arguments("box", np.add(bound.size, 2 * SELF_MARGIN_M)),
                    pos=bound.in_tool[:3, 3],
                    quat=mat2quat(bound.in_tool[:3, :3]),
                    contype=8,
                    conaffinity=0,
                )
            elif load.shape == "box" and abs(load.in_tool[2, 2]) > LEVEL:
                squared = np.abs(load.in_tool[:3, :3]) @ load.size + 2 * np.array(SQUARED_ROOM_M)
                tool.add_geom(
                    **geom_arguments("box", squared), pos=where["pos"], contype=4, conaffinity=0
                )
            joints_of_arm = map(spec.joint, robot.arm.joints)
            shoulder = next(j for j in joints_of_arm if j.type != mujoco.mjtJoint.mjJNT_SLIDE)
            base = spec.worldbody.first_body()
            for geom in _geoms_up_to(base, lambda body: body.joints):
                geom.conaffinity |= 4 * bool(geom.contype)
            # The monitor's bound must also clear the lift's carriage and the head.
            for geom in _geoms_up_to(base, lambda body: body.name == shoulder.parent.name):
                geom.conaffinity |= 8 * bool(geom.contype)
        self.kinematics = Kinematics(robot, spec)
        self.kinematics.move(robot.joints, joints)
        model, self._geoms = self.kinematics.model, [geom.id for geom in boxes]
        slides = [model.joint(n).type[0] == mujoco.mjtJoint.mjJNT_SLIDE for n in robot.arm.joints]
        self._steps = np.where(slides, SLIDE_STEP_M, CHECK_STEP)

    def free(self, arm: Array) -> bool:
        """Return whether this configuration of the arm touches nothing."""
        kinematics = self.kinematics
        kinematics.move(kinematics.robot.arm.joints, arm)
        mujoco.mj_collision(kinematics.model, kinematics.data)
        return not kinematics.data.ncon

    def touched(self, arm: Array) -> Array:
        """Return, for each obstacle, whether this configuration of the arm touches it."""
        self.free(arm)
        return np.isin(self._geoms, self.kinematics.data.contact.geom)

    def resample(self, way: Array) -> Array:
        """Resample a path (n, joints) finely enough that checking its points checks the path."""
        covered = np.append(0, np.cumsum((np.abs(np.diff(way, axis=0)) / self._steps).max(axis=1)))
        marks = np.linspace(0, covered[-1], int(covered[-1]) + 2)
        return np.column_stack([np.interp(marks, covered, joint) for joint in way.T])


def _geoms_up_to(
    body: mujoco.MjsBody, ends: Callable[[mujoco.MjsBody], object]
) -> list[mujoco.MjsGeom]:
    """Return the geoms of a body and its descendants, without subtrees for which `ends` is true."""
    children = (child for child in body.bodies if not ends(child))
    return [*body.geoms, *(geom for child in children for geom in _geoms_up_to(child, ends))]
