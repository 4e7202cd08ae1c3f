"""Processing the lidar's scan: what is in the way, where the robot is, and whose legs are near."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from kcare_core.comms import ports
from kcare_core.comms.signals import MAP_FRAME, ODOM_FRAME, Places, Scan
from kcare_core.geometry import Array, Pose2D, apply
from safety_monitor.geometry.shape import Shape, squared_distances
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.senses.furniture import ConfirmedFurniture
from safety_monitor.senses.health import SensorHealth
from safety_monitor.senses.legs import CELL_M, LOST_S, Legs, leg_wide
from safety_monitor.senses.proprioception import Proprioception
from safety_monitor.senses.scan_match import ScanMatch
from safety_monitor.senses.seen_walls import SeenWalls
from safety_monitor.situation import STANDING_M

MAX_BEAMS = 720
"""The most beams that are used. Of a denser scan, the nearest echo of each few is kept."""
LEAST_READ, LEAST_ECHOES = 0.5, 0.05
"""The shares of the beams that must have a reading, and an echo."""
WIDEST_GAP_RAD = 0.5
"""A sector with no reading that is wider than this could hide a person."""
MAP_RAYS, SURE_SHARE = 360, 0.9
"""Walls are looked up in MAP_RAYS directions, within SURE_SHARE of the lidar's range."""
SELF_M = 0.03
LEGS_M, FURTHEST_M = 6.0, 12.0
MAX_PEOPLE = 100
EARLIER_S, ARRIVED_M = 0.5, 0.1
"""An echo is walking if, EARLIER_S before, the beams went ARRIVED_M past it."""
TRACKED_M_S = 0.2
"""A person from the robot's own tracker is walking if they go this fast."""
_BESIDE = np.arange(-2, 3)


def interpreted(scan: Scan, open_beyond: Callable[[Array], Array]) -> Scan:
    """Return a scan with infinity only where a beam surely met nothing, and NaN where unknown.

    Drivers write 0, NaN or infinity both for no echo and for a failed beam. So no echo counts as
    free only for the angles at which `open_beyond` says that the map has nothing in range.
    """
    ranges = np.where(np.isneginf(scan.ranges), scan.range_min, scan.ranges)  # It is too close.
    if len(lost := np.flatnonzero(~((ranges >= scan.range_min) & (ranges <= scan.range_max)))):
        believed = open_beyond(scan.angle_min + scan.angle_increment * lost)
        ranges[lost] = np.where(believed, np.inf, np.nan)
    return replace(scan, ranges=ranges)


def scan_defect(scan: Scan, given: Array) -> str:
    """Return what makes an `interpreted` scan unusable, or "". `given` are its original ranges."""
    ranges, step = scan.ranges, abs(scan.angle_increment)
    if not (math.isfinite(scan.angle_min) and math.tau - WIDEST_GAP_RAD < step * len(ranges) < 7):
        return "does not go all the way round"
    read = ranges >= scan.range_min
    if read.mean() < LEAST_READ:
        return "has no readings"
    if (read & (ranges <= scan.range_max)).mean() < LEAST_ECHOES:
        return "has no echoes"
    return "has a blind sector" if _has_gap(read | ~np.isnan(given), step) else ""


def find_legs(
    echoes: Array, ranges: Array, step: float, static_map: StaticMap, to_map: Array
) -> tuple[Array, Array]:
    """Return which echoes (n, 3) the map does not explain, and those (m, 2) that may be legs."""
    strange = (ranges < LEGS_M) & ~static_map.explains(apply(to_map, echoes))
    found = echoes[strange, :2]
    return strange, found[leg_wide(found, ranges[strange] * abs(step))]


def _has_gap(read: Array, step: float) -> bool:
    beams = np.flatnonzero(read)
    return bool(np.diff(beams, append=beams[0] + len(read)).max() * abs(step) > WIDEST_GAP_RAD)


@dataclass(frozen=True)
class _Fan:
    """The beams of one scan."""

    pose: Array
    first: float
    step: float
    ranges: Array

    def passed(self, points: Array, by: float, surely: bool = False) -> Array:
        """Return which points (n, 2) a beam went past. With `surely`, its neighbours must too."""
        x, y = ((points - self.pose[:2, 3]) @ self.pose[:2, :2]).T
        turn = (np.arctan2(y, x) - self.first) * np.sign(self.step) % math.tau
        beams = np.rint(turn / abs(self.step)).astype(int)[:, None] + (_BESIDE if surely else 0)
        return self.ranges.take(beams, mode="wrap").min(axis=1) > np.hypot(x, y) + by


