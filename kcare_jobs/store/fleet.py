"""The robots that share the store, and which of them gets which job."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from sqlalchemy import Select, select
from tzlocal import get_localzone_name

from kcare_core.codes import Code, ConfigError
from kcare_core.comms.messages import Atom
from kcare_jobs.model import Refusal, Status, StoredJob
from kcare_jobs.store.claims import LeaseTerms, lapse, lease, sweep
from kcare_jobs.store.notices import post
from kcare_jobs.store.outcomes import INHERITED, JobOutcome, ask, end
from kcare_jobs.store.transaction import Transaction

FAR_M = 1e6
WINDOW = 100
"""How many ready jobs a robot considers, from the head of the queue."""
OVERDUE_S = 600.0
REMEMBERED_S = 600.0
"""How long a job that no other robot can do waits for a robot that has fallen silent."""

Kind = Literal["real", "simulated", "apart"]
"""The kind of a robot. One that is `apart` takes only the jobs that name it."""


@dataclass(frozen=True)
class Member:
    """A robot, as it last described itself."""

    name: str
    home: str
    """The machine and the folder of its worker."""
    kind: Kind
    zone: str = ""
    state: Literal["idle", "busy", "unfit", "gone", "lost"] = "idle"
    detail: str = ""
    bids: Mapping[str, float | None] = field(default_factory=dict)
    """Its cost (the distance) for each job, or None for a job that it cannot do."""
    world: Mapping[str, Any] = field(default_factory=dict)
    seen: float = 0.0
    lease_s: float = 0.0


@dataclass(frozen=True)
class JobPart:
    """One part of a long request, which becomes a job of its own."""

    text: str
    goals: tuple[Atom, ...]


@dataclass(frozen=True)
class Bid:
    """A robot's assessment of a job. A code other than OK means that it cannot do the job."""

    distance_m: float = 0.0
    goals: tuple[Atom, ...] = ()
    objects: frozenset[str] = frozenset()
    language: str = ""
    parts: tuple[JobPart, ...] = ()
    code: Code = Code.OK
    message: str = ""
    options: tuple[str, ...] = ()
    dialogue: str = ""
    refusal: tuple[Refusal, ...] = ()
    waits: Refusal | None = None
    """Why the robot can do the job only later. Any other robot then counts as nearer."""

    @property
    def cost(self) -> float | None:
        """The distance, plus a penalty if the robot must wait, or None if it cannot do the job."""
        return self.distance_m + FAR_M * bool(self.waits) if self.code is Code.OK else None


def mark(job: StoredJob) -> str:
    """Return the key that bids for this job are filed under: its id and revision."""
    return f"{job.id}.{job.revision}"


def members(transaction: Transaction) -> list[Member]:
    return [Member(**row) for row in transaction.rows("robots")]


def time_zone(transaction: Transaction) -> str:
    """Return the time zone of the robots' site, preferring a real robot's, or this machine's."""
    robots = sorted(members(transaction), key=lambda each: (each.kind != "real", -each.seen))
    return next((each.zone for each in robots if each.zone), None) or get_localzone_name() or "UTC"


def join(transaction: Transaction, me: Member, terms: LeaseTerms) -> None:
    """Register a worker, and release the jobs that its predecessor still held.

    The caller is the only worker of this name in its home, so any earlier one has ended.
    """
    for other in members(transaction):
        if (
            other.name == me.name
            and other.home != me.home
            and transaction.robot_is_alive(other.name)
        ):
            raise ConfigError(f"{other.home} works as '{me.name}' already; give each its own name")
    record_heartbeat(transaction, me)
    for job in transaction.where(
        transaction.jobs.c.lease_until > 0, transaction.jobs.c.robot == me.name
    ):
        if job.token:
            lapse(transaction, job, terms)


def record_heartbeat(transaction: Transaction, me: Member) -> None:
    """Record a robot's heartbeat. It writes only if something changed or the last one is old."""
    row, known = asdict(me), transaction.rows("robots", name=me.name)
    same = known and all(known[0][key] == row[key] for key in row.keys() - {"seen"})
    if not (same and 0 <= transaction.now - known[0]["seen"] < me.lease_s / 3):
        transaction.put("robots", row | {"seen": transaction.now})


def housekeep(transaction: Transaction, terms: LeaseTerms) -> None:
    """Sweep the jobs, and post one notice for each robot that has fallen silent."""
    sweep(transaction, terms)
    for each in members(transaction):
        if each.state not in ("gone", "lost") and not transaction.robot_is_alive(each.name):
            transaction.put("robots", {"name": each.name, "state": "lost"})
            post(
                transaction, f"{each.name} is silent", f"Its worker was last heard on {each.home}."
            )


def offers(transaction: Transaction, me: Member, above: int = -1) -> list[StoredJob]:
    """Return the ready jobs that this robot may take, with priority over `above`, in order."""
    return transaction.found(_offered(transaction, me, members(transaction), above))


def _offered(
    transaction: Transaction, me: Member, fleet: Sequence[Member], above: int = -1
) -> Select[Any]:
    column, general = transaction.jobs.c, _general(me, fleet)
    query = select(transaction.jobs).where(
        column.waits_for == "robot",
        column.priority > above,
        column.target.in_([me.name, *[""] * general]),
        column.robot.in_([me.name, ""]),
    )
    return query.order_by(column.priority.desc(), column.queued, column.id).limit(WINDOW)


