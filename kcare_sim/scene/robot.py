"""Adding what a URDF lacks to be simulated: a free base, motors and contact properties."""

import mujoco

from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Pose2D
from kcare_core.model.shapes import yaw_quaternion
from kcare_core.model.urdf import HULL, VISUAL
from kcare_sim.scene.parts import UNSEEN, add_servo

FULL_EFFORT_ERROR = {mujoco.mjtJoint.mjJNT_HINGE: 0.016, mujoco.mjtJoint.mjJNT_SLIDE: 0.005}
"""The tracking error, in radians or metres, at which a motor gives all that it has."""
SERVO_LAG_S = 0.04
ARMATURE_S2 = 1.5e-4
"""A gearbox's inertia, for each unit of its motor's stiffness."""
WHEEL_TORQUE_NM = 20.0
STIFF_CONTACT, RIGID = (0.004, 1), (0.99, 0.999)
PAD_PATCH_M = 0.006
"""The radius of a rubber pad's contact, which resists twisting where only one point touches."""
SUCTION, SUCTION_REACH_M = "kcare/suction", 0.005
"""The name of the suction actuator, and how far the soft lip of a suction cup reaches."""
CASTER_HEIGHT_M = 0.005
"""A fixed part that comes this close to the floor is a caster, and rolls freely."""


def add_robot_dynamics(spec: mujoco.MjSpec, robot: RobotConfig, start: Pose2D) -> None:
    """Turn `spec`, which holds only the robot, into a driven machine that stands at `start`."""
    model = spec.compile()
    data = mujoco.MjData(model)
    mujoco.mj_kinematics(model, data)
    _free_casters(spec, model, data)
    _hide_camera_housings(spec, model, data, robot)
    base = spec.worldbody.first_body()
    base.add_freejoint(align=0)
    base.pos, base.quat = (start.x, start.y, 0), yaw_quaternion(start.yaw)
    for name, limits in robot.limits.items():
        error = FULL_EFFORT_ERROR[spec.joint(name).type]
        if name == robot.gripper.joint:
            error = robot.gripper.squeeze / robot.gripper.max_width * (limits.upper - limits.lower)
        _add_motor(spec, name, limits.effort / error, limits.effort)
    for wheel in (robot.base.left_wheel, robot.base.right_wheel):
        _add_motor(spec, wheel, 1000.0, WHEEL_TORQUE_NM)
        for geom in spec.joint(wheel).parent.geoms:
            geom.solref, geom.priority = STIFF_CONTACT, 1
    for mimic in spec.equalities:
        mimic.solref, mimic.solimp[:2] = STIFF_CONTACT, RIGID
        spec.joint(mimic.name1).armature = spec.joint(mimic.name2).armature
    for finger in robot.gripper.fingers:
        for geom in spec.body(finger).geoms:
            geom.solref, geom.priority = STIFF_CONTACT, 1
            geom.condim, geom.friction[1] = 4, PAD_PATCH_M
            # With the default, a light thing creeps off the pads well within its friction cone.
            geom.solimp[:2] = RIGID
            geom.gap = SUCTION_REACH_M * robot.gripper.is_suction
    if robot.gripper.is_suction:
        spec.joint(robot.gripper.joint).solref_limit = STIFF_CONTACT
        cup = spec.add_actuator(
            name=SUCTION, target=robot.gripper.fingers[0], trntype=mujoco.mjtTrn.mjTRN_BODY
        )
        cup.set_to_adhesion(gain=robot.gripper.max_force)
        cup.ctrlrange = (0, 1)


def _add_motor(spec: mujoco.MjSpec, joint: str, stiffness: float, effort: float) -> None:
    spec.joint(joint).armature = ARMATURE_S2 * stiffness
    add_servo(spec, joint, stiffness, stiffness * SERVO_LAG_S, effort)


def _hide_camera_housings(
    spec: mujoco.MjSpec, model: mujoco.MjModel, data: mujoco.MjData, robot: RobotConfig
) -> None:
    """Hide any housing that a camera's frame lies inside, as it often does."""
    for _, camera in robot.cameras:
        lens = model.body(camera.frame)
        for geom in spec.geoms:
            inside = (data.xpos[lens.id] - data.geom_xpos[geom.id]) @ data.geom_xmat[
                geom.id
            ].reshape(3, 3)
            welded = model.body_weldid[model.geom_bodyid[geom.id]] == lens.weldid[0]
            if (
                geom.group == VISUAL
                and welded
                and (abs(inside) < model.geom_aabb[geom.id, 3:]).all()
            ):
                geom.group = UNSEEN


def _free_casters(spec: mujoco.MjSpec, model: mujoco.MjModel, data: mujoco.MjData) -> None:
    for geom in spec.geoms:
        fixed = model.body_weldid[model.geom_bodyid[geom.id]] == 0
        half_height = abs(data.geom_xmat[geom.id, 6:]) @ model.geom_aabb[geom.id, 3:]
        low = data.geom_xpos[geom.id, 2] - half_height < CASTER_HEIGHT_M
        if geom.group == HULL and fixed and low:
            geom.condim, geom.priority, geom.solref = 1, 1, (0.01, 1)
