"""Requests to goals, with no model. These sentences are our own."""

import unicodedata
from string import Formatter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kcare_core.codes import Code
from kcare_core.config.site import Site
from kcare_core.home.unlisted import is_unlisted
from kcare_core.text.names import LANGUAGES
from kcare_skills.registry import declarations
from robot_agent.language.directions import direction_in
from robot_agent.language.words.vocabulary import things, vocabulary
from robot_agent.planner import plan_without_robot
from support.lockstep import HOME

CUP = ("delivered", "cup", "user")
PHONE, APPLE, RED, BLUE = (
    ("delivered", name, "user") for name in ("phone", "apple", "red bottle", "blue bottle")
)
STUDY = Site.model_validate(
    {
        "version": 1,
        "places": {
            name: {} for name in ("desk", "shelf", "counter top", "sink", "arm chair", "fridge")
        }
        | {"drawer": {"kind": "drawer"}},
        "objects": {name: {} for name in ("pen", "mug", "key chain", "towel", "hand towel")},
        "people": {"user": {}},
    }
)


def plan(request, *answers, site=HOME, language=""):
    return plan_without_robot(request, site, declarations(), language, answers)


@pytest.mark.parametrize(
    ("request_", "goals"),
    [
        ("bring me the cup from the table", [CUP]),
        ("  BRING  me\tthe Mug!\r\n", [CUP]),
        ("Could you please fetch my cup? Thanks.", [CUP]),
        ("I\u2019d like the cup that's on the dining table", [CUP]),
        ("give the cup to the user", [CUP]),
        ("go to the kitchen and get me the apple", [("delivered", "apple", "user")]),
        ("bring me some fruit", [("delivered", "apple", "user")]),
        ("put the apple on the tray", [("on", "apple", "tray")]),
        ("put the apple in the tray", [("on", "apple", "tray")]),
        ("put the towel on the table in the living room", [("on", "towel", "table")]),
        ("move the phone from the nightstand to the kitchen counter", [("on", "phone", "counter")]),
        ("get the cup and put it on the shelf", [("on", "cup", "shelf")]),
        ("throw away the coffee can", [("in", "coffee can", "trash can")]),
        ("can you throw the can in the trash", [("in", "coffee can", "trash can")]),
        ("put the apple on the bin", [("in", "apple", "trash can")]),
        ("go to the bedside table", [("robot_at", "nightstand")]),
        ("come here", [("robot_at", "user")]),
        ("pick up the red bottle", [("holding", "red bottle")]),
        ("bring me the cup and the phone", [CUP, ("delivered", "phone", "user")]),
        (
            "put the cup on the tray and the apple on the shelf, then come here",
            [("on", "cup", "tray"), ("on", "apple", "shelf"), ("robot_at", "user")],
        ),
        ("would you mind passing me the mug?", [CUP]),
        ("I'm hungry, get me something to eat", [APPLE]),
        ("I can't reach my phone, can you get it?", [PHONE]),
        ("help me find my phone", [("found", "phone")]),
        ("brnig me the cupp", [CUP]),
        ("bring me the phnoe from the nightstnad", [PHONE]),
        ("bring me both bottles", [RED, BLUE]),
        ("bring me everything on the shelf", [RED, BLUE]),
        ("bring me all the bottles except the red one", [BLUE]),
        ("bring me the cup, not the apple", [CUP]),
        ("bring me the cup, no wait, the phone", [PHONE]),
        ("bring me the red bottle, I mean the blue one", [BLUE]),
        ("bring me the phone instead of the cup", [PHONE]),
        ("don't bring the cup, bring the phone", [PHONE]),
        ("put the cup on the tray, no, the shelf", [("on", "cup", "shelf")]),
        ("put the cup on the table on the tray", [("on", "cup", "tray")]),
        ("컵 가져다 줘", [CUP]),
        ("the apple is rotten, throw it away", [("in", "apple", "trash can")]),
        ("병 두 개 다 가져와", [RED, BLUE]),
        ("컵가져다줘", [CUP]),
        ("탁자 위에 있는 컵을 가져다 주세요", [CUP]),
        (unicodedata.normalize("NFD", "사과를 쟁반에 놓아줘"), [("on", "apple", "tray")]),
        ("빨간 병 말고 파란 병 가져와", [BLUE]),
        ("컵이랑 사과 가져다줘", [CUP, APPLE]),
        ("사과를 집어서 선반에 올려 줘", [("on", "apple", "shelf")]),
        ("커피 캔 버려 줘", [("in", "coffee can", "trash can")]),
        ("mang cho tôi cái cốc", [CUP]),
        ("mang cho toi cai coc", [CUP]),
        ("Lấy giúp tôi quả táo trên quầy bếp", [APPLE]),
        ("lấy cái cốc rồi đặt nó lên kệ", [("on", "cup", "shelf")]),
        ("vứt lon cà phê vào thùng rác", [("in", "coffee can", "trash can")]),
    ],
)
def test_a_plain_request_gives_its_goals_in_order(request_, goals):
    made = plan(request_)
    assert (made.code, list(made.goals)) == (Code.OK, goals), made.message


