"""What the monitor sees standing about that the site does not have, such as a moved chair."""

import numpy as np
from scipy import spatial

from kcare_core.comms.signals import Places
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.home.floor import Floor
from kcare_skills.navigation.obstacles import EXPLAINED_M

CELL_M, NEAR_M = 0.12, 1.5
BODY_MARGIN_M, HEAD_MARGIN_M, HEAD_M, HEAD_REACH_M = 0.07, 0.22, 0.28, 0.4
"""The monitor takes all that is within HEAD_M of the top of its neighbours for a head."""


class LooseObstacles:
    """The newest points of `safety/obstacles`, in the map."""

    def __init__(self, floor: Floor) -> None:
        self._floor, self._tops = floor, np.empty((0, 3))
        self._tree = spatial.cKDTree(self._tops[:, :2])

    def hear(self, places: Places) -> None:
        tops = np.column_stack([places.points, places.heights])
        self._tops = tops[self._floor.clearance(places.points) > EXPLAINED_M / 3]
        self._tree = spatial.cKDTree(self._tops[:, :2])

    def distances(self, points: Array) -> Array:
        """Return how far each point (n, 2) is from the nearest of them."""
        return np.asarray(self._tree.query(points)[0])

    def boxes(self, near: Pose2D) -> tuple[Box, ...]:
        """Return the space around them in which the monitor would stop the arm."""
        tops = self._tops[self._tree.query_ball_point(near[:2], NEAR_M)]
        tops = tops[np.argsort(-tops[:, 2])]
        tops = tops[np.unique(np.rint(tops[:, :2] / CELL_M), axis=0, return_index=True)[1]]
        boxes = []
        for x, y, z in tops.tolist():
            around = tops[np.hypot(*(tops[:, :2] - (x, y)).T) < HEAD_REACH_M, 2]
            column = Box(Pose2D(x, y), CELL_M, CELL_M, 0.0, z)
            boxes.append(column.grown(BODY_MARGIN_M, BODY_MARGIN_M))
            if z > around.max() - HEAD_M:
                boxes.append(column.grown(HEAD_MARGIN_M, HEAD_MARGIN_M))
        return tuple(boxes)
