"""Stances: the poses where the base can stand to face a place or to reach a point."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from scipy import ndimage

from kcare_core.config.setup import Setup
from kcare_core.config.site import TALLEST_THING_M, Site
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.home.articulation import articulations
from kcare_core.home.floor import AT_PLACE_M, Floor
from kcare_core.home.parking import parking_spots
from kcare_core.home.rooms import in_room, outside_private_rooms
from kcare_core.home.walls import wall_mask, walls
from kcare_core.model.outline import Outline
from kcare_skills.body.loose import LooseObstacles
from kcare_skills.navigation.passages import SPARE_M, Leg, plan_legs
from kcare_skills.navigation.route import plan_route

ROOM_M, CRAMPED_M, CRAMPED_COST = 0.065, 0.04, 1.0
"""The clearance around the base's circle, and the least that will do where there is no more."""
WALL_ROOM_M = 0.045
"""The clearance from walls: the monitor's margin plus three deviations of the pose estimate."""
SAME_STANCE_M = 0.08
MAX_SHIFTS = 3
"""How often the base may move to bring one thing within reach."""
STANDOFF_M, SHELF_STANDOFF_M, SHELF_M = 0.1, 0.35, 0.55
"""How far the base's circle stands from a place, and from one with a board within SHELF_M over it.

From nearer, that board would hide the things under it.
"""
AT_PLACE_MARGIN_M = 0.1
"""The margin inside the limit for `robot_at`, as the pose is only an estimate."""
RING_M = 0.3
"""How far a stance may be from the ideal distance to what it is to reach."""
ARM_ROOM_M = 0.115
"""The clearance between the arm's way into a cabinet and the cabinet's sides and door."""
APART_M, ASIDE_M = 0.17, 0.6
MAX_STRAIGHT_M, MAX_RETREAT_M, GAIN_M = 0.65, 1.6, 0.04
MAX_STANCES = 6
ALONG_APART_M = 0.09
"""Stances along a heading are this close, as a shelf may leave the arm room from few of them."""
TRAVEL_COST = 0.15
ALONG_RAD, BY_WALL_M = 0.05, 0.1
CROWDED_M, CROWDED_COSTS = (0.08, 0.14, 0.24), (10.0, 1.0, 0.0)
"""What a stance costs by its clearance from a live obstacle, which may yet move away."""
_AROUND = 0.12 * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
"""A stance in a room stays in it if the base stops this far off."""


