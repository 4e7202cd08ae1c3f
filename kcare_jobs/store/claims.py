"""Leases, and the changes to a job while a robot has it. Only its token's holder can make them."""

import secrets
from dataclasses import dataclass
from typing import Any

from sqlalchemy import or_

from kcare_core.codes import Code
from kcare_jobs.model import Status, StoredJob
from kcare_jobs.store.outcomes import UNHELD, JobOutcome, ask, end
from kcare_jobs.store.queue import CANCELLED
from kcare_jobs.store.transaction import Transaction

MAX_CUTS, SWEPT = 3, 200
RETRY_AFTER_S = 10.0
LONGEST_LEASE_S = 2 * 86400.0
"""The longest plausible lease. One that ends later was given before the clock was set back."""


@dataclass(frozen=True)
class LeaseTerms:
    """How long a lease lasts, and how long an interrupted job waits for its robot."""

    lease_s: float
    return_s: float


class LeaseLost(Exception):
    """Raised when the job no longer belongs to this worker."""


def lease(transaction: Transaction, job: StoredJob, robot: str, terms: LeaseTerms) -> StoredJob:
    """Mark the job as claimed by `robot`, with a new token and lease."""
    held = {"token": secrets.token_hex(16), "lease_until": transaction.now + terms.lease_s}
    return transaction.move(job, Status.CLAIMED, f"by {robot}", robot=robot, waits_for="", **held)


def renew(transaction: Transaction, claimed: StoredJob, terms: LeaseTerms) -> StoredJob:
    """Extend the lease unless at least five sixths of it are left. Raises LeaseLost."""
    job = _mine(transaction, claimed)
    if not 5 / 6 <= ((job.lease_until or 0) - transaction.now) / terms.lease_s <= 1:
        return transaction.change(job, lease_until=transaction.now + terms.lease_s)
    return job


def advance(
    transaction: Transaction, claimed: StoredJob, status: Status, note: str = "", **fields: Any
) -> StoredJob:
    """Move a claimed job to `status`, unless it is `cancelling`. Raises LeaseLost."""
    job = _mine(transaction, claimed)
    if job.status is Status.CANCELLING:
        return transaction.change(job, **fields) if fields else job
    return transaction.move(job, status, note, **fields)


def hand_back(
    transaction: Transaction,
    claimed: StoredJob,
    terms: LeaseTerms,
    why: str,
    touched: bool,
    **fields: Any,
) -> None:
    """Put a claimed job back in the queue. Raises LeaseLost.

    If the robot has `touched` anything, the job waits for that same robot.
    """
    job = _mine(transaction, claimed)
    _release(transaction, transaction.change(job, **fields) if fields else job, terms, why, touched)


def ask_person(transaction: Transaction, claimed: StoredJob, question: str) -> None:
    """Ask a person about a claimed job, or end it if it is `cancelling`. Raises LeaseLost."""
    if (job := _mine(transaction, claimed)).status is Status.CANCELLING:
        end(transaction, job, CANCELLED)
    else:
        ask(transaction, job, question)


def finish(
    transaction: Transaction,
    claimed: StoredJob,
    terms: LeaseTerms,
    ending: JobOutcome,
    lesson: str = "",
    **fields: Any,
) -> None:
    """Record an attempt's verdict, and end the job or schedule a retry.

    A retry stays with the same robot, which may be holding the object.
    """
    job = _mine(transaction, claimed)
    job = transaction.change(job, lesson=lesson or job.lesson, **fields)
    if ending.status is Status.SUCCEEDED:
        end(transaction, transaction.change(job, verdict="success"), ending)
    elif Status.CANCELLING is job.status or ending.status is Status.CANCELLED:
        end(transaction, job, CANCELLED)
    elif job.attempts <= job.retries:
        waits = {
            "waits_for": "time",
            "due": transaction.now + RETRY_AFTER_S,
            **_awaited(transaction, terms),
        }
        told = {"verdict": "replan", "code": ending.code, "cuts": 0}
        transaction.move(
            job, Status.PENDING, f"to be tried again: {ending.message}", **told, **waits
        )
    else:
        end(transaction, transaction.change(job, verdict="failure"), ending)


def lapse(transaction: Transaction, job: StoredJob, terms: LeaseTerms) -> None:
    """Release a job whose robot has lost its lease."""
    unbegun = job.status in (Status.CLAIMED, Status.PREFLIGHT_CHECKING)
    _release(transaction, job, terms, f"{job.robot} lost its lease", touched=not unbegun)


def sweep(transaction: Transaction, terms: LeaseTerms) -> None:
    """Apply the changes that time alone causes: leases lapse, deadlines pass and waits end."""
    column, now = transaction.jobs.c, transaction.now
    lapsed = or_(column.lease_until < now, column.lease_until > now + LONGEST_LEASE_S)
    for job in transaction.where(lapsed, limit=SWEPT):
        if job.token:
            lapse(transaction, job, terms)
        else:
            _give_up_on_robot(transaction, job, terms)
    for job in transaction.where(column.status == "pending", column.deadline < now, limit=SWEPT):
        why = {"answer": "nobody answered", "jobs": "what it needs was not done"}
        message = f"Its deadline passed: {why.get(job.waits_for, 'no robot was ready')}."
        end(transaction, job, JobOutcome(Status.TIMED_OUT, Code.TIMEOUT, message, final=True))
    for job in transaction.where(column.waits_for == "time", column.due <= now, limit=SWEPT):
        transaction.change(job, waits_for="robot")


def _mine(transaction: Transaction, claimed: StoredJob) -> StoredJob:
    if (job := transaction.get(claimed.id)).token != claimed.token:
        raise LeaseLost
    return job


def _release(
    transaction: Transaction, job: StoredJob, terms: LeaseTerms, why: str, touched: bool
) -> None:
    if job.status is Status.CANCELLING:
        end(transaction, job, CANCELLED)
    elif touched and job.cuts + 1 >= MAX_CUTS:
        ask(transaction, job, f"It was cut off {MAX_CUTS} times. The last time, {why}.")
    elif touched or job.cuts:
        fields = {"cuts": job.cuts + touched, "waits_for": "robot", **_awaited(transaction, terms)}
        transaction.move(job, Status.PENDING, f"cut off: {why}", **fields)
    else:
        transaction.unlock(job)
        transaction.move(
            job, Status.PENDING, f"handed back: {why}", waits_for="robot", robot="", **UNHELD
        )


def _awaited(transaction: Transaction, terms: LeaseTerms) -> dict[str, Any]:
    return {"token": "", "lease_until": transaction.now + terms.return_s}


def _give_up_on_robot(transaction: Transaction, job: StoredJob, terms: LeaseTerms) -> None:
    if transaction.robot_is_alive(job.robot):
        transaction.change(job, lease_until=transaction.now + max(terms.return_s, terms.lease_s))
        return
    message = f"{job.robot} began it and has not come back. See how far it got before a retry."
    end(transaction, job, JobOutcome(Status.TIMED_OUT, Code.NODE_LOST, message, final=True))
