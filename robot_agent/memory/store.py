"""The agent's database. A write that fails is logged: a full disk must not end a motion."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from sqlalchemy import Executable, MetaData, func, select
from sqlalchemy.exc import DBAPIError

from kcare_core.codes import ConfigError
from kcare_core.comms.messages import Atom
from kcare_core.comms.percepts import Example
from kcare_core.storage.database import NewerFormat, open_copy, open_database
from robot_agent.memory.location import ObjectLocation

logger = logging.getLogger(__name__)

MIGRATIONS = "robot_agent.memory.migrations"
_EMBEDDING = np.dtype("<f4")


@dataclass(frozen=True)
class ConversationTurn:
    """One thing that a person said, with its goals, its outcome and the robot's reply."""

    stamp: float
    said: str
    request: str
    """What was said, or the request that it answered a question about."""
    reply: str
    goals: list[Atom]
    code: str
    lesson: str
    summary: str


class MemoryStore:
    """Reads and writes the agent's beliefs, conversation and examples in its database."""

    def __init__(self, file: Path | None, lead_s: Callable[[], float] = float) -> None:
        """Open the database. Raises ConfigError.

        Stamps are stored as calendar time, which is ahead of the bus's clock by `lead_s()`.
        """
        self._lead_s, self.problem = lead_s, ""
        try:
            self._engine = open_database(file, MIGRATIONS)
        except NewerFormat:
            raise
        except ConfigError as error:  # The robot must still hear a call, and do what it is asked.
            assert file
            self._engine, self.problem = open_copy(file, MIGRATIONS), str(error)
        (schema := MetaData()).reflect(self._engine)
        self._whereabouts, self._ajar, self._handovers = (
            schema.tables[name] for name in ("whereabouts", "ajar", "handovers")
        )
        self._episodes, self._preferences = schema.tables["episodes"], schema.tables["preferences"]
        self._examples, self._warnings = schema.tables["examples"], schema.tables["warnings"]

    def whereabouts(self) -> dict[str, ObjectLocation]:
        with self._engine.connect() as connection:
            rows, lead_s = connection.execute(self._whereabouts.select()), self._lead_s()
            return {
                row.name: ObjectLocation(row.place, row.stamp - lead_s, row.source) for row in rows
            }

    def ajar(self) -> set[str]:
        """Return the drawers and cabinets that were last seen open."""
        with self._engine.connect() as connection:
            return set(connection.scalars(self._ajar.select()))

    def last_handovers(self) -> dict[str, float]:
        columns = self._handovers.c
        latest = select(columns.name, func.max(columns.stamp)).group_by(columns.name)
        with self._engine.connect() as connection:
            return {row[0]: row[1] - self._lead_s() for row in connection.execute(latest)}

    def episodes(self, most: int) -> list[ConversationTurn]:
        """Return the latest `most` turns, oldest first."""
        table = self._episodes
        columns = (column for column in table.c if column.name != "id")
        with self._engine.connect() as connection:
            rows = connection.execute(
                select(*columns).order_by(table.c.id.desc()).limit(most)
            ).all()
        episodes = (ConversationTurn(**row._asdict()) for row in reversed(rows))
        return [
            replace(each, stamp=each.stamp - self._lead_s(), goals=[*map(tuple, each.goals)])
            for each in episodes
        ]

    def preferences(self) -> list[str]:
        """Return the preferred objects, in the order in which they were stated."""
        with self._engine.connect() as connection:
            return [
                row.name for row in connection.execute(self._preferences.select().order_by("id"))
            ]

    def examples(self) -> dict[int, Example]:
        """Return the examples by their numbers, oldest first."""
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

    def warnings(self) -> dict[tuple[str, str], float]:
        """Return until when each warning holds, by its hazard and its object."""
        with self._engine.connect() as connection:
            rows, lead_s = connection.execute(self._warnings.select()), self._lead_s()
            return {(row.hazard, row.name): row.until - lead_s for row in rows}

    def keep_warnings(self, warnings: Mapping[tuple[str, str], float]) -> None:
        """Replace all the stored warnings."""
        new = (
            self._warnings.insert().values(hazard=hazard, name=name, until=until + self._lead_s())
            for (hazard, name), until in warnings.items()
        )
        self._write(self._warnings.delete(), *new)

    def keep_example(self, number: int, example: Example, stamp: float) -> None:
        date = stamp + self._lead_s()
        fields = vars(example) | {"embedding": np.asarray(example.embedding, _EMBEDDING).tobytes()}
        self._write(self._examples.insert().values(id=number, stamp=date, **fields))

    def drop_example(self, number: int) -> None:
        self._write(self._examples.delete().where(self._examples.c.id == number))

    def drop_belief(self, name: str) -> None:
        self._write(self._whereabouts.delete().where(self._whereabouts.c.name == name))

    def keep_episode(self, episode: ConversationTurn) -> None:
        dated = replace(episode, stamp=episode.stamp + self._lead_s())
        self._write(self._episodes.insert().values(**asdict(dated)))

    def keep_preference(self, name: str, stamp: float) -> None:
        self._write(self._preferences.insert().values(name=name, stamp=stamp + self._lead_s()))

    def keep_belief(self, name: str, belief: ObjectLocation) -> None:
        table = self._whereabouts
        old = table.delete().where(table.c.name == name)
        dated = replace(belief, stamp=belief.stamp + self._lead_s())
        self._write(old, table.insert().values(name=name, **asdict(dated)))

    def keep_ajar(self, place: str, ajar: bool) -> None:
        old = self._ajar.delete().where(self._ajar.c.place == place)
        self._write(old, *[self._ajar.insert().values(place=place)] * ajar)

    def keep_handover(self, name: str, person: str, stamp: float) -> None:
        date = stamp + self._lead_s()
        self._write(self._handovers.insert().values(name=name, person=person, stamp=date))

    def expire(self, before: float) -> None:
        """Delete older turns and hand-overs.

        Each object's last hand-over is kept, since a person may ask about it.
        """
        talk, given, before = self._episodes, self._handovers, before + self._lead_s()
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
