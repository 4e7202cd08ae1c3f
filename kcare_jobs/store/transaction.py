"""Access to the store's rows within one transaction."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, CursorResult, Executable, Select, Table, select

from kcare_core.codes import Code, Failure
from kcare_core.text.names import unicode
from kcare_jobs.model import MAX_ID, Event, Status, StoredJob

MAX_MESSAGE = 2000


class Transaction:
    """An open transaction with a fixed `now`. Every change of a job's status records an event."""

    def __init__(self, connection: Connection, tables: Mapping[str, Table], now: float) -> None:
        self._connection, self.tables, self.now = connection, tables, now
        self.jobs = tables["jobs"]

    def run(self, statement: Executable, values: Any = None) -> CursorResult[Any]:
        return self._connection.execute(statement, values)

    def found(self, query: Select[Any]) -> list[StoredJob]:
        """Run a query on the jobs table and return its rows as jobs."""
        return [StoredJob.model_validate(dict(row)) for row in self.run(query).mappings()]

    def where(self, *conditions: Any, limit: int | None = None) -> list[StoredJob]:
        """Return the jobs that meet the conditions, in the order in which they were added.

        They are sorted here, because an ORDER BY would keep the database from the best index.
        """
        found = self.found(select(self.jobs).where(*conditions).limit(limit))
        return sorted(found, key=lambda job: job.id)

    def get(self, number: int) -> StoredJob:
        """Return the job with this id. Raises Failure if there is none."""
        if not (found := 0 < number <= MAX_ID and self.where(self.jobs.c.id == number)):
            raise Failure(Code.BAD_INPUT, f"there is no job {number}")
        return found[0]

    def insert(self, note: str, **fields: Any) -> StoredJob:
        """Add a job with its dependency links, and record `note` as its first event."""
        fields = {"name": f"job_{secrets.token_hex(6)}", "queued": self.now, **fields}
        job = StoredJob(id=0, created=self.now, updated=self.now, **fields)
        added = self.run(self.jobs.insert(), job.model_dump(mode="json", exclude={"id"}))
        assert added.inserted_primary_key
        job = job.model_copy(update={"id": added.inserted_primary_key[0]})
        self.link(job.id, job.after)
        self.note(job, note)
        return job

    def change(self, job: StoredJob, **fields: Any) -> StoredJob:
        """Update a job's fields without recording an event, and return the updated job."""
        for name in fields.keys() & {"message", "lesson", "question"}:
            fields[name] = storable(fields[name])
        job = job.model_copy(update=fields)
        values = job.model_dump(mode="json", include=set(fields))
        self.run(self.jobs.update().where(self.jobs.c.id == job.id), values)
        return job

    def move(self, job: StoredJob, status: Status, note: str = "", **fields: Any) -> StoredJob:
        """Set a job's status and fields, record an event, and return the updated job."""
        job = self.change(job, status=status, updated=self.now, **fields)
        self.note(job, note)
        return job

    def note(self, job: StoredJob, text: str) -> None:
        """Record an event for the job."""
        row = {"job": job.id, "stamp": self.now, "status": job.status.value, "text": storable(text)}
        self.run(self.tables["events"].insert(), row)

    def events(self, job: int | None, after: int = 0, limit: int = 1000) -> list[Event]:
        table = self.tables["events"]
        query = select(table).where(table.c.id > after, *[table.c.job == job] * bool(job))
        rows = self.run(query.order_by(table.c.id).limit(limit)).mappings()
        return [Event(**row) for row in rows]

    def link(self, job: int, needed: Sequence[int]) -> None:
        """Record that `job` depends on each of `needed`."""
        if needed:
            self.run(self.tables["links"].insert(), [{"job": job, "needed": n} for n in needed])

    def dependants(self, job: StoredJob) -> list[StoredJob]:
        links = self.tables["links"]
        return self.where(self.jobs.c.id.in_(select(links.c.job).where(links.c.needed == job.id)))

    def parts(self, whole: StoredJob) -> list[StoredJob]:
        return self.where(self.jobs.c.parent == whole.id, self.jobs.c.origin == "part")

    def unlock(self, job: StoredJob) -> None:
        """Release the job's locks on objects."""
        locks = self.tables["locks"]
        self.run(locks.delete().where(locks.c.job == job.id))

    def robot_is_alive(self, robot: str) -> bool:
        """Return whether the robot's worker is running, judged by its last heartbeat."""
        rows = self.rows("robots", name=robot)
        return any(r["state"] != "gone" and self.now - r["seen"] < r["lease_s"] for r in rows)

    def put(self, table: str, row: Mapping[str, Any]) -> None:
        """Insert the row, or update the one that has its primary key."""
        target = self.tables[table]
        same = [column == row[column.name] for column in target.primary_key]
        if not self.run(target.update().where(*same), dict(row)).rowcount:
            self.run(target.insert(), dict(row))

    def rows(self, table: str, **equal: Any) -> list[Any]:
        """Return the rows whose columns have the given values, ordered by primary key."""
        target = self.tables[table]
        query = select(target).filter_by(**equal).order_by(*target.primary_key)
        return [*self.run(query).mappings()]


def storable(text: str) -> str:
    """Return the text shortened and cleaned for the database.

    PostgreSQL accepts no NUL, and a server's error message can be of any length.
    """
    return unicode(text[:MAX_MESSAGE]).replace("\0", " ")
