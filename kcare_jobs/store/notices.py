"""The outbox. A notice is written together with the change that it reports, and sent later."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import select

from kcare_jobs.model import StoredJob
from kcare_jobs.store.transaction import Transaction, storable

EVERYONE = ""
"""The channel that stands for the URLs under `notify`."""
FIRST_WAIT_S, LONGEST_WAIT_S, STALE_S = 30.0, 900.0, 86400.0


@dataclass(frozen=True)
class Notice:
    """A message in the outbox, with the channel and address that it goes to."""

    id: int
    channel: str
    address: str
    title: str
    body: str


def post(
    transaction: Transaction, title: str, body: str, asker: str = "", key: str | None = None
) -> None:
    """Queue a notice for the `notify` URLs, and for an `asker` such as `telegram:123`.

    A notice with a `key` is posted only once.
    """
    if key and transaction.rows("notices", key=key):
        return
    words = {"title": storable(title), "body": storable(body)}
    row = {**words, "stamp": transaction.now, "due": transaction.now, "tries": 0}
    table, (channel, _, address) = transaction.tables["notices"], asker.partition(":")
    transaction.run(table.insert(), {**row, "channel": EVERYONE, "address": "", "key": key})
    if address:
        transaction.run(table.insert(), {**row, "channel": channel, "address": address})


def report(transaction: Transaction, job: StoredJob, what: str, body: str) -> None:
    """Post a notice about a job, and record that among the job's events."""
    post(transaction, f"Job {job.id} {what}: {job.text[:100]}", body, job.asker)
    transaction.note(job, "a notice is posted")


def take(transaction: Transaction, channels: Collection[str]) -> Notice | None:
    """Return the next due notice for these channels. It falls due again unless `sent` is called."""
    table = transaction.tables["notices"]
    stale = table.c.due <= transaction.now, table.c.stamp < transaction.now - STALE_S
    transaction.run(table.update().where(*stale).values(due=None))
    query = select(table).where(table.c.due <= transaction.now, table.c.channel.in_(channels))
    if not (row := transaction.run(query.order_by(table.c.due, table.c.id).limit(1)).first()):
        return None
    due = transaction.now + min(FIRST_WAIT_S * 2**row.tries, LONGEST_WAIT_S)
    transaction.put("notices", {"id": row.id, "due": due, "tries": row.tries + 1})
    return Notice(row.id, row.channel, row.address, row.title, row.body)


def sent(transaction: Transaction, notice: Notice) -> None:
    """Mark a notice as sent."""
    transaction.put("notices", {"id": notice.id, "due": None, "sent": transaction.now})
