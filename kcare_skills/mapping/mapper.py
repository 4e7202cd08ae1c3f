"""Graph SLAM: keyframes that are matched to the latest few, and to older ones to close loops."""

import math
from collections.abc import Iterable

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from kcare_core.geometry import Array, Pose2D, rotation_z
from kcare_skills.mapping.motion_model import Belief
from kcare_skills.mapping.pose_graph import Constraint, optimised
from kcare_skills.mapping.registration import Match, are_distinct, register, search
from kcare_skills.mapping.surface import Surface, joined

APART_M, APART_RAD = 0.25, 0.3
"""A scan becomes a keyframe once the robot has gone this far from the last, or turned this far."""
STILL_M = 0.01
SPACING_M, LATEST = 0.1, 15
"""Scans are thinned to SPACING_M, and matched to the LATEST keyframes."""
REVISIT_M, SUBMAP = 2.5, 6
"""A loop may close on a keyframe within REVISIT_M, matched with SUBMAP more on either side."""
DRIFT, LEAST_DRIFT, MOST_DRIFT = np.array([0.04, 0.008]), (0.25, 0.08), (3.0, 0.5)
"""The metres and radians by which matching drifts for each metre, and the bounds of a search."""
CLOSING_FIT, LEAD, FIRM_M = 0.6, 0.1, 0.05
"""A closure has this fit, this lead over any rival, and fixes the position to within FIRM_M."""
LEAST_ECHOES = 20
SETTLED_M = 0.04
"""A closure that disagrees by less than this is not worth solving the graph for."""


class Mapper:
    """Builds a pose graph from scans and odometry. Scans are surfaces in the base frame."""

    def __init__(self) -> None:
        self.scans: list[Surface] = []
        self.poses: list[Pose2D] = []
        self.constraints: list[Constraint] = []
        self.keyframe_wanted = False
        """Whether the next scan becomes a keyframe after any move, as wheels slip on short ones."""
        self._odometry = Pose2D()
        self._first = 0
        """The first keyframe since the robot's odometry last started."""

    @property
    def closures(self) -> int:
        return sum(each.closes_loop for each in self.constraints)

    def pose_at(self, odometry: Pose2D) -> Pose2D:
        """Return the pose in the map for a pose by odometry. There must be a keyframe."""
        return self.poses[-1].compose(self._odometry.inverse().compose(odometry))

    def add(self, scan: Surface, odometry: Pose2D) -> bool:
        """Take in a scan, and return whether it became a keyframe."""
        step, last = self._odometry.inverse().compose(odometry), len(self.poses) - 1
        if len(scan.points) < LEAST_ECHOES:
            return False
        if not self.poses:
            self._append(scan, Pose2D(yaw=-_wall_angle(scan)), odometry)
            return True
        wanted, self.keyframe_wanted = self.keyframe_wanted and math.hypot(*step) > STILL_M, False
        if math.hypot(step.x, step.y) < APART_M and abs(step.yaw) < APART_RAD and not wanted:
            return False
        belief = Belief(self.poses[last], np.zeros((3, 3))).moved(step)
        latest = self._submap(range(max(last - LATEST, self._first), last + 1))
        belief = belief.corrected(belief.matched(scan.thinned(SPACING_M), latest))
        self._append(scan, belief.pose, odometry)
        self._constrain(last, belief.pose, np.linalg.inv(belief.covariance), closes_loop=False)
        self._close_loop()
        return True

    def rejoin(self, scan: Surface, odometry: Pose2D, pose: Pose2D) -> None:
        """Go on from a scan that was found to fit the map at `pose`, after a gap in odometry."""
        nearest, self._first = self._nearest(pose, len(self.poses)), len(self.poses)
        match = register(scan.thinned(SPACING_M), self._around(nearest, self._first), pose)
        self._append(scan, match.pose, odometry)
        self._constrain(nearest, match.pose, match.information + np.eye(3), closes_loop=False)

    def solve(self) -> None:
        if self.constraints:
            self.poses = optimised(self.poses, self.constraints)

    def _append(self, scan: Surface, pose: Pose2D, odometry: Pose2D) -> None:
        self.scans.append(scan)
        self.poses.append(pose)
        self._odometry = odometry

    def _constrain(self, earlier: int, pose: Pose2D, information: Array, closes_loop: bool) -> None:
        """Record that the newest keyframe is at `pose`, given where an earlier one is."""
        turn, seen = rotation_z(pose.yaw), self.poses[earlier].inverse().compose(pose)
        given = earlier, len(self.poses) - 1, seen, turn.T @ information @ turn, closes_loop
        self.constraints.append(Constraint(*given))

    def _close_loop(self) -> None:
        pose, older = self.poses[-1], max(len(self.poses) - 2 * LATEST, self._first)
        if not older or pose.distance(self.poses[old := self._nearest(pose, older)]) > REVISIT_M:
            return
        drift = np.clip(DRIFT * self._chained_m(old), LEAST_DRIFT, MOST_DRIFT).tolist()
        scan, submap = self.scans[-1].thinned(SPACING_M), self._around(old, older)
        rough = search(scan, submap, pose, drift[0], drift[1], 3)
        if match := _sure([register(scan, submap, start) for start in rough]):
            self._constrain(old, match.pose, match.information, closes_loop=True)
            off = pose.inverse().compose(match.pose)
            if math.hypot(*off) > SETTLED_M:
                self.solve()

    def _nearest(self, pose: Pose2D, among: int) -> int:
        """Return the keyframe of the first `among` that is nearest, and best faces the same way."""
        x, y, yaw = (np.array(self.poses[:among]) - pose).T
        return int((np.hypot(x, y) + 1 - np.cos(yaw)).argmin())

    def _chained_m(self, earlier: int) -> float:
        """Return the length of the shortest chain of constraints from a keyframe to the newest."""
        ends = tuple(np.array([each[:2] for each in self.constraints]).T)
        lengths = [math.hypot(*each.pose) + 1e-3 for each in self.constraints]
        graph = sparse.csr_array((lengths, ends), shape=(len(self.poses),) * 2)
        return float(csgraph.dijkstra(graph, False, earlier)[-1])

    def _around(self, middle: int, before: int) -> Surface:
        return self._submap(range(max(middle - SUBMAP, 0), min(middle + SUBMAP + 1, before)))

    def _submap(self, keyframes: Iterable[int]) -> Surface:
        return joined(self.scans[n].moved(self.poses[n]) for n in keyframes)


def _wall_angle(scan: Surface) -> float:
    """Return the direction of most walls. Along its axes, a grid draws them without steps."""
    turns = (scan.thinned(SPACING_M).normals @ (1, 1j)) ** 4
    alike = (turns[:, None] * turns.conj()).real > math.cos(0.5)
    return float(np.angle(turns[alike[alike.sum(axis=1).argmax()]].sum())) / 4


def _sure(matches: list[Match]) -> Match | None:
    """Return the best match, unless it is poor, has a rival, or could slide along a corridor."""
    best = max(matches, key=lambda match: match.fit, default=None)
    if not best or best.fit < CLOSING_FIT:
        return None
    rivals = (each for each in matches if are_distinct(each.pose, best.pose))
    firm = np.linalg.eigvalsh(best.information[:2, :2])[0] > FIRM_M**-2
    return best if firm and all(each.fit < best.fit - LEAD for each in rivals) else None
