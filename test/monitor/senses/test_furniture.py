"""A new thing counts as a person until somebody says that it is only a thing."""

import math

import pytest

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Box, Pose2D
from support.senses import SensesRig, nearest


def ahead(rig, metres, side=0.45, top=0.25):
    return Box(rig.pose.compose(Pose2D(metres)), side, side, 0.0, top)


@pytest.fixture
def confirmed():
    rig = SensesRig()
    rig.put("rubbish", 1.2)
    assert nearest(rig.look().people.points, 1.2, 0) < 0.2
    rig.senses.propose_furniture(box := ahead(rig, 1.2, top=1.1))
    rig.senses.confirm_furniture(box)
    return rig


def test_someone_on_a_confirmed_thing_is_still_a_person(confirmed):
    confirmed.put("cat", 1.2, height=0.16)
    assert nearest(confirmed.look().people.points, 1.2, 0) < 0.2


def test_a_late_word_counts_for_nothing_that_has_come_since():
    rig = SensesRig()
    rig.put("rubbish", 1.2)
    rig.look()
    rig.senses.propose_furniture(box := ahead(rig, 1.2))
    rig.put("rubbish", 20)
    rig.look()
    rig.put("cat", 1.2)
    rig.look()
    with pytest.raises(Failure, match="no longer there"):
        rig.senses.confirm_furniture(box)


def test_a_confirmed_thing_is_nobody_but_is_still_in_the_way(confirmed):
    seen = confirmed.look()
    assert min(nearest(each, 1.2, 0) for each in (seen.people.points, seen.people.legs)) > 0.5
    assert nearest(seen.obstacles, 1.2, 0) < 0.2


def test_someone_beside_a_confirmed_thing_is_still_a_person(confirmed):
    confirmed.put("child", 1.2, 0.35)
    assert nearest(confirmed.look().people.points, 1.2, 0.35) < 0.15


def test_what_comes_where_a_confirmed_thing_stood_is_a_person_again(confirmed):
    confirmed.put("rubbish", 20)
    confirmed.look()
    confirmed.put("cat", 1.2)
    assert nearest(confirmed.look().people.points, 1.2, 0) < 0.2


@pytest.mark.parametrize(("prop", "code"), [("fallen", Code.UNSAFE), ("stick", Code.ABSENT)])
def test_no_word_makes_furniture_of_someone_lying_or_of_empty_floor(prop, code):
    rig = SensesRig()
    rig.put(prop, 1.2 if prop == "fallen" else 20, yaw=math.pi / 2)
    rig.look(1.0)
    with pytest.raises(Failure) as raised:
        rig.senses.propose_furniture(ahead(rig, 1.2, top=0.5))
    assert (raised.value.code, rig.senses.furniture) == (code, [])


def test_a_box_that_could_hold_an_adult_is_refused():
    rig = SensesRig()
    rig.put("rubbish", 1.2)
    rig.look()
    with pytest.raises(Failure, match="only what is up to"):
        rig.senses.propose_furniture(ahead(rig, 1.2, side=1.8))


def test_a_lost_robot_confirms_nothing():
    rig = SensesRig()
    rig.put("rubbish", 1.2)
    rig.error = Pose2D(0.6, 0.0, 0.3)
    rig.look(1.0)
    with pytest.raises(Failure) as raised:
        rig.senses.propose_furniture(ahead(rig, 1.2))
    assert raised.value.code is Code.LOST
