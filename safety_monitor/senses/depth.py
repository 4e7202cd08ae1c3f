"""Processing the depth images: what they show, and which floor and surfaces are still unseen."""

import math
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from functools import partial

import numpy as np
from scipy.spatial import cKDTree

from kcare_core.comms.signals import Image
from kcare_core.geometry import Array, Pose2D, apply
from safety_monitor.geometry.shape import Hulls, Shape
from safety_monitor.geometry.static_map import EXPLAINED_M, PATCH_M, SWING_M, StaticMap
from safety_monitor.senses.approach import Shot
from safety_monitor.senses.cloud import DROP, LET_GO, LOOSE, OBJECT, RAISED, Cloud
from safety_monitor.senses.departures import Departures
from safety_monitor.senses.floor_things import TOOL_HEIGHT_M, floor_things
from safety_monitor.senses.floor_watch import FloorWatch
from safety_monitor.senses.health import SensorHealth
from safety_monitor.senses.lidar import LidarSense
from safety_monitor.senses.load import LoadEstimator
from safety_monitor.senses.proprioception import Proprioception
from safety_monitor.senses.scan_match import apart
from safety_monitor.senses.seats import Seats
from safety_monitor.senses.spatial_hash import SeenCells
from safety_monitor.senses.view import DepthView, Lens, Optics

REACH_M = 3.0
MOUNT_M, MOUNT_RAD, DOUBTED_REACH_M = 0.04, 0.045, 1.8
"""The position and angle error allowed for an uncalibrated camera, and how far it is used.

Without this allowance, such a camera shows the floor as an obstacle.
"""
FLOOR_M, DROP_M = 0.025, 0.06
"""Beyond the noise, a point FLOOR_M high is an obstacle, and one DROP_M low is a step down."""
OVERHEAD_M = 2.2
"""No part of the robot, and no person, reaches this high."""
SELF_M = 0.015
JUMP_M = 0.1
"""A pose that changes by this much between two images has been relocalised, or lost."""
LEAST_READ = 0.02
COVERED_RAYS, TOO_NEAR = 29, np.array([0.4, 0.7, 1.0])
"""How many rays are tried for a covered camera, and at what shares of its least depth."""
FLOOR_SEEN_S, SURFACE_SEEN_S = 120.0, 60.0
FLOOR_CELL_M, FLOOR_AHEAD_M = 0.1, 0.6
SHADOW_M = 0.06
"""A surface this near the robot hides things as the robot does. It allows for a coarse pixel."""
LET_GO_S, LET_GO_M = 30.0, 0.03
"""For this long, what is this near where a load was let go is that load, and no person."""
SEAT_M, UNDER_M = 0.34, 0.15
"""With no map, a point is not flat within UNDER_M of being under something SEAT_M high."""
FLAT_M, CLEAR_M = 0.3, 0.55
"""A point lower than FLAT_M is flat if the space over it is free at the height CLEAR_M."""
OFF_SHARE = 0.05
"""The foot of a sofa may seem this share of its distance before the sofa, and is not flat."""
EARLIER_VIEWS, EARLIER_S, PUSHED_M = 4, 1.0, 0.08
"""A thing has moved if the oldest of EARLIER_VIEWS views within EARLIER_S saw its place free.

It must also be over PUSHED_M from the tool, which may have pushed it.
"""


