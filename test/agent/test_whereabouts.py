"""Statements of where a person is."""

import pytest

from robot_agent.language.whereabouts import read_whereabouts
from robot_agent.language.words.names import Names
from robot_agent.language.words.vocabulary import detect
from support.lockstep import HOME


def read(text, site=HOME):
    return read_whereabouts(text, Names(site, detect(text)))


@pytest.mark.parametrize(
    ("text", "place", "rest"),
    [
        ("I'm in the kitchen", "kitchen", ""),
        ("I\u2019m in bed. Bring me the cup", "bed", "Bring me the cup"),
        ("i am in the living room so bring me the cup", "living room", "bring me the cup"),
        ("bring me the cup im in the bedroom", "bedroom", "bring me the cup"),
        ("Bring me the cup, I'm on the couch.", "sofa", "Bring me the cup"),
        ("check on her, she's in the bedroom", "bedroom", "check on her"),
        ("나 침실에 있어, 컵 가져다 줘", "bedroom", "컵 가져다 줘"),
        ("저는 지금 침대에 있어요", "bed", ""),
        ("lấy cho tôi cái cốc, tôi đang ở phòng ngủ", "bedroom", "lấy cho tôi cái cốc"),
        ("toi dang o tren giuong", "bed", ""),
    ],
)
def test_a_statement_is_split_from_its_request(text, place, rest):
    assert read(text) == ("user", place, rest)


@pytest.mark.parametrize(
    "text",
    [
        "I'm on the floor",
        "I'm not in the kitchen",
        "I'm in the garden",
        "I'm in pain",
        "the cup is in the kitchen",
        "bring me the cup when I'm in bed",
        "tell her that I'm in the kitchen",
        "tell her that lunch is ready, I'm in the kitchen",
        "컵이 침실에 있어",
    ],
)
def test_other_words_say_nothing_of_where_anyone_is(text):
    assert read(text) is None


def test_among_several_people_a_pronoun_means_nobody():
    site = HOME.model_copy(update={"people": dict.fromkeys(("Ann", "Bea"), HOME.people["user"])})
    assert read("she is in the kitchen", site) is read("I'm in the kitchen", site) is None
    assert read("Bea is in the kitchen", site) == ("Bea", "kitchen", "")
