"""Mapping a home while someone drives the robot through it."""

import asyncio
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from kcare_core.codes import ConfigError, Failure
from kcare_core.comms.bus import Bus
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Pose2D
from kcare_skills.mapping.map_maker import MapMaker
from kcare_skills.mapping.scan_feed import ScanFeed
from kcare_skills.mapping.surface import Surface

Value = TypeVar("Value")

SAVE_S, SEARCH_S = 10.0, 1.0
JUMP_M = 2.0
"""Odometry that moves this far between two scans has been reset."""
SEARCHING = (
    "Looking for the robot on the map. Put it where the mapping began, or where it broke off."
)


class MappingRun:
    """Listens to the drivers and sends them nothing. It saves the map every SAVE_S."""

    def __init__(
        self, bus: Bus, robot: RobotConfig, path: Path, resume: bool, tell: Callable[[str], None]
    ) -> None:
        if not robot.drivers.odometry:
            raise ConfigError(f"{robot.path}: mapping needs odometry, and this base has none")
        self._bus, self._feed, self._tell = bus, ScanFeed(bus, robot), tell
        self.maker, self._told = MapMaker(path, self._feed.lidar, resume), ""
        self.odom: Pose2D | None = None
        """The odom frame in the map, while that is known."""
        self._work: asyncio.Future[Any] | None = None

    async def run(self) -> None:
        """Map until cancelled. Raises Failure if no scan ever comes, or ConfigError."""
        scan, last = await self._feed.next()
        maker, saved, changed = self.maker, -math.inf, False
        while True:
            changed |= await self.do(partial(maker.add, scan, last))
            if maker.is_placed and maker.mapper.poses:
                self.odom = maker.mapper.pose_at(Pose2D())
            else:
                self.odom = None
                self._say(SEARCHING)
                await asyncio.sleep(SEARCH_S)
            if changed and self._bus.now() - saved > SAVE_S:
                await self.do(maker.save)
                saved, changed = self._bus.now(), False
                self._say(f"{maker.area_m2:.0f} m² mapped.")
            scan, last = await self._next(last)

    async def finish(self) -> None:
        """Save the map once `run` has ended, if there is one. Raises ConfigError."""
        if self._work:  # Its thread goes on when `run` is cancelled.
            await asyncio.wait([self._work])
        if self.maker.mapper.poses:
            self.maker.save()

    async def _next(self, last: Pose2D) -> tuple[Surface, Pose2D]:
        """Wait for a scan. After a gap or a jump in the readings, the robot may be anywhere."""
        while True:
            try:
                scan, odometry = await self._feed.next()
            except Failure as failure:
                self._say(f"Waiting: {failure.message}.")
                self.odom = None
                self.maker.interrupt()
                continue
            if odometry.distance(last) > JUMP_M:
                self.maker.interrupt()
            return scan, odometry

    async def do(self, work: Callable[[], Value], charge_s: float = 0.0) -> Value:
        """Run work that uses the map off the loop, where one piece follows another."""
        self._work = started = asyncio.ensure_future(self._bus.offload(work, charge_s))
        return await asyncio.shield(started)

    def _say(self, text: str) -> None:
        if text != self._told:
            self._told = text
            self._tell(text)
