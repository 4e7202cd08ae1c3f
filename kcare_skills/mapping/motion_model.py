"""How far odometry can be trusted, and a pose estimate that is moved by it and fixed by scans."""

import math
from dataclasses import dataclass

import numpy as np

from kcare_core.geometry import Array, Pose2D, rotation_z
from kcare_skills.mapping.registration import PULLS_M, Match, register, search
from kcare_skills.mapping.surface import Surface

SLIP = np.array([(0.1, 0.05), (0.1, 0.05), (0.1, 0.1)])
"""The error of x, y and yaw for each metre and each radian, with wheels that slip on a rug."""
JITTER = np.array([0.004, 0.004, 0.003])
"""The error of any step. It lets a robot that is pushed be followed."""
SIGMAS, CAUGHT_M, CAUGHT_RAD, CANDIDATES = 3.0, 0.15, 0.08, 3
"""If the pose may be more than CAUGHT_M or CAUGHT_RAD off, ICP starts from a search's results."""
WIDEST_M = 2.0
"""No such search reaches further, even if odometry has jumped."""
UNLIKELY = 0.01
"""What each squared standard deviation from the expected pose takes off the fit of a match."""


@dataclass(frozen=True)
class Belief:
    """A pose with the covariance (3, 3) of its x, y and yaw."""

    pose: Pose2D
    covariance: Array

    def moved(self, step: Pose2D) -> "Belief":
        """Return the belief after a step of odometry."""
        pose, carried = self.pose.compose(step), np.eye(3)
        carried[:2, 2] = self.pose.y - pose.y, pose.x - self.pose.x
        return Belief(pose, carried @ self.covariance @ carried.T + step_covariance(step))

    def matched(self, scan: Surface, target: Surface) -> Match:
        """Return the likeliest match of a scan."""
        prior = self.pose, self.covariance
        x, y, yaw = (SIGMAS * np.sqrt(np.diag(self.covariance))).tolist()
        if max(x, y) < CAUGHT_M and yaw < CAUGHT_RAD:
            return register(scan, target, self.pose, prior, PULLS_M[-3:])
        within = min(max(x, y), WIDEST_M), min(yaw, math.pi)
        rough = search(scan, target, self.pose, *within, CANDIDATES)
        matches = (register(scan, target, start, prior) for start in (self.pose, *rough))
        return max(matches, key=lambda match: match.fit - UNLIKELY * self._surprise(match.pose))

    def corrected(self, match: Match) -> "Belief":
        return Belief(match.pose, np.linalg.inv(np.linalg.inv(self.covariance) + match.information))

    def _surprise(self, pose: Pose2D) -> float:
        """Return the squared Mahalanobis distance to a pose."""
        off = rotation_z(self.pose.yaw) @ self.pose.inverse().compose(pose)
        return float(off @ np.linalg.solve(self.covariance, off))


def step_covariance(step: Pose2D) -> Array:
    return np.diag((SLIP @ (math.hypot(step.x, step.y), abs(step.yaw))) ** 2 + JITTER**2)
