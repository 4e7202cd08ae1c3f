"""How a job ends, and what follows: a fallback, a question, a notice, and its dependants."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from kcare_core.codes import Code
from kcare_jobs.model import CHOICES, FAILURES, Status, StoredJob, Wait
from kcare_jobs.store.notices import report
from kcare_jobs.store.transaction import Transaction

UNHELD: dict[str, Any] = {"token": "", "lease_until": None}
INHERITED = {"priority", "asker", "target", "language", "retries", "timeout_s", "zone"}
"""The fields that a routine's run, a part and a fallback inherit from their parent."""


@dataclass(frozen=True)
class JobOutcome:
    """The status, code and message with which a job ends."""

    status: Status
    code: Code
    message: str
    final: bool = False
    """Whether it is too late for a fallback or a question."""
    blocker: int | None = None


def end(transaction: Transaction, job: StoredJob, ending: JobOutcome) -> None:
    """End a job, and pass the result on to its dependants and its parent.

    It uses no recursion, because a chain can be a thousand jobs long.
    """
    left = deque([(job.id, ending)])
    while left:
        number, ending = left.popleft()
        job = transaction.get(number)
        if not job.ended and (ended := _close(transaction, job, ending)):
            left.extend(_consequences(transaction, ended))


def ask(
    transaction: Transaction, job: StoredJob, question: str, options: Sequence[str] = CHOICES
) -> None:
    """Make a job wait for a person's answer, and post the question.

    The job keeps its locks, because the robot may be holding the object.
    """
    fields = {"question": question, "options": tuple(options), "waits_for": "answer", **UNHELD}
    job = transaction.move(job, Status.PENDING, question, **fields)
    report(
        transaction,
        job,
        "needs an answer",
        f"{question}\nReply: answer {job.id} {'|'.join(options)}",
    )


def next_wait(transaction: Transaction, job: StoredJob) -> Wait:
    """Return what a pending job with no open question waits for."""
    column = transaction.jobs.c
    if job.after and transaction.where(
        column.id.in_(job.after), column.status != "succeeded", limit=1
    ):
        return "jobs"
    return "time" if job.due and job.due > transaction.now else "robot"


def blocked_by(needed: StoredJob) -> JobOutcome:
    """Return the outcome of a job whose prerequisite `needed` did not succeed.

    The message is that of the first failure, however long the chain.
    """
    cause = f"job {needed.id} ended as {needed.status.value}: {needed.message}"
    status = Status.CANCELLED if needed.status is Status.CANCELLED else Status.FAILED
    message = needed.message if needed.blocker else cause
    return JobOutcome(status, Code.PRECONDITION, message, final=True, blocker=needed.id)


def _close(transaction: Transaction, job: StoredJob, ending: JobOutcome) -> StoredJob | None:
    """End one job and return it, or return None if a question or a fallback follows.

    In that case its dependants go on waiting.
    """
    job = transaction.change(job, code=ending.code, message=ending.message, blocker=ending.blocker)
    mendable = ending.status in FAILURES and not ending.final
    if mendable and job.escalate and not job.otherwise:
        ask(transaction, job, f"It failed: {ending.message}")
        return None
    transaction.unlock(job)
    fields = {"waits_for": "", "question": "", "options": (), **UNHELD}
    if mendable and job.otherwise:
        note = f"{ending.message} Job {_fall_back(transaction, job).id} takes its place."
        transaction.move(job, Status.REPLANNED, note, verdict="replan", **fields)
        return None
    if ending.status is Status.SUCCEEDED and job.waits_for != "parts":
        for atom in job.goals:
            if atom[0] == "delivered":
                transaction.put("handovers", {"name": atom[1], "stamp": transaction.now})
    job = transaction.move(job, ending.status, ending.message, **fields)
    if job.notify == "always" or (job.notify == "failure" and job.status in FAILURES):
        report(transaction, job, job.status.value.replace("_", " "), job.message)
    return job


def _fall_back(transaction: Transaction, job: StoredJob) -> StoredJob:
    """Add the job's next fallback, and make the job's dependants wait for that instead."""
    kept = job.model_dump(include={*INHERITED, "deadline", "queued", "escalate", "notify"})
    text, *rest = job.otherwise
    kin = {"parent": job.id, "origin": "fallback", "otherwise": rest, "waits_for": "robot"}
    successor = transaction.insert(f"the fallback of job {job.id}", text=text, **kin, **kept)
    for each in transaction.dependants(job):
        transaction.change(
            each, after=tuple(successor.id if n == job.id else n for n in each.after)
        )
    links = transaction.tables["links"]
    transaction.run(links.update().where(links.c.needed == job.id).values(needed=successor.id))
    return successor


def _consequences(transaction: Transaction, job: StoredJob) -> Iterator[tuple[int, JobOutcome]]:
    for each in transaction.dependants(job):
        if job.status is not Status.SUCCEEDED and not each.ended:
            yield each.id, blocked_by(job)
        elif each.waits_for == "jobs":
            transaction.change(each, waits_for=next_wait(transaction, each))
    if job.origin == "part" and job.parent:
        parts = transaction.parts(whole := transaction.get(job.parent))
        if whole.waits_for == "parts" and all(part.ended for part in parts):
            yield whole.id, _sum_of(transaction, whole, parts)


def _sum_of(transaction: Transaction, whole: StoredJob, parts: list[StoredJob]) -> JobOutcome:
    if not (bad := next((part for part in parts if part.status is not Status.SUCCEEDED), None)):
        transaction.change(whole, verdict="success")
        return JobOutcome(Status.SUCCEEDED, Code.OK, " ".join(part.message for part in parts))
    if whole.status is Status.CANCELLING:
        return JobOutcome(Status.CANCELLED, Code.CANCELLED, "Cancelled.")
    transaction.change(whole, verdict=bad.verdict)
    late = whole.deadline is not None and whole.deadline < transaction.now
    return JobOutcome(bad.status, bad.code, f"{bad.message} (job {bad.id})", final=late)
