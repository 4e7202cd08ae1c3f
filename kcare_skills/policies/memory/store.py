"""The policy store: each policy's trajectories, its outcomes and its versions, in one file."""

import contextlib
import threading
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from sqlalchemy import Connection, MetaData, Table, delete, func, insert, select, update
from sqlalchemy.exc import DBAPIError

from kcare_core import storage
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.config.setup import Setup
from kcare_core.remote.msgpack_numpy import pack, unpack
from kcare_core.storage.database import open_database
from kcare_skills.policies.card import Card
from kcare_skills.policies.memory import embedding
from kcare_skills.policies.memory.episodes import Episode, EpisodeStep, vector
from kcare_skills.policies.memory.recall import Recall, StoredTrajectory
from kcare_skills.policies.port import Version

MAX_TRAJECTORIES, MAX_BYTES, MAX_NODES, MAX_OUTCOMES = 400, 200_000_000, 300, 2000
"""The limits on what is kept for each policy. A trajectory keeps its last MAX_NODES nodes."""
MAX_VALUES = 256
"""The largest input that is kept, other than a colour image. Depth, for one, is too large."""
_JPEG = [cv2.IMWRITE_JPEG_QUALITY, 95, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, 0x111111]


@dataclass(frozen=True)
class GraspOutcome:
    """The result of one try by a policy. `code` is empty for a success."""

    policy: str
    stamp: float
    shape: str
    evidence: dict[str, float]
    code: str
    message: str
    seconds: float


def store_file(setup: Setup, simulated: bool) -> Path:
    """Return the path of the policy store.

    A simulator and a real robot use different files, unless `policy_store` names one.
    """
    if given := setup.settings.policy_store:
        return Path(given).expanduser()
    return storage.folder("policies") / f"{setup.robot.path.stem}{'-simulated' * simulated}.sqlite"


