"""Export of the job store to workspace files."""

import json
import os
from collections.abc import Mapping, Sequence
from datetime import datetime, timezone
from importlib import resources
from pathlib import Path
from typing import Any

import yaml

from kcare_core.codes import ConfigError
from kcare_jobs.config import GraphTargetConfig, JobsConfig, RemoteTargetConfig
from kcare_jobs.formatting import describe_status
from kcare_jobs.model import MAX_LISTED, PRIORITIES, Status, StoredJob
from kcare_jobs.store import fleet, queue
from kcare_jobs.store.database import JobStore
from kcare_jobs.store.fleet import Member
from kcare_jobs.store.transaction import Transaction
from kcare_jobs.workspace.documents import Sessions, SkillRuntimes, Targets, read_document
from kcare_jobs.workspace.importing import ANY, SKILLRUNTIME

MAX_ENDED = 200
_OWN_RUNTIME = {
    "id": SKILLRUNTIME,
    "runtime": "kcare",
    "runtime_kind": "builtin",
    "loop_mode": "plan_act_verify",
    "supported_target_kinds": ["simulation", "real_robot"],
    "requires": {"sensors": []},
    "input_contract": {"prompt": "task_description"},
    "output_contract": {},
}


def export_workspace(store: JobStore, config: JobsConfig, folder: Path) -> list[Path]:
    """Write the workspace files, each atomically, and return their paths. Raises ConfigError."""
    texts = store.read(_texts, config)
    store.read(_refuse_to_lose, folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            with (draft := folder / f".{name}.new").open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(folder / name)
    except OSError as error:
        raise ConfigError(f"{folder}: {error.strerror}") from error
    return [folder / name for name in texts]


def _refuse_to_lose(transaction: Transaction, folder: Path) -> None:
    problem = "is not in the store; run `kcare jobs import` first, or export elsewhere"
    if sessions := read_document(folder / "SESSIONS.md", Sessions):
        for index, each in enumerate(sessions.content.sessions):
            if not transaction.where(transaction.jobs.c.name == each.session_id):
                raise sessions.error(["sessions", index], f"'{each.session_id}' {problem}")
    registries: dict[str, Any] = {
        "targets": read_document(folder / "TARGETS.md", Targets),
        "skillruntimes": read_document(folder / "SKILLRUNTIME.md", SkillRuntimes),
    }
    for kind, document in registries.items():
        for index, entry in enumerate(getattr(document.content, kind) if document else ()):
            if not (entry.own or transaction.rows("registry", kind=kind, id=entry.id)):
                raise document.error([kind, index], f"'{entry.id}' {problem}")


def _texts(transaction: Transaction, config: JobsConfig) -> dict[str, str]:
    jobs = sorted(queue.listed(transaction, MAX_LISTED, MAX_ENDED), key=lambda job: job.id)
    robots = {each.name: each for each in fleet.members(transaction)}
    targets = {n: _target(n, config, robots) for n in (ANY, *config.targets, *robots)}
    runtimes: dict[str, Any] = {SKILLRUNTIME: _OWN_RUNTIME}
    for kind, entries in (("targets", targets), ("skillruntimes", runtimes)):
        entries.update({row["id"]: row["entry"] for row in transaction.rows("registry", kind=kind)})
    # Elsewhere, a routine or a part would run at once, and so one time too many.
    shown = [
        job
        for job in jobs
        if job.origin != "part" and (job.given.get("session") or not job.schedule)
    ]
    names = {job.id: job.name for job in shown}
    sessions = [_session(job, names) for job in shown]
    world = json.dumps(_environment(transaction.now, robots), indent=2, ensure_ascii=False)
    return {
        "TARGETS.md": _page(
            "Runtime Targets", "runtime_target_registry_v1", targets=[*targets.values()]
        ),
        "SKILLRUNTIME.md": _page(
            "Runtime Skills", "runtime_skill_registry_v1", skillruntimes=[*runtimes.values()]
        ),
        "SESSIONS.md": _page("Runtime Sessions", "runtime_sessions_v1", sessions=sessions),
        "ENVIRONMENT.md": f"# Environment State\n\n```json\n{world.replace('`', _TICK)}\n```\n",
        "LESSONS.md": _lessons(jobs),
        "RUNTIME.md": (resources.files(__package__) / "RUNTIME.md").read_text("utf-8"),
    }


_TICK = "\\u0060"
"""The escape for a backtick in both JSON and quoted YAML. Three bare ones would end the fence."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> Any:
        quoted = "`" in text or not text.isprintable()
        return self.represent_scalar("tag:yaml.org,2002:str", text, '"' if quoted else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def _page(title: str, version: str, **lists: list[Any]) -> str:
    options: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": 2**30}
    text = yaml.dump({"version": version, **lists}, Dumper=_Dumper, **options)
    return f"# {title}\n\n```yaml\n{text.replace('`', _TICK)}```\n"


def _target(name: str, config: JobsConfig, robots: Mapping[str, Member]) -> dict[str, Any]:
    entry = config.targets.get(name)
    kinds = [each.kind for each in robots.values() if name in (ANY, each.name)]
    real = "real" in kinds or (isinstance(entry, GraphTargetConfig) and not kinds)
    return {
        "id": name,
        "target_class": "remote" if isinstance(entry, RemoteTargetConfig) else "local",
        "target_kind": "real_robot" if real else "simulation",
        "enabled": True,
        "workspace": "kcare",
        "supported_skillruntimes": [SKILLRUNTIME],
        "runtime": {
            "target_runtime": "kcare",
            "target_endpoint": entry.endpoint if isinstance(entry, RemoteTargetConfig) else None,
            "target_adapter": "target_adapter://kcare",
            "runtime_contract_ref": "RUNTIME.md",
        },
    }


def _session(job: StoredJob, names: Mapping[int, str]) -> dict[str, Any]:
    given = job.given.get("session", {})
    metadata = {"job": job.id, "standing": describe_status(job)} | {
        key: value
        for key, value in job.model_dump(mode="json").items()
        if value and key in ("question", "options", "verdict", "refusal", "artifacts")
    }
    result: dict[str, Any] = {"metadata": metadata}
    if job.ended:
        result |= {"status": job.status.value, "success": job.status is Status.SUCCEEDED}
    if job.code.value:
        result |= {"error_code": job.code.value, "error_message": job.message}
    return {
        "session_id": job.name,
        "target_ref": f"target://{job.target or ANY}",
        "skillruntime_ref": f"skillruntime://{SKILLRUNTIME}",
        "task_description": job.text,
        **given,
        "status": job.status.value,
        "priority": min(PRIORITIES, key=lambda name: abs(PRIORITIES[name] - job.priority)),
        "parent_session_id": names.get(job.parent or 0) or given.get("parent_session_id"),
        "created_at": _iso(job.created),
        "updated_at": _iso(job.updated),
        "claimed_by": job.robot or None,
        "depends_on": [names[number] for number in job.after if number in names],
        "timeouts": given.get("timeouts", {}) | {"execute_timeout_s": job.timeout_s},
        "retry": {"max_retries": job.retries, "attempted": max(job.attempts - 1, 0)},
        "result": result,
    }


def _environment(now: float, robots: Mapping[str, Member]) -> dict[str, Any]:
    """Return the contents of ENVIRONMENT.md: each robot's state and beliefs.

    The beliefs are not merged, because it is not known which are newer.
    """
    objects, relations = {}, []
    for name, robot in robots.items():
        for thing, belief in robot.world.get("objects", {}).items():
            state = "believed" if belief["place"] else "unknown"
            source = {"target_id": name, "pipeline": [belief["source"]]}
            objects[f"{name}/{thing}"] = {"label": thing, "state": state, "source": source}
            if belief["place"]:
                relations.append(
                    {"subject": f"{name}/{thing}", "predicate": "at", "object": belief["place"]}
                )
    targets = {
        name: {
            "state": r.state,
            "detail": r.detail,
            "seen_at": _iso(r.seen),
            "open": r.world.get("ajar", []),
        }
        for name, r in robots.items()
    }
    head = {"schema_version": "PhyAgentOS.environment.v2", "updated_at": _iso(now)}
    return {**head, "targets": targets, "objects": objects, "scene_graph": {"relations": relations}}


def _lessons(jobs: Sequence[StoredJob]) -> str:
    lines = ["# Lessons Learned", ""]
    for job in jobs:
        if lesson := job.lesson or " ".join(map(str, job.refusal)):
            what = f"{_iso(job.updated)}, {job.name}, {job.status.value}: {job.text}. {lesson}"
            lines.append(f"- {' '.join(what.split())}")
    return "\n".join(lines) + "\n"


def _iso(stamp: float) -> str:
    return datetime.fromtimestamp(stamp, timezone.utc).isoformat(timespec="seconds")
