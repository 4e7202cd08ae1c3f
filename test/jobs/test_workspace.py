"""The `jobs` commands, and PhyAgentOS's files."""

import json
import os
import subprocess
import sys
import unicodedata
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from kcare import ConfigError, Jobs
from support.job_store import ABSENT

TARGETS = """# Targets

```yaml
version: runtime_target_registry_v1
targets:
  - {id: bench, target_kind: simulation, supported_skillruntimes: [vla], config: {size: 7}}
```
"""
SESSIONS = """# Sessions
Some words.

```yaml
version: runtime_sessions_v1
sessions:
  - session_id: second
    target_ref: target://any
    skillruntime_ref: skillruntime://kcare
    task_description: 약통 가져다줘
    depends_on: [first]
    priority: high
  - session_id: first
    target_ref: target://bench
    skillruntime_ref: skillruntime://kcare
    task_description: open the drawer
    retry: {max_retries: 2}
    execution: {max_steps: 10}
```
"""


@pytest.fixture
def folder(tmp_path):
    (made := tmp_path / "workspace").mkdir()
    (made / "TARGETS.md").write_text(TARGETS)
    (made / "SESSIONS.md").write_text(SESSIONS, "utf-8")
    return made


def fenced(path):
    return yaml.safe_load(path.read_text("utf-8").split("```")[1].partition("\n")[2])


def test_the_commands_work_with_no_robot(kcare, tmp_path):
    assert [kcare("jobs", "add", "bring me", "the cup")[1]["id"] for _ in range(2)] == [1, 2]
    (graph := tmp_path / "graph.yaml").write_text(
        "version: 1\njobs:\n  b: {Text: y, after: [a, 2]}\n  a: x"
    )
    assert kcare("jobs", "add", "--graph", graph)[1]["ids"] == {"a": 3, "b": 4}
    assert kcare("jobs", "cancel", 2)[1]["status"] == "cancelled"
    assert [job["id"] for job in kcare("jobs", "list")[1]["jobs"]] == [1, 3]
    status, out = kcare("jobs", "watch", 4)
    assert (status, "job 2 ended as cancelled" in out["message"]) == (1, True)
    assert kcare("jobs", "retry", 2)[0] == 0
    assert [each["status"] for each in kcare("jobs", "show", 4)[1]["events"]] == [
        "pending",
        "cancelled",
        "pending",
    ]
    for words in (["show", 9], ["add"], ["add", "x", "--priority", 100], ["work", "nobody"], []):
        assert kcare("jobs", *words)[0] == 2


def test_times_and_numbers_in_a_file_mean_what_was_typed(kcare, tmp_path):
    (graph := tmp_path / "graph.yaml").write_text(
        "version: 1\njobs:\n a: {text: x, priority: 010, at: 18:30, deadline: 2099-03-01 08:00:00Z}"
    )
    job = kcare("jobs", "show", kcare("jobs", "add", "--graph", graph)[1]["id"])[1]
    assert f"{datetime.fromtimestamp(job['due'], ZoneInfo(job['zone'])):%H:%M}" == "18:30"
    assert job["deadline"] == datetime(2099, 3, 1, 8, tzinfo=ZoneInfo("UTC")).timestamp()
    assert job["priority"] == 10
    graph.write_text(
        "version: 1\njobs:\n 1.1: {text: a}\n 1.10: {text: b}\n c: {text: c, after: 1.10}"
    )
    assert kcare("jobs", "add", "--graph", graph)[0] == 0
    jobs = {job["text"]: job for job in kcare("jobs", "list")[1]["jobs"]}
    assert jobs["c"]["after"] == [jobs["b"]["id"]]


def test_korean_is_printed_in_an_ascii_locale(kcare):
    kcare("jobs", "add", "약통 가져다줘")
    command = [sys.executable, "-m", "kcare", "jobs", "list"]
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "약통 가져다줘" in subprocess.check_output(command, env=plain).decode()


