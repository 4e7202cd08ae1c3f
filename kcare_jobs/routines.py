"""Routines: when each runs next, and the job that a run becomes."""

from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from kcare_core.codes import Code, Failure
from kcare_jobs.formatting import local
from kcare_jobs.model import Status, StoredJob
from kcare_jobs.store.outcomes import INHERITED, JobOutcome, end
from kcare_jobs.store.transaction import Transaction

MAX_COUNTED, FIRED = 1000, 100
PARKED_S = 2 * 86400
"""A next run further off than this is recomputed, in case a clock that was ahead set it."""


def next_run(schedule: str, zone: str, after: float) -> float:
    """Return the schedule's first Unix time later than `after`. Raises Failure.

    A time that daylight saving skips runs after the change, and one that it repeats runs once.
    """
    start = datetime.fromtimestamp(after, ZoneInfo(zone))
    try:
        return min(_first(CronSim(line, start), after) for line in schedule.split(";"))
    except CronSimError as error:
        raise Failure(Code.BAD_INPUT, f"every: '{schedule}': {error}") from None


def _first(times: Iterator[datetime], after: float) -> float:
    """Return the first of `times` that is later than `after`.

    Within a repeated hour, the library's first time can lie in the hour before.
    """
    for time in times:
        if time.timestamp() > after:
            return time.timestamp()
    raise CronSimError("that time never comes")


def run_due_routines(transaction: Transaction, late_s: float) -> None:
    """Add a job for each routine that is due, and report the runs that were missed.

    A run is added in the transaction that advances its routine, so it is never added twice.
    """
    column, waits = transaction.jobs.c, transaction.jobs.c.waits_for == "schedule"
    for routine in transaction.where(waits, column.due > transaction.now + PARKED_S, limit=FIRED):
        if (due := next_run(routine.schedule, routine.zone, transaction.now)) != routine.due:
            transaction.change(routine, due=due)
    for routine in transaction.where(waits, column.due <= transaction.now, limit=FIRED):
        assert routine.due
        schedule, zone, now = routine.schedule, routine.zone, transaction.now
        due = max(routine.due, next_run(schedule, zone, now - late_s))
        while due <= now and (later := next_run(schedule, zone, due)) <= now:
            due = later
        if routine.due < due:
            _report_missed(transaction, routine, due)
        following = next_run(schedule, zone, now)
        if due <= now:
            _run_of(
                transaction, routine, due, waits_for="robot", deadline=min(due + late_s, following)
            )
        transaction.change(routine, due=following)


def _run_of(
    transaction: Transaction, routine: StoredJob, due: float, **fields: object
) -> StoredJob:
    kept = routine.model_dump(include={*INHERITED, "text", "otherwise", "escalate", "notify"})
    note = f"the run of routine {routine.id} for {local(due, routine.zone)}"
    return transaction.insert(note, parent=routine.id, origin="routine", due=due, **kept | fields)


def _report_missed(transaction: Transaction, routine: StoredJob, before: float) -> None:
    """Record all missed runs as one timed-out job, and report it whatever `notify` says."""
    assert routine.due
    count, due = 0, routine.due
    while due < before and count < MAX_COUNTED:
        count, due = count + 1, next_run(routine.schedule, routine.zone, due)
    more = f", and {count - 1}{' or more' * (count == MAX_COUNTED)} after it" * (count > 1)
    message = f"Missed the run of {local(routine.due, routine.zone)}{more}: no worker was running."
    missed = _run_of(transaction, routine, routine.due, notify="failure")
    end(transaction, missed, JobOutcome(Status.TIMED_OUT, Code.TIMEOUT, message, final=True))
