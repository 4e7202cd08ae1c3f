"""Sending timed motions to the monitor, under its leases."""

import asyncio
from collections.abc import Awaitable, Callable

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.safety_reasons import STARTS_AWAY
from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import Resource
from kcare_core.motion.pacing import BRAKING_S, PERIOD_S, Pacer
from kcare_core.motion.trajectory import end_stamp
from kcare_core.tasks import paused, priority, until_paused
from kcare_core.world.safety import SafetyView
from kcare_skills.motion.leasing import acquire

SETTLE_S = 0.05
SOONEST_S = 0.015
"""The least time between two segments. The monitor drops one that comes much sooner."""
MAX_LAPSES = 3
"""How often a motion takes its lease again after this process, or the monitor, has stalled.

The stall shows as a lapsed lease, or as a refusal of a segment that does not start where the
monitor has left the joints.
"""


class Streamer:
    """Holds a lease on a group of joints while it sends a motion, segment by segment."""

    def __init__(self, bus: Bus, safety: SafetyView, owner: str = "skills") -> None:
        self._bus, self._safety, self._owner = bus, safety, owner
        self._commands = bus.publisher(ports.JOINT_COMMAND)
        self.running: dict[tuple[str, ...], Trajectory] = {}
        """The trajectory that the drivers last received for each group of joints."""
        bus.subscribe(ports.HARDWARE_TRAJECTORY, lambda t: self.running.update({t.names: t}))

    async def play(
        self, resource: Resource, motion: Trajectory, cue: asyncio.Event | None = None
    ) -> None:
        """Run a motion to its end. If this is cancelled, the motion brakes.

        With a `cue`, it takes the lease, and starts at the next moment that the cue is set.
        """

        async def prepare() -> Pacer:
            if cue:
                cue.clear()
                await cue.wait()
            return Pacer(motion, self._bus.now())

        await self.steer(resource, prepare, asyncio.Event())

    async def until_ended(self, names: tuple[str, ...]) -> None:
        """Wait until the last trajectory for these joints has ended."""
        while (last := self.running.get(names)) and (
            left_s := end_stamp(last) + SETTLE_S - self._bus.now()
        ) > 0:
            await asyncio.sleep(left_s + 1e-3)

    async def steer(
        self,
        resource: Resource,
        motion: Pacer | Callable[[], Awaitable[Pacer | None]],
        changed: asyncio.Event,
    ) -> None:
        """Run a motion that may be replaced as it runs. Setting `changed` sends it at once."""
        token, lapses = await self._acquire(resource), 0
        try:
            pacer = motion if isinstance(motion, Pacer) else await motion()
            while pacer:
                try:
                    if await self._stream(token, pacer, changed):
                        break
                    await self._bus.call(ports.RELEASE, m.LeaseRelease(token))
                except Failure as failure:
                    can_rejoin = pacer.progress > 0 or not isinstance(motion, Pacer)
                    crossed = STARTS_AWAY in failure.message and can_rejoin
                    lapsed = crossed or failure.code is Code.TIMEOUT
                    if not lapsed or (lapses := lapses + 1) > MAX_LAPSES:
                        raise
                    if crossed:
                        await self._until_braked(pacer.motion.names)
                        pacer.braked = True
                token = await self._acquire(resource)
                if pacer.braked and not (pacer.progress or isinstance(motion, Pacer)):
                    pacer = await motion()  # It was planned from a reading that lagged.
        finally:
            await self._bus.call(ports.RELEASE, m.LeaseRelease(token))

    async def _until_braked(self, names: tuple[str, ...]) -> None:
        await asyncio.sleep(BRAKING_S)  # The last output may still be on its way here.
        await self.until_ended(names)

    async def _acquire(self, resource: Resource) -> int:
        await until_paused(False)
        request = m.LeaseRequest(resource, self._owner, priority())
        grant = await acquire(self._bus, request)
        grant.check()
        return grant.token

    async def _stream(self, token: int, pacer: Pacer, changed: asyncio.Event) -> bool:
        """Send a motion's segments. Return True at its end, and False at a pause."""
        began = self._bus.now()
        while not paused():
            self._safety.check(token, began)
            segment = pacer.next(self.running.get(pacer.motion.names), self._bus.now())
            if segment is None:
                return True
            self._commands.publish(m.JointCommand(token, segment))
            changed.clear()
            due = asyncio.get_running_loop().call_later(PERIOD_S, changed.set)
            await asyncio.sleep(SOONEST_S)
            await changed.wait()
            due.cancel()
        return False
