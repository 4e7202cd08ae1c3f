"""The episodes and metrics of the latency benchmark."""

import asyncio
import json
import os
import signal
import tempfile
from functools import partial
from typing import Any

import numpy as np

from kcare.wiring.connection import GraphView, own_simulator, run_on_graph
from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import Client
from kcare_core.config.setup import Setup
from kcare_core.tasks import until
from kcare_core.world.sensors import SensorState
from kcare_lab.bench.household import household_tasks
from kcare_lab.bench.latency import bare, rest, timed
from kcare_lab.bench.latency.delays import READY_S, DelayProbe, JointTap
from kcare_lab.bench.latency.roles import role_process
from kcare_lab.bench.runner import Record, Suite

COMMANDS, STOPS = 400, 100
SKILL_S = 300.0
FAULTS = (signal.SIGKILL, signal.SIGSTOP) * 2


class LatencySuite(Suite):
    """Starts a graph and takes every measurement in each episode, then pools the samples."""

    episodes = 3
    parallel = False

    def episode(self, index: int) -> Record:
        setup = Setup(self.seeded(index))

        async def main(bus: Bus) -> Record:
            async with own_simulator(bus, setup, {ports.STOP.node: timed.__name__}) as view:
                return await _Probe(bus, view, setup).measure()

        # The benchmark's stops must not outlive it.
        with tempfile.TemporaryDirectory() as os.environ["KCARE_HOME"]:
            return run_on_graph(main)

    def metrics(self, records: list[Record]) -> dict[str, float]:
        def pooled(key: str) -> list[Any]:
            return [sample for record in records for sample in record[key]]

        percentiles = {
            "relay": (50, 99),
            "mux": (50, 99),
            "joint_furniture": (50, 99),
            "joint_person": (50, 99),
            "check": (99,),
            "slice": (99,),
            "command_check": (50, 99),
            "service": (99,),
            "estop": (99,),
            "estop_flood": (99,),
        }
        metrics = {
            f"{key}_p{rank}_ms": round(1e3 * float(np.percentile(pooled(key), rank)), 3)
            for key, ranks in percentiles.items()
            for rank in ranks
            if pooled(key)
        }
        metrics["mux_lost"] = COMMANDS * len(records) - len(pooled("mux"))
        for key in ("fault", "base_fault", "monitor_fault", "base_monitor_fault"):
            worst = np.max(pooled(key), axis=0).round(3).tolist()
            metrics[f"{key}_rest_s"], metrics[f"{key}_travel_m"] = worst
        return metrics


class _Probe:
    def __init__(self, bus: Bus, view: GraphView, setup: Setup) -> None:
        self._bus, self._view, self._site, self._robot = bus, view, setup.site, setup.robot
        self._rng, self._record = np.random.default_rng(setup.settings.seed), Record()

    async def measure(self) -> Record:
        await self._delays()
        await self._arm_faults()
        await self._base_faults()
        await self._fetch()
        return self._record

    async def _delays(self) -> None:
        """Time commands and stops, alternating monitor and baseline so that both meet one load."""
        lines = {"mux": DelayProbe(self._bus), "relay": DelayProbe(self._bus, bare.PREFIX)}
        with role_process("bare"):
            for line in reversed(lines.values()):
                await line.start_turning()
            for _ in range(COMMANDS):
                for key, line in lines.items():
                    await self._pause()
                    self._note(key, *filter(None, [await line.relay()]))
            for _ in range(STOPS):
                self._note("service", await lines["relay"].stop())
                self._note("estop", await lines["mux"].stop())
        with role_process("flood", str(self._robot.path)):
            await self._flooded()
            for _ in range(STOPS):
                await asyncio.sleep(self._rng.uniform(0.05, 0.3))
                self._note("estop_flood", await lines["mux"].stop())
        # The flood's last goal outlives it, and would keep the arm.
        await lines["mux"].stop()
        for line in lines.values():
            line.close()

    async def _flooded(self) -> None:
        heard: list[object] = []
        end = self._bus.subscribe(ports.CMD_VEL, heard.append)
        flooded = await until(lambda: bool(heard), READY_S)
        end()
        if not flooded:
            raise Failure(Code.TIMEOUT, "the flood did not begin")

    async def _arm_faults(self) -> None:
        for number in FAULTS:
            with role_process("swing", str(self._robot.path)) as commander:
                fault = partial(commander.send_signal, number)
                self._note("fault", await rest.tool_stopping(self._bus, self._robot, fault))
        with role_process("swing", str(self._robot.path)):
            fault = self._fault(ports.STOP.node, signal.SIGKILL)
            self._note("monitor_fault", await rest.tool_stopping(self._bus, self._robot, fault))
        await self._recovered()

    async def _base_faults(self) -> None:
        faults = [
            ("base_fault", ports.NAVIGATE.node, signal.SIGKILL),
            ("base_fault", ports.NAVIGATE.node, signal.SIGSTOP),
            ("base_monitor_fault", ports.STOP.node, signal.SIGKILL),
        ]
        for key, node, number in faults:
            world = SensorState(self._bus)
            here = (await world.poses.fresh()).pose[:2]
            world.close()
            far = max(self._site.places, key=lambda n: self._site.box(n).footprint_distance(here))
            moving = asyncio.create_task(self._skill("move", far))
            fault = self._fault(node, number)
            self._note(key, await rest.base_stopping(self._bus, self._robot, fault))
            await moving
            await self._recovered()

    async def _fetch(self) -> None:
        """Measure the cost of the monitor's checks and the arm's delays during a real fetch."""
        listed = household_tasks(self._site, 0)
        _, name, to = min(
            listed, key=lambda household_task: household_task.goal[0] != "delivered"
        ).goal
        await self._bus.call(timed.COSTS, m.Empty())
        for before, step, key in (
            (("find", name), ("pick", name), "joint_furniture"),
            (("move", to), ("place", to), "joint_person"),
        ):
            (await self._skill(*before)).check()
            tap = JointTap(self._bus, self._robot.arm.joints)
            (await self._skill(*step)).check()
            self._note(key, *tap.close())
        costs = json.loads((await self._bus.call(timed.COSTS, m.Empty())).message)
        self._note("check", *costs["tick"])
        self._note("slice", *costs["slice"])
        self._note("command_check", *costs["command"])

    async def _skill(self, name: str, inputs: str) -> m.Outcome:
        return await Client(self._bus).run(ports.RUN_SKILL, m.Step(name, inputs), SKILL_S)

    def _fault(self, node: str, number: int) -> "partial[None]":
        assert self._view.state
        return partial(
            os.kill, next(n.pid for n in self._view.state.nodes if n.node == node), number
        )

    async def _recovered(self) -> None:
        def active() -> bool:
            return (
                all(node.state == "active" for node in self._view.state.nodes)
                if self._view.state
                else False
            )

        await until(lambda: not active(), 2 * ports.SILENCE_S)
        if not await until(active, READY_S):
            raise Failure(Code.NODE_LOST, "the graph did not come back")

    async def _pause(self) -> None:
        await asyncio.sleep(self._rng.uniform(0.005, 0.015))

    def _note(self, key: str, *samples: Any) -> None:
        self._record.setdefault(key, []).extend(np.round(samples, 6).tolist())
