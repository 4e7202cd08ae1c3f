"""Erasing a person's or a period's data, from the bytes of the files too."""

import contextlib
import json
import math
import os
import re
import shutil
import sqlite3
import zipfile
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError
from sqlalchemy import Connection, MetaData, Table, func, select

from kcare.data.files import require_idle
from kcare_alerts.journal import Journal
from kcare_core import storage
from kcare_core.codes import ConfigError
from kcare_core.storage.database import open_database
from kcare_core.text.names import fold
from kcare_jobs.model import StoredJob
from kcare_jobs.store.database import JobStore
from kcare_jobs.store.transaction import Transaction
from kcare_skills.medicine.doses import still_needed
from kcare_skills.medicine.ledger import Ledger
from kcare_skills.policies import memory as policy_memory
from robot_agent.trace.records import FILE, QUESTION_PICTURE

FORGOTTEN = "(forgotten)"
_BLANK_JOB: dict[str, Any] = {
    "text": FORGOTTEN,
    **dict.fromkeys(("asker", "message", "lesson", "question"), ""),
    **dict.fromkeys(("goals", "options", "answers", "otherwise", "refusal", "artifacts"), ()),
    "dialogue": {},
    "given": {},
}
"""The values that overwrite an erased job.

Its row stays, because other jobs may depend on how it ended.
"""

Tables = Mapping[str, Table]


@dataclass(frozen=True)
class Subject:
    """Whose data is to be erased, and from which period. With no `names`, it is everyone's."""

    names: tuple[str, ...] = ()
    since: float = -math.inf
    until: float = math.inf

    def during(self, first: float, last: float | None = None) -> bool:
        """Return whether the time `first`, or the span up to `last`, overlaps the period."""
        return (last or first) >= self.since and first < self.until

    def named_in(self, content: object) -> bool:
        """Return whether `content` mentions one of the names. It is true if there are none.

        A Korean name runs on into its particle, so only an adjoining Latin letter makes another
        word.
        """
        text = fold(json.dumps(content, ensure_ascii=False, default=str).replace("\\n", " "))
        patterns = (rf"(?<![a-z]){re.escape(fold(name))}(?![a-z])" for name in self.names)
        return not self.names or any(re.search(pattern, text) for pattern in patterns)

    def owns(self, row: Mapping[Any, Any]) -> bool:
        """Return whether a row is stamped within the period and mentions the subject."""
        return self.during(row["stamp"]) and self.named_in([*row.values()])


