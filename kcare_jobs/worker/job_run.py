"""The execution of one claimed job."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from typing import Any

from kcare_core.codes import Code, Failure
from kcare_core.finding import Finding
from kcare_core.text.names import choices
from kcare_jobs.model import Refusal, Status, StoredJob
from kcare_jobs.store import claims
from kcare_jobs.store.claims import LeaseLost, LeaseTerms
from kcare_jobs.store.database import JobStore
from kcare_jobs.store.fleet import handed
from kcare_jobs.store.outcomes import JobOutcome
from kcare_jobs.store.transaction import Transaction
from kcare_jobs.targets.protocol import (
    TEMPORARY_FINDINGS,
    Attempt,
    CancelToken,
    JobTarget,
    StoreFacts,
)

TICK_S, MAX_ARTIFACTS = 0.25, 40
FENCE_SHARE = 0.5
"""The share of a lease after which, with no reply from the store, the robot stops the job."""
NEEDS_A_PERSON = (Code.ESTOP, Code.UNSAFE, Code.CLARIFY)
_PASSES = (Code.BUSY, Code.NODE_LOST, Code.LOW_BATTERY)
_WHY = {
    "lease": "its lease could not be renewed",
    "preemption": "a more urgent job came",
    "shutdown": "its worker ended",
}


def facts_for(transaction: Transaction, job: StoredJob | None) -> StoreFacts:
    """Read what a target needs from the store: hand-over times and the job's registry entries."""

    def entry(kind: str, name: str) -> dict[str, Any]:
        return next((row["entry"] for row in transaction.rows("registry", kind=kind, id=name)), {})

    if not (job and (session := job.given.get("session"))):
        return StoreFacts(handed(transaction))
    runtime = session["skillruntime_ref"].removeprefix("skillruntime://")
    return StoreFacts(
        handed(transaction), entry("targets", job.target), entry("skillruntimes", runtime)
    )


