"""The one way to open a database: SQLAlchemy, brought up to date by Alembic's migrations."""

from importlib import resources
from pathlib import Path

from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext, MigrationStep
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

from kcare_core.codes import ConfigError


def open_database(file: Path | None, migrations: str) -> Engine:
    """`migrations` names their package. With no file, nothing lasts. Raises ConfigError."""
    engine = create_engine(
        URL.create("sqlite", database=str(file) if file else None),
        poolclass=StaticPool,
        connect_args={"check_same_thread": False},
    )
    try:
        with engine.begin() as connection:
            # Python's sqlite3 begins no transaction for a change of the schema.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            migrate(connection, migrations, str(file))
    except DBAPIError as error:
        raise ConfigError(f"{file}: {error.orig}") from error
    return engine


def migrate(connection: Connection, migrations: str, title: str) -> None:
    """In the caller's transaction, which must keep other writers out. Raises ConfigError."""
    folder = str(resources.files(migrations))
    scripts = ScriptDirectory(folder, version_locations=[folder])

    def steps(versions: tuple[str, ...], _: MigrationContext) -> list[MigrationStep]:
        if unknown := set(versions) - {script.revision for script in scripts.walk_revisions()}:
            raise ConfigError(f"{title}: a newer kcare wrote format {unknown.pop()}; upgrade kcare")
        due = [*scripts.iterate_revisions("heads", versions or "base")]
        return [MigrationStep.upgrade_from_script(scripts.revision_map, s) for s in reversed(due)]

    context = MigrationContext.configure(connection, opts={"fn": steps, "script": scripts})
    with Operations.context(context):
        context.run_migrations()
