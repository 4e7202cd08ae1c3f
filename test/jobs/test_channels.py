"""Notices through Apprise, and messages through a stand-in for Telegram."""

import asyncio
import json
import time

import pytest

from kcare import ConfigError, Jobs
from kcare.doctor.servers import check_job_store
from kcare_core.codes import Code
from kcare_core.finding import Finding
from kcare_core.tasks import until
from kcare_jobs.channels.inbox import hear
from kcare_jobs.store import notices
from kcare_jobs.store.fleet import Bid
from support.job_store import ABSENT, configure, http_server
from support.job_target import JournalTarget, work

BLIND = Finding("error", "sensor", "head camera", "a frame", "none", "plug it in")


def test_a_refusal_and_a_failed_heartbeat_are_sent_though_the_first_try_fails(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(notices, "FIRST_WAIT_S", 0.1)
    posts, toy = [], JournalTarget("r", tmp_path / "journal")
    toy.findings = [BLIND]

    def respond(_, body):
        posts.append(json.loads(body))
        return 200 if posts[1:] else 500, b""

    async def main():
        def told(title):
            return until(lambda: any(post["title"].startswith(title) for post in posts[1:]), 300)

        assert await told("Job 1 rejected") and await told("r cannot work")
        toy.findings = []
        assert await told("r can work again")

    with http_server(respond) as address, Jobs() as jobs:
        monkeypatch.setenv("PAGER_URL", f"json://{address}/page")
        configure(notify="${PAGER_URL}", heartbeat_minutes=0.001, lease_s=600)
        jobs.add("bring me the cup")
        work(toy, beside=main())
    assert "plug it in" in posts[0]["message"]
    assert not toy.journal.exists()


def test_telegram_takes_each_message_of_a_listed_sender_once_and_replies(tmp_path, caplog):
    def update(number, sender, text, kind="private", age_s=0):
        message = {"message_id": number, "from": {"id": sender}, "chat": {"type": kind}}
        return {"message": message | {"text": text, "date": time.time() - age_s}}

    updates = [
        update(1, 666, "bring me the phone"),
        update(2, 42, "bring me the towel", "group"),
        update(3, 42, "bring me the apple", age_s=9000),
        {"edited_message": {}},
        update(4, 42, "컵 가져다줘"),
        update(4, 42, "컵 가져다줘"),
    ]
    said = []

    def respond(path, body):
        asked = json.loads(body)
        if path == "/bot1:secret/sendMessage":
            said.append((asked["chat_id"], asked["text"]))
        numbered = [each | {"update_id": n} for n, each in enumerate(updates)]
        time.sleep(0.05)  # A poll that is held open.
        return 200, json.dumps({"ok": True, "result": numbered[asked.get("offset", 99) :]}).encode()

    with http_server(respond) as address, Jobs() as jobs:
        options = {"Token": "1:secret", "url": f"http://{address}"}
        configure(channels={"telegram": {"senders": [42], "options": options}}, lease_s=600)
        work(JournalTarget("r", tmp_path / "journal"), beside=until(lambda: len(said) == 4, 300))
        assert [(job.text, job.asker) for job in jobs.list(ended=True)] == [
            ("컵 가져다줘", "telegram:42")
        ]
    assert {address for address, _ in said} == {"42"}
    assert "did not act on" in said[0][1] and any("Job 1 succeeded" in text for _, text in said)
    assert "secret" not in caplog.text


def test_a_message_answers_cancels_and_lists(job_store):
    def say(text, sender="chat:1"):
        return hear(job_store, sender, str(time.monotonic_ns()), text)

    say("bring me the bottle")
    job_store.claim(
        bid=Bid(code=Code.CLARIFY, message="Which?", options=("red bottle", "blue bottle"))
    )
    assert "Which? [red bottle | blue bottle]" in say("/list")
    assert "Which job" in say("blue bottle", "chat:2") and "Which job" in say("done")
    say("Blue  Bottle")
    assert job_store.show(1).answers == ("Blue  Bottle",)
    job_store.do(ABSENT)
    assert "waits for a robot" in say("RETRY job #1") and "cancelled" in say("cancel 1")
    assert (say("cancel 7"), len(job_store.list(ended=True))) == ("there is no job 7", 1)


def test_a_channel_comes_by_entry_point(tmp_path, monkeypatch):
    (tmp_path / "pigeons-1.dist-info").mkdir()
    (tmp_path / "pigeons-1.dist-info/METADATA").write_text("Name: pigeons\nVersion: 1\n")
    (tmp_path / "pigeons-1.dist-info/entry_points.txt").write_text(
        "[kcare.channels]\npigeon = pigeons:Loft\n"
    )
    (tmp_path / "pigeons.py").write_text(
        "import time\nfrom kcare.jobs.channels import Message\nclass Loft:\n"
        "    async def messages(self): yield Message('nest', '1', 'go to the table', time.time())\n"
        "    async def send(self, address, text): raise RuntimeError('a hawk')\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    configure(channels={"pigeon": {"senders": "nest"}}, lease_s=600)
    toy = JournalTarget("r", tmp_path / "journal")
    assert work(toy, beside=until(toy.working.is_set, 300))


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"notify": ["nonsense://hunter2"]}, "Apprise does not know URL 1"),
        ({"notify": ["${NOT_SET_ANYWHERE}"]}, "NOT_SET_ANYWHERE is not set"),
        ({"channels": {"fax": {"senders": "1"}}}, "unknown channel 'fax'"),
        ({"channels": {"telegram": {"options": {"token": "1:a"}}}}, "senders"),
        ({"channels": {"telegram": {"senders": 1, "options": {"token": "hunter2"}}}}, "BotFather"),
        ({"targets": {"x": {"kind": "boat"}}}, "graph, lockstep, remote"),
        ({"targets": {"x": {"kind": "remote", "endpoint": "ws://127.0.0.1:1"}}}, "x.adapter"),
    ],
)
def test_bad_config_is_named_without_its_secret(tmp_path, keys, named):
    configure(**keys)
    with pytest.raises(ConfigError, match=named) as error:
        work(JournalTarget("r", tmp_path / "journal"), drain=True)
    assert "hunter2" not in str(error.value)


def test_a_command_needs_no_channel_s_secret_and_the_doctor_names_a_weak_one(kcare):
    configure(notify="${NOT_SET_ANYWHERE}")
    assert kcare("jobs", "add", "x")[0] == 0
    configure(webhooks={"door": "hunter2"})
    [finding] = check_job_store()
    assert ("random bytes" in finding.found, "hunter2" in finding.found) == (True, False)


def test_an_attempt_has_a_time_limit_and_a_robot_one_worker(tmp_path):
    async def second():
        await toy.working.wait()
        with pytest.raises(ConfigError, match="worker of r already"):
            await asyncio.to_thread(work, JournalTarget("r", toy.journal))
        assert await until(lambda: jobs.show(1).ended, 300)

    configure(lease_s=600)
    with Jobs() as jobs:
        jobs.add("x", timeout_s=1)
        work(toy := JournalTarget("r", tmp_path / "journal", endless=True), beside=second())
        assert (jobs.show(1).status, toy.halted.is_set()) == ("timed_out", True)