class Eraser:
    """An eraser of a subject's data from every store, which counts what it erases and keeps.

    Any image may show anyone, so a person's images are all those of the period.
    """

    def __init__(self, home: Path, subject: Subject, really: bool) -> None:
        """Prepare to erase the data, or unless `really` is set, only to count it."""
        self._home, self._subject, self._really = home, subject, really
        self.erased, self.kept = Counter[str](), Counter[str]()

    def run(self, job_store: str) -> None:
        """Erase or count the data. Raises ConfigError or Failure.

        A second run goes on where an interrupted one ended.
        """
        home = self._home
        if self._really:
            require_idle(home)
        try:
            self._files()
            self._alerts()
            self._doses()
            for pattern, migrations, erase in (
                ("memory/*.sqlite", "robot_agent.memory.migrations", self._memory),
                ("web/*.sqlite", "kcare_web.auth.migrations", self._people),
                ("policies/*.sqlite", f"{policy_memory.__name__}.migrations", self._policies),
            ):
                for file in sorted(home.glob(pattern)):
                    self._database(file, migrations, erase)
            with contextlib.closing(JobStore(job_store)) as store:
                store.write(self._jobs)
            for file in home.glob("*/*.sqlite") if self._really else ():
                with contextlib.closing(sqlite3.connect(file)) as connection:
                    connection.execute("VACUUM")  # A deleted row stays in its page until then.
        except (OSError, sqlite3.Error, ValidationError) as error:
            raise ConfigError(f"{home}: {error}") from error

    def _files(self) -> None:
        subject = self._subject
        for run in sorted(self._home.glob("traces/*/*/")):
            times = [file.stat().st_mtime for file in (run, *run.iterdir())]
            if subject.during(min(times), max(times)):
                if subject.named_in(_text(run / FILE)):
                    self._remove("runs", run)
                else:
                    self._remove("images", *run.glob("*.jpg"))
        asked = self._home.glob(QUESTION_PICTURE)
        self._remove("images", *(f for f in asked if subject.during(f.stat().st_mtime)))
        things = self._home.glob("things/*/*.npz")
        self._remove("images", *(file for file in things if subject.during(_date_seen(file))))
        self._remove(
            "artifacts",
            *(f for f in self._home.glob("jobs/artifacts/*") if subject.during(f.stat().st_mtime)),
        )
        logs = (
            file
            for file in self._home.glob("logs/**/*.log")
            if file.stat().st_mtime >= subject.since
        )
        self._remove("logs", *(file for file in logs if subject.named_in(_text(file))))
        self.kept["folders that a restore put aside"] += len([*self._home.glob("replaced-*")])

    def _alerts(self) -> None:
        for file in sorted(self._home.glob("alerts/*.json")):
            journal = Journal.model_validate_json(file.read_bytes())
            theirs = [each for each in journal.records if self._subject.owns(each.model_dump())]
            closed = [each for each in theirs if each.acknowledged is not None]
            self.erased["calls for help"] += len(closed)
            self.kept["open calls for help"] += len(theirs) - len(closed)
            if closed and self._really:
                journal.records = [each for each in journal.records if each not in closed]
                journal.save(file)

    def _doses(self) -> None:
        """Erase ledger entries. Those that the dosing rules still need stay, without names."""
        for file in sorted(self._home.glob("medicine/*.jsonl")):
            ledger, kept = Ledger(file), []
            needed = {id(each) for each in still_needed(ledger.entries)}
            for entry in ledger.entries:
                if not self._subject.owns(entry.model_dump() | {"stamp": entry.at.date}):
                    kept.append(entry)
                elif id(entry) in needed:
                    to = "" if entry.event == "given" else entry.to
                    kept.append(entry.model_copy(update={"to": to, "by": entry.by and FORGOTTEN}))
                    self.kept["entries that the rules for a medicine still need"] += 1
                else:
                    self.erased["entries of the ledger of doses"] += 1
            if self._really and kept != ledger.entries and not ledger.damaged:
                lines = "".join(f"\n{each.model_dump_json()}" for each in kept)
                storage.replace_file(file, lines.encode()) if kept else file.unlink()

    def _remove(self, what: str, *paths: Path) -> None:
        self.erased[what] += len(paths)
        for path in paths * self._really:
            times = path.parent.stat()
            shutil.rmtree(path) if path.is_dir() else path.unlink()
            os.utime(
                path.parent, ns=(times.st_atime_ns, times.st_mtime_ns)
            )  # Runs keep their order.

    def _database(
        self, file: Path, migrations: str, erase: Callable[[Connection, Tables], None]
    ) -> None:
        engine, schema = open_database(file, migrations), MetaData()
        try:
            with engine.begin() as connection:
                schema.reflect(connection)
                erase(connection, schema.tables)
        finally:
            engine.dispose()

    def _rows(
        self,
        db: Connection | Transaction,
        what: str,
        table: Table,
        wanted: Callable[[Any], object],
        **blank: Any,
    ) -> list[Any]:
        """Delete the `wanted` rows, or overwrite them with `blank`, and return them."""
        run = db.run if isinstance(db, Transaction) else db.execute
        rows, (key,) = [*filter(wanted, run(select(table)).mappings())], table.primary_key
        self.erased[what] += len(rows)
        for row in rows * self._really:
            change = table.update().values(blank) if blank else table.delete()
            run(change.where(key == row[key.name]))
        return rows

    def _memory(self, db: Connection, tables: Tables) -> None:
        owns, given = self._subject.owns, tables["handovers"]
        last = {*db.scalars(select(func.max(given.c.id)).group_by(given.c.name))}
        self._rows(db, "hand-overs", given, lambda row: owns(row) and row["id"] not in last)
        timed = self._rows(
            db,
            "hand-overs",
            given,
            lambda row: owns(row) and row["id"] in last and row["person"],
            person="",
        )
        self.kept["times of a last hand-over"] += len(timed)
        if turns := self._rows(db, "turns of talk", tables["episodes"], owns):
            gone = {row["id"] for row in turns}
            first = min(gone)  # A later summary may retell them.
            self._rows(
                db,
                "summaries",
                tables["episodes"],
                lambda row: row["summary"] and row["id"] not in gone and row["id"] > first,
                summary="",
            )
        self._rows(db, "beliefs", tables["whereabouts"], owns)
        for what, table in (("preferences", "preferences"), ("answers about things", "examples")):
            self._rows(db, what, tables[table], lambda row: self._subject.during(row["stamp"]))
        warnings = select(func.count()).select_from(tables["warnings"])
        self.kept["warnings of heat or poison"] += db.scalar(warnings) or 0
        alerts = [*filter(owns, db.execute(select(tables["alerts"])).mappings())]
        self.kept["open calls for help"] += sum(row["acknowledged"] is None for row in alerts)
        self._rows(
            db,
            "calls for help",
            tables["alerts"],
            lambda row: owns(row) and row["acknowledged"] is not None,
        )

    def _people(self, db: Connection, tables: Tables) -> None:
        self._rows(db, "commands", tables["log"], self._subject.owns)
        if self._subject.names:
            names = db.scalars(select(tables["accounts"].c.name))
            self.kept["accounts"] += sum(map(self._subject.named_in, names))

    def _policies(self, db: Connection, tables: Tables) -> None:
        nodes, during = tables["nodes"], self._subject.during
        own = self._rows(
            db,
            "trajectories",
            tables["trajectories"],
            lambda row: row["source"] == "run" and during(row["stamp"]),
        )
        if self._really:
            db.execute(nodes.delete().where(nodes.c.trajectory.in_([row["id"] for row in own])))
        self._rows(db, "outcomes", tables["outcomes"], self._subject.owns)

    def _jobs(self, transaction: Transaction) -> None:
        subject, tables = self._subject, transaction.tables
        events = [*transaction.run(select(tables["events"])).mappings()]
        told_of = {event["job"] for event in events if subject.names and subject.owns(event)}

        def theirs(job: StoredJob) -> bool:
            named = job.id in told_of or subject.named_in([*job.model_dump(mode="json").values()])
            return named and job.text != FORGOTTEN and subject.during(job.created, job.updated)

        jobs = [*filter(theirs, transaction.where())]
        ended = {job.id for job in jobs if job.ended}
        self.kept["unfinished jobs and routines"] += len(jobs) - len(ended)
        self._rows(
            transaction, "jobs", transaction.jobs, lambda row: row["id"] in ended, **_BLANK_JOB
        )
        self._rows(transaction, "events", tables["events"], lambda row: row["job"] in ended)
        # Their keys stay, so that nothing is sent or run a second time.
        blank = {"title": "", "body": "", "address": "", "due": None}
        self._rows(
            transaction,
            "notices",
            tables["notices"],
            lambda row: row["title"] and subject.owns(row),
            **blank,
        )
        self._rows(
            transaction,
            "replies",
            tables["messages"],
            lambda row: row["reply"] and subject.named_in(row["reply"]),
            reply="",
        )


def _date_seen(thing: Path) -> float:
    """Return when a remembered thing was seen. Its file may have been written again since."""
    try:
        with np.load(thing) as saved:
            return float(saved["date"])
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return thing.stat().st_mtime


def _text(file: Path) -> str:
    return file.read_text("utf-8", errors="replace") if file.exists() else ""
