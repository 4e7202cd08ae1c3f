"""Routes through gaps in which the robot cannot turn. It lines up, and drives straight through."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import ndimage, spatial

from kcare_core.geometry import Array, Pose2D, rotation_z
from kcare_core.home.floor import Floor
from kcare_core.model.outline import Outline
from kcare_skills.navigation.route import ESCAPE_M, SPACING_M, plan_route

SPARE_M, TURNING_M = 0.015, 0.04
"""The least room beside the outline in a passage, and the room around the circle at its ends."""
LINING_UP_M, LONGEST_M = 0.3, 1.6
"""A passage begins up to LINING_UP_M before it must, and reaches LONGEST_M from its narrowest."""
SHIFTS_M, TURNS_RAD = np.linspace(-0.12, 0.12, 25), np.radians(np.arange(-45, 46, 3))
SQUEEZED_M = 0.045
"""The monitor stops a turn nearly this far from furniture, which a route may be pressed against."""
TRIES = 3
_NOTHING = np.empty((0, 2))


@dataclass(frozen=True)
class Leg:
    """A part of a route: points (n, 2) that are SPACING_M apart, and the pose at their end."""

    points: Array
    end: Pose2D
    narrow: bool = False
    """Whether it is a straight passage, in which the robot keeps the heading of `end`."""


class _Ground:
    """The floor, the obstacles on it, and the points that only a robot that turns must avoid."""

    def __init__(self, floor: Floor, outline: Outline, obstacles: Array, shunned: Array) -> None:
        self._floor, self.outline, self._obstacles = floor, outline, obstacles
        self._shunned = np.vstack([obstacles, shunned])
        self._trees = spatial.cKDTree(obstacles), spatial.cKDTree(self._shunned)

    def room(self, points: Array, turning: bool = False) -> Array:
        """Return the distance from points (..., 2) to the nearest thing that is to be avoided."""
        near = self._trees[turning].query(points, distance_upper_bound=1.0)[0]
        return np.minimum(self._floor.clearance(points), near)

    def turnable(self, points: Array) -> Array:
        return self.room(points, turning=True) >= self.outline.radius + TURNING_M

    def route(self, start: Array, goal: Array) -> Array | None:
        """Return a route all along which the robot can turn, as the monitor judges that."""
        return plan_route(self._floor, self.outline.radius, self._shunned, start, goal, SQUEEZED_M)

    def narrow_route(self, start: Array, goal: Array) -> Array | None:
        return plan_route(self._floor, self.outline.half_width, self._obstacles, start, goal)


def plan_legs(
    floor: Floor,
    outline: Outline,
    obstacles: Array,
    start: Pose2D,
    goal: Pose2D,
    shunned: Array = _NOTHING,
) -> list[Leg] | None:
    """Return the legs of a route that keeps clear of the floor's limits and of `obstacles`.

    It keeps clear of the points `shunned` too, except where it goes straight.
    """
    ground, legs = _Ground(floor, outline, obstacles, shunned), list[Leg]()
    here, there = np.array([start[:2], goal[:2]])
    if ground.room(here, turning=True) < outline.radius - SPARE_M:
        legs = _way_out(ground, start, ground.narrow_route(here, there))
        here = legs[-1].points[-1] if legs else here
    if (route := ground.route(here, there)) is not None:
        return legs + (_split(ground, route, goal)[0] or [Leg(route, goal)])
    if ground.room(there, turning=True) < outline.radius:
        return None
    for _ in range(TRIES):
        if (route := ground.narrow_route(here, there)) is None:
            return None
        rest, barred = _split(ground, route, goal)
        if rest:
            return legs + rest
        ground = _Ground(floor, outline, obstacles := np.vstack([obstacles, barred]), shunned)
    return None


def _split(ground: _Ground, route: Array, goal: Pose2D) -> tuple[list[Leg], Array]:
    """Return legs with a passage through each gap of a route, or none and the gap that has none."""
    outline, legs, here = ground.outline, list[Leg](), route[0]
    widths, rooms = ground.room(route), ground.room(route, turning=True)
    needed = max(outline.radius, -outline.right, outline.left) + TURNING_M
    ends = int(ESCAPE_M / SPACING_M / 2)
    for (gap,) in ndimage.find_objects(ndimage.label(rooms < needed)[0]):
        at = gap.start + int(widths[gap].argmin())
        x, y = route[min(gap.stop + ends, len(route) - 1)] - route[max(gap.start - ends, 0)]
        turnable = rooms[gap].min() >= outline.radius
        if at < ends or (turnable and at >= len(route) - ends):
            continue
        if legs and np.hypot(*(legs[-1].points - route[at]).T).min() < outline.half_width / 2:
            continue
        passage = _passage(ground, Pose2D.at(route[at], math.atan2(y, x)), here)
        if passage and (way := ground.route(here, passage.points[0])) is not None:
            entry = Pose2D.at(passage.points[0], passage.end.yaw)
            legs, here = [*legs, Leg(way, entry), passage], passage.points[-1]
        elif not turnable:
            return [], route[at]
    way = ground.route(here, route[-1]) if legs else route
    return ([], route[widths.argmin()]) if way is None else ([*legs, Leg(way, goal)], here)


def _passage(ground: _Ground, gap: Pose2D, start: Array) -> Leg | None:
    """Return the roomiest straight way through a gap that has room to turn at both its ends."""
    outline, count, yaws = ground.outline, int(LONGEST_M / SPACING_M / 2), gap.yaw + TURNS_RAD
    along = 2 * SPACING_M * np.arange(-count, count + 1)
    ahead = np.column_stack([np.cos(yaws), np.sin(yaws)])[:, None, None]
    left = ahead[..., ::-1] * (-1, 1)
    lines = gap[:2] + ahead * along[:, None] + left * (SHIFTS_M[:, None, None] - outline.middle)
    spare = ground.room(lines + left * outline.middle) - outline.half_width
    turnable = ground.turnable(lines)
    ways = [np.s_[..., count - 1 :: -1], np.s_[..., count + 1 :]]
    exits = [turnable[way].argmax(axis=2)[..., None] for way in ways]
    least = [
        np.take_along_axis(np.minimum.accumulate(spare[way], axis=2), at, 2)[..., 0]
        * turnable[way].any(axis=2)
        for way, at in zip(ways, exits, strict=True)
    ]
    scores = np.min([*least, spare[..., count]], axis=0)
    if scores.max() < SPARE_M:
        return None
    shortness = -0.001 * (exits[0] + exits[1])[..., 0]  # Square to a doorway, the way is shortest.
    best = np.unravel_index(
        np.where(scores < SPARE_M, -1, scores + shortness).argmax(), scores.shape
    )
    first, last = count - 1 - int(exits[0][best][0]), count + 1 + int(exits[1][best][0])
    line, earliest = lines[best], max(first - int(LINING_UP_M / SPACING_M / 2), 0)
    while (
        first > earliest
        and turnable[best][first - 1]
        and np.dot(line[first] - start, line[1] - line[0]) > 0
    ):
        first -= 1
    return straight(Pose2D.at(line[first], yaws[best[0]]), along[last] - along[first])


def _way_out(ground: _Ground, start: Pose2D, route: Array | None) -> list[Leg]:
    """Return a leg that takes the robot straight out of a gap, the way of its route if it can."""
    onward = (
        route is None
        or start.inverse().compose(Pose2D(*route[: int(ESCAPE_M / SPACING_M)][-1])).x > 0
    )
    left = rotation_z(start.yaw)[:2, 1] * ground.outline.middle
    for metres in (LONGEST_M, -LONGEST_M)[:: 1 if onward else -1]:
        line = straight(start, metres).points
        spare = ground.room(line + left) - ground.outline.half_width
        turnable = ground.turnable(line)
        if turnable.any() and spare[: turnable.argmax() + 1].min() >= min(spare[0], 0) - SPARE_M:
            return [
                straight(start, math.copysign(math.dist(line[0], line[turnable.argmax()]), metres))
            ]
    return []


def straight(start: Pose2D, metres: float) -> Leg:
    """Return a passage straight ahead of a pose, or straight back."""
    end = start.compose(Pose2D(metres))
    return Leg(np.linspace(start[:2], end[:2], int(abs(metres) / SPACING_M) + 2), end, narrow=True)
