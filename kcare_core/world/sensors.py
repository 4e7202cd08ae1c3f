"""The recent readings of the robot's own sensors, each with its stamp."""

import asyncio
from collections import deque
from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import JointState, Odometry, PoseEstimate, Scan
from kcare_core.geometry import Array, Pose2D, wrap
from kcare_core.tasks import until

MAX_AGE_S = 1.0
"""The oldest reading that a reader accepts unless it names another age."""
HISTORY = 200
REST_JOINT_SPEED = 0.02
REST_BASE_SPEED = 0.01
REST_TURN_RATE = 0.02
REST_TIMEOUT_S = 3.0

Reading = TypeVar("Reading", JointState, Odometry, PoseEstimate, Scan)


class Stream(Generic[Reading]):
    """The recent readings of one sensor. A silent sensor raises Failure with HW_FAULT."""

    def __init__(self, bus: Bus, topic: ports.Topic[Reading]) -> None:
        self._bus, self._name = bus, topic.name
        self._readings: deque[Reading] = deque(maxlen=HISTORY)
        self.close = bus.subscribe(topic, self._readings.append)

    def has(self, since: float) -> bool:
        """Return whether there is a reading stamped at or after `since`."""
        return bool(self._readings) and self._readings[-1].stamp >= since

    def get(self, max_age: float = MAX_AGE_S) -> Reading:
        """Return the newest reading, which must be no older than `max_age`."""
        if not self.has(self._bus.now() - max_age):
            raise self._silent(max_age)
        return self._readings[-1]

    async def fresh(self, timeout_s: float = 2 * MAX_AGE_S) -> Reading:
        """Wait for a reading taken from now on."""
        now = self._bus.now()
        await until(lambda: bool(self._readings), self._bus.discovery_left_s())
        if not await until(lambda: self.has(now), timeout_s):
            raise self._silent(timeout_s)
        return self._readings[-1]

    async def next(self, timeout_s: float = 2 * MAX_AGE_S) -> Reading:
        """Wait for another reading to arrive, whichever clock has stamped it."""
        await until(lambda: bool(self._readings), self._bus.discovery_left_s())
        last = self._newest
        if not await until(lambda: self._newest is not last, timeout_s):
            raise self._silent(timeout_s)
        return self._readings[-1]

    @property
    def _newest(self) -> Reading | None:
        return self._readings[-1] if self._readings else None

    async def around(self, stamp: float) -> tuple[Reading, Reading, float]:
        """Return the readings on either side of `stamp`, and where it lies between them, 0 to 1."""
        if not await until(lambda: self.has(stamp), MAX_AGE_S):
            raise self._silent(MAX_AGE_S)
        after = next(reading for reading in self._readings if reading.stamp >= stamp)
        before = next((r for r in reversed(self._readings) if r.stamp < stamp), after)
        if after.stamp - stamp > MAX_AGE_S:
            raise self._silent(MAX_AGE_S)
        span = after.stamp - before.stamp
        return before, after, (stamp - before.stamp) / span if span else 0.0

    def _silent(self, seconds: float) -> Failure:
        return Failure(Code.HW_FAULT, f"nothing came on {self._name} for {seconds:g} s")


class SensorState:
    """The robot's joints, odometry and pose, now or at an earlier stamp."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self.joint_states = Stream(bus, ports.JOINT_STATES)
        self.odometry = Stream(bus, ports.ODOMETRY)
        self.poses = Stream(bus, ports.POSE)

    def close(self) -> None:
        """Stop listening."""
        for stream in (self.joint_states, self.odometry, self.poses):
            stream.close()

    async def ready(self) -> None:
        """Wait until every sensor has sent a new reading."""
        await asyncio.gather(self.joint_states.fresh(), self.odometry.fresh(), self.poses.fresh())

    def pose(self, max_age: float = MAX_AGE_S) -> Pose2D:
        """Return the base's pose in the map frame."""
        return self.poses.get(max_age).pose

    def joints(self, names: Sequence[str], max_age: float = MAX_AGE_S) -> Array:
        """Return the positions of the named joints."""
        return _positions(self.joint_states.get(max_age), names)

    def efforts(self, names: Sequence[str], max_age: float = MAX_AGE_S) -> Array:
        """Return the efforts of the named joints, or NaN if the driver does not report them."""
        state = self.joint_states.get(max_age)
        if len(state.efforts) != len(state.names):
            return np.full(len(names), np.nan)
        return state.efforts[_columns(state, names)]

    async def pose_at(self, stamp: float) -> Pose2D:
        """Return the base's pose in the map frame, interpolated at `stamp`."""
        before, after, share = await self.poses.around(stamp)
        a, b = before.pose, after.pose
        turn = wrap(b.yaw - a.yaw)
        return Pose2D(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), a.yaw + share * turn)

    async def joints_at(self, names: Sequence[str], stamp: float) -> Array:
        """Return the positions of the named joints, interpolated at `stamp`."""
        before, after, share = await self.joint_states.around(stamp)
        return (1 - share) * _positions(before, names) + share * _positions(after, names)

    async def until_rest(self, joints: bool = True) -> bool:
        """Wait until joints and odometry, read from now on, show rest. False if they never do."""
        since = self._bus.now()

        def resting() -> bool:
            if not (self.joint_states.has(since) and self.odometry.has(since)):
                return False
            state, base = self.joint_states.get(np.inf), self.odometry.get(np.inf)
            return bool(
                (not joints or np.all(np.abs(state.velocities) < REST_JOINT_SPEED))
                and abs(base.linear) < REST_BASE_SPEED
                and abs(base.angular) < REST_TURN_RATE
            )

        return await until(resting, REST_TIMEOUT_S)


def _positions(state: JointState, names: Sequence[str]) -> Array:
    return state.positions[_columns(state, names)]


def _columns(state: JointState, names: Sequence[str]) -> list[int]:
    if missing := [name for name in names if name not in state.names]:
        raise Failure(Code.HW_FAULT, f"joint_states has no {', '.join(missing)}")
    return [state.names.index(name) for name in names]
