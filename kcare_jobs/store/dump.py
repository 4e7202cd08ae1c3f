"""A JSON dump of the store, so that a backup needs none of the database's own tools."""

import json

from sqlalchemy import func, select

from kcare_core.codes import Code, Failure
from kcare_jobs.store.database import FORMAT
from kcare_jobs.store.transaction import Transaction

_SCHEMA = "alembic_version"


def dump(transaction: Transaction) -> str:
    """Return every row of the store as JSON."""
    tables = {
        name: [dict(row) for row in transaction.run(select(table)).mappings()]
        for name, table in transaction.tables.items()
        if name != _SCHEMA
    }
    return json.dumps({"version": FORMAT, "tables": tables})


def load(transaction: Transaction, text: str) -> None:
    """Replace the whole contents of a PostgreSQL store with a dump. Raises Failure."""
    content = json.loads(text)
    if content["version"] != FORMAT:
        raise Failure(Code.BAD_INPUT, f"the jobs of the backup have format {content['version']}")
    tables = [table for table in transaction.jobs.metadata.sorted_tables if table.name != _SCHEMA]
    for table in reversed(tables):
        transaction.run(table.delete())
    for table in tables:
        if rows := content["tables"][table.name]:
            transaction.run(table.insert(), rows)
        if (key := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, key.name)
            transaction.run(
                select(func.setval(sequence, func.coalesce(func.max(key), 0) + 1, False))
            )
