"""Cameras and a lidar by ray casting, which needs no OpenGL."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property

import mujoco
import numpy as np
from scipy.spatial import cKDTree

from kcare_core.geometry import Array
from kcare_sim.world.mesh import Mesh

LIGHT = np.array([0.35, 0.25, 0.9]) / np.linalg.norm([0.35, 0.25, 0.9])
"""A direction of light that is square to no wall."""
BACKGROUND = (0.93, 0.94, 0.96)
TILE = 4
"""A tile of pixels whose corners all lie on one flat face shows that face, and needs no more rays.

So a speck that is narrower than a tile can go unseen, except on a sheet such as a label.
"""
SHEET_M = 0.001
SKIN_SAMPLES = 30_000
PRINT_SAMPLES = 60_000
"""About how many samples a printed picture gets. Each pixel has from 4 to 16."""


def cast(
    model: mujoco.MjModel,
    data: mujoco.MjData,
    origin: Array,
    directions: Array,
    groups: Iterable[int],
    reach: float,
) -> tuple[Array, Array, Array]:
    """Return the distance (infinite for a miss), geom and normal that each unit direction hits."""
    count = len(directions)
    geoms, distances, normals = np.empty(count, np.int32), np.empty(count), np.empty(3 * count)
    mask = np.zeros(mujoco.mjNGROUP, np.uint8)
    mask[list(groups)] = 1
    rays = np.ascontiguousarray(directions).ravel()
    mujoco.mj_multiRay(
        model, data, origin, rays, mask, True, -1, geoms, distances, normals, count, reach
    )
    distances[(geoms < 0) | (distances > reach)] = np.inf
    return distances, geoms, normals.reshape(-1, 3)


class Skin:
    """The colours of a textured mesh, by where on it a ray lands."""

    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh

    @cached_property
    def _samples(self) -> tuple[cKDTree, Array]:
        mesh, rng = self._mesh, np.random.default_rng(0)
        assert mesh.texture is not None
        corners = mesh.vertices[mesh.faces]
        areas = np.linalg.norm(np.cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1)), axis=1)
        faces = rng.choice(len(areas), SKIN_SAMPLES, p=areas / areas.sum())
        shares = rng.dirichlet(np.ones(3), SKIN_SAMPLES)[..., None]
        uv = (mesh.uv[mesh.faces[faces]] * shares).sum(axis=1) % 1
        rows, columns = (uv[:, ::-1] * np.subtract(mesh.texture.shape[:2], 1)).round().astype(int).T
        return cKDTree((corners[faces] * shares).sum(axis=1)), mesh.texture[rows, columns] / 255

    def colors(self, points: Array) -> Array:
        """Return the colours, from 0 to 1, at points (n, 3) of the mesh's own frame."""
        tree, colors = self._samples
        return colors[tree.query(points)[1]]


