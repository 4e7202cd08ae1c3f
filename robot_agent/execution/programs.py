"""Running a program. Its skill calls go through the step executor, like any other step."""

import asyncio
import json
from functools import partial
from typing import Any

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.home.unlisted import is_object
from kcare_core.tasks import Task, race
from robot_agent.execution.sandbox import Sandbox, check_program
from robot_agent.execution.step_executor import StepControl, StepExecutor

TURN_S = 0.005
MAX_VERSIONS, MAX_WAIT_S = 50, 600.0


class ProgramRunner:
    """Runs a program in the sandbox, serves its calls, and lets it be replaced meanwhile."""

    def __init__(self, executor: StepExecutor) -> None:
        self._executor, self._versions, self._count = executor, list[str](), 0
        self._replaced, self._step_control = asyncio.Event(), StepControl()
        self._step: Task[m.Observation] | None = None
        self._own = self.running = False

    async def replace(self, source: str) -> None:
        """Replace the running program. The step under way finishes before the new one begins."""
        check_program(source)
        self._change([*self._versions, source])

    async def rollback(self, _: str) -> None:
        """Replace the running program with its previous version."""
        if self.running and len(self._versions) < 2:
            raise Failure(Code.BAD_INPUT, "this program has no earlier version")
        self._change(self._versions[:-1])

    def _change(self, versions: list[str]) -> None:
        if not self.running or self._count >= MAX_VERSIONS:
            raise Failure(
                Code.BAD_INPUT, f"no program is running, or it has had {MAX_VERSIONS} versions"
            )
        self._versions = versions
        self._replaced.set()

    async def run(self, source: str, own: bool) -> None:
        """Run a program to its end. Raises Failure.

        A person's `own` program may also use the skills that plans cannot.
        """
        self._versions.append(source)
        self._own, self.running = own, True
        try:
            while not await self._run_version():
                pass
        finally:
            self.running = False

    async def _run_version(self) -> bool:
        """Run the latest version, and return whether it ended without being replaced."""
        executor, sandbox, source = self._executor, Sandbox(), self._versions[-1]
        offload, self._count = executor.bus.offload, self._count + 1
        self._replaced.clear()
        executor.decision = executor.trace.add(
            "program", source, executor.decision, subject=str(self._count)
        )
        try:
            call = await offload(partial(sandbox.start, source, executor.gate.skills), TURN_S)
            while call is not None and (self._step or self._wanted()):
                call = await offload(partial(sandbox.resume, await self._serve(call)), TURN_S)
        except Failure as failure:
            last = executor.failure
            if not self._replaced.is_set():
                raise last if last and last.message[:400] in failure.message else failure from None
        finally:
            if step := self._step:  # A handler has raised.
                self._step = None
                await step.cancel_and_wait()
            await offload(sandbox.close, 0.0)
        return not self._replaced.is_set()

    def _wanted(self) -> bool:
        """Return whether to go on. A model's program stops at its goals, lest it undo them."""
        return not self._replaced.is_set() and (self._own or bool(self._executor.goals))

    async def _serve(self, call: tuple[Any, ...]) -> object:
        executor = self._executor
        match call:
            case ("start", str(name), list(values), dict(named)) if name in executor.gate.skills:
                if self._step:
                    raise Failure(Code.BAD_INPUT, f"a handler cannot start {name} beside a skill")
                step = m.Step(name, executor.gate.skills[name].spell(values, named))
                self._step_control = StepControl()
                self._step = Task(executor.act(step, self._step_control, self._own))
                return await self._next()
            case ("next",) if self._step:
                return await self._next()
            case ("cancel",):
                self._step_control.stop.set()
            case ("holds", *atom) if all(isinstance(part, str) for part in atom):
                return tuple(atom) in executor.state()
            case ("where", str(name)) if is_object(executor.gate.site, name):
                return executor.beliefs.place_of(name)
            case ("say", text):
                executor.announcer.say(str(text)[:500])
            case ("wait", int(seconds) | float(seconds)) if 0 <= seconds <= MAX_WAIT_S:
                await race(asyncio.sleep(seconds, True), self._replaced.wait())
            case _:
                raise Failure(Code.BAD_INPUT, f"the program made a wrong call: {str(call)[:200]}")
        return None

    async def _next(self) -> dict[str, Any]:
        """Wait for and return the running skill's next event, or else its result."""
        step, events = self._step, self._step_control.events
        assert step
        while events.empty() and step.state in ("running", "paused", "cancelling"):
            await asyncio.sleep(TURN_S * 4)
        if not events.empty():
            return dict(zip(("event", "subject"), events.get_nowait(), strict=True))
        self._step, result = None, await step
        if not result.success:
            await self._executor.observe()
        data = json.loads(result.data or "{}")
        return {"code": result.code.value, "message": result.message, "data": data}
