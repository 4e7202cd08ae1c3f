"""Creates the tables of whereabouts, open places, hand-overs, alerts, episodes and preferences."""

from alembic import op
from sqlalchemy import JSON, Column, Double, Integer, Text

revision, down_revision = "1", None


def upgrade() -> None:
    op.create_table(
        "whereabouts",
        Column("name", Text, primary_key=True),
        Column("place", Text),
        Column("stamp", Double, nullable=False),
        Column("source", Text, nullable=False),
    )
    op.create_table("ajar", Column("place", Text, primary_key=True))
    op.create_table(
        "handovers",
        Column("id", Integer, primary_key=True),
        Column("name", Text, nullable=False),
        Column("person", Text, nullable=False),
        Column("stamp", Double, nullable=False),
    )
    op.create_table(
        "alerts",
        Column("id", Integer, primary_key=True),
        Column("stamp", Double, nullable=False),
        Column("text", Text, nullable=False),
        Column("acknowledged", Double),
    )
    texts = ("said", "request", "reply", "code", "lesson", "summary")
    op.create_table(
        "episodes",
        Column("id", Integer, primary_key=True),
        Column("stamp", Double, nullable=False),
        Column("goals", JSON, nullable=False),
        *(Column(name, Text, nullable=False) for name in texts),
    )
    op.create_table(
        "preferences",
        Column("id", Integer, primary_key=True),
        Column("name", Text, nullable=False),
        Column("stamp", Double, nullable=False),
    )
