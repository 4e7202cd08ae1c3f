"""Convex parts of a mesh, by CoACD. It takes seconds, so its answers are kept in a cache folder."""

import hashlib
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path
from scipy.spatial import ConvexHull

from kcare_core import extras
from kcare_core.geometry import Array

CACHE_VERSION = 1
CONVEX_SHARE = 0.8
"""A mesh that fills this much of its convex hull collides as that hull."""
CONCAVITY, MAX_PARTS = 0.06, 40
"""CoACD's threshold, at which the wall of a mug keeps its thickness to about a millimetre."""
OPEN_SHARE = 0.02
"""With more of its edges open, a mesh is made watertight first, which thickens thin walls."""
TIMEOUT_S = 900


def convex_parts(vertices: Array, faces: Array) -> tuple[Array, ...]:
    """Return the vertices of each convex part of a mesh.

    Raises ConfigError, QhullError, OSError or SubprocessError.
    """
    hull = ConvexHull(vertices)
    volume = abs(np.linalg.det((vertices - vertices.mean(axis=0))[faces]).sum()) / 6
    if volume > CONVEX_SHARE * hull.volume:
        return (vertices[hull.vertices],)
    key = hashlib.sha256(vertices.tobytes() + faces.tobytes()).hexdigest()
    kept = user_cache_path("kcare") / f"parts-{CACHE_VERSION}" / f"{key}.npz"
    if not zipfile.is_zipfile(kept):  # It is missing, or a power cut has left a part of it.
        extras.require("worlds", "a scanned mesh")
        kept.parent.mkdir(parents=True, exist_ok=True)
        np.savez(draft := kept.with_suffix(f".{os.getpid()}.npz"), vertices, faces)
        try:  # In a process of its own, since CoACD aborts on some broken meshes.
            command = [sys.executable, "-m", __name__, str(draft)]
            subprocess.run(command, check=True, capture_output=True, timeout=TIMEOUT_S)
            draft.replace(kept)
        finally:
            draft.unlink(missing_ok=True)
    with np.load(kept) as stored:
        return tuple(stored.values())


def _decompose(file: Path) -> None:
    """Replace the mesh in a file by its parts."""
    import coacd

    with np.load(file) as stored:
        vertices, faces = stored.values()
    vertices, index = np.unique(vertices.round(6), axis=0, return_inverse=True)  # Texture seams.
    faces = index.ravel()[faces]
    edges = np.sort(np.stack([faces, np.roll(faces, 1, axis=1)], axis=2).reshape(-1, 2), axis=1)
    open_share = (np.unique(edges, axis=0, return_counts=True)[1] == 1).mean()
    parts = coacd.run_coacd(
        coacd.Mesh(vertices, faces),
        threshold=CONCAVITY,
        max_convex_hull=MAX_PARTS,
        preprocess_mode="on" if open_share > OPEN_SHARE else "off",
        resolution=500,
        mcts_nodes=6,
        mcts_iterations=10,
        mcts_max_depth=2,
        seed=0,
    )
    np.savez(file, *(corners for corners, _ in parts))


if __name__ == "__main__":
    _decompose(Path(sys.argv[1]))
