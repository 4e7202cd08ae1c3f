"""One object, as the cameras follow it. Positions are in the base frame, so the base must stand."""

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
"""An object is lost when no sighting has come for the first. One as old as the second is none."""
MOVED_M, STEADY_M, PART_M = 0.015, 0.004, 0.06
LEVEL_M = 0.015
"""Seen this much higher or lower, it is being carried, or the image's edge has cut it."""
CUT_SHARE, CUT_M = 0.85, 0.025
"""A view that shows less than this of the whole is cut by the gripper, and may be this far off."""


class TrackedObject:
    def __init__(
        self, bus: Bus, found: percepts.Detection, base: Pose2D, obstructed: Callable[[Array], bool]
    ) -> None:
        """`found` is placed in the map by `base`. The arm may have `obstructed` a point's view."""
        self._bus, self.found, self.base, self._obstructed = bus, found, base, obstructed
        self.news = asyncio.Event()
        """Set by each frame."""
        self.stamp = self.wrist_stamp = -math.inf
        """When the last sighting came, and the wrist's last that showed it whole."""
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
        return self._bus.now() - self.stamp < self._patience_s

    @property
    def at_hand(self) -> bool:
        """Whether the wrist shows it now."""
        return self._bus.now() - self.wrist_stamp < FRESH_S

    @property
    def standing(self) -> bool:
        """Whether a camera shows it now, whole and not lifted."""
        return self._bus.now() - self._stood < FRESH_S

    def has_left(self, position: Array) -> bool:
        return math.dist(self.position, position) > MOVED_M

    @contextlib.contextmanager
    def closed_in_on(self, patience_s: float) -> Iterator[None]:
        """The gripper cuts the view meanwhile, and a shorter silence counts as a loss."""
        self._whole_score, self._patience_s = self.found.score, patience_s
        try:
            yield
        finally:
            self._whole_score, self._patience_s = 0.0, FRESH_S

    async def follow(self) -> NoReturn:
        """Has vision track it, and reports `moved` and `lost`."""
        deafen, renewed = self._bus.subscribe(ports.SIGHTINGS, self._read), -math.inf
        try:
            while True:
                if self._bus.now() - renewed > RENEW_S:
                    renewed = self._bus.now()
                    await self._track(self.found.id)
                await asyncio.sleep(POLL_S)
                was, self._lost = self._lost, self.stamp > -math.inf and not self.fresh
                if self._lost and not was:
                    self.news.set()
                    emit("lost", self.found.name)
                if self.has_left(self._told):
                    self._told = self.position
                    emit("moved", self.found.name)
        finally:
            deafen()
            await self._track(0)

    async def _track(self, number: int) -> None:
        with contextlib.suppress(Failure):  # It shows as frames that do not come.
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
            if whole and (wrist or not self.at_hand):
                self.steady = wrist and self.at_hand and away < STEADY_M
                self.found, self.base, self._stood = found, seen.base, now
                self.wrist_stamp = now if wrist else self.wrist_stamp
        self.news.set()
