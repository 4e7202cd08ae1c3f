"""Requests to tidy, to follow, to go to a room and to send the day's summary."""

import pytest

from kcare.wiring.graph import SIMULATED_ROBOT, NodeSpec
from kcare.wiring.lockstep import run_lockstep
from kcare_core.codes import Code
from kcare_core.config.setup import Settings, Setup
from kcare_jobs.model import Order
from kcare_jobs.parsing.orders import parse_order
from kcare_skills.registry import declarations
from robot_agent.planner import plan_without_robot
from robot_agent.trace.summary import summarise
from robot_agent.trace.writer import Trace
from support.lockstep import HOME, Rig, changed
from support.recipients import AlertsRig

WORDS = {
    ("clear", "cleared", "table"): [
        "Clear the table, please.",
        "탁자 좀 치워 줘",
        "dọn bàn giúp tôi",
    ],
    ("clear", "cleared", "side table"): ["could you clear off my side table"],
    ("clear", "cleared", "counter"): ["Robot, clear the kitchen counter", "tidy up the worktop"],
    ("put_back", "tidied", "home"): [
        "정리해 줘",
        "dọn nhà giúp tôi",
        "put things back",
        "put everything back where it belongs",
        "Tidy up!",
        "물건 제자리에 놔 줘",
        "cất mọi thứ về chỗ cũ",
    ],
    ("follow", "followed", "user"): [
        "follow me",
        "follow me to the kitchen",
        "저를 따라오세요",
        "come with me",
        "나 따라와",
        "đi theo tôi",
        "di theo toi",
    ],
    ("enter", "in_room", "kitchen"): ["go to the kitchen", "부엌으로 가", "đi vào bếp"],
    ("send_summary", "summarised", "day"): [
        "send the daily summary",
        "오늘 요약 보내 줘",
        "gửi bản tóm tắt hôm nay",
    ],
}
NOON = 1_800_014_400.0


@pytest.mark.parametrize(("meant", "words"), [(k, each) for k in WORDS for each in WORDS[k]])
def test_a_chore_is_one_step_in_each_language(meant, words):
    plan = plan_without_robot(words, HOME, declarations())
    assert (plan.message, plan.goals) == ("", (meant[1:],))
    assert [step.name for step in plan.steps] == [meant[0]]


@pytest.mark.parametrize(
    "words",
    [
        "don't clear the table",
        "clear the table except the cup",
        "clear the drawer",
        "clear the floor",
        "clear the table if I am out",
        "don't follow me",
        "go to the bathroom",
    ],
)
def test_no_word_is_dropped_to_make_a_chore(words):
    plan = plan_without_robot(words, HOME, declarations())
    assert plan.code in (Code.NOT_UNDERSTOOD, Code.REFUSED)


@pytest.mark.parametrize("text", ["send the daily summary", "clear the table", "tidy up"])
def test_a_chore_can_be_a_routine(text):
    fields = parse_order(Order(text=f"{text} every day at 8 pm"), "UTC", NOON, 60)
    assert fields["text"] == text
    assert fields["due"] is not None


def ran(folder, hours_ago, request, end=None, code="", check="", answers=""):
    trace = Trace(folder, lambda: NOON - 3600 * hours_ago)
    for kind, text in (("request", answers), ("request", request), ("check", check)):
        if text:
            trace.add(kind, text)
    if end is not None:
        trace.add("end", end, code=code)


def test_a_summary_has_each_request_of_the_day_once_and_the_missed_ones_first(tmp_path):
    ran(tmp_path, 25, "bring me the apple", "", check="delivered(apple, user) holds")
    ran(tmp_path, 5, "bring me the mug", "Is this the mug?", "clarify")
    ran(tmp_path, 4.99, "bring me the mug", "", check="delivered(mug, user) holds", answers="yes")
    ran(tmp_path, 4, "remind me to drink", "", check="heard(user, Drink.) holds")
    ran(tmp_path, 3, "check on\nher", "user did not answer", "no_answer")
    ran(tmp_path, 2, "wipe the counter")
    ran(tmp_path, 1, "open the drawer", "", check="open(drawer) holds")
    ran(tmp_path, 0, "send the summary")
    assert summarise(tmp_path, NOON, "Asia/Seoul").splitlines() == [
        "Requests in the last 24 hours: 5. Missed: 2.",
        *("", "Missed:", "- Fri 18:00 check on her: user did not answer"),
        "- Fri 19:00 wipe the counter: it was cut off",
        *("", "Brought:", "- Fri 16:00 bring me the mug"),
        *("", "Reminded:", "- Fri 17:00 remind me to drink"),
        *("", "Also done:", "- Fri 20:00 open the drawer"),
    ]


@pytest.mark.parametrize(
    ("allowed", "down", "code", "reached"),
    [
        (["ana"], "", Code.OK, ["Ana"]),
        ([], "", Code.REFUSED, []),
        (["Ana", "Cy"], "", Code.PRECONDITION, []),
        (["Ana", "Ben"], "Ben", Code.NO_ANSWER, ["Ana"]),
    ],
)
def test_the_summary_goes_only_to_those_whom_the_site_allows(
    tmp_path, allowed, down, code, reached
):
    setup = Setup(Settings(site=changed(HOME, tmp_path, privacy={"summary_to": allowed})))
    carers = AlertsRig("Ana", "Ben")
    carers.states[down] = "down"
    nodes = [NodeSpec(n.name, carers.node) if n.name == "alerts" else n for n in SIMULATED_ROBOT]

    async def main(graph):
        rig = Rig(graph, setup)
        await rig.ask("bake a cake")
        return await rig.ask("send the summary")

    assert run_lockstep(setup, main, nodes).code is code
    assert [name for _, name, _ in carers.got] == reached
    assert all("Calls for help: 0. Other alerts: 0." in text for *_, text in carers.got)
    assert all("bake a cake: I have no skill" in text for *_, text in carers.got)
