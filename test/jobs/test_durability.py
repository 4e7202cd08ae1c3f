"""Processes that are killed, a disk that is full, a server that is away, and older stores."""

import asyncio
import contextlib
import itertools
import multiprocessing
import os
import random
import resource
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from kcare import ConfigError, Failure, Jobs
from kcare.doctor.servers import check_job_store
from kcare_core import storage
from kcare_core.codes import Code
from kcare_jobs.store.database import FORMAT
from support.job_store import configure, free_port, wait
from support.job_target import JournalTarget, work, worker_process, writer_process
from support.lockstep import few


@pytest.mark.parametrize("rounds", few([12, 200]))
def test_no_kill_loses_a_job_doubles_a_claim_or_leaves_one_running(each_store, tmp_path, rounds):
    configure(lease_s=2, return_s=2)
    context, chance = multiprocessing.get_context("forkserver"), random.Random(rounds)
    context.set_forkserver_preload(["toy", "psycopg", "sqlalchemy.dialects.postgresql"])
    journal, names = tmp_path / "journal", (f"robot{n}" for n in itertools.count())
    journal.touch()

    def start(name):
        role = writer_process if name == "writer" else worker_process
        (process := context.Process(target=role, args=[dict(os.environ), journal, name])).start()
        return name, process

    def kill(process):
        assert process.is_alive(), "it ended by itself"
        process.kill()
        process.join()

    def entries(kind):
        lines = [line.split() for line in journal.read_text().splitlines()]
        return [(int(line[1]), *line[2:]) for line in lines if line[0] == kind]

    running = [start(name) for name in ("writer", "writer", next(names), next(names))]
    try:
        wait(lambda: entries("done"))
        for _ in range(rounds):
            time.sleep(chance.uniform(0, 0.7))  # The random moment.
            name, process = running.pop(chance.randrange(len(running)))
            kill(process)
            running.append(
                start(name if name == "writer" or chance.random() < 0.7 else next(names))
            )
    finally:
        for _, process in running:
            kill(process)
    configure(return_s=0)
    work(JournalTarget("last", journal), drain=True)
    with Jobs() as jobs:
        for number, text in entries("added"):
            job = jobs.show(number)
            assert (job.text, job.ended or job.waits_for == "answer") == (text, True)
            states = [event.status for event in jobs.events(number)]
            assert all(a == "pending" for a, b in itertools.pairwise(states) if b == "claimed")
            assert job.verdict != "success" or (number,) in entries("done")
        assert {job.waits_for for job in jobs.list()} <= {"answer"}
    assert max(Counter(entries("begun")).values()) == max(Counter(entries("done")).values()) == 1
    print({kind: len(entries(kind)) for kind in ("added", "begun", "looked", "done")})


def test_a_disk_that_takes_no_more_is_named_and_loses_nothing():
    with Jobs() as jobs:
        jobs.add("first")

    def limited(*words):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

        command = [sys.executable, "-B", "-m", "kcare", "jobs", *words]
        return subprocess.run(
            command, preexec_fn=limit, capture_output=True, text=True, check=False
        )

    added = limited("add", "second")
    assert (added.returncode, "store_unavailable" in added.stdout, "disk" in added.stdout) == (
        1,
        True,
        True,
    )
    assert ("first" in (listed := limited("list").stdout), "second" in listed) == (True, False)


def test_a_server_that_is_not_there_is_named_without_its_password(kcare, monkeypatch):
    monkeypatch.setenv("KCARE_JOBS_STORE", f"postgresql://me:hunter2@127.0.0.1:{free_port()}/x")
    status, out = kcare("jobs", "add", "x")
    assert (status, out["code"], out["id"]) == (1, "store_unavailable", None)
    assert ("127.0.0.1" in out["message"], "hunter2" in out["message"]) == (True, False)
    assert [each.level for each in check_job_store()] == ["error"]
    monkeypatch.setenv("KCARE_JOBS_STORE", "hunter2")
    assert (kcare("jobs", "list")[0], "hunter2" in str(kcare("jobs", "list"))) == (2, False)


@pytest.mark.services
def test_a_robot_stops_while_the_server_is_down_and_looks_first_after(postgres, tmp_path):
    configure(store=postgres.database(), lease_s=8)
    toy = JournalTarget("a", tmp_path / "journal", endless=True)

    async def main(jobs):
        await toy.working.wait()
        await asyncio.to_thread(postgres.crash)
        try:
            await toy.halted.wait()
            with pytest.raises(Failure) as refusal:
                jobs.add("y")
            assert refusal.value.code is Code.STORE_UNAVAILABLE
        finally:
            toy.endless = False
            await asyncio.to_thread(postgres.start)
        await asyncio.to_thread(wait, lambda: jobs.show(1).ended)

    with Jobs() as jobs:
        jobs.add("x")
        work(toy, beside=main(jobs))
        assert jobs.show(1).verdict == "success"
    assert toy.journal.read_text().split()[::2] == ["begun", "looked", "done"]


@pytest.mark.parametrize(
    "dump", sorted(Path(__file__).parent.glob("stores/*.sql")), ids=lambda p: p.stem
)
def test_a_store_of_each_format_opens_whole(dump):
    with contextlib.closing(sqlite3.connect(storage.folder("jobs") / "jobs.sqlite")) as database:
        database.executescript(dump.read_text("utf-8"))
        rows = database.execute("SELECT id, text, status, message, schedule FROM jobs").fetchall()
        [(events,)] = database.execute("SELECT count(*) FROM events")
    with Jobs() as jobs:
        found = sorted(jobs.list(ended=True), key=lambda job: job.id)
        assert [(j.id, j.text, j.status, j.message, j.schedule) for j in found] == rows
        assert (len(jobs.events()), jobs.add("more").id) == (events, len(rows) + 1)


def test_a_store_of_a_newer_format_and_one_that_is_damaged_are_left_alone():
    Jobs().close()
    with contextlib.closing(
        sqlite3.connect(file := storage.folder("jobs") / "jobs.sqlite")
    ) as database:
        assert database.execute("SELECT * FROM alembic_version").fetchall() == [(FORMAT,)]
        database.executescript("UPDATE alembic_version SET version_num = '99'")
    with pytest.raises(ConfigError, match="a newer kcare"):
        Jobs()
    file.write_bytes(b"junk" * 1000)
    with pytest.raises(Failure, match="not a database"):
        Jobs()
    assert file.read_bytes() == b"junk" * 1000


def test_a_person_is_forgotten_in_each_store(kcare, job_store):
    for name in ("Tom", "Anna"):
        job_store.add(f"bring {name} the cup", notify="always")
        job_store.do()
    assert kcare("forget", "--person", "tom", "--yes")[0] == 0
    rows = job_store.store.read(
        lambda transaction: [[*transaction.rows(name)] for name in transaction.tables]
    )
    assert ("Tom" in str(rows), "Anna" in str(rows)) == (False, True)


def test_a_backup_brings_back_the_jobs_and_their_numbers_go_on(each_store, kcare, tmp_path):
    for text in ("bring me the cup", "every day at 8, 약통 가져다줘"):
        assert kcare("jobs", "add", text)[0] == 0
    saved = kcare("jobs", "list")[1]["jobs"]
    assert kcare("backup", tmp_path / "b.zip")[1]["problems"] == []
    kcare("jobs", "cancel", 1)
    kcare("jobs", "add", "go to the table")
    assert kcare("restore", tmp_path / "b.zip", "--replace")[0] == 0
    assert (len(saved), kcare("jobs", "list")[1]["jobs"]) == (2, saved)
    assert kcare("jobs", "add", "go to the shelf")[1]["id"] == 3
