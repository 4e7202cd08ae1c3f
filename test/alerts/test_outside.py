"""Mail, replies, the watcher, the loudspeaker, and the file that names them."""

import asyncio
import os
from email.message import EmailMessage

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from kcare.wiring.alerts import read_directory, require_directory
from kcare.wiring.lockstep import run_lockstep
from kcare_alerts import polling
from kcare_alerts.config import config_file
from kcare_alerts.replies import acknowledged_in, is_answer
from kcare_alerts.speaker import Speaker
from kcare_core.codes import ConfigError
from kcare_core.config.setup import Settings, Setup
from kcare_core.tasks import race, until
from support.job_store import configure, http_server

TELEGRAM = {"telegram": {"senders": [42, 43], "options": {"token": "1:secret"}}}


def write(**keys):
    config_file().write_text(yaml.safe_dump({"version": 1, **keys}, sort_keys=False), "utf-8")


def test_the_people_come_in_order_and_those_of_jobs_yaml_at_once():
    write(people={"Anna": "json://127.0.0.1/a", "Ben": ["json://127.0.0.1/b", "Telegram: 42"]})
    configure(notify="json://127.0.0.1/c", channels=TELEGRAM)
    directory = read_directory()
    found = [(each.person, each.rank, each.chat) for each in directory.recipients]
    assert found == [("Anna", 0, 0), ("Ben", 1, 0), ("Ben", 1, 1), ("", 0, 0), ("", 0, 1)]
    assert not directory.problems


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"people": {"Ben": "nonsense://hunter2"}}, "people.Ben: address 1: Apprise does not know"),
        ({"people": {"Ben": "${NOT_SET_ANYWHERE}"}}, "NOT_SET_ANYWHERE is not set"),
        ({"people": {"Ben": "telegram:7"}}, "a sender of jobs.yaml"),
        ({"people": {"Ben": []}}, "people.Ben"),
        ({"inbox": "imap://care:hunter2@mail.example.org"}, "inbox: expected imaps://"),
        ({"watcher": "hunter2"}, "watcher: expected a URL"),
    ],
)
def test_a_bad_address_is_named_without_its_secret_and_costs_no_other(keys, named):
    write(**keys)
    configure(notify="json://127.0.0.1/c")
    with pytest.raises(ConfigError, match=named) as error:
        require_directory()
    assert ("hunter2" in str(error.value), len(read_directory().recipients)) == (False, 1)


@pytest.mark.parametrize(
    ("text", "number"),
    [("ack 7", 7), ("/ACK", 0), ("On my way!", 0), ("확인 12", 12), ("ok", None), ("pack 7", None)],
)
def test_in_a_chat_only_plain_words_acknowledge(text, number):
    assert acknowledged_in(text) == number


@given(st.text(max_size=40))
def test_a_request_never_acknowledges(text):
    assert acknowledged_in(f"bring me {text}") is None


@pytest.mark.parametrize(
    ("text", "headers", "counts"),
    [
        ("OK, leaving now\n\n> help", {"In-Reply-To": "<1@robot>"}, True),
        ("ack 3", {"In-Reply-To": "<1@robot>"}, True),
        ("I cannot come, ok?", {"In-Reply-To": "<1@robot>"}, False),
        ("Ok. I am away", {"In-Reply-To": "<1@robot>", "Auto-Submitted": "auto-replied"}, False),
        ("ok I have fallen", {}, False),
    ],
)
def test_only_a_person_s_own_reply_acknowledges_by_mail(text, headers, counts):
    mail = EmailMessage()
    mail.set_content(text)
    for name, value in headers.items():
        mail[name] = value
    assert is_answer(mail.as_bytes()) == counts


def test_the_watcher_is_pinged_only_while_the_robot_is_healthy(monkeypatch):
    monkeypatch.setattr(polling, "PING_S", 0.01)
    pings, asked = [], []

    def healthy():
        asked.append(len(pings))
        return len(asked) > 5

    async def main():
        pinging = polling.ping_watcher(lambda: f"http://{address}/robot", healthy)
        assert await race(pinging, until(lambda: len(pings) > 1, 120))

    with http_server(lambda path, _: (pings.append(path) or 200, b"")) as address:
        asyncio.run(main())
    assert (asked[:6], pings[0]) == ([0] * 6, "/robot")


@pytest.mark.parametrize("has_voice", [False, True])
def test_with_no_voice_node_a_real_robot_speaks_by_espeak(tmp_path, monkeypatch, has_voice):
    (program := tmp_path / "espeak-ng").write_text(f'#!/bin/sh\n(echo "$@"; cat) > {tmp_path}/said')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")

    async def main(graph):
        speaker = Speaker(graph.bus, simulated=False)
        speaker.has_voice = has_voice
        speaker.say(1, "-w $(id) 경보", "ko")
        return speaker._speaking

    speaking = run_lockstep(Setup(Settings()), main, ())
    assert bool(speaking) != has_voice
    if speaking:
        speaking.wait()
        assert (tmp_path / "said").read_text("utf-8") == "-v ko --stdin\n-w $(id) 경보"
