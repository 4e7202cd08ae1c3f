"""Opening the job store and running transactions on it."""

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, MetaData, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from kcare_core import storage
from kcare_core.codes import Code, ConfigError, Failure
from kcare_jobs.store.transaction import Transaction

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

FORMAT = "1"
"""The revision of the newest migration."""
CONNECT_S, WAIT_S = 5, 20
"""CONNECT_S is how long the server has to answer, and WAIT_S how long a writer has to finish."""
_TAKE_TURN = "SELECT pg_advisory_xact_lock(hashtext('kcare jobs'), hashtext(current_schema()))"
"""The statement that makes PostgreSQL's writers run one at a time, as SQLite's do."""


class JobStore:
    """The job database, in SQLite or PostgreSQL. It may be used from several threads."""

    def __init__(self, url: str = "", clock: Callable[[], float] | None = None) -> None:
        """Open the store, and migrate it if needed. Raises ConfigError or Failure.

        Transactions use the database's time, unless `clock` is given.
        """
        self._engine, self._clock, self._schema = _engine(url), clock, MetaData()
        self._local = self._engine.dialect.name == "sqlite"
        address = self._engine.url
        self.title = str(address.database if self._local else address.set(query={}))
        """The store's path or URL for messages, without its password."""
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def _open(self) -> None:
        """Migrate the schema if it is out of date, and load it.

        Every command does this, so it takes no lock unless there is something to migrate.
        """
        with self._connected() as connection:
            made = inspect(connection).has_table("alembic_version")
            query = "SELECT version_num FROM alembic_version"
            current = made and connection.exec_driver_sql(query).scalar() == FORMAT
        if not current:
            from kcare_core.storage.database import migrate

            with self._transaction(writing=True) as connection:
                migrate(connection, f"{__package__}.migrations", self.title)
        with self._connected() as connection:
            self._schema.reflect(connection)

    def close(self) -> None:
        self._engine.dispose()

    def write(
        self,
        change: Callable[Concatenate[Transaction, Arguments], Value],
        *values: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Value:
        """Run `change` atomically, and return its result once it is on disk. Raises Failure."""
        with self._transaction(writing=True) as connection:
            return change(self._wrap(connection), *values, **named)

    def read(
        self,
        query: Callable[Concatenate[Transaction, Arguments], Value],
        *values: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Value:
        """Run `query` in a read transaction and return its result. Raises Failure."""
        with self._transaction(writing=False) as connection:
            return query(self._wrap(connection), *values, **named)

    def _wrap(self, connection: Connection) -> Transaction:
        if self._clock or self._local:
            return Transaction(connection, self._schema.tables, (self._clock or time.time)())
        now = connection.exec_driver_sql("SELECT extract(epoch FROM clock_timestamp())")
        return Transaction(connection, self._schema.tables, float(now.scalar_one()))

    @contextlib.contextmanager
    def _transaction(self, writing: bool) -> Iterator[Connection]:
        with self._connected() as connection:
            if self._local:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            elif writing:
                connection.exec_driver_sql(_TAKE_TURN)
            yield connection

    @contextlib.contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except (DBAPIError, PoolTimeout) as error:
            cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            raise Failure(Code.STORE_UNAVAILABLE, f"the job store {self.title}: {cause}") from None


def _engine(url: str) -> Engine:
    if not url:
        storage.ensure_database(file := storage.folder("jobs") / "jobs.sqlite")
        engine = create_engine(
            URL.create("sqlite", database=str(file)), connect_args={"timeout": WAIT_S}
        )
        event.listen(engine, "connect", _make_durable)
        return engine
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        address = None
    if not address or address.get_backend_name() not in ("postgresql", "postgres"):
        raise ConfigError("store: expected postgresql://USER:PASSWORD@HOST/DATABASE")
    # A client that freezes or loses power within a transaction must not block other writers.
    settings = {
        "synchronous_commit": "on",
        "statement_timeout": f"{WAIT_S}s",
        "idle_in_transaction_session_timeout": f"{WAIT_S // 2}s",
    }
    own = [f"-c {name}={value}" for name, value in settings.items()]
    arguments = {
        "connect_timeout": CONNECT_S,
        "tcp_user_timeout": 1000 * WAIT_S,
        "keepalives_idle": CONNECT_S,
        "keepalives_interval": CONNECT_S,
        "options": " ".join((*own, *address.normalized_query.get("options", ()))),
    }
    try:
        address = address.set(drivername="postgresql+psycopg")
        return create_engine(address, connect_args=arguments, pool_pre_ping=True, pool_size=2)
    except ImportError:
        raise ConfigError("store: PostgreSQL needs the extra `postgres` of kcare") from None


def _make_durable(connection: Any, _: object) -> None:
    """Set SQLite's `synchronous` to EXTRA.

    FULL does not sync the removal of the journal, so a power cut could undo a commit.
    """
    connection.execute("PRAGMA synchronous=EXTRA")
