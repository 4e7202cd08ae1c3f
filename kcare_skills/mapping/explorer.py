"""Planning a tour: from one viewpoint to the next, and then back to the start."""

import math
from functools import partial

import numpy as np

from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Pose2D
from kcare_core.home.floor import Floor
from kcare_skills.mapping.map_maker import MapMaker
from kcare_skills.mapping.viewpoints import at_frontier, distances, in_sight, standing_room
from kcare_skills.navigation.route import plan_route

MAPPED_M = 0.15
"""A depth point this near what the lidar has mapped is taken to be that."""
NEAR_M, CELL_M = 1.2, 0.05
"""What depth has shown is kept in cells of CELL_M. Within NEAR_M, the newest view replaces it."""
APART_M, COVERED_M, DOORWAY_M = 1.0, 1.3, 0.1
"""The robot looks around every APART_M, until all standing room is within COVERED_M of a look.

It does not stop where it has less than DOORWAY_M of room.
"""
ARRIVED_M, SAME_GOAL_M, GIVEN_UP_M, MAX_GIVEN_UP = 0.25, 0.5, 0.8, 12


class Explorer:
    """Chooses routes on the map so far. They keep clear of what only depth shows, too."""

    def __init__(self, setup: Setup, maker: MapMaker) -> None:
        self._setup, self._maker, self._radius = setup, maker, setup.robot.base.radius
        self._obstacles, self._stops = np.empty((0, 2)), list[Array]()
        self._goal: Array | None = None
        self._start: Array | None = None
        self._floor: Floor | None = None
        self._returning = self._ended = self.is_back = False
        self.given_up = np.empty((0, 2))
        """The viewpoints that the robot could not get to."""

    def see(self, obstacles: Array, pose: Pose2D) -> None:
        """Take in the points (n, 2) at which depth shows something."""
        kept = self._obstacles[np.linalg.norm(self._obstacles - pose[:2], axis=1) > NEAR_M]
        cells = np.rint((points := np.vstack([obstacles, kept])) / CELL_M) @ (1, 1j)
        self._obstacles = points[np.unique(cells, return_index=True)[1]]

    def should_look(self, pose: Pose2D) -> bool:
        """Return whether the robot should stop here and look around."""
        if not (floor := self._floor):
            return True
        seen = in_sight(floor, np.array([pose[:2]]), self._stops, APART_M)[0]
        return bool(not seen and floor.clearance(pose[:2]) > self._radius + DOORWAY_M)

    def note_look(self, pose: Pose2D) -> None:
        self._stops.append(np.array(pose[:2]))

    def give_up(self) -> None:
        """Drop the present goal, since the robot gets no nearer."""
        if self._returning:
            self._ended = True
        elif self._goal is not None:
            self.given_up, self._goal = np.vstack([self.given_up, self._goal]), None

    def route_from(self, pose: Pose2D) -> Array | None:
        """Return the route (n, 2) to drive now, or None once the tour is over."""
        here, self._floor = np.array(pose[:2]), (floor := Floor(self._setup, self._maker.grid()))
        obstacles = self._obstacles[floor.clearance(self._obstacles) > MAPPED_M]
        route_to = partial(plan_route, floor, self._radius, obstacles, here)
        self._start = here if self._start is None else self._start
        wanted = np.empty((0, 2)) if self._returning else self._viewpoints(floor, obstacles, here)
        while not self._returning and len(self.given_up) < MAX_GIVEN_UP:
            if not len(wanted := wanted[distances(wanted, self.given_up, GIVEN_UP_M) > GIVEN_UP_M]):
                break
            away = np.linalg.norm(wanted - (here if self._goal is None else self._goal), axis=1)
            self._goal = wanted[away.argmin() if away.min() < SAME_GOAL_M else 0]
            if (route := route_to(self._goal)) is not None:
                return route
            self.give_up()
        self._returning, self.is_back = True, math.dist(here, self._start) < ARRIVED_M
        return None if self._ended or self.is_back else route_to(self._start)

    def _viewpoints(self, floor: Floor, obstacles: Array, here: Array) -> Array:
        """Return where the lidar or the head would see something new, nearest first."""
        points = standing_room(floor, self._radius, obstacles, here)
        visited = np.array(self._maker.mapper.poses)[:, :2]
        unseen = ~in_sight(floor, points, self._stops, COVERED_M)
        return points[unseen | at_frontier(floor.grid, points, visited)]
