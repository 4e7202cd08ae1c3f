"""What the head camera shows at each stop of a tour, and the furniture in all of it."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from kcare.commissioning.robot_io import RobotIO
from kcare.commissioning.teaching.scanning import Picture, scan
from kcare.commissioning.touring.finds import Find
from kcare.commissioning.touring.naming import propose_name
from kcare.commissioning.touring.pieces import find_pieces
from kcare_core.codes import ConfigError
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Pose2D, apply
from kcare_core.home.floor import Floor
from kcare_skills.mapping.map_maker import MapMaker
from vision_bridge.detectors.siglip.model import Siglip
from vision_bridge.shapes.points import voxel_downsample

GAZES = ((-88.0, 25.0), (-30.0, 25.0), (30.0, 25.0), (88.0, 25.0))
"""The head's (pan, tilt) at a stop, in degrees."""
RANGE_M, VOXEL_M, LOWEST_M = 2.3, 0.015, 0.2


@dataclass(frozen=True)
class _Stop:
    """A scan in the frame of a keyframe, so that it moves with that when a loop is closed."""

    keyframe: int
    points: Array
    level: Array
    pictures: list[Picture]


class Survey:
    """Collects scans by the head. Its pictures are never written anywhere."""

    def __init__(self, setup: Setup, maker: MapMaker) -> None:
        self._setup, self._maker, self._stops = setup, maker, list[_Stop]()
        self.notice = ""
        """Why the names go by size alone, if they do."""

    async def look(self, robot_io: RobotIO, pose: Pose2D) -> None:
        """Scan from where the robot stands, which is at `pose` in the map. Raises Failure."""
        poses = self._maker.mapper.poses
        keyframe, offset = len(poses) - 1, poses[-1].inverse().compose(pose).matrix()
        most = np.degrees(robot_io.robot.limits[robot_io.robot.group("head")[0]].upper) - 1
        seen = await scan(robot_io, np.clip(GAZES, -most, most).tolist())
        near = (np.hypot(*seen.points[:, :2].T) < RANGE_M) & (seen.points[:, 2] > LOWEST_M)
        kept = np.flatnonzero(near)[voxel_downsample(seen.points[near], VOXEL_M)[0]]
        pictures = [each._replace(pose=offset @ each.pose) for each in seen.pictures]
        points = apply(offset, seen.points[kept])
        self._stops.append(_Stop(keyframe, points, seen.level[kept], pictures))

    def finds(self) -> list[Find]:
        """Return the furniture, each piece with a name of its own. It is slow."""
        if not self._stops:
            return []
        frames = [(stop, self._maker.mapper.poses[stop.keyframe].matrix()) for stop in self._stops]
        points = np.vstack([apply(frame, stop.points) for stop, frame in frames])
        level = np.concatenate([stop.level for stop in self._stops])
        pictures = [
            p._replace(pose=frame @ p.pose) for stop, frame in frames for p in stop.pictures
        ]
        model, finds, counts = self._model(), [], Counter[str]()
        for piece in find_pieces(points, level, Floor(self._setup, self._maker.grid())):
            counts[kind := propose_name(piece, pictures, model)] += 1
            finds.append(
                Find.of(kind + f" {counts[kind]}" * (counts[kind] > 1), piece.top, piece.whole)
            )
        return finds

    def _model(self) -> Siglip | None:
        try:
            return Siglip(self._setup.robot.vision.siglip.model)
        except ConfigError as error:
            self.notice = f"The names go by size alone: {error}"
            return None
