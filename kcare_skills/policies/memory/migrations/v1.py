"""The first schema: trajectories and their nodes, outcomes, and each policy's versions."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, Integer, LargeBinary, Text

revision, down_revision = "1", None


def upgrade() -> None:
    def table(name: str, **kinds: type) -> None:
        columns = (Column(key, kind, nullable=False) for key, kind in kinds.items())  # type: ignore[var-annotated]
        op.create_table(
            name, Column("id", Integer, primary_key=True), *columns, sqlite_autoincrement=True
        )

    blob = LargeBinary
    table(
        "trajectories",
        policy=Text,
        instruction=Text,
        source=Text,
        stamp=Double,
        size=Integer,
        text=blob,
        scene=blob,
    )
    table("nodes", trajectory=Integer, step=Integer, state=blob, view=blob, moment=blob)
    op.create_index("nodes_in_order", "nodes", ["trajectory", "step"], unique=True)
    table(
        "outcomes",
        policy=Text,
        stamp=Double,
        shape=Text,
        evidence=JSON,
        code=Text,
        message=Text,
        seconds=Double,
    )
    table(
        "versions",
        policy=Text,
        number=Integer,
        parameters=JSON,
        weights=blob,
        note=Text,
        active=Boolean,
    )
