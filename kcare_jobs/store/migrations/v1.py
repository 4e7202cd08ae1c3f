"""The first schema of the job store.

It has jobs with their links, locks and events, and robots, notices, hand-overs, messages and
registries.
"""

from typing import Any

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, Integer, Text, text

revision, down_revision = "1", None


def _columns(kind: Any, names: str, nullable: bool = False) -> list[Column[Any]]:
    return [Column(name, kind, nullable=nullable) for name in names.split()]


def upgrade() -> None:
    op.create_table(
        "jobs",
        Column("id", Integer, primary_key=True),
        Column("name", Text, nullable=False, unique=True),
        Column("key", Text, unique=True),
        *_columns(Text, "text status waits_for asker target language schedule zone origin notify"),
        *_columns(Text, "question robot code message verdict lesson token"),
        *_columns(Integer, "priority retries attempts revision cuts"),
        *_columns(Integer, "parent blocker", nullable=True),
        *_columns(Double, "created updated queued timeout_s"),
        *_columns(Double, "due deadline lease_until began", nullable=True),
        *_columns(Boolean, "escalate"),
        *_columns(JSON, "after otherwise goals options answers refusal artifacts"),
        *_columns(JSON, "dialogue given"),
    )
    op.create_index("jobs_in_turn", "jobs", ["waits_for", text("priority DESC"), "queued", "id"])
    op.create_index("jobs_due", "jobs", ["waits_for", "due"])
    op.create_index("jobs_late", "jobs", ["status", "deadline"])
    op.create_index("jobs_leased", "jobs", ["lease_until"])
    op.create_index("jobs_parent", "jobs", ["parent"])
    op.create_table(
        "links",
        Column("needed", Integer, primary_key=True),
        Column("job", Integer, primary_key=True),
    )
    op.create_table("locks", Column("name", Text, primary_key=True), *_columns(Integer, "job"))
    op.create_table(
        "events",
        Column("id", Integer, primary_key=True),
        Column("job", Integer, nullable=False, index=True),
        *_columns(Double, "stamp"),
        *_columns(Text, "status text"),
    )
    op.create_table(
        "robots",
        Column("name", Text, primary_key=True),
        *_columns(Text, "home kind state detail zone"),
        *_columns(Double, "seen lease_s"),
        *_columns(JSON, "bids world"),
    )
    op.create_table(
        "notices",
        Column("id", Integer, primary_key=True),
        Column("key", Text, unique=True),
        Column("due", Double, index=True),
        Column("sent", Double),
        *_columns(Double, "stamp"),
        *_columns(Text, "channel address title body"),
        *_columns(Integer, "tries"),
    )
    op.create_table("handovers", Column("name", Text, primary_key=True), *_columns(Double, "stamp"))
    op.create_table(
        "messages",
        Column("key", Text, primary_key=True),
        *_columns(Text, "reply"),
        *_columns(Double, "stamp"),
    )
    op.create_table(
        "registry",
        Column("kind", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        *_columns(JSON, "entry"),
    )
