"""The base's pose in the map, from `tf`."""

from kcare_core.comms.signals import MAP_FRAME, ODOM_FRAME, Frames, PoseEstimate, Transform
from kcare_core.geometry import Pose2D

STALE_S = 2.0
"""How long localisation may be silent before it counts as dead."""


class FrameChain:
    """The chain of `tf` transforms from the map to the base.

    It is either `map` to `odom` to the base, as in REP 105, or `map` straight to the base.
    """

    def __init__(self, base: str) -> None:
        self._base = base
        self._correction: Transform | None = None

    def read(self, frames: Frames) -> PoseEstimate | None:
        """Return the base's pose in the map, if these transforms give a new one."""
        links = {(each.parent, each.child): each for each in frames.transforms}
        correction = self._correction = links.get((MAP_FRAME, ODOM_FRAME), self._correction)
        if link := links.get((MAP_FRAME, self._base)):
            return PoseEstimate(link.stamp, Pose2D.of(link.matrix))
        link = links.get((ODOM_FRAME, self._base))
        if link and correction and link.stamp - correction.stamp < STALE_S:
            return PoseEstimate(link.stamp, Pose2D.of(correction.matrix @ link.matrix))
        return None
