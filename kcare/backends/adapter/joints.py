"""Merging several drivers' joint states into one, and deriving the velocities that they omit."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from kcare_core.comms.signals import JointState
from kcare_core.config.drivers import JointSource

SOONEST_S = 0.015
SPAN_S = 0.035
"""The least time over which a velocity is derived. In less, an encoder's step would show."""
HISTORY = 64


class JointMerger:
    """A merger of several drivers' joint states, which aligns them to the oldest stamp."""

    def __init__(self, sources: Mapping[str, JointSource]) -> None:
        self._sources, self._stamp = sources, -math.inf
        self._states = {name: deque[JointState](maxlen=HISTORY) for name in sources}
        self._unheard = set(sources)

    def read(self, source: str, state: JointState) -> JointState | None:
        """Take one driver's state, and return the merged state once every driver has a new one.

        A joint that its driver omits reads as NaN.
        """
        names, states = self._sources[source].joints, self._states[source]
        columns = [state.names.index(name) if name in state.names else -1 for name in names]
        parts = (state.positions, state.velocities, state.efforts)
        state = JointState(state.stamp, names, *(np.append(p, np.nan)[columns] for p in parts))
        earlier = next((s for s in reversed(states) if state.stamp - s.stamp >= SPAN_S), None)
        derived = 0 * state.positions
        if earlier:
            derived = (state.positions - earlier.positions) / (state.stamp - earlier.stamp)
        given = np.isfinite(state.velocities)
        states.append(replace(state, velocities=np.where(given, state.velocities, derived)))
        self._unheard.discard(source)
        return None if self._unheard else self._merged()

    def _merged(self) -> JointState | None:
        newest = [states[-1] for states in self._states.values()]
        stamp = min(state.stamp for state in newest)
        if abs(stamp - self._stamp) < SOONEST_S:
            return None
        self._stamp, self._unheard = stamp, set(self._sources)
        return JointState(
            stamp,
            tuple(name for state in newest for name in state.names),
            np.concatenate([s.positions + (stamp - s.stamp) * s.velocities for s in newest]),
            np.concatenate([state.velocities for state in newest]),
            np.concatenate([state.efforts for state in newest]),
        )
