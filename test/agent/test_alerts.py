"""Calls for help."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from robot_agent.language.alarms import alarm_in
from support.lockstep import simulate


@pytest.mark.parametrize(
    "text",
    [
        "help",
        "HEEELP!!",
        "somebody help me please",
        "I\u2019ve fallen and I can\u2019t get up",
        "bring me my phone, I can't breathe",
        "call an ambulance",
        "help " * 1000,
        "살려주세요",
        "도와줘",
        "나 넘어졌어",
        "cứu tôi với",
        "toi bi nga",
    ],
    ids=lambda text: text[:30],
)
def test_a_call_for_help_is_heard_in_any_language(text):
    assert alarm_in(text).help


@pytest.mark.parametrize(
    "text",
    [
        "help me find my phone",
        "thanks for your help",
        "I fell asleep",
        "how can you help?",
        "bring me the stopwatch",
        "get my watch out of the drawer",
        "bring me the cup, wait, the bottle",
        "freeze the bread",
        "조그만 컵 가져다줘",
        "dung roi",
        "robot oi",
        "도와줘서 고마워",
        "giúp tôi lấy điện thoại",
    ],
)
def test_other_talk_of_help_is_no_alarm(text):
    assert alarm_in(text) is None


STOPS = [
    "stop",
    "STOOOP",
    "halt",
    "ow",
    "ouch",
    "whoa",
    "멈춰",
    "아야",
    "dừng",
    "dung lai",
    "ui da",
]
TALK = [
    "",
    "you're on my foot",
    "that hurts",
    "bring me the cup",
    "don't",
    "발이 아파",
    "nhanh lên",
]


@given(st.sampled_from(TALK), st.sampled_from(STOPS), st.sampled_from(TALK), st.sampled_from(" ,!"))
def test_a_stop_is_heard_whatever_surrounds_it(before, stop, after, mark):
    assert alarm_in(f"{before}{mark} {stop}{mark} {after}")


@pytest.mark.parametrize(
    "text",
    [
        "wait",
        "no no no",
        "watch out the cat",
        "robot, wait, go back",
        "you're on my foot",
        "freeze!",
        "stop bringing the cup and go to the shelf",
        "잠깐만요",
        "거기서 멈추라고",
        "coi chừng con mèo",
        "dung",
    ],
)
def test_a_cry_of_alarm_stops_the_robot_and_raises_no_alert(text):
    assert alarm_in(text).help is False


def test_a_call_for_help_counts_before_a_stop_in_another_language():
    assert alarm_in("stop 살려줘").help


def open_alerts(rig):
    return [alert.text for alert in rig.bus.latched[ports.ALERTS.name].alerts]


@pytest.mark.parametrize("way", ["goal", "update"])
def test_it_stops_a_running_request_and_its_alert_outlasts_a_reset(way):
    async def main(rig):
        goal = await rig.start("go to the counter")
        await rig.phase("driving")
        await asyncio.sleep(2.0)
        assert rig.speed() > 0.5
        said = await (
            rig.ask("살려줘") if way == "goal" else rig.client.control("update", "살려줘")
        )
        assert (said.code, "경보" in said.message) == (Code.ALERT, True)
        assert (await goal.result()).code is Code.ESTOP
        await rig.wait(lambda: rig.speed() < 0.05, 2)
        assert (await rig.ask("help")).code is Code.ALERT
        (await rig.client.reset()).check()
        assert open_alerts(rig) == ["살려줘", "help"]
        assert (await rig.bus.call(ports.ACKNOWLEDGE, m.Acknowledgement(9))).code is Code.BAD_INPUT
        (await rig.bus.call(ports.ACKNOWLEDGE, m.Acknowledgement(1))).check()
        assert open_alerts(rig) == ["help"]

    simulate(main)


def test_the_alert_needs_no_other_node_and_claims_no_stop_that_was_not_made():
    async def main(rig):
        result = await rig.ask("help")
        assert (result.code, open_alerts(rig)) == (Code.ALERT, ["help"])
        assert "safety_monitor node did not answer" in result.message
        assert "I have stopped" not in result.message

    simulate(main, only=["agent"])


def test_a_call_to_stop_raises_no_alert():
    async def main(rig):
        assert (await rig.ask("Stop!")).code is Code.ESTOP
        assert (rig.safety.stopped, open_alerts(rig)) == (True, [])

    simulate(main, only=["agent", "safety_monitor"])


@pytest.mark.parametrize(
    "text", ["take the cup to room 112", "119호에 컵 가져다줘", "đến phòng 115"]
)
def test_a_room_s_number_is_no_emergency_number(text):
    assert (alarm_in(text), alarm_in(f"{text}, 119").help) == (None, True)
