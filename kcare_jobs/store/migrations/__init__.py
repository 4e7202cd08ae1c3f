"""Alembic migrations, one for each format of the job store."""
