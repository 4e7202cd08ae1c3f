"""Running commands. Each is logged before it starts, and outlives the call that asked for it."""

import asyncio
import itertools
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

from kcare.api.results import fields_of
from kcare_core.codes import Code, Failure
from kcare_core.comms.bus import answer
from kcare_core.comms.messages import Outcome
from kcare_web.auth.audit_log import AuditLog, Work
from kcare_web.live.events import Events

logger = logging.getLogger(__name__)

FIRST_SPARE_ID, MAX_UNLOGGED = 2_000_000_000, 1000
Job = Callable[[Callable[[str], None]], Awaitable[Outcome]]
"""The function that carries out a command. It is given a callback for its progress."""


class CommandRunner:
    """A runner of commands as background tasks, which logs them and publishes their progress."""

    def __init__(self, log: AuditLog, events: Events) -> None:
        self._log, self._events = log, events
        self._running: dict[int, tuple[Work, asyncio.Task[None]]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._unlogged: dict[tuple[str, str], Work] = {}
        self._spare_ids = itertools.count(FIRST_SPARE_ID)

    async def close(self) -> None:
        """Cancel the running commands, since nobody could stop them from here any more."""
        for _, task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def begin(self, account: str, action: str, detail: str, key: str | None, job: Job) -> int:
        """Log and start a command, and return its id. Raises Failure.

        A retry with the same `key` starts nothing, and returns the id of the first try.
        """

        async def logged() -> int:
            work, new = await self._enter(account, action, detail, key)
            if new:
                self._events.add("work", work)
                self._running[work.id] = work, self._keep(self._carry_out(work, job))
            elif (work.action, work.detail) != (action, detail):
                raise Failure(Code.BAD_INPUT, "Idempotency-Key: it was used for another command")
            return work.id

        # A caller who disconnects must not leave a logged command that never starts.
        return await asyncio.shield(self._keep(logged()))

    async def _enter(
        self, account: str, action: str, detail: str, key: str | None
    ) -> tuple[Work, bool]:
        """Log a command, and return its entry and whether that is new.

        If the disk fails, the command still runs, and its entry is kept in memory.
        """
        if key and (known := self._unlogged.get((account, key))):
            return known, False
        try:
            return await self._log.begin(account, action, detail, key)
        except Failure as failure:
            logger.error("%s by %r: %s", action, account, failure)
        fields = {"account": account, "action": action, "detail": detail, "stamp": time.time()}
        state = {"status": "running", "code": Code.OK, "message": "", "result": {}}
        work = Work.model_validate({"id": next(self._spare_ids), **fields, **state})
        self._unlogged[account, key or str(work.id)] = work
        if len(self._unlogged) > MAX_UNLOGGED:
            del self._unlogged[next(iter(self._unlogged))]
        return work, True

    def note(self, account: str, action: str, detail: str, outcome: Outcome) -> None:
        """Log what has been done already, because it could not wait for a disk."""

        async def done(_: object) -> Outcome:
            return outcome

        async def logged() -> None:
            try:
                await self.begin(account, action, detail, None, done)
            except Failure as failure:
                logger.error("%s by %r: %s", action, account, failure)

        self._keep(logged())

    async def find(self, number: int, wait_s: float) -> Work | None:
        """Return the command with this id, or None, after waiting up to `wait_s` for its end."""
        if running := self._running.get(number):
            await asyncio.wait([running[1]], timeout=wait_s)
            return running[0]
        if unlogged := next((w for w in self._unlogged.values() if w.id == number), None):
            return unlogged
        return next((w for w in await self._log.newest(1, number + 1) if w.id == number), None)

    async def _carry_out(self, work: Work, job: Job) -> None:
        def tell(phase: str) -> None:
            if phase != work.message and work.status == "running":
                work.message = phase
                self._events.add("work", work)

        outcome = await answer(Outcome, lambda: job(tell))
        work.status, work.code, work.message = outcome.code.status, outcome.code, outcome.message
        work.result = fields_of(outcome)
        self._events.add("work", work)
        try:
            await self._log.end(work)
        except Failure as failure:
            logger.error("work %d: %s", work.id, failure)
        finally:
            del self._running[work.id]

    def _keep(self, work: Any) -> "asyncio.Task[Any]":
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task
