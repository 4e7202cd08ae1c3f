"""Planning an arm path with `moveit_py`, in a planning scene that is built for each request."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from ament_index_python.packages import get_package_share_directory
from geometry_msgs.msg import Pose, Quaternion
from moveit.core.planning_scene import PlanningScene
from moveit.core.robot_state import RobotState
from moveit.planning import MoveItPy, PlanRequestParameters
from moveit_msgs import msg
from shape_msgs.msg import SolidPrimitive
from std_msgs.msg import Header
from tf_transformations import quaternion_from_matrix, rotation_from_matrix

from kcare.backends.moveit.srdf import srdf_of
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms.arm_paths import ArmPath, PathRequest, Solid
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array, transform
from kcare_core.model.solids import solid_urdf
from kcare_core.ros.standard import to_point

GROUP = "arm"
TILT_RAD, STEADY_RAD, STRAY_RAD = 0.1, 0.01, 0.7
"""How far a path may go beyond the range between its start and its goal.

TILT_RAD is for a load's tilt, STEADY_RAD for a steady joint, and STRAY_RAD for any other joint.
"""


class MoveItPlanner:
    """An arm path planner that uses MoveIt."""

    def __init__(self, robot: RobotConfig, namespace: str, folder: Path) -> None:
        """Write MoveIt's parameters into `folder`, and start it. Raises ConfigError."""
        template = Path(get_package_share_directory("kcare")) / "config" / "moveit" / "ompl.yaml"
        values = yaml.safe_load(template.read_bytes())
        values |= {
            "robot_description": solid_urdf(robot),
            "robot_description_semantic": srdf_of(robot),
        }
        (file := folder / "moveit.yaml").write_text(
            yaml.safe_dump({"/**": {"ros__parameters": values}})
        )
        try:
            self._moveit = MoveItPy(
                "moveit_py", namespace, [str(file)], provide_planning_service=False
            )
        except RuntimeError as error:
            raise ConfigError(f"arm_planner: moveit did not start: {error}") from error
        self._robot, self._model = robot, self._moveit.get_robot_model()
        self._arm = self._moveit.get_planning_component(GROUP)
        self._parameters = PlanRequestParameters(self._moveit, "")

    def plan(self, request: PathRequest) -> ArmPath:
        """Return a path to the goal. Raises Failure with UNREACHABLE if MoveIt finds none."""
        joints = self._robot.arm.joints
        start = self._state(request.start)
        goal = self._state(np.append(request.goal, request.start[len(joints) :]))
        scene = self._scene(request, start)
        self._arm.set_start_state(robot_state=scene.current_state)
        self._arm.set_goal_state(robot_state=goal)
        self._arm.set_path_constraints(self._constraints(start, goal, bool(request.load)))
        found = self._arm.plan(single_plan_parameters=self._parameters, planning_scene=scene)
        if not found:
            raise Failure(Code.UNREACHABLE, f"MoveIt found no path (error {found.error_code.val})")
        path = found.trajectory.get_robot_trajectory_msg().joint_trajectory
        columns = [path.joint_names.index(name) for name in joints]
        return ArmPath(waypoints=np.array([p.positions for p in path.points])[:, columns].ravel())

    def _state(self, positions: Array) -> Any:
        """Return a MoveIt state with these joint positions, clamped to their limits.

        An encoder can read a little beyond a limit, which MoveIt would refuse.
        """
        state = RobotState(self._model)
        state.set_to_default_values()
        state.joint_positions = {
            name: min(max(position, limits.lower), limits.upper)
            for (name, limits), position in zip(
                self._robot.limits.items(), positions.tolist(), strict=True
            )
        }
        state.update()
        return state

    def _scene(self, request: PathRequest, start: Any) -> Any:
        robot, scene = self._robot, PlanningScene(self._model)
        scene.remove_all_collision_objects()  # moveit_py's new scenes all share one world.
        scene.current_state = start
        for index, solid in enumerate(request.obstacles):
            scene.apply_collision_object(_object(f"obstacle{index}", robot.base.frame, solid))
        for solid in request.load:
            held = msg.AttachedCollisionObject(
                link_name=robot.arm.tool_frame,
                object=_object("load", robot.arm.tool_frame, solid),
                touch_links=list(robot.gripper.fingers),
            )
            scene.process_attached_collision_object(held)
        return scene

    def _constraints(self, start: Any, goal: Any, level: bool) -> Any:
        arm, constraints = self._robot.arm, msg.Constraints()
        for name in arm.joints:
            first, last = start.joint_positions[name], goal.joint_positions[name]
            room = abs(last - first) / 2 + (STEADY_RAD if name in arm.steady_joints else STRAY_RAD)
            constraints.joint_constraints.append(
                msg.JointConstraint(
                    joint_name=name,
                    position=(first + last) / 2,
                    tolerance_above=room,
                    tolerance_below=room,
                    weight=1.0,
                )
            )
        if level:
            first, last = (each.get_global_link_transform(arm.tool_frame) for each in (start, goal))
            turn = transform((0, 0, 0), last[:3, :3] @ first[:3, :3].T)
            angle, axis, _ = rotation_from_matrix(turn)
            tilt = TILT_RAD + float(np.abs(angle * axis[:2]).max())
            constraints.orientation_constraints.append(
                msg.OrientationConstraint(
                    header=Header(frame_id=self._robot.base.frame),
                    link_name=arm.tool_frame,
                    orientation=_turn(first),
                    absolute_x_axis_tolerance=tilt,
                    absolute_y_axis_tolerance=tilt,
                    absolute_z_axis_tolerance=math.tau,
                    parameterization=msg.OrientationConstraint.ROTATION_VECTOR,
                    weight=1.0,
                )
            )
        return constraints


def _object(name: str, frame: str, solid: Solid) -> Any:
    depth, width, height = solid.size.tolist()
    kind, dimensions = {
        "box": (SolidPrimitive.BOX, [depth, width, height]),
        "cylinder": (SolidPrimitive.CYLINDER, [height, depth / 2]),
        "sphere": (SolidPrimitive.SPHERE, [depth / 2]),
    }[solid.shape]
    matrix = solid.pose.reshape(4, 4)
    return msg.CollisionObject(
        id=name,
        header=Header(frame_id=frame),
        pose=Pose(position=to_point(matrix[:3, 3]), orientation=_turn(matrix)),
        primitives=[SolidPrimitive(type=kind, dimensions=dimensions)],
        primitive_poses=[Pose()],
        operation=msg.CollisionObject.ADD,
    )


def _turn(matrix: Array) -> Any:
    return Quaternion(**dict(zip("xyzw", map(float, quaternion_from_matrix(matrix)), strict=True)))
