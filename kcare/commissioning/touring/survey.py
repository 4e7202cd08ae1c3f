"""What the head camera shows at each stop of a tour."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.spatial import cKDTree

from kcare.commissioning.robot_io import RobotIO
from kcare.commissioning.teaching.scanning import Picture, scan
from kcare_core.clustering import voxel_downsample
from kcare_core.geometry import Array, Pose2D, apply
from kcare_skills.mapping.map_maker import MapMaker

GAZES = ((-88.0, 25.0), (-30.0, 25.0), (30.0, 25.0), (88.0, 25.0))
"""The head's (pan, tilt) at a stop, in degrees."""
VOXEL_M, LOWEST_M = 0.015, 0.07
NEAR_M, FILLING_M = 2.3, 0.05
"""Depth is noisy beyond NEAR_M, and counts only where no nearer look has a point in FILLING_M."""
STILL_M = 0.01
OBSTACLE_M, OBSTACLE_POINTS = 0.05, 3
"""Fewer points than OBSTACLE_POINTS in a cube of OBSTACLE_M are noise."""


@dataclass(frozen=True)
class _Stop:
    """A scan in the frame of a keyframe, so that it moves with that when a loop is closed."""

    keyframe: int
    points: Array
    near: Array
    level: Array
    colors: Array
    pictures: list[Picture]
    sources: Array


@dataclass(frozen=True)
class HomeScan:
    """The depth points (n, 3) of a whole home, and the pictures that they came with."""

    points: Array
    level: Array
    """A mask of the points that lie on a level face."""
    colors: Array
    pictures: list[Picture]
    sources: Array
    """The index of the picture that each point came with."""


class Survey:
    """Collects scans by the head."""

    def __init__(self, maker: MapMaker) -> None:
        self._maker, self._stops = maker, list[_Stop]()
        self.spots: list[Pose2D] = []
        """Where the robot has looked around."""

    async def look(self, robot_io: RobotIO) -> Array:
        """Scan from where the robot stands, and return where in the map anything is in its way.

        A scan during which the base moves is dropped. Raises Failure.
        """
        mapper = self._maker.mapper
        mapper.keyframe_wanted = True
        most = np.degrees(robot_io.robot.limits[robot_io.robot.group("head")[0]].upper) - 1
        before = robot_io.world.odometry.get().pose
        seen = await scan(robot_io, np.clip(GAZES, -most, most).tolist())
        if math.hypot(*before.inverse().compose(robot_io.world.odometry.get().pose)) > STILL_M:
            return np.empty((0, 2))
        keyframe, pose = len(mapper.poses) - 1, mapper.pose_at(before)
        offset = mapper.poses[keyframe].inverse().compose(pose).matrix()
        self.spots.append(pose)
        away = np.hypot(*seen.points[:, :2].T)
        raised = seen.points[:, 2] > LOWEST_M * np.maximum(away / NEAR_M, 1) ** 2
        kept = np.flatnonzero(raised)[voxel_downsample(seen.points[raised], VOXEL_M)[0]]
        pictures = [each._replace(pose=offset @ each.pose) for each in seen.pictures]
        points, near = apply(offset, seen.points[kept]), away[kept] < NEAR_M
        sources = seen.sources[kept] + len(GAZES) * len(self._stops)
        self._stops.append(
            _Stop(keyframe, points, near, seen.level[kept], seen.colors[kept], pictures, sources)
        )
        kept = kept[near]
        first, cell = voxel_downsample(seen.points[kept], OBSTACLE_M)
        solid = seen.points[kept][first[np.bincount(cell) >= OBSTACLE_POINTS]]
        return apply(pose.matrix(), solid)[:, :2]

    def cloud(self) -> HomeScan:
        """Return all that the stops have shown, in the map. There must have been a stop."""
        frames = [(stop, self._maker.mapper.poses[stop.keyframe].matrix()) for stop in self._stops]
        points = np.vstack([apply(frame, stop.points) for stop, frame in frames])
        level = np.concatenate([stop.level for stop in self._stops])
        colors = np.vstack([stop.colors for stop in self._stops])
        near = np.concatenate([stop.near for stop in self._stops])
        far = cKDTree(points[near]).query(points[~near], distance_upper_bound=FILLING_M)[0]
        near[~near] = np.isinf(far)
        pictures = [p._replace(pose=at @ p.pose) for stop, at in frames for p in stop.pictures]
        sources = np.concatenate([stop.sources for stop in self._stops])
        return HomeScan(points[near], level[near], colors[near], pictures, sources[near])
