"""Backing off from a person, slowly and through every check. It works under a spoken stop."""

import asyncio
import math

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import Velocity
from safety_monitor.kernel.leases import FALLBACK
from safety_monitor.motions.reflexes import POLL_S, Reflexes
from safety_monitor.mux.mux import Mux
from safety_monitor.situation import SensorSource

AWAY_M, UNDONE_M, LEAST_M = 0.3, 0.06, 0.04
"""How far it backs off, how much of its last motion it takes back, and the least that helps."""
SPEED_M_S, NEAR_M = 0.06, 1.0
RECENT_S, LONGEST_S = 60.0, 20.0
OWNER = "backing off"


class BackOff:
    """Moves the arm and the base away from a person or a contact."""

    def __init__(
        self, bus: Bus, radius: float, mux: Mux, sensor_source: SensorSource, reflexes: Reflexes
    ) -> None:
        self._bus, self._radius, self._mux, self._sensor_source = bus, radius, mux, sensor_source
        self._reflexes, self._lock, self._hindrance = reflexes, asyncio.Lock(), ""

    async def back_off(self, _: m.Empty) -> m.Outcome:
        """Move the arm back the way that it came, and the base away from the nearest person."""
        await self._back_off_under_stop(AWAY_M)
        return m.Outcome(message="I have backed off")

    async def undo(self) -> None:
        """Only take back the end of the last motion, so as not to stay pressed on something."""
        await self._back_off_under_stop(0.0)

    async def _back_off_under_stop(self, metres: float) -> None:
        mux, count = self._mux, self._mux.stops.count
        async with self._lock:
            if mux.stops.count != count:
                raise Failure(Code.ESTOP, "the robot was stopped again")
            if failure := mux.stops.firm or self._sensor_source.sensor_fault(
                "base", self._bus.now()
            ):
                raise failure
            mux.base.backing_off = True
            try:
                await self._move(metres)
            finally:
                mux.base.backing_off = False

    async def _move(self, metres: float) -> None:
        last, undone = self._mux.base.last_motion, 0.0
        if metres:
            await self._reflexes.draw_back()
        speed = abs(last.linear) + abs(last.angular) * self._radius
        turning = abs(last.linear) < speed / 2
        if speed and self._bus.now() - last.stamp < RECENT_S and (turning or not metres):
            undone = await self._drive(-last.linear / speed, -last.angular / speed, UNDONE_M)
        if metres and undone + await self._drive(self._way(last), 0.0, metres) < LEAST_M:
            raise Failure(Code.BLOCKED, f"I cannot back off: {self._hindrance}")

    def _way(self, last: Velocity) -> float:
        people = self._sensor_source.situation(self._bus.now()).people
        places = np.vstack([people.legs, people.points[:, :2]])
        away = np.hypot(*places.T)
        if away.min(initial=math.inf) < NEAR_M:
            return -math.copysign(1, places[away.argmin(), 0])
        return 1.0 if last.linear < 0 else -1.0

    async def _drive(self, linear: float, angular: float, metres: float) -> float:
        """Drive slowly, and return how far the base's edge was sent.

        Raises Failure at a new stop.
        """
        mux, now, sent = self._mux, self._bus.now, 0.0
        self._hindrance, began = "the way is not free", now()
        token = mux.acquire(m.LeaseRequest("base", OWNER, FALLBACK), began)
        while sent < metres and mux.leases.find(token) and now() - began < LONGEST_S:
            before = now()
            mux.steer(token, Velocity(before, SPEED_M_S * linear, SPEED_M_S * angular))
            await asyncio.sleep(POLL_S)
            self._hindrance = mux.base.hold_timer.reason or self._hindrance
            if (output := mux.base.last_motion).stamp >= before:
                sent += (abs(output.linear) + abs(output.angular) * self._radius) * (now() - before)
        mux.release(token)
        if not mux.base.backing_off:
            raise Failure(Code.ESTOP, "the robot was stopped again")
        return sent
