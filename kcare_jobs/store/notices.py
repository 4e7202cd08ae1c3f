"""The outbox. A notice is written with the change that it tells of, and is sent afterwards."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import select

from kcare_jobs.model import GraphEntry
from kcare_jobs.store.transaction import Transaction, storable

EVERYONE = ""
"""The channel that stands for the URLs under `notify`."""
FIRST_WAIT_S, LONGEST_WAIT_S, STALE_S = 30.0, 900.0, 86400.0


@dataclass(frozen=True)
class Notice:
    id: int
    channel: str
    address: str
    title: str
    body: str


def post(
    transaction: Transaction, title: str, body: str, asker: str = "", key: str | None = None
) -> None:
    """To everyone, and to an `asker` such as `telegram:123`. One `key` is posted once."""
    if key and transaction.rows("notices", key=key):
        return
    words = {"title": storable(title), "body": storable(body)}
    row = {**words, "stamp": transaction.now, "due": transaction.now, "tries": 0}
    table, (channel, _, address) = transaction.tables["notices"], asker.partition(":")
    transaction.run(table.insert(), {**row, "channel": EVERYONE, "address": "", "key": key})
    if address:
        transaction.run(table.insert(), {**row, "channel": channel, "address": address})


def report(transaction: Transaction, job: GraphEntry, what: str, body: str) -> None:
    post(transaction, f"Job {job.id} {what}: {job.text[:100]}", body, job.asker)
    transaction.note(job, "a notice is posted")


def take(transaction: Transaction, channels: Collection[str]) -> Notice | None:
    """The next that is due. It is due again later, unless `sent` is called."""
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
    transaction.put("notices", {"id": notice.id, "due": None, "sent": transaction.now})
