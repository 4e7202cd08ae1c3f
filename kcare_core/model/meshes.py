"""Approximation of a mesh by a few boxes and cylinders that enclose it."""

import hashlib
import json
import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kcare_core import storage
from kcare_core.geometry import Array

CACHE_VERSION = 1
MAX_MESH_BYTES, MAX_MESH_M = 50_000_000, 5.0
LEVELS, CUTS, EDGES = 2, 12, 24
"""A mesh is halved up to LEVELS times, at the best of CUTS places on each axis."""
MAX_VOLUME_SHARE, LEAST_GAIN_M3, THINNEST_M = 0.8, 2e-5, 1e-3
"""A cut must leave at most MAX_VOLUME_SHARE of the volume, and save LEAST_GAIN_M3."""


class Piece(NamedTuple):
    """A box or a cylinder that encloses a part of a mesh, aligned with the mesh's axes."""

    centre: list[float]
    size: list[float]
    axis: int | None
    """The index of a cylinder's axis, or None for a box."""

    @property
    def volume(self) -> float:
        return math.prod(self.size) * (1 if self.axis is None else math.pi / 4)


def cover(file: Path, scale: Sequence[float]) -> list[Piece]:
    """Return pieces that enclose a mesh's whole surface. Raises ValueError for a bad mesh.

    Every node needs the same answer at its start, so it is cached under KCARE_HOME.
    """
    if file.stat().st_size > MAX_MESH_BYTES:
        raise ValueError(f"{file}: larger than the limit of {MAX_MESH_BYTES} bytes")
    key = hashlib.sha256(file.read_bytes() + repr([*scale]).encode()).hexdigest()
    kept = storage.folder("cache", f"meshes-{CACHE_VERSION}") / f"{key}.json"
    if not kept.exists():
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(_split(_triangles(file, scale), LEVELS)))
        draft.replace(kept)
    return [Piece(*piece) for piece in json.loads(kept.read_bytes())]


def _triangles(file: Path, scale: Sequence[float]) -> Array:
    """Return a mesh's triangles (n, 3, 3), subdivided so that none is too long to cut around."""
    import trimesh

    try:
        scene = trimesh.load_scene(file)
        mesh = (scene.convert_units("m") if scene.units else scene).to_mesh()
    except Exception as error:  # Each format's reader has errors of its own.
        raise ValueError(f"{file}: not a mesh that can be read: {error}") from error
    points = mesh.vertices * scale
    if not len(mesh.faces) or not 0 < (longest := np.ptp(points, axis=0).max()) < MAX_MESH_M:
        raise ValueError(f"{file}: empty, or over {MAX_MESH_M:g} m long; is its scale missing?")
    points, faces = trimesh.remesh.subdivide_to_size(points, mesh.faces, longest / EDGES)[:2]
    return points[faces]


def _split(triangles: Array, levels: int) -> list[Piece]:
    whole, middles = _fit(triangles), triangles.mean(axis=1)
    sides = [
        middles[:, axis] < cut
        for axis in range(3 * bool(levels))
        for cut in np.linspace(middles[:, axis].min(), middles[:, axis].max(), CUTS + 2)[1:-1]
    ]
    halves = [(triangles[side], triangles[~side]) for side in sides if 0 < side.sum() < len(side)]
    if not halves:
        return [whole]
    best = min(halves, key=lambda pair: sum(_fit(half).volume for half in pair))
    pieces = [piece for half in best for piece in _split(half, levels - 1)]
    left = sum(piece.volume for piece in pieces)
    return (
        pieces
        if left < min(MAX_VOLUME_SHARE * whole.volume, whole.volume - LEAST_GAIN_M3)
        else [whole]
    )


def _fit(triangles: Array) -> Piece:
    points = np.ascontiguousarray(triangles.reshape(-1, 3).T)
    low, high = points.min(axis=1), points.max(axis=1)
    centre, size = (low + high) / 2, np.maximum(high - low, THINNEST_M)
    squares = (points - centre[:, None]) ** 2
    pieces = [Piece(centre.tolist(), size.tolist(), None)]
    for axis in range(3):
        across = max(2 * math.sqrt((squares[axis - 1] + squares[axis - 2]).max()), THINNEST_M)
        pieces.append(
            Piece(centre.tolist(), np.where(np.arange(3) == axis, size, across).tolist(), axis)
        )
    return min(pieces, key=lambda piece: piece.volume)
