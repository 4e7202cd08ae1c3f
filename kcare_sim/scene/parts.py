"""The geom groups and the MuJoCo building blocks that the scene's builders share."""

from collections.abc import Sequence

import mujoco
from numpy.typing import ArrayLike

from kcare_core.config.site import rgb
from kcare_core.geometry import Array, Pose2D
from kcare_core.model.shapes import geom_arguments, yaw_quaternion

SOLID, WALL = 0, 2
"""Geom groups, besides the robot's. A video cuts the walls low, to see into the rooms."""
UNSEEN = 4
"""A geom group that no ray meets."""
CEILING = 5
"""A geom group that only the robot's cameras see."""
FRICTION = (0.5, 0.004, 0.002)
"""The sliding, twisting and rolling friction. At 0.5 a pushed cup slides; at 1 it topples."""


def body_name(name: str) -> str:
    """Return the body name of something in the site, which no link of the robot can have."""
    return f"site/{name}"


def add_body(spec: mujoco.MjSpec, name: str, pose: Pose2D, z: float = 0.0) -> mujoco.MjsBody:
    position = (pose.x, pose.y, z)
    return spec.worldbody.add_body(
        name=body_name(name), pos=position, quat=yaw_quaternion(pose.yaw)
    )


def add_shape(
    body: mujoco.MjsBody,
    size: ArrayLike,
    centre: Sequence[float],
    color: str,
    shape: str = "box",
    **more: object,
) -> mujoco.MjsGeom:
    """Add a solid whose `size` is its depth, width and height, and return its geom."""
    return body.add_geom(
        **geom_arguments(shape, size), pos=centre, rgba=(*rgb(color), 1), friction=FRICTION, **more
    )


def add_material(
    spec: mujoco.MjSpec, name: str, picture: Array | None, shiny: bool = False, tiled: bool = False
) -> str:
    """Add a material, and return its name. A `tiled` picture repeats every metre."""
    material = spec.add_material(
        name=name, specular=1.0 if shiny else 0.1, shininess=0.6, texuniform=tiled
    )
    if picture is not None:
        height, width, _ = picture.shape
        flat = mujoco.mjtTexture.mjTEXTURE_2D
        texture = spec.add_texture(name=name, type=flat, width=width, height=height, nchannel=3)
        texture.data = picture.tobytes()
        material.textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = name
    return name


def add_servo(spec: mujoco.MjSpec, joint: str, kp: float, kv: float, effort: float) -> None:
    """Add a position actuator that has its joint's name."""
    servo = spec.add_actuator(name=joint, target=joint, trntype=mujoco.mjtTrn.mjTRN_JOINT)
    servo.set_to_position(kp=kp, kv=kv)
    servo.forcelimited, servo.forcerange = mujoco.mjtLimited.mjLIMITED_TRUE, (-effort, effort)