class DepthSense:
    """Turns depth images into a point cloud and a record of what was seen, in the odom frame."""

    def __init__(
        self,
        shape: Shape,
        static_map: StaticMap,
        body: Proprioception,
        lidar: LidarSense,
        load: LoadEstimator,
        optics: Mapping[str, Optics],
        seats: Seats,
        doubted: Collection[str] = (),
    ) -> None:
        """`doubted` are the cameras that may be off their mounts."""
        self._optics, self._doubted, self._seats = optics, doubted, seats
        self.floor_watch, self.departures = FloorWatch(shape.robot), Departures()
        self._earlier = {name: deque[DepthView](maxlen=EARLIER_VIEWS) for name in optics}
        self._shape, self._static_map, self._body, self._lidar, self._load = (
            shape,
            static_map,
            body,
            lidar,
            load,
        )
        cameras = dict(shape.robot.cameras)
        self.health = {
            n: SensorHealth(c.coarse_depth.topic, 1 / c.rate_hz) for n, c in cameras.items()
        }
        self.stamps = dict.fromkeys(cameras, -math.inf)
        """The stamp of the last image that was processed, by camera."""
        self.cloud, self._floor, self._surfaces = (
            Cloud(),
            SeenCells(FLOOR_CELL_M),
            SeenCells(PATCH_M),
        )
        self._judged: Pose2D | None = None
        """Where the odom frame was taken to be at the last image."""
        self.let_go: tuple[float, Hulls] | None = None
        (back, right), (front, left) = shape.outline
        self._away = np.arange(FLOOR_CELL_M / 2, FLOOR_AHEAD_M, FLOOR_CELL_M / 2)
        across = np.linspace(right + FLOOR_CELL_M / 2, left - FLOOR_CELL_M / 2, 4)
        along = np.append(front + self._away, back - self._away)
        self._lanes = np.array([(x, y, 0) for x in along for y in across])
        under = np.mgrid[back:front:0.04, right:left:0.04, 0:1]
        self._underneath = under.reshape(3, -1).T

    def admit(self, name: str, image: Image, now: float) -> Array | None:
        """Return an image's depth at the coarse size, or None if it is unusable."""
        if unfit := self._optics[name].fit(image):
            self.health[name].admit(image.stamp, now, unfit)
            return None
        lens = self._optics[name].lens
        depth = lens.thinned(image.pixels)
        empty = np.isfinite(depth).mean() < LEAST_READ
        problem = "has no readings" if empty and not self._covered(lens, image.stamp) else ""
        good = self.health[name].admit(image.stamp, now, problem, None if empty else depth)
        return depth if good else None

    def process(self, name: str, stamp: float, depth: Array) -> Iterator[None]:
        """Process one depth image, yielding between the steps."""
        shape, static_map, lens = self._shape, self._static_map, self._optics[name].lens
        self._follow_relocalisation()
        base, joints = self._body.base_at(stamp), self._body.joints_at(stamp)
        to_odom, to_base, to_map = base.matrix(), base.inverse().matrix(), self._lidar.odom.matrix()
        hulls = shape.posed(joints, load=False)
        view = DepthView(lens, stamp, depth, to_odom @ shape.kinematics.frame(lens.camera.frame))
        tool = to_odom @ shape.kinematics.frame(shape.robot.arm.tool_frame)
        points, noise = view.points(DOUBTED_REACH_M if name in self._doubted else REACH_M)
        if name in self._doubted:
            noise = noise + MOUNT_M + MOUNT_RAD * np.linalg.norm(points - view.pose[:3, 3], axis=1)
        below = points[:, 2] < OVERHEAD_M  # A ceiling would pass for a crowd.
        points, noise = points[below], noise[below]
        drops = points[:, 2] < -DROP_M - noise
        eye = view.pose[:3, 3]
        points[drops] = eye + (points[drops] - eye) * (eye[2] / (eye[2] - points[drops, 2:]))
        floor = ~drops & (points[:, 2] < FLOOR_M + noise)
        self._floor.mark(
            np.vstack([points[floor | drops], apply(to_odom, self._underneath)]), stamp
        )
        points, noise, drops = points[~floor], noise[~floor], drops[~floor]
        in_map = apply(to_map, points)
        on_place = static_map.among_objects(in_map)
        in_map[:, 2] -= noise
        strange = np.where(drops, static_map.open_floor(in_map), ~static_map.explains(in_map))
        if static_map.is_blank:  # The scan's echoes keep the base off these, at any height.
            strange &= drops | ~(walls := self._lidar.walls).under(points, EXPLAINED_M)
            self.cloud.keep(
                (self.cloud.kinds == DROP) | ~walls.under(self.cloud.points, EXPLAINED_M)
            )
        furniture = apply(to_map, points[~strange & ~drops])
        self._surfaces.mark(points[on_place & ~strange & static_map.on_top(in_map)], stamp)
        points, drops, on_place = points[strange], drops[strange], on_place[strange]
        yield
        other = drops | ~hulls.cover(
            apply(to_base, points), SELF_M + noise[strange].max(initial=0) / 2
        )
        points, drops, on_place = points[other], drops[other], on_place[other]
        yield
        cloud = self.cloud
        if self._load.look(Shot(view, tool, hulls, to_base), points, cloud.points[cloud.bodies]):
            cloud.keep(~self._load.covers(tool, cloud.points) | cloud.bodies)
        yield
        kinds = np.where(drops, DROP, self._kinds(apply(to_map, points)))
        if self.let_go and stamp - self.let_go[0] < LET_GO_S:
            kinds[self.let_go[1].cover(points, LET_GO_M)] = LET_GO
        # An open door seems to go, from another angle, and legs in a bed are no pet that has left.
        in_map = apply(to_map, gone := cloud.carve(view, to_odom[:2, 3]))
        gone = gone[~static_map.at_front(in_map) & ~static_map.in_taken_seat(in_map)]
        self.departures.see(gone, np.vstack([points, cloud.points]), tool[:3, 3], stamp)
        self._lidar.legs.lower_columns(
            view, lambda at: hulls.cover(apply(to_base, at), SHADOW_M) | self._load.covers(tool, at)
        )
        yield
        # After the last pause: a grip that began during one must not leave its load as an obstacle.
        other = ~self._load.covers(tool, points)
        self._surfaces.mark(points[other & on_place], stamp)
        self._seats.see(np.vstack([furniture, apply(to_map, points[other])]), stamp)
        flat = self._flat(view, points[other], kinds[other])
        arrived = self._arrived(name, view, points[other], kinds[other], tool)
        self._lidar.furniture.see(view, self._lidar.odom)
        confirmed = partial(self._lidar.furniture.covers, odom=self._lidar.odom)
        things = partial(self._floor_things, tool=tool[:3, 3], base=base, stamp=stamp)
        given = flat, arrived, confirmed, things
        cloud.add(points[other], kinds[other], stamp, to_odom[:2, 3], *given)
        if name == "head":
            self.floor_watch.see(joints[len(shape.robot.arm.joints) : -1], stamp)
        self.forget_front()
        self.stamps[name] = stamp

    def _floor_things(self, points: Array, tool: Array, base: Pose2D, stamp: float) -> Array:
        out = math.dist(tool[:2], base[:2]) > self._shape.robot.base.radius
        if not (out and tool[2] < TOOL_HEIGHT_M):
            return np.zeros(len(points), bool)

        def bare_floor(at: Array) -> Array:
            seen = self._floor.since(at, stamp - FLOOR_SEEN_S)
            return np.asarray(
                seen & self._static_map.open_floor(apply(self._lidar.odom.matrix(), at))
            )

        return floor_things(points, tool, bare_floor)

    def _flat(self, view: DepthView, points: Array, kinds: Array) -> Array:
        """Return which points are low with free space over them, as a person on the floor is.

        Points at a chair are left out: the foot of a chair and its sitter is as long as a body, and
        may be all that shows.
        """
        flat = (kinds == LOOSE) & (points[:, 2] < FLAT_M)
        flat &= ~self._static_map.at_chair(apply(self._lidar.odom.matrix(), points))
        behind = points[flat] + OFF_SHARE * (points[flat] - view.pose[:3, 3])
        flat[flat] = self._static_map.open_floor(apply(self._lidar.odom.matrix(), behind))
        blank = self._static_map.is_blank  # The end of a wall or a bed's frame must not pass then.
        flat[flat] = view.free(points[flat] * (1, 1, 0) + (0, 0, CLEAR_M), surely=blank)
        if blank and flat.any():
            known = np.vstack([points, self.cloud.points])
            seats = cKDTree(known[known[:, 2] > SEAT_M, :2])
            flat[flat] = np.isinf(seats.query(points[flat, :2], distance_upper_bound=UNDER_M)[0])
        return flat

    def _arrived(
        self, name: str, view: DepthView, points: Array, kinds: Array, tool: Array
    ) -> Array:
        recent = [each for each in self._earlier[name] if view.stamp - each.stamp < EARLIER_S]
        self._earlier[name].append(view)
        arrived = np.isin(kinds, (RAISED, OBJECT))
        arrived &= np.linalg.norm(points - tool[:3, 3], axis=1) > PUSHED_M
        arrived &= ~self._static_map.at_front(apply(self._lidar.odom.matrix(), points))
        arrived[arrived] = recent[0].free(points[arrived]) if recent else False
        return self.cloud.arrivals(points, arrived)

    def _kinds(self, in_map: Array) -> Array:
        on_place = np.where(self._static_map.raised(in_map), RAISED, OBJECT)
        return np.where(self._static_map.among_objects(in_map), on_place, LOOSE)

    def _follow_relocalisation(self) -> None:
        """Classify the cloud again if the pose has jumped.

        Walls that were seen from a wrong pose pass for people, and are never seen through.
        """
        odom, base = self._lidar.odom, self._body.odometry[-1].pose
        was, self._judged = self._judged, odom
        if not was or apart(was.compose(base), odom.compose(base)) < JUMP_M:
            return
        cloud, self._surfaces = self.cloud, SeenCells(PATCH_M)
        in_map, open_to_doubt = (
            apply(odom.matrix(), cloud.points),
            np.isin(cloud.kinds, (RAISED, OBJECT, LOOSE)),
        )
        cloud.kinds = np.where(open_to_doubt, self._kinds(in_map), cloud.kinds)
        cloud.keep(~(open_to_doubt & self._static_map.explains(in_map)))

    def forget_front(self) -> None:
        """Forget the points of a held drawer or door, since it moves with the tool."""
        if front := self._load.front:
            cloud = self.cloud
            moving = front.room.contains(apply(self._lidar.odom.matrix(), cloud.points), SWING_M)
            cloud.keep(~moving | (cloud.kinds > OBJECT) | cloud.bodies)

    def seen_floor(self, base: Pose2D, now: float) -> tuple[float, float]:
        """Return how far the floor has been seen ahead of the base and behind it, in metres."""
        since = max(now - FLOOR_SEEN_S, self.floor_watch.since)
        seen = self._floor.since(apply(base.matrix(), self._lanes), since)
        rows = seen.reshape(2, len(self._away), -1).min(axis=2)
        ahead, behind = (math.inf if row.all() else self._away[row.argmin()] for row in rows)
        return ahead - FLOOR_CELL_M / 2, behind - FLOOR_CELL_M / 2

    def unseen(self, now: float) -> Array:
        """Return the patches (x, y, top) of surfaces that no camera has shown lately."""
        patches = apply(self._lidar.odom.inverse().matrix(), self._static_map.patches)
        return patches[~self._surfaces.since(patches, now - SURFACE_SEEN_S)]

    def _covered(self, lens: Lens, stamp: float) -> bool:
        """Whether the robot's own arm is too near the camera for it to read anything."""
        if not self._body.states:
            return False
        hulls = self._shape.posed(self._body.joints_at(stamp))
        rays = lens.rays[:: len(lens.rays) // COVERED_RAYS]
        spots = (rays[:, None] * lens.camera.min_depth * TOO_NEAR[:, None]).reshape(-1, 3)
        covered = hulls.cover(apply(self._shape.kinematics.frame(lens.camera.frame), spots), SELF_M)
        return bool(covered.reshape(len(rays), -1).any(axis=1).mean() > 0.5)
