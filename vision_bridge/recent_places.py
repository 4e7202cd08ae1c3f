"""Places that have been dealt with lately, so that a carer is not told of one thing twice."""

import math

from kcare_core.geometry import Array


class RecentPlaces:
    """Points that each stand for all within `radius_m` of them, until they expire."""

    def __init__(self, radius_m: float) -> None:
        self._radius_m, self._places = radius_m, list[tuple[float, Array]]()

    def add(self, point: Array, until: float) -> None:
        self._places.append((until, point))

    def has(self, point: Array, now: float) -> bool:
        self._places = [each for each in self._places if now < each[0]]
        return any(math.dist(point, at) <= self._radius_m for _, at in self._places)
