"""Reading a mesh and its texture from files."""

import subprocess
import warnings
from functools import lru_cache
from pathlib import Path

import numpy as np
from scipy.spatial import QhullError

from kcare_core.codes import ConfigError
from kcare_core.geometry import Array
from kcare_core.model.meshes import MAX_MESH_BYTES
from kcare_sim.world.decomposition import convex_parts
from kcare_sim.world.mesh import Mesh

MAX_FACES, MAX_TEXTURE_PIXELS, TEXTURE_SIDE = 200_000, 8192**2, 1024
SIZE_M = (0.005, 1.0)
"""The least and the most of a thing's longest side. Beyond these, its units are not metres."""


@lru_cache(64)
def load_scan(path: Path, texture: Path | None = None) -> Mesh:
    """From a mesh file, or a folder with model.obj and maybe texture.png. Raises ConfigError."""
    import trimesh

    if path.is_dir():
        path, beside = path / "model.obj", path / "texture.png"
        texture = texture or (beside if beside.exists() else None)
    _require_small(path)
    try:
        mesh = trimesh.load_mesh(path, process=False, skip_materials=True)
        vertices, faces = np.asarray(mesh.vertices, float), np.asarray(mesh.faces, int)
        vertices[faces]
    except Exception as error:  # Each format's reader has errors of its own.
        raise ConfigError(f"{path}: not a mesh: {error}") from error
    if not 4 <= len(faces) <= MAX_FACES or not np.isfinite(vertices).all():
        wanted = f"expected 4 to {MAX_FACES}, with finite vertices"
        raise ConfigError(f"{path}: not a usable mesh: it has {len(faces)} faces; {wanted}")
    if not SIZE_M[0] <= (longest := np.ptp(vertices, axis=0).max()) <= SIZE_M[1]:
        raise ConfigError(f"{path}: it is {longest:g} m long; expected {SIZE_M[0]} to {SIZE_M[1]}")
    uv = getattr(mesh.visual, "uv", None)
    if uv is not None and not np.isfinite(uv).all():
        uv = None
    if texture and uv is None:
        raise ConfigError(f"{path}: it has no usable texture coordinates for {texture}")
    uv = np.zeros((len(vertices), 2)) if uv is None else np.asarray(uv) * (1, -1) + (0, 1)
    picture = load_texture(texture) if texture else None
    try:
        return Mesh(vertices, faces, uv, picture, convex_parts(vertices, faces))
    except QhullError:
        raise ConfigError(f"{path}: it is flat, and has no volume") from None
    except (OSError, subprocess.SubprocessError) as error:
        raise ConfigError(f"{path}: it cannot be cut into convex parts: {error}") from error


def load_texture(path: Path) -> Array:
    """An image as (height, width, 3) uint8. Raises ConfigError."""
    from PIL import Image

    _require_small(path)
    try:
        with warnings.catch_warnings():  # The limit below is lower than the one that it warns of.
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(path)
        with image:
            if image.width * image.height > MAX_TEXTURE_PIXELS:
                raise ValueError(f"it has more than {MAX_TEXTURE_PIXELS} pixels")
            image.thumbnail((TEXTURE_SIDE, TEXTURE_SIDE))
            return np.asarray(image.convert("RGB"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ConfigError(f"{path}: not a usable image: {error}") from error


def _require_small(path: Path) -> None:
    if not path.is_file():
        raise ConfigError(f"{path}: no such file")
    if path.stat().st_size > MAX_MESH_BYTES:
        raise ConfigError(f"{path}: larger than the limit of {MAX_MESH_BYTES} bytes")
