"""Choosing where on or in its place each thing stands."""

import itertools
import math

import cv2
import numpy as np

from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_sim.world.file import Thing

FROM_FRONT_M = (0.10, 0.32)
"""Where people leave things by choice: within easy reach of the front edge."""
EDGE_M = 0.05
GAPS_M = (0.1, 0.07, 0.02)
"""Room between two things. A narrower gap is taken only if the wider does not fit."""
TOUCHING_STEP_M = 0.001
FLUSH_M = 0.001
TRIES = 200
SHUT_IN_M = (0.13, 0.2, 0.17)
"""In a drawer or a cabinet: the least and the most from the front, and the least from a side."""
CUBE = np.array(list(itertools.product((-1, 1), repeat=3)))


class Layout:
    """Finds room for the things of one place.

    An outline is the corners (n, 3) of a thing, around its own middle.
    """

    def __init__(
        self, box: Box, taken: list[Box], solids: list[Box], shut_in: bool, rng: np.random.Generator
    ) -> None:
        """`taken` is what rests on the place already, such as a tray.

        `solids` may rise through a surface, as a chair's back does, or hang over it.
        """
        reach = math.hypot(box.depth, box.width) / 2
        higher = (solid for solid in solids if solid.top > box.top + FLUSH_M)
        self._solids = [each for each in higher if each.footprint_distance(box.centre) < reach]
        self._box, self._taken, self._shut_in, self._rng = box, taken, shut_in, rng
        self._fixed, self._reserved = list(taken), list[tuple[Pose2D, float]]()
        self._placed: dict[str, tuple[Pose2D, Array]] = {}

    def reserve(self, thing: Thing, outline: Array) -> None:
        """Keep the things that the seed places off the position of one that comes later."""
        assert thing.position
        pose = self._box.pose.compose(Pose2D(*thing.position))
        self._reserved.append((pose, float(np.hypot(*outline[:, :2].T).max())))

    def add(self, name: str, thing: Thing, outline: Array) -> Pose2D | None:
        """Find a thing its pose in the map, if there is room."""
        if thing.position:
            pose: Pose2D | None = self._box.pose.compose(Pose2D(*thing.position, self._yaw(thing)))
            pose = pose if pose and self._fits(outline, pose, 0.0) else None
        else:
            pose = self._against(thing, outline) if thing.touches in self._placed else None
            pose = pose or self.free_spot(outline, thing)
        if pose:
            depth, width = np.ptp(outline[:, :2], axis=0)
            self._taken.append(Box(pose, depth, width, 0, 0))
            self._placed[name] = pose, _footprint(outline, pose)
        return pose

    def free_spot(self, outline: Array, thing: Thing | None = None) -> Pose2D | None:
        """Return a random free pose, near the front edge if there is room, or None if none fits."""
        radius = float(np.hypot(*outline[:, :2].T).max())
        box, rng, inset = self._box, self._rng, radius + EDGE_M
        side, middle = max(box.width / 2 - inset, 0), box.depth / 2
        nearest = min(max(FROM_FRONT_M[0], inset), middle)
        wished = (thing and thing.within) or FROM_FRONT_M[1]
        spans = [(nearest, max(min(far, box.depth - inset), nearest)) for far in (wished, math.inf)]
        if self._shut_in:
            spans = [(min(SHUT_IN_M[0], middle), min(SHUT_IN_M[1], middle))]
            side = max(box.width / 2 - SHUT_IN_M[2], 0)
        for span in spans:
            for gap in GAPS_M[-1:] if thing and thing.within else GAPS_M:
                for _ in range(TRIES):
                    ahead, across = middle - rng.uniform(*span), rng.uniform(-side, side)
                    pose = box.pose.compose(Pose2D(ahead, across, self._yaw(thing)))
                    apart = all(b.footprint_distance(pose[:2]) > radius + gap for b in self._taken)
                    apart &= all(pose.distance(at) > radius + own for at, own in self._reserved)
                    if apart and self._clear(outline, pose):
                        return pose
        return None

    def _yaw(self, thing: Thing | None) -> float:
        drawn = self._rng.uniform(-math.pi, math.pi)
        return drawn if thing is None or thing.yaw is None else thing.yaw

    def _against(self, thing: Thing, outline: Array) -> Pose2D | None:
        """Return a pose at which a thing only just clears its neighbour, in a random direction."""
        assert thing.touches
        (x, y, _), neighbour = self._placed[thing.touches]
        for _ in range(TRIES // 10):
            yaw, way = self._box.pose.yaw + self._yaw(thing), self._yaw(None)
            for away in np.arange(0, 1, TOUCHING_STEP_M):
                pose = Pose2D(x + away * math.cos(way), y + away * math.sin(way), yaw)
                if not _overlap(_footprint(outline, pose), neighbour):
                    break
            if self._fits(outline, pose, EDGE_M / 2):
                return pose
        return None

    def _fits(self, outline: Array, pose: Pose2D, edge: float) -> bool:
        if self._box.footprint_distance(pose[:2]) > 0:
            return False
        footprint = _footprint(outline, pose)
        return (
            self._box.footprint_distance(footprint).max() < -edge
            and self._clear(outline, pose)
            and all(box.footprint_distance(footprint).min() > 0 for box in self._fixed)
            and not any(_overlap(footprint, other) for _, other in self._placed.values())
        )

    def _clear(self, outline: Array, pose: Pose2D) -> bool:
        """Whether a thing would stand in no wall and no other furniture."""
        top, footprint = self._box.top + np.ptp(outline[:, 2]), _footprint(outline, pose)
        return not any(
            _overlap(footprint, _footprint(CUBE * solid.half_size, solid.pose))
            for solid in self._solids
            if solid.bottom < top
        )


def _footprint(outline: Array, pose: Pose2D) -> Array:
    return cv2.convexHull(apply(pose.matrix(), outline)[:, :2].astype(np.float32))[:, 0]


def _overlap(one: Array, other: Array) -> bool:
    """Whether two convex polygons overlap.

    They are compared in millimetres from one corner, since OpenCV's test has fixed tolerances.
    """
    return bool(cv2.intersectConvexConvex(1000 * (one - one[0]), 1000 * (other - one[0]))[0] > 0)