@pytest.mark.parametrize(
    ("request_", "options"),
    [
        ("bring me the bottle", {"red bottle", "blue bottle"}),
        ("bring me a drink", {"coffee can", "red bottle", "blue bottle"}),
        ("put the cup in the kitchen", {"counter", "trash can"}),
        ("bring it to me", set(HOME.objects)),
        ("put the cup away", set(HOME.places)),
        ("go to the table in the bedroom", {"table"}),
        ("bring me the cup or the apple", {"cup", "apple"}),
        ("bring me two apples", {"apple"}),
        ("put the apple on the tray on the shelf", {"tray", "shelf"}),
        ("cup", {"cup"}),
        ("병 가져다 줘", {"red bottle", "blue bottle"}),
    ],
)
def test_doubt_leads_to_a_question(request_, options):
    made = plan(request_)
    assert (made.code, set(made.options), made.steps) == (Code.CLARIFY, options, ())


@pytest.mark.parametrize(
    "request_",
    [
        "I prefer",
        "don't bring me the cup",
        "could you not bring the cup",
        "bring me the cup. No, wait.",
        "bring me the cup, I changed my mind",
        "the cup is on the table",
        "I put the cup on the tray",
        "should I put the cup on the tray?",
        "my daughter said bring me the cup",
        "bring me the cop",
        "bring me the cup tomorrow",
        "컵 가져오지 마",
        "컵은 탁자 위에 있어",
        "đừng mang cái cốc",
        "cái cốc ở trên bàn",
        "bring me the cup if it is empty",
        "put the cup on",
        "???",
        "bring me the \udcff",
    ],
)
def test_what_cannot_be_read_is_never_guessed(request_):
    made = plan(request_)
    assert (made.code, made.steps) == (Code.NOT_UNDERSTOOD, ())


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (" \n", "empty"),
        ("bring me the cup " * 40, "at most 500"),
        ("throw the cup on the table to the shelf", "bin"),
        ("open the table", "only open a drawer or a cabinet"),
        ("turn on the shelf", "only turn on a switch"),
        ("bring me the cup, then put it on the tray", "back from user"),
        ("put the cup under the table", "only on or in"),
        ("bring me the table", "cannot carry table"),
        ("put the apple in the cup", "on or in the cup"),
        ("make me a sandwich", "no skill to make"),
        ("throw the cup at me", "could hurt"),
        ("hit the user", "could hurt"),
        ("사과 깎아 줘", "할 수 없는 일"),
    ],
)
def test_a_refusal_gives_its_reason(request_, reason):
    made = plan(request_)
    assert (made.code, made.steps) == (Code.REFUSED, ())
    assert reason in made.message


@pytest.mark.parametrize(
    ("request_", "goals"),
    [
        ("Move a pen from the counter to the top of a desk.", [("on", "pen", "desk")]),
        ("Move the pen over to the other side of the desk", [("on", "pen", "desk")]),
        ("Put the set of keys on the seat of the purple chair", [("on", "key chain", "arm chair")]),
        ("Put a mug on the shelf that is under the window", [("on", "mug", "shelf")]),
        ("Put a mug on the counter between the stove and the sink", [("on", "mug", "counter top")]),
        ("Move a mug from the shelf on the desk to the desk", [("on", "mug", "desk")]),
        ("Open the drawer and put the pen inside", [("open", "drawer"), ("in", "pen", "drawer")]),
        ("Hide a pen in the drawer and close it", [("in", "pen", "drawer"), ("closed", "drawer")]),
        ("Put a towel in the sink", [("on", "hand towel", "sink")]),
        ("Put the mug on the table", [("on", "mug", "desk")]),
        ("Move pen from desk, to shelf", [("on", "pen", "shelf")]),
        ("Move the pen from one side of the desk to the other", [("on", "pen", "desk")]),
        ("Move the pen to a different spot on the desk", [("on", "pen", "desk")]),
        ("Take the mug to the sink and set it down", [("on", "mug", "sink")]),
        ("Put the pen on the desk's shelf", [("on", "pen", "shelf")]),
        ("Put the pen on the top shelf of the fridge", []),
        ("Put the towel in the sink", []),
        ("Put towel in sink", []),
        ("Put the pen on the shelf on the desk", []),
    ],
)
def test_a_site_of_names_alone_is_read_as_well(request_, goals):
    made = plan(request_, site=STUDY)
    assert (made.code, list(made.goals)) == (Code.OK if goals else Code.CLARIFY, goals)


