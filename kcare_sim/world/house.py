"""A furnished house, read from an MJCF file in which each piece of furniture is one body."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import cv2
import mujoco
import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.geometry import Array, Box, Pose2D, apply, transform
from kcare_core.home.blocks import merged

MAX_PIECES, MAX_FACES, LONGEST_M, TEXTURE_SIDE = 500, 1_000_000, 60.0, 512
CELL_M, THINNEST_M, HIGHEST_M = 0.06, 0.01, 2.1
"""A mesh collides as blocks that are merged from cells of CELL_M, up to a height of HIGHEST_M."""
BUILDING_M = 4.0
_Geom = mujoco.mjtGeom


@dataclass(frozen=True, eq=False)
class Shape:
    """One geom, in the frame of its piece."""

    triangles: Array
    """The corners (n, 3, 3) of its faces."""
    rgba: Array
    texture: int
    """An index into the house's textures, or -1."""
    uv: Array | None = None
    primitive: tuple[int, Array, Array] | None = None
    """For a box or a cylinder: MuJoCo's type and size, and its (4, 4) pose."""


@dataclass(frozen=True, eq=False)
class Piece:
    """A piece of furniture, or a part of the building. Its frame is on the floor."""

    name: str
    pose: Pose2D
    shapes: tuple[Shape, ...]

    @cached_property
    def triangles(self) -> Array:
        return np.vstack([shape.triangles for shape in self.shapes])

    @cached_property
    def bounds(self) -> Box:
        """The box around it, in its own frame."""
        return _box(self.triangles.min(axis=(0, 1)), self.triangles.max(axis=(0, 1)))

    @property
    def is_building(self) -> bool:
        """Whether it is as long as only walls and floors are."""
        return max(self.bounds.depth, self.bounds.width) > BUILDING_M

    @cached_property
    def mesh_blocks(self) -> list[Box]:
        """The blocks that its meshes collide as, in its own frame."""
        meshes = [shape.triangles for shape in self.shapes if not shape.primitive]
        return _blocks(samples(np.vstack(meshes), CELL_M / 2.5)) if meshes else []

    def blocks(self, pose: Pose2D) -> list[Box]:
        """Return blocks that hold all of it, in the map, if it stands at `pose`."""
        plain = [shape.triangles.reshape(-1, 3) for shape in self.shapes if shape.primitive]
        local = [*self.mesh_blocks, *(_box(each.min(axis=0), each.max(axis=0)) for each in plain)]
        return [box.seen_from(pose.inverse()) for box in local]


@dataclass(frozen=True, eq=False)
class House:
    pieces: tuple[Piece, ...]
    textures: tuple[Array, ...]


@lru_cache(2)
def load_house(path: Path) -> House:
    """Read a house of meshes, boxes and cylinders. Raises ConfigError."""
    try:
        model = mujoco.MjModel.from_xml_path(str(path))
    except ValueError as error:
        raise ConfigError(f"{path}: not a house in MJCF: {error}") from error
    faces = model.mesh_facenum[model.geom_dataid[model.geom_type == _Geom.mjGEOM_MESH]].sum()
    if model.nbody > MAX_PIECES or faces > MAX_FACES:
        raise ConfigError(f"{path}: over the limit of {MAX_PIECES} bodies or {MAX_FACES} faces")
    mujoco.mj_kinematics(model, data := mujoco.MjData(model))
    roots, pieces = model.body_rootid[model.geom_bodyid], []
    for root in np.unique(roots[model.geom_type != _Geom.mjGEOM_PLANE]).tolist():
        pose = Pose2D.of(transform(data.xpos[root], data.xmat[root].reshape(3, 3)))
        geoms = np.flatnonzero((roots == root) & (model.geom_type != _Geom.mjGEOM_PLANE))
        shapes = tuple(_shape(model, data, geom, pose, path) for geom in geoms.tolist())
        pieces.append(Piece(model.body(root).name or f"body {root}", pose, shapes))
    reach = [np.abs(piece.triangles).max() + np.hypot(*piece.pose[:2]) for piece in pieces]
    if not 1 < max(reach, default=0) < LONGEST_M:
        raise ConfigError(f"{path}: expected a house in metres, within {LONGEST_M:g} of the origin")
    return House(tuple(pieces), tuple(_texture(model, index) for index in range(model.ntex)))


