"""The gripper. It has no force sensor, so a grip shows only as fingers that stop short."""

import asyncio
from typing import TypeVar

import numpy as np

from kcare_core.config.robot import Robot
from kcare_core.geometry import Array
from kcare_core.world import World
from kcare_skills.motion.streamer import Streamer
from kcare_skills.motion.timing import time_move

Gap = TypeVar("Gap", float, Array)

SETTLE_S = 0.15
SHUT_M = 0.004
"""Fingers this close hold nothing."""


class Gripper:
    def __init__(self, robot: Robot, world: World, streamer: Streamer) -> None:
        self._robot, self._world, self._streamer = robot, world, streamer
        self._config = config = robot.gripper
        limits = robot.limits[config.joint]
        self._closed, self._per_metre = (
            limits.lower,
            (limits.upper - limits.lower) / config.max_width,
        )
        self._squeezed: float | None = None
        """The width that was commanded to hold something."""
        self.on_handle = self._interrupted = False

    @property
    def width(self) -> float:
        """The measured gap between the pads."""
        return float(self._world.joints([self._config.joint])[0] - self._closed) / self._per_metre

    @property
    def slipped(self) -> bool:
        """Whether the fingers have closed on where a load was."""
        squeezed = self._squeezed
        return squeezed is not None and self.width < squeezed + self._config.squeeze / 2

    def position(self, width: Gap) -> Gap:
        """The gripper joint's position for a gap."""
        return self._closed + width * self._per_metre

    async def open(self, width: float | None = None) -> None:
        """The fingers gather speed while the squeeze eases, and so leave a load cleanly.

        From rest at its width they would linger on it, and knock it as it settles.
        """
        await self._recover()
        eased = 0.0 if self._squeezed is None or self.slipped else self._config.squeeze
        self._squeezed, self.on_handle = None, False
        await self._move(self.width - eased, self._config.max_width if width is None else width)

    async def grip(self, expected_width: float, least: float = 0.0) -> bool:
        """Close until something stops the fingers, and say whether anything did."""
        await self._recover()
        squeeze, commanded, width = self._config.squeeze, self.width, expected_width
        self._squeezed = None
        while commanded > max(SHUT_M, least):
            commanded = await self._move(commanded, max(width - squeeze, least))
            await asyncio.sleep(SETTLE_S)
            await self._world.joint_states.fresh()
            width = self.width
            if width > commanded + 0.75 * squeeze:
                self._squeezed = await self._move(max(commanded, width - squeeze), width - squeeze)
                return True
        return False

    async def _recover(self) -> None:
        """Fingers are so slow that they pass for resting while they still brake."""
        if self._interrupted:
            await self._streamer.until_ended((self._config.joint,))
            await self._world.joint_states.fresh()

    async def _move(self, start: float, end: float) -> float:
        # Fingers on their stop read a little beyond it.
        ends = (self.position(w) for w in np.clip([[start], [end]], 0, self._config.max_width))
        if motion := time_move(self._robot, [self._config.joint], *ends):
            self._interrupted = True
            await self._streamer.play("gripper", motion)
            self._interrupted = False
        return end
