"""Planning a tour: from one viewpoint to the next, and then back to the start."""

import math

import numpy as np

from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Pose2D
from kcare_core.home.floor import Floor
from kcare_core.model.outline import Outline
from kcare_skills.mapping.map_maker import MapMaker
from kcare_skills.mapping.viewpoints import at_frontier, distances, in_sight, standing_room
from kcare_skills.navigation.obstacles import with_margin
from kcare_skills.navigation.passages import Leg, plan_legs

MAPPED_M = 0.07
"""A depth point this near what the lidar has mapped is taken to be that."""
NEAR_M, CELL_M = 1.5, 0.05
APART_M, COVERED_M, DOORWAY_M = 1.0, 1.3, 0.1
"""The robot looks around every APART_M, until all standing room is within COVERED_M of a look.

It does not stop where it has less than DOORWAY_M of room.
"""
ARRIVED_M, SAME_GOAL_M, GIVEN_UP_M, MAX_GIVEN_UP, BLOCKS = 0.25, 0.5, 0.8, 20, 2
FOOT_M = 0.06
"""How far a chair's foot, which is too flat for depth, may reach from under it."""
SAME_BLOCKS = 3
"""A gap in which the base is held more often than this counts as closed."""


class Explorer:
    """Chooses routes on the map so far. They keep clear of what only depth shows, too."""

    def __init__(self, setup: Setup, maker: MapMaker) -> None:
        self._setup, self._maker, self._outline = setup, maker, Outline.of(setup.robot)
        self._obstacles = self._live = np.empty((0, 2))
        self._stops, self._blocks, self._held_at = list[Array](), 0, list[Pose2D]()
        self._goal: Array | None = None
        self._start: Array | None = None
        self._floor: Floor | None = None
        self._returning = self._ended = self.is_back = False
        self.given_up = np.empty((0, 2))
        """The viewpoints that the robot could not get to."""

    def see(self, obstacles: Array, pose: Pose2D) -> None:
        """Take in the points (n, 2) at which the monitor would stop the base.

        It keeps them by odometry, which drifts, so they count only nearby.
        """
        self._live = obstacles[np.linalg.norm(obstacles - pose[:2], axis=1) < NEAR_M]

    def should_look(self, pose: Pose2D) -> bool:
        """Return whether the robot should stop here and look around."""
        if not (floor := self._floor):
            return True
        seen = in_sight(floor, np.array([pose[:2]]), self._stops, APART_M)[0]
        return bool(not seen and floor.clearance(pose[:2]) > self._outline.radius + DOORWAY_M)

    def note_look(self, pose: Pose2D, obstacles: Array) -> None:
        """Take in the points (n, 2) at which a look from `pose` has shown something."""
        self._stops.append(np.array(pose[:2]))
        self._remember(obstacles)

    def _remember(self, obstacles: Array) -> None:
        cells = np.rint((points := np.vstack([obstacles, self._obstacles])) / CELL_M) @ (1, 1j)
        self._obstacles = points[np.unique(cells, return_index=True)[1]]

    def note_blocked(self, pose: Pose2D) -> None:
        """Keep away from what is before the robot, and give up a goal that is blocked too often."""
        ahead = pose.compose(Pose2D(self._outline.radius))
        self._remember(self._live[np.linalg.norm(self._live - ahead[:2], axis=1) < NEAR_M / 2])
        self._held_at.append(pose)
        if sum(pose.distance(each) < SAME_GOAL_M for each in self._held_at) > SAME_BLOCKS:
            self._remember(with_margin(np.array([ahead[:2]])))  # Other goals lead through it too.
        self._blocks += 1
        if self._blocks > BLOCKS or (
            self._goal is not None and math.dist(self._goal, pose[:2]) < NEAR_M
        ):
            self.give_up()

    def give_up(self) -> None:
        """Drop the present goal, since the robot gets no nearer."""
        self._blocks = 0
        if self._returning:
            self._ended = True
        elif self._goal is not None:
            self.given_up, self._goal = np.vstack([self.given_up, self._goal]), None

    def route_from(self, pose: Pose2D) -> list[Leg] | None:
        """Return the route to drive now, or None once the tour is over."""
        here, self._floor = np.array(pose[:2]), (floor := Floor(self._setup, self._maker.grid()))
        obstacles, live = (
            points[floor.clearance(points) > MAPPED_M] for points in (self._obstacles, self._live)
        )
        both = np.vstack([obstacles, live])

        def route_to(goal: Array) -> list[Leg] | None:
            tiers = with_margin(both), with_margin(both, FOOT_M), both, obstacles
            end = Pose2D(*goal.tolist())
            legs = next(
                filter(None, (plan_legs(floor, self._outline, t, pose, end) for t in tiers)), None
            )
            if legs:  # Any heading will do at the end.
                ahead, aside = (last := legs.pop()).points[-1] - last.points[-2]
                legs.append(Leg(last.points, last.end._replace(yaw=math.atan2(aside, ahead))))
            return legs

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
        points = standing_room(floor.coarse, self._outline, obstacles, here)
        visited = np.array(self._maker.mapper.poses)[:, :2]
        unseen = ~in_sight(floor, points, self._stops, COVERED_M)
        return points[unseen | at_frontier(floor.grid, points, visited)]
