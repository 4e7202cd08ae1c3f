"""Short moves of the base by its odometry, with no route."""

import asyncio
import math

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import Velocity
from kcare_core.config.robot import BaseConfig
from kcare_core.geometry import wrap
from kcare_core.tasks import paused, priority, until_paused
from kcare_core.world.safety import SafetyView
from kcare_core.world.sensors import SensorState
from kcare_skills.body.head import Head
from kcare_skills.motion.leasing import acquire
from kcare_skills.navigation.follower import GENTLE, arrival_speed

PERIOD_S, LAPSED_S = 0.05, 0.8
ARRIVED_M, ARRIVED_RAD = 0.005, 0.01


class Wheels:
    """Drives the base straight or turns it on the spot, by odometry."""

    def __init__(
        self, bus: Bus, base: BaseConfig, world: SensorState, safety: SafetyView, head: Head
    ) -> None:
        self._head = head
        self._bus, self._base, self._world, self._safety = bus, base, world, safety
        self._velocities = bus.publisher(ports.CMD_VEL)

    async def go(
        self, metres: float = 0.0, radians: float = 0.0, fastest: float = math.inf
    ) -> None:
        """Drive straight or turn on the spot. Raises Failure if the monitor ends the move."""
        if self._head.floor_unseen:
            await self._head.look_at_floor()
        base, last = self._base, self._world.odometry.get().pose
        while abs(metres) > ARRIVED_M or abs(radians) > ARRIVED_RAD:
            await until_paused(False)
            grant, began = await self._acquire(), self._bus.now()
            try:
                self._send(0.0, 0.0)  # Re-arms cmd_vel after a stop.
                while (abs(metres) > ARRIVED_M or abs(radians) > ARRIVED_RAD) and not paused():
                    await asyncio.sleep(PERIOD_S)
                    self._safety.check(grant.token, began)
                    pose = self._world.odometry.get().pose
                    metres -= last.inverse().compose(pose).x
                    radians, last = radians - wrap(pose.yaw - last.yaw), pose
                    self._send(
                        _speed(metres, min(base.max_speed, fastest), base.max_acceleration),
                        _speed(radians, base.max_turn_rate, base.max_turn_acceleration),
                    )
            finally:
                self._send(0.0, 0.0)
                await self._world.until_rest(joints=False)
                await self._bus.call(ports.RELEASE, m.LeaseRelease(grant.token))

    async def _acquire(self) -> m.LeaseGrant:
        """Acquire the lease on the base, retrying briefly while it is busy.

        After a drive, the navigator's topic keeps the base until its lease lapses.
        """
        request, deadline = m.LeaseRequest("base", "skills", priority()), self._bus.now() + LAPSED_S
        while (grant := await acquire(self._bus, request)).code is Code.BUSY:
            if self._bus.now() > deadline:
                break
            await asyncio.sleep(PERIOD_S)
        grant.check()
        return grant

    def _send(self, linear: float, angular: float) -> None:
        self._velocities.publish(Velocity(self._bus.now(), linear, angular))


def _speed(left: float, fastest: float, acceleration: float) -> float:
    return math.copysign(min(arrival_speed(abs(left), GENTLE * acceleration), fastest), left)
