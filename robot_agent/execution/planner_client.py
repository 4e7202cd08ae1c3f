"""The agent's client of the planner node."""

from collections.abc import Sequence
from typing import Any

from kcare_core.comms import ports
from kcare_core.comms.atom_text import spell
from kcare_core.comms.client import PLAN_TIMEOUT_S
from kcare_core.comms.messages import Atom
from kcare_core.comms.planning import Plan, PlanRequest
from kcare_core.comms.tracing import TraceEvent
from kcare_core.config.setup import Settings
from robot_agent.context import TOKEN_BUDGET, Context
from robot_agent.execution.step_executor import StepExecutor
from robot_agent.execution.visual_verifier import VisualVerifier
from robot_agent.memory.conversation import Conversation
from robot_agent.symbolic.gate import State


class PlannerClient:
    """Calls the planner for one run, and counts the model calls and tokens used."""

    def __init__(
        self,
        settings: Settings,
        executor: StepExecutor,
        verifier: VisualVerifier,
        conversation: Conversation,
    ) -> None:
        self._executor, self._verifier, self._conversation = executor, verifier, conversation
        # Allow for two model calls, as the model may still be busy with an abandoned one.
        self._timeout_s = PLAN_TIMEOUT_S + 2 * settings.llm_timeout_s * bool(settings.llm_url)
        self.declarations, self.llm_calls, self._tokens = "", 0, 0
        self.notice = ""
        """Why the offline planner has taken over, if it has."""

    async def read(self, instruction: str, language: str, offline: bool = False) -> Plan:
        """Ask the planner to turn an instruction into goals and a first plan."""
        context = self._conversation.context(self._executor.bus.now())
        return await self._ask(
            instruction, (), self._executor.state(), context, language=language, offline=offline
        )

    async def next(self, goals: Sequence[Atom], state: State, **more: Any) -> Plan:
        """Ask the planner for steps from `state` to `goals`. `more` overrides context fields."""
        executor = self._executor
        context = Context(
            history=executor.trace.history_lines(),
            failed=bool(executor.failure),
            pending=list(executor.pending),
        )
        return await self._ask("", tuple(goals), state, context, **more)

    def adopt(self, plan: Plan) -> None:
        """Make a plan's steps the pending ones, and trace it unless it only continues the last."""
        executor = self._executor
        if executor.failure or plan.llm_calls or plan.steps != executor.pending or not plan.steps:
            goals, steps = map(spell, plan.goals), (f"{s.name} {s.inputs}" for s in plan.steps)
            text = plan.message or f"{', '.join(goals)}: {'; '.join(steps) or 'no steps'}"
            inputs = executor.inputs([name for goal in plan.goals for name in goal])
            fields = {"node": "planner", "code": plan.code.value, "inputs": inputs}
            executor.decision = executor.trace.add("plan", text, executor.result, **fields)
        executor.pending = plan.steps

    def give_up_model(self, why: str) -> None:
        """Use the offline planner for the rest of the run, and record why."""
        if not self.notice:
            self.notice = why
            self._executor.diagnosis.hear(
                TraceEvent(self._executor.bus.now(), "planner", "model_down", why)
            )

    async def _ask(
        self, instruction: str, goals: tuple[Atom, ...], state: State, context: Context, **more: Any
    ) -> Plan:
        more |= {
            "offline": more.get("offline") or bool(self.notice),
            "tokens_left": TOKEN_BUDGET - self._tokens,
            "lessons": self._conversation.lessons(),
        }
        told, jpeg = (
            context.model_copy(update=more).model_dump_json(),
            await self._verifier.for_model(),
        )
        request = PlanRequest(
            instruction, goals, tuple(sorted(state)), self.declarations, told, jpeg
        )
        plan = await self._executor.bus.call(ports.PLAN, request, self._timeout_s)
        self.llm_calls, self._tokens = self.llm_calls + plan.llm_calls, self._tokens + plan.tokens
        if plan.notice:
            self.give_up_model(plan.notice)
        return plan
