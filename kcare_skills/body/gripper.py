"""Control of the gripper, which has no force sensor: a grip shows as fingers that stop short."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

import numpy as np

from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.motion.pacing import PATH_SHARE
from kcare_core.tasks import race
from kcare_core.world.sensors import SensorState
from kcare_skills.motion.streamer import Streamer
from kcare_skills.motion.timing import time_move

Gap = TypeVar("Gap", float, Array)

SETTLE_S = 0.15
STILL_M, SETTLING_READINGS = 0.0002, 25
"""Fingers have settled once they move less than STILL_M between two readings.

The wait also ends after SETTLING_READINGS readings.
"""
SHUT_M = 0.0015
"""The gap below which the fingers hold nothing."""
DEEPEST = 2.25
"""How far the fingers may be commanded into an object, in squeezes. The monitor allows 2.5."""
FIRM, SOFT, SLACK = 0.75, 0.3, 0.125
"""The shares of a squeeze by which the fingers stop short of their command.

Over FIRM they hold something firm, over SOFT something soft, and under SLACK nothing.
"""
MAX_TIGHTENINGS, PROBE = 3, 1.1
SLIDING_M, SLIDING_S = 0.0016, 0.3
"""A load is sliding out if the fingers close by SLIDING_M in each of two spans of SLIDING_S."""
PARTED_M = 0.001
"""How far the fingers must open for a load to count as released."""
LIGHTEST, BRISK_SHARE = 0.3, 0.5
"""A release eases the grip to no less than LIGHTEST squeezes.

