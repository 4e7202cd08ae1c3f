"""Tracking whether the head has seen the floor beside the base, where a foot or a pet may be."""

import math

import numpy as np

from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array, Pose2D, wrap
from kcare_core.model.aiming import floor_views
from kcare_core.model.kinematics import Kinematics
from safety_monitor.situation import Looked

STOOD_S = 12.0
"""Once the base has stood for this long, what was seen before that long ago no longer counts."""
PAUSED_S = 0.6
MOVED_M, MOVED_RAD = 0.04, 0.1
AIMED_RAD = 0.15
DRIVEN_M, BEHIND_M = 0.6, 0.45
"""After driving DRIVEN_M, the base is on floor that it saw coming.

It may reverse by BEHIND_M before the head must look to the sides again.
"""
SIDES = ("left", "right")


class FloorWatch:
    """Records which views of the floor around the base are still valid."""

    def __init__(self, robot: RobotConfig) -> None:
        self._views = floor_views(Kinematics(robot))
        self._seen = dict.fromkeys(self._views, -math.inf)
        self._anchor, self._stood = Pose2D(), -math.inf
        self._driven = self._reversed = 0.0
        self.since = -math.inf
        """Floor that was seen before this may have had something come onto it."""

    @property
    def looked(self) -> Looked:
        """Where the head has a valid view of the floor."""
        if not self._missing(SIDES):
            return "around"
        return "nowhere" if self._missing(("ahead",)) else "ahead"

    def move(self, base: Pose2D, stamp: float) -> None:
        """Take in the base's pose. Views expire if it stands for long or reverses far."""
        step = self._anchor.inverse().compose(base)
        if math.hypot(step.x, step.y) > MOVED_M or abs(wrap(step.yaw)) > MOVED_RAD:
            self._anchor, self._stood = base, stamp
            self._driven, self._reversed = self._driven + step.x, max(self._reversed - step.x, 0)
            if self._reversed > BEHIND_M:
                self._seen |= dict.fromkeys(SIDES, -math.inf)
                self._driven = self._reversed = 0.0
            elif self._driven > DRIVEN_M and self.looked != "nowhere":
                self._seen |= dict.fromkeys(SIDES, stamp)
        elif stamp - self._stood > STOOD_S:
            self.since, self._driven, self._reversed = max(self.since, stamp - STOOD_S), 0.0, 0.0

    def disturb(self, stamp: float) -> None:
        """Note that someone moved nearby.

        If the base stands, they may have put a foot beside it.
        """
        if stamp - self._stood > PAUSED_S:
            self.since, self._driven, self._reversed = stamp, 0.0, 0.0

    def see(self, head: Array, stamp: float) -> None:
        """Note that an image was taken with the head at these angles."""
        for name, view in self._views.items():
            if np.abs(view - head).max() < AIMED_RAD:
                self._seen[name] = stamp

    def next_view(self, head: Array, around: bool) -> Array | None:
        """Return the nearest of the views that are needed, if any is."""
        names = self._missing(SIDES) if around else ["ahead"] * (self.looked == "nowhere")
        views = (self._views[name] for name in names)
        return min(views, key=lambda view: np.abs(view - head).max(), default=None)

    def _missing(self, names: tuple[str, ...]) -> list[str]:
        return [name for name in names if self._seen[name] <= self.since]
