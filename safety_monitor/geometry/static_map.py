"""The walls and the furniture, as the map and the site file give them.

People are left out, since the monitor finds them itself.
"""

from dataclasses import replace

import numpy as np
from scipy import ndimage, spatial

from kcare_core.config.setup import Setup
from kcare_core.config.site import TALLEST_THING_M
from kcare_core.geometry import Array, Box, Pose2D, apply, inside
from kcare_core.home.articulation import Articulation, articulations
from kcare_core.home.hazards import is_seat
from kcare_core.home.seating import seat_under
from kcare_core.home.tolerances import FURNITURE_ERROR_M
from kcare_core.home.walls import WALL_HEIGHT_M, wall_mask, walls

EXPLAINED_M = 0.07
"""A point this near a wall or a piece of furniture is taken to be that."""
ABOVE_M = 0.012
"""A point up to this far above the top of a piece of furniture is taken to be that top."""
RAISED_M = 0.12
"""What is higher than this over a place may be a forearm that reaches across it."""
PATCH_M = 0.1
SWING_M = 0.12
"""What is this near the space that a drawer or a door sweeps may be a part of it."""
BACK_M = 0.1
"""A seat's box may reach this far into the wall behind it."""
POSTS_APART_M = 0.04
UNDER_FURNITURE = 0.6
WALL = "a wall"


