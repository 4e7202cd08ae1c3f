"""Pure pursuit along a route, and the turn on the spot at its end."""

import math

import numpy as np

from kcare_core.config.robot import BaseConfig
from kcare_core.geometry import Array, Pose2D, wrap
from kcare_skills.navigation.passages import Leg
from kcare_skills.navigation.route import SPACING_M

LOOKAHEAD_M = 0.3
ARRIVED_M, ARRIVED_RAD = 0.015, 0.02
STRAIGHT_IN_M = 0.06
"""This near the goal, the bearing to it is mostly noise, so the base stops steering."""
TURN_FIRST_RAD, TURNED_RAD = 0.7, 0.15
REVERSE_M = 0.45
"""A goal this close behind is reached backwards."""
GENTLE = 0.6
"""The share of the base's acceleration that is used, to spare a load."""
GAIN_PER_S = 4.0
HELD_M_S, HELD, CRAMPED_M_S = 0.02, 40, 0.25
"""A base that stays as slow as HELD_M_S goes straight on, as the monitor may forbid any turn.

That holds in a passage, and wherever the lack of room keeps its speed under CRAMPED_M_S.
"""
ASKEW_RAD, LINING_UP_M = 0.1, 0.4
"""The most that the base turns off a passage's heading. LINING_UP_M before it, it is committed."""


class RouteFollower:
    """A pure pursuit controller that drives the base along one route."""

    def __init__(
        self, base: BaseConfig, route: Array, start: Pose2D, goal: Pose2D, narrow: bool = False
    ) -> None:
        """On a `narrow` route the base never turns on the spot, and reverses as far as needed."""
        self._base, self._route, self._goal, self._narrow = base, route, goal, narrow
        self._index, self._turning, self._held = 0, not narrow, 0
        self._arrived = start.distance(goal) < 2 * ARRIVED_M
        behind = start.inverse().compose(goal).x < 0
        self._direction = -1 if behind and (narrow or self.remaining_m < REVERSE_M) else 1

    @property
    def ahead(self) -> Array:
        """The points of the route that are yet to be passed."""
        return self._route[self._index :]

    @property
    def remaining_m(self) -> float:
        return (len(self.ahead) - 1) * SPACING_M

    def steer(self, pose: Pose2D, speed: float, limit: float) -> tuple[float, float] | None:
        """Return the linear and angular velocity to command, or None at the goal.

        `speed` is the base's present speed, and `limit` is the most that it may be.
        """
        window = self.ahead[: int(2 * LOOKAHEAD_M / SPACING_M)]
        self._index += int(np.linalg.norm(window - pose[:2], axis=1).argmin())
        carrot = self.ahead[min(int(LOOKAHEAD_M / SPACING_M), len(self.ahead) - 1)]
        x, y, _ = pose.inverse().compose(Pose2D(*carrot))
        x, y = self._direction * x, self._direction * y
        close = self.remaining_m < LOOKAHEAD_M and pose.distance(self._goal) < STRAIGHT_IN_M
        self._arrived |= close and not self._turning and x < ARRIVED_M
        if self._narrow and self.remaining_m < STRAIGHT_IN_M and x < ARRIVED_M:
            return None
        if self._arrived:
            error = wrap(self._goal.yaw - pose.yaw)
            return None if abs(error) < ARRIVED_RAD else (0.0, self._turn(error))
        bearing = math.atan2(y, x)
        if self._turning or not (close or self._narrow):
            self._turning = abs(bearing) > (TURNED_RAD if self._turning else TURN_FIRST_RAD)
        if self._turning:
            return 0.0, self._turn(bearing)
        curvature = 0.0 if close else 2 * y / (x * x + y * y)
        if self._narrow:  # The carrot stays ahead to the very end, so that the base does not swing.
            _, aside, yaw = self._goal.inverse().compose(pose)
            wanted = np.clip(-self._direction * aside / LOOKAHEAD_M, -ASKEW_RAD, ASKEW_RAD)
            curvature = float(wanted - yaw) * 3 / LOOKAHEAD_M
        held = abs(speed) < HELD_M_S and (self._narrow or limit < CRAMPED_M_S)
        self._held = min(self._held + 3, HELD) if held else max(self._held - 1, 0)
        curvature *= self._held < HELD / 2
        left = max(self.remaining_m, x) if self.remaining_m > LOOKAHEAD_M else math.hypot(x, y)
        acceleration = GENTLE * self._base.max_acceleration
        linear = min(
            limit,
            abs(speed) + acceleration / GAIN_PER_S,
            arrival_speed(left, acceleration),
            GENTLE * self._base.max_turn_rate / max(abs(curvature), 1e-6),
        )
        return self._direction * linear, linear * curvature

    def _turn(self, error: float) -> float:
        rate = arrival_speed(abs(error), GENTLE * self._base.max_turn_acceleration)
        return math.copysign(min(rate, self._base.max_turn_rate), error)


class LegFollower:
    """Drives the base along one leg of a route after another."""

    def __init__(self, base: BaseConfig, legs: list[Leg], start: Pose2D) -> None:
        self._base, self._legs = base, list(legs)
        self._begin(start)

    def _begin(self, pose: Pose2D) -> None:
        leg = self._legs[0]
        self._follower = RouteFollower(self._base, leg.points, pose, leg.end, leg.narrow)

    @property
    def ahead(self) -> Array:
        """The points of the route that are yet to be passed."""
        return np.vstack([self._follower.ahead, *(leg.points for leg in self._legs[1:])])

    @property
    def end(self) -> Pose2D:
        return self._legs[-1].end

    @property
    def narrow(self) -> Array:
        """For each of those points, whether it is in a passage."""
        counts = [len(self._follower.ahead), *(len(leg.points) for leg in self._legs[1:])]
        return np.repeat([leg.narrow for leg in self._legs], counts)

    @property
    def remaining_m(self) -> float:
        return (len(self.ahead) - 1) * SPACING_M

    @property
    def is_committed(self) -> bool:
        """Whether the base is in a passage or lines up for one, where a new route is no help."""
        return bool(self.narrow[: int(LINING_UP_M / SPACING_M)].any())

    def steer(self, pose: Pose2D, speed: float, limit: float) -> tuple[float, float] | None:
        """Return the velocities to command, as `RouteFollower.steer` does."""
        while not (command := self._follower.steer(pose, speed, limit)) and len(self._legs) > 1:
            del self._legs[0]
            self._begin(pose)
        return command


def arrival_speed(distance: float, acceleration: float) -> float:
    """Return the speed from which braking ends at `distance`, easing off at the very end."""
    lag = acceleration / GAIN_PER_S
    return math.sqrt(lag**2 + 2 * acceleration * distance) - lag
