"""Making a map on disk, in one sitting or in several."""

import io
import zipfile
from pathlib import Path

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.config.grid import FREE, Grid, keyframes_of, save_grid
from kcare_core.geometry import Array, Pose2D
from kcare_core.storage import replace_file
from kcare_skills.mapping.localizer import Localizer
from kcare_skills.mapping.mapper import Mapper
from kcare_skills.mapping.occupancy import GridPainter
from kcare_skills.mapping.pose_graph import Constraint
from kcare_skills.mapping.surface import Surface, joined

FORMAT_VERSION, MAX_KEYFRAMES = 1, 10_000
REJOINED_M = 1.5
"""Mapping goes on only this near where it began or broke off.

Anywhere else, a room that is not mapped yet could be taken for a similar one that is.
"""


class MapMaker:
    """Feeds a Mapper, and saves its Nav2 map with the keyframes from which it can go on."""

    def __init__(self, path: Path, lidar: Array, resume: bool) -> None:
        """`lidar` is the lidar's x and y in the base frame. Raises ConfigError."""
        self.path, self._painter, self.mapper = path, GridPainter(lidar), Mapper()
        self._keyframes = keyframes_of(path)
        self._finder: Localizer | None = None
        self.area_m2 = 0.0
        """The free floor in the map as it was last saved."""
        if path.suffix.lower() not in (".yaml", ".yml") or not path.parent.is_dir():
            raise ConfigError(f"{path}: give a .yaml file in a folder that exists")
        if resume:
            self._load()
            self._keep_earlier()
            self._finder = Localizer(self.grid())
        elif path.exists() or self._keyframes.exists():
            raise ConfigError(f"{path} exists; add --resume to go on with it, or give another name")

    @property
    def is_placed(self) -> bool:
        """Whether the robot is known to be on the map. One that resumes must first be found."""
        return not self._finder

    def add(self, scan: Surface, odometry: Pose2D) -> bool:
        """Take in a scan, and return whether the map has changed. Raises ConfigError."""
        if len(self.mapper.poses) >= MAX_KEYFRAMES:
            raise ConfigError(f"{self.path}: it has reached the limit of {MAX_KEYFRAMES} keyframes")
        if not self._finder:
            return self.mapper.add(scan, odometry)
        ends = self.mapper.poses[0], self.mapper.poses[-1]
        poses = self._finder.find(scan)
        if len(poses) == 1 and min(map(poses[0].distance, ends)) < REJOINED_M:
            self.mapper.rejoin(scan, odometry, poses[0])
            self._finder = None
        return self.is_placed

    def interrupt(self) -> None:
        """Note a gap in the odometry, after which the robot must be found on the map again."""
        if self.mapper.poses and not self._finder:
            self._finder = Localizer(self.grid())

    def save(self) -> None:
        """Write the keyframes, and then the map. Raises ConfigError."""
        (mapper := self.mapper).solve()
        grid, scans, constraints = self.grid(), joined(mapper.scans), mapper.constraints
        np.savez(
            stream := io.BytesIO(),
            version=FORMAT_VERSION,
            poses=mapper.poses,
            counts=[len(scan.points) for scan in mapper.scans],
            echoes=np.hstack([scans.points, scans.normals]).astype(np.float32),
            links=np.array([(c.earlier, c.later, c.closes_loop) for c in constraints], int),
            steps=[each.pose for each in constraints],
            informations=[each.information for each in constraints],
        )
        try:
            replace_file(self._keyframes, stream.getvalue())
            save_grid(grid, self.path)
        except OSError as error:
            raise ConfigError(f"{self.path}: not saved: {error.strerror}") from error
        self.area_m2 = float((grid.cells == FREE).sum() * grid.resolution**2)

    def grid(self) -> Grid:
        return self._painter.grid(self.mapper.scans, self.mapper.poses)

    def _keep_earlier(self) -> None:
        """Copy the keyframes, so that a sitting that spoils the map can be undone."""
        earlier = self._keyframes.with_suffix(".previous.npz")
        try:
            replace_file(earlier, self._keyframes.read_bytes())
        except OSError as error:
            raise ConfigError(f"{earlier}: not saved: {error.strerror}") from error

    def _load(self) -> None:
        mapper, file = self.mapper, self._keyframes
        try:
            with np.load(file) as saved:
                if (version := int(saved["version"])) > FORMAT_VERSION:
                    raise ConfigError(f"{file}: a newer kcare wrote format {version}")
                mapper.poses = [Pose2D(*pose) for pose in saved["poses"].tolist()]
                scans = np.split(saved["echoes"].astype(float), np.cumsum(saved["counts"])[:-1])
                mapper.scans = [Surface(each[:, :2], each[:, 2:]) for each in scans]
                rows = saved["links"].tolist(), saved["steps"].tolist(), saved["informations"]
                mapper.constraints = [
                    Constraint(earlier, later, Pose2D(*step), information, bool(closes))
                    for (earlier, later, closes), step, information in zip(*rows, strict=True)
                ]
        except OSError as error:
            raise ConfigError(f"{file}: {error.strerror or error}") from error
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise ConfigError(f"{file}: it is damaged: {error}") from error
