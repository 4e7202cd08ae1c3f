"""The database of the accounts and the log, which every robot under one KCARE_HOME shares."""

from sqlalchemy import Engine, MetaData, Table

from kcare_core import storage
from kcare_core.database import open_database


def open_tables(*names: str) -> tuple[Engine, list[Table]]:
    """On a connection of the caller's own. Raises ConfigError."""
    (folder := storage.folder("web")).chmod(0o700)
    engine = open_database(folder / "people.sqlite", f"{__package__}.migrations")
    with engine.connect() as connection:
        # So that reading the session of a stop never waits for a writer.
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    return engine, [Table(name, MetaData(), autoload_with=engine) for name in names]
