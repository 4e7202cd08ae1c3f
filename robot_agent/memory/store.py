"""The agent's database. A write that fails is logged: a full disk must not end a motion."""

import logging
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from sqlalchemy import Executable, MetaData, func, select
from sqlalchemy.exc import DBAPIError

from kcare_core.comms.messages import Alert, Atom
from kcare_core.comms.percepts import Example
from kcare_core.database import open_database
from robot_agent.memory.beliefs import Belief

logger = logging.getLogger(__name__)

_EMBEDDING = np.dtype("<f4")


@dataclass(frozen=True)
class Episode:
    stamp: float
    said: str
    request: str
    """What was said, or the request that it answered a question about."""
    reply: str
    goals: list[Atom]
    code: str
    lesson: str
    summary: str


class Store:
    def __init__(self, file: Path | None) -> None:
        """Raises ConfigError."""
        self._engine = open_database(file, "robot_agent.memory.migrations")
        (schema := MetaData()).reflect(self._engine)
        self._whereabouts, self._ajar, self._handovers, self._alerts = (
            schema.tables[name] for name in ("whereabouts", "ajar", "handovers", "alerts")
        )
        self._episodes, self._preferences = schema.tables["episodes"], schema.tables["preferences"]
        self._examples = schema.tables["examples"]

    def whereabouts(self) -> dict[str, Belief]:
        with self._engine.connect() as connection:
            rows = connection.execute(self._whereabouts.select())
            return {row.name: Belief(row.place, row.stamp, row.source) for row in rows}

    def ajar(self) -> set[str]:
        with self._engine.connect() as connection:
            return set(connection.scalars(self._ajar.select()))

    def last_handovers(self) -> dict[str, float]:
        columns = self._handovers.c
        latest = select(columns.name, func.max(columns.stamp)).group_by(columns.name)
        with self._engine.connect() as connection:
            return {row[0]: row[1] for row in connection.execute(latest)}

    def alerts(self) -> tuple[list[Alert], int]:
        """The open ones, and the highest id that any has had."""
        with self._engine.connect() as connection:
            rows = connection.execute(self._alerts.select().order_by("id")).all()
        still = [Alert(row.id, row.stamp, row.text) for row in rows if row.acknowledged is None]
        return still, rows[-1].id if rows else 0

    def episodes(self, most: int) -> list[Episode]:
        """The latest, oldest first."""
        table = self._episodes
        columns = (column for column in table.c if column.name != "id")
        with self._engine.connect() as connection:
            rows = connection.execute(
                select(*columns).order_by(table.c.id.desc()).limit(most)
            ).all()
        episodes = (Episode(**row._asdict()) for row in reversed(rows))
        return [replace(each, goals=[tuple(goal) for goal in each.goals]) for each in episodes]

    def preferences(self) -> list[str]:
        """As they were stated."""
        with self._engine.connect() as connection:
            return [
                row.name for row in connection.execute(self._preferences.select().order_by("id"))
            ]

    def examples(self) -> dict[int, Example]:
        """Each by its number, the oldest first."""
        with self._engine.connect() as connection:
            rows = connection.execute(self._examples.select().order_by("id")).all()
        return {
            row.id: Example(
                row.name,
                row.matches,
                row.model,
                np.frombuffer(row.embedding, _EMBEDDING).astype(float),
            )
            for row in rows
        }

    def keep_example(self, number: int, example: Example, stamp: float) -> None:
        fields = vars(example) | {"embedding": np.asarray(example.embedding, _EMBEDDING).tobytes()}
        self._write(self._examples.insert().values(id=number, stamp=stamp, **fields))

    def drop_example(self, number: int) -> None:
        self._write(self._examples.delete().where(self._examples.c.id == number))

    def drop_belief(self, name: str) -> None:
        self._write(self._whereabouts.delete().where(self._whereabouts.c.name == name))

    def keep_episode(self, episode: Episode) -> None:
        self._write(self._episodes.insert().values(**asdict(episode)))

    def keep_preference(self, name: str, stamp: float) -> None:
        self._write(self._preferences.insert().values(name=name, stamp=stamp))

    def keep_belief(self, name: str, belief: Belief) -> None:
        table = self._whereabouts
        old = table.delete().where(table.c.name == name)
        self._write(old, table.insert().values(name=name, **asdict(belief)))

    def keep_ajar(self, place: str, ajar: bool) -> None:
        old = self._ajar.delete().where(self._ajar.c.place == place)
        self._write(old, *[self._ajar.insert().values(place=place)] * ajar)

    def keep_handover(self, name: str, person: str, stamp: float) -> None:
        self._write(self._handovers.insert().values(name=name, person=person, stamp=stamp))

    def keep_alert(self, alert: Alert) -> None:
        self._write(self._alerts.insert().values(**asdict(alert)))

    def close_alert(self, alert: Alert, stamp: float) -> None:
        table = self._alerts
        self._write(table.update().where(table.c.id == alert.id).values(acknowledged=stamp))

    def expire(self, before: float) -> None:
        """Older talk and hand-overs, but not an object's last: a medicine's interval needs it."""
        talk, given = self._episodes, self._handovers
        last = select(func.max(given.c.id)).group_by(given.c.name)
        self._write(
            talk.delete().where(talk.c.stamp < before),
            given.delete().where(given.c.stamp < before, given.c.id.not_in(last)),
        )

    def _write(self, *statements: Executable) -> None:
        try:
            with self._engine.begin() as connection:
                for statement in statements:
                    connection.execute(statement)
        except DBAPIError as error:
            logger.error("a restart will not know of this: %s: %s", error.statement, error.orig)
