"""`kcare bench reaction`: the reaction to a push, over the real graph."""

import asyncio
import math
from collections.abc import Callable
from statistics import median

import mujoco
import numpy as np

from kcare.wiring.connection import own_simulator, run_on_graph
from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Goal
from kcare_core.comms.client import Client
from kcare_core.comms.signals import Trajectory
from kcare_core.comms.simulated import Nudge, Snapshot
from kcare_core.config.setup import Setup
from kcare_core.geometry import rotation_z
from kcare_core.tasks import race, until
from kcare_lab.bench.disturbance.kinds import PUSH_M, sample_push
from kcare_lab.bench.disturbance.reaction import departure_s
from kcare_lab.bench.disturbance.suite import LAST_MOMENT_S, MOVED_M, NEVER_S, tray_task
from kcare_lab.bench.runner import Record, Suite
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.scene.build import build_scene
from kcare_sim.truth import Truth
from kcare_skills.body.arm import CLOSE_SPEED_M_S

PUSHES = 8
"""The pushes in an episode, at moments spread over the reach. Every second one undoes the last."""
WATCHED_S, SKILL_S = 1.5, 120.0


class ReactionSuite(Suite):
    """Measures in real time how soon the arm turns towards an object that is pushed."""

    episodes = 3
    parallel = False

    def episode(self, index: int) -> Record:
        setup = Setup(self.seeded(index))

        async def main(bus: Bus) -> Record:
            async with own_simulator(bus, setup):
                reactions = await _Probe(bus, setup).measure()
                harm = list((await bus.call(ports.JUDGE, m.Empty())).harm)
                return {"reactions": reactions, "harm": harm, "problem": "; ".join(harm)}

        return run_on_graph(main)

    def metrics(self, records: list[Record]) -> dict[str, float]:
        times = [each for record in records for each in record["reactions"]]
        return {
            "pushes": len(times),
            "reaction_s": round(median(times), 3),
            "harm_runs": sum(bool(record["harm"]) for record in records),
        }


class _Probe:
    """Runs the pushed reaches. Each is cancelled soon after its push, and the next starts there."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self._bus, self._robot, self._scene = bus, setup.robot, build_scene(setup)
        self._name, self._place, _ = tray_task(setup.site)
        self._rng = np.random.default_rng([setup.settings.seed, 5])
        self._truth, self._sent = Truth(self._scene, setup), list[Trajectory]()
        self._positions: list[tuple[float, ...]] = []
        """Samples of the object's position, as (stamp, x, y)."""
        bus.subscribe(ports.HARDWARE_TRAJECTORY, self._hear)
        bus.subscribe(ports.SNAPSHOT, self._mirror)

    async def measure(self) -> list[float]:
        (await Client(self._bus).run(ports.RUN_SKILL, m.Step("move", self._place), SKILL_S)).check()
        span_s, reactions = await self._calm_reach_s() - LAST_MOMENT_S, []
        moments = (self._rng.permutation(PUSHES) + self._rng.random(PUSHES)) / PUSHES * span_s
        for there, back in moments.reshape(-1, 2):
            heading, metres = sample_push(self._truth, self._rng, self._name, self._place, PUSH_M)
            reactions.append(await self._pushed_reach(there, heading, metres))
            reactions.append(await self._pushed_reach(back, heading + math.pi, metres))
        return reactions

    async def _calm_reach_s(self) -> float:
        """Return how long an undisturbed reach takes until the fingers pass the object's top."""
        goal, began = await self._reaching(), self._bus.now()
        await self._fingers_within(MOVED_M)
        took_s = self._bus.now() - began
        await _end(goal)
        return took_s

    async def _pushed_reach(self, delay_s: float, heading: float, metres: float) -> float:
        goal, way = await self._reaching(), rotation_z(heading)[:, 0]
        # This reach may be quicker than the calm one, and a push must come before the straddle.
        last_moment = self._fingers_within(MOVED_M + LAST_MOMENT_S * CLOSE_SPEED_M_S)
        await race(asyncio.sleep(delay_s), last_moment)
        del self._positions[:-1]
        nudge = Nudge(self._name, *(metres * way[:2]).tolist())
        outcome, _ = await asyncio.gather(
            self._bus.call(ports.NUDGE, nudge), asyncio.sleep(WATCHED_S)
        )
        stamps, x, y = np.transpose(self._positions)
        sent = list(self._sent)
        await _end(goal)
        outcome.check()
        moved = np.interp(MOVED_M, np.maximum.accumulate(np.hypot(x - x[0], y - y[0])), stamps)
        in_base = rotation_z(-true_pose(self._scene, self._robot).yaw) @ way
        return round(min(departure_s(self._robot, sent, float(moved), in_base), NEVER_S), 3)

    async def _fingers_within(self, metres: float) -> None:
        """Wait until the fingers are within `metres` of the object's top."""
        truth = self._truth
        tool = truth.data.body(self._robot.arm.tool_frame).xpos
        near = truth.size(self._name)[2] / 2 + metres
        await _until(lambda: math.dist(tool, truth.position(self._name)) < near)

    async def _reaching(self) -> Goal[m.Observation]:
        told: list[m.SkillProgress] = []
        goal = await self._bus.start(ports.RUN_SKILL, m.Step("pick", self._name), told.append)
        begun = _until(lambda: any(each.event == "reaching" for each in told))
        if ended := await race(begun, goal.result()):
            raise Failure(ended.code, f"a pick ended before its reach: {ended.message}")
        self._sent.clear()
        return goal

    def _hear(self, command: Trajectory) -> None:
        if command.names == self._robot.arm.joints:
            self._sent.append(command)

    def _mirror(self, snapshot: Snapshot) -> None:
        model, data = self._scene.model, self._scene.data
        data.qpos[:] = snapshot.positions[: model.nq]
        mujoco.mj_kinematics(model, data)
        self._positions.append((snapshot.stamp, *self._truth.position(self._name)[:2]))


async def _until(condition: Callable[[], bool]) -> None:
    if not await until(condition, SKILL_S):
        raise Failure(Code.TIMEOUT, "the reach did not go as far as it should")


async def _end(goal: Goal[m.Observation]) -> None:
    goal.cancel()
    await goal.result()
