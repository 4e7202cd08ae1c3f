"""Statements of where a person is."""

import pytest

from kcare_core.codes import Code
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from kcare_core.world.battery import shortfall
from kcare_sim.scene.overrides import SceneOverrides
from robot_agent.language.whereabouts import read_whereabouts
from robot_agent.language.words.names import Names
from robot_agent.language.words.vocabulary import detect
from support.lockstep import HOME, KAAIR, changed, simulate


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
        "I'm in the bedroom, don't come in",
        "I don't think she is in the bedroom",
        "maybe she is in the bedroom",
        "bring me the cup as soon as I'm in bed",
        "tell her I'm in the kitchen",
        "I'm in the kitchen, check on her",
        "I'm on the kitchen floor, bring me the phone",
        "lấy điện thoại tôi trên giường",
        "mang cốc đến chỗ tôi ở phòng ngủ",
    ],
)
def test_other_words_say_nothing_of_where_anyone_is(text):
    assert read(text) is None


def test_among_several_people_a_pronoun_means_nobody():
    site = HOME.model_copy(update={"people": dict.fromkeys(("Ann", "Bea"), HOME.people["user"])})
    assert read("she is in the kitchen", site) is read("I'm in the kitchen", site) is None
    assert read("Bea is in the kitchen", site) == ("Bea", "kitchen", "")


def test_a_call_for_help_tells_the_skills_where_she_is():
    async def main(rig):
        assert (await rig.ask("Help, I'm in the bedroom, hurry")).code is Code.ALERT
        await rig.wait(lambda: rig.body.whereabouts.said("user") == "bedroom", 1)

    simulate(main)


def test_the_robot_is_not_with_her_at_a_seat_that_she_has_left():
    async def main(rig):
        await rig.do("move::user")
        assert ("robot_at", "user") in rig.body.state()
        assert (await rig.ask("I'm in bed")).message == "Thank you. I will try the bed first."
        await rig.wait(lambda: ("robot_at", "user") not in rig.body.state(), 1)

    simulate(main, overrides=SceneOverrides(Pose2D(3.1, 1.72, -1.57)))


def test_the_battery_is_budgeted_for_someone_with_no_seat(tmp_path):
    site = changed(HOME, tmp_path, people__user__pose=None)
    setup = Setup(
        Settings(site=site, robot=changed(KAAIR, tmp_path, battery={"working_minutes": 60}))
    )
    assert [bool(shortfall(setup, share, Pose2D(), [["user"]])) for share in (1, 0)] == [
        False,
        True,
    ]
