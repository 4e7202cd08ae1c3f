"""The solid blocks that the furniture and the walls of a scene are built from."""

import math

import mujoco

from kcare_core.codes import ConfigError
from kcare_core.config.site import Site
from kcare_core.geometry import Box, Pose2D
from kcare_sim.scene.parts import WALL, body_name

SWITCH_DEPTH_M = 0.04


def solid_blocks(spec: mujoco.MjSpec, site: Site) -> list[Box]:
    """Return the blocks that never move. Raises ConfigError if a piece is too small to build."""
    bodies = [b for b in spec.worldbody.bodies if any(geom.group == WALL for geom in b.geoms)]
    for section in ("places", "furniture"):
        for name in getattr(site, section):
            bodies.append(body := spec.body(body_name(name)))
            parts = body.find_all(mujoco.mjtObj.mjOBJ_GEOM)
            if any(min(part.size) <= 0 for part in filter(_is_block, parts)):
                problem = "too small for the simulator to build as this kind and style"
                if site.kind(name) == "switch":
                    problem = f"the simulator needs a switch {SWITCH_DEPTH_M} m deep or more"
                raise ConfigError(f"{site.path}: {section}.{name}.size: {problem}")
    return [_box(body, geom) for body in bodies for geom in filter(_is_block, body.geoms)]


def _is_block(geom: mujoco.MjsGeom) -> bool:
    return bool(geom.type == mujoco.mjtGeom.mjGEOM_BOX)


def _box(body: mujoco.MjsBody, geom: mujoco.MjsGeom) -> Box:
    frame = Pose2D(body.pos[0], body.pos[1], 2 * math.atan2(body.quat[3], body.quat[0]))
    (depth, width, height), middle = 2 * geom.size, body.pos[2] + geom.pos[2]
    pose = frame.compose(Pose2D(*geom.pos[:2]))
    return Box(pose, depth, width, middle - height / 2, middle + height / 2)
