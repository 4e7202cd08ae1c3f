"""A simulated person who walks a route."""

import math
from collections import deque
from collections.abc import Iterable

import mujoco
import numpy as np
from numpy.typing import ArrayLike

from kcare_core.geometry import Array
from kcare_core.model.shapes import yaw_quaternion
from kcare_sim.scene.parts import body_name
from kcare_sim.truth import Truth

NEAR_M = 2.0


class Walker:
    """A standing person who walks and gives way to nothing. Only meeting the robot stops them."""

    def __init__(self, truth: Truth, name: str) -> None:
        model = truth.model
        self._truth, self._mocap = truth, model.body(body_name(name)).mocapid[0]
        solid = np.flatnonzero(model.geom_contype | model.geom_conaffinity)
        self._own = [geom for geom in solid if truth.parts[geom].name == name]
        self._robot = [geom for geom in solid if truth.parts[geom].kind in ("robot", "finger")]
        self._route: deque[Array] = deque()
        self._speed = 0.0

    @property
    def position(self) -> Array:
        return self._truth.data.mocap_pos[self._mocap, :2]

    @property
    def walking(self) -> bool:
        return bool(self._route)

    def walk(self, route: Iterable[ArrayLike], speed: float) -> None:
        """Start walking through points (x, y) of the map, at full speed from the first step."""
        self._route, self._speed = deque(np.asarray(point, float) for point in route), speed

    def act(self, elapsed_s: float) -> None:
        if not self._route:
            return
        way, data = self._route[0] - self.position, self._truth.data
        left = float(np.linalg.norm(way))
        step = min(self._speed * elapsed_s, left)
        if step == left:
            self._route.popleft()
        if step and (room := self._room(way / left, step)) > 0:
            data.mocap_pos[self._mocap, :2] += way / left * room
            if room == step:
                data.mocap_quat[self._mocap] = yaw_quaternion(math.atan2(way[1], way[0]))

    def _room(self, heading: Array, step: float) -> float:
        """Return how much of a step can be taken before it meets the robot."""
        truth, line = self._truth, np.empty(6)
        if math.dist(self.position, truth.data.body(truth.robot.base.frame).xpos[:2]) > NEAR_M:
            return step
        room = step
        for own in self._own:
            for other in self._robot:
                gap = mujoco.mj_geomDistance(truth.model, truth.data, own, other, step, line)
                if gap < room and (line[3:5] - line[:2]) @ heading * np.sign(gap) >= 0:
                    room = gap
        return room
