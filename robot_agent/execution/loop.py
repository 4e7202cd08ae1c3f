"""The perceive, plan, act, verify loop, which runs until the goals hold or retries run out."""

import asyncio
import contextlib
from collections.abc import Sequence

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms.atom_text import spell
from kcare_core.comms.planning import Plan
from kcare_core.tasks import Task, race
from robot_agent.execution.planner_client import PlannerClient
from robot_agent.execution.programs import ProgramRunner
from robot_agent.execution.step_executor import StepControl, StepExecutor
from robot_agent.symbolic.gate import unreached
from robot_agent.symbolic.tidying import with_tidying
from robot_agent.trace.faults import WAIT_S

MAX_RETRIES = 2
"""How many times each goal is tried again after a failure."""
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
    """Follows plans and programs, and replans after failures. Its methods raise Failure."""

    def __init__(self, executor: StepExecutor, planner_client: PlannerClient) -> None:
        self._executor, self._planner_client, self.programs = (
            executor,
            planner_client,
            ProgramRunner(executor),
        )

    async def follow_program(self, program: str, goals: Sequence[m.Atom]) -> None:
        """Run a person's program, and check that it has reached the goals."""
        executor = self._executor
        executor.set_goals([goal for goal in goals if goal[0] != "told"], MAX_PROGRAM_STEPS)
        executor.pending = ()
        await self.programs.run(program, own=True)
        if executor.goals:
            raise Failure(Code.UNVERIFIED, f"the program ended without {spell(executor.goals[0])}")

    async def follow_plan(self, plan: Plan) -> None:
        """Reach a plan's goals and tidy up. After a failure, try to close what was opened."""
        executor, ajar = self._executor, {*self._executor.beliefs.ajar}
        try:
            await self.reach(with_tidying(executor.gate.site, executor.state(), plan.goals), plan)
        except Failure as failure:
            left_open = sorted(executor.beliefs.ajar - ajar)
            if (
                left_open
                and failure.code in WORTH_RETRYING
                and ("hand_empty",) in executor.observed
            ):
                # Report the original failure.
                first = executor.failure, executor.result, executor.goals, executor.doubt
                with contextlib.suppress(Failure):
                    await executor.observe()
                    await self.reach([("closed", place) for place in left_open])
                executor.failure, executor.result, executor.goals, executor.doubt = first
            raise

    async def reach(self, goals: Sequence[m.Atom], plan: Plan | None = None) -> None:
        """Plan and act until the goals have held in order, starting with `plan` if given."""
        executor, retries = self._executor, 0
        executor.set_goals(goals, MAX_STEPS_PER_GOAL * len(goals))
        while left := len(executor.goals):
            if not plan:
                self._planner_client.adopt(
                    plan := await self._planner_client.next(executor.goals, executor.state())
                )
            if not (plan.success and (plan.steps or plan.program)):
                raise Failure(Code.PRECONDITION, plan.message or "the planner gave no step")
            if wrote := plan.program:
                await self._run_written(wrote)
            plan = None if wrote else await self._step(plan)
            if executor.failure or (wrote and executor.goals):
                retries += 1
                await self._prepare_repair(retries)
            if len(executor.goals) < left:
                retries = 0

    async def _prepare_repair(self, retries: int) -> None:
        """Wait and observe before a retry, as the diagnosed fault calls for.

        Raises the step's Failure if no retry is due.
        """
        executor, fault = self._executor, self._executor.fault.fault
        if failure := executor.failure:
            mended = fault in ("front_shut", "plan_changed")
            worth = failure.code in WORTH_RETRYING and fault != "object_absent"
            worth &= not any(goal[0] in m.CHORES for goal in executor.goals)
            most = 1 if executor.doubt else MAX_RETRIES  # A person's word may help more.
            if retries > most or not (mended or worth):
                raise failure
            executor.announcer.say(executor.announcer.words("retrying"))
            await asyncio.sleep(WAIT_S.get(fault, 0.0))
        elif retries >= MAX_RETRIES:
            self._planner_client.give_up_model("the model's programs did not reach the goal")
        await executor.observe()

    async def _run_written(self, program: str) -> None:
        """Run a model's program. Its errors go to the trace, and from there to the model."""
        executor = self._executor
        executor.failure = None
        try:
            await self.programs.run(program, own=False)
        except Failure as failure:
            if failure.code is Code.BUDGET_EXCEEDED:
                raise
            if failure is not executor.failure:
                executor.failure = None
                executor.result = executor.trace.add("result", failure.message, executor.decision)
        if not executor.goals:
            executor.failure = None

    async def _step(self, plan: Plan) -> Plan | None:
        """Run a plan's first step, and return any plan made meanwhile that is still valid."""
        executor, planner_client, step_control, step = (
            self._executor,
            self._planner_client,
            StepControl(),
            plan.steps[0],
        )
        if not plan.stepwise:
            executor.gate.check(plan.steps, executor.state(), executor.goals)
            await executor.act(step, step_control)
            return None
        after = executor.gate.apply(step, executor.state())
        left = unreached(executor.goals, after)
        history_lines = [*executor.trace.history_lines(), f"{step.name} {step.inputs}: done"]
        ahead = (
            Task(planner_client.next(left, after, history=history_lines, failed=False))
            if left
            else None
        )
        await race(executor.act(step, step_control), self._replan_on_events(plan, step_control))
        made = await ahead if ahead else Plan()
        if made.stepwise and made.steps and not executor.failure and executor.goals == left:
            with contextlib.suppress(Failure):
                executor.gate.admit(made.steps[0], executor.state(), left)
                planner_client.adopt(made)
                return made
        return None

    async def _replan_on_events(self, plan: Plan, step_control: StepControl) -> m.Observation:
        """Consult the planner at each event it asked for, and stop the step if it replans.

        It runs until it is cancelled.
        """
        executor = self._executor
        while True:
            event, subject = await step_control.events.get()
            if event in plan.wake_on and not step_control.stop.is_set():
                told = f"{subject} {event} during {plan.steps[0].name}"
                if (
                    await self._planner_client.next(executor.goals, executor.state(), event=told)
                ).steps:
                    step_control.stop.set()
