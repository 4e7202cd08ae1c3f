"""Import of workspace files into the store, in one transaction. Sessions are matched by id."""

from pathlib import Path
from typing import Any

from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.text.names import choices, fold
from kcare_jobs.config import JobsConfig
from kcare_jobs.model import PRIORITIES, UNFINISHED, Order, Status, StoredJob
from kcare_jobs.parsing.orders import parse_order
from kcare_jobs.store import fleet, queue
from kcare_jobs.store.database import JobStore
from kcare_jobs.store.outcomes import ask
from kcare_jobs.store.transaction import Transaction, storable
from kcare_jobs.workspace.documents import (
    Document,
    SessionEntry,
    Sessions,
    SkillRuntimes,
    Targets,
    read_document,
)

ANY, SKILLRUNTIME = "any", "kcare"
"""ANY is the target that means the best placed robot. SKILLRUNTIME is kcare's own runtime."""


def import_workspace(store: JobStore, config: JobsConfig, folder: Path, by: str) -> list[StoredJob]:
    """Import a workspace and return the new jobs. On ConfigError, nothing has changed."""
    targets = read_document(folder / "TARGETS.md", Targets)
    runtimes = read_document(folder / "SKILLRUNTIME.md", SkillRuntimes)
    sessions = read_document(folder / "SESSIONS.md", Sessions)
    if not (targets or runtimes or sessions):
        raise ConfigError(f"{folder}: no TARGETS.md, SKILLRUNTIME.md or SESSIONS.md is there")

    def change(transaction: Transaction) -> list[StoredJob]:
        own = {ANY, *config.targets, *(each.name for each in fleet.members(transaction))}
        known = {
            "target": own | _register(transaction, targets, "targets"),
            "skillruntime": {SKILLRUNTIME} | _register(transaction, runtimes, "skillruntimes"),
        }
        return (
            _add_sessions(transaction, sessions, known, by, 60 * config.late_minutes)
            if sessions
            else []
        )

    return store.write(change)


def _register(transaction: Transaction, document: Document[Any] | None, kind: str) -> set[str]:
    """Store a document's entries in the registry, and return all known ids of that kind."""
    entries = getattr(document.content, kind) if document else []
    if document:
        _reject_duplicates(document, kind, "id", [entry.id for entry in entries])
        for entry in entries:
            if not entry.own:
                data = entry.model_dump(mode="json", exclude_unset=True)
                transaction.put("registry", {"kind": kind, "id": entry.id, "entry": data})
    return {
        *(row["id"] for row in transaction.rows("registry", kind=kind)),
        *(e.id for e in entries),
    }


def _reject_duplicates(document: Document[Any], kind: str, key: str, names: list[str]) -> None:
    seen = set()
    for index, name in enumerate(names):
        if fold(name) in seen:
            raise document.error([kind, index, key], f"'{name}' is given twice")
        seen.add(fold(name))


def _add_sessions(
    transaction: Transaction,
    document: Document[Sessions],
    known: dict[str, set[str]],
    by: str,
    late_s: float,
) -> list[StoredJob]:
    sessions, added = document.content.sessions, []
    _reject_duplicates(document, "sessions", "session_id", [each.session_id for each in sessions])
    index = {each.session_id: number for number, each in enumerate(sessions)}
    try:
        order = queue.in_order(
            {s.session_id: [n for n in s.depends_on if n in index] for s in sessions}
        )
    except queue.Cycle as cycle:
        raise document.error(
            ["sessions", index[cycle.names[0]], "depends_on"], cycle.message
        ) from None
    for name in order:
        try:
            if job := _named(transaction, name):
                _update(transaction, job, sessions[index[name]], by)
            else:
                added.append(_add(transaction, sessions[index[name]], known, by, late_s))
        except Failure as failure:
            field = failure.message.partition(":")[0]
            raise document.error(["sessions", index[name], field], failure.message) from None
    return [transaction.get(job.id) for job in added]


def _named(transaction: Transaction, name: str) -> StoredJob | None:
    return next(iter(transaction.where(transaction.jobs.c.name == name)), None)


def _update(transaction: Transaction, job: StoredJob, session: SessionEntry, by: str) -> None:
    """Apply a session to its existing job. The store prevails, so a file can only cancel it."""
    given = job.given.get("session", {}).get("task_description", job.text)
    if fold(session.task_description) not in (fold(given), fold(job.text)):
        problem = f"task_description: job {job.id} has this session_id and another text"
        raise Failure(Code.BAD_INPUT, f"{problem}; give a new task a new session_id")
    if session.status is Status.CANCELLING and not job.ended:
        queue.cancel(transaction, job.id, by)


def _add(
    transaction: Transaction,
    session: SessionEntry,
    known: dict[str, set[str]],
    by: str,
    late_s: float,
) -> StoredJob:
    target = _referred("target", session.target_ref, known)
    runtime = _referred("skillruntime", session.skillruntime_ref, known)
    after = []
    for name in session.depends_on:
        if not (needed := _named(transaction, name)):
            raise Failure(Code.BAD_INPUT, f"depends_on: there is no session '{name}'")
        after.append(needed.id)
    data = session.model_dump(mode="json", exclude_unset=True, exclude={"result", "claim_token"})
    fields: dict[str, Any] = {
        "text": session.task_description,
        "priority": PRIORITIES[session.priority],
        "retries": session.retry.max_retries,
        "timeout_s": session.timeouts.execute_timeout_s,
    }
    if session.status is Status.PENDING:
        fields = parse_order(Order(**fields), fleet.time_zone(transaction), transaction.now, late_s)
    elif session.status not in UNFINISHED:
        fields |= {"status": session.status, "message": storable(session.result.error_message)}
    fields |= {"name": session.session_id, "target": "" if target == ANY else target, "asker": by}
    given = {"session": data | {"skillruntime_ref": f"skillruntime://{runtime}"}}
    job = queue.add(transaction, after, given=given, **fields)
    if session.status is not Status.PENDING and not job.ended:
        ask(
            transaction, job, f"It was {session.status.value} elsewhere, so part of it may be done."
        )
    return job


def _referred(kind: str, reference: str, known: dict[str, set[str]]) -> str:
    names = {fold(name): name for name in sorted(known[kind])}
    if (name := fold(reference).removeprefix(f"{kind}://")) not in names:
        problem = f"unknown {kind} '{reference}'; valid choices: {choices(names.values())}"
        raise Failure(Code.BAD_INPUT, f"{kind}_ref: {problem}")
    return names[name]
