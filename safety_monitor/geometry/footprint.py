"""The robot's footprint for driving: the base's rectangle, and the parts that stick out of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kcare_core.config.robot import BaseConfig
from kcare_core.geometry import Array
from safety_monitor.geometry.shape import Shape, squared_distances
from safety_monitor.situation import Situation

REACTION_S = 0.15
"""The time from a change in the world until a command takes it into account."""
HEADROOM_M = 0.015
WAY_BACK_M = 0.005
"""The base creeps forwards past nothing this near its arm, which leaves it room to reverse."""


def stopping_s(base: BaseConfig) -> float:
    """Return the time that, multiplied by a speed, gives the base's longest stopping distance.

    It holds even if the monitor dies at that moment.
    """
    braking_s = max(base.max_speed / base.braking, base.max_turn_rate / base.max_turn_acceleration)
    timeout_s = max(base.command_timeout_s, base.measured.timeout_s)
    return REACTION_S + base.measured.latency_s + timeout_s + braking_s / 2


@dataclass(frozen=True)
class Footprint:
    """The robot's outline in one posture, in the base frame."""

    base: BaseConfig
    outline: Array
    """The rectangle's rear right and front left corners."""
    height: float
    balls: Array
    """The centres (n, 3) of the balls on the arm and its load that stick out of the base."""
    radii: Array
    rise: float
    """How much higher the arm is than when it is stowed."""

    @cached_property
    def stopping_s(self) -> float:
        return stopping_s(self.base)

    @cached_property
    def corner(self) -> float:
        """The distance from the middle of the base to its furthest corner."""
        return float(np.linalg.norm(np.abs(self.outline).max(axis=0)))

    @cached_property
    def reach(self) -> float:
        """The horizontal distance from the middle of the base to the robot's furthest part."""
        return float((np.hypot(*self.balls[:, :2].T) + self.radii).max(initial=self.corner))

    @cached_property
    def stopping_m(self) -> float:
        """The longest stopping distance of any part."""
        return self.stopping_s * (self.base.max_speed + self.base.max_turn_rate * self.reach / 2)

    @cached_property
    def horizon(self) -> float:
        """The distance from the middle of the base beyond which nothing can matter yet."""
        return self.reach + self.stopping_m + HEADROOM_M

    def pair_with_posts(self, posts: Array, margin: float) -> tuple[Array, Array, Array, Array]:
        """Return four arrays, with a row for each part and post that are near each other.

        They are how fast the two close for a unit twist (n, 2), their gap, whether straight driving
        would pass the post by, and whether a corner of the base could swing into it.
        """
        within, away = self.stopping_m + margin, np.hypot(*posts[:, :2].T)
        low = (away < self.corner + within) & (posts[:, 2] < self.height + HEADROOM_M)
        spots = posts[low, :2]
        parts = spots.clip(*self.outline)
        offsets, swing = spots - parts, away[low] < self.corner + margin
        gaps, beside = np.hypot(*offsets.T), offsets[:, 1] != 0
        offsets[gaps == 0] = spots[gaps == 0]  # From what is under the base, only away will do.
        posts = posts[away < self.reach + within]
        heights, spans = self.balls[:, 2:], self.radii[:, None] + HEADROOM_M
        near = squared_distances(self.balls[:, :2], posts[:, :2]) < (spans + within) ** 2
        near &= (heights - spans < posts[:, 3]) & (heights + spans > posts[:, 2])
        ball, post = np.nonzero(near)
        spokes = posts[post, :2] - self.balls[ball, :2]
        parts, offsets = np.vstack([parts, self.balls[ball, :2]]), np.vstack([offsets, spokes])
        kept = WAY_BACK_M * (spokes[:, 0] > 0)
        x, y = offsets.T / np.maximum(np.hypot(*offsets.T), 1e-9)
        return (
            np.column_stack([x, y * parts[:, 0] - x * parts[:, 1]]),
            np.append(gaps, np.hypot(*spokes.T) - self.radii[ball]),
            np.append(beside, np.abs(spokes[:, 1]) > self.radii[ball] + kept),
            np.append(swing, np.zeros(len(ball), bool)),
        )


class Footprints:
    """Computes the robot's Footprint for its present joints and load."""

    def __init__(self, shape: Shape) -> None:
        self._shape, robot = shape, shape.robot
        stowed = np.pad(robot.arm.poses.stow, (0, len(robot.joints) - len(robot.arm.joints)))
        self._stowed_height = self._arm(stowed)[0][:, 2].mean()

    def footprint(self, situation: Situation) -> Footprint:
        shape = self._shape
        shape.carry(situation.held)
        balls, radii = self._arm(situation.joints)
        beyond = np.maximum(shape.outline[0] - balls[:, :2], balls[:, :2] - shape.outline[1])
        out = (beyond.max(axis=1) + radii > 0) | (balls[:, 2] + radii > shape.height)
        rise = float(balls[:, 2].mean() - self._stowed_height)
        return Footprint(
            shape.robot.base, shape.outline, shape.height, balls[out], radii[out], rise
        )

    def _arm(self, joints: Array) -> tuple[Array, Array]:
        shape, data = self._shape, self._shape.data
        shape.kinematics.move(shape.robot.joints, joints)
        geoms = shape.moved("arm")
        hulls = shape.hulls(geoms, data.geom_xpos[None, geoms], data.geom_xmat[None, geoms])
        balls, radii, _ = shape.balls("arm", hulls)
        return balls[0], radii
