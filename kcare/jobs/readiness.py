"""Deciding whether a kcare robot is ready for a job, with the doctor's checks."""

import asyncio
import math
import time
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from kcare.doctor import machine, state
from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import percepts, ports
from kcare_core.comms.client import LOOK_TIMEOUT_S
from kcare_core.comms.connection import RobotConnection
from kcare_core.comms.views import Beliefs, RunState
from kcare_core.config.setup import Setup
from kcare_core.finding import Finding

AHEAD_S = 5.0
OVERRIDE_S = 30.0
"""How long jobs wait after someone has driven the robot, or it has asked a question."""


class Readiness:
    """A watch on a robot's state, which reports what keeps it from taking a job."""

    def __init__(self, link: RobotConnection, setup: Setup, scope: str) -> None:
        """Watch the robot on `link`. With no `scope` it is in lockstep, with no graph to survey."""
        self._link, self._setup, self._scope = link, setup, scope
        self._graph: m.GraphState | None = None
        self._safety: m.SafetyState | None = None
        self._run: RunState | None = None
        self._beliefs: Beliefs | None = None
        self._heard = self._driven = self._asked = -math.inf

    async def listen(self) -> None:
        await self._link.listen(ports.SAFETY_STATE, self._hear)
        await self._link.listen(ports.GRAPH_STATE, partial(setattr, self, "_graph"))
        await self._link.listen(ports.RUN_STATE, self._hear_run)
        await self._link.listen(ports.BELIEFS, partial(setattr, self, "_beliefs"))
        if not self._scope:  # In lockstep, time passes only while something is awaited.
            await self._link.next(ports.POSE)

    @property
    def beliefs(self) -> Beliefs:
        """The robot's latest beliefs. One from before its clock was set back counts as old."""
        believed, latest = self._beliefs or Beliefs((), ()), self._link.now() + AHEAD_S
        objects = (b if b.stamp <= latest else replace(b, stamp=-1.0) for b in believed.objects)
        return replace(believed, objects=tuple(objects))

    def hindrances(self) -> list[Finding]:
        """Return the errors that the robot's latest messages show, without asking it anything."""
        silent = self._scope and time.monotonic() - self._heard > ports.SILENCE_S
        if silent or not (self._safety and self._run and self._beliefs):
            return [Finding("error", "node", "the robot", "active", "silent", "run `kcare doctor`")]
        found = [*state.nodes(self._graph, self._scope), *state.safety(self._safety)]
        found.append(state.mode(self._safety, "error"))
        found.append(state.override(time.monotonic() - self._driven < OVERRIDE_S, "error"))
        if self._run.state in ("running", "paused") or time.monotonic() - self._asked < OVERRIDE_S:
            doing = self._run.instruction[:100]
            found.append(Finding("error", "busy", "agent", "no request", doing, "wait for it"))
        return errors(found)

    async def check(self) -> list[Finding]:
        """Return the errors of a full check, whose later parts run only if earlier ones pass."""
        if found := self.hindrances():
            return found
        found = errors(await asyncio.to_thread(self._off_the_graph))
        if self._scope:  # A survey is short, so one stall of the machine can spoil it.
            found += await self._survey() and await self._survey()
        return self.hindrances() or found or errors(await self._cameras())

    def _hear(self, safety: m.SafetyState) -> None:
        self._safety, self._heard = safety, time.monotonic()
        if state.driven(safety):
            self._driven = self._heard

    def _hear_run(self, run: RunState) -> None:
        self._run, self._asked = run, time.monotonic() if run.code is Code.CLARIFY else -math.inf

    def _off_the_graph(self) -> list[Finding]:
        from kcare.doctor.servers import servers

        # With another detector behind it, or a grammar, a server that is down blocks no job.
        alone = len(self._setup.robot.vision.detectors) == 1
        needed = (each for each in servers(self._setup) if each.code == "vision" and alone)
        return [*machine.disk(), *needed]

    async def _survey(self) -> list[Finding]:
        from kcare.doctor.graph import monitor_path
        from kcare.doctor.survey import survey
        from kcare.doctor.topics import topics

        found = await self._link.with_bus(lambda bus: survey(bus, self._setup))
        return errors([*topics(found), *monitor_path(found)])

    async def _cameras(self) -> list[Finding]:
        found, patience_s = [], LOOK_TIMEOUT_S + self._setup.robot.vision.patience_s
        for name, _ in self._setup.robot.cameras:
            call = partial(self._link.call, ports.LOOK, percepts.LookRequest(name), patience_s)
            try:
                (await call()).check()
            except Failure as failure:
                fix = "run `kcare doctor`"
                found.append(
                    Finding("error", "sensor", f"{name} camera", "a frame", failure.message, fix)
                )
        return found


def errors(findings: Iterable[Finding]) -> list[Finding]:
    return [each for each in findings if each.level == "error"]
