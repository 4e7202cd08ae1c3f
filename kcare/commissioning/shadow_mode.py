"""Watching a robot in shadow mode: each plan, and what the monitor makes of each command."""

from collections.abc import Callable
from typing import Any

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, next_on
from kcare_core.comms.client import GOAL_TIMEOUT_S, Client
from kcare_core.comms.tracing import TraceEvent
from kcare_core.comms.views import RunState
from kcare_core.tasks import until

WAKING_S = 5.0


class ShadowLog:
    """A timed log of the plans, verdicts and warnings of a robot in shadow mode."""

    def __init__(self, bus: Bus, tell: Callable[[str], None]) -> None:
        self._bus, self._tell, self._began = bus, tell, bus.now()
        self.verdicts: list[dict[str, Any]] = []
        self.plans: dict[str, list[str]] = {}
        """The latest steps of each run, by run id."""
        self._state: m.SafetyState | None = None

    async def begin(self) -> None:
        """Start listening. Raises Failure unless the monitor says that it is in shadow mode."""
        if (mode := (await next_on(self._bus, ports.SAFETY_STATE)).mode) != "shadow":
            fix = "start it with `--mode shadow` or `mode:=shadow`"
            raise Failure(Code.PRECONDITION, f"the robot is in {mode} mode, and would move; {fix}")
        self._bus.subscribe(ports.VERDICTS, self._judged)
        self._bus.subscribe(ports.SAFETY_STATE, self._sensed)
        self._bus.subscribe(ports.RUN_STATE, self._planned)

    async def ask(self, request: str) -> m.TaskResult:
        """Run a request, after a short wait for the monitor's warnings to clear."""
        await until(lambda: bool(self._state and not self._state.warnings), WAKING_S)
        return await Client(self._bus).run(ports.RUN_TASK, m.Task(request), GOAL_TIMEOUT_S)

    def _judged(self, event: TraceEvent) -> None:
        self._note(event.fault, f"{event.node}: {event.text}")

    def _sensed(self, state: m.SafetyState) -> None:
        before, self._state = self._state, state
        told = {_kind(text) for text in (*before.warnings, before.reason)} if before else set()
        for text in filter(None, (*state.warnings, state.reason * (state.code is Code.ESTOP))):
            if _kind(text) not in told:
                self._note("warning", text)

    def _planned(self, run: RunState) -> None:
        steps = [f"{step.name} {step.inputs}".strip() for step in run.steps]
        if steps and run.state != "ended" and self.plans.get(run.run_id) != steps:
            self.plans[run.run_id] = steps
            self._show("plan", f"{run.instruction}: {'; '.join(steps)}")

    def _note(self, verdict: str, text: str) -> None:
        at_s = round(self._bus.now() - self._began, 2)
        self.verdicts.append({"at_s": at_s, "verdict": verdict, "text": text})
        self._show(verdict, text)

    def _show(self, kind: str, text: str) -> None:
        self._tell(f"{self._bus.now() - self._began:7.1f} s  {kind:8}{text}")


def _kind(text: str) -> str:
    return "".join(c for c in text if not c.isdigit())
