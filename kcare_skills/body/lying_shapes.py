"""The shapes that the monitor takes for someone on the floor, and that the head has yet to see."""

import math

import numpy as np
from scipy import spatial

from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import Places
from kcare_core.geometry import Array

SAME_M, SHAPE_M, LOOKED_S, FRESH_S = 0.35, 1.2, 120.0, 1.0
"""A look settles all within SAME_M of a shape of up to SHAPE_M, for LOOKED_S."""


class LyingShapes:
    def __init__(self, bus: Bus) -> None:
        self._bus, self._looks = bus, list[tuple[float, Array]]()
        self._new, self._heard = np.empty((0, 2)), -math.inf
        bus.subscribe(ports.LYING, self._hear)

    def _hear(self, places: Places) -> None:
        self._heard = self._bus.now()
        self._looks = [each for each in self._looks if self._heard - each[0] < LOOKED_S]
        seen = spatial.cKDTree(np.vstack([np.empty((0, 2)), *(at for _, at in self._looks)]))
        self._new = places.points[seen.query(places.points)[0] > SAME_M]

    def has_new(self) -> bool:
        return bool(len(self._new)) and self._bus.now() - self._heard < FRESH_S

    def take(self) -> Array:
        """Return the middle of a new shape on the floor, which then counts as seen."""
        own = np.hypot(*(self._new - self._new[0]).T) < SHAPE_M
        shape, self._new = self._new[own], self._new[~own]
        self._looks.append((self._bus.now(), shape))
        return np.append(shape.mean(axis=0), 0.0)
