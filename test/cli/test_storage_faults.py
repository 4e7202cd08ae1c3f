"""What is stored outlasts an upgrade and a restore, and a failed disk takes no control away."""

import contextlib
import json
import sqlite3
import time
import zipfile

import pytest

from kcare import ConfigError, Jobs
from kcare_core import storage
from kcare_core.storage.timestamp import system_timestamp
from kcare_skills.medicine.ledger import Ledger, LedgerEntry
from kcare_web.auth.accounts import Accounts, digest_of
from robot_agent.memory.store import MemoryStore
from support.lockstep import HOME, changed


def events():
    return [each.event for each in Ledger(storage.ledger_file("robot", False)).entries]


def give():
    dose = LedgerEntry(event="given", name="pill box", to="user", at=system_timestamp())
    Ledger(storage.ledger_file("robot", False)).add(dose)


@pytest.mark.parametrize("ledger_lost", [False, True])
def test_a_restore_forgets_no_dose(kcare, tmp_path, ledger_lost):
    give()
    assert kcare("backup", tmp_path / "b.zip")[0] == 0
    give()
    if ledger_lost:
        storage.ledger_file("robot", False).unlink()
    assert kcare("restore", tmp_path / "b.zip", "--replace")[0] == 0
    assert events() == ["given", "unknown" if ledger_lost else "given"]


def test_a_backup_has_the_site_and_saves_what_it_can_of_a_damaged_home(kcare, tmp_path):
    (tmp_path / "maps").mkdir()
    for file in HOME.map_path.parent.glob("home.*"):
        (tmp_path / "maps" / file.name).write_bytes(file.read_bytes())
    site = changed(HOME, tmp_path, map="maps/home.yaml")
    storage.memory_file("robot", False).write_bytes(b"not a database" * 100)
    kcare("jobs", "add", "bring me the cup")
    status, result = kcare("backup", tmp_path / "b.zip", "--site", site)
    assert (status, len(result["problems"]), "robot.sqlite" in result["message"]) == (0, 1, True)
    with zipfile.ZipFile(tmp_path / "b.zip") as archive:
        names = set(archive.namelist())
    assert {
        "jobs/jobs.sqlite",
        "memory/robot.sqlite",
        "site/home.yaml",
        "site/maps/home.yaml",
    } < names
    assert kcare("restore", tmp_path / "b.zip", "--replace")[0] == 0
    assert kcare("plan", "go to the table", "--site", storage.folder("site") / "home.yaml")[0] == 0
    assert len([*storage.folder("site", "maps").iterdir()]) == 2


def test_a_job_store_of_no_bytes_is_not_taken_for_an_empty_queue(kcare):
    kcare("jobs", "add", "bring me the cup")
    (storage.folder("jobs") / "jobs.sqlite").write_bytes(b"")
    with pytest.raises(ConfigError, match=r"jobs\.sqlite: it is empty"):
        Jobs()


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_the_agent_goes_on_with_a_damaged_memory_and_leaves_the_file_alone(content):
    (file := storage.memory_file("robot", False)).write_bytes(content)
    (store := MemoryStore(file)).keep_preference("cup", 0.0)
    assert (str(file) in store.problem, store.preferences(), file.read_bytes()) == (
        True,
        ["cup"],
        content,
    )


def test_a_device_stays_signed_in_when_the_accounts_are_damaged():
    accounts = Accounts(serving=True)
    digest = digest_of(accounts.sign_in(accounts.invite("Anna")[1]))
    assert accounts.session(digest)
    with contextlib.closing(sqlite3.connect(storage.folder("web") / "people.sqlite")) as other:
        other.execute("DROP TABLE secrets")
    assert (accounts.session(digest).name, accounts.session("another")) == ("Anna", None)


def test_a_simulated_run_has_a_real_date(kcare):
    began = time.time()
    run = kcare("run", "what can you do?", "--lockstep")[1]["run_id"]
    [trace] = storage.folder("traces", "simulated", run).glob("*.jsonl")
    assert began <= json.loads(trace.read_bytes().splitlines()[0])["stamp"] < time.time() + 60
    assert int(run[:4]) >= time.gmtime(began).tm_year


def test_forgetting_keeps_the_last_dose_without_its_person(kcare):
    for _ in range(2):
        give()
    assert (
        kcare("forget", "--person", "user", "--yes")[1]["erased"]["entries of the ledger of doses"]
        == 1
    )
    assert [each.to for each in Ledger(storage.ledger_file("robot", False)).entries] == [""]
