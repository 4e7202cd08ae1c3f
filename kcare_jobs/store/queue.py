"""What people do with jobs: add, list, cancel, retry and answer. Each can raise Failure."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from sqlalchemy import func, select

from kcare_core.codes import Code, Failure
from kcare_core.text.names import choices, fold
from kcare_jobs.model import CHOICES, UNFINISHED, Status, StoredJob
from kcare_jobs.store.outcomes import UNHELD, JobOutcome, blocked_by, end, next_wait
from kcare_jobs.store.transaction import Transaction

MAX_ANSWERS = 10
CANCELLED = JobOutcome(Status.CANCELLED, Code.CANCELLED, "Cancelled.")
_SAID = {
    "retry": ("again", "try again", "다시", "재시도", "thử lại"),
    "done": ("it is done", "완료", "xong"),
    "cancel": ("취소", "hủy", "huỷ"),
}
_UNFINISHED = [status.value for status in UNFINISHED]


def add(transaction: Transaction, after: Sequence[int] = (), **fields: Any) -> StoredJob:
    """Insert a job with these `StoredJob` fields. It ends at once if a prerequisite has failed."""
    needed = [*{job.id: job for job in (_latest(transaction, number) for number in after)}.values()]
    if needed and (fields.get("schedule") or any(job.schedule for job in needed)):
        raise Failure(Code.BAD_INPUT, "after: a routine neither waits for a job nor ever succeeds")
    by = f" by {fields['asker']}" if fields.get("asker") else ""
    job = transaction.insert(f"added{by}", after=[each.id for each in needed], **fields)
    if job.ended:
        return job
    job = transaction.change(
        job, waits_for="schedule" if job.schedule else next_wait(transaction, job)
    )
    for each in needed:
        if each.ended and each.status is not Status.SUCCEEDED:
            end(transaction, job, blocked_by(each))
            return transaction.get(job.id)
    return job


def in_order(needs: Mapping[str, Sequence[str]]) -> list[str]:
    """Sort a graph's names so that each follows those it needs, and otherwise keep their order."""
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        raise Cycle(error.args[1][::-1]) from None
    placed: dict[str, None] = {}
    left = [*reversed([*needs])]
    while left:
        if unmet := [name for name in needs[left[-1]] if name not in placed]:
            left += reversed(unmet)
        else:
            placed[left.pop()] = None
    return [*placed]


