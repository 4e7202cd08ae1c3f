"""A new thing counts as a person until somebody says that it is only a thing."""

import math

import pytest

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.geometry import Box, Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from support.lockstep import simulate
from support.senses import SensesRig, nearest

QUESTION = "This is in my way. Is it only a thing, and not a person or a pet?"
SUITCASE = Box(Pose2D(4.4, 2.4), 0.25, 0.4, 0.0, 0.6)
BY_THE_DOOR = SceneOverrides(Pose2D(1.6, 2.8), things={"suitcase": SUITCASE})


def test_a_suitcase_by_a_door_bars_the_way_until_it_is_called_a_thing():
    async def main(rig):
        asked = await rig.ask("go to the nightstand")
        assert (asked.code, asked.message, asked.options) == (Code.CLARIFY, QUESTION, ("yes", "no"))
        assert asked.picture.startswith(b"\xff\xd8") and not rig.safety.furniture
        assert (await rig.ask("yes")).success
        assert rig.truth.boxes["nightstand"].footprint_distance(rig.pose[:2]) < 1
        assert rig.judge.harm == ()

    simulate(main, overrides=BY_THE_DOOR)


@pytest.mark.slow
def test_a_no_or_a_yes_to_other_words_confirms_nothing_and_given_goals_get_no_question():
    async def main(rig):
        assert (await rig.ask("go to the nightstand")).message == QUESTION
        assert (await rig.ask("no")).code is Code.BLOCKED
        assert (await rig.ask("go to the nightstand")).message == QUESTION
        await rig.ask("back off")
        assert not (await rig.ask("okay")).success
        job = m.Task("a job", goals=(("robot_at", "nightstand"),))
        assert (await rig.client.run(ports.RUN_TASK, job, 900)).code is Code.BLOCKED
        assert not rig.safety.furniture

    simulate(main, overrides=BY_THE_DOOR)


@pytest.mark.parametrize("box", [(), (1.0,) * 5, (math.nan,) * 6, (3, 3, 0, 1.8, 0.5, 0.3)])
def test_a_box_that_is_malformed_or_could_hold_an_adult_is_refused(box):
    async def main(rig):
        said = await rig.bus.call(ports.CONFIRM_FURNITURE, m.Confirmation(box))
        assert said.code is Code.BAD_INPUT

    simulate(main, ["safety_monitor"])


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
