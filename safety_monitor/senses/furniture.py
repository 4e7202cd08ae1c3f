"""New things that a person has said are only things. They stay obstacles, but are no people."""

import numpy as np
from scipy import ndimage

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home.movables import TALLEST_M, WIDEST_M, is_movable
from safety_monitor.senses.view import DepthView

MAX_PIECES, LEAST_POINTS = 20, 6
GONE_SHARE = 0.3
"""A piece has been moved once this share of its points was seen through, and not seen again."""
CLEAR_M = 0.3
"""Nothing is confirmed this near someone who may be lying on the floor."""
CELL_M, ABOVE_M = 0.06, 0.05
"""A piece reaches ABOVE_M over what was seen of it within a cell. A child on a chair is higher."""


class _Piece:
    """A thing's points (n, 3) and its height map, in the map."""

    def __init__(self, box: Box, points: Array) -> None:
        self.box, self._points, self._gone = box, points, np.zeros(len(points), bool)
        tops = np.full((2 * box.half_size[:2] / CELL_M).astype(int) + 2, -np.inf)
        np.maximum.at(tops, self._cells(points), points[:, 2] + ABOVE_M)
        self._tops = ndimage.maximum_filter(tops, 3)

    def _cells(self, points: Array) -> tuple[Array, ...]:
        local = apply(self.box.pose.inverse().matrix(), points)[:, :2] + self.box.half_size[:2]
        return tuple((local / CELL_M).astype(int).T)

    def covers(self, points: Array) -> Array:
        inside = self.box.footprint_distance(points) <= 0
        inside[inside] = points[inside, 2] <= self._tops[self._cells(points[inside])]
        return inside

    def stays(self, view: DepthView, odom: Pose2D) -> bool:
        """Take in a view, and return whether the thing still stands where it stood."""
        points = apply(odom.inverse().matrix(), self._points)
        there = np.abs(view.beyond(points, surely=False)) < 1
        self._gone = (self._gone | view.free(points)) & ~there
        return bool(self._gone.mean() < GONE_SHARE)


class ConfirmedFurniture:
    """The confirmed pieces, each for as long as it is seen to stand where it stood.

    Boxes are in the map. Points are in the odom frame, and `odom` is that frame in the map.
    """

    def __init__(self) -> None:
        self._pieces: list[_Piece] = []
        self._shown: _Piece | None = None

    @property
    def boxes(self) -> list[Box]:
        return [piece.box for piece in self._pieces]

    def propose(self, box: Box, odom: Pose2D, loose: Array, lying: Array) -> None:
        """Note which points (n, 3) are in a box, as a person is shown it.

        Raises Failure if it could hold an adult, or if the sensors speak against it.
        """
        self._shown = None
        if not is_movable(box):
            most = f"{WIDEST_M:g} m wide and {TALLEST_M:g} m high"
            raise Failure(Code.BAD_INPUT, f"only what is up to {most} can be confirmed")
        loose, lying = (apply(odom.matrix(), points) for points in (loose, lying))
        if (box.footprint_distance(lying) < CLEAR_M).any():
            raise Failure(Code.UNSAFE, "someone may be lying there")
        if len(own := loose[box.contains(loose)]) < LEAST_POINTS:
            raise Failure(Code.ABSENT, "I see nothing there")
        self._shown = _Piece(box, own)

    def confirm(self, box: Box) -> None:
        """Take what was last proposed for furniture. Raises Failure if it has gone since."""
        shown, self._shown = self._shown, None
        if not (shown and shown.box == box):
            raise Failure(Code.ABSENT, "what was shown is no longer there")
        self._pieces = [*self._pieces, shown][-MAX_PIECES:]

    def covers(self, points: Array, odom: Pose2D) -> Array:
        """Return which points (n, 3) are a part of a piece."""
        covered = np.zeros(len(points), bool)
        for piece in self._pieces:
            covered |= piece.covers(apply(odom.matrix(), points))
        return covered

    def see(self, view: DepthView, odom: Pose2D) -> None:
        """Forget the pieces that a view shows to have been moved."""
        self._pieces = [piece for piece in self._pieces if piece.stays(view, odom)]
        if self._shown and not self._shown.stays(view, odom):
            self._shown = None