class JobRun:
    """Takes one claimed job from preflight to its verdict, and renews its lease meanwhile."""

    def __init__(
        self,
        store: JobStore,
        terms: LeaseTerms,
        target: JobTarget,
        job: StoredJob,
        claimed_at: float,
        wanted_elsewhere: Callable[[StoredJob], Awaitable[bool]],
    ) -> None:
        """Prepare the run. `claimed_at` is a monotonic time from before the claim."""
        self._store, self._terms, self._target, self._job = store, terms, target, job
        self._confirmed, self._wanted_elsewhere = claimed_at, wanted_elsewhere
        self._began: float | None = None
        self.cancel_token = CancelToken(terms.lease_s)
        self.refusal: tuple[Refusal, ...] = ()
        """Why this robot cannot do the job, if preflight found that."""

    async def work(self) -> None:
        """Check, perform and verify the job, and record the result.

        Raises Failure if the store is lost before anything has moved.
        """
        watchers = [asyncio.create_task(each()) for each in (self._renew, self._fence, self._yield)]
        try:
            with contextlib.suppress(LeaseLost):
                if await self._preflight():
                    await self._settle(await self._attempt())
        finally:
            for minder in watchers:
                minder.cancel()

    async def _preflight(self) -> bool:
        await self._write(claims.advance, Status.PREFLIGHT_CHECKING)
        facts = await asyncio.to_thread(self._store.read, facts_for, self._job)
        try:
            found = [*_registered(facts)] or await self._target.preflight(self._job, facts)
        except Failure as failure:
            fix = "run `kcare doctor`"
            found = [Finding("error", "node", "the robot", "an answer", failure.message, fix)]
        if not (found or self.cancel_token.cause):
            return True
        refusal = tuple(Refusal.model_validate(each) for each in found)
        if not any(each.code in TEMPORARY_FINDINGS for each in found):
            self.refusal = refusal
        why = str(refusal[0]) if refusal else _WHY.get(self.cancel_token.cause, "")
        await self._write(claims.hand_back, self._terms, why, False, refusal=refusal)
        return False

    async def _attempt(self) -> Attempt:
        job = self._job
        first = {"began": (now := self._target.now()), "attempts": job.attempts + 1}
        if job.cuts:  # A restart may have set the robot's clock back.
            first = {"began": min(job.began or now, now)}
        note = "it looks first" * bool(job.cuts)
        job = self._job = await self._write(
            claims.advance, Status.RUNNING, note, refusal=(), **first
        )
        self._began = time.monotonic()
        self._check_stop_conditions(job)
        try:
            return await self._target.perform(job, self.cancel_token)
        except Failure as failure:
            self.cancel_token.touched |= failure.code is Code.NODE_LOST
            return Attempt(failure.code, failure.message, lesson=failure.message)
        finally:
            self._began = None

    async def _settle(self, attempt: Attempt) -> None:
        cause = "" if attempt.code is Code.OK else self.cancel_token.cause
        job, terms, touched = self._job, self._terms, self.cancel_token.touched
        kept = {"artifacts": (*job.artifacts, *attempt.artifacts)[-MAX_ARTIFACTS:]}
        if attempt.doubt or attempt.code in NEEDS_A_PERSON:
            await self._record(claims.advance, Status.FINALIZING, **kept)
            await self._record(claims.ask_person, attempt.message)
        elif cause in _WHY or (not cause and attempt.code in _PASSES):
            unspent = {} if touched or job.cuts else {"attempts": job.attempts - 1}
            why = _WHY.get(cause, attempt.message)
            await self._record(claims.hand_back, terms, why, touched, **kept, **unspent)
        elif cause == "timeout":
            late = f"It did not finish in {job.timeout_s:g} s."
            await self._conclude(Attempt(Code.TIMEOUT, late, False, late, attempt.artifacts))
        else:
            await self._conclude(attempt)

    async def _conclude(self, attempt: Attempt) -> None:
        for status in (Status.FINALIZING, Status.AWAITING_VERIFICATION, Status.VERIFYING):
            await self._record(claims.advance, status)
        try:
            attempt = await self._target.verify(self._job, attempt)
        except Failure as failure:  # A check that could not run is no pass.
            why = f"the last observation failed: {failure.message}"
            await self._record(claims.hand_back, self._terms, why, True)
            return
        status = {
            Code.OK: Status.SUCCEEDED,
            Code.CANCELLED: Status.CANCELLED,
            Code.TIMEOUT: Status.TIMED_OUT,
        }.get(attempt.code, Status.FAILED)
        artifacts = (*self._job.artifacts, *attempt.artifacts)[-MAX_ARTIFACTS:]
        ending = JobOutcome(status, attempt.code, attempt.message)
        await self._record(claims.finish, self._terms, ending, attempt.lesson, artifacts=artifacts)

    async def _write(self, change: Callable[..., Any], *values: Any, **named: Any) -> Any:
        return await asyncio.to_thread(self._store.write, change, self._job, *values, **named)

    async def _record(self, change: Callable[..., Any], *values: Any, **named: Any) -> None:
        """Write a change, retrying while the store is unavailable, so that no result is lost."""
        while True:
            with contextlib.suppress(Failure):
                await self._write(change, *values, **named)
                return
            await asyncio.sleep(4 * TICK_S)

    async def _renew(self) -> None:
        while True:
            asked = time.monotonic()
            try:
                job = await self._write(claims.renew, self._terms)
            except LeaseLost:
                return self.cancel_token.request_stop("lease")
            except Failure:
                pass
            else:
                self._confirmed = asked
                self._check_stop_conditions(job)
            await asyncio.sleep(min(2 * TICK_S, self._terms.lease_s / 10))

    async def _fence(self) -> None:
        """Check the lease and the timeout regularly.

        This is separate from `_renew`, which blocks for as long as the store does.
        """
        while True:
            self._check_stop_conditions(self._job)
            await asyncio.sleep(min(TICK_S, self._terms.lease_s / 10))

    def _check_stop_conditions(self, job: StoredJob) -> None:
        now = time.monotonic()
        if job.status is Status.CANCELLING:
            self.cancel_token.request_stop("cancel")
        elif now - self._confirmed > FENCE_SHARE * self._terms.lease_s:
            self.cancel_token.request_stop("lease")
        elif self._began is not None and now - self._began > job.timeout_s:
            self.cancel_token.request_stop("timeout")

    async def _yield(self) -> None:
        while not self.cancel_token.touched:
            await asyncio.sleep(4 * TICK_S)
            with contextlib.suppress(Failure):
                if await self._wanted_elsewhere(self._job) and not self.cancel_token.touched:
                    self.cancel_token.request_stop("preemption")


def _registered(facts: StoreFacts) -> list[Finding]:
    """Return the ways in which an imported job conflicts with the imported TARGETS.md."""
    fix, supported = (
        "correct TARGETS.md, and import it",
        facts.target.get("supported_skillruntimes"),
    )
    if facts.target.get("enabled") is False:
        return [Finding("error", "target", "enabled", "true", "false", fix)]
    if supported is not None and facts.skillruntime and facts.skillruntime["id"] not in supported:
        wanted, found = f"one of {choices(supported)}", facts.skillruntime["id"]
        return [Finding("error", "skills", "skillruntime_ref", wanted, found, fix)]
    return []
