"""What the monitor sees standing about that the site does not have, such as a moved chair."""

import math

import cv2
import numpy as np
from scipy import spatial

from kcare_core.clustering import clusters
from kcare_core.comms.messages import SafetyState
from kcare_core.comms.signals import Places
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.home.floor import Floor
from kcare_core.home.movables import is_movable, to_boxes
from kcare_skills.navigation.obstacles import EXPLAINED_M, FOOT_M, MARGIN_M, feet_between

CELL_M, NEAR_M = 0.12, 1.5
BODY_MARGIN_M, HEAD_MARGIN_M, HEAD_M, HEAD_REACH_M = 0.03, 0.2, 0.28, 0.4
"""The monitor takes all that is within HEAD_M of the top of its neighbours for a head."""
LEGS_M, LEGS_APART_M, IN_FRONT_RAD = 1.2, 0.5, 1.9
APART_M, LEAST_POINTS, AROUND_M = 0.17, 6, 0.06
"""One thing's points are no further apart than APART_M, and its box has AROUND_M to spare."""
HINDERS_M, IN_SIGHT_M = 0.7, 2.5


class LooseObstacles:
    """The newest points of `safety/obstacles` and `safety/people`, in the map."""

    def __init__(self, floor: Floor) -> None:
        self._floor, self._tops = floor, np.empty((0, 3))
        self._tree, self.legs = spatial.cKDTree(self._tops[:, :2]), np.empty((0, 2))
        self._furniture: list[Box] = []

    def hear_state(self, state: SafetyState) -> None:
        self._furniture = to_boxes(state.furniture)

    def hear_legs(self, places: Places) -> None:
        self.legs = places.points[self._floor.clearance(places.points) > EXPLAINED_M / 3]

    def legs_before(self, pose: Pose2D) -> list[Array]:
        """Return a point of each group of legs, such as a chair's, that the arm may pass over."""
        legs, found = self.legs, []
        spokes = (legs - pose[:2]) @ (1, 1j) / np.exp(1j * pose.yaw)
        legs = legs[(np.abs(spokes) < LEGS_M) & (np.abs(np.angle(spokes)) < IN_FRONT_RAD)]
        while len(legs):
            found.append(legs[0])
            legs = legs[np.hypot(*(legs - legs[0]).T) > LEGS_APART_M]
        return found

    def hear(self, places: Places) -> None:
        tops = np.column_stack([places.points, places.heights])
        self._tops = tops[self._floor.clearance(places.points) > EXPLAINED_M / 3]
        self._tree = spatial.cKDTree(self._tops[:, :2])

    def distances(self, points: Array) -> Array:
        """Return how far each point (n, 2) is from the nearest of them."""
        return np.asarray(self._tree.query(points)[0])

    def room(self, points: Array) -> Array:
        """Return how far each point (n, 2) is from where the monitor would stop the base."""
        from_legs = spatial.cKDTree(self.legs).query(points)[0]
        return np.asarray(np.minimum(self.distances(points) - MARGIN_M, from_legs - FOOT_M))

    def barriers(self, start: Pose2D, goal: Pose2D, radius: float) -> Array:
        """Return the points (n, 2) that bar the base's way, if any of them is near its goal."""
        if not self._tree.query_ball_point(goal[:2], NEAR_M):
            return np.empty((0, 2))
        return np.vstack([self._tops[:, :2], feet_between(self.legs, start, goal, radius)])

    def first_on(self, way: Array, robot: Pose2D) -> Array | None:
        """Return the middle of what is on a way (n, 2) and nearest to the robot, if anything is."""
        points = np.vstack([self._tops[:, :2], self.legs])
        if not len(on := points[spatial.cKDTree(way).query(points)[0] < HINDERS_M]):
            return None
        first = on[np.hypot(*(on - robot[:2]).T).argmin()]
        return np.asarray(points[np.hypot(*(points - first).T) < HINDERS_M].mean(axis=0))

    def movable_by(self, points: Array, robot: Pose2D) -> Box | None:
        """Return the box of the thing that most hinders the robot from getting to points (n, 2).

        It is in sight, no larger than a chair, and not yet confirmed as furniture.
        """
        tops = self._tops[~self._is_furniture(self._tops)]
        found: list[tuple[float, Box]] = []
        for own in (tops[group] for group in clusters(tops * (1, 1, 0), APART_M, LEAST_POINTS)):
            legs = self.legs[spatial.cKDTree(own[:, :2]).query(self.legs)[0] < APART_M]
            outline = np.vstack([own[:, :2], legs]).astype(np.float32)
            (x, y), (depth, width), degrees = cv2.minAreaRect(outline)
            box = Box(
                Pose2D(x, y, math.radians(degrees)), depth, width, 0.0, float(own[:, 2].max())
            )
            box, gap = (
                box.grown(AROUND_M, AROUND_M),
                box.footprint_distance(points).min(initial=np.inf),
            )
            if is_movable(box) and gap < HINDERS_M and box.pose.distance(robot) < IN_SIGHT_M:
                found.append((float(gap), box))
        return min(found, key=lambda each: each[0])[1] if found else None

    def _is_furniture(self, tops: Array) -> Array:
        inside = (box.contains(tops) for box in self._furniture)
        return np.any([np.zeros(len(tops), bool), *inside], axis=0)

    def boxes(self, near: Pose2D) -> tuple[Box, ...]:
        """Return the space around them in which the monitor would stop the arm."""
        tops = self._tops[self._tree.query_ball_point(near[:2], NEAR_M)]
        tops = tops[np.argsort(-tops[:, 2])]
        firsts = np.unique(np.rint(tops[:, :2] / CELL_M), axis=0, return_index=True)[1]
        boxes = []
        for (x, y, z), known in zip(
            tops[firsts].tolist(), self._is_furniture(tops[firsts]), strict=True
        ):
            column = Box(Pose2D(x, y), CELL_M, CELL_M, 0.0, z)
            boxes.append(column.grown(BODY_MARGIN_M, BODY_MARGIN_M))
            chin = tops[np.hypot(*(tops[:, :2] - (x, y)).T) < HEAD_REACH_M, 2].max() - HEAD_M
            if z > chin and not known:
                head = Box(Pose2D(x, y), CELL_M / 4, CELL_M / 4, chin, z)
                boxes.append(head.grown(HEAD_MARGIN_M, HEAD_MARGIN_M, HEAD_MARGIN_M))
        return tuple(boxes)