class Cycle(Failure):
    """Raised when the jobs of a graph depend on each other in a cycle."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        super().__init__(Code.BAD_INPUT, f"a cycle: {' needs '.join(names)[:500]}")


def listed(transaction: Transaction, unfinished: int, ended: int) -> list[StoredJob]:
    """Return the oldest unfinished jobs and then the newest ended ones, up to the given counts."""
    every, open_ = select(transaction.jobs), transaction.jobs.c.status.in_(_UNFINISHED)
    first = transaction.found(every.where(open_).order_by(transaction.jobs.c.id).limit(unfinished))
    return first + transaction.found(
        every.where(~open_).order_by(transaction.jobs.c.id.desc()).limit(ended)
    )


def under_way(transaction: Transaction) -> bool:
    """Return whether any job is held by a robot, or is waiting for its robot to come back."""
    return bool(transaction.where(transaction.jobs.c.lease_until > 0, limit=1))


def last_event(transaction: Transaction) -> int:
    """Return the id of the newest event, or 0."""
    return transaction.run(select(func.max(transaction.tables["events"].c.id))).scalar() or 0


def cancel(transaction: Transaction, number: int, who: str = "") -> StoredJob:
    """Cancel a job, with its parts or, for a routine, its unfinished runs.

    A job that a robot has is `cancelling` until that robot is at rest.
    """
    job = _latest(transaction, number)
    if job.ended and job.status is not Status.CANCELLED:
        raise Failure(Code.PRECONDITION, f"job {job.id} has ended already, as {job.status.value}")
    if job.ended or job.status is Status.CANCELLING:
        return job
    if job.token or job.waits_for == "parts":
        transaction.move(job, Status.CANCELLING, _by("cancelled", who))
        for part in transaction.parts(job):
            if not transaction.get(part.id).ended:
                cancel(transaction, part.id, who)
    else:
        transaction.note(job, _by("cancelled", who))
        end(transaction, job, CANCELLED)
    if job.schedule:
        column = transaction.jobs.c
        for run in transaction.where(column.parent == job.id, column.status.in_(_UNFINISHED)):
            cancel(transaction, run.id, who)
    return transaction.get(job.id)


def retry(transaction: Transaction, number: int, who: str = "") -> StoredJob:
    """Restart a job with no deadline, and reopen the jobs that its failure ended."""
    job = _latest(transaction, number)
    if job.status is Status.SUCCEEDED or not (job.ended or job.waits_for == "answer"):
        raise Failure(Code.PRECONDITION, f"job {job.id} is {job.status.value}: nothing to retry")
    if job.schedule:
        raise Failure(Code.PRECONDITION, f"job {job.id} is a cancelled routine; add it anew")
    if job.origin == "part" and job.parent and transaction.get(job.parent).waits_for != "parts":
        if transaction.get(job.parent).status is Status.REPLANNED:
            raise Failure(Code.PRECONDITION, f"job {job.parent} has gone on to its fallback")
        return retry(transaction, job.parent, who)
    if failed := _failed_need(transaction, job):
        raise Failure(Code.PRECONDITION, f"job {job.id} needs job {failed.id}; retry that one")
    left = [job.id]
    while left:
        each = transaction.get(left.pop())
        _reopen(transaction, each, _by("retried", who))
        blocked = [other for other in transaction.dependants(each) if other.blocker]
        left += [other.id for other in blocked if not _failed_need(transaction, other)]
    return transaction.get(job.id)


def answer(transaction: Transaction, number: int, text: str, who: str = "") -> StoredJob:
    """Answer a job's open question, which is the planner's or a choice among `CHOICES`."""
    job = transaction.get(number)
    if job.waits_for != "answer":
        raise Failure(Code.PRECONDITION, f"job {number} has no open question")
    if job.options != CHOICES:
        if len(job.answers) >= MAX_ANSWERS:
            raise Failure(Code.PRECONDITION, f"job {number} has had {MAX_ANSWERS} answers")
        fields = {"answers": (*job.answers, text), "question": "", "options": ()}
        note = _by(f"answered '{text}'", who)
        return transaction.move(
            job, Status.PENDING, note, waits_for="robot", revision=job.revision + 1, **fields
        )
    if not (chosen := choice_in(text)):
        raise Failure(Code.BAD_INPUT, f"job {number} takes one of {choices(CHOICES)}")
    if chosen != "done":
        return (retry if chosen == "retry" else cancel)(transaction, number, who)
    end(
        transaction,
        job,
        JobOutcome(Status.SUCCEEDED, Code.OK, f"{who or 'A person'} says that it is done."),
    )
    return transaction.get(number)


def choice_in(text: str) -> str:
    """Return which of `CHOICES` the text means, in any supported language, or ""."""
    said = fold(text).strip(".!")
    return next((name for name, others in _SAID.items() if said in (name, *others)), "")


def _latest(transaction: Transaction, number: int) -> StoredJob:
    """Return the job, or the fallback that has taken its place."""
    job, column = transaction.get(number), transaction.jobs.c
    while job.status is Status.REPLANNED:
        if not (next_ := transaction.where(column.parent == job.id, column.origin == "fallback")):
            break
        job = next_[0]
    return job


def _failed_need(transaction: Transaction, job: StoredJob) -> StoredJob | None:
    needed = transaction.where(transaction.jobs.c.id.in_(job.after)) if job.after else []
    return next((n for n in needed if n.ended and n.status is not Status.SUCCEEDED), None)


def _reopen(transaction: Transaction, job: StoredJob, note: str) -> None:
    fields: dict[str, Any] = dict.fromkeys(("message", "verdict", "question"), "") | UNHELD
    if job.waits_for == "answer" and transaction.robot_is_alive(
        job.robot
    ):  # It may be holding the object.
        fields["lease_until"] = transaction.now
    else:
        fields["robot"] = ""
        transaction.unlock(job)
    fields |= dict.fromkeys(("deadline", "blocker", "began")) | {"attempts": 0, "cuts": 0}
    fields |= {"code": Code.OK, "refusal": (), "options": (), "revision": job.revision + 1}
    if parts := transaction.parts(job):
        transaction.move(job, Status.RUNNING, note, waits_for="parts", **fields)
        for part in parts:
            if part.status is not Status.SUCCEEDED:
                _reopen(transaction, part, note)
    else:
        transaction.move(job, Status.PENDING, note, waits_for=next_wait(transaction, job), **fields)


def _by(deed: str, who: str) -> str:
    return f"{deed} by {who}" if who else deed
