"""The one way to open a database: SQLAlchemy, brought up to date by Alembic's migrations."""

import contextlib
import glob
import shutil
import sqlite3
import tempfile
from importlib import resources
from pathlib import Path
from typing import cast

from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext, MigrationStep
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

from kcare_core.codes import ConfigError
from kcare_core.storage import SHARED_MEMORY, ensure_database


class NewerFormat(ConfigError):
    """A database that a later release wrote, and this one must leave alone."""


def open_database(file: Path | None, migrations: str) -> Engine:
    """Open an SQLite file and migrate it to the current format. Raises ConfigError.

    `migrations` names the package of the migrations. With no file, the database is in memory.
    """
    if file:
        ensure_database(file)
    return _migrated(_engine(file), migrations, str(file))


def open_copy(file: Path, migrations: str) -> Engine:
    """Return a copy in memory of a database that cannot be written to, or else an empty one."""
    engine = _engine(None)
    try:
        # Even to read a database in place, SQLite may have to write beside it.
        with tempfile.TemporaryDirectory(dir=SHARED_MEMORY) as scratch, engine.connect() as copy:
            for part in file.parent.glob(f"{glob.escape(file.name)}*"):
                shutil.copyfile(part, Path(scratch, part.name))
            with contextlib.closing(sqlite3.connect(Path(scratch, file.name))) as original:
                original.backup(cast(sqlite3.Connection, copy.connection.driver_connection))
        return _migrated(engine, migrations, str(file))
    except (OSError, sqlite3.Error, ConfigError):
        return open_database(None, migrations)


def _engine(file: Path | None) -> Engine:
    return create_engine(
        URL.create("sqlite", database=str(file) if file else None),
        poolclass=StaticPool,
        connect_args={"check_same_thread": False},
    )


def _migrated(engine: Engine, migrations: str, title: str) -> Engine:
    try:
        with engine.begin() as connection:
            # Python's sqlite3 begins no transaction for a change of the schema.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            migrate(connection, migrations, title)
            if (found := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
                raise ConfigError(f"{title}: it is damaged: {found}")
    except DBAPIError as error:
        raise ConfigError(f"{title}: {error.orig}") from error
    return engine


def migrate(connection: Connection, migrations: str, title: str) -> None:
    """Apply the migrations that are due. Raises NewerFormat if a later release wrote the data.

    It runs in the caller's transaction, which must keep other writers out.
    """
    folder = str(resources.files(migrations))
    scripts = ScriptDirectory(folder, version_locations=[folder])

    def steps(versions: tuple[str, ...], _: MigrationContext) -> list[MigrationStep]:
        if unknown := set(versions) - {script.revision for script in scripts.walk_revisions()}:
            raise NewerFormat(f"{title}: a newer kcare wrote format {unknown.pop()}; upgrade kcare")
        due = [*scripts.iterate_revisions("heads", versions or "base")]
        return [MigrationStep.upgrade_from_script(scripts.revision_map, s) for s in reversed(due)]

    context = MigrationContext.configure(connection, opts={"fn": steps, "script": scripts})
    with Operations.context(context):
        context.run_migrations()
