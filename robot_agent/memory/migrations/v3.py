"""Adds the table of warnings: what people have said is hot or poisonous."""

from alembic import op
from sqlalchemy import Column, Double, Text

revision, down_revision = "3", "2"


def upgrade() -> None:
    op.create_table(
        "warnings",
        Column("hazard", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("until", Double, nullable=False),
    )
