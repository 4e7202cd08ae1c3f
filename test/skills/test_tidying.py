"""Clearing a surface, and putting things back."""

import math

import pytest

from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.geometry import Pose2D
from kcare_lab.bench.resident.helpers import world_with
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.skills.tidying import Clear
from support.lockstep import HOME, changed, few, simulate

AT_TABLE = SceneOverrides(Pose2D(1.7, 3.4, math.pi / 2))


def test_a_table_is_cleared_of_all_but_a_medicine_and_the_reply_says_so():
    async def main(rig):
        rig.put_on("red bottle", "table", 0.2, -0.35)
        rig.put_on("pill box", "table", 0.25, -0.1)
        result = await rig.ask("clear the table")
        assert result.code is Code.OK, result.message
        held = {
            ("on", "red bottle", "shelf"),
            ("on", "cup", "counter"),
            ("on", "pill box", "table"),
        }
        assert held <= {*rig.judge.atoms()}
        assert not rig.judge.harm
        return result.message

    assert simulate(main, overrides=AT_TABLE) == (
        "I have done what I can at the table. The red bottle is on the shelf. "
        "The cup is on the counter. I left the pill box, which I move only if you ask for it. "
        "I left what I do not know on the table."
    )


def test_what_has_no_other_place_is_left_and_named_in_the_speaker_s_language():
    async def main(rig):
        return await rig.ask("조리대 치워 줘"), rig.judge.atoms()

    result, atoms = simulate(main, overrides=SceneOverrides(Pose2D(6.45, 4.3, math.pi / 2)))
    assert result.code is Code.OK
    assert "사과는 둘 곳을 몰라" in result.message
    assert {("on", "coffee can", "counter"), ("on", "apple", "counter")} <= {*atoms}


@pytest.mark.slow
def test_things_go_back_to_their_places_and_the_rest_stay(tmp_path):
    site = changed(HOME, tmp_path, objects__towel__at="drawer")

    async def main(rig):
        rig.put_on("towel", "table", 0.2, -0.3)
        rig.put_on("apple", "side table", 0.1)
        rig.put_on("phone", "side table", -0.08)
        result = await rig.ask("put things back")
        assert result.code is Code.OK, result.message
        assert {
            ("in", "towel", "drawer"),
            ("closed", "drawer"),
            ("on", "apple", "counter"),
            ("on", "cup", "table"),
            ("on", "phone", "side table"),
        } <= {*rig.judge.atoms()}
        assert not rig.judge.harm
        assert "I left the phone" in result.message

    simulate(main, overrides=AT_TABLE, site=site)


@pytest.mark.parametrize("gives", few([True, False]))
def test_what_she_still_has_is_asked_for_and_not_searched_for(gives):
    async def main(rig):
        rig.put_on("apple", "side table")
        assert (await rig.ask("bring me the apple from the side table")).success
        rig.phases.clear()
        said, goal = rig.record(ports.ANNOUNCEMENTS), await rig.start("put the apple on the tray")
        await rig.wait(lambda: any("table beside you" in each.text for each in said))
        if gives:
            rig.sim.people["user"].let_go()
            rig.put_on("apple", "side table")
        result = await goal.result()
        assert not rig.judge.harm
        looked = {
            phase.partition(";")[0] for phase in rig.phases if phase.startswith("looking for")
        }
        return result.code, looked, ("on", "apple", "tray") in rig.judge.atoms()

    ended = simulate(main, overrides=SceneOverrides(Pose2D(3.7, 1.7, -math.pi / 2)))
    given = Code.OK, {"looking for the apple at side table"}, True
    assert ended == (given if gives else (Code.REFUSED, set(), False))


@pytest.mark.model
def test_an_arm_on_a_table_gets_no_name_to_be_cleared_by():
    async def main(rig):
        table = HOME.box("table")
        rig.truth.put("forearm", table.pose.compose(Pose2D(0.2, 0.1, -1.57)), table.top)
        await rig.do("move::table")
        clear = Clear(rig.body, {"place": "table"}, print)
        survey = await clear._survey("table")
        named = [
            {d.name for d in clear._known(s)} for s in (survey, await clear._without_limbs(survey))
        ]
        assert named[0] > named[1] == {"apple"}

    world = world_with("apple", "table", 0.2, -0.3)
    simulate(
        main, overrides=SceneOverrides(Pose2D(1.5, 3.4, 1.57), props=("forearm",), world=world)
    )
