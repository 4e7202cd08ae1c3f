"""Estimating the size and weight of the gripper's load, and whether someone else bears it."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from kcare_core.config.setup import Setup
from kcare_core.config.site import SHELVED, TALLEST_THING_M
from kcare_core.geometry import Array, Box, Pose2D, apply, transform
from kcare_core.home.articulation import Articulation, shelf
from kcare_core.home.tolerances import FURNITURE_ERROR_M
from safety_monitor.geometry.shape import Hulls, squared_distances
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.senses.approach import FINE_M, Approach, Shot, things_around
from safety_monitor.senses.extent import LAYER_M, MOVED_M, REACH_M, Extent
from safety_monitor.senses.support import Support
from safety_monitor.situation import ON_TRACK_M, Held

SELF_M = 0.02
PERSON_M = 0.04
"""What is this near a point of a person is never taken for the load."""
PADS_M = (0.012, 0.03)
"""The pads close on what is within PADS_M[0] of their middle, and PADS_M[1] of their tips."""
ABOVE_M = 0.06
"""A load may reach at least this far above the tool, however deep it is taken to be."""
CUP_M = 0.02
"""A suction cup holds something that is at least this wide."""
LEFT_S = 10.0
"""For this long, what is seen where a load stood is taken to have been under it."""
WEIGHINGS = 8
GRAVITY_M_S2 = 9.81
HANDLE_M, STEEPEST = 0.035, 0.8
"""A handle is at most HANDLE_M wide, and the sine of the tool's downward pitch is under STEEPEST.
"""
_FLOOR = Box(Pose2D(), math.inf, math.inf, 0.0, 0.0)


class LoadEstimator:
    """Bounds the load with a box, from what depth shows of it and the surface that it stood on."""

    def __init__(self, setup: Setup, static_map: StaticMap) -> None:
        site, self._static_map = setup.site, static_map
        self._surfaces = [shelf(site, name) for name in site.places if site.kind(name) in SHELVED]
        self._surfaces += [*map(site.box, site.furniture), _FLOOR]
        self.front: Articulation | None = None
        """The drawer or the door whose handle is held."""
        self._is_suction = setup.robot.gripper.is_suction
        self.support = Support(setup.robot.arm.force_resolution)
        self.width = 0.0
        """The gap between the fingers."""
        self._approach = Approach()
        self._extent: Extent | None = None
        self._earlier: dict[str, Shot] = {}
        """For each camera, a view of the load from before its last few centimetres."""
        self._lately: deque[float] = deque(maxlen=WEIGHINGS)
        self._weight: float | None = None
        """What the load first weighed. It is kept, since later someone may be leaning on the arm.
        """
        self._lifted = self._moved_aside = False
        self._grip = np.eye(4)
        """The pose of the extent's frame in the tool's."""
        self._taken = -math.inf, np.eye(4)
        """When the load was taken, and the transform from odom to the extent's frame then."""
        self._held: Held | None = None

    @property
    def holding(self) -> bool:
        return self._held is not None

    def hull(self, tool: Array) -> Hulls:
        """Return the load's hull, with the tool at this pose."""
        assert self._held
        pose = (tool @ self._held.in_tool)[None, None]
        sizes = self._held.half_size[None]
        return Hulls(pose[..., :3, 3], pose[..., :3, :3], sizes, np.zeros((1, 3), bool))

    def covers(self, tool: Array, points: Array) -> Array:
        """Return which points are on the load, with the tool at this pose."""
        if not self._held:
            return np.zeros(len(points), bool)
        return self.hull(tool).cover(points, SELF_M)

    def held(self, now: float) -> Held | None:
        """Return the load with its present mass and support, or None if there is none."""
        if not self._held:
            return None
        if self.front:
            return self._held
        supported, mass = self.support.bears(now, self._weight), min(self._lately, default=0.0)
        in_place = now - self._taken[0] < LEFT_S and not self._moved_aside
        return replace(self._held, supported=supported, mass=mass / GRAVITY_M_S2, in_place=in_place)

    def is_lightened(self, now: float) -> bool:
        return self.support.is_lightened(now, self._weight)

    def weigh(self, weight: float) -> None:
        """Record a weight, in newtons, that was read with the arm steady."""
        self._lately.append(weight)
        if self._weight is None and self._lifted and len(self._lately) == WEIGHINGS:
            self._weight = float(np.median(self._lately))

    def take(self, stamp: float, tool: Array, odom: Pose2D | None, people: Array) -> None:
        """Start a new load, or hold a handle, now that the fingers have closed on something.

        `tool` and the points of `people` are in odom. `odom` is in the map, if it is known.
        """
        width = CUP_M if self._is_suction else self.width
        if odom and self.width < HANDLE_M and -tool[2, 2] < STEEPEST:
            point = apply(odom.matrix(), tool[:3, 3])
            for front in self._static_map.fronts.values():
                if np.linalg.norm(front.track - point, axis=1).min() < ON_TRACK_M:
                    self.front, self._held = front, Held(np.eye(4), np.full(3, width / 2), True)
                    return

        def explains(points: Array) -> Array:
            if odom is None:
                return np.zeros(len(points), bool)
            return self._static_map.explains(apply(odom.matrix(), points))

        grip, shots = _upright(tool), self._approach.shots(stamp)
        surface = self._surface_under(tool, odom) if odom else None
        depth = min(tool[2, 3] - (surface.top if surface else 0.0), REACH_M)
        points, pitches = things_around(shots, tool, surface, explains)
        others = ~_beside(points, people)
        points, coarse = points[others], pitches[others] > FINE_M
        shift = 0.0 if self._is_suction else self._off_centre(apply(np.linalg.inv(tool), points))
        unseen = _unseen_parts(shots, grip, width, max(TALLEST_THING_M - depth, ABOVE_M))
        self._extent = Extent(
            width,
            depth,
            apply(np.linalg.inv(grip), np.vstack([points - shift * tool[:3, 1], unseen])),
            np.vstack([points, unseen]),
            np.append(coarse, np.zeros(len(unseen), bool)),
        )
        self._grip, self._weight, self._lifted = np.linalg.inv(tool) @ grip, None, False
        self._moved_aside = False
        self.support.begin()
        self._taken = stamp, np.linalg.inv(grip)
        self._lately.clear()
        self._earlier.clear()
        self._fit_box(*self._extent.corners())

    def let_go(self) -> None:
        self._held = self.front = self._extent = None

    def look(self, shot: Shot, points: Array, people: Array) -> bool:
        """Take in a view, and say whether the load has grown.

        `points` are those of the view that are neither the robot nor the site.
        """
        if not self._held:
            self._approach.add(shot, self.width)
        if not (extent := self._extent):
            return False
        view, grip, (low, high) = shot.view, shot.tool @ self._grip, extent.corners()
        extent.carve(view, grip)
        earlier = self._earlier.setdefault(view.camera.frame, shot)
        near = points[np.abs(points - grip[:3, 3]).max(axis=1) < REACH_M]
        seen = near[~_beside(near, people)]
        if view.stamp - self._taken[0] < LEFT_S:
            extent.gather(view, grip, seen, [each.view for each in self._earlier.values()])
        if np.abs(shot.tool - earlier.tool).max() > 1.5 * MOVED_M:
            extent.grow(view, grip, seen, earlier.view, earlier.tool @ self._grip)
            self._earlier[view.camera.frame] = shot
        since, to_grip = self._taken
        self._moved_aside |= math.hypot(*(to_grip @ grip)[:2, 3]) > SELF_M
        if not self._lifted and np.abs((to_grip @ grip)[:3, 3]).max() > SELF_M:
            self._lifted = True
            self._lately.clear()
        if view.stamp - since < LEFT_S and (to_grip @ grip)[2, 3] > SELF_M - low[2]:
            left = points[np.abs(apply(to_grip, points)).max(axis=1) < -low[2]]
            left = left[~_beside(left, people) & ~self.covers(shot.tool, left)]
            extent.stood_on(apply(to_grip, left))
        corners = extent.corners()
        if not np.array_equal(corners, (low, high)):
            self._fit_box(*corners)
        assert self._held
        in_base = shot.to_base @ shot.tool, apply(shot.to_base, points)
        self.support.see(view.stamp, self._held, *in_base, extent.overshoot)
        return bool((corners[0] < low).any() or (corners[1] > high).any())

    def _surface_under(self, tool: Array, odom: Pose2D) -> Box | None:
        """Return the highest surface that is surely under the tool, or else may be, in odom."""
        point = apply(odom.matrix(), tool[:3, 3])
        lower = [box for box in self._surfaces if 0 < point[2] - box.top < REACH_M]
        for margin in (-FURNITURE_ERROR_M, 2 * FURNITURE_ERROR_M):
            if under := [box for box in lower if box.footprint_distance(point) < margin]:
                return max(under, key=lambda box: box.top).seen_from(odom)
        return None

    def _off_centre(self, in_tool: Array) -> float:
        """Return how far aside the load stood, before the closing fingers centred it."""
        x, y, z = in_tool.T
        between = (np.abs(x) < PADS_M[0]) & (z > -PADS_M[1]) & (z < PADS_M[0])
        sides = y[between & (np.abs(y) < self._approach.opening / 2)]
        if len(sides) and abs(np.ptp(sides) - self.width) < PADS_M[0]:
            return float(sides.min() + sides.max()) / 2
        return 0.0

    def _fit_box(self, low: Array, high: Array) -> None:
        self._held = Held(self._grip @ transform((low + high) / 2, np.eye(3)), (high - low) / 2)


def _upright(tool: Array) -> Array:
    """Return the frame at the tool whose z is up, and whose y is most nearly across the fingers."""
    across = tool[:3, 1 if abs(tool[2, 1]) < 0.9 else 0] * (1, 1, 0)
    across, up = across / np.linalg.norm(across), np.array([0, 0, 1.0])
    return transform(tool[:3, 3], np.column_stack([np.cross(across, up), across, up]))


def _beside(points: Array, people: Array) -> Array:
    return squared_distances(points, people).min(axis=1, initial=np.inf) < PERSON_M**2


def _unseen_parts(shots: list[Shot], grip: Array, width: float, height: float) -> Array:
    """Return points for the parts of a load that no view has ruled out.

    Until it is seen to end, a load is as long as it is wide, and reaches `height` up.
    """
    parts = []
    for way, reach in ((grip[:3, 0], width / 2), (-grip[:3, 0], width / 2), (grip[:3, 2], height)):
        line = grip[:3, 3] + way * np.arange(LAYER_M, reach, LAYER_M)[:, None]
        free = np.zeros(len(line), bool)
        for shot in shots:
            free |= shot.view.free(line, surely=False)
        parts.append(line[~np.logical_or.accumulate(free)])
    return np.vstack(parts)
