"""One run of the robot and its worker, from boot to a restart or a power cut."""

import asyncio
import contextlib
import os
from collections.abc import Callable
from functools import partial
from typing import Any

from kcare.jobs.robot_target import RobotTarget
from kcare.wiring.graph import ROBOT_NODES, NodeSpec
from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare.wiring.virtual_time import VirtualLoop
from kcare_core import storage
from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.connection import RobotConnection
from kcare_core.config.setup import Setup
from kcare_jobs.config import JobsConfig
from kcare_jobs.model import StoredJob
from kcare_jobs.store import queue
from kcare_jobs.store.database import JobStore
from kcare_jobs.store.transaction import Transaction
from kcare_jobs.worker.worker import Worker
from kcare_sim.actors.disturber import WAKING
from kcare_sim.hardware.battery import SimulatedBattery
from kcare_sim.scene.parts import body_name
from kcare_sim.simulator import Simulator

STEP_S, SETTLED_S, PATIENCE_S = 0.5, 3.0, 400.0
"""STEP_S is how often the robot is polled.

Time is skipped once the robot has charged for SETTLED_S, or stood idle for PATIENCE_S.
"""
SCOPE = "soak"


class Boot:
    """A lockstep robot with its job worker, continuing in the world of the simulator `after`."""

    simulator: Simulator
    battery: SimulatedBattery

    def __init__(self, setup: Setup, start_s: float, after: Simulator | None) -> None:
        nodes = [NodeSpec("simulator", partial(Simulator, after=after)), *ROBOT_NODES]

        def serve_until_closed(graph: Lockstep) -> Any:
            simulator = graph.components["simulator"]
            assert isinstance(simulator, Simulator)
            assert simulator.battery
            self._graph, self.simulator, self.battery = graph, simulator, simulator.battery
            return self.link.serve_until_closed(graph.bus)

        self.link = RobotConnection(
            lambda _: run_lockstep(setup, serve_until_closed, nodes, start_s, SCOPE), lockstep=True
        )
        self._setup, self._powered = setup, True

    async def run(self, until: float, cut: bool, midnight: Callable[[], None]) -> None:
        """Work on jobs up to the time `until`, and call `midnight` at the end of each day.

        With `cut`, the power fails once a job has the base moving after that time.
        """
        await self.link.open()
        self._store = JobStore("", self._clock)
        target = RobotTarget("robot", self.link, self._setup, "")
        await target.listen()
        working = asyncio.create_task(
            Worker(self._store, JobsConfig(version=1), target, lambda _: None).run()
        )
        try:
            await self._live(until, cut, midnight, working)
            if not cut:
                working.cancel()
                await asyncio.wait([working])
        finally:
            self._powered = False
            await self.link.close()

    def _clock(self) -> float:
        if not self._powered:
            raise Failure(Code.STORE_UNAVAILABLE, "there is no power")
        return self.link.now()

    async def _live(
        self, until: float, cut: bool, midnight: Callable[[], None], working: "asyncio.Task[None]"
    ) -> None:
        link, idle_s, charged_s = self.link, 0.0, 0.0
        while not working.done():
            await link.run_on_bus_thread(lambda: asyncio.sleep(STEP_S))
            now, (busy, due) = link.now(), await asyncio.to_thread(self._store.read, _agenda)
            driving = any(
                a.resource == "base"
                for a in self._graph.bus.latched[ports.SAFETY_STATE.name].authorities
            )
            if cut and now > until + 15 and busy and driving:
                return
            idle_s = 0.0 if busy or driving or due <= now else idle_s + STEP_S
            charged_s = idle_s and self.battery.docked and charged_s + STEP_S
            if charged_s < SETTLED_S and idle_s < PATIENCE_S:
                continue
            if now >= until + PATIENCE_S * cut:
                return
            day_ends = (now // 86_400 + 1) * 86_400
            then = min(due, day_ends, until if until > now else due)
            await link.run_on_bus_thread(partial(self._skip, then - now + 0.01))
            idle_s = charged_s = 0.0
            if then == day_ends:
                midnight()
        working.result()

    async def _skip(self, seconds: float) -> None:
        """Skip idle time, in which the person puts what they were given back where it came from."""
        simulator, loop = self.simulator, asyncio.get_running_loop()
        assert isinstance(loop, VirtualLoop)
        scene, first = simulator.scene, simulator.scene.model.qpos0
        for name in simulator.truth.things:
            joint = scene.model.joint(scene.model.body(body_name(name)).jntadr[0])
            scene.data.joint(joint.id).qpos = first[joint.qposadr[0] :][:7]
            scene.data.joint(joint.id).qvel = WAKING
        for person in simulator.people.values():
            person.let_go()
        loop.skip(seconds)
        age_files(seconds)
        await asyncio.sleep(1.0)


def age_files(seconds: float) -> None:
    """Make the stored files `seconds` older, since the file system's clock cannot be skipped."""
    for path in storage.folder().rglob("*"):
        with contextlib.suppress(FileNotFoundError):
            os.utime(path, (then := path.stat().st_mtime - seconds, then))


def _agenda(transaction: Transaction) -> tuple[bool, float]:
    """Return whether a job is ready or under way, and when the next routine is due."""
    column = transaction.jobs.c
    routines: list[StoredJob] = transaction.where(column.waits_for == "schedule")
    busy = queue.under_way(transaction) or transaction.where(column.waits_for == "robot")
    return bool(busy), min(routine.due or 0.0 for routine in routines)
