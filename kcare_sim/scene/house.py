"""Adding the walls and the furniture of a world's house to a scene, and textured figures."""

import mujoco
import numpy as np
from transforms3d.quaternions import mat2quat

from kcare_core.codes import ConfigError
from kcare_core.config.site import RUG_M
from kcare_core.geometry import Box
from kcare_core.text.names import choices
from kcare_sim.scene.parts import FRICTION, UNSEEN, WALL, add_body, add_material, add_shape
from kcare_sim.scene.props import AWAY
from kcare_sim.world.figures import Figure
from kcare_sim.world.file import World
from kcare_sim.world.house import Shape, load_house

LIFTED_M = 0.0005
"""A floor or a carpet is drawn this far over the simulator's own floor."""


def add_house(spec: mujoco.MjSpec, world: World) -> list[Box]:
    """Add the house with its `moved` pieces, and return its solid blocks. Raises ConfigError."""
    house, blocks = load_house(world.path.parent / world.house), []
    names = [piece.name for piece in house.pieces]
    if unknown := world.moved.keys() - {*names}:
        problem = f"moved.{min(unknown)}: unknown; valid choices: {choices(names)}"
        raise ConfigError(f"{world.path}: {problem}")
    materials = [
        add_material(spec, f"house/{index}", picture, tiled=True)
        for index, picture in enumerate(house.textures)
    ]
    for piece in house.pieces:
        pose, solid = world.moved.get(piece.name, piece.pose), piece.bounds.top > RUG_M
        body = add_body(spec, f"house/{piece.name}", pose, LIFTED_M * (not solid))
        for index, shape in enumerate(piece.shapes):
            geom = _add_geom(spec, body, f"{body.name}/{index}", shape)
            geom.material = materials[shape.texture] if shape.texture >= 0 else ""
            geom.contype = geom.conaffinity = int(solid and bool(shape.primitive))
            if piece.is_building and solid:
                geom.group = WALL
        if solid:
            hidden = add_body(spec, f"house/{piece.name}/0", pose)  # Rays then skip it at once.
            for block in piece.mesh_blocks:
                add_shape(hidden, 2 * block.half_size, [*block.centre], "#000000", group=UNSEEN)
            blocks += piece.blocks(pose)
    return blocks


def add_textured_figure(spec: mujoco.MjSpec, name: str, figure: Figure) -> None:
    """Add a figure as a mocap body, far out of sight."""
    body = add_body(spec, name, AWAY)
    body.mocap = True
    for index, shape in enumerate(figure.piece.shapes):
        geom = _add_geom(spec, body, f"{body.name}/{index}", shape)
        geom.contype = geom.conaffinity = 0
        if shape.texture >= 0:
            geom.material = add_material(spec, geom.meshname, figure.textures[shape.texture])
    for block in figure.piece.mesh_blocks:
        add_shape(body, 2 * block.half_size, [*block.centre], "#000000", group=UNSEEN)


def _add_geom(spec: mujoco.MjSpec, body: mujoco.MjsBody, name: str, shape: Shape) -> mujoco.MjsGeom:
    if shape.primitive:
        kind, size, pose = shape.primitive
        where = {"pos": pose[:3, 3], "quat": mat2quat(pose[:3, :3])}
        return body.add_geom(
            type=mujoco.mjtGeom(kind), size=size, **where, rgba=shape.rgba, friction=FRICTION
        )
    corners = np.arange(3 * len(shape.triangles))
    mesh = spec.add_mesh(
        name=name,
        uservert=shape.triangles.ravel(),
        userface=corners,
        inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL,
    )
    if shape.uv is not None:
        mesh.usertexcoord, mesh.userfacetexcoord = shape.uv.ravel(), corners
    return body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=name, rgba=shape.rgba)
