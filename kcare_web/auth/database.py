"""The database of the accounts and the log, which every robot under one KCARE_HOME shares."""

import contextlib
import logging

from sqlalchemy import Engine, MetaData, Table
from sqlalchemy.exc import DBAPIError

from kcare_core import storage
from kcare_core.codes import ConfigError
from kcare_core.storage.database import NewerFormat, open_copy, open_database

logger = logging.getLogger(__name__)

MIGRATIONS = f"{__package__}.migrations"


def open_tables(*names: str, or_copy: bool = False) -> tuple[Engine, list[Table]]:
    """Return an engine of the caller's own, and the named tables. Raises ConfigError.

    With `or_copy`, a file that cannot be written to gives a copy in memory.
    """
    with contextlib.suppress(OSError):
        storage.folder("web").chmod(0o700)
    file = storage.folder("web") / "people.sqlite"
    try:
        engine = open_database(file, MIGRATIONS)
        with engine.connect() as connection:
            # So that reading the session of a stop never waits for a writer.
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        return engine, _tables(engine, names)
    except (ConfigError, DBAPIError) as error:
        if isinstance(error, NewerFormat):
            raise
        if not or_copy:
            cause = f"{file}: {error.orig}" if isinstance(error, DBAPIError) else str(error)
            raise ConfigError(cause) from None
        logger.error("nothing of the accounts and the log will be kept: %s", error)
    return (engine := open_copy(file, MIGRATIONS)), _tables(engine, names)


def _tables(engine: Engine, names: tuple[str, ...]) -> list[Table]:
    return [Table(name, MetaData(), autoload_with=engine) for name in names]
