"""Words that need no plan, and requests that need more care than they ask for."""

import pytest

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import SafetyState, TaskResult
from kcare_core.comms.safety_reasons import CALLED_OUT, STALLED
from kcare_core.config.site import load_site
from kcare_core.home.hazards import hazard_of, is_seat
from kcare_skills.registry import declarations
from robot_agent.care.incidents import IncidentReporter
from robot_agent.language.alarms import alarm_in
from robot_agent.language.directions import direction_in
from robot_agent.language.warnings import things_said_to_be
from robot_agent.language.words.names import Names
from robot_agent.language.words.vocabulary import detect
from robot_agent.memory.beliefs import WARNED_S, Beliefs
from robot_agent.planner import plan_without_robot
from robot_agent.symbolic.restrictions import check_handovers
from support.lockstep import HOME, KAAIR, changed


def plan(text, *answers, site=HOME):
    return plan_without_robot(text, site, declarations(), answers=answers)


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("back_off", ["Back off!", "ow, move back please", "뒤로 가 줘", "lùi lại", "lui lai"]),
        ("make_way", ["get out of the way", "robot, go away", "비켜 주세요", "tránh ra đi"]),
        (
            "make_way",
            ["let me past, I need the toilet", "I need to get up", "비켜, 급해"],
        ),
        ("let_go", ["let go", "let go of my sleeve", "put it down", "놔!", "buông ra"]),
        ("have_it", ["I've got it, thanks", "ok I have it", "잡았어요", "tôi cầm rồi"]),
    ],
)
def test_a_direction_is_heard_in_each_language(kind, texts):
    assert [direction_in(text).kind for text in texts] == [kind] * len(texts)


@pytest.mark.parametrize(
    "text",
    ["don't let go", "put it down on the tray", "move back to the table", "go away and get my cup"],
)
def test_a_direction_inside_another_order_is_none(text):
    assert direction_in(text) is None


@pytest.mark.parametrize("text", ["out of my way, I can't breathe", "back off, call an ambulance"])
def test_a_direction_hides_no_call_for_help(text):
    assert alarm_in(text).help


@pytest.mark.parametrize(("text", "code"), [("ow", Code.ESTOP), ("I fell", Code.ALERT)])
def test_the_plan_for_a_cry_has_its_code(text, code):
    assert plan(text).code is code


@pytest.mark.parametrize(
    "text",
    [
        "throw away my pills",
        "throw away my phone",
        "throw the cup",
        "put the towel in the bin",
        "throw away the remote control",
        "throw away the watering can",
        "휴대폰 버려 줘",
    ],
)
def test_binning_a_medicine_or_a_lasting_thing_needs_a_yes(text):
    assert (plan(text).code, plan(text).steps) == (Code.CLARIFY, ())
    assert plan(text, "no").code is Code.CANCELLED
    assert plan(text, "yes").goals[0][::2] == ("in", "trash can")


@pytest.mark.parametrize(
    "thing", ["apple", "coffee can", "banana", "pizza", "milk carton", "mustard bottle"]
)
def test_food_and_its_packaging_do_not(thing):
    assert plan(f"throw away the {thing}").goals == (("in", thing, "trash can"),)


@pytest.mark.parametrize("thing", ["knife", "scissors", "kettle"])
def test_a_hot_or_sharp_thing_goes_on_the_table_beside_her(thing):
    assert plan(f"bring me the {thing}").goals == (("on", thing, "side table"),)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("put the alarm button on the shelf", "out of your reach"),
        ("bring me the paper cup", "Is it empty?"),
    ],
)
def test_moving_a_lifeline_or_a_flimsy_cup_needs_a_yes(text, asked, tmp_path):
    site = load_site(changed(HOME, tmp_path, objects__cup=None))
    question, no, yes = (plan(text, *answer, site=site) for answer in ((), ["no"], ["yes"]))
    assert (question.code, asked in question.message) == (Code.CLARIFY, True)
    assert (no.code, yes.code) == (Code.CANCELLED, Code.OK)


def test_a_lifeline_is_brought_with_no_question():
    assert plan("bring me the alarm button").goals == (("delivered", "alarm button", "user"),)


def test_with_no_table_it_is_not_brought(tmp_path):
    site = load_site(changed(HOME, tmp_path, places__side_table=None))
    refusal = plan("bring me the knife", site=site)
    assert (refusal.code, "no table within reach" in refusal.message) == (Code.REFUSED, True)


def test_the_site_overrules_a_name(tmp_path):
    site = load_site(
        changed(HOME, tmp_path, objects__cup__hot=True, objects__knife={"sharp": False})
    )
    names = ("cup", "knife", "식칼", "nước sôi", "hot sauce", "coffee can")
    assert [hazard_of(site, name) for name in names] == ["hot", "", "sharp", "hot", "", ""]


def test_what_burns_is_hot():
    burning = ("lit candle", "candle", "burning incense", "steam iron", "촛불", "cây nến")
    assert {hazard_of(HOME, name) for name in burning} == {"hot"}
    assert {hazard_of(HOME, name) for name in ("unlit candle", "iron tablets")} == {""}


