"""Perceive, plan, act and verify, until the goals hold or no repair is due."""

import asyncio
import contextlib
from collections.abc import Sequence

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms.atom_text import spell
from kcare_core.comms.planning import Plan
from kcare_core.tasks import Task, race
from robot_agent.execution.planner_client import PlannerClient
from robot_agent.execution.programs import Programs
from robot_agent.execution.step_executor import StepControl, StepExecutor
from robot_agent.symbolic.gate import unreached
from robot_agent.symbolic.tidying import with_tidying
from robot_agent.trace.faults import WAIT_S

MAX_RETRIES = 2
"""For each goal."""
MAX_STEPS_PER_GOAL, MAX_PROGRAM_STEPS = 20, 200
WORTH_RETRYING = (
    Code.ABSENT,
    Code.BLOCKED,
    Code.DROPPED,
    Code.GRASP_FAILED,
    Code.HW_FAULT,
    Code.PERCEPTION_UNAVAILABLE,
    Code.POLICY_FAILED,
    Code.TIMEOUT,
    Code.UNREACHABLE,
    Code.UNVERIFIED,
)


class ExecutionLoop:
    """Its methods raise Failure."""

    def __init__(self, actor: StepExecutor, thinker: PlannerClient) -> None:
        self._actor, self._thinker, self.programs = actor, thinker, Programs(actor)

    async def follow_program(self, program: str, goals: Sequence[m.Atom]) -> None:
        actor = self._actor
        actor.aim([goal for goal in goals if goal[0] != "told"], MAX_PROGRAM_STEPS)
        actor.pending = ()
        await self.programs.run(program, own=True)
        if actor.goals:
            raise Failure(Code.UNVERIFIED, f"the program ended without {spell(actor.goals[0])}")

    async def follow_plan(self, plan: Plan) -> None:
        actor, ajar = self._actor, {*self._actor.beliefs.ajar}
        try:
            await self.reach(with_tidying(actor.gate.site, actor.state(), plan.goals), plan)
        except Failure as failure:
            left_open = sorted(actor.beliefs.ajar - ajar)
            if left_open and failure.code in WORTH_RETRYING and ("hand_empty",) in actor.observed:
                first = actor.failure, actor.result  # The first cause is the one to tell.
                with contextlib.suppress(Failure):
                    await actor.observe()
                    await self.reach([("closed", place) for place in left_open])
                actor.failure, actor.result = first
            raise

    async def reach(self, goals: Sequence[m.Atom], plan: Plan | None = None) -> None:
        actor, retries = self._actor, 0
        actor.aim(goals, MAX_STEPS_PER_GOAL * len(goals))
        while left := len(actor.goals):
            if not plan:
                self._thinker.adopt(plan := await self._thinker.next(actor.goals, actor.state()))
            if not (plan.success and (plan.steps or plan.program)):
                raise Failure(Code.PRECONDITION, plan.message or "the planner gave no step")
            if wrote := plan.program:
                await self._run_written(wrote)
            plan = None if wrote else await self._step(plan)
            if actor.failure or (wrote and actor.goals):
                retries += 1
                await self._prepare_repair(retries)
            if len(actor.goals) < left:
                retries = 0

    async def _prepare_repair(self, retries: int) -> None:
        """By the fault that the trace names. Raises the step's Failure if no repair is due."""
        actor, fault = self._actor, self._actor.fault.fault
        if failure := actor.failure:
            mended = fault in ("front_shut", "plan_changed")
            worth = failure.code in WORTH_RETRYING and fault != "object_absent"
            if retries > MAX_RETRIES or not (mended or worth):
                raise failure
            actor.voice.say(actor.voice.words("retrying"))
            await asyncio.sleep(WAIT_S.get(fault, 0.0))
        elif retries >= MAX_RETRIES:
            self._thinker.give_up_model("the model's programs did not reach the goal")
        await actor.observe()

    async def _run_written(self, program: str) -> None:
        """A model's program. What is wrong with it goes to the trace, and so to the model."""
        actor = self._actor
        actor.failure = None
        try:
            await self.programs.run(program, own=False)
        except Failure as failure:
            if failure.code is Code.BUDGET_EXCEEDED:
                raise
            if failure is not actor.failure:
                actor.failure = None
                actor.result = actor.trace.add("result", failure.message, actor.decision)
        if not actor.goals:
            actor.failure = None

    async def _step(self, plan: Plan) -> Plan | None:
        """Gives the plan that was made meanwhile, if the step has left things as that assumed."""
        actor, thinker, levers, step = self._actor, self._thinker, StepControl(), plan.steps[0]
        if not plan.stepwise:
            actor.gate.check(plan.steps, actor.state(), actor.goals)
            await actor.act(step, levers)
            return None
        after = actor.gate.apply(step, actor.state())
        left = unreached(actor.goals, after)
        story = [*actor.trace.story(), f"{step.name} {step.inputs}: done"]
        ahead = Task(thinker.next(left, after, history=story, failed=False)) if left else None
        await race(actor.act(step, levers), self._wake(plan, levers))
        made = await ahead if ahead else Plan()
        if made.stepwise and made.steps and not actor.failure and actor.goals == left:
            with contextlib.suppress(Failure):
                actor.gate.admit(made.steps[0], actor.state(), left)
                thinker.adopt(made)
                return made
        return None

    async def _wake(self, plan: Plan, levers: StepControl) -> m.Observation:
        """For ever."""
        actor = self._actor
        while True:
            event, subject = await levers.events.get()
            if event in plan.wake_on and not levers.stop.is_set():
                told = f"{subject} {event} during {plan.steps[0].name}"
                if (await self._thinker.next(actor.goals, actor.state(), event=told)).steps:
                    levers.stop.set()
