"""Reminding a person, passing on a message, and checking that they are well."""

import math

import pytest

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.config.site import load_site
from kcare_core.geometry import Pose2D
from kcare_jobs.model import Order
from kcare_jobs.parsing.orders import parse_order
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.registry import declarations
from robot_agent.care.incidents import IncidentReporter
from robot_agent.care.visits import is_answer
from robot_agent.language.assent import opening_of
from robot_agent.planner import plan_without_robot
from support.lockstep import HOME, KAAIR, changed, simulate

BEFORE_HER = SceneOverrides(Pose2D(3.1, 1.72, -math.pi / 2))
PILLS = "Please remember to take your pills."


@pytest.fixture
def two(tmp_path):
    anna = {"pose": [1.3, 3.0, 0], "aliases": ["안나"]}
    return load_site(changed(HOME, tmp_path, people__Anna=anna, people__user__aliases=["mum"]))


@pytest.mark.parametrize(
    ("words", "goal"),
    [
        ("Remind me to take my pills, please.", ("heard", "user", PILLS)),
        ("could you remind my mum to drink", ("heard", "user", "Please remember to drink.")),
        (
            "remind me that I'm out at 3",
            ("heard", "user", "Please remember that you are out at 3."),
        ),
        ("tell anna that I am late", ("heard", "Anna", "I have a message for you: I am late.")),
        ("let Anna know it rains", ("heard", "Anna", "I have a message for you: it rains.")),
        ("now remind me to go at 9", ("heard", "user", "Please remember to go at 9.")),
        ("remind me that I've won", ("heard", "user", "Please remember that you have won.")),
        ("check on mum", ("well", "user")),
        ("see if Anna is all right?", ("well", "Anna")),
        ("약 먹으라고 알려 줘", ("heard", "user", "약 먹으라고 알려 드립니다.")),
        ("안나에게 늦는다고 전해 줘", ("heard", "Anna", "늦는다고 전해 드립니다.")),
        ("안나에게 약속을 상기시켜 줘", ("heard", "Anna", "약속, 잊지 마세요.")),
        ("안나에게 내가 간다는 걸 상기시켜 줘", ("heard", "Anna", "내가 간다는 것을 잊지 마세요.")),
        ("nhắc tôi về cuộc hẹn", ("heard", "user", "Xin nhắc bạn về cuộc hẹn.")),
        ("안나가 괜찮은지 확인해 줘", ("well", "Anna")),
        ("nhắc tôi uống thuốc nhé", ("heard", "user", "Xin nhớ uống thuốc.")),
        ("nhac toi uong thuoc", ("heard", "user", "Xin nhớ uong thuoc.")),
        ("nói với Anna là cơm xong rồi", ("heard", "Anna", "Có lời nhắn cho bạn: cơm xong rồi.")),
        ("xem Anna có ổn không", ("well", "Anna")),
    ],
)
def test_a_request_gives_a_drive_and_the_words_to_say(two, words, goal):
    plan = plan_without_robot(words, two, declarations())
    assert (plan.message, plan.goals) == ("", (goal,))
    assert [step.name for step in plan.steps] == ["tell" if goal[2:] else "check_on"]


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("remind me to take my pills at 9", Code.REFUSED),
        ("remind me to eat in ten minutes", Code.REFUSED),
        ("remind me to take all my pills", Code.REFUSED),
        ("tell Anna to take all her pills", Code.REFUSED),
        ("remind me about the doctor this evening", Code.REFUSED),
        ("remind me to eat at nine", Code.REFUSED),
        ("아홉 시에 약 먹으라고 알려 줘", Code.REFUSED),
        ("nhắc tôi uống thuốc tối nay", Code.REFUSED),
        ("tell Anna that x > 2", Code.REFUSED),
        ("let me know if it rains", Code.NOT_UNDERSTOOD),
        ("철수에게 약 먹으라고 전해 줘", Code.NOT_UNDERSTOOD),
        ("check on her", Code.CLARIFY),
        ("remind Bob to eat", Code.NOT_UNDERSTOOD),
        ("don't remind me to eat", Code.NOT_UNDERSTOOD),
    ],
)
def test_nothing_is_said_too_early_or_to_the_wrong_person(two, words, code):
    plan = plan_without_robot(words, two, declarations())
    assert (plan.code, plan.steps) == (code, ())


