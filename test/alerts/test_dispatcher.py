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
    alerts_rig = AlertsRig("Anna", "Ben", "Chi")

    async def main():
        await alerts_rig.call("I fell")
        await asyncio.sleep(310)
        assert [alerts_rig.times(name) for name in alerts_rig.states] == [[0, 300], [120], [240]]
        (await alerts_rig.acknowledge(by="chat:Ben")).check()
        await asyncio.sleep(3600)

    alerts_rig.run(main)
    assert [alerts_rig.times(name, "Ben has answered") for name in alerts_rig.states] == [
        [310],
        [],
        [310],
    ]
    assert len(alerts_rig.got) == 6


@pytest.mark.parametrize("fault", ["refusing", "hanging"])
def test_a_failing_recipient_holds_up_no_other_person_or_call(fault):
    alerts_rig = AlertsRig("Anna", "Ben")
    alerts_rig.states["Anna"] = fault

    async def main():
        for text in ("first", "second"):
            await alerts_rig.call(text)
        await asyncio.sleep(10)
        assert [len(alerts_rig.times("Ben", text)) for text in ("first", "second")] == [1, 1]
        alerts_rig.states["Anna"] = "up"
        await asyncio.sleep(30)
        assert [len(alerts_rig.times("Anna", text)) for text in ("first", "second")] == [1, 1]

    alerts_rig.run(main)


def test_the_robot_says_only_what_is_so():
    alerts_rig = AlertsRig("Anna")
    alerts_rig.states["Anna"] = "refusing"

    async def main():
        assert "have not reached anyone" in (await alerts_rig.call("I fell")).message
        await asyncio.sleep(35)
        alerts_rig.states["Anna"] = "up"
        await asyncio.sleep(10)
        await alerts_rig.acknowledge(by="chat:Anna")
        await asyncio.sleep(100)

    alerts_rig.run(main)
    expected = ["not reached anyone"] * 2 + ["told Anna. Nobody has answered", "answer from Anna"]
    assert all(part in said for part, said in zip(expected, alerts_rig.said, strict=True))


def test_with_no_recipient_it_says_so_and_sends_no_test():
    alerts_rig = AlertsRig()

    async def main():
        assert "등록되어 있지 않습니다" in (await alerts_rig.call("살려줘", language="ko")).message
        assert (await alerts_rig.call("test", m.TEST)).code is Code.PRECONDITION
        assert "alerts.yaml" in alerts_rig.state.problem

    alerts_rig.run(main)


def test_only_a_recipient_passes_a_test_and_only_for_their_address():
    alerts_rig = AlertsRig("Anna", "Ben")

    async def main():
        await alerts_rig.call("one", m.TEST)
        await asyncio.sleep(1)
        assert len(alerts_rig.got) == 2
        await alerts_rig.acknowledge(by="Anna")
        assert not alerts_rig.state.tested
        await alerts_rig.call("two", m.TEST)
        await alerts_rig.acknowledge(by="chat:Anna")
        assert alerts_rig.state.tested
        alerts_rig.directory = Directory(recipients=alerts_rig.recipients[1:])
        await alerts_rig.call("three", m.TEST)
        assert not alerts_rig.state.tested

    alerts_rig.run(main)


def test_a_token_closes_only_its_own_alert():
    alerts_rig = AlertsRig("Anna")

    async def main():
        for text in ("first", "second"):
            await alerts_rig.call(text)
        token = Journal().add("first", 0, "", m.HELP).token(alerts_rig.recipients[0].digest)
        assert (await alerts_rig.acknowledge(token=token[::-1])).code is Code.BAD_INPUT
        assert [(await alerts_rig.acknowledge(token=token)).success for _ in range(2)] == [True] * 2
        assert [alert.text for alert in alerts_rig.state.alerts] == ["second"]

    alerts_rig.run(main)


def test_the_same_words_from_two_nodes_are_one_alert_only_for_a_while():
    alerts_rig = AlertsRig("Anna")

    async def main():
        ids = [(await alerts_rig.call("help", key=key)).id for key in "aba"]
        await asyncio.sleep(60)
        assert [*ids, (await alerts_rig.call("help", key="c")).id] == [1, 1, 1, 2]

    alerts_rig.run(main)


@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_question_whose_asker_died_ends_in_an_alert(withdrawn):
    alerts_rig = AlertsRig("Anna")

    async def main():
        await alerts_rig.call("I feel odd", delay_s=23)
        await asyncio.sleep(20)
        if withdrawn:
            await alerts_rig.call("", m.WITHDRAWN, key="I feel odd")
        await asyncio.sleep(20)

    alerts_rig.run(main)
    assert alerts_rig.times("Anna") == [23] * (not withdrawn)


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
    alerts_rig = AlertsRig("Anna", file=tmp_path / "no such folder" / "alerts.json")

    async def main():
        caller = AlertClient(alerts_rig.bus)
        assert await caller.call("I fell", m.HELP, "en") == ""
        for count in (1, 2):
            running = asyncio.ensure_future(alerts_rig.node(alerts_rig.bus, alerts_rig.setup).run())
            await asyncio.sleep(10)
            assert len(alerts_rig.times("Anna")) == count
            running.cancel()

    alerts_rig.run(main, started=False)


def test_a_notice_is_not_spoken_and_waits_longer_for_its_answer():
    alerts_rig = AlertsRig("Anna", "Ben")

    async def main():
        for key in "ab":
            await alerts_rig.call("no label", m.NOTICE, key)
            await asyncio.sleep(600)

    alerts_rig.run(main)
    assert (alerts_rig.times("Anna"), alerts_rig.times("Ben"), alerts_rig.said) == ([0], [], [])


def test_a_broken_file_does_not_cost_the_recipients_that_were_read():
    alerts_rig = AlertsRig("Anna")

    async def main():
        alerts_rig.directory = replace(
            alerts_rig.directory, recipients=(), problems=("not valid YAML",)
        )
        (await alerts_rig.call("test", m.TEST)).check()
        assert (alerts_rig.times("Anna"), alerts_rig.state.problem) == ([0], "not valid YAML")

    alerts_rig.run(main)


def test_the_journal_drops_closed_alerts_before_open_ones():
    journal = Journal()
    for number in range(MAX_KEPT + 5):
        journal.add(str(number), 0, "", m.HELP).acknowledged = 1.0 if number else None
    assert (len(journal.records), journal.open[0].id) == (MAX_KEPT, 1)
