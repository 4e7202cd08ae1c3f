"""Saving, bringing back, erasing and reporting what is stored."""

import asyncio
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest

from kcare.data.backup import NEVER_REPLACED, stored_files
from kcare_alerts.journal import read_journal
from kcare_core import storage
from kcare_skills.policies.memory.store import PolicyStore
from kcare_web.auth.audit_log import AuditLog
from kcare_web.auth.invitation import link_to
from robot_agent.memory.location import ObjectLocation
from robot_agent.memory.store import ConversationTurn, MemoryStore
from robot_agent.trace.records import runs_folder
from robot_agent.trace.writer import Trace
from safety_monitor.kernel.stops import stop_file
from support.job_store import DONE, VirtualJobStore, configure, stamp
from support.policies import episode

DAYS = {"순자": "2027-01-04", "Tom": "2027-01-06"}
"""Each has a day, and leaves a mark in every store."""


def raise_alert(text, now, acknowledged=None):
    journal = read_journal(file := storage.alerts_file("domain-0", False))
    journal.add(str(now), now, text, "help").acknowledged = acknowledged
    journal.save(file)


@pytest.fixture
def home(monkeypatch):
    memory = MemoryStore(storage.memory_file("domain-0", simulated=False))
    policies, log = PolicyStore(storage.folder("policies") / "kaair.sqlite"), AuditLog("domain-0")
    with VirtualJobStore() as job_store:
        for number, (name, day) in enumerate(DAYS.items(), 1):
            job_store.now = now = stamp(f"{day} 12:00")
            said = f"bring {name} the cup" if name.isascii() else f"{name}에게 컵 줘"
            memory.keep_episode(
                ConversationTurn(now, said, said, "", [], "", "", "so far: 순자 asked")
            )
            memory.keep_handover("pill box", name, now)
            memory.keep_belief(f"cup {number}", ObjectLocation(name, now, "place"))
            raise_alert(f"{name} fell", now, acknowledged=now)
            trace = Trace(runs_folder(False), lambda now=now: now)
            trace.add_frame(b"\xff\xd8 a face", now, trace.add("request", said))
            for path in (*(run := runs_folder(False) / trace.run_id).iterdir(), run):
                os.utime(path, (now, now))
            with monkeypatch.context() as patch:
                patch.setattr("kcare_web.auth.audit_log.time.time", lambda now=now: now)
                asyncio.run(log.begin(name, "request", said))
            job_store.add(said, notify="always")
            job_store.finish(job_store.start(), replace(DONE, message=f"{name} has it"))
            grasp = episode(0, source="run")
            policies.remember(
                "servo", [replace(grasp, moments=[replace(grasp.moments[0], stamp=now)])]
            )
    for engine in (memory._engine, policies._engine):
        engine.dispose()
    log.close()
    configure(lease_s=20)
    return storage.folder()


def contents(home):
    def read(file):
        if file.suffix != ".sqlite":
            return file.read_bytes()
        with closing(sqlite3.connect(file)) as db:
            return sorted(db.iterdump())

    return {f.relative_to(home): (read(f), f.stat().st_mtime_ns) for f in stored_files(home)}


def holding(home, word):
    """The folders in whose bytes it stands."""
    files = (file for file in home.rglob("*") if file.is_file())
    return {f.relative_to(home).parts[0] for f in files if word.encode() in f.read_bytes()}


def test_a_restored_backup_equals_the_original(kcare, home, tmp_path):
    stop_file("domain-0", False).write_text('{"version": 1, "reason": "a bump"}')
    original, latest = contents(home), kcare("why")[1]["run_id"]
    assert kcare("backup", file := tmp_path / "집.zip")[1]["files"] == len(original) == 11
    assert file.stat().st_mode & 0o077 == 0
    shutil.rmtree(home)
    assert kcare("restore", file)[0] == 0
    restored, ledger = contents(home), storage.ledger_file("domain-0", False)
    assert b'"unknown"' in restored.pop(ledger.relative_to(home))[0]
    assert (restored, kcare("why")[1]["run_id"]) == (original, latest)
    assert kcare("backup", file)[0] == 2


def test_a_restore_loses_nothing_and_releases_no_stop(kcare, home, tmp_path):
    kcare("backup", file := tmp_path / "old.zip")
    kcare("jobs", "add", "bring me the apple")
    (stop := stop_file("domain-0", False)).write_text("{}")
    newer = contents(home)
    assert (kcare("restore", file)[0], contents(home)) == (2, newer)
    aside = home / kcare("restore", file, "--replace")[1]["replaced"]
    assert (kcare("jobs", "list")[1]["jobs"], stop.exists()) == ([], True)
    assert contents(aside) == {
        name: v for name, v in newer.items() if name.parts[0] not in NEVER_REPLACED
    }


