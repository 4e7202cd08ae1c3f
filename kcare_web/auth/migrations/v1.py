"""Accounts, the digests of their links and sessions, and the log of commands."""

from alembic import op
from sqlalchemy import JSON, Column, Double, Integer, Text, UniqueConstraint

revision, down_revision = "1", None


def upgrade() -> None:
    op.create_table(
        "accounts",
        Column("key", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("role", Text, nullable=False),
        Column("signed_in", Double),
    )
    op.create_table(
        "secrets",
        Column("digest", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("account", Text, nullable=False),
        Column("expires", Double, nullable=False),
    )
    texts = ("scope", "account", "action", "detail", "status", "code", "message")
    op.create_table(
        "log",
        Column("id", Integer, primary_key=True),
        Column("stamp", Double, nullable=False),
        *(Column(name, Text, nullable=False) for name in texts),
        Column("key", Text),
        Column("result", JSON, nullable=False),
        UniqueConstraint("scope", "account", "key"),
    )
