"""Delays in seconds from a command, or a call to stop, to its effect on the drivers' topic."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import Client
from kcare_core.comms.signals import Trajectory, Velocity

TURN_RAD_S, MARK_RAD_S = 0.02, 1e-7
"""TURN_RAD_S is a slow turn, so that every check runs. MARK_RAD_S tells the commands apart."""
LOST_S, READY_S = 0.5, 30.0


class DelayProbe:
    """Times teleop to `hardware/cmd_vel` through the monitor or, with a prefix, the baseline."""

    def __init__(self, bus: Bus, prefix: str = "") -> None:
        teleop, hardware = ports.CMD_VEL_TELEOP, ports.HARDWARE_VELOCITY
        self._bus, self._stop = bus, replace(ports.STOP, name=prefix + ports.STOP.name)
        self._commands = bus.publisher(replace(teleop, name=prefix + teleop.name))
        self._wanted: Callable[[Velocity], bool] = bool
        self._seen: asyncio.Future[float] = asyncio.Future()
        self._marks = 0
        self.close = bus.subscribe(replace(hardware, name=prefix + hardware.name), self._read)

    async def relay(self) -> float | None:
        """Send one command and return its delay, or None if it never came out."""
        self._marks += 1
        turn = TURN_RAD_S + MARK_RAD_S * (self._marks % 100)
        began = self._expect(lambda velocity: velocity.angular == turn)
        self._commands.publish(Velocity(self._bus.now(), 0.0, turn))
        return await self._since(began)

    async def start_turning(self) -> None:
        """Send turn commands until one comes through. Raises Failure if none does."""
        deadline = self._bus.now() + READY_S
        while self._bus.now() < deadline:
            self._commands.publish(Velocity(self._bus.now(), 0.0, 0.0))
            for _ in range(3):
                await asyncio.sleep(0.02)
                if await self.relay():
                    return
        raise Failure(Code.TIMEOUT, f"{self._stop.name}: no command came through")

    async def stop(self, by: Callable[[], Awaitable[None]] | None = None) -> float:
        """Stop the turning base, reset, and return the delay. `by` replaces the stop service."""
        await self.start_turning()
        began = self._expect(lambda velocity: velocity.angular == 0)
        if by:
            await by()
        else:
            (await self._bus.call(self._stop, m.Empty())).check()
        delay = await self._since(began) or LOST_S
        if self._stop == ports.STOP:
            (await Client(self._bus).reset()).check()
        return delay

    def _expect(self, wanted: Callable[[Velocity], bool]) -> float:
        self._wanted, self._seen = wanted, asyncio.Future()
        return time.perf_counter()

    async def _since(self, began: float) -> float | None:
        done, _ = await asyncio.wait([self._seen], timeout=LOST_S)
        return self._seen.result() - began if done else None

    def _read(self, velocity: Velocity) -> None:
        if not self._seen.done() and self._wanted(velocity):
            self._seen.set_result(time.perf_counter())


class JointTap:
    """Records the arm's commands and outputs. A command's stamp is when its sender began on it."""

    def __init__(self, bus: Bus, names: tuple[str, ...]) -> None:
        self._bus, self._names = bus, names
        self._sent: list[float] = []
        self._out: list[tuple[float, float]] = []
        self._ends = (
            bus.subscribe(ports.JOINT_COMMAND, self._command),
            bus.subscribe(ports.HARDWARE_TRAJECTORY, self._output),
        )

    def close(self) -> list[float]:
        """Stop listening, and return the delay of each command that led to an output."""
        for end in self._ends:
            end()
        stamps, arrivals = np.reshape(self._out, (-1, 2)).T
        firsts = np.searchsorted(stamps, self._sent)
        pairs = zip(self._sent, firsts, [*firsts[1:], len(stamps)], strict=False)
        return [float(arrivals[first] - sent) for sent, first, later in pairs if first < later]

    def _command(self, command: m.JointCommand) -> None:
        if command.segment.names == self._names:
            self._sent.append(command.segment.stamp)

    def _output(self, trajectory: Trajectory) -> None:
        if trajectory.names == self._names:
            self._out.append((trajectory.stamp, self._bus.now()))
