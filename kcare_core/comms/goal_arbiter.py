"""One goal at a time for an action server: `busy`, preemption and the control service."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms.bus import GOAL_ID, Bus, Value
from kcare_core.comms.ports import Service
from kcare_core.tasks import Task
from kcare_core.text.names import choices

MAX_PRIORITY, LONGEST_LEASE_S = 99, 3600.0
VERBS = (
    "update",
    "pause",
    "resume",
    "cancel",
    "program",
    "rollback",
    "renew",
    "release",
    "hold",
    "answer",
)
Revisions = Mapping[str, Callable[[str], Awaitable[None]]]
"""The handlers that revise a running goal, by verb. Each takes the control request's text."""


@dataclass
class _ActiveGoal:
    goal_id: str
    title: str
    priority: int
    revisions: Revisions
    lease_s: float
    yields: bool
    lease_timer: asyncio.TimerHandle | None = None
    task: Task[Any] | None = None
    ending: Failure | None = None


class GoalArbiter:
    """Runs one goal at a time by priority, and serves the requests that control it."""

    def __init__(
        self,
        bus: Bus,
        control: Service[m.Control, m.Outcome],
        hear: Callable[[str], Awaitable[object]] | None = None,
        on_pause: Callable[[bool], None] = lambda paused: None,
    ) -> None:
        """Serve the `control` service.

        `hear` gets the text of every update before the goal does, and the text of the verb `hear`.
        """
        self._hear, self._on_pause = hear, on_pause
        self._turn: _ActiveGoal | None = None
        self._free = asyncio.Lock()
        bus.serve(control, self._control)

    async def take(
        self,
        title: str,
        priority: int,
        work: Callable[[], Awaitable[Value]],
        revisions: Revisions | None = None,
        lease_s: float = 0.0,
        yields: bool = False,
    ) -> Value:
        """Run `work` as the current goal, once any goal that it preempts is at rest.

        A goal is preempted by a higher priority, or by any goal if it `yields`. Otherwise the new
        goal raises Failure with BUSY.
        """
        if not 0 <= priority <= MAX_PRIORITY:
            raise Failure(Code.BAD_INPUT, f"a priority is from 0 to {MAX_PRIORITY}")
        if not 0 <= lease_s <= LONGEST_LEASE_S:
            raise Failure(Code.BAD_INPUT, f"a lease is from 0 to {LONGEST_LEASE_S:g} s")
        if running := self._turn:
            if priority <= running.priority and not running.yields:
                raise Failure(Code.BUSY, f"the robot is busy with {running.title}")
            why = ", with a higher priority" * (not running.yields)
            _end(running, Failure(Code.BUSY, f"{title} took over{why}"))
        self._turn = turn = _ActiveGoal(
            GOAL_ID.get(), title, priority, revisions or {}, lease_s, yields
        )
        _renew(turn)
        try:
            async with self._free:
                if not turn.ending:
                    turn.task = Task(work(), priority)
                    return await turn.task
        except asyncio.CancelledError:
            if not turn.ending:
                raise
        finally:
            if turn.lease_timer:
                turn.lease_timer.cancel()
            if self._turn is turn:
                self._turn = None
        assert turn.ending
        raise turn.ending

    def pause(self) -> None:
        """Pause the running goal until someone resumes it."""
        if self._turn and self._turn.task:
            self._turn.task.pause()
            self._on_pause(True)

    async def _control(self, control: m.Control) -> m.Outcome:
        verb = control.verb.strip().lower()
        if verb in ("update", "hear") and self._hear:
            await self._hear(control.text)
            if verb == "hear":
                return m.Outcome(message="that is no call")
        turn = self._turn
        if verb not in VERBS:
            problem = f"unknown verb '{verb[:40]}'; valid choices: {choices(VERBS)}"
            raise Failure(Code.BAD_INPUT, problem)
        wanted = control.goal_id.replace("-", "").strip().lower()
        if not (turn and turn.task and wanted in ("", turn.goal_id)):
            raise Failure(
                Code.PRECONDITION, "no such goal is running" if wanted else "no goal is running"
            )
        if verb in turn.revisions:
            await turn.revisions[verb](control.text)
        elif verb == "renew":
            _renew(turn)
        elif verb == "cancel":
            _end(turn, Failure(Code.CANCELLED, "Cancelled."))
            await turn.task.cancel_and_wait()
        elif verb in ("pause", "resume"):
            turn.task.pause() if verb == "pause" else turn.task.resume()
            self._on_pause(verb == "pause")
        else:
            raise Failure(Code.BAD_INPUT, f"{turn.title} takes no {verb}")
        return m.Outcome(message=f"{turn.title} is {turn.task.state}")


def _renew(turn: _ActiveGoal) -> None:
    if turn.lease_timer:
        turn.lease_timer.cancel()
    if turn.lease_s:
        why = Failure(Code.NODE_LOST, f"its client did not renew it in {turn.lease_s:g} s")
        turn.lease_timer = asyncio.get_running_loop().call_later(turn.lease_s, _end, turn, why)


def _end(turn: _ActiveGoal, why: Failure) -> None:
    turn.ending = turn.ending or why
    if turn.task:
        turn.task.cancel()
