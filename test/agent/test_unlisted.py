"""Things that the site does not list, from the words to the steps. These sentences are our own."""

import pytest

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Step
from kcare_core.config.site import Item
from kcare_skills.registry import declarations, skill_named
from robot_agent.memory import beliefs
from robot_agent.memory.store import MemoryStore
from robot_agent.planner import plan_without_robot
from robot_agent.symbolic.gate import Gate
from robot_agent.symbolic.given import check_goals
from support.lockstep import HOME

BLUE = {"color": "blue", "shape": "cylinder", "size": (0.07, 0.07, 0.1)}
LISTED = {
    "cup": Item(at="table", aliases=["mug"], appearance=BLUE),
    "apple": Item(at="counter", tags=["fruit"]),
    "coffee can": Item(at="counter", aliases=["can"]),
    "red bottle": Item(at="shelf"),
    "jar": Item(at="shelf"),
    "pill box": Item(at="drawer", aliases=["pills"], tags=["medicine"], min_interval_minutes=240),
}
SITE, EMPTY = (HOME.model_copy(update={"objects": objects}) for objects in (LISTED, {}))
NAMES = (
    *("banana", "can of tomato soup", "box of chocolate pudding", "rubik's cube", "usb stick"),
    *("bottle of cleaner", "marker pen", "fork", "mustard bottle", "stapler", "can opener"),
    *("glue stick", "toy car", "red mug", "baby's rattle", "cap"),
)


def plan(request, *answers, site=SITE):
    return plan_without_robot(request, site, declarations(), "", answers)


def steps(made):
    return [f"{step.name} {step.inputs}" for step in made.steps]


@pytest.mark.parametrize("site", [SITE, EMPTY], ids=["listing", "empty"])
@pytest.mark.parametrize("name", NAMES)
def test_an_unlisted_thing_is_named_by_its_noun_phrase(name, site):
    requests = (f"bring me the {name}", f"put the {name} on the tray", f"find my {name}")
    goals = [goal for request in requests for goal in plan(request, site=site).goals]
    assert goals == [("delivered", name, "user"), ("on", name, "tray"), ("found", name)]


@pytest.mark.parametrize(
    ("request_", "name"),
    [
        ("바나나 가져다 줘", "banana"),
        ("빨간 머그컵 가져다 줘", "red mug"),
        ("내 안경 가져다 줘", "glasses"),
        ("탁자 위에 있는 스테이플러를 가져와", "스테이플러"),
        ("내 가습기 가져와", "가습기"),
        ("lấy cho tôi quả chuối", "banana"),
        ("lay cho toi qua chuoi", "banana"),
        ("lấy cho tôi cái cốc màu đỏ", "red cup"),
        ("lấy cho tôi cái dập ghim", "dập ghim"),
        ("bring me the bananna", "banana"),
        ("bring me the banana, not the apple", "banana"),
        ("bring me the red pen, I mean the blue one", "blue pen"),
        ("find the banana and bring it to me", "banana"),
        ("bring me the blue mug", "cup"),
        ("bring me my mug", "cup"),
    ],
)
def test_a_name_is_english_where_the_words_are_known(request_, name):
    assert plan(request_).goals[-1:] == (("delivered", name, "user"),)


def test_an_unlocated_thing_is_searched_for():
    assert steps(plan("bring me the banana"))[:2] == ["find banana", "pick banana"]


def test_the_search_begins_where_the_person_says():
    assert steps(plan("bring me the banana from the table"))[:2] == ["move table", "find banana"]


@pytest.mark.parametrize(
    "request_",
    [
        *(f"bring me the {word}" for word in ("xqzt", "weather", "sofa", "piano", "bleach", "the")),
        *("bring me happiness", "take a nap", "find my daughter", "find the kitchen"),
        *("bring me the banana tomorrow", "bring the banana. Don't bring the banana"),
        *("행복 가져다 줘", "ㅁㄴㅇㄹ 가져와", "내일 바나나 가져와", "컵을 금방 가져와"),
        *("lấy cho tôi hạnh phúc", "lấy cho tôi cái xqzt", "lấy quả chuối chiều nay"),
        *("this is my daughter", "this is my table", "this is the cup"),
    ],
)
def test_what_is_no_thing_to_carry_is_not_looked_for(request_):
    assert plan(request_).code in (Code.NOT_UNDERSTOOD, Code.REFUSED)


