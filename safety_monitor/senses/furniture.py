"""New things that a person has said are only things. They stay obstacles, but are no people."""

from dataclasses import dataclass

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home.movables import TALLEST_M, WIDEST_M, is_movable
from safety_monitor.senses.view import DepthView

MAX_PIECES, LEAST_POINTS = 20, 6
GONE_SHARE = 0.3
"""A piece has been moved once this share of its points has been seen through."""
CLEAR_M = 0.3
"""Nothing is confirmed this near someone who may be lying on the floor."""


@dataclass
class _Piece:
    box: Box
    points: Array
    gone: Array


class ConfirmedFurniture:
    """The confirmed pieces, each for as long as it is seen to stand where it stood.

    They are kept in the map. Arguments are in the odom frame, and `odom` is that in the map.
    """

    def __init__(self) -> None:
        self._pieces: list[_Piece] = []

    @property
    def boxes(self) -> list[Box]:
        return [piece.box for piece in self._pieces]

    def confirm(self, box: Box, odom: Pose2D, loose: Array, lying: Array) -> None:
        """Take a box in the map for furniture, given the points (n, 3) that are seen now.

        Raises Failure if it could hold an adult, or if the sensors speak against it.
        """
        if not is_movable(box):
            most = f"{WIDEST_M:g} m wide and {TALLEST_M:g} m high"
            raise Failure(Code.BAD_INPUT, f"only what is up to {most} can be confirmed")
        loose, lying = (apply(odom.matrix(), points) for points in (loose, lying))
        if (box.footprint_distance(lying) < CLEAR_M).any():
            raise Failure(Code.UNSAFE, "someone may be lying there")
        if len(own := loose[box.contains(loose)]) < LEAST_POINTS:
            raise Failure(Code.ABSENT, "I no longer see anything there")
        self._pieces = [*self._pieces, _Piece(box, own, np.zeros(len(own), bool))][-MAX_PIECES:]

    def covers(self, points: Array, odom: Pose2D) -> Array:
        """Return which points (n, 3) are in a piece."""
        covered = np.zeros(len(points), bool)
        for piece in self._pieces:
            covered |= piece.box.seen_from(odom).contains(points)
        return covered

    def see(self, view: DepthView, odom: Pose2D) -> None:
        """Forget the pieces that a view shows to have been moved."""
        for piece in self._pieces:
            piece.gone |= view.free(apply(odom.inverse().matrix(), piece.points))
        self._pieces = [piece for piece in self._pieces if piece.gone.mean() < GONE_SHARE]
