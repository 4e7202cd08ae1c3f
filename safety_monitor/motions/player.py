"""Playing a timed motion through the mux."""

import asyncio
from collections.abc import Callable

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import Resource, RobotConfig
from kcare_core.geometry import Array
from kcare_core.motion.pacing import PERIOD_S, Pacer, paced_limits
from kcare_core.motion.trajectory import accelerations, sample, stretched
from safety_monitor.kernel.limits import SAMPLES
from safety_monitor.mux.mux import Mux

SHORTEST_S = 0.1


def stretch_factor(robot: RobotConfig, motion: Trajectory) -> float:
    """Return the factor, at least 1, by which a motion must be stretched to keep to the limits."""
    speeds, changes = paced_limits(robot, motion.names)
    stamps = motion.times[:-1, None] + np.diff(motion.times)[:, None] * SAMPLES
    fastest = (np.abs(sample(motion, stamps.ravel())[1]) / speeds).max()
    return float(max(1, fastest, np.sqrt((accelerations(motion) / changes).max())))


def straight(
    robot: RobotConfig, resource: Resource, start: Array, end: Array, least_s: float
) -> Trajectory:
    """Return a rest-to-rest line in joint space that takes at least `least_s`."""
    points, times = np.array([start, end]), np.array([0, max(least_s, SHORTEST_S)])
    motion = Trajectory(0.0, robot.group(resource), times, points, np.zeros_like(points))
    return stretched(motion, stretch_factor(robot, motion))


def quickest(robot: RobotConfig, resource: Resource, start: Array, end: Array) -> Trajectory:
    """Return a line in joint space that cruises at top speed, if it is long enough."""
    names, way = robot.group(resource), end - start
    speed, change = (limit / np.maximum(np.abs(way), 1e-9) for limit in paced_limits(robot, names))
    rate = float(speed.min())
    if (rising_s := rate / change.min()) * rate > 0.9:
        return straight(robot, resource, start, end, 0.0)
    times, risen = np.array([0, rising_s, 1 / rate, 1 / rate + rising_s]), rate * rising_s / 2
    shares, rates = np.array([[0, risen, 1 - risen, 1], [0, rate, rate, 0]])[..., None]
    return Trajectory(0.0, names, times, start + shares * way, rates * way)


class Player:
    """Plays a motion as any commander would: it takes a lease and sends short segments."""

    def __init__(self, bus: Bus, mux: Mux, flush: Callable[[], None]) -> None:
        """`flush` sends what the mux has for the drivers."""
        self._bus, self._mux, self.flush = bus, mux, flush

    async def play(
        self,
        request: m.LeaseRequest,
        motion: Trajectory,
        each: Callable[[float], None] = lambda _: None,
    ) -> None:
        """Play a motion to its end. Raises Failure if the lease is refused or ends.

        `each` gets the progress after every segment.
        """
        mux, now = self._mux, self._bus.now
        token, pacer = mux.acquire(request, now()), Pacer(motion, now())
        try:
            while True:
                if not (lease := mux.leases.find(token)):
                    ended = (r for r in mux.leases.revocations if r.token == token)
                    why = next((Failure(r.code, r.reason) for r in ended), None)
                    raise why or Failure(Code.BUSY, f"the lease on the {request.resource} ended")
                if not (segment := pacer.next(mux.gates[lease.resource].running, now())):
                    return
                mux.move(m.JointCommand(token, segment), now())
                self.flush()
                each(pacer.progress)
                await asyncio.sleep(PERIOD_S)
        finally:
            mux.release(token)