It then opens with BRISK_SHARE of the joint's acceleration.
"""


class Gripper:
    """Opens and closes the fingers, and tells from their gap whether they hold something."""

    def __init__(self, robot: RobotConfig, world: SensorState, streamer: Streamer) -> None:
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
        self._tightenings, self._moving = 0, asyncio.Lock()
        """`_tightenings` is how many more times a firm grip may be tightened."""

    @property
    def width(self) -> float:
        """The measured gap between the pads."""
        return float(self._world.joints([self._config.joint])[0] - self._closed) / self._per_metre

    @property
    def gripping(self) -> bool:
        """Whether the fingers were told to squeeze, and something keeps them apart."""
        slack = min(SLACK * self._config.squeeze, SHUT_M)
        return self._squeezed is not None and self.width > self._squeezed + slack

    @property
    def slipped(self) -> bool:
        """Whether the fingers have closed on where a load was."""
        return self._squeezed is not None and not (self.gripping or self._moving.locked())

    def position(self, width: Gap) -> Gap:
        """Return the gripper joint's position for a gap between the pads, in metres."""
        return self._closed + width * self._per_metre

    async def open(self, width: float | None = None, cue: asyncio.Event | None = None) -> None:
        """Open the fingers to `width`, or fully. With a `cue`, open briskly when it is next set.

        The move starts from the squeezed command, so the fingers gather speed while the squeeze
        eases and leave a load cleanly. From rest at the load's width they would linger on it, and
        knock it as it settles.
        """
        self._tightenings = 0
        async with self._moving:
            await self._recover()
            self.notice_release()
            start = self.width if self._squeezed is None else min(self._squeezed, self.width)
            self._squeezed, self.on_handle = None, False
            await self._move(start, self._config.max_width if width is None else width, cue)

    async def release(
        self, width: float | None, kept: float, watch: Callable[[asyncio.Event], Awaitable[None]]
    ) -> bool:
        """Ease the grip to the share `kept` of a squeeze, then open. Return whether it opened.

        `watch` sets its cue at each moment when it is safe to open, and returns if the fingers
        should grip again. The easing shortens the time from that cue until the load is free.
        """
        squeezed, holding, cue = self._squeezed, self.width, asyncio.Event()
        tightenings = self._tightenings

        async def parting() -> None:
            if squeezed is not None and not self._config.is_suction:
                depth = max(kept, LIGHTEST) * self._config.squeeze
                await self.ease(depth / max(holding - squeezed, depth))
            await self.open(width, cue)

        async def doubting() -> None:
            await watch(cue)
            if self.width > holding + PARTED_M:
                await asyncio.Event().wait()

        try:
            await race(parting(), doubting())
            await self._recover()
        finally:  # After a stop or a cancel too, the load is still held and watched.
            if squeezed is not None and self.width <= holding + PARTED_M:
                self._squeezed, self._tightenings = self._last_sent(squeezed), MAX_TIGHTENINGS
        if squeezed is None or self.width > holding + PARTED_M:
            if self._interrupted:
                await self.open(width)
            return True
        eased, self._squeezed = self._last_sent(squeezed), squeezed
        self._interrupted, self._tightenings = False, tightenings
        async with self._moving:
            await self._move(eased, squeezed)
        return False

    def _last_sent(self, least: float) -> float:
        """Return the gap that the fingers were last sent to, or `least` if that is wider."""
        sent = self._streamer.running.get((self._config.joint,))
        return (
            max((sent.positions[-1, 0] - self._closed) / self._per_metre, least) if sent else least
        )

    async def until_sliding(self) -> bool:
        """Wait until the fingers keep closing on what they hold, since it is sliding out.

        A load that only settles lets them close once.
        """
        widths = deque([self.width], maxlen=3)
        while len(widths) < 3 or np.diff(widths).max() > -SLIDING_M:
            await asyncio.sleep(SLIDING_S)
            widths.append(self.width)
        return True

    async def adopt(self) -> bool:
        """Take over a grip from before this node started, and return whether there is one.

        The fingers may have been stopped on their way, so they press a little harder to find out.
        """
        if self._squeezed is None:
            width, squeeze = self.width, self._config.squeeze
            async with self._moving:
                sent = await self._move(width - squeeze, max(width - PROBE * squeeze, 0))
            await asyncio.sleep(SETTLE_S)
            if await self._settled_width() - sent > min(SLACK * squeeze, SHUT_M):
                self._squeezed = sent
        return self._squeezed is not None

    def notice_release(self) -> None:
        """Forget the grip if the monitor has opened the fingers, as it does when a person asks."""
        if self._squeezed is not None and self.width > self._squeezed + 3 * self._config.squeeze:
            self._squeezed, self._tightenings = None, 0

    async def keep_hold(self) -> None:
        """Tighten the grip if the load has shifted to a narrower part, where it would fall."""
        squeeze = self._config.squeeze
        if not self.gripping or self._moving.locked():
            return
        async with self._moving:
            while (
                self._tightenings and (was := self._squeezed) and self.width - was < FIRM * squeeze
            ):
                self._tightenings -= 1
                self._squeezed = max(self.width - squeeze, 0)
                await self._move(was, self._squeezed)

    async def ease(self, share: float = 0.5) -> None:
        """Keep only a share of the squeeze, for what must turn or slip between the fingers."""
        async with self._moving:
            if (was := self._squeezed) is not None:
                self._tightenings = 0
                self._squeezed = await self._move(was, self.width - share * (self.width - was))

    async def grip(self, expected_width: float, least: float = 0.0) -> bool:
        """Close until something stops the fingers, and say whether anything did."""
        await self._recover()
        squeeze, commanded, resisted = self._config.squeeze, self.width, False
        self._squeezed, self._tightenings = None, 0
        width = commanded
        while commanded > least:
            # It may be much wider than it looked, so the fingers come to it in steps.
            aim = max(min(expected_width, width) - squeeze, width - DEEPEST * squeeze, least)
            commanded = await self._move(commanded, aim)
            await asyncio.sleep(SETTLE_S * (commanded < expected_width))
            width = await self._settled_width()
            short, aim = width - commanded, width - squeeze
            # A soft thing gives way, so it is held at the second push that it resists.
            soft, resisted = resisted and short > SOFT * squeeze, short > SOFT * squeeze
            if short > FIRM * squeeze or soft or (commanded <= 0 and width > SHUT_M):
                aim = commanded if soft and short < FIRM * squeeze else max(aim, 0)
                self._squeezed = await self._move(max(commanded, aim), aim)
                firm = short > FIRM * squeeze and not self._config.is_suction
                self._tightenings = MAX_TIGHTENINGS * firm
                return True
        return False

    async def _settled_width(self) -> float:
        """Return the gap once the fingers have stopped moving.

        On a busy machine the driver is late, and fingers that are still closing look stopped short.
        """
        await self._world.joint_states.fresh()
        for _ in range(SETTLING_READINGS):
            before = self.width
            await self._world.joint_states.fresh()
            if abs(self.width - before) < STILL_M:
                break
        return self.width

    async def _recover(self) -> None:
        """Wait for an interrupted move to end.

        The fingers are so slow that they seem to be at rest while they are still braking.
        """
        if self._interrupted:
            await self._streamer.until_ended((self._config.joint,))
            await self._world.joint_states.fresh()

    async def _move(self, start: float, end: float, cue: asyncio.Event | None = None) -> float:
        # A load that shifts may have pushed the fingers further from their last command.
        start = max(start, self.width - DEEPEST * self._config.squeeze)
        # Fingers at their end stop read a little beyond it.
        first, last = self.position(np.clip([[start], [end]], 0, self._config.max_width))
        share = BRISK_SHARE if cue else PATH_SHARE
        if motion := time_move(self._robot, [self._config.joint], first, last, share=share):
            self._interrupted = True
            await self._streamer.play("gripper", motion, cue)
            self._interrupted = False
        return end
