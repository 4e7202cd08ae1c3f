"""How large the gripper's load may be, and whether someone else bears it."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from kcare_core.config.setup import Setup
from kcare_core.config.site import SHELVED
from kcare_core.geometry import Array, Pose2D, apply, transform
from kcare_core.home.fronts import Front, fronts, shelf
from safety_monitor.senses.known import MISPLACED_M
from safety_monitor.senses.view import View
from safety_monitor.shape import LONGEST_LOAD_M, Hulls
from safety_monitor.situation import ON_TRACK_M, Held

FITS_M = 0.012
"""An object may be the load if one of its sides is this near the gap between the fingers."""
STEP_M = 0.01
SELF_M = 0.02
VIEWS_KEPT, VIEWS_APART_M = 16, 0.02
AT_HAND_M = 0.25
"""Only a camera this near the tool has the detail for it."""
UNDER_M, BESIDE_M, SUPPORT_POINTS = (-0.015, 0.006), 0.06, 4
"""A hand bears the load if this many points lie at its underside and this near it."""
SUPPORT_S = 1.0
BORNE = 0.5
"""Or if this share of its weight is off the arm."""
WEIGHINGS = 8
GRAVITY_M_S2 = 9.81
HANDLE_M, STEEPEST = 0.035, 0.8
"""A handle is no wider than the first, and is taken with a tool that is no steeper."""
_WAYS = np.array([(1, 0, 0), (0, 0, 1), (-1, 0, 0), (0, 0, -1)])
_NONE = np.zeros(len(_WAYS))


class Load:
    """Two flat pads hold a convex load between their planes, so only four sides are in doubt."""

    def __init__(self, setup: Setup) -> None:
        site = setup.site
        self._sizes = np.array([site.appearance(name).size for name in site.objects]).reshape(-1, 3)
        self._surfaces = [shelf(site, name) for name in site.places if site.kind(name) in SHELVED]
        self._fronts = list(fronts(site).values())
        self.front: Front | None = None
        """The drawer or the door whose handle is held."""
        self._sucks = setup.robot.gripper.sucks
        self._resolution = setup.robot.arm.force_resolution
        self._views: deque[View] = deque(maxlen=VIEWS_KEPT)
        """From before the grasp, when the gripper hid less of it."""
        self._lately: deque[float] = deque(maxlen=WEIGHINGS)
        self._weight = 0.0
        """The most that the load has weighed for WEIGHINGS readings in a row."""
        self._touched = -math.inf
        self._axes, self._reaches, self._width = np.eye(3), np.zeros(4), 0.0
        self._held: Held | None = None

    @property
    def holding(self) -> bool:
        return self._held is not None

    def hull(self, tool: Array) -> Hulls:
        """The load's, with the tool at this pose."""
        assert self._held
        pose = (tool @ self._held.in_tool)[None, None]
        sizes = self._held.half_size[None]
        return Hulls(pose[..., :3, 3], pose[..., :3, :3], sizes, np.zeros((1, 3), bool))

    def covers(self, tool: Array, points: Array) -> Array:
        if not self._held:
            return np.zeros(len(points), bool)
        return self.hull(tool).cover(points, SELF_M)

    def held(self, now: float) -> Held | None:
        if not self._held:
            return None
        if self.front:
            return self._held
        lately = self._lately or [self._weight]
        relieved = self._weight - max(lately) > max(BORNE * self._weight, 0.9 * self._resolution)
        supported = relieved or now - self._touched < SUPPORT_S
        return replace(self._held, supported=supported, mass=min(lately) / GRAVITY_M_S2)

    def weigh(self, weight: float) -> None:
        """A reading that was taken with the arm steady."""
        self._lately.append(weight)
        if len(self._lately) == WEIGHINGS:
            self._weight = max(self._weight, min(self._lately))

    def take(self, tool: Array, odom: Pose2D | None, width: float, seen: Array) -> None:
        """`tool` and the points `seen` are in odom, and `odom` is in the map, if it is known."""
        if odom and width < HANDLE_M and -tool[2, 2] < STEEPEST:
            point = apply(odom.matrix(), tool[:3, 3])
            for front in self._fronts:
                if np.linalg.norm(front.track - point, axis=1).min() < ON_TRACK_M:
                    self.front, self._held = front, Held(np.eye(4), np.full(3, width / 2), True)
                    return
        across = tool[:3, 1]
        up = np.array([0, 0, 1.0]) - across[2] * across
        up = up / np.linalg.norm(up) if np.linalg.norm(up) > 0.1 else tool[:3, 0]
        self._axes = tool[:3, :3].T @ np.column_stack([np.cross(across, up), across, up])
        sizes = self._sizes if len(self._sizes) else np.full((1, 3), LONGEST_LOAD_M / 4)
        fitting = self._sucks | (np.abs(sizes[:, :2] - width).min(axis=1) < FITS_M)
        above = self._height_over_surface(tool, odom, sizes[:, 2].max() + FITS_M * self._sucks)
        fitting &= sizes[:, 2] >= (above or 0) - FITS_M
        sizes = sizes[fitting] if fitting.any() else np.full((1, 3), sizes.max())
        length, height = sizes[:, :2].max() - STEP_M, sizes[:, 2].max()
        vertical = (max(height - above, STEP_M), above) if above else (height - STEP_M,) * 2
        if self._sucks:  # It hangs by about the middle of its top, turned any way.
            width = float(np.hypot(*sizes[:, :2].T).max())
            length, vertical = width / 2, (STEP_M, above or height)
        self._reaches = np.minimum([length, vertical[0], length, vertical[1]], LONGEST_LOAD_M / 2)
        self._width, self._touched = width, -math.inf
        self._weight = 0.0
        self._lately.clear()
        least = self._seen_reaches(tool, seen)
        least[3] = max(least[3], min(above, self._reaches[3]))
        for view in self._views:
            if not view.free(tool[None, :3, 3]).any():
                self._trim(view, tool)
        # An earlier view may be of before the object moved, so what is known now wins.
        self._reaches = np.maximum(self._reaches, least)
        self._views.clear()
        self._shape()

    def let_go(self) -> None:
        self._held = self.front = None

    def look(self, view: View, tool: Array, points: Array) -> None:
        """`points` are those of the view that are neither the robot nor the site."""
        at_hand = math.dist(view.pose[:3, 3], tool[:3, 3]) < AT_HAND_M
        if not self._held:
            last = self._views[-1].pose if self._views else np.inf
            if at_hand and np.abs(view.pose - last).max() > VIEWS_APART_M:
                self._views.append(view)
            return
        if at_hand and not self.front and self._trim(view, tool, self._seen_reaches(tool, points)):
            self._shape()
        local = apply(np.linalg.inv(tool @ self._held.in_tool), points)
        beside = (np.abs(local[:, :2]) - self._held.half_size[:2]).max(axis=1) < BESIDE_M
        height = local[beside, 2] + self._held.half_size[2]
        if ((height > UNDER_M[0]) & (height < UNDER_M[1])).sum() >= SUPPORT_POINTS:
            self._touched = view.stamp

    def _height_over_surface(self, tool: Array, odom: Pose2D | None, tallest: float) -> float:
        """Whatever stands on a surface ends there. 0 if the load is on none."""
        if odom is None:
            return 0.0
        point = apply(odom.matrix(), tool[:3, 3])
        under = [b.top for b in self._surfaces if b.footprint_distance(point) < -MISPLACED_M]
        heights = [point[2] - top for top in under if 0 < point[2] - top < tallest]
        return float(min(heights, default=0.0))

    def _seen_reaches(self, tool: Array, points: Array) -> Array:
        """How far the points that may be of the load reach, each way."""
        local = (points - tool[:3, 3]) @ tool[:3, :3] @ self._axes
        along = local[np.abs(local[:, 1]) < self._width / 2] @ _WAYS.T
        return np.asarray(along[(along < self._reaches).all(axis=1)].max(axis=0, initial=0))

    def _trim(self, view: View, tool: Array, least: Array = _NONE) -> bool:
        """Free space within `least` is no end of the load: the tool may be above a thin one."""
        steps = np.arange(1, int(self._reaches.max() / STEP_M) + 2) * STEP_M
        ways = _WAYS @ (tool[:3, :3] @ self._axes).T
        samples = tool[:3, 3] + ways[:, None] * steps[:, None]
        free = view.free(samples.reshape(-1, 3), surely=False).reshape(len(ways), -1)
        free &= steps + STEP_M / 2 > least[:, None]
        # Half a step more, for a pixel's width and for the push of the closing fingers.
        shown = np.where(free.any(axis=1), steps[free.argmax(axis=1)] + STEP_M / 2, np.inf)
        less = bool((shown < self._reaches).any())
        self._reaches = np.minimum(self._reaches, shown)
        return less

    def _shape(self) -> None:
        ahead, up, behind, down = self._reaches
        centre = self._axes @ np.array([ahead - behind, 0, up - down]) / 2
        half_size = np.array([ahead + behind, self._width, up + down]) / 2
        self._held = Held(transform(centre, self._axes), half_size)