class StaticMap:
    """Fast queries on the site's walls, furniture and keep-out zones.

    Points are in the map frame. A post is a vertical line (x, y, bottom, top).
    """

    def __init__(self, setup: Setup) -> None:
        site, self._grid = setup.site, setup.grid
        self.is_blank = setup.is_touring
        """Whether there is no map yet. It then explains nothing."""
        boxes = {name: site.box(name) for name in site.standing}
        built = walls(site, self._grid)
        self.solids = [*boxes.items(), *((WALL, wall) for wall in built)]
        self.fronts = articulations(site)
        doors = {name: front for name, front in self.fronts.items() if front.hinge}
        self._hollows = [_hollow(front) for front in doors.values()]
        self._on_walls = {WALL, *(name for name in site.places if site.kind(name) == "switch")}
        surfaces = [site.exact_box(name) for name in site.places if site.kind(name) == "surface"]
        surfaces += [replace(f.panel(0), top=f.case.top - TALLEST_THING_M) for f in doors.values()]
        self.patches = np.vstack([np.empty((0, 3)), *map(self._patches, surfaces)])
        """A grid (x, y, top) over each surface, up to the tallest object, and over each door."""
        bins = (_box_posts(boxes[name]) for name in site.places if site.kind(name) == "bin")
        self.bins = np.vstack([np.empty((0, 4)), *bins])[:, [0, 1, 3]]
        """Points (n, 3) along the rims of the bins."""
        self._chairs = [site.box(name).grown(SWING_M) for name in site.sitters]
        taken = filter(None, (seat_under(site, name) for name in site.sitters))
        self._taken_seats = [boxes[name].grown(EXPLAINED_M, TALLEST_THING_M) for name in taken]
        self._swept_by_fronts = [
            f.room.grown(SWING_M, ABOVE_M, SWING_M) for f in self.fronts.values()
        ]
        self._seats = [box.grown(-BACK_M) for name, box in boxes.items() if is_seat(site, name)]
        self._seats += [
            replace(box, pose=box.pose.compose(Pose2D(BACK_M)))
            for box in map(site.box, site.sitters)
        ]
        self._hanging = [box for name, box in boxes.items() if _elevation(setup, name)]
        origin, ends = self._grid.to_cells((0, 0)), np.array(self._grid.cells.shape) - 1
        self._axes = np.vstack(
            [self._grid.to_cells(np.eye(2)) - origin, origin + 0.5, ends]
        ).T.tolist()
        self._wall_distances = (
            _signed_distances(wall_mask(site, self._grid)) * self._grid.resolution
        )
        self._tops = np.where(self._wall_distances < EXPLAINED_M, WALL_HEIGHT_M, 0.0)
        self._object_tops, self._voxels = np.zeros_like(self._tops), site.voxels
        for name, box in boxes.items():
            # A piece may use up all its play, and then rounding to a cell must take nothing away.
            rounding = self._grid.resolution / 2 * (box != site.exact_box(name))
            under = self._under(box, EXPLAINED_M + rounding)
            if box not in self._hanging:
                self._tops[under] = np.maximum(self._tops[under], box.top + ABOVE_M)
            if name in site.places and name not in self._on_walls:
                if name in self.fronts:
                    under = self._under(self.fronts[name].room, SWING_M)
                top = box.top + TALLEST_THING_M
                self._object_tops[under] = np.maximum(self._object_tops[under], top)
        on_wall = 1 - np.abs(self._wall_distances) / (2 * EXPLAINED_M)
        self._likelihoods = np.maximum(on_wall, UNDER_FURNITURE * (self._tops > 0))
        grown = [box.grown(self.position_error(name)) for name, box in self.solids]
        self._edges = np.vstack([np.empty((0, 4)), *map(_box_posts, grown)])
        self._edge_tree = spatial.cKDTree(self._edges[:, :2])
        self.explains(np.zeros((1, 3)))  # The first call is slow.
        self._zones = [
            (corners, _posts(corners, 0.0, WALL_HEIGHT_M))
            for corners in map(np.array, site.keep_out.values())
        ]

    def edges(self, pose: Pose2D, reach: float) -> Array:
        """Return the posts along the sides of the walls and the furniture within `reach`."""
        return self._edges[self._edge_tree.query_ball_point(pose[:2], reach)]

    def keep_out_posts(self, pose: Pose2D) -> tuple[Array, bool]:
        """Return posts around the keep-out zones that `pose` is outside, and if it is in one."""
        outside = [posts for corners, posts in self._zones if not inside(corners, pose)]
        return np.vstack([np.empty((0, 4)), *outside]), len(outside) < len(self._zones)

    def bears(self, point: Array) -> bool:
        """Whether something whose underside is at this point stands on furniture, or in it."""
        return bool(point[2] < self._tops[self._cells(point)] + ABOVE_M)

    def position_error(self, name: str) -> float:
        """Return how far a solid may be from where the site puts it, in metres.

        It is less for walls and switches, since the robot's pose is matched to the walls.
        """
        return FURNITURE_ERROR_M / 2 if name in self._on_walls else FURNITURE_ERROR_M

    def explains(self, points: Array) -> Array:
        """Return which points (n, 3) are the floor, a wall or furniture."""
        explained = points[:, 2] <= self._tops[self._cells(points)]
        for box in self._hanging:
            explained |= box.grown(EXPLAINED_M, ABOVE_M, EXPLAINED_M).contains(points)
        if self._voxels:
            fixed = self._voxels.explains(points)
            for seat in self._seats:  # Whoever was there on the tour may be in that map.
                fixed[fixed] = seat.footprint_distance(points[fixed]) > 0
            explained |= fixed
        for box in self._hollows:
            explained &= ~box.contains(points)
        return explained

    def walled_off(self, origin: Array, ways: Array, reach: float) -> Array:
        """Return which unit directions (n, 2) from `origin` may meet a wall within `reach`."""
        if self.is_blank:
            return np.ones(len(ways), bool)
        along = np.arange(0, reach, self._grid.resolution)[:, None, None]
        return np.asarray(self.in_wall(origin + along * ways).any(axis=0))

    def open_floor(self, points: Array) -> Array:
        """Return which points are over no wall and no furniture."""
        return self._tops[self._cells(points)] == 0

    def at_chair(self, points: Array) -> Array:
        """Return which points are where the site says that someone sits."""
        return (
            sum((b.footprint_distance(points) < 0 for b in self._chairs), np.zeros(len(points))) > 0
        )

    def at_front(self, points: Array) -> Array:
        """Return which points (n, 3) may be a drawer or a door."""
        return _in_any(self._swept_by_fronts, points)

    def in_taken_seat(self, points: Array) -> Array:
        """Return which points (n, 3) are on the bed or the seat in which the site has someone."""
        return _in_any(self._taken_seats, points)

    def on_top(self, points: Array) -> Array:
        """Return which points (n, 3) are about as high as the furniture that they are over."""
        high = points[:, 2] > self._tops[self._cells(points)] - EXPLAINED_M
        for box in self._hollows:
            high |= box.grown(0, 0, 2 * ABOVE_M).contains(points)
        return high

    def among_objects(self, points: Array) -> Array:
        """Return which points (n, 3) are no higher over a place than an object may be."""
        return points[:, 2] <= self._object_tops[self._cells(points)]

    def raised(self, points: Array) -> Array:
        """Return which points (n, 3) are over RAISED_M above the place that they are at."""
        return points[:, 2] > self._object_tops[self._cells(points)] - TALLEST_THING_M + RAISED_M

    def wall_distances(self, points: Array) -> Array:
        """Return the distance from points (..., 2) to the nearest wall, negative inside one."""
        cells = self._grid.to_cells(points)
        flat = cells.reshape(-1, 2).T
        found = ndimage.map_coordinates(self._wall_distances, flat, order=1, mode="nearest")
        return found.reshape(cells.shape[:-1])

    def in_wall(self, points: Array) -> Array:
        return self._wall_distances[self._cells(points)] < 0

    def likelihoods(self, points: Array) -> Array:
        """Return how well walls and furniture explain echoes at points (..., 2), from 0 to 1."""
        return self._likelihoods[self._cells(points)]

    def _cells(self, points: Array) -> tuple[Array, Array]:
        x, y = points[..., 0], points[..., 1]
        rows, columns = (
            np.minimum(np.maximum(by_x * x + by_y * y + first, 0), last).astype(int)
            for by_x, by_y, first, last in self._axes
        )
        return rows, columns

    def _under(self, box: Box, within: float) -> tuple[Array, Array]:
        """Return the rows and the columns of the cells that are this near a box's footprint."""
        window, centres = self._grid.around(box, within)
        rows, columns = np.nonzero(box.footprint_distance(centres) < within)
        return rows + window[0].start, columns + window[1].start

    def _patches(self, box: Box) -> Array:
        counts = np.ceil(2 * box.half_size[:2] / PATCH_M).astype(int)
        local = (2 * np.indices(counts).reshape(2, -1).T + 1 - counts) * box.half_size[:2] / counts
        tops = np.full(len(local), box.top + TALLEST_THING_M)
        return apply(box.pose.matrix(), np.column_stack([local, tops]))


