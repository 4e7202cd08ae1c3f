"""Measuring the base driver's latency, timeout and braking, and the arm's tracking."""

import asyncio
import contextlib
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from pydantic import ValidationError

from kcare.commissioning.editing import edit, require_own
from kcare.commissioning.robot_io import RobotIO
from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.signals import JointState, Odometry, Trajectory, Velocity
from kcare_core.config.files import explain
from kcare_core.config.measured import ArmMargins, BaseMargins
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.motion.trajectory import sample

PERIOD_S, SWING_S, COAST_S = 0.05, 1.2, 0.9
TURN_RAD_S, LEAST_RAD_S = 0.25, 0.15
RUN_UP_S, LONGEST_RUN_S, LEAST_M_S = 1.5, 6.0, 0.08
SILENCE_S, LONGEST_TIMEOUT_S = 1.3, 1.0
LAGS_S = np.arange(0, 0.6, 0.005)
STROKE = (0.04, 0.0, 0.08)
LOOKING_S = 5.5
NEEDS_ROOM = "it needs 1.5 m of free floor ahead, room to turn, and nobody near"


class DriverMeasurement:
    """The test moves that measure the safety monitor's margins. Its methods raise Failure."""

    def __init__(self, robot_io: RobotIO, tell: Callable[[str], None]) -> None:
        self._robot_io, self._bus, self._tell = robot_io, robot_io.bus, tell
        self._commands = robot_io.bus.publisher(ports.CMD_VEL)

    async def run(self) -> dict[str, float]:
        """Measure the margins, write them into the robot file, and return them.

        Raises Failure or ConfigError.
        """
        robot_io, path = self._robot_io, self._robot_io.robot.path
        require_own(path)
        await robot_io.require_cautious()
        try:
            self._tell("Turning to and fro, for the base's latency.")
            latency_s = await self._latency_s()
            self._tell("Turning in silence, for its timeout.")
            if (timeout_s := await self._silent_s() - latency_s) > LONGEST_TIMEOUT_S:
                await self._bus.call(ports.STOP, m.Empty())
                edit(path, RobotConfig, {"base": {"measured": {"runs_on": True}}})
                raise Failure(
                    Code.REFUSED,
                    f"the base was still turning {LONGEST_TIMEOUT_S:g} s after its last command,"
                    " so a crash would leave it driving. The robot is stopped, and starts only in"
                    " cautious mode until its driver has a timeout and passes this test",
                )
            self._tell("Driving ahead, for its braking.")
            braking = await self._braking(latency_s)
        finally:
            self._commands.publish(Velocity(self._bus.now(), 0.0, 0.0))
        self._tell("Moving the arm, for its tracking.")
        base = {"latency_s": latency_s, "timeout_s": max(timeout_s, 0.0), "braking": braking}
        arm = await self._tracking()
        try:
            BaseMargins.model_validate(base), ArmMargins.model_validate(arm)
        except ValidationError as error:
            first, found = error.errors()[0], error.errors()[0]["input"]
            problem = f"the drivers are beyond what the monitor allows for: {explain(first)}"
            raise Failure(Code.REFUSED, f"{problem}, and is {found:.3g}") from None
        edit(
            path,
            RobotConfig,
            {"base": {"measured": base | {"runs_on": False}}, "arm": {"measured": arm}},
        )
        return {name: round(value, 4) for name, value in (base | arm).items()}

    async def _latency_s(self) -> float:
        """Return the delay at which the commanded turn best fits the measured one, at any scale."""
        await self._hold(0.0, 1e-3, LOOKING_S)  # The monitor looks at the floor before any turn.
        with self._recording(ports.HARDWARE_VELOCITY, ports.ODOMETRY) as (sent, read):
            await self._hold(0.0, 0.0, 1.0)
            for rate in (TURN_RAD_S, -TURN_RAD_S):
                await self._hold(0.0, rate, SWING_S)
            await self._hold(0.0, 0.0, COAST_S)
        if max((abs(each.angular) for each in sent), default=0) < LEAST_RAD_S:
            raise Failure(Code.BLOCKED, f"the monitor does not let the base turn; {NEEDS_ROOM}")
        (stamps, yaws), times = _turned(read), np.array([each.stamp for each in sent])
        if np.ptp(yaws) < LEAST_RAD_S * SWING_S / 3:
            raise Failure(Code.HW_FAULT, "the base did not turn when it was told to")
        wanted = np.append(0, np.cumsum(np.diff(times) * [each.angular for each in sent[:-1]]))
        fits = [np.corrcoef(np.interp(stamps - lag, times, wanted), yaws)[0, 1] for lag in LAGS_S]
        return float(LAGS_S[np.argmax(fits)])

    async def _silent_s(self) -> float:
        """Return how long the base keeps turning while the monitor sends nothing."""
        await self._hold(0.0, TURN_RAD_S, SWING_S)
        with self._recording(ports.HARDWARE_VELOCITY, ports.ODOMETRY) as (sent, read):
            await self._hold(0.0, TURN_RAD_S, 0.2)
            turning = asyncio.ensure_future(self._hold(0.0, TURN_RAD_S, SILENCE_S + 0.4))
            try:
                (await self._bus.call(ports.FALL_SILENT, m.Empty())).check()
                await turning
            finally:
                turning.cancel()
        await self._hold(0.0, 0.0, COAST_S)
        gaps = np.diff([*(each.stamp for each in sent), read[-1].stamp])
        if gaps.max(initial=0) < SILENCE_S or (last := sent[gaps.argmax()]).angular < LEAST_RAD_S:
            raise Failure(Code.BLOCKED, f"the monitor had to slow the turn; {NEEDS_ROOM}")
        turn = np.diff(np.interp([last.stamp, last.stamp + gaps.max()], *_turned(read)))[0]
        await self._robot_io.skill("turn", -math.degrees(turn + SWING_S * TURN_RAD_S))
        return float(turn / last.angular)

    async def _braking(self, latency_s: float) -> float:
        """Return the base's deceleration, in m/s².

        The commands end abruptly, so the monitor sends a zero with no ramp.
        """
        base = self._robot_io.robot.base
        with self._recording(ports.HARDWARE_VELOCITY, ports.ODOMETRY) as (sent, read):
            for _ in range(round(LONGEST_RUN_S / RUN_UP_S)):
                await self._hold(base.max_speed, 0.0, RUN_UP_S)
                if sent[-1].linear >= LEAST_M_S:
                    break
            await self._hold(None, 0.0, latency_s + 2 * COAST_S)
        moving = [index for index, each in enumerate(sent[:-1]) if each.linear]
        if not moving or (speed := sent[moving[-1]].linear) < LEAST_M_S:
            raise Failure(Code.BLOCKED, f"the monitor does not let the base drive; {NEEDS_ROOM}")
        stamps, ahead = np.array(
            [(o.stamp, read[0].pose.inverse().compose(o.pose).x) for o in read]
        ).T
        heeded = sent[moving[-1] + 1].stamp + latency_s
        coasted = np.diff(np.interp([heeded, heeded + COAST_S], stamps, ahead))[0]
        return min(speed**2 / (2 * max(float(coasted), 1e-4)), 10.0)

    async def _tracking(self) -> dict[str, float]:
        robot_io, joints = self._robot_io, self._robot_io.robot.arm.joints
        await robot_io.skill("movej", "stow")
        with self._recording(ports.HARDWARE_TRAJECTORY, ports.JOINT_STATES) as (sent, read):
            await robot_io.skill("movel", STROKE)
            await robot_io.skill("movej", "stow")
        segments: list[Trajectory] = [each for each in sent if each.names == joints]
        states: list[JointState] = [each for each in read if each.stamp > segments[0].stamp]
        stamps = np.array([state.stamp for state in states])
        running = np.searchsorted([each.stamp for each in segments], stamps, "right") - 1
        wanted = [sample(segments[n], stamp)[0] for n, stamp in zip(running, stamps, strict=True)]
        found = [state.positions[[*map(state.names.index, joints)]] for state in states]
        path, tool = (
            np.array([robot_io.kinematics.tool(q)[:3, 3] for q in qs]) for qs in (wanted, found)
        )
        misses = [
            np.linalg.norm(
                tool - np.transpose([np.interp(stamps - lag, stamps, axis) for axis in path.T]),
                axis=1,
            )
            for lag in LAGS_S
        ]
        best = int(np.argmin(np.mean(misses, axis=1)))
        return {"lag_s": float(LAGS_S[best]), "tracking_m": float(misses[best].max())}

    async def _hold(self, linear: float | None, angular: float, seconds: float) -> None:
        """Send a velocity for `seconds` of the robot's clock. If `linear` is None, only wait."""
        bus = self._bus
        until, stalled = bus.now() + seconds, asyncio.get_running_loop().time() + 30 * seconds
        while bus.now() < until:
            if asyncio.get_running_loop().time() > stalled:
                raise Failure(Code.TIMEOUT, "the robot's clock stands still")
            if linear is not None:
                self._commands.publish(Velocity(bus.now(), linear, angular))
            await asyncio.sleep(PERIOD_S)

    @contextlib.contextmanager
    def _recording(self, *topics: ports.Topic[Any]) -> Iterator[list[list[Any]]]:
        with contextlib.ExitStack() as stack:
            lists: list[list[Any]] = [[] for _ in topics]
            for topic, messages in zip(topics, lists, strict=True):
                stack.callback(self._bus.subscribe(topic, messages.append))
            yield lists
        for topic, messages in zip(topics, lists, strict=True):
            if len(messages) < 2:
                raise Failure(Code.HW_FAULT, f"nothing came on {topic.name}")


def _turned(read: list[Odometry]) -> tuple[Array, Array]:
    return np.array([each.stamp for each in read]), np.unwrap([each.pose.yaw for each in read])
