"""The skills node. Skills and their verifiers run here, one at a time."""

import asyncio
import json
import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from kcare_core import tasks
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.atom_text import say
from kcare_core.comms.bus import Bus, Component
from kcare_core.comms.goal_arbiter import GoalArbiter
from kcare_core.config.setup import Setup
from kcare_core.declaration import MAX_SAID, dump_declarations
from kcare_core.text.names import fold
from kcare_core.world.battery import IDLE_SKILLS
from kcare_skills.body.body import Body
from kcare_skills.manipulation.grasping import GraspStrategy
from kcare_skills.medicine.orders import execute_order
from kcare_skills.perception.hindrances import Hindered, with_hindrance
from kcare_skills.perception.identification import InDoubt
from kcare_skills.registry import declarations, skill_named
from kcare_skills.skill import Skill

if TYPE_CHECKING:
    from kcare_skills.policies.harness import Harness

Report = Callable[[m.SkillProgress], None]

IDLE_S = 0.9
"""The gap between skills after which the robot counts as idle. A request's steps come sooner."""


class SkillServer(Component):
    """The node that runs skills and reports what the robot observes."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self.body, self._arbiter = Body(bus, setup), GoalArbiter(bus, ports.SKILL_CONTROL)
        self._ended = -math.inf
        self.harness: Harness | None = None
        """The harness that routes picks among several policies, if any are configured."""
        if setup.policies:
            from kcare_skills.policies import harness  # It needs an optional extra.

            self.harness = harness.Harness(self.body, setup)
        try:
            own = [skill_named(name).declaration.name for name in setup.settings.skill_actions]
        except Failure as failure:
            raise ConfigError(f"skill_actions: {failure}") from None
        bus.serve_action(ports.RUN_SKILL, self._run)
        for name in dict.fromkeys(own):
            bus.serve_action(ports.skill_action(name), partial(self._run_as, name))
        bus.serve(ports.LIST_SKILLS, self._list)
        bus.serve(ports.OBSERVE, self._observe)
        bus.serve(ports.MEDICINE, partial(execute_order, self.body.dispensary))
        self._calls = 0

    async def run(self) -> None:
        body = self.body

        def empty_and_idle() -> bool:
            state = body.safety.state
            return not (self._calls or state.load_size or state.code is Code.NODE_LOST)

        with closing(body.alerts):
            await body.dispensary.watch(empty_and_idle)

    def _list(self, _: m.Empty) -> m.Catalogue:
        return m.Catalogue(declarations=dump_declarations(declarations()))

    async def _observe(self, request: m.ObserveRequest) -> m.Observation:
        async def work() -> m.Observation:
            await self.body.world.ready()
            self.body.dispensary.settle(bool(await self.body.sense_load()))
            return m.Observation(observed=self.body.state())

        return await self._arbiter.take("a request", request.priority, work)

    async def _hear(self, text: str) -> None:
        """Record that a person says they have the offered load. Any text insists on a release."""
        if not self.body.awaits_confirmation:
            raise Failure(Code.PRECONDITION, "nothing is being held out")
        self.body.confirmation = self.body.bus.now(), bool(text)

    async def _hold(self, _: str) -> None:
        """Let go of an offered load only once the person says that they have it."""
        self.body.needs_confirmation = self.body.awaits_confirmation

    async def _answer(self, text: str) -> None:
        if self.body.answers is None:
            raise Failure(Code.PRECONDITION, "nobody has been asked anything")
        self.body.answers.append(text[:MAX_SAID])

    async def _run_as(self, name: str, step: m.Step, report: Report) -> m.Observation:
        if step.name and fold(step.name) != fold(name):
            raise Failure(Code.BAD_INPUT, f"skills/{name} runs only {name}; use skills/run")
        return await self._run(replace(step, name=name), report)

    async def _run(self, step: m.Step, report: Report) -> m.Observation:
        call = _Call(self.body, self.harness, step, report)
        await self.body.safety.admit()
        call.since = self.body.safety.now()
        self.body.head.floor_unseen |= call.since - self._ended > IDLE_S
        revisions = {"update": call.revise, "release": self._hear, "hold": self._hold}
        revisions["answer"] = self._answer
        yields = call.name in IDLE_SKILLS
        self._calls += 1
        try:
            return await self._arbiter.take(
                call.name, step.priority, call.work, revisions, yields=yields
            )
        except Failure as failure:
            done = call.skill.done if call.skill else ()
            data = failure.data if isinstance(failure, InDoubt | Hindered) else ""
            return m.Observation(
                code=failure.code, message=failure.message, observed=done, data=data
            )
        finally:
            self._ended, self._calls = self.body.bus.now(), self._calls - 1


class _Call:
    """One goal to run a skill. An update ends the skill, and restarts it from rest."""

    def __init__(
        self, body: Body, strategy: GraspStrategy | None, step: m.Step, report: Report
    ) -> None:
        self._body, self._kind, self._report = body, skill_named(step.name), report
        self._declared, self.name = self._kind.declaration, self._kind.declaration.name
        self._inputs = self._declared.bind(step.inputs, body.site)
        self._revised, self._phase, self.since = asyncio.Event(), "", body.bus.now()
        self._followed, self._strategy = step.followed, strategy
        self.skill: Skill | None = None

    async def revise(self, inputs: str) -> None:
        self._inputs = self._declared.bind(inputs, self._body.site)
        self._revised.set()

    async def work(self) -> m.Observation:
        for event in tasks.EVENTS:
            tasks.on(event, partial(self._tell_of, event))
        return await tasks.restarting(self._attempt, self._revised)

    async def _attempt(self) -> m.Observation:
        body = self._body
        self.skill = skill = self._kind(body, self._inputs, self._tell)
        skill.followed, skill.grasp_strategy = self._followed, self._strategy
        try:
            await body.world.ready()
            if body.dispensary.carried:
                body.dispensary.settle(bool(await body.sense_load()))
                body.dispensary.check_skill(self.name, self._inputs)
            watched = tasks.race(
                self._perform(skill), body.watch(), body.safety.interruption(self.since)
            )
            observed = await tasks.within(watched, self._declared.timeout_s, self.name)
            return m.Observation(
                observed=tuple(dict.fromkeys((*observed, *body.state()))),
                message=skill.answer or ", ".join(map(say, observed)) or f"{self.name} is done",
                data=json.dumps(skill.data, ensure_ascii=False) if skill.data else "",
            )
        finally:
            body.reset_seats()
            await body.world.until_rest()

    async def _perform(self, skill: Skill) -> tuple[m.Atom, ...]:
        self._body.bound_for = self._body.bound_for[:0]
        try:
            return await skill.perform()
        except Failure as failure:
            if isinstance(failure, Hindered) or failure.code not in (
                Code.BLOCKED,
                Code.UNREACHABLE,
            ):
                raise
            raise await with_hindrance(self._body, failure) from None

    def _tell(self, phase: str) -> None:
        self._phase = phase
        self._report(m.SkillProgress(phase))

    def _tell_of(self, event: str, subject: str) -> None:
        self._report(m.SkillProgress(self._phase, event, subject))