class PolicyStore:
    """The SQLite database of the policies' trajectories, outcomes and versions.

    Its methods raise Failure with STORE_UNAVAILABLE.
    """

    def __init__(self, file: Path | None) -> None:
        """Open the database. Raises ConfigError if it cannot be used."""
        self._file, self._lock = file, threading.RLock()
        self._engine, schema = open_database(file, f"{__package__}.migrations"), MetaData()
        self._trajectories, self._nodes, self._outcomes, self._versions = (
            Table(name, schema, autoload_with=self._engine)
            for name in ("trajectories", "nodes", "outcomes", "versions")
        )
        self._recalled: dict[str, dict[int, StoredTrajectory]] = {}

    def close(self) -> None:
        self._engine.dispose()

    @contextlib.contextmanager
    def _open(self) -> Iterator[Connection]:
        try:
            with self._lock, self._engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            raise Failure(Code.STORE_UNAVAILABLE, f"{self._file}: {error.orig}") from error

    def remember(self, policy: str, episodes: Sequence[Episode]) -> None:
        """Store episodes, all or none.

        Past a limit, the oldest are deleted: the policy's own runs first, and then the rest.
        """
        table = self._trajectories
        with self._open() as db:
            for episode in episodes:
                self._add(db, policy, episode)
            keep_first = (table.c.source == "run", table.c.id.desc())
            rows = db.execute(
                select(table.c.id, table.c.size).filter_by(policy=policy).order_by(*keep_first)
            ).all()
            kept = int(np.searchsorted(np.cumsum([row.size for row in rows]), MAX_BYTES, "right"))
            gone = [row.id for row in rows[min(kept, MAX_TRAJECTORIES) :]]
            db.execute(delete(self._nodes).where(self._nodes.c.trajectory.in_(gone)))
            db.execute(delete(table).where(table.c.id.in_(gone)))

    def _add(self, db: Connection, policy: str, episode: Episode) -> None:
        moments = episode.moments[-MAX_NODES:]
        states = vector(np.linalg.inv(moments[-1].tool) @ [moment.tool for moment in moments])
        nodes: list[dict[str, Any]] = [
            {
                "step": step,
                "state": state.astype(np.float32).tobytes(),
                "view": embedding.of_image(embedding.view_in(moment.observation)).tobytes(),
                "moment": _packed(moment),
            }
            for step, (moment, state) in enumerate(zip(moments, states, strict=True))
        ]
        row = insert(self._trajectories).values(
            policy=policy,
            instruction=episode.instruction,
            source=episode.source,
            stamp=moments[-1].stamp,
            size=sum(len(node["moment"]) + len(node["view"]) for node in nodes),
            text=embedding.of_text(episode.instruction).tobytes(),
            scene=embedding.of_image(episode.scene).tobytes(),
        )
        number = db.execute(row.returning(self._trajectories.c.id)).scalar_one()
        db.execute(insert(self._nodes).values(trajectory=number), nodes)

    def recall(self, policy: str) -> Recall:
        """Return a policy's trajectories. Only new ones are read, whichever process wrote them."""
        table, nodes, known = self._trajectories, self._nodes, self._recalled.get(policy, {})
        with self._open() as db:
            ids = db.scalars(select(table.c.id).filter_by(policy=policy).order_by(table.c.id)).all()
            for row in db.execute(select(table).where(table.c.id.in_({*ids} - {*known}))).all():
                steps = select(nodes.c.state, nodes.c.view).filter_by(trajectory=row.id)
                states, views = zip(*db.execute(steps.order_by(nodes.c.step)), strict=True)
                parts = ([row.text], [row.scene], states, views)
                text, scene, state, view = (
                    np.array([np.frombuffer(b, np.float32) for b in p]) for p in parts
                )
                known[row.id] = StoredTrajectory(row.instruction, text[0], scene[0], state, view)
        self._recalled[policy] = {number: known[number] for number in ids}
        return Recall([*self._recalled[policy].values()])

    def episodes(self, policy: str) -> Iterator[Episode]:
        """Yield a policy's stored episodes with their observations, oldest first."""
        table, nodes = self._trajectories, self._nodes
        with self._open() as db:
            rows = db.execute(select(table).filter_by(policy=policy).order_by(table.c.id)).all()
        for row in rows:
            steps = select(nodes.c.moment).filter_by(trajectory=row.id).order_by(nodes.c.step)
            with self._open() as db:
                moments = [_unpacked(each) for each in db.scalars(steps)]
            if moments:
                yield Episode(row.instruction, moments, source=row.source)

    def log(self, outcome: GraspOutcome) -> None:
        """Store an outcome, and delete the policy's oldest beyond MAX_OUTCOMES."""
        table = self._outcomes
        ours = select(table.c.id).filter_by(policy=outcome.policy).order_by(table.c.id.desc())
        with self._open() as db:
            db.execute(insert(table).values(asdict(outcome)))
            db.execute(delete(table).where(table.c.id.in_(ours.offset(MAX_OUTCOMES))))

    def outcomes(self, policy: str) -> list[GraspOutcome]:
        """Return a policy's outcomes, oldest first."""
        table = self._outcomes
        with self._open() as db:
            rows = db.execute(select(table).filter_by(policy=policy).order_by(table.c.id))
            return [GraspOutcome(*row[1:]) for row in rows]

    def version(self, card: Card) -> Version:
        """Return the version in use, without any parameter value that the card no longer offers."""
        table = self._versions
        with self._open() as db:
            row = db.execute(select(table).filter_by(policy=card.name, active=True)).first()
        if not row:
            return Version()
        offered = {k: v for k, v in row.parameters.items() if _offers(card, k, v)}
        return Version(offered, row.weights, row.note, row.number)

    def versions(self, policy: str) -> list[dict[str, Any]]:
        """Return a summary of each stored version of a policy, oldest first."""
        table = self._versions
        columns = select(table.c.number, table.c.parameters, table.c.note, table.c.active)
        with self._open() as db:
            rows = db.execute(columns.where(table.c.policy == policy).order_by(table.c.number))
            return [{str(key): value for key, value in row.items()} for row in rows.mappings()]

    def adopt(self, card: Card, version: Version) -> int:
        """Store a version as the one in use, and return its number.

        Raises ConfigError for a value that the card does not offer.
        """
        for name, value in version.parameters.items():
            if not _offers(card, name, value):
                raise ConfigError(f"{card.name}: its card offers no {name} of {value:g}")
        table = self._versions
        with self._open() as db:
            db.execute(update(table).filter_by(policy=card.name).values(active=False))
            last = db.scalar(select(func.max(table.c.number)).filter_by(policy=card.name)) or 0
            row = asdict(version) | {"policy": card.name, "number": last + 1, "active": True}
            db.execute(insert(table).values(row))
        return last + 1

    def revert(self, policy: str, number: int) -> None:
        """Put a version back in use. 0 is the card's defaults. Raises ConfigError if unknown."""
        if not 0 <= number <= (last := len(self.versions(policy))):
            raise ConfigError(f"{policy} has the versions 0 to {last}, and no {number}")
        table = self._versions
        with self._open() as db:
            db.execute(
                update(table).filter_by(policy=policy).values(active=table.c.number == number)
            )


def _offers(card: Card, name: str, value: float) -> bool:
    return name in card.parameters and value in card.parameters[name].values


def _packed(moment: EpisodeStep) -> bytes:
    kept = {
        name: cv2.imencode(".jpg", value[..., ::-1], _JPEG)[1].tobytes()
        if embedding.is_image(value)
        else value
        for name, value in moment.observation.items()
        if embedding.is_image(value) or np.size(value) <= MAX_VALUES
    }
    return pack(vars(moment) | {"observation": kept})


def _unpacked(packed: bytes) -> EpisodeStep:
    fields = unpack(packed)
    for name, value in fields["observation"].items():
        if isinstance(value, bytes):
            image = cv2.imdecode(np.frombuffer(value, np.uint8), cv2.IMREAD_COLOR)
            fields["observation"][name] = np.ascontiguousarray(image[..., ::-1])
    return EpisodeStep(**fields)
