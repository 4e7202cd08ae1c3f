"""Obstacles that are not in the map or the site: lidar echoes, and what depth shows."""

import numpy as np
from scipy import spatial

from kcare_core.comms.signals import Scan
from kcare_core.geometry import Array, Pose2D, apply
from kcare_core.home.floor import Floor

EXPLAINED_M = 0.09
"""An echo this near a known wall or piece of furniture is taken to come from it."""
RANGE_M = 4.0
CELL_M = 0.03
MARGIN_M, FOOT_M = 0.12, 0.22
"""About how much further the monitor keeps the base from what may be a person, and from a leg."""
HAND_M, LYING_S = 0.28, 1.5
"""The same for what may be someone who lies on the floor, and how long a report of that holds."""
_RING = np.exp(2j * np.pi * np.arange(8) / 8).view(float).reshape(-1, 2)


class LiveObstacles:
    """The unmapped obstacles around the robot, as points (n, 2) in the map frame.

    A point is kept until a beam passes through it, so what goes out of sight still counts.
    """

    def __init__(self, floor: Floor) -> None:
        self._floor = floor
        self._echoes = self._low = self.legs = self.points = np.empty((0, 2))

    def hear(self, low: Array, legs: Array) -> None:
        """Take in the points on the floor and the legs at which the monitor would stop the base."""
        self._low, self.legs = (p[self._floor.clearance(p) > EXPLAINED_M] for p in (low, legs))

    def update(self, scan: Scan, lidar_to_map: Array) -> None:
        """Add a scan's unexplained echoes, and drop the points that its beams passed through."""
        seen = apply(lidar_to_map, scan.echoes(RANGE_M))[:, :2]
        seen = seen[self._floor.clearance(seen) > EXPLAINED_M]
        x, y = ((self._echoes - lidar_to_map[:2, 3]) @ lidar_to_map[:2, :2]).T
        beam = np.rint((np.arctan2(y, x) - scan.angle_min) % (2 * np.pi) / scan.angle_increment)
        passed = np.append(scan.ranges, np.nan)[np.minimum(beam.astype(int), len(scan.ranges))]
        points = np.vstack([seen, self._echoes[~(passed > np.hypot(x, y) + CELL_M)]])
        self._echoes = points[np.unique(np.rint(points / CELL_M), axis=0, return_index=True)[1]]
        self.points = np.vstack([self._echoes, self._low])

    def margins(self, goal: Array, radius: float) -> Array:
        """Return the rings (n, 2) within which the monitor lets the base only go straight.

        Those that would bar a robot of this radius from its goal are left out.
        """
        return with_margin(self.points[np.hypot(*(self.points - goal).T) > radius + 2 * MARGIN_M])

    def distance(self, points: Array) -> Array:
        """Return the distance from each of these points (n, 2) to the nearest obstacle."""
        return np.asarray(spatial.cKDTree(self.points).query(points)[0])


def feet_between(legs: Array, start: Pose2D, goal: Pose2D, radius: float) -> Array:
    """Return rings (n, 2) around legs, which the monitor lets no part of the base into.

    They bar a way, but neither its start nor its goal, which may be beside a person.
    """
    feet, ends = with_margin(legs, FOOT_M), np.array([start[:2], goal[:2]])
    return feet[np.linalg.norm(feet[:, None] - ends, axis=2).min(axis=1) > radius + FOOT_M / 4]


def with_margin(points: Array, margin_m: float = MARGIN_M) -> Array:
    """Return obstacles (n, 2), each with a ring of points around it."""
    return np.vstack([points, (points[:, None] + margin_m * _RING).reshape(-1, 2)])
