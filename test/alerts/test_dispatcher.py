"""How an alert repeats and climbs, whatever fails, and what the robot says of it."""

import asyncio
import json
from dataclasses import replace

import pytest

from kcare_alerts.journal import MAX_KEPT, Journal
from kcare_alerts.recipients import Directory
from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms.alert_client import AlertClient
from support.recipients import AlertsRig


def test_it_repeats_and_climbs_until_someone_answers():
    pagers = AlertsRig("Anna", "Ben", "Chi")

    async def main():
        await pagers.call("I fell")
        await asyncio.sleep(310)
        assert [pagers.times(name) for name in pagers.states] == [[0, 300], [120], [240]]
        (await pagers.acknowledge(by="chat:Ben")).check()
        await asyncio.sleep(3600)

    pagers.run(main)
    assert [pagers.times(name, "Ben has answered") for name in pagers.states] == [[310], [], [310]]
    assert len(pagers.got) == 6


@pytest.mark.parametrize("fault", ["refusing", "hanging"])
def test_a_failing_recipient_holds_up_no_other_person_or_call(fault):
    pagers = AlertsRig("Anna", "Ben")
    pagers.states["Anna"] = fault

    async def main():
        for text in ("first", "second"):
            await pagers.call(text)
        await asyncio.sleep(10)
        assert [len(pagers.times("Ben", text)) for text in ("first", "second")] == [1, 1]
        pagers.states["Anna"] = "up"
        await asyncio.sleep(30)
        assert [len(pagers.times("Anna", text)) for text in ("first", "second")] == [1, 1]

    pagers.run(main)


def test_the_robot_says_only_what_is_so():
    pagers = AlertsRig("Anna")
    pagers.states["Anna"] = "refusing"

    async def main():
        assert "have not reached anyone" in (await pagers.call("I fell")).message
        await asyncio.sleep(35)
        pagers.states["Anna"] = "up"
        await asyncio.sleep(10)
        await pagers.acknowledge(by="chat:Anna")
        await asyncio.sleep(100)

    pagers.run(main)
    expected = ["not reached anyone"] * 2 + ["told Anna. Nobody has answered", "answer from Anna"]
    assert all(part in said for part, said in zip(expected, pagers.said, strict=True))


def test_with_no_recipient_it_says_so_and_sends_no_test():
    pagers = AlertsRig()

    async def main():
        assert "등록되어 있지 않습니다" in (await pagers.call("살려줘", language="ko")).message
        assert (await pagers.call("test", m.TEST)).code is Code.PRECONDITION
        assert "alerts.yaml" in pagers.state.problem

    pagers.run(main)


def test_only_a_recipient_passes_a_test_and_only_for_their_address():
    pagers = AlertsRig("Anna", "Ben")

    async def main():
        await pagers.call("one", m.TEST)
        await asyncio.sleep(1)
        assert len(pagers.got) == 2
        await pagers.acknowledge(by="Anna")
        assert not pagers.state.tested
        await pagers.call("two", m.TEST)
        await pagers.acknowledge(by="chat:Anna")
        assert pagers.state.tested
        pagers.directory = Directory(recipients=pagers.recipients[1:])
        await pagers.call("three", m.TEST)
        assert not pagers.state.tested

    pagers.run(main)


def test_a_token_closes_only_its_own_alert():
    pagers = AlertsRig("Anna")

    async def main():
        for text in ("first", "second"):
            await pagers.call(text)
        token = Journal().add("first", 0, "", m.HELP).token(pagers.recipients[0].digest)
        assert (await pagers.acknowledge(token=token[::-1])).code is Code.BAD_INPUT
        assert [(await pagers.acknowledge(token=token)).success for _ in range(2)] == [True] * 2
        assert [alert.text for alert in pagers.state.alerts] == ["second"]

    pagers.run(main)


def test_the_same_words_from_two_nodes_are_one_alert_only_for_a_while():
    pagers = AlertsRig("Anna")

    async def main():
        ids = [(await pagers.call("help", key=key)).id for key in "aba"]
        await asyncio.sleep(60)
        assert [*ids, (await pagers.call("help", key="c")).id] == [1, 1, 1, 2]

    pagers.run(main)


@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_question_whose_asker_died_ends_in_an_alert(withdrawn):
    pagers = AlertsRig("Anna")

    async def main():
        await pagers.call("I feel odd", delay_s=23)
        await asyncio.sleep(20)
        if withdrawn:
            await pagers.call("", m.WITHDRAWN, key="I feel odd")
        await asyncio.sleep(20)

    pagers.run(main)
    assert pagers.times("Anna") == [23] * (not withdrawn)


@pytest.mark.parametrize("content", [None, b"", b"\xff{", b'{"version": 1, "records": [{}]}'])
def test_an_open_alert_outlasts_a_restart_and_a_damaged_file_does_not_stop_one(tmp_path, content):
    file = tmp_path / "alerts.json"
    if content is not None:
        file.write_bytes(content)
    first, second = AlertsRig("Anna", "Ben", file=file), AlertsRig("Anna", "Ben", file=file)

    async def call():
        await first.call("I fell")
        await asyncio.sleep(130)

    first.run(call)
    second.run(lambda: asyncio.sleep(1))
    assert [(alert.text, alert.told) for alert in second.state.alerts] == [
        ("I fell", ("Anna", "Ben"))
    ]
    assert [name for _, name, _ in second.got] == ["Anna", "Ben"]
    assert json.loads(file.read_bytes())["version"] == 1


def test_a_caller_raises_its_call_again_with_a_node_that_has_lost_it(tmp_path):
    pagers = AlertsRig("Anna", file=tmp_path / "no such folder" / "alerts.json")

    async def main():
        caller = AlertClient(pagers.bus)
        assert await caller.call("I fell", m.HELP, "en") == ""
        for count in (1, 2):
            running = asyncio.ensure_future(pagers.node(pagers.bus, pagers.setup).run())
            await asyncio.sleep(10)
            assert len(pagers.times("Anna")) == count
            running.cancel()

    pagers.run(main, started=False)


def test_a_notice_is_not_spoken_and_waits_longer_for_its_answer():
    pagers = AlertsRig("Anna", "Ben")

    async def main():
        for key in "ab":
            await pagers.call("no label", m.NOTICE, key)
            await asyncio.sleep(600)

    pagers.run(main)
    assert (pagers.times("Anna"), pagers.times("Ben"), pagers.said) == ([0], [], [])


def test_a_broken_file_does_not_cost_the_recipients_that_were_read():
    pagers = AlertsRig("Anna")

    async def main():
        pagers.directory = replace(pagers.directory, recipients=(), problems=("not valid YAML",))
        (await pagers.call("test", m.TEST)).check()
        assert (pagers.times("Anna"), pagers.state.problem) == ([0], "not valid YAML")

    pagers.run(main)


def test_the_journal_drops_closed_alerts_before_open_ones():
    journal = Journal()
    for number in range(MAX_KEPT + 5):
        journal.add(str(number), 0, "", m.HELP).acknowledged = 1.0 if number else None
    assert (len(journal.records), journal.open[0].id) == (MAX_KEPT, 1)