def manifest(**files):
    return json.dumps({"version": 1, "files": files})


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"photo.jpg": ""}, "manifest.json"),
        ({"manifest.json": '{"version": 3, "files": {}}'}, "a newer kcare"),
        ({"manifest.json": manifest(**{"web/../../x": 0}), "web/../../x": ""}, "no part of a home"),
        ({"manifest.json": manifest(**{"jobs.yaml": 0})}, "jobs.yaml"),
        ({"manifest.json": manifest(**{"jobs.yaml": 0}), "jobs.yaml": "whole"}, "CRC"),
    ],
)
def test_a_bad_backup_changes_nothing(kcare, tmp_path, members, cause):
    configure(lease_s=20)
    with zipfile.ZipFile(file := tmp_path / "bad.zip", "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    file.write_bytes(file.read_bytes().replace(b"whole", b"wh0le"))
    before = contents(storage.folder())
    status, out = kcare("restore", file, "--replace")
    assert (status, contents(storage.folder())) == (2, before)
    assert cause in out["message"]


def test_nothing_is_replaced_or_erased_under_a_running_process(kcare, tmp_path):
    configure(lease_s=20)
    kcare("backup", file := tmp_path / "old.zip")
    with (storage.folder() / "jobs.yaml").open() as held:
        command = [sys.executable, "-c", "input()"]
        user = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[held.fileno()])
    try:
        assert kcare("restore", file, "--replace")[1]["code"] == "busy"
        assert kcare("forget", "--person", "Tom", "--yes")[1]["code"] == "busy"
    finally:
        user.communicate(b"\n")


@pytest.mark.parametrize(
    "options", [("--person", " 순자"), ("--since", "2027-01-03", "--until", "2027-01-05 12:00")]
)
def test_what_is_forgotten_is_in_no_byte_and_the_rest_stays(kcare, home, options):
    everywhere = {"alerts", "memory", "traces", "web", "jobs"}
    counted = kcare("forget", *options)[1]["erased"]
    assert holding(home, "순자") == everywhere
    assert kcare("forget", *options, "--yes")[1]["erased"] == counted
    assert (holding(home, "순자"), holding(home, "Tom")) == (set(), everywhere)
    left = 0 if "--person" in options else 1  # Any image may show a person.
    assert len([*home.rglob("*.jpg")]) == left
    assert len([*PolicyStore(home / "policies/kaair.sqlite").episodes("servo")]) == left
    texts = {job["text"] for job in kcare("jobs", "list", "--all")[1]["jobs"]}
    assert texts == {"(forgotten)", "bring Tom the cup"}
    assert kcare("forget", *options)[1]["erased"] == {}


def test_forgetting_keeps_what_a_person_depends_on(kcare, home):
    kcare("jobs", "add", "bring Tom the apple")
    kcare("jobs", "cancel", kcare("jobs", "add", "bring me a tomato")[1]["id"])
    raise_alert("Tom is hurt", 0.0)
    file = storage.memory_file("domain-0", False)
    out = kcare("forget", "--person", "TOM", "--yes")[1]
    assert (out["erased"]["jobs"], sorted(out["kept"].values())) == (1, [1, 1, 1])
    assert MemoryStore(file).last_handovers() == {"pill box": stamp("2027-01-06 12:00")}
    assert len(read_journal(storage.alerts_file("domain-0", False)).open) == 1
    assert [job["text"] for job in kcare("jobs", "list")[1]["jobs"]] == ["bring Tom the apple"]


@pytest.mark.parametrize(
    "options",
    [
        (),
        ("--person", " "),
        ("--since", "01/02/2027"),
        ("--since", "2027-01-04", "--until", "2027-01-04"),
    ],
)
def test_a_doubtful_request_to_forget_is_refused(kcare, options):
    assert kcare("forget", *options, "--yes")[0] == 2


def test_a_report_has_no_secret_and_no_image(kcare, home, tmp_path, monkeypatch):
    monkeypatch.setenv("KCARE_LLM_KEY", "opensesame")
    link = link_to("https://robot:8642", "Xy-zZ_QwErTyUiOpAsDf")
    lines = {
        "opensesame": "the server refused opensesame",
        "hunter2": "postgresql://robot:hunter2@localhost/jobs",
        "abc.def": "Authorization: Bearer abc.def",
        "swordfish": '{"token": "swordfish"}',
        link[-12:]: f"Sign in at {link}",
        "▀▄█": "█ ▀▄█ █",
    }
    text = "\n".join([*lines.values(), "Traceback: the arm stopped 0.02 m short"])
    (storage.folder("logs", "domain-0") / "web.log").write_text(text, "utf-8")
    names = kcare("report", file := tmp_path / "report.zip")[1]["files"]
    with zipfile.ZipFile(file) as archive:
        whole = b"".join(map(archive.read, names)).decode()
    assert [secret for secret in (*lines, "a face") if secret in whole] == []
    for useful in ("the arm stopped 0.02 m short", "bring Tom the cup", "kcare==", '"#3d7f88"'):
        assert useful in whole
