"""The depth views from just before a grasp, and what they show around the fingers."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from kcare_core.geometry import Array, Box, apply
from kcare_core.home.tolerances import FURNITURE_ERROR_M
from safety_monitor.geometry.shape import LONGEST_LOAD_M, Hulls
from safety_monitor.geometry.static_map import ABOVE_M
from safety_monitor.senses.view import DepthView

NEAR_M = 0.5
"""A camera this near the tool is taken to be the one on the wrist."""
NEAR_KEPT, NEAR_APART_M, LAST_VIEWS = 18, 0.025, 6
FAR_KEPT, FAR_APART_S = 5, 1.5
KEPT_S = 30.0
FINE_M = 0.012
"""Rays that are no further apart than this show a thin thing, such as a pen."""
ROBOT_M = 0.004
"""A point this near the robot, beyond its noise, is the robot."""
LEVEL_POINTS = 20
"""It takes this many points of a surface to measure its height."""
TOO_NEAR = np.array([0.5, 0.75, 0.9, 1.0])
"""At these shares of a camera's least depth, the robot is looked for as the cause of a hole."""


@dataclass(frozen=True)
class Shot:
    """A depth view, with the robot as it was then. Poses are in the odom frame."""

    view: DepthView
    tool: Array
    robot: Hulls
    """The robot's hulls, in the base frame."""
    to_base: Array

    @property
    def near(self) -> bool:
        """Whether the camera was within NEAR_M of the tool."""
        return math.dist(self.view.pose[:3, 3], self.tool[:3, 3]) < NEAR_M

    def on_robot(self, points: Array, margin: float) -> Array:
        """Return which points are within `margin` of the robot."""
        return self.robot.cover(apply(self.to_base, points), margin)


class Approach:
    """The views from before a grasp, in which the gripper hides less of the load than later."""

    def __init__(self) -> None:
        self._near: deque[Shot] = deque(maxlen=NEAR_KEPT)
        self._far: deque[Shot] = deque(maxlen=FAR_KEPT)
        self.opening = 0.0
        """How far apart the fingers were when the hand last moved."""

    def add(self, shot: Shot, width: float) -> None:
        """Keep a shot, if it differs enough from the last.

        `width` is the gap between the fingers.
        """
        if not shot.near:
            if not self._far or shot.view.stamp - self._far[-1].view.stamp > FAR_APART_S:
                self._far.append(shot)
        elif not self._near or np.abs(shot.tool - self._near[-1].tool).max() > NEAR_APART_M:
            self._near.append(shot)
            self.opening = width

    def shots(self, now: float) -> list[Shot]:
        """Return the recent shots, the oldest first."""
        recent = (shot for shot in (*self._near, *self._far) if now - shot.view.stamp < KEPT_S)
        return sorted(recent, key=lambda shot: shot.view.stamp)


def things_around(
    shots: list[Shot], tool: Array, surface: Box | None, explains: Callable[[Array], Array]
) -> tuple[Array, Array]:
    """Return the points that are neither robot nor site, and how far apart their rays were.

    `surface` is what lies under the tool, and `explains` tells the points of the site.
    """
    points, pitches = np.empty((0, 3)), np.empty(0)
    for shot in shots:
        view, new = shot.view, _things_in(shot, tool, surface, explains)
        if shot.near and surface:
            new = np.vstack([new, _dark_things_in(shot, tool, surface)])
        # A thing may have moved since, but a coarser view could just as well have missed it.
        gone = view.free(points) & (view.pitch(points) < np.maximum(1.2 * pitches, FINE_M))
        points = np.vstack([points[~gone], new])
        pitches = np.append(pitches[~gone], view.pitch(new))
    for view in (shot.view for shot in shots[-LAST_VIEWS:] if shot.near):
        bettered = (pitches > FINE_M) & (view.pitch(points) < FINE_M) & (view.beyond(points) > -1)
        points, pitches = points[~bettered], pitches[~bettered]
    return points, pitches


def _things_in(
    shot: Shot, tool: Array, surface: Box | None, explains: Callable[[Array], Array]
) -> Array:
    points, noise = shot.view.points(math.inf)
    near = np.abs(points - tool[:3, 3]).max(axis=1) < LONGEST_LOAD_M / 2
    points, noise = points[near], noise[near]
    heights = points[:, 2] - noise
    if surface:
        # A fork is lower than the error of the site, so the surface is measured in each view.
        over = points[:, 2] - surface.top
        level = (np.abs(over) < ABOVE_M) & (surface.footprint_distance(points) < 0)
        heights -= np.median(over[level]) if level.sum() >= LEVEL_POINTS else ABOVE_M / 2
    kept = heights > (surface.top if surface else ABOVE_M)
    lifted = np.column_stack([points[:, :2], heights + ABOVE_M * bool(surface)])
    kept[kept] = ~explains(lifted[kept])
    return points[kept][~shot.on_robot(points[kept], ROBOT_M + noise[kept].max(initial=0))]


def _dark_things_in(shot: Shot, tool: Array, surface: Box) -> Array:
    """Return points for something dark, where the surface should give a reading and does not.

    Its distance is unknown, so the points are put level with the fingers.
    """
    view, eye = shot.view, shot.view.pose[:3, 3]
    rays = view.holes()
    rays = rays[(rays[:, 2] < 0) & (rays @ tool[:3, 2] > 0)]
    to_surface = (surface.top - eye[2]) / rays[:, 2]
    due = surface.footprint_distance(eye + rays * to_surface[:, None]) < -FURNITURE_ERROR_M
    due &= to_surface < view.camera.max_depth
    spots = eye + rays[:, None] * (view.camera.min_depth * TOO_NEAR[:, None])
    due &= ~shot.on_robot(spots.reshape(-1, 3), ROBOT_M).reshape(-1, len(TOO_NEAR)).any(axis=1)
    depths = np.minimum((tool[:3, 3] - eye) @ tool[:3, 2] / (rays @ tool[:3, 2]), to_surface)
    return np.asarray(eye + rays * depths[:, None])[due & (depths > 0)]
