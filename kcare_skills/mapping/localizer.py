"""Finding the robot on a map: tracking it from scan to scan, and searching for it when lost."""

import math
from collections.abc import Sequence

import numpy as np

from kcare_core.config.grid import FREE, OCCUPIED, Grid
from kcare_core.geometry import Array, Pose2D
from kcare_skills.mapping.motion_model import Belief
from kcare_skills.mapping.registration import Match, are_distinct, register, search
from kcare_skills.mapping.surface import Surface, mapped_surface

SPACING_M = 0.1
GUESS = np.diag([0.3, 0.3, 0.25]) ** 2
"""The covariance of a pose that a person gives."""
THROUGH, THICK_M = 1.5, 0.2
"""A beam through a wall counts THROUGH times against a pose, unless it ends within THICK_M."""
GOOD, POOR = 0.5, 0.15
"""A pose with a score over GOOD may be taken up, and one under POOR is not corrected by scans."""
LEAD, CANDIDATES = 0.12, 16
"""The best of CANDIDATES poses must have this LEAD in score over every other."""
_ALONG = np.linspace(0.02, 1, 80)[:, None, None]


class Localizer:
    """Keeps the robot's pose on a map. Scans are surfaces in the base frame."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._surface = grid, mapped_surface(grid)
        self._belief: Belief | None = None
        self._odometry = Pose2D()
        self.score = 0.0
        """How well the last scan fitted, up to 1."""

    def pose_at(self, odometry: Pose2D) -> Pose2D | None:
        """Return the pose in the map for a pose by odometry, or None if it was never known."""
        step = self._odometry.inverse().compose(odometry)
        return self._belief.pose.compose(step) if self._belief else None

    def place(self, pose: Pose2D, odometry: Pose2D) -> None:
        """Start again from a rough pose."""
        self._belief, self._odometry = Belief(pose, GUESS), odometry

    def track(self, scan: Surface, odometry: Pose2D) -> None:
        """Move the pose by odometry, and correct it by a scan unless that fits nowhere near."""
        if not self._belief:
            return
        belief = self._belief.moved(self._odometry.inverse().compose(odometry))
        match = belief.matched(scan := scan.thinned(SPACING_M), self._surface)
        self.score, self._odometry = self._score(scan, match), odometry
        if self.score > POOR:
            self._belief = belief.corrected(match)
        else:  # Further than a guess, it is for `find` to search.
            excess = max((np.diag(belief.covariance) / np.diag(GUESS)).max(), 1.0)
            self._belief = Belief(belief.pose, belief.covariance / excess)

    def find(self, scan: Surface, hints: Sequence[Pose2D] = ()) -> list[Pose2D]:
        """Search the whole map, and return the poses at which a scan fits about equally well.

        Of several, one that is at a hint is taken to be the right one. It changes no state.
        """
        if not len(points := self._surface.points):
            return []
        scan, low, high = scan.thinned(SPACING_M), points.min(axis=0), points.max(axis=0)
        middle = Pose2D(*((low + high) / 2).tolist())
        rough = search(scan, self._surface, middle, (high - low).max() / 2, math.pi, CANDIDATES)
        matches = [register(scan, self._surface, start) for start in (*hints, *rough)]
        scored = sorted(((self._score(scan, each), each.pose) for each in matches), reverse=True)
        if not scored or scored[0][0] < max(GOOD, self.score + LEAD):
            return []
        poses: list[Pose2D] = []
        for score, pose in scored:
            if score > scored[0][0] - LEAD and all(are_distinct(pose, other) for other in poses):
                poses.append(pose)
        return [pose for pose in poses if not all(are_distinct(pose, h) for h in hints)] or poses

    def _score(self, scan: Surface, match: Match) -> float:
        """Return the share of the echoes that fit, less a penalty for beams through walls.

        People can hide the walls, but nothing lets a beam through one.
        """
        if not len(scan.points) or self._cells(np.array(match.pose[:2])) != FREE:
            return 0.0
        beams = scan.moved(match.pose).points - match.pose[:2]
        beams *= np.maximum(1 - THICK_M / np.hypot(*beams.T), 0)[:, None]
        through = (self._cells(match.pose[:2] + _ALONG * beams) == OCCUPIED).sum(axis=0) > 0
        return match.fit - THROUGH * float(through.mean())

    def _cells(self, points: Array) -> Array:
        cells = np.rint(self._grid.to_cells(points)).astype(int)
        cells = cells.clip(0, np.subtract(self._grid.cells.shape, 1))
        return np.asarray(self._grid.cells[cells[..., 0], cells[..., 1]])