class LidarSense:
    """Turns scans into echoes, a pose and people's legs. Points are in the odom frame."""

    def __init__(self, shape: Shape, static_map: StaticMap, body: Proprioception) -> None:
        robot = shape.robot
        self._shape, self._static_map, self._body = shape, static_map, body
        self._mount = shape.kinematics.frame(robot.lidar.frame)
        self.health = SensorHealth(ports.SCAN.name, 1 / robot.lidar.rate_hz)
        self.fit, self.legs = ScanMatch(static_map), Legs()
        self.walls, self.furniture = SeenWalls(), ConfirmedFurniture()
        self.echoes: Array = np.empty((0, 3))
        self.echoless = False
        """Whether a wide sector gives no echo where one is due, as black cloth or glass does."""
        self.stamp = -math.inf
        """The stamp of the last scan that was processed."""
        self._tracked: tuple[float, Array, Array] = -math.inf, np.empty((0, 2)), np.empty(0, bool)
        self._fans: deque[_Fan] = deque(maxlen=math.ceil(EARLIER_S * robot.lidar.rate_hz) + 1)

    @property
    def odom(self) -> Pose2D:
        """The odom frame in the map."""
        return self.fit.odom or self._body.estimate

    def read_people(self, people: Places, now: float) -> None:
        """Take in people from the robot's own tracker. Raises ValueError for an unknown frame."""
        frames = {
            MAP_FRAME: self.odom.inverse(),
            ODOM_FRAME: Pose2D(),
            self._shape.robot.base.frame: self._body.base_at(people.stamp),
        }
        if (frame := people.frame or MAP_FRAME) not in frames:
            raise ValueError(f"the frame '{frame[:40]}' is not one of {', '.join(frames)}")
        points = people.points[np.isfinite(people.points).all(axis=1)]
        points = apply(frames[frame].matrix(), np.pad(points, ((0, 0), (0, 1))))[:, :2]
        away = np.hypot(*(points - self._body.base_at(now)[:2]).T)
        points = points[np.argsort(away)[: min(MAX_PEOPLE, (away < LEGS_M).sum())]]
        stamp, earlier, _ = self._tracked
        step = max(TRACKED_M_S * min(now - stamp, LOST_S), CELL_M)
        moved = squared_distances(points, earlier).min(axis=1, initial=np.inf) > step**2
        self._tracked = now, points, moved

    def admit(self, scan: Scan, now: float) -> Scan | None:
        """Return a scan as `interpreted`, or None if it is unusable."""
        read = interpreted(scan, partial(self._open_beyond, scan))
        if not self.health.admit(scan.stamp, now, scan_defect(read, scan.ranges), scan.ranges):
            return None
        self.echoless = _has_gap(~np.isnan(read.ranges), scan.angle_increment)
        return read

    def _open_beyond(self, scan: Scan, angles: Array) -> Array:
        """At each angle, whether the map has no wall within the distance that the lidar sees."""
        if not (self._body.odometry and np.isfinite(angles).all() and scan.range_max > 0):
            return np.zeros(len(angles), bool)
        pose = self._body.estimate.compose(self._body.base_at(scan.stamp)).matrix() @ self._mount
        steps = np.rint(angles * MAP_RAYS / math.tau).astype(int) % MAP_RAYS
        tried, owners = np.unique(steps, return_inverse=True)
        turns = tried * math.tau / MAP_RAYS
        ways = np.column_stack([np.cos(turns), np.sin(turns)]) @ pose[:2, :2].T
        reach = min(SURE_SHARE * scan.range_max, FURTHEST_M)
        return ~self._static_map.walled_off(pose[:2, 3], ways, reach)[owners]

    def _came_from_outside(self, echoes: Array, base: Pose2D) -> Array:
        """Return which echoes at the robot are right at the base, where the last scan had a thing.

        Were they dropped as the robot's own, a wall would vanish just before the base met it.
        """
        gaps = np.hypot(*(echoes[:, :2] - echoes[:, :2].clip(*self._shape.outline)).T)
        squares = squared_distances(apply(base.matrix(), echoes)[:, :2], self.echoes[:, :2])
        known = squares.min(axis=1, initial=np.inf) < SELF_M**2
        return np.asarray(known & (gaps > 0) & (gaps < 2 * SELF_M))

    def process(self, scan: Scan) -> Iterator[None]:
        """Process one scan, yielding between the steps."""
        body, base, ranges = self._body, self._body.base_at(scan.stamp), scan.ranges
        group = -(-len(ranges) // MAX_BEAMS)
        if group > 1:
            ranges = np.fmin.reduceat(ranges, np.arange(0, len(ranges), group))
        step = group * scan.angle_increment
        first = scan.angle_min + (step - scan.angle_increment) / 2
        beams = np.flatnonzero(ranges <= scan.range_max)
        angles, near = first + step * beams, ranges[beams]
        flat = np.column_stack([near * np.cos(angles), near * np.sin(angles), 0 * near])
        echoes = apply(self._mount, flat)
        other = ~self._shape.posed(body.joints_at(scan.stamp)).cover(echoes, SELF_M)
        other[~other] = self._came_from_outside(echoes[~other], base)
        echoes, near, wheels = echoes[other], near[other], body.odometry[-1]
        yield
        moving = abs(wheels.linear) + abs(wheels.angular) > 0.005
        self.fit.update(echoes, base, body.estimate.compose(base), moving)
        yield
        echoes, to_map = apply(base.matrix(), echoes), self.odom.matrix()
        strange, found = find_legs(echoes, near, step, self._static_map, to_map)
        fan, height = _Fan(base.matrix() @ self._mount, first, step, ranges), self._mount[2, 3]
        self._fans.append(fan)
        if self._static_map.is_blank:
            gone = fan.passed(self.walls.points, ARRIVED_M, surely=True)
            self.walls.update(echoes[strange, :2], gone, scan.stamp)
            found = found[~self.walls.explain(found)]
        found = found[~self.furniture.covers(np.insert(found, 2, 0, axis=1), self.odom)]
        arrived = self._fans[0].passed(found, ARRIVED_M, surely=True)
        if scan.stamp - self._tracked[0] < LOST_S:
            _, tracked, moved = self._tracked
            found, arrived = np.vstack([found, tracked]), np.append(arrived, moved)
        legs = np.pad(self.legs.points, ((0, 0), (0, 1)), constant_values=height)
        empty = fan.passed(legs[:, :2], CELL_M) | self._static_map.explains(apply(to_map, legs))
        empty |= self.walls.explain(legs[:, :2])
        empty |= self.furniture.covers(legs * (1, 1, 0), self.odom)
        self.legs.update(found, arrived, empty, scan.stamp, np.array(base[:2]))
        echoes[strange, 2] = STANDING_M
        self.echoes, self.stamp = echoes, scan.stamp