@pytest.mark.parametrize(
    ("order", "text", "timed"),
    [
        ("remind me at 9 pm to take my pills", "remind me to take my pills", True),
        ("remind me to take my pills at 9 pm", "remind me to take my pills", True),
        ("at 5 pm tell Anna that dinner is at 6 pm", "tell Anna that dinner is at 6 pm", True),
        ("now tell Anna: dinner is at 6 pm", "now tell Anna: dinner is at 6 pm", False),
        ("at 8 pm remind me to leave at 9 pm", "now remind me to leave at 9 pm", True),
        ("tell me what is on that table at 9 pm", "tell me what is on that table", True),
        ("tell me where that cup is at 9 pm", "tell me where that cup is", True),
    ],
)
def test_a_job_takes_its_own_time_and_leaves_that_of_a_message(order, text, timed):
    fields = parse_order(Order(text=order), "UTC", 1.8e9, 60)
    assert (fields["text"], fields["due"] is not None) == (text, timed)


@pytest.mark.parametrize(
    "order",
    [
        "tell Anna that dinner is at 6 pm",
        "let Anna know the nurse comes every day at 9 am",
        "안나에게 의사가 10시에 온다고 전해 줘",
    ],
)
def test_a_time_that_may_belong_to_the_message_is_not_guessed(order):
    with pytest.raises(Failure, match="part of the message"):
        parse_order(Order(text=order), "UTC", 1.8e9, 60)
    assert parse_order(Order(text=order, at="5 pm"), "UTC", 1.8e9, 60)["text"] == order


@pytest.mark.parametrize(
    "words", ["no I didn't", "what?", "Pardon", "say it again", "뭐라고?", "chưa", "không"]
)
def test_a_reply_that_is_no_yes_is_told_from_one(words):
    assert is_answer(words)
    assert opening_of(words) in ("no", "unheard")


@pytest.mark.parametrize(
    ("code", "called", "told"),
    [
        (Code.ESTOP, False, 1),
        (Code.BUSY, False, 1),
        (Code.ESTOP, True, 0),
        (Code.CANCELLED, False, 0),
    ],
)
def test_a_carer_is_told_of_a_check_that_a_stopped_or_busy_robot_missed(code, called, told):
    alerts, result = [], m.TaskResult(code=code, goals=(("well", "user"),))
    IncidentReporter(HOME, KAAIR.safety, alerts.append).hear_result(result, called)
    assert len(alerts) == told


def test_a_carer_is_told_of_a_check_that_finds_the_robot_stopped():
    async def main(rig):
        await rig.client.stop()
        await rig.wait(lambda: rig.safety.stopped)
        check = m.Task("check on her", goals=(("well", "user"),))
        assert (await rig.client.run(ports.RUN_TASK, check, 60)).code is Code.ESTOP
        await rig.wait(lambda: rig.bus.latched[ports.ALERTS.name].alerts, 5)

    simulate(main, ["safety_monitor", "agent"])


def visit(request, *answers):
    """Give the result, what was asked aloud, and the kinds and the texts of the alerts."""

    async def main(rig):
        said, goal = rig.record(ports.ANNOUNCEMENTS), await rig.start(request)
        for number, words in enumerate(answers):
            await rig.wait(lambda number=number: sum(each.asks for each in said) > number)
            await rig.ask(words)
        result = await goal.result()
        await rig.drive(0, 0, 1)
        alerts = [(each.kind, each.text) for each in rig.bus.latched[ports.ALERTS.name].alerts]
        return result, [each.text for each in said if each.asks], alerts

    return simulate(main, overrides=BEFORE_HER)


def test_a_reminder_is_said_again_until_she_has_heard_it():
    result, asked, alerts = visit("remind me to take my pills", "no I didn't", "got it")
    assert (result.message, alerts) == ("User has answered.", [])
    assert asked == [f"{PILLS} Did you hear me?"] * 2


def test_a_carer_is_told_of_a_reminder_that_gets_no_answer():
    result, asked, [(kind, text)] = visit("remind me to take my pills")
    assert (result.code, len(asked), kind) == (Code.NO_ANSWER, 3, m.INCIDENT)
    assert PILLS in text


@pytest.mark.parametrize(
    ("answer", "kinds"),
    [
        ("yes, I'm fine, thank you", []),
        ("no, bring me the cup", [m.HELP]),
        ("help with my leg", [m.HELP]),
        ("a bit sleepy", [m.INCIDENT]),
    ],
)
def test_only_a_plain_yes_ends_a_check_without_an_alert(answer, kinds):
    result, asked, alerts = visit("check on her", answer)
    assert (result.success, asked) == (not kinds, ["Are you all right?"])
    assert [kind for kind, text in alerts if answer in text] == kinds == [k for k, _ in alerts]