def _in_any(boxes: list[Box], points: Array) -> Array:
    return sum((box.contains(points) for box in boxes), np.zeros(len(points))) > 0


def _posts(corners: Array, bottom: float, top: float) -> Array:
    sides = [
        np.linspace(a, b, int(np.linalg.norm(b - a) / POSTS_APART_M) + 1, endpoint=False)
        for a, b in zip(corners, np.roll(corners, -1, axis=0), strict=True)
    ]
    return np.pad(np.vstack(sides), ((0, 0), (0, 2))) + np.array([0, 0, bottom, top])


def _box_posts(box: Box) -> Array:
    return _posts(box.corners, box.bottom, box.top)


def _elevation(setup: Setup, name: str) -> float:
    return (setup.site.places.get(name) or setup.site.furniture[name]).elevation


def _hollow(front: Articulation) -> Box:
    """Return the box in which a cabinet's door, or what is behind it, may be seen.

    Only depth can tell which of the two it is.
    """
    shelf, case = front.shelf, front.case
    hollow = replace(shelf, bottom=front.floor + ABOVE_M, top=case.top - EXPLAINED_M)
    return replace(
        hollow.grown(-FURNITURE_ERROR_M), pose=case.pose.compose(Pose2D(2 * EXPLAINED_M))
    )


def _signed_distances(solid: Array) -> Array:
    if not solid.any():
        return np.full(solid.shape, float(max(solid.shape)))
    outside, inside = ndimage.distance_transform_edt(~solid), ndimage.distance_transform_edt(solid)
    return np.where(solid, 0.5 - inside, outside - 0.5)
