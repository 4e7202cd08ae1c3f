"""A robot's URDF as a MuJoCo specification, which the simulator and the robot's own model share."""

from collections.abc import Hashable
from xml.etree import ElementTree

import mujoco

from kcare_core.codes import ConfigError
from kcare_core.config.robot import RobotConfig
from kcare_core.model.solids import solid_urdf

VISUAL, HULL = 1, 3
"""Geom groups: what cameras see of the robot, and what collides."""
TOUCHING_M = 0.012
"""Links this close in every named pose are neighbours by design, and are not checked."""
NEIGHBOURING_JOINTS = 3
"""Links with more of the arm's joints between them are no neighbours, and must be checked."""
LEAST_MASS = {"boundmass": "1e-6", "boundinertia": "1e-9", "balanceinertia": "true"}
"""Compiler options that give every link some mass.

A link that only carries a joint often has none, which MuJoCo refuses.
"""

_specs: dict[Hashable, mujoco.MjSpec] = {}
"""A cache of the specifications that have been read.

Planning needs a new copy for each set of obstacles, and copying is quicker than reading.
"""


def robot_spec(robot: RobotConfig) -> mujoco.MjSpec:
    """Return a new MjSpec of the robot, with its base fixed at the origin and a body per link."""
    urdf = solid_urdf(robot)
    key = urdf, robot.arm.joints, robot.arm.poses
    if key not in _specs:
        _specs[key] = _read(urdf, robot)
    return _specs[key].copy()


def _read(urdf: str, robot: RobotConfig) -> mujoco.MjSpec:
    tree = ElementTree.fromstring(urdf)
    options = {"fusestatic": "false", "discardvisual": "false", **LEAST_MASS}
    ElementTree.SubElement(ElementTree.SubElement(tree, "mujoco"), "compiler", options)
    try:
        spec = mujoco.MjSpec.from_string(ElementTree.tostring(tree, encoding="unicode"))
        for geom in spec.geoms:
            geom.group = HULL if geom.contype else VISUAL
        for first, second in sorted(_neighbours(spec.compile(), robot)):
            spec.add_exclude(bodyname1=first, bodyname2=second)
    except ValueError as error:
        raise ConfigError(f"{robot.path}: urdf: {error}") from error
    return spec


def _neighbours(model: mujoco.MjModel, robot: RobotConfig) -> set[tuple[str, str]]:
    data = mujoco.MjData(model)
    model.geom_margin[:] = TOUCHING_M / 2
    model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_MIDPHASE
    touching = []
    for _, pose in robot.arm.poses:
        for name, value in zip(robot.arm.joints, pose, strict=True):
            data.joint(name).qpos = value
        mujoco.mj_kinematics(model, data)
        mujoco.mj_collision(model, data)
        pairs = model.geom_bodyid[data.contact.geom]
        touching.append({(model.body(min(p)).name, model.body(max(p)).name) for p in pairs})
    neighbours = set.intersection(*touching)
    for first, second in sorted(neighbours):
        between = (_moved_by(model, first) ^ _moved_by(model, second)) & set(robot.arm.joints)
        if len(between) > NEIGHBOURING_JOINTS:
            raise ConfigError(
                f"{robot.path}: arm.poses: each brings {second} within {TOUCHING_M} m of {first}"
            )
    return neighbours


def _moved_by(model: mujoco.MjModel, link: str) -> set[str]:
    body = model.body(link)
    own = {model.joint(body.jntadr[0] + index).name for index in range(body.jntnum[0])}
    return own | _moved_by(model, model.body(body.parentid[0]).name) if body.id else own
