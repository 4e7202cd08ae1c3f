"""A thing's mesh: its textured surface, and the convex parts that it collides as."""

from dataclasses import dataclass, replace

import mujoco
import numpy as np
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from kcare_core.geometry import Array

SETTLING_S, SETTLING_STEP_S = 1.5, 0.002
MAX_PART_VERTICES = 64


@dataclass(frozen=True, eq=False)
class Mesh:
    """A triangle mesh with an optional texture, and convex parts for collisions."""

    vertices: Array
    faces: Array
    uv: Array
    """The texture coordinates (vertices, 2), from the left and from the top, 0 to 1."""
    texture: Array | None
    """The texture as (height, width, 3) uint8."""
    parts: tuple[Array, ...]
    """The vertices of each convex part."""

    @property
    def size(self) -> Array:
        return np.ptp(self.corners, axis=0)

    @property
    def corners(self) -> Array:
        """The vertices of the convex hull of its parts."""
        points = np.vstack(self.parts)
        return points[ConvexHull(points).vertices]

    def turned(self, rotation: Array) -> "Mesh":
        """Return the mesh after a (3, 3) rotation, with the middle of its bounds at the origin."""
        corners = self.corners @ rotation.T
        middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
        parts = tuple(part @ rotation.T - middle for part in self.parts)
        return replace(self, vertices=self.vertices @ rotation.T - middle, parts=parts)

    def at_rest(self, lying: bool) -> "Mesh":
        """Return the mesh as it settles on a table, set down upright or on its broader side."""
        axis = "y" if self.size[0] < self.size[1] else "x"
        mesh = self.turned(Rotation.from_euler(axis, 90 * lying, degrees=True).as_matrix())
        spec = mujoco.MjSpec()
        spec.option.timestep, spec.option.viscosity = SETTLING_STEP_S, 0.05
        spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=(0, 0, 1))
        body = spec.worldbody.add_body(pos=(0, 0, mesh.size[2] / 2))
        body.add_freejoint(align=0)
        for geom in mesh.add_parts(spec, body, "thing", 0.2):
            geom.condim, geom.friction[2] = 6, 0.001
        model = spec.compile()
        data = mujoco.MjData(model)
        mujoco.mj_step(model, data, round(SETTLING_S / SETTLING_STEP_S))
        return mesh.turned(data.xmat[1].reshape(3, 3))

    def add_parts(
        self, spec: mujoco.MjSpec, body: mujoco.MjsBody, name: str, mass: float
    ) -> list[mujoco.MjsGeom]:
        """Give a body this mesh's parts, with the mass spread evenly through them."""
        volumes, geoms = np.array([ConvexHull(part).volume for part in self.parts]), []
        for index, (part, share) in enumerate(
            zip(self.parts, volumes / volumes.sum(), strict=True)
        ):
            asset = spec.add_mesh(
                name=f"{name}/{index}", uservert=part.ravel(), maxhullvert=MAX_PART_VERTICES
            )
            geoms.append(
                body.add_geom(
                    type=mujoco.mjtGeom.mjGEOM_MESH, meshname=asset.name, mass=mass * share
                )
            )
        return geoms
