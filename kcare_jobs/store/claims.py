"""A job while a robot has it. Only the holder of its token can change it."""

import secrets
from dataclasses import dataclass
from typing import Any

from sqlalchemy import or_

from kcare_core.codes import Code
from kcare_jobs.model import GraphEntry, Status
from kcare_jobs.store.outcomes import UNHELD, JobOutcome, ask, end
from kcare_jobs.store.queue import CANCELLED
from kcare_jobs.store.transaction import Transaction

MAX_CUTS, SWEPT = 3, 200
RETRY_AFTER_S = 10.0
LONGEST_LEASE_S = 2 * 86400.0
"""A lease that ends later than this was given before the clock was set back."""


@dataclass(frozen=True)
class Terms:
    lease_s: float
    return_s: float


class LeaseLost(Exception):
    """The job is no longer this worker's."""


def lease(books: Transaction, job: GraphEntry, robot: str, terms: Terms) -> GraphEntry:
    held = {"token": secrets.token_hex(16), "lease_until": books.now + terms.lease_s}
    return books.move(job, Status.CLAIMED, f"by {robot}", robot=robot, waits_for="", **held)


def renew(books: Transaction, claimed: GraphEntry, terms: Terms) -> GraphEntry:
    """At least five sixths of a lease are then left. Raises LeaseLost."""
    job = _mine(books, claimed)
    if not 5 / 6 <= ((job.lease_until or 0) - books.now) / terms.lease_s <= 1:
        return books.change(job, lease_until=books.now + terms.lease_s)
    return job


def advance(
    books: Transaction, claimed: GraphEntry, status: Status, note: str = "", **fields: Any
) -> GraphEntry:
    """One that is `cancelling` stays so. Raises LeaseLost."""
    job = _mine(books, claimed)
    if job.status is Status.CANCELLING:
        return books.change(job, **fields) if fields else job
    return books.move(job, status, note, **fields)


def hand_back(
    books: Transaction, claimed: GraphEntry, terms: Terms, why: str, touched: bool, **fields: Any
) -> None:
    """If it has `touched` anything, it waits for the same robot. Raises LeaseLost."""
    job = _mine(books, claimed)
    _release(books, books.change(job, **fields) if fields else job, terms, why, touched)


def consult(books: Transaction, claimed: GraphEntry, question: str) -> None:
    """Raises LeaseLost."""
    if (job := _mine(books, claimed)).status is Status.CANCELLING:
        end(books, job, CANCELLED)
    else:
        ask(books, job, question)


def finish(
    books: Transaction,
    claimed: GraphEntry,
    terms: Terms,
    ending: JobOutcome,
    lesson: str = "",
    **fields: Any,
) -> None:
    """With the verdict. A retry stays with its robot, which may hold the object."""
    job = _mine(books, claimed)
    job = books.change(job, lesson=lesson or job.lesson, **fields)
    if ending.status is Status.SUCCEEDED:
        end(books, books.change(job, verdict="success"), ending)
    elif Status.CANCELLING is job.status or ending.status is Status.CANCELLED:
        end(books, job, CANCELLED)
    elif job.attempts <= job.retries:
        waits = {"waits_for": "time", "due": books.now + RETRY_AFTER_S, **_awaited(books, terms)}
        told = {"verdict": "replan", "code": ending.code, "cuts": 0}
        books.move(job, Status.PENDING, f"to be tried again: {ending.message}", **told, **waits)
    else:
        end(books, books.change(job, verdict="failure"), ending)


def lapse(books: Transaction, job: GraphEntry, terms: Terms) -> None:
    unbegun = job.status in (Status.CLAIMED, Status.PREFLIGHT_CHECKING)
    _release(books, job, terms, f"{job.robot} lost its lease", touched=not unbegun)


def sweep(books: Transaction, terms: Terms) -> None:
    """What time alone brings about: leases lapse, deadlines pass, and waits end."""
    column, now = books.jobs.c, books.now
    lapsed = or_(column.lease_until < now, column.lease_until > now + LONGEST_LEASE_S)
    for job in books.where(lapsed, limit=SWEPT):
        if job.token:
            lapse(books, job, terms)
        else:
            _give_up_on_robot(books, job, terms)
    for job in books.where(column.status == "pending", column.deadline < now, limit=SWEPT):
        why = {"answer": "nobody answered", "jobs": "what it needs was not done"}
        message = f"Its deadline passed: {why.get(job.waits_for, 'no robot was ready')}."
        end(books, job, JobOutcome(Status.TIMED_OUT, Code.TIMEOUT, message, final=True))
    for job in books.where(column.waits_for == "time", column.due <= now, limit=SWEPT):
        books.change(job, waits_for="robot")


def _mine(books: Transaction, claimed: GraphEntry) -> GraphEntry:
    if (job := books.get(claimed.id)).token != claimed.token:
        raise LeaseLost
    return job


def _release(books: Transaction, job: GraphEntry, terms: Terms, why: str, touched: bool) -> None:
    if job.status is Status.CANCELLING:
        end(books, job, CANCELLED)
    elif touched and job.cuts + 1 >= MAX_CUTS:
        ask(books, job, f"It was cut off {MAX_CUTS} times. The last time, {why}.")
    elif touched or job.cuts:
        fields = {"cuts": job.cuts + touched, "waits_for": "robot", **_awaited(books, terms)}
        books.move(job, Status.PENDING, f"cut off: {why}", **fields)
    else:
        books.unlock(job)
        books.move(
            job, Status.PENDING, f"handed back: {why}", waits_for="robot", robot="", **UNHELD
        )


def _awaited(books: Transaction, terms: Terms) -> dict[str, Any]:
    return {"token": "", "lease_until": books.now + terms.return_s}


def _give_up_on_robot(books: Transaction, job: GraphEntry, terms: Terms) -> None:
    if books.hears(job.robot):
        books.change(job, lease_until=books.now + max(terms.return_s, terms.lease_s))
        return
    message = f"{job.robot} began it and has not come back. See how far it got before a retry."
    end(books, job, JobOutcome(Status.TIMED_OUT, Code.NODE_LOST, message, final=True))