def samples(triangles: Array, step: float) -> Array:
    """Return points (n, 3) on triangles, such that no gap between them is wider than `step`."""
    sides = np.linalg.norm(triangles - np.roll(triangles, -1, axis=1), axis=2)
    order = (sides.argmin(axis=1)[:, None] + np.arange(3)) % 3  # A sliver then needs few.
    a, b, c = np.take_along_axis(triangles, order[..., None], axis=1).swapaxes(0, 1)
    across, along = (np.ceil(each / step).astype(int) + 1 for each in (sides.min(1), sides.max(1)))
    counts = across * along
    face = np.repeat(np.arange(len(counts)), counts)
    v, u = np.divmod(np.arange(len(face)) - (counts.cumsum() - counts)[face], across[face])
    u, v = (n[:, None] / np.maximum(of[face, None] - 1, 1) for n, of in ((u, across), (v, along)))
    return (a[face] * (1 - u) + b[face] * u) * (1 - v) + c[face] * v


def _shape(model: mujoco.MjModel, data: mujoco.MjData, geom: int, at: Pose2D, path: Path) -> Shape:
    import trimesh

    pose = at.inverse().matrix() @ transform(
        data.geom_xpos[geom], data.geom_xmat[geom].reshape(3, 3)
    )
    kind, size, rgba, texture = (
        model.geom_type[geom],
        model.geom_size[geom],
        model.geom_rgba[geom],
        -1,
    )
    if (material := model.geom_matid[geom]) >= 0:
        texture = model.mat_texid[material, mujoco.mjtTextureRole.mjTEXROLE_RGB]
        rgba = model.mat_rgba[material]
    if kind == _Geom.mjGEOM_MESH:
        mesh = model.geom_dataid[geom]
        faces = slice(first := model.mesh_faceadr[mesh], first + model.mesh_facenum[mesh])
        corners = model.mesh_vert[model.mesh_vertadr[mesh] + model.mesh_face[faces]]
        if (mapped := model.mesh_texcoordadr[mesh]) < 0:
            return Shape(apply(pose, corners), rgba, -1)
        uv = model.mesh_texcoord[mapped + model.mesh_facetexcoord[faces]]
        return Shape(apply(pose, corners), rgba, texture, uv)
    if kind == _Geom.mjGEOM_BOX:
        corners = trimesh.creation.box(2 * size).triangles
    elif kind == _Geom.mjGEOM_CYLINDER:
        corners = trimesh.creation.cylinder(size[0], 2 * size[1], 24).triangles
    else:
        body = model.body(model.geom_bodyid[geom]).name
        raise ConfigError(f"{path}: {body}: a geom must be a mesh, a box or a cylinder")
    return Shape(apply(pose, corners), rgba, texture, primitive=(int(kind), size, pose))


def _texture(model: mujoco.MjModel, index: int) -> Array:
    shape = model.tex_height[index], model.tex_width[index], model.tex_nchannel[index]
    pixels = model.tex_data[model.tex_adr[index] :][: np.prod(shape)].reshape(shape)
    pixels = pixels[..., np.minimum(np.arange(3), shape[2] - 1)].copy()
    return cv2.resize(pixels, np.minimum(shape[1::-1], TEXTURE_SIDE), interpolation=cv2.INTER_AREA)


def _blocks(points: Array) -> list[Box]:
    """Return blocks around surface points. Each is shrunk to them, so a flat face is exact."""
    if not len(points := points[points[:, 2] < HIGHEST_M]):
        return []
    cells = tuple(((points - points.min(axis=0)) / CELL_M).astype(int).T[::-1])
    owners = np.zeros(np.max(cells, axis=1) + 1, np.int32)
    owners[cells] = 1
    for number, block in enumerate(merged(owners > 0)):
        owners[block] = number
    order = np.argsort(labels := owners[cells])
    firsts = np.flatnonzero(np.diff(labels[order], prepend=-1))
    low, high = (extreme.reduceat(points[order], firsts) for extreme in (np.minimum, np.maximum))
    return [*map(_box, np.minimum(low, high - THINNEST_M), high)]


def _box(low: Array, high: Array) -> Box:
    (x, y, _), (depth, width, _) = ((low + high) / 2).tolist(), (high - low).tolist()
    return Box(Pose2D(x, y), depth, width, float(low[2]), float(high[2]))
