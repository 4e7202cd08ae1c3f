"""Making meshes from profiles, paths and outlines. Textures wrap round them, top row first."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from kcare_core.geometry import Array
from kcare_sim.world.mesh import Mesh

AROUND, WALL_PIECES = 32, 16
_TURNS = np.linspace(0, math.tau, AROUND + 1)


def revolved(profile: ArrayLike, solid: Sequence[tuple[int, int]]) -> Mesh:
    """Return the surface of revolution of a profile, given from the bottom outwards and up.

    Each point of it is (radius, height, texture row from 0 to 1). Each of `solid` is the first and
    the last point of a convex part.
    """
    radii, heights, rows = np.asarray(profile, float).T
    x, y = np.outer(radii, np.cos(_TURNS)), np.outer(radii, np.sin(_TURNS))
    rings = np.stack([x, y, np.broadcast_to(heights[:, None], x.shape)], axis=2)
    parts = tuple(rings[first : last + 1, :-1:2].reshape(-1, 3) for first, last in solid)
    return _skin(rings, rows, parts)


def vessel(outer: ArrayLike, wall: float, inner_row: float) -> Mesh:
    """Return an open vessel whose side is the line between the last two points of `outer`."""
    outer = np.asarray(outer, float)
    (low, foot, _), (high, top, _) = outer[-2:]
    inner = [
        (high - wall, top),
        (high - wall, top - 1e-3),
        (low - wall, foot + wall),
        (0, foot + wall),
    ]
    profile = np.vstack([outer, [(*point, inner_row) for point in inner]])
    mesh, count = revolved(profile, []), len(outer)
    rings, step = mesh.vertices.reshape(len(profile), -1, 3), AROUND // WALL_PIECES
    side = rings[[count - 2, count - 1, count, count + 2]]
    walls = (side[:, at : at + step + 1].reshape(-1, 3) for at in range(0, AROUND, step))
    floor = rings[[*range(count - 1), count + 2], :-1:2].reshape(-1, 3)
    return Mesh(mesh.vertices, mesh.faces, mesh.uv, None, (floor, *walls))


def tube(path: ArrayLike, radii: ArrayLike, rows: ArrayLike, pieces: int, sides: int = 0) -> Mesh:
    """Return a tube around a path (n, 3) in the plane y = 0, with `sides` soft ridges."""
    path, radii = np.asarray(path, float), np.asarray(radii, float)
    along = np.gradient(path, axis=0)
    out = np.cross((0, 1, 0), along / np.linalg.norm(along, axis=1, keepdims=True))
    spokes = out[:, None] * np.cos(_TURNS)[:, None] + np.outer(np.sin(_TURNS), (0, 1, 0))
    ridges = 1 + 0.04 * np.cos(sides * _TURNS) if sides else np.ones(len(_TURNS))
    rings = path[:, None] + spokes * (radii[:, None] * ridges)[..., None]
    cuts = np.linspace(0, len(path) - 1, pieces + 1).round().astype(int)
    parts = tuple(rings[a : b + 1, :-1:2].reshape(-1, 3) for a, b in itertools.pairwise(cuts))
    return _skin(rings, np.broadcast_to(rows, len(path)), parts)


def slab(size: tuple[float, float, float], corner: float, edge: float) -> Mesh:
    """Return a box with rounded corners and bevelled edges, textured from above."""
    depth, width, height = size
    turns = np.concatenate([np.linspace(q, q + 1, 8) for q in range(4)]) * math.pi / 2
    signs = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], 8, axis=0)
    arcs, centres = np.column_stack([np.cos(turns), np.sin(turns)]), signs * (depth, width) / 2
    outline, bevel = (centres + (arcs * (corner - inset) - signs * corner) for inset in (0, edge))
    levels = [(0 * bevel, 0), (bevel, 0), (outline, edge), (outline, height - edge)]
    levels += [(bevel, height), (0.98 * bevel, height), (0 * bevel, height)]
    rings = np.array([np.insert(np.vstack([xy, xy[:1]]), 2, z, axis=1) for xy, z in levels])
    mesh = _skin(rings, np.zeros(len(rings)), (rings[1:5, :-1:2].reshape(-1, 3),))
    uv = mesh.vertices[:, :2] / (depth, -width) * 0.98 + 0.5
    return Mesh(mesh.vertices, mesh.faces, uv, None, mesh.parts)


def joined(texture: Array, *meshes: Mesh) -> Mesh:
    """Return several meshes as one, with this texture."""
    firsts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes[:-1])])
    return Mesh(
        np.vstack([mesh.vertices for mesh in meshes]),
        np.vstack([mesh.faces + first for mesh, first in zip(meshes, firsts, strict=True)]),
        np.vstack([mesh.uv for mesh in meshes]),
        texture,
        tuple(part for mesh in meshes for part in mesh.parts),
    )


def _skin(rings: Array, rows: ArrayLike, parts: tuple[Array, ...]) -> Mesh:
    """Return the surface through closed rings (n, points, 3), whose last point is the first."""
    count, around, _ = rings.shape
    first = (np.arange(count - 1)[:, None] * around + np.arange(around - 1)).reshape(-1, 1)
    faces = np.vstack([first + np.array(c) for c in ((0, 1, around + 1), (0, around + 1, around))])
    uv = np.stack(np.meshgrid(np.linspace(0, 1, around), np.asarray(rows)), axis=2)
    return Mesh(rings.reshape(-1, 3), faces, uv.reshape(-1, 2), None, parts)