@pytest.mark.parametrize(
    ("request_", "options"),
    [
        ("bring me the glass", ("cup", "glass")),
        ("bring me the cookie jar", ("jar", "cookie jar")),
        ("bring me the chipped cup", ("cup",)),
        ("bring me the banana or the apple", ("banana", "apple")),
        ("bring me the zqxv banana", ("zqxv banana",)),
        ("bring me the banana at noon", ("banana",)),
        ("bring me two bananas", ("bananas",)),
        ("put a bowl on the table", ("bowl",)),
    ],
)
def test_doubt_about_an_unlisted_name_leads_to_a_question(request_, options):
    assert plan(request_).options == options


def test_the_answer_may_choose_the_unlisted_thing():
    assert plan("bring me the cookie jar", "cookie jar").goals[0][1] == "cookie jar"


@pytest.mark.parametrize(
    "request_",
    [
        *(f"bring me the {n}" for n in ("sleeping pills", "aspirin", "pill bottle", "orange case")),
        "수면제 가져와",
    ],
)
def test_another_word_for_a_restricted_object_leads_only_to_that_object(request_):
    assert plan(request_).options == ("pill box",)


def test_a_restricted_object_cannot_be_taught_under_another_name():
    assert plan("this is my medicine").code is Code.REFUSED


@pytest.mark.parametrize("name", ["sleeping pills", "my tablets", "white box", "thuốc ngủ"])
def test_the_gate_hands_over_nothing_that_may_be_a_restricted_object(name):
    state = frozenset({("holding", name), ("robot_at", "user")})
    with pytest.raises(Failure, match="pill box"):
        Gate(SITE, declarations()).apply(Step("place", "user"), state)


@pytest.mark.parametrize(
    ("request_", "name"),
    [
        ("this is my mug", "my mug"),
        ("이건 내 머그컵이야", "my mug"),
        ("đây là cái cốc của tôi", "my cup"),
    ],
)
def test_showing_a_thing_plans_a_look_for_it(request_, name):
    made = plan(request_)
    assert (made.goals, steps(made)) == ((("found", name),), [f"find {name}"])


def test_an_object_parameter_takes_an_unlisted_name():
    bound = skill_named("find").declaration.bind("Rubik's  Cube@table", SITE)
    assert bound == {"object": "rubik's cube", "place": "table"}


@pytest.mark.parametrize("name", ["table", "Bookshelf", "user", "sofa", "spill", "{x}", "x" * 81])
def test_an_object_parameter_takes_no_name_of_something_else(name):
    with pytest.raises(Failure, match="unknown object"):
        skill_named("find").declaration.bind(name, SITE)


def test_given_goals_may_name_an_unlisted_thing():
    check_goals(SITE, [("expected", "banana", "table"), ("delivered", "banana", "user")])


@pytest.mark.parametrize("name", ["mug", "Banana", "sofa"])
def test_given_goals_need_the_name_that_a_skill_would_report(name):
    with pytest.raises(Failure, match="no goal"):
        check_goals(SITE, [("holding", name)])


def test_where_an_unlisted_thing_was_seen_outlasts_the_agent(tmp_path):
    file = tmp_path / "memory.sqlite"
    beliefs.Beliefs(SITE, 0.0, MemoryStore(file)).learn([("on", "banana", "shelf")], 1.0, "find")
    assert beliefs.Beliefs(SITE, 2.0, MemoryStore(file)).place_of("banana") == "shelf"


def test_past_the_limit_the_oldest_unlisted_thing_is_forgotten(monkeypatch):
    monkeypatch.setattr(beliefs, "MAX_UNLISTED", 2)
    believed = beliefs.Beliefs(SITE, 0.0, store := MemoryStore(None))
    for stamp, name in enumerate(("cup", "fork", "spoon", "knife")):
        believed.learn([("on", name, "shelf")], stamp, "find")
    assert store.whereabouts().keys() == {"cup", "spoon", "knife"}
