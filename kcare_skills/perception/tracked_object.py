"""Tracking one object by camera. Positions are in the base frame, so the base must not move."""

import asyncio
import contextlib
import math
from collections.abc import Callable, Iterator
from typing import NoReturn

import numpy as np

from kcare_core.codes import Failure
from kcare_core.comms import percepts, ports
from kcare_core.comms.bus import Bus
from kcare_core.geometry import Array, Pose2D, apply
from kcare_core.tasks import POLL_S, emit

RENEW_S = 0.8
FRESH_S, LATE_S = 0.5, 0.8
"""An object is lost after FRESH_S with no sighting. A sighting older than LATE_S is ignored."""
MOVED_M, STEADY_M, PART_M = 0.015, 0.004, 0.06
LEVEL_M = 0.015
"""A change of height beyond this means that the object is carried, or cut by the image's edge."""
CUT_SHARE, CUT_M = 0.85, 0.025
"""A view with under CUT_SHARE of the object is cut by the gripper, and may be CUT_M off."""


class TrackedObject:
    """The latest state of one object, updated from the vision node's sightings."""

    def __init__(
        self, bus: Bus, found: percepts.Detection, base: Pose2D, obstructed: Callable[[Array], bool]
    ) -> None:
        """Start from a detection that the pose `base` placed in the map.

        `obstructed` tells whether the arm hides a point from the head.
        """
        self._bus, self.found, self.base, self._obstructed = bus, found, base, obstructed
        self.updated = asyncio.Event()
        """An event that is set by each frame, and when the object is lost."""
        self.stamp = self.wrist_stamp = -math.inf
        """The times of the last sighting, and of the last whole view by the wrist camera."""
        self._stood = -math.inf
        self.steady = False
        """Whether the wrist's last two views agree."""
        self._whole_score, self._patience_s = 0.0, FRESH_S
        self._told, self._lost, self._height = self.position, False, found.position[2]

    @property
    def position(self) -> Array:
        return apply(self.base.inverse().matrix(), self.found.position)

    @property
    def fresh(self) -> bool:
        """Whether the object has been seen recently enough not to count as lost."""
        return self._bus.now() - self.stamp < self._patience_s

    @property
    def seen_by_wrist(self) -> bool:
        """Whether the wrist camera shows the object now."""
        return self._bus.now() - self.wrist_stamp < FRESH_S

    @property
    def standing(self) -> bool:
        """Whether a camera shows it now, whole and not lifted."""
        return self._bus.now() - self._stood < FRESH_S

    def has_left(self, position: Array) -> bool:
        """Return whether the object has moved away from a position."""
        return math.dist(self.position, position) > MOVED_M

    @contextlib.contextmanager
    def final_approach(self, patience_s: float) -> Iterator[None]:
        """Expect the gripper to cut the view, and count the object lost after only `patience_s`."""
        self._whole_score, self._patience_s = self.found.score, patience_s
        try:
            yield
        finally:
            self._whole_score, self._patience_s = 0.0, FRESH_S

    async def follow(self) -> NoReturn:
        """Have vision track the object until cancelled, and emit `moved` and `lost` events."""
        unsubscribe, renewed = self._bus.subscribe(ports.SIGHTINGS, self._read), -math.inf
        try:
            while True:
                if self._bus.now() - renewed > RENEW_S:
                    renewed = self._bus.now()
                    await self._track(self.found.id)
                await asyncio.sleep(POLL_S)
                was, self._lost = self._lost, self.stamp > -math.inf and not self.fresh
                if self._lost and not was:
                    self.updated.set()
                    emit("lost", self.found.name)
                if self.has_left(self._told):
                    self._told = self.position
                    emit("moved", self.found.name)
        finally:
            unsubscribe()
            await self._track(0)

    async def _track(self, number: int) -> None:
        with contextlib.suppress(Failure):  # A failure shows as missing frames.
            await self._bus.call(ports.TRACK, percepts.TrackRequest(number), FRESH_S)

    def _read(self, seen: percepts.Seen) -> None:
        to_base, wrist = seen.base.inverse().matrix(), seen.camera == "wrist"
        now = self._bus.now()
        for found in seen.detections if now - seen.stamp < LATE_S else ():
            away = math.dist(apply(to_base, found.position), self.position)
            if found.id != self.found.id or not (found.whole or away < PART_M):
                continue
            if self.stamp == -math.inf and away < CUT_M:  # The pose has wandered since `found`.
                self._told = apply(to_base, found.position)
            self.stamp = now
            whole = found.whole and abs(found.position[2] - self._height) < LEVEL_M
            if wrist and away < CUT_M:
                whole &= found.score > CUT_SHARE * self._whole_score
            elif whole and away < CUT_M:
                whole = not self._obstructed(np.array(found.position))
            if whole and (wrist or not self.seen_by_wrist):
                self.steady = wrist and self.seen_by_wrist and away < STEADY_M
                self.found, self.base, self._stood = found, seen.base, now
                self.wrist_stamp = now if wrist else self.wrist_stamp
        self.updated.set()