class RayCamera:
    """A pinhole camera that sees the geoms of some groups, lit by the model's lights."""

    def __init__(
        self, model: mujoco.MjModel, width: int, height: int, fov: float, groups: Iterable[int]
    ) -> None:
        """`fov` is the horizontal field of view."""
        self._model, self._groups, self._shape = model, tuple(groups), (height, width)
        self.focal = width / 2 / math.tan(fov / 2)
        self.centre = (width - 1) / 2, (height - 1) / 2
        rows, columns = np.indices(self._shape).reshape(2, -1)
        rays = np.column_stack(
            [columns - self.centre[0], rows - self.centre[1], np.full(len(rows), self.focal)]
        )
        self._rays = rays / np.linalg.norm(rays, axis=1, keepdims=True)
        down, across = (np.append(np.arange(0, size, TILE), size - 1) for size in self._shape)
        self._corners = down[:, None] * width + across
        self._tiles = rows // TILE * len(across) + columns // TILE
        """For each pixel, the index of its tile's first corner."""

    def depth(self, data: mujoco.MjData, position: Array, rotation: Array, reach: float) -> Array:
        """Return the depth along the optical axis, for an optical frame at this pose."""
        rays = self._rays @ rotation.T
        return self._depths(cast(self._model, data, position, rays, self._groups, reach)[0])

    def _depths(self, distances: Array) -> Array:
        return (distances * self._rays[:, 2]).astype(np.float32).reshape(self._shape)

    def render(
        self,
        data: mujoco.MjData,
        position: Array,
        rotation: Array,
        reach: float = 30.0,
        prints: Mapping[int, Array] | None = None,
        skins: Mapping[int, Skin] | None = None,
    ) -> tuple[Array, Array]:
        """Return colour from 0 to 1, and depth. `prints` are grey pictures on box geoms' fronts."""
        model, groups, corners = self._model, self._groups, self._corners
        rays = self._rays @ rotation.T
        sparse = rays[corners.ravel()]
        distances, geoms, normals = cast(model, data, position, sparse, groups, reach)
        faces = (geoms + normals @ LIGHT / 4 + normals[:, 0] / 9).reshape(corners.shape)
        boxes = model.geom_type == mujoco.mjtGeom.mjGEOM_BOX
        sheets = boxes & (2 * model.geom_size[:, 2] < SHEET_M)
        faces[(np.isinf(distances) | sheets[geoms]).reshape(corners.shape)] = np.nan
        flat, first = np.zeros(corners.shape, bool), faces[:-1, :-1]
        flat[:-1, :-1] = (first == faces[1:, :-1]) & (first == faces[:-1, 1:])
        flat[:-1, :-1] &= first == faces[1:, 1:]
        with np.errstate(all="ignore"):  # Only in tiles that are cast in full.
            planes = (distances * np.einsum("ij,ij->i", normals, sparse)).take(self._tiles)
            geoms, normals = geoms.take(self._tiles), normals.take(self._tiles, axis=0)
            distances = planes / np.einsum("ij,ij->i", normals, rays)
        if len(rest := np.flatnonzero(~flat.take(self._tiles))):
            found = cast(model, data, position, rays[rest], groups, reach)
            distances[rest], geoms[rest], normals[rest] = found
        facing = np.abs(np.einsum("ij,ij->i", normals, rays))
        shade = model.vis.headlight.ambient + model.vis.headlight.diffuse * facing[:, None]
        shade += np.maximum(normals @ -model.light_dir.T, 0) @ model.light_diffuse
        colors = model.geom_rgba[:, :3].take(geoms, axis=0) * shade.astype(np.float32)
        for geom, skin in (skins or {}).items():
            if len(pixels := np.flatnonzero((geoms == geom) & np.isfinite(distances))):
                body = data.body(model.geom_bodyid[geom])
                met = position + rays[pixels] * distances[pixels, None] - body.xpos
                colors[pixels] *= skin.colors(met @ body.xmat.reshape(3, 3))
        for geom, picture in (prints or {}).items():
            pixels = np.flatnonzero(geoms == geom)
            colors[pixels] *= self._printed(data, geom, picture, pixels, position, rotation)
        colors[np.isinf(distances)] = BACKGROUND
        return colors.reshape(*self._shape, 3), self._depths(distances)

    def _printed(
        self, data: mujoco.MjData, geom: int, picture: Array, pixels: Array, eye: Array, turn: Array
    ) -> Array:
        """Return the mean of the picture over each of these pixels, (n, 1)."""
        axes, half = data.geom_xmat[geom].reshape(3, 3), self._model.geom_size[geom]
        across = min(max(math.isqrt(PRINT_SAMPLES // max(len(pixels), 1)), 2), 4)
        within = (np.indices((across, across, 1)).reshape(3, -1).T + 0.5) / (
            across,
            across,
            1,
        ) - 0.5
        rays = (self._rays[pixels] / self._rays[pixels, 2:])[:, None] + within / self.focal
        rays, eye = (
            (rays.reshape(-1, 3) @ (turn.T @ axes)).reshape(rays.shape),
            (eye - data.geom_xpos[geom]) @ axes,
        )
        met = (eye + rays * ((half[0] - eye[0]) / rays[..., :1])) / (2 * half)
        shares = np.clip([0.5 - met[..., 2], 0.5 + met[..., 1]], 0, 1 - 1e-6)
        rows, columns = (shares.T * picture.shape).T.astype(int)
        return picture[rows, columns].mean(axis=1, keepdims=True)