class Stances:
    """Finds and ranks poses for the base on the site's open floor."""

    def __init__(self, setup: Setup, site: Site | None = None) -> None:
        """`site` stands in for the setup's, so that people can be moved in it."""
        self._setup, self._site, self._radius = setup, site or setup.site, setup.robot.base.radius
        self.walls = walls(setup.site, setup.grid)
        self.fronts = articulations(setup.site)
        self.floor = Floor(setup)
        floor = self.floor.coarse
        self._outline = Outline.of(setup.robot)
        regions, _ = ndimage.label(floor.clearances >= self._outline.half_width + SPARE_M)
        roomy = floor.clearances >= self._radius + CRAMPED_M
        self._points, self._regions = floor.grid.centres(roomy), regions[roomy]
        self._opaque = ndimage.binary_dilation(wall_mask(setup.site, setup.grid))
        self.loose = LooseObstacles(self.floor)
        self.shelves = {name for name in setup.site.places if self._is_shelf(name)}
        """The surfaces that have a board close over their middle."""

    def near(self, pose: Pose2D) -> list[str]:
        """Return the places and people that the robot is at, nearest first."""
        site = self._site
        names = (*site.places, *site.sitters)
        away = {name: float(site.box(name).footprint_distance(pose[:2])) for name in names}
        at = [name for name in names if away[name] <= AT_PLACE_M - AT_PLACE_MARGIN_M / 2]
        return sorted(at, key=away.__getitem__)

    def to_room(self, pose: Pose2D, spare: float, wedged: bool = False) -> float:
        """Return how far to drive straight, back if negative, for `spare` room to turn, or 0.

        A base that is `wedged` also leaves what is loose, goes either way, and takes any gain.
        """
        steps = np.arange(0, MAX_STRAIGHT_M, self.floor.grid.resolution)
        best = GAIN_M, 0.0
        for offsets in (-steps, steps)[: 1 + wedged]:
            points = np.array([pose.compose(Pose2D(offset))[:2] for offset in offsets])
            clearances = self.floor.clearance(points)
            rooms = clearances - spare - self._radius
            if wedged:
                rooms = np.minimum(rooms, self.loose.room(points) - self._radius)
                nearer = clearances < min(clearances[0], self._radius) - GAIN_M / 2
                rooms[np.logical_or.accumulate(nearer)] = -np.inf
            if (rooms >= 0).any():
                return float(offsets[np.argmax(rooms >= 0)])
            best = max(best, (float(rooms.max() - rooms[0]), float(offsets[rooms.argmax()])))
        return best[1] * wedged

    def retreat(self, pose: Pose2D, spare: float, ahead: bool) -> float:
        """Return how far to drive one way for more room, even through a narrower gap, or 0."""
        offsets = np.arange(0, MAX_RETREAT_M, self.floor.grid.resolution) * (1 if ahead else -1)
        points = np.array([pose.compose(Pose2D(offset))[:2] for offset in offsets])
        clearances = self.floor.clearance(points)
        rooms = np.minimum(clearances - spare, self.loose.room(points)).clip(max=self._radius)
        rooms[np.logical_or.accumulate(clearances < self._outline.half_width / 2)] = -np.inf
        return float(offsets[rooms.argmax()]) * bool(rooms.max() > rooms[0] + GAIN_M)

    def way_search(
        self, robot: Pose2D, stance: Pose2D, barriers: Array
    ) -> Callable[[], list[Leg] | None]:
        """Return the slow search for a way to a stance that keeps clear of points (n, 2)."""
        return partial(plan_legs, self.floor, self._outline, barriers, robot, stance)

    def facing(self, name: str, robot: Pose2D) -> list[Pose2D]:
        """Return stances that face a place, best first. The best is directly in front of it."""
        box = self._site.box(name)
        points = self._floor_at(box, robot)
        standoff_m = SHELF_STANDOFF_M if name in self.shelves else STANDOFF_M
        front = box.pose.compose(Pose2D(box.depth / 2 + self._radius + standoff_m))
        return self._best(points, np.linalg.norm(points - front[:2], axis=1), box.centre)

    def _is_shelf(self, name: str) -> bool:
        box = self._site.box(name)
        return self._site.kind(name) == "surface" and any(
            0 < other.bottom - box.top < SHELF_M and other.footprint_distance(box.centre) < 0
            for other in (*self._site.boxes().values(), *self.walls)
            if other.top - box.top > TALLEST_THING_M
        )

    def aside(self, name: str, robot: Pose2D) -> list[Pose2D]:
        """Return stances at the same place that give another line of sight, best first."""
        box = self._site.box(name)
        points = self._floor_at(box, robot)
        off = np.abs(np.linalg.norm(points - robot[:2], axis=1) - ASIDE_M)
        costs = off + box.footprint_distance(points)
        return self._best(points[off < ASIDE_M / 3], costs[off < ASIDE_M / 3], box.centre)

    def reaching(
        self, target: Array, distance: float, robot: Pose2D, headings: Sequence[float] = ()
    ) -> list[Pose2D]:
        """Return stances from which to reach a point, best first.

        The best is `distance` from the target, near the robot, and along one of `headings`.
        """
        points = self._open_floor(robot, target)
        for front in self.fronts.values():
            if front.hinge and front.case.contains(target):
                way_in = np.linspace(points, np.broadcast_to(target[:2], points.shape), 20)
                sides = [
                    box.footprint_distance(way_in) for box in (*front.sides(), *front.opened())
                ]
                points = points[np.min(sides, axis=(0, 1)) > ARM_ROOM_M]
        off = np.abs(np.linalg.norm(points - target[:2], axis=1) - distance)
        costs = off + TRAVEL_COST * np.linalg.norm(points - robot[:2], axis=1)
        if headings:
            bearings = np.arctan2(*(target[:2] - points).T[::-1])
            turns = np.abs(np.angle(np.exp(1j * (bearings[:, None] - np.array(headings)))))
            costs = costs + np.maximum(turns.min(axis=1) - ALONG_RAD, 0)
        apart_m = ALONG_APART_M if headings else APART_M
        return self._best(points[off < RING_M], costs[off < RING_M], target, apart_m)

    def around(self, ideal: Pose2D, target: Array, robot: Pose2D) -> list[Pose2D]:
        """Return stances that face a target, the nearest to `ideal` first."""
        points = self._open_floor(robot, target)
        off = np.linalg.norm(points - ideal[:2], axis=1)
        if off.min(initial=np.inf) < self.floor.coarse.grid.resolution * math.sqrt(0.5):
            points[off.argmin()] = ideal[:2]
        return self._best(points[off < RING_M], off[off < RING_M], target)

    def inside(self, room: str, robot: Pose2D) -> list[Pose2D]:
        """Return stances in a room, the roomiest first."""
        points = self._open_floor(robot, np.array(robot[:2]))
        points = points[np.all([in_room(self._site, room, points + by) for by in _AROUND], axis=0)]
        if not len(points):
            return []
        costs = -self.floor.clearance(points)
        return [
            stance._replace(yaw=math.atan2(stance.y - robot.y, stance.x - robot.x))
            for stance in self._best(points, costs, points[costs.argmin()])
        ]

    def behind(
        self, point: Array, distance: float, robot: Pose2D, others: Sequence[Array] = ()
    ) -> list[Pose2D]:
        """Return stances with a view of a point from about a distance, the nearest first.

        They are further than that from all the `others`, if any such are to be had.
        """
        points = self._open_floor(robot, point)
        points = outside_private_rooms(self._site, points, but=self._site.private_room(point))
        points = points[np.abs(np.hypot(*(points - point).T) - distance) < RING_M]
        for other in others:
            apart = np.hypot(*(points - other[:2]).T) > distance + 2 * RING_M
            points = points[apart] if apart.any() else points
        return self._best(points, np.hypot(*(points - robot[:2]).T), point)

    def viewpoints(self, robot: Pose2D, private: str = "") -> Array:
        """Return the points (n, 2) with ample room to stop and turn, in no other private room."""
        points = self._open_floor(robot, np.array(robot[:2]))
        points = outside_private_rooms(self._site, points, but=private)
        return points[self.floor.clearance(points) > self._radius + 2 * ROOM_M]

    def parking(self, robot: Pose2D) -> list[Pose2D]:
        """Return parking spots, best first. It is slow, so run it off the event loop."""
        route = partial(plan_route, self.floor, self._radius, np.empty((0, 2)))
        return parking_spots(self._setup, self.floor, robot, route)

    def _floor_at(self, box: Box, robot: Pose2D) -> Array:
        """Return the points of open floor that count as being at a place."""
        points = self._open_floor(robot, box.centre)
        return points[box.footprint_distance(points) <= AT_PLACE_M - AT_PLACE_MARGIN_M]

    def _open_floor(self, robot: Pose2D, target: Array) -> Array:
        """Return the floor points that the robot can get to and has room to stand on.

        For a target at a drawer or a cabinet, they leave room for that to be open.
        """
        points, regions = self._points, self._regions
        if any(f.room.footprint_distance(target) < ROOM_M for f in self.fronts.values()):
            clear = self.floor.door_clearance(points) >= self._radius + ROOM_M / 2
            points, regions = points[clear], regions[clear]
        if not len(points):
            return points
        return points[regions == regions[np.linalg.norm(points - robot[:2], axis=1).argmin()]]

    def _best(
        self, points: Array, costs: Array, target: Array, apart_m: float = APART_M
    ) -> list[Pose2D]:
        sight = np.linspace(points, np.broadcast_to(target[:2], points.shape), 20)
        away = np.linalg.norm(sight - target[:2], axis=2)
        cells = np.moveaxis(self.floor.grid.to_cells(sight), 2, 0)
        walled = ndimage.map_coordinates(self._opaque.view(np.uint8), cells, order=0) > 0
        in_view = ~(walled & (away > BY_WALL_M)).any(axis=0)
        spare = self.loose.distances(points) - self._radius
        costs = costs + np.interp(spare, CROWDED_M, CROWDED_COSTS)
        costs += CRAMPED_COST * (self.floor.clearance(points) < self._radius + ROOM_M - 1e-6)
        points = points[in_view][np.argsort(costs[in_view], kind="stable")]
        stances: list[Pose2D] = []
        while len(points) and len(stances) < MAX_STANCES * APART_M / apart_m:
            x, y = points[0].tolist()
            stances.append(Pose2D(x, y, math.atan2(target[1] - y, target[0] - x)))
            points = points[np.linalg.norm(points - points[0], axis=1) > apart_m]
        return stances