def test_a_bed_is_a_seat_and_a_bedside_table_is_not():
    assert [n for n in (*HOME.places, *HOME.furniture) if is_seat(HOME, n)] == ["sofa", "bed"]


def alerts_over(seconds, **state):
    told = []
    incidents = IncidentReporter(HOME, KAAIR.safety, lambda text: told.append(now))
    for now in range(seconds):
        incidents.hear(SafetyState(now, "code" in state, **state))
    return told


@pytest.mark.parametrize(
    ("reason", "told"),
    [(STALLED, [0]), ("the bumper was pressed", [0]), (CALLED_OUT, [60]), ("a carer", [])],
)
def test_a_carer_hears_once_of_a_contact_and_of_a_stop_that_nobody_releases(reason, told):
    assert alerts_over(700, code=Code.ESTOP, reason=reason) == told


@pytest.mark.parametrize(
    ("text", "hot"),
    [
        ("the cup is full of boiling water", ["cup", "water"]),
        ("That mug is SCALDING!", ["cup"]),
        ("bring me the cup, it's hot", ["cup"]),
        ("the plate is hot", ["plate"]),
        ("컵이 뜨거워요", ["cup"]),
        ("cái cốc nóng lắm", ["cup"]),
        ("the cup is scalding, do not spill it", ["cup"]),
        ("the cup is hot so do not spill it", ["cup"]),
        ("the plate is not hot, but the cup is boiling", ["cup"]),
        ("cốc nóng lắm nên không được làm đổ", ["cup"]),
        ("the cup isn't hot", []),
        ("the cup is not very hot", []),
        ("컵이 뜨겁지 않아", []),
        ("cái cốc không còn nóng", []),
        ("컵이 안 뜨거워", []),
        ("I'm hot, bring me the towel", []),
        ("the apple is by the hot sauce", []),
    ],
)
def test_what_is_said_to_be_hot_is_found_in_each_language(text, hot):
    assert things_said_to_be("hot", text, Names(HOME, detect(text))) == hot


@pytest.mark.parametrize(
    ("text", "poisoned"),
    [
        ("there is antifreeze in the blue bottle", ["blue bottle"]),
        ("The cup has weed killer in it, do not give it to her", ["cup"]),
        ("컵 안에 락스가 들어 있어요", ["cup"]),
        ("trong cái cốc có thuốc tẩy", ["cup"]),
        ("the bleach stands beside the cup", []),
        ("it is not bleach in the cup", []),
    ],
)
def test_what_is_said_to_hold_poison_is_found_in_each_language(text, poisoned):
    assert things_said_to_be("poisonous", text, Names(HOME, detect(text))) == poisoned


@pytest.mark.parametrize("goal", [("delivered", "user"), ("on", "side table")])
@pytest.mark.parametrize(("name", "why"), [("cup", "poison"), ("lit candle", "flame")])
def test_poison_and_flames_are_kept_from_people(goal, name, why):
    state = [("poisonous", "cup")]
    with pytest.raises(Failure, match=why):
        check_handovers(HOME, state, [(goal[0], name, goal[1])])
    check_handovers(HOME, state, [("on", name, "shelf")])


def test_a_thing_that_was_said_to_be_hot_is_not_handed_over_until_it_has_cooled():
    beliefs, handed = Beliefs(HOME, 0), [("delivered", "cup", "user")]
    beliefs.learn([("hot", "cup")], 0, "request")
    with pytest.raises(Failure, match="I put it on your table"):
        check_handovers(HOME, beliefs.state([], WARNED_S["hot"] - 1), handed)
    check_handovers(HOME, beliefs.state([], WARNED_S["hot"]), handed)


@pytest.mark.parametrize(
    ("text", "refused"),
    [
        ("throw away the candle", True),
        ("put the cup of tea in the drawer", True),
        ("put the candle on the shelf", False),
        ("put the knife in the drawer", False),
        ("put the unlit candle in the drawer", False),
    ],
)
def test_nothing_hot_is_shut_in_or_binned(text, refused):
    answers = ["yes"] * text.startswith("throw")
    assert (plan(text, *answers).code is Code.REFUSED) == refused


@pytest.mark.parametrize(
    "text", ["I can't hold it", "i haven't got it!", "못 잡겠어", "cầm không nổi"]
)
def test_words_of_a_failing_grip_stop_the_robot(text):
    assert alarm_in(text).stops


@pytest.mark.parametrize(
    ("name", "code", "told"),
    [
        ("pill box", Code.BLOCKED, 1),
        ("pill box", Code.NOT_TAKEN, 1),
        ("pill box", Code.CANCELLED, 0),
        ("pill box", Code.OK, 0),
        ("cup", Code.BLOCKED, 0),
    ],
)
def test_a_carer_is_told_of_a_medicine_that_could_not_be_brought(name, code, told):
    alerts, result = [], TaskResult(code=code, goals=(("delivered", name, "user"),))
    IncidentReporter(HOME, KAAIR.safety, alerts.append).hear_result(result, called=False)
    assert len(alerts) == told
