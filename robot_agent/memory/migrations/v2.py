"""Adds the table of examples: what people have answered about objects."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, LargeBinary, Text

revision, down_revision = "2", "1"


def upgrade() -> None:
    op.create_table(
        "examples",
        Column("id", Integer, primary_key=True),
        Column("stamp", Double, nullable=False),
        Column("name", Text, nullable=False),
        Column("matches", Boolean, nullable=False),
        Column("model", Text, nullable=False),
        Column("embedding", LargeBinary, nullable=False),
    )
