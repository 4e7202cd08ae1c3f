"""Deletion of records that ended more than the site's `keep_days` ago."""

from collections import defaultdict

from sqlalchemy import bindparam, func, select

from kcare_jobs.model import UNFINISHED
from kcare_jobs.store.transaction import Transaction


def expire(transaction: Transaction, days: float) -> None:
    """Delete old ended jobs with their events, old notices no longer due, and old chat replies."""
    before, tables = transaction.now - days * 86_400, transaction.tables
    if gone := [{"gone": number} for number in _over(transaction, before)]:
        for column in (tables["events"].c.job, tables["links"].c.job, transaction.jobs.c.id):
            transaction.run(column.table.delete().where(column == bindparam("gone")), gone)
    notices, messages = tables["notices"], tables["messages"]
    transaction.run(notices.delete().where(notices.c.stamp < before, notices.c.due.is_(None)))
    transaction.run(messages.delete().where(messages.c.stamp < before))


def _over(transaction: Transaction, before: float) -> set[int]:
    """Return the ids of the jobs that ended before `before` and can be deleted.

    A graph, or a job with its parts and fallbacks, is deleted only as a whole, because a retry
    needs all of it.
    """
    job, events, links = (
        transaction.jobs.c,
        transaction.tables["events"].c,
        transaction.tables["links"].c,
    )
    ended = job.status.not_in([status.value for status in UNFINISHED])
    old = {*transaction.run(select(job.id).where(ended, job.updated < before)).scalars()}
    # Keep the newest job and event, because SQLite would reuse their ids.
    old.discard(transaction.run(select(func.max(job.id))).scalar())
    old.discard(transaction.run(select(events.job).order_by(events.id.desc()).limit(1)).scalar())
    if not old:
        return old
    keeps = defaultdict[int, list[int]](list)
    for link in transaction.run(select(links.job, links.needed)):
        keeps[link.job].append(link.needed)
        keeps[link.needed].append(link.job)
    for child in transaction.run(select(job.id, job.parent, job.origin).where(job.parent > 0)):
        keeps[child.id].append(child.parent)
        keeps[child.parent] += [child.id] * (child.origin != "routine")
    staying = [*keeps.keys() - old]
    while staying:
        kept = old.intersection(keeps[staying.pop()])
        old -= kept
        staying += kept
    return old
