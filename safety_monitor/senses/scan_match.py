"""Matching the scan to the map, to refine the pose estimate and to notice when it is wrong."""

import numpy as np

from kcare_core.geometry import Array, Pose2D, apply, wrap
from safety_monitor.geometry.static_map import StaticMap

BEAMS = 90
RANGE_M = 6.0
ROUNDS = 2
PULL_M, OUTLIER_M = 0.2, 0.03
"""Echoes pull on the fit from PULL_M away at first, and from OUTLIER_M once it is good."""
TRUST = 2.0
"""The estimate counts as this many echoes, which decides it along a bare corridor."""
STILL_GAIN = 0.1
"""The gain of the fit while the base stands still, which averages it over many scans."""
LOST_M = 0.25
"""How far the estimate may put the robot, or what is 1 m from it, from where the scan does."""
LOST_THROUGH_WALLS, LOST_EXPLAINED = 0.2, 0.3
"""The most beams that may pass through a wall, and the fewest that must end on something known."""
THICK_M = 0.15
"""How far a beam may seem to enter a wall, since a SLAM map draws walls too thick."""
DOUBT_SHARE, NO_DOUBT_M = 0.25, 0.04
"""The margins grow by DOUBT_SHARE of the fit's disagreement with the estimate, over NO_DOUBT_M."""
_SHIFTS = 0.1 * (np.indices((21, 21)).reshape(2, -1).T - 10)
_HANDICAPS = np.minimum(np.hypot(*_SHIFTS.T) / 3, 0.1)
"""By what share of the echoes a shift must fit better than the estimate."""
_NUDGES = np.array([(0.0, 0.0), (0.01, 0.0), (0.0, 0.01)])[:, None]
_ALONG = np.linspace(0.05, 0.9, 35)[:, None, None]


class ScanMatch:
    """Fits each scan to the map.

    `doubt` is the extra margin for the pose's error, and `lost` says why the pose is unusable.
    """

    def __init__(self, static_map: StaticMap) -> None:
        self._static_map = static_map
        self.odom: Pose2D | None = None
        """The odom frame in the map, by the last scan that fitted."""
        self.doubt, self.lost = 0.0, ""

    def update(self, echoes: Array, base: Pose2D, estimate: Pose2D, moving: bool) -> None:
        """Fit one scan, and update `odom`, `doubt` and `lost`.

        `echoes` (n, 3) are in the base frame, `base` in odom and `estimate` in the map.
        """
        if self._static_map.is_blank:
            return
        echoes = echoes[np.hypot(*echoes[:, :2].T) < RANGE_M]
        echoes = echoes[:: max(len(echoes) // BEAMS, 1)]
        last = self.odom.compose(base) if self.odom else estimate
        tracking = not self.lost and self.odom is not None and apart(last, estimate) < LOST_M
        pose = last if tracking else self._search(echoes, estimate, last)
        pulls = [2 * OUTLIER_M] if tracking else np.geomspace(PULL_M, OUTLIER_M, 3 * ROUNDS)
        for pull in pulls:
            pose = self._improve(
                pose, echoes, estimate, pull, STILL_GAIN if tracking > moving else 1
            )
        off = apart(pose, estimate)
        self.lost = self._misfit(pose, echoes) or (
            f"the scan puts the robot {off:.2f} m from its pose" if off > LOST_M else ""
        )
        self.doubt = DOUBT_SHARE * max(min(off, LOST_M) - NO_DOUBT_M, 0)
        if not self.lost:
            self.odom = pose.compose(base.inverse())

    def _search(self, echoes: Array, estimate: Pose2D, last: Pose2D) -> Pose2D:
        """Return the pose around the estimate where the echoes fit best, or `last` if better."""
        around, tracked = (apply(pose.matrix(), echoes[::2])[:, :2] for pose in (estimate, last))
        scores = self._static_map.likelihoods(np.vstack([around + _SHIFTS[:, None], [tracked]]))
        scores = scores.sum(axis=1) - len(around) * np.append(_HANDICAPS, 0)
        if (best := scores.argmax()) == len(_SHIFTS):
            return last
        return Pose2D(*_SHIFTS[best].tolist()).compose(estimate)

    def _improve(
        self, pose: Pose2D, echoes: Array, estimate: Pose2D, pull: float, gain: float
    ) -> Pose2D:
        """Return the pose after one step of Gauss-Newton on the distances to the walls."""
        points = apply(pose.matrix(), echoes)[:, :2]
        misses, *nudged = self._static_map.wall_distances(points + _NUDGES)
        dx, dy = (np.array(nudged) - misses) / _NUDGES.max()
        x, y = (points - pose[:2]).T
        weights = np.maximum(1 - (misses / pull) ** 2, 0)
        slopes = np.column_stack([dx, dy, x * dy - y * dx]) * weights[:, None]
        drift = np.array([estimate.x - pose.x, estimate.y - pose.y, wrap(estimate.yaw - pose.yaw)])
        trust = TRUST * np.maximum(1 - np.abs(drift) / LOST_M, 0.01) ** 4
        normal = slopes.T @ slopes + np.diag(trust)
        step = gain * np.linalg.solve(normal, trust * drift - slopes.T @ (weights * misses))
        return Pose2D(*(step + pose).tolist())

    def _misfit(self, pose: Pose2D, echoes: Array) -> str:
        """Return why the scan does not fit the map at this pose, or "".

        A crowd can hide the walls, but nothing lets a beam through one.
        """
        if not len(echoes):
            return ""
        points = apply(pose.matrix(), echoes)
        if (explained := self._static_map.explains(points).mean()) < LOST_EXPLAINED:
            return f"only {explained:.0%} of the scan fits the map"
        beams = points[::2, :2] - pose[:2]
        ways = pose[:2] + np.minimum(_ALONG, 1 - THICK_M / np.hypot(*beams.T)[:, None]) * beams
        if (through := self._static_map.in_wall(ways).any(axis=0).mean()) > LOST_THROUGH_WALLS:
            return f"{through:.0%} of the scan passes through the map's walls"
        return ""


def apart(one: Pose2D, other: Pose2D) -> float:
    """Return the distance between two poses plus their difference in yaw, as seen from 1 m away."""
    return one.distance(other) + abs(wrap(one.yaw - other.yaw))
