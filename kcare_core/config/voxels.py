"""A 3-D occupancy map of the fixtures that a tour has measured, and its file."""

import io
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.config.grid import Grid
from kcare_core.geometry import Array, Pose2D
from kcare_core.storage import replace_file

FORMAT_VERSION, VOXEL_M, LAYERS, MAX_COLUMNS = 1, 0.05, 48, 4_000_000


@dataclass(frozen=True)
class Voxels:
    """Columns of LAYERS cubes of VOXEL_M, from the floor up. Rows run along the map's y."""

    occupied: Array
    """A mask (rows, columns, LAYERS)."""
    measured: Array
    """A mask (rows, columns) of where depth has shown that what the lidar meets is no wall."""
    origin: Pose2D

    @property
    def plan(self) -> Grid:
        """The grid of the columns."""
        return Grid(self.measured, VOXEL_M, self.origin)

    @property
    def covered(self) -> Array:
        """A mask of the columns that have anything in them."""
        return np.asarray(self.occupied.any(axis=2))

    def explains(self, points: Array) -> Array:
        """Return which points (n, 3) are in an occupied voxel, or in one beside that."""
        cells = np.column_stack([self.plan.to_cells(points[:, :2]), points[:, 2] / VOXEL_M - 0.5])
        last = np.array(self._grown.shape) - 1
        return np.asarray(self._grown[tuple((np.rint(cells) + 2).clip(0, last).astype(int).T)])

    @cached_property
    def _grown(self) -> Array:
        """The occupied voxels and their neighbours, with an empty border, two voxels along."""
        from scipy import ndimage  # `kcare stop` imports this module.

        return np.asarray(ndimage.maximum_filter(np.pad(self.occupied, 2), 3))

    def on(self, grid: Grid, mask: Array) -> Array:
        """Return a mask of the columns as a mask of another grid's cells."""
        import cv2  # The agent imports this module at its start.

        first, *steps = self.plan.to_cells(grid.to_points([(0, 0), (0, 1), (1, 0)]))[:, ::-1]
        matrix = np.column_stack([*(steps - first), first])
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return (
            cv2.warpAffine(mask.astype(np.uint8), matrix, grid.cells.shape[::-1], flags=flags) > 0
        )


def save_voxels(voxels: Voxels, path: Path) -> None:
    """Write an occupancy map. Raises OSError."""
    np.savez_compressed(
        stream := io.BytesIO(),
        version=FORMAT_VERSION,
        occupied=np.packbits(voxels.occupied, axis=2),
        measured=voxels.measured,
        origin=voxels.origin,
    )
    replace_file(path, stream.getvalue())


def load_voxels(path: Path) -> Voxels:
    """Read an occupancy map. Raises ConfigError."""
    try:
        with zipfile.ZipFile(path) as archive:
            if max(each.file_size for each in archive.infolist()) > MAX_COLUMNS * LAYERS / 7:
                raise ConfigError(f"{path}: more than the limit of {MAX_COLUMNS} columns")
        with np.load(path) as saved:
            if (version := int(saved["version"])) > FORMAT_VERSION:
                raise ConfigError(f"{path}: a newer kcare wrote format {version}")
            occupied = np.unpackbits(saved["occupied"], axis=2).view(bool)
            measured, origin = saved["measured"].astype(bool), Pose2D(*saved["origin"].tolist())
        if occupied.shape != (*measured.shape, LAYERS) or not np.isfinite(origin).all():
            raise ValueError("its parts do not fit together")
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror or error}") from error
    except (ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise ConfigError(f"{path}: it is damaged: {error}") from error
    return Voxels(occupied, measured, origin)