def overdue_jobs(transaction: Transaction, me: Member) -> list[StoredJob]:
    """Return this robot's timed jobs that are OVERDUE_S late, or lately ended without beginning."""
    column, before = transaction.jobs.c, transaction.now - OVERDUE_S
    targets = [me.name, *[""] * _general(me, members(transaction))]
    ours = column.target.in_(targets), column.attempts == 0, column.due > 0
    waiting = column.waits_for == "robot", column.due < before
    missed = column.status == Status.TIMED_OUT.value, column.updated > before
    return [j for each in (waiting, missed) for j in transaction.where(*ours, *each, limit=WINDOW)]


def handed(transaction: Transaction) -> tuple[Atom, ...]:
    """Return atoms for the planner: how many minutes ago a job last handed over each object."""
    ages = ((row["name"], transaction.now - row["stamp"]) for row in transaction.rows("handovers"))
    # A stamp that is far ahead is from a wrong clock. The robot's own ledger then decides.
    known = ((name, max(age_s, 0)) for name, age_s in ages if age_s > -3600)
    return tuple(("handed", name, str(int(age_s // 60))) for name, age_s in known)


def wanted_elsewhere(
    transaction: Transaction, me: Member, job: StoredJob, bids: Mapping[str, Bid]
) -> bool:
    """Return whether a more urgent job needs this robot, because no idle robot will take it."""
    fleet, locks = members(transaction), _locks(transaction)
    for other in offers(transaction, me, job.priority):
        bid = bids.get(mark(other))
        if not bid or bid.cost is None or bid.waits:
            continue
        if any(locks.get(name, job.id) != job.id for name in bid.objects):
            continue
        idle = [each for each in _rivals(other, me, fleet) if _idle(transaction, each)]
        if all(each.bids.get(mark(other), 0) is None for each in idle):
            return True
    return False


def claim(
    transaction: Transaction,
    me: Member,
    bids: Mapping[str, Bid],
    terms: LeaseTerms,
    overdue: Collection[str] = (),
) -> StoredJob | None:
    """Lease and return the first job for which this is the nearest idle robot that can do it.

    For a job in `overdue`, the other robots have had their time and are not waited for.
    """
    fleet, locks, spoken_for = members(transaction), _locks(transaction), set[str]()
    # Others wait for this transaction, so it reads no more jobs than it looks at.
    numbers = transaction.run(
        _offered(transaction, me, fleet).with_only_columns(transaction.jobs.c.id)
    ).scalars()
    for job in map(transaction.get, numbers.all()):
        if not (bid := bids.get(key := mark(job))):
            return None
        rivals = _rivals(job, me, fleet)
        if bid.cost is None:
            recent = [
                r for r in rivals if r.state != "gone" and transaction.now - r.seen < REMEMBERED_S
            ]
            if all(each.bids.get(key, 0) is None for each in recent):
                _turn_down(transaction, job, bid)
                return None
            continue
        if bid.parts:
            _split(transaction, job, bid)
            return None
        if bid.waits or any(locks.get(name, job.id) != job.id for name in bid.objects):
            continue
        idle = [r for r in rivals if _idle(transaction, r) and r.name not in spoken_for]
        if key not in overdue:
            if any(key not in each.bids for each in idle):
                return None
            costs = [(cost, r.name) for r in idle if (cost := r.bids[key]) is not None]
            if costs and min(costs) < (bid.cost, me.name):
                spoken_for.add(min(costs)[1])
                locks |= dict.fromkeys(bid.objects, job.id)
                continue
        for name in bid.objects:
            transaction.put("locks", {"name": name, "job": job.id})
        job = transaction.change(job, goals=bid.goals, language=bid.language or job.language)
        record_heartbeat(transaction, replace(me, state="busy", detail=f"job {job.id}"))
        return lease(transaction, job, me.name, terms)
    return None


def _turn_down(transaction: Transaction, job: StoredJob, bid: Bid) -> None:
    if bid.code is Code.CLARIFY:
        dialogue = {"state": bid.dialogue, "question": bid.message, "options": bid.options}
        ask(transaction, transaction.change(job, dialogue=dialogue), bid.message, bid.options)
    else:
        end(
            transaction,
            transaction.change(job, refusal=bid.refusal),
            JobOutcome(Status.REJECTED, bid.code, bid.message),
        )


def _split(transaction: Transaction, whole: StoredJob, bid: Bid) -> None:
    """Turn a job into parts that each wait for the one before. The whole job reports for them."""
    kept, made = whole.model_dump(include={*INHERITED, "deadline", "queued"}), list[int]()
    kept |= {"parent": whole.id, "origin": "part", "notify": "never", "language": bid.language}
    for part in bid.parts:
        own = {"text": part.text, "goals": part.goals, "after": made[-1:]}
        waits_for = "jobs" if made else "robot"
        added = transaction.insert(f"a part of job {whole.id}", waits_for=waits_for, **own, **kept)
        made.append(added.id)
    note = f"its parts are jobs {made[0]} to {made[-1]}"
    transaction.move(whole, Status.RUNNING, note, waits_for="parts", goals=bid.goals)


def _locks(transaction: Transaction) -> dict[str, int]:
    return {row["name"]: row["job"] for row in transaction.rows("locks")}


def _general(robot: Member, fleet: Sequence[Member]) -> bool:
    """Return whether the robot may take jobs that name no target.

    A simulator may do so only in a fleet with no real robot, so that it never passes for having
    brought the real pills.
    """
    real = any(each.kind == "real" for each in fleet)
    return robot.kind == "real" or (robot.kind == "simulated" and not real)


def _rivals(job: StoredJob, me: Member, fleet: Sequence[Member]) -> list[Member]:
    if job.target or job.robot:
        return []
    return [each for each in fleet if each.name != me.name and _general(each, fleet)]


def _idle(transaction: Transaction, robot: Member) -> bool:
    return robot.state == "idle" and transaction.robot_is_alive(robot.name)
