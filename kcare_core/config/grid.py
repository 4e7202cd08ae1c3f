"""Occupancy maps in the format of Nav2's map server."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image
from pydantic import Field

from kcare_core.codes import ConfigError
from kcare_core.config.files import AnyCase, Positive, Strict, read_model
from kcare_core.geometry import Array, Pose2D, rotation_z

FREE, OCCUPIED, UNKNOWN = 0, 100, -1
MAX_CELLS = 16_000_000
UNEXPLORED = 205
"""The grey of unknown cells. Nav2's saver writes a `free_thresh` that would make it free."""


class _MapFile(Strict):
    image: str
    resolution: Positive
    origin: Pose2D
    negate: bool = False
    occupied_thresh: float = Field(0.65, ge=0, le=1)
    free_thresh: float = Field(0.196, ge=0, le=1)
    mode: Annotated[Literal["trinary", "scale", "raw"], AnyCase] = "trinary"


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

    def centres(self) -> Array:
        """Return the centre of every cell in the map frame, (rows, columns, 2)."""
        return self.to_points(np.moveaxis(np.indices(self.cells.shape), 0, -1))


def load_grid(path: Path) -> Grid:
    """Load the map that the YAML file at `path` describes. Raises ConfigError."""
    meta = read_model(path, _MapFile)
    try:
        with Image.open(path.parent / meta.image) as image:
            if image.width * image.height > MAX_CELLS:
                raise ConfigError(f"{path}: image: more than the limit of {MAX_CELLS} cells")
            shade, opaque = map(np.flipud, _pixels(image))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise ConfigError(f"{path}: image: {error}") from error
    grey = 255 - shade if meta.negate else shade
    occupancy, known = (255 - grey) / 255, opaque
    if meta.mode == "raw":
        occupancy, known = shade / OCCUPIED, known & (shade <= OCCUPIED)
    elif meta.mode == "trinary":
        known = known & (np.rint(grey) != UNEXPLORED)
    cells = np.full(occupancy.shape, UNKNOWN, np.int8)
    cells[known & (occupancy < meta.free_thresh)] = FREE
    cells[known & (occupancy > meta.occupied_thresh)] = OCCUPIED
    return Grid(cells, meta.resolution, meta.origin)


def _pixels(image: Image.Image) -> tuple[Array, Array]:
    """Return each pixel's shade from 0 to 255, and whether it is opaque."""
    if image.mode.startswith("I"):  # 16 bits, which a conversion would clip.
        return np.asarray(image, np.float32) / 257, np.ones(image.size[::-1], bool)
    channels = np.asarray(image.convert("RGBA"))
    return channels[..., :3].mean(axis=2, dtype=np.float32), channels[..., 3] == 255