def test_a_reader_that_leaves_gets_no_traceback():
    command = [sys.executable, "-m", "kcare", "jobs", "list"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_thousand_jobs_are_listed(kcare):
    with Jobs() as jobs:
        jobs.add_graph({f"n{n}": f"job {n}" for n in range(1000)})
        jobs.add("one more")
    assert [job["id"] for job in kcare("jobs", "list")[1]["jobs"]] == [*range(1, 1001)]


def test_importing_twice_or_importing_an_export_adds_nothing(job_store, folder):
    first, second = job_store.import_workspace(folder)
    assert (first.target, first.retries, second.after, second.priority) == ("bench", 2, (1,), 90)
    job_store.add("```\n- x: `y` \u2028"), job_store.add("go to the table", every="day at 8")
    job_store.do(ABSENT)
    assert job_store.import_workspace(folder) == []
    assert len(job_store.export_workspace(folder)) == 6
    assert job_store.import_workspace(folder) == []
    sessions = fenced(folder / "SESSIONS.md")["sessions"]
    assert [each["status"] for each in sessions] == ["pending", "pending", "failed"]
    assert (sessions[0]["execution"], sessions[2]["task_description"]) == (
        {"max_steps": 10},
        job_store.show(3).text,
    )
    assert fenced(folder / "TARGETS.md")["targets"][-1]["config"] == {"size": 7}
    assert "a" in json.loads((folder / "ENVIRONMENT.md").read_text().split("```")[1][4:])["targets"]


def test_a_file_can_cancel_and_what_ran_elsewhere_is_not_replayed(job_store, folder):
    file = folder / "SESSIONS.md"
    file.write_text(SESSIONS.replace("retry:", "status: Running\n    retry:"), "utf-8")
    job_store.import_workspace(folder)
    assert job_store.states() == ["answer", "jobs"]
    file.write_text(SESSIONS.replace("priority: high", "status: cancelling"), "utf-8")
    job_store.import_workspace(folder)
    assert job_store.states() == ["answer", "cancelled"]
    file.write_text(SESSIONS.replace("open the", "close the"), "utf-8")
    with pytest.raises(ConfigError, match=r"SESSIONS.md:16: .*a new session_id"):
        job_store.import_workspace(folder)


def test_a_file_as_people_save_it_gives_the_same_jobs(job_store, folder):
    text = (
        SESSIONS.replace("```yaml", "``` YAML ")
        .replace("high", "High")
        .replace("depends_on", "Depends_On")
    )
    text = unicodedata.normalize("NFD", text).replace("\n", "\r\n")
    (folder / "SESSIONS.md").write_bytes(text.encode("utf-8-sig"))
    _, second = job_store.import_workspace(folder)
    assert (unicodedata.normalize("NFC", second.text), second.after, second.priority) == (
        "약통 가져다줘",
        (1,),
        90,
    )


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("priority: high", "priority: urgent", ":12: .*priority"),
        ("priority: high", "priority: [high", ":13: not valid YAML"),
        ("priority: high", "priority: \x1b[1mhigh", ":12: .*special characters"),
        ("depends_on:", "depend_on:", ":7: .*unknown key 'depend_on'"),
        ("[first]", "[third]", ":11: .*no session 'third'"),
        ("retry:", "depends_on: second\n    retry:", ":1[17]: a cycle"),
        ("target://any", "target://mars", ":8: .*unknown target"),
        ("id: first", "id: Second", ":13: .*twice"),
        ("id: first", "id: ../x", ":13: .*session_id"),
        ("sessions_v1", "sessions_v9", ":5: version"),
        ("10}\n```", "10}", ":4: .*never closed"),
        ("{max_steps: 10}", "&a [*a]", ":18: too much"),
    ],
)
def test_a_malformed_file_changes_nothing_and_names_its_line(job_store, folder, old, new, named):
    (folder / "SESSIONS.md").write_text(SESSIONS.replace(old, new), "utf-8")
    with pytest.raises(ConfigError, match=f"SESSIONS.md{named}"):
        job_store.import_workspace(folder)
    assert not job_store.list(ended=True)
    assert not job_store.store.read(lambda transaction: transaction.rows("registry"))


def test_an_export_never_overwrites_what_was_not_imported(job_store, folder):
    with pytest.raises(ConfigError, match=r"SESSIONS.md:7: .*import"):
        job_store.export_workspace(folder)
    assert (folder / "SESSIONS.md").read_text("utf-8") == SESSIONS


@settings(max_examples=150)
@given(
    st.integers(0, len(SESSIONS)),
    st.integers(0, 9),
    st.text("[]{}:-&*!`\"'\n\t\0 1a가", max_size=4),
)
def test_any_slip_of_the_hand_gives_jobs_or_a_message(folder, at, gone, put):
    (folder / "SESSIONS.md").write_text(SESSIONS[:at] + put + SESSIONS[at + gone :], "utf-8")
    with Jobs() as jobs:
        before = len(jobs.list())
        try:
            added = jobs.import_workspace(folder)
        except ConfigError as error:
            added = []
            assert "SESSIONS.md" in str(error)
        assert len(jobs.list()) == before + len(added)
