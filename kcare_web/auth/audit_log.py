"""The log of who asked for what, and how it ended. It also keeps a retry from running twice."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from kcare_core.codes import Code, Failure
from kcare_core.comms.bus import Value
from kcare_web.auth.database import open_tables

KEPT = 100_000
CUT_OFF = "the web node ended before this did; the run history has the outcome"


class Work(BaseModel):
    """One command: who gave it, and how it is going or how it ended."""

    id: int
    stamp: float
    account: str
    action: str
    detail: str
    status: str
    """`running`, or a status of `kcare run --json`."""
    code: Code
    message: str
    result: dict[str, Any]


class AuditLog:
    """The stored log of one robot's commands. Its calls raise Failure.

    It uses the disk from a thread of its own, which no stop waits for.
    """

    def __init__(self, scope: str) -> None:
        self._engine, (self._table,) = open_tables("log", or_copy=True)
        self._scope, self._thread = scope, ThreadPoolExecutor(1, "log")
        table, self._here = self._table, self._table.c.scope == scope
        with contextlib.suppress(DBAPIError), self._engine.begin() as connection:
            unfinished = table.update().where(self._here, table.c.status == "running")
            connection.execute(
                unfinished.values(status="failed", code="node_lost", message=CUT_OFF)
            )

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()

    async def begin(
        self, account: str, action: str, detail: str, key: str | None = None
    ) -> tuple[Work, bool]:
        """Add a running command, and return its entry and whether that is new.

        If the account has used the idempotency `key` before, the earlier entry is returned.
        """
        table = self._table
        values = {"stamp": time.time(), "account": account, "action": action, "detail": detail}
        values |= {"status": "running", "code": "", "message": "", "result": {}}

        def write(connection: Connection) -> tuple[Work, bool]:
            same = table.select().where(self._here, table.c.account == account, table.c.key == key)
            if key and (row := connection.execute(same).mappings().first()):
                return Work.model_validate(dict(row)), False
            added = connection.execute(table.insert().values(scope=self._scope, key=key, **values))
            connection.execute(table.delete().where(table.c.id <= added.lastrowid - KEPT))
            return Work.model_validate(values | {"id": added.lastrowid}), True

        return await self._do(write)

    async def end(self, work: Work) -> None:
        """Store how a command ended."""
        values = work.model_dump(mode="json", include={"status", "code", "message", "result"})
        change = self._table.update().where(self._table.c.id == work.id).values(**values)
        await self._do(lambda connection: connection.execute(change))

    async def newest(self, limit: int, before: int) -> list[Work]:
        """Return up to `limit` entries with ids below `before`, the newest first."""
        table = self._table
        query = table.select().where(self._here, table.c.id < before)
        query = query.order_by(table.c.id.desc()).limit(limit)
        return await self._do(
            lambda c: [Work.model_validate(dict(row)) for row in c.execute(query).mappings()]
        )

    async def _do(self, work: Callable[[Connection], Value]) -> Value:
        def in_transaction() -> Value:
            try:
                with self._engine.begin() as connection:
                    return work(connection)
            except DBAPIError as error:
                raise Failure(
                    Code.STORE_UNAVAILABLE, f"the log cannot be kept: {error.orig}"
                ) from error

        return await asyncio.get_running_loop().run_in_executor(self._thread, in_transaction)
