"""The main loop of a target's worker."""

import asyncio
import contextlib
import math
import socket
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NoReturn

from kcare_core import storage
from kcare_core.codes import Code, Failure
from kcare_core.tasks import in_time, race
from kcare_jobs.config import JobsConfig
from kcare_jobs.formatting import format_event
from kcare_jobs.model import Refusal, StoredJob
from kcare_jobs.routines import run_due_routines
from kcare_jobs.store import claims, fleet, notices, queue
from kcare_jobs.store.database import JobStore
from kcare_jobs.store.expiry import expire
from kcare_jobs.store.fleet import Bid, Member, mark
from kcare_jobs.store.transaction import Transaction
from kcare_jobs.targets.protocol import JobTarget, StoreFacts
from kcare_jobs.worker.job_run import JobRun, facts_for

POLL_S, KEEP_S, OVERDUE_POLL_S, EXPIRY_S = 0.5, 1.0, 20.0, 3600.0
BIDS_AT_ONCE, BID_LASTS_S = 4, 60.0
PATIENCE_S = 10.0
"""How long a job is left to an idle robot that is nearer, or that has not bid."""
LEAVING_S, UNFIT_S = 20.0, 60.0


class Worker:
    """Bids for, claims and runs jobs for one target.

    Alongside, it does the store's periodic work: heartbeats, lapsed leases, routines and expiry.
    """

    def __init__(
        self,
        store: JobStore,
        config: JobsConfig,
        target: JobTarget,
        tell: Callable[[str], None],
    ) -> None:
        self._store, self._config, self._target, self._tell = store, config, target, tell
        self._terms = claims.LeaseTerms(config.lease_s, config.return_s)
        home = f"{socket.gethostname()}:{storage.folder()}"
        self._me = Member(target.name, home, target.kind, target.zone, lease_s=config.lease_s)
        self._bids: dict[str, tuple[Bid, float]] = {}
        self._refused: dict[str, Bid] = {}
        """The refusals that preflight found, each kept while its job is on offer unchanged."""
        self._trouble = self._health = ""
        self._checked = self._fit_at = time.monotonic()
        self._last_logged_event, self._expired = 0, -math.inf
        self.worked: list[int] = []

    async def run(self, drain: bool = False) -> None:
        """Work until cancelled, or with `drain` until no job is left for this target.

        Raises ConfigError, and with `drain` also Failure.
        """
        while True:
            try:
                await asyncio.to_thread(self._store.write, fleet.join, self._me, self._terms)
                self._last_logged_event = await asyncio.to_thread(
                    self._store.read, queue.last_event
                )
                break
            except Failure as failure:
                await self._wait_out(failure, drain)
        try:
            await race(self._work(drain), self._housekeep(), self._watch_overdue())
            with contextlib.suppress(Failure):
                await self._log_events()
        finally:
            gone = replace(self._me, state="gone", bids={})
            with contextlib.suppress(Failure, asyncio.TimeoutError):
                await in_time(
                    asyncio.to_thread(self._store.write, fleet.record_heartbeat, gone), KEEP_S
                )

    async def _work(self, drain: bool) -> None:
        while True:
            try:
                if await self._take_one():
                    continue
                if drain and await asyncio.to_thread(self._store.write, self._drained):
                    return
                await self._check_health()
            except Failure as failure:
                await self._wait_out(failure, drain)
            await asyncio.sleep(POLL_S)

    async def _take_one(self) -> bool:
        if hindrances := self._target.hindrances():
            await self._check_health()
            raise Failure(Code.PRECONDITION, str(Refusal.model_validate(hindrances[0])))
        offers = await asyncio.to_thread(self._store.read, fleet.offers, self._me)
        self._refused = {k: self._refused[k] for k in map(mark, offers) if k in self._refused}
        bids, asked = await self._bid(offers), time.monotonic()
        self._trouble, self._fit_at = "", asked
        costs = {key: bid.cost for key, bid in bids.items()}
        self._me = replace(self._me, state="idle", detail="", bids=costs)
        overdue = [key for key, (_, made) in self._bids.items() if asked - made > PATIENCE_S]

        def claim(transaction: Transaction) -> StoredJob | None:
            fleet.record_heartbeat(transaction, self._me)
            return fleet.claim(transaction, self._me, bids, self._terms, overdue)

        if not (offers and (job := await asyncio.to_thread(self._store.write, claim))):
            return False
        self._me = replace(self._me, state="busy", detail=f"job {job.id}")
        await self._carry_out(job, asked)
        self._bids.clear()
        self._fit_at = time.monotonic()
        return True

    async def _carry_out(self, job: StoredJob, claimed_at: float) -> None:
        job_run = JobRun(self._store, self._terms, self._target, job, claimed_at, self._is_wanted)
        self.worked.append(job.id)
        working = asyncio.create_task(job_run.work())
        try:
            await asyncio.shield(working)
        except asyncio.CancelledError:
            job_run.cancel_token.request_stop("shutdown")
            with contextlib.suppress(Failure, asyncio.TimeoutError):
                await in_time(working, LEAVING_S)
            raise
        if refusal := job_run.refusal:
            message = f"Preflight refused it. {refusal[0]}"
            self._refused[mark(job)] = Bid(code=Code.PRECONDITION, message=message, refusal=refusal)

    async def _bid(self, offers: Sequence[StoredJob]) -> dict[str, Bid]:
        now, keys = time.monotonic(), {mark(job) for job in offers}
        lasting = {key for key, (_, made) in self._bids.items() if now - made < BID_LASTS_S}
        self._bids = {key: self._bids[key] for key in keys & lasting}
        for job in [job for job in offers if mark(job) not in self._bids][:BIDS_AT_ONCE]:
            facts = await asyncio.to_thread(self._store.read, facts_for, job)
            bid = self._refused.get(mark(job)) or await self._target.bid(job, facts)
            self._bids[mark(job)] = bid, time.monotonic()
        return {key: bid for key, (bid, _) in self._bids.items()}

    async def _is_wanted(self, job: StoredJob) -> bool:
        read = self._store.read
        if not (urgent := await asyncio.to_thread(read, fleet.offers, self._me, job.priority)):
            return False
        bids = await self._bid(urgent)
        return await asyncio.to_thread(read, fleet.wanted_elsewhere, self._me, job, bids)

    def _drained(self, transaction: Transaction) -> bool:
        self._tick(transaction)
        return not (queue.under_way(transaction) or fleet.offers(transaction, self._me))

    async def _housekeep(self) -> NoReturn:
        while True:
            self._me = replace(self._me, world=self._target.world())
            with contextlib.suppress(Failure):  # The loop in `_work` reports it.
                await asyncio.to_thread(self._store.write, self._tick)
                await self._log_events()
            await asyncio.sleep(min(KEEP_S, self._terms.lease_s / 4))

    async def _watch_overdue(self) -> NoReturn:
        reported = set[int]()
        while True:
            with contextlib.suppress(Failure):
                late = await asyncio.to_thread(self._store.read, fleet.overdue_jobs, self._me)
                reported &= {job.id for job in late}
                for job in (job for job in late if job.id not in reported):
                    facts = await asyncio.to_thread(self._store.read, facts_for, job)
                    await self._target.report_overdue(job, facts)
                    reported.add(job.id)
            await asyncio.sleep(OVERDUE_POLL_S)

    async def _log_events(self) -> None:
        for event in await asyncio.to_thread(
            self._store.read, Transaction.events, None, self._last_logged_event
        ):
            self._last_logged_event = event.id
            self._tell(format_event(event, self._target.zone))

    def _tick(self, transaction: Transaction) -> None:
        fleet.record_heartbeat(transaction, self._me)
        fleet.housekeep(transaction, self._terms)
        run_due_routines(transaction, 60 * self._config.late_minutes)
        if (days := self._target.keep_days) and abs(transaction.now - self._expired) > EXPIRY_S:
            self._expired = transaction.now
            expire(transaction, days)

    async def _check_health(self) -> None:
        """Run the periodic health check, and post a notice when a fault appears or clears.

        People thus learn of a fault before a routine runs into it.
        """
        period_s = 60 * self._config.heartbeat_minutes
        if not period_s or time.monotonic() - self._checked < period_s:
            return
        self._checked, name = time.monotonic(), self._target.name
        found = await self._target.preflight(None, StoreFacts())
        if any(each.code in ("busy", "override") for each in found):
            return
        if (health := ", ".join(sorted({each.field for each in found}))) != self._health:
            title = f"{name} cannot work" if found else f"{name} can work again"
            body = "\n".join(str(Refusal.model_validate(each)) for each in found)
            await asyncio.to_thread(self._store.write, notices.post, title, body or "All is well.")
            self._health = health

    async def _wait_out(self, failure: Failure, drain: bool) -> None:
        self._me = replace(self._me, state="unfit", detail=failure.message[:300])
        if failure.message != self._trouble:
            self._trouble = failure.message
            self._tell(f"{self._target.name} takes no job now. {failure.message}")
        if drain and time.monotonic() - self._fit_at > UNFIT_S:
            raise failure
        await asyncio.sleep(POLL_S)
