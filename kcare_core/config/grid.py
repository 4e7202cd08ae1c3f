"""Occupancy maps in the format of Nav2's map server."""

import contextlib
import hashlib
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import yaml
from numpy.typing import ArrayLike
from PIL import Image
from pydantic import Field, model_validator

from kcare_core.codes import ConfigError
from kcare_core.config.files import AnyCase, Positive, Strict, read_model
from kcare_core.geometry import Array, Box, Pose2D, rotation_z
from kcare_core.storage import replace_file
from kcare_core.text.names import fold

FREE, OCCUPIED, UNKNOWN = 0, 100, -1
MAX_CELLS, OPEN_CELLS = 16_000_000, 250
UNEXPLORED = 205
"""The grey of unknown cells. Nav2's saver writes a `free_thresh` that would make it free."""


class _MapFile(Strict):
    image: str
    resolution: Positive
    origin: Pose2D
    negate: bool = False
    occupied_thresh: float = Field(default=0.65, ge=0, le=1)
    free_thresh: float = Field(default=0.196, ge=0, le=1)
    mode: Annotated[Literal["trinary", "scale", "raw"], AnyCase] = "trinary"

    @model_validator(mode="wrap")
    @classmethod
    def _without_other_keys(cls, data: Any, validate: Callable[[Any], "_MapFile"]) -> "_MapFile":
        """Pass over the keys that other programs add, as Nav2 does."""
        if isinstance(data, dict):
            known = set(map(fold, cls.model_fields))
            data = {key: value for key, value in data.items() if fold(key) in known}
        return validate(data)


@dataclass(frozen=True)
class Grid:
    """An occupancy grid.

    `cells[row, column]` is FREE, OCCUPIED or UNKNOWN, and rows run along the origin's y.
    """

    cells: Array
    resolution: float
    origin: Pose2D
    """The outer corner of cell (0, 0), in the map frame."""

    def to_cells(self, points: ArrayLike) -> Array:
        """Return map points (..., 2) as fractional (row, column). Cell centres are integers."""
        local = (np.asarray(points) - self.origin[:2]) @ rotation_z(self.origin.yaw)[:2, :2]
        return local[..., ::-1] / self.resolution - 0.5

    def to_points(self, cells: ArrayLike) -> Array:
        """Return fractional (row, column) cells (..., 2) as map points."""
        local = (np.asarray(cells)[..., ::-1] + 0.5) * self.resolution
        return local @ rotation_z(self.origin.yaw)[:2, :2].T + self.origin[:2]

    def covers(self, point: ArrayLike) -> bool:
        """Return whether a map point lies within the grid."""
        cell = self.to_cells(point) + 0.5
        return bool(np.all((cell >= 0) & (cell <= self.cells.shape)))

    def centres(self, mask: Array) -> Array:
        """Return the centres (n, 2), in the map frame, of the cells of a (rows, columns) mask."""
        return self.to_points(np.argwhere(mask))

    def around(self, box: Box, within: float) -> tuple[tuple[slice, slice], Array]:
        """Return a window with all the cells `within` metres of a box, and their centres."""
        reach = (np.hypot(box.depth, box.width) / 2 + within) / self.resolution
        middle, shape = self.to_cells(box.pose[:2]), self.cells.shape
        low, high = (np.clip(np.ceil(middle + r), 0, shape).astype(int) for r in (-reach, reach))
        cells = np.moveaxis(np.indices(tuple(high - low)), 0, -1) + low
        return (slice(low[0], high[0]), slice(low[1], high[1])), self.to_points(cells)


def open_floor(reach_m: float) -> Grid:
    """Return a coarse grid with no walls, that reaches this far to each side of the origin."""
    cells = np.full((2 * OPEN_CELLS,) * 2, FREE, np.int8)
    return Grid(cells, reach_m / OPEN_CELLS, Pose2D(-reach_m, -reach_m))


def load_grid(path: Path) -> Grid:
    """Load the map that the YAML file at `path` describes. Raises ConfigError."""
    try:
        return _read(path)
    except ConfigError as error:
        if not _previous(path).is_file():
            raise
        raise ConfigError(f"{error}; the save before it is {_previous(path)}") from error


def save_grid(grid: Grid, path: Path) -> None:
    """Write a map as Nav2's saver would, and keep the last good one beside it. Raises OSError.

    Each image has a name of its own, so a power cut never pairs it with another map's origin.
    """
    shades = np.full(grid.cells.shape, UNEXPLORED, np.uint8)
    shades[grid.cells == FREE], shades[grid.cells == OCCUPIED] = 254, 0
    Image.fromarray(np.flipud(shades)).save(picture := io.BytesIO(), "PPM")
    name = f"{path.stem}.{hashlib.sha256(picture.getvalue()).hexdigest()[:8]}.pgm"
    replace_file(path.with_name(name), picture.getvalue())
    outgoing = ""
    with contextlib.suppress(ConfigError):
        outgoing = read_model(_previous(path), _MapFile).image
    with contextlib.suppress(ConfigError):
        _read(path)
        replace_file(_previous(path), path.read_bytes())
    meta = _MapFile(image=name, resolution=grid.resolution, origin=grid.origin)
    fields = meta.model_dump(mode="json") | {"negate": 0}
    text = yaml.safe_dump(fields, allow_unicode=True, default_flow_style=None, sort_keys=False)
    replace_file(path, text.encode())
    if outgoing and re.fullmatch(rf"{re.escape(path.stem)}\.[0-9a-f]{{8}}\.pgm", outgoing):
        copies = (file for file in path.parent.glob("*.y*ml") if file.is_file())
        if not any(outgoing.encode() in file.read_bytes() for file in copies):
            path.with_name(outgoing).unlink(missing_ok=True)


def keyframes_of(path: Path) -> Path:
    """Return the file with the scans that kcare's mapper made the map at `path` from."""
    return path.with_name(f"{path.stem}.keyframes.npz")


def _previous(path: Path) -> Path:
    return path.with_name(f"{path.stem}.previous{path.suffix}")


def _read(path: Path) -> Grid:
    meta = read_model(path, _MapFile)
    try:
        with Image.open(path.parent / Path(meta.image).expanduser()) as image:
            if image.width * image.height > MAX_CELLS:
                raise ConfigError(f"{path}: image: more than the limit of {MAX_CELLS} cells")
            shade, opaque = map(np.flipud, _pixels(image))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ConfigError(f"{path}: image: {meta.image}: {error}") from error
    shades = np.arange(256)
    grey = 255 - shades if meta.negate else shades
    occupancy, known = (255 - grey) / 255, np.ones(256, bool)
    if meta.mode == "raw":
        occupancy, known = shades / OCCUPIED, shades <= OCCUPIED
    elif meta.mode == "trinary":
        known = grey != UNEXPLORED
    meanings = np.full(256, UNKNOWN, np.int8)
    meanings[known & (occupancy < meta.free_thresh)] = FREE
    meanings[known & (occupancy > meta.occupied_thresh)] = OCCUPIED
    return Grid(np.where(opaque, meanings[shade], np.int8(UNKNOWN)), meta.resolution, meta.origin)


def _pixels(image: Image.Image) -> tuple[Array, Array]:
    """Return each pixel's shade from 0 to 255, and whether it is opaque."""
    if image.mode.startswith("I"):  # 16 bits, which a conversion would clip.
        return (np.asarray(image) // 257).astype(np.uint8), np.ones(image.size[::-1], bool)
    channels = np.asarray(image.convert("RGBA"))
    return (channels[..., :3].sum(axis=2, dtype=np.uint16) + 1) // 3, channels[..., 3] == 255
