"""Requests for a thing that has fallen."""

import pytest

from kcare_core.codes import Code
from kcare_core.config.site import load_site
from kcare_skills.registry import declarations
from robot_agent.planner import plan_without_robot
from support.lockstep import HOME, changed

FROM_THE_FLOOR = ["find phone@floor", "pick phone", "move user", "place user"]


def plan(text, *answers, site=HOME):
    return plan_without_robot(text, site, declarations(), answers=answers)


def steps(made):
    return [f"{step.name} {step.inputs}" for step in made.steps]


@pytest.mark.parametrize(
    "text",
    [
        "bring me the phone from the floor",
        "pick the phone up off the ground",
        "Oops, I\u2019ve dropped my phone. Can you pick it up for me, please?",
        "my phone fell on the floor, get it",
        "휴대폰을 떨어뜨렸어, 주워 줘",
        "휴대폰이 바닥에 떨어졌어요. 주워 주세요",
        "Tôi làm rơi điện thoại rồi, nhặt giúp tôi",
        "toi lam roi dien thoai, nhat giup toi",
    ],
)
def test_it_is_sought_on_the_floor_and_handed_back(text):
    assert steps(plan(text)) == FROM_THE_FLOOR


@pytest.mark.parametrize("text", ["I dropped my phone", "the phone is on the floor"])
def test_a_mere_remark_gets_an_offer(text):
    assert (plan(text).code, steps(plan(text))) == (Code.CLARIFY, [])
    assert steps(plan(text, "yes")) == FROM_THE_FLOOR


@pytest.mark.parametrize(
    "text",
    [
        "put the phone on the floor",
        "I dropped my phone, but leave it there",
        "I haven't dropped my phone",
        "I dropped off",
        "nothing is on the floor",
    ],
)
def test_nothing_moves_for_other_words_about_the_floor(text):
    assert not plan(text).steps


@pytest.mark.parametrize("where", ["on the table", "in the drawer", "into the trash can"])
def test_what_has_fallen_elsewhere_is_not_sought_on_the_floor(where):
    assert "find phone@floor" not in steps(plan(f"I dropped the phone {where}, can you get it"))


def test_a_surface_that_is_as_low_as_a_rug_is_floor(tmp_path):
    mat = {"pose": [3.0, 2.5, 0], "size": [0.4, 0.4, 0.005]}
    site = load_site(changed(HOME, tmp_path, places__mat=mat, objects__phone__at="mat"))
    assert steps(plan("bring me the phone", site=site))[0] == "find phone@mat"
    assert "mat" not in site.boxes()
    crate = {"pose": mat["pose"], "size": [0.3, 0.3, 0.4], "rests_on": "mat"}
    site = load_site(changed(HOME, tmp_path, places__mat=mat, places__crate=crate))
    assert site.kind("mat") == "surface"