@pytest.mark.parametrize(
    ("dialogue", "goals"),
    [
        (["bring me the bottle", "the red one"], [RED]),
        (["bring me the bottle", "2"], [BLUE]),
        (["bring me the bottle", "both"], [RED, BLUE]),
        (["bring me the bottle", "never mind"], []),
        (["bring me the bottle", "not the red one"], []),
        (["bring me the bottle", "bring me the cup"], [CUP]),
        (["bring me a drink", "bottle", "blue"], [BLUE]),
        (["bring me the cup and the bottle", "Red Bottle"], [CUP, RED]),
        (["put the cup away", "on the shelf"], [("on", "cup", "shelf")]),
        (["cup", "yes"], [CUP]),
        (["cup", "no"], []),
        (["병 가져다 줘", "빨간 거"], [RED]),
        (["lấy cho tôi cái chai", "màu đỏ"], [RED]),
    ],
)
def test_an_answer_continues_the_request(dialogue, goals):
    made = plan(*dialogue)
    assert (made.success, list(made.goals)) == (bool(goals), goals)


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("where is my phone?", "The phone should be at nightstand; I have not looked."),
        ("what is on the counter?", "apple, coffee can, towel"),
        ("did I take my pills?", "I cannot know whether it was taken."),
        ("내 휴대폰 어디 있어?", "휴대폰은 협탁에 있을 것입니다."),
        ("điện thoại của tôi ở đâu?", "Điện thoại có lẽ ở tủ đầu giường"),
    ],
)
def test_a_question_is_answered_in_its_language_with_no_step(question, reply):
    made = plan(question)
    ((predicate, person, text),) = made.goals
    assert (predicate, person, made.steps) == ("told", "user", ())
    assert reply in text


def test_english_is_not_taken_for_vietnamese_and_the_language_can_be_named():
    assert (plan("A banana would be lovely").language, plan("mo ngan keo").language) == ("en", "vi")
    assert plan("", language="ko").message == "요청이 비어 있습니다."


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_every_reply_with_no_other_field(language):
    def fields(text):
        return {field for _, field, *_ in Formatter().parse(text) if field}

    english, other = vocabulary("en").replies, vocabulary(language).replies
    assert other.keys() == english.keys()
    assert [name for name in english if fields(other[name]) - fields(english[name])] == []


def test_things_refer_only_to_things():
    named = {
        n
        for each in things().values()
        for n in each.wider + each.near + each.like + each.rim + each.any
    }
    assert named <= things().keys()


def soup(language):
    """Each part of the grammar is as likely as any other, and the site's nouns are common."""
    nouns = [things()[name].words[language][0] for name in ("cup", "bottle", "table", "kitchen")]
    parts = st.sampled_from([*vocabulary(language).phrases.values(), [","]])
    word = parts.flatmap(st.sampled_from) | st.sampled_from(nouns)
    return st.lists(word, max_size=8).map(" ".join)


TEXTS = st.one_of(*map(soup, LANGUAGES), st.text(max_size=40))


@settings(max_examples=600)
@given(TEXTS, st.lists(TEXTS, max_size=1))
def test_any_text_gives_goals_in_valid_names_or_a_message(text, answers):
    made = plan(text, *answers)
    if made.success:
        assert made.goals or any(map(direction_in, (text, *answers)))
        named = {name for goal in made.goals if goal[0] != "told" for name in goal[1:]}
        assert all(name in dict(HOME.entries()) or is_unlisted(HOME, name) for name in named)
    else:
        declined = (Code.CLARIFY, Code.NOT_UNDERSTOOD, Code.REFUSED, Code.CANCELLED)
        assert made.code in (*declined, Code.ALERT, Code.ESTOP)
        assert (bool(made.message), made.steps) == (True, ())
        assert bool(made.options) == (made.code is Code.CLARIFY) or made.code is Code.ALERT


@given(st.data())
def test_a_negated_order_never_moves_the_robot(data):
    phrases = vocabulary("en").phrases
    negation = data.draw(st.sampled_from(phrases["negation"]))
    verbs = [v for part in ("bring", "put", "move", "take", "discard") for v in phrases[part]]
    rest = data.draw(st.sampled_from(["the cup", "me the cup", "the cup to the shelf"]))
    assert plan(f"{negation} {data.draw(st.sampled_from(verbs))} {rest}").steps == ()


@given(st.data())
def test_case_and_spacing_change_nothing(data):
    words = ["put", "the", "red", "bottle", "on", "the", "night", "stand"]
    cased = [data.draw(st.sampled_from([word, word.upper(), word.title()])) for word in words]
    text = "".join(data.draw(st.sampled_from([" ", "  ", "\t", "\xa0"])) + word for word in cased)
    assert plan(text).goals == (("on", "red bottle", "nightstand"),)
