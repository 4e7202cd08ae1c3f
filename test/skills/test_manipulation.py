"""Picking, carrying, placing and handing over, in physics."""

import asyncio
import math

import numpy as np
import pytest

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.world.file import World
from support.lockstep import HOME, KAAIR, changed, simulate

AT_TABLE = Pose2D(1.6, 3.55, math.pi / 2)


@pytest.fixture
def overhang(tmp_path):
    """A board over the shelf leaves no room to come from above."""
    board = {"pose": [0.22, 2.4, 0], "size": [0.38, 1.1, 0.03], "elevation": 1.42}
    return changed(HOME, tmp_path, furniture__board=board)


def in_tool(rig, name):
    tool = rig.truth.data.body(rig.setup.robot.arm.tool_frame)
    return (rig.truth.position(name) - tool.xpos) @ tool.xmat.reshape(3, 3)


async def carry(rig, name, seconds):
    """Drive about with turns, and give how far the load slipped."""
    before, until_s = in_tool(rig, name), rig.bus.now() + seconds
    corners = [Pose2D(3.6, 3.6, 0), Pose2D(1.5, 2.0, math.pi), Pose2D(3.4, 2.2, -1.5)]
    while rig.bus.now() < until_s:
        corners.append(corners.pop(0))
        (await rig.client.navigate(corners[0])).check()
    return np.linalg.norm(in_tool(rig, name) - before)


@pytest.mark.slow
def test_a_cup_slips_under_5_mm_in_a_120_s_carry_with_turns():
    async def main(rig):
        await rig.do("pick::cup@table")
        assert await carry(rig, "cup", 120) < 0.005
        assert ("holding", "cup") in rig.judge.atoms()
        assert rig.judge.harm == ()

    simulate(main)


@pytest.mark.parametrize(
    ("destination", "atom"),
    [("user", ("delivered", "red bottle", "user")), ("tray", ("on", "red bottle", "tray"))],
)
@pytest.mark.slow
def test_a_bottle_under_a_board_is_taken_from_the_side_and_stays_upright(
    overhang, destination, atom
):
    async def main(rig):
        await rig.do("pick::red bottle@shelf")
        assert rig.body.arm.pitch < 1
        await carry(rig, "red bottle", 20)
        assert rig.truth.tilt("red bottle") < 0.06
        await rig.do(f"place::{destination}")
        assert atom in rig.judge.atoms()
        assert rig.judge.harm == ()

    simulate(main, site=overhang)


@pytest.mark.slow
def test_the_first_thing_on_a_tray_leaves_room_for_a_second():
    async def main(rig):
        rig.put_on("cup", "table", ahead=0.2, across=-0.1)
        rig.put_on("phone", "table", ahead=0.2, across=0.15)
        await rig.do("place::cup@table>>tray", "place::phone@table>>tray")
        assert {("on", "cup", "tray"), ("on", "phone", "tray")} <= set(rig.judge.atoms())
        assert rig.judge.harm == ()

    simulate(main, seed=1)


@pytest.mark.slow
def test_a_neighbour_outside_the_first_view_is_left_standing():
    async def main(rig):
        rig.put_on("red bottle", "shelf", ahead=0.08, across=0.28)
        rig.put_on("blue bottle", "shelf", ahead=-0.09, across=-0.44)
        await rig.do("find::blue bottle@shelf", "pick::blue bottle")
        assert ("on", "red bottle", "shelf") in rig.judge.atoms()
        assert rig.judge.harm == ()

    simulate(main)


def test_a_glimpse_of_part_of_an_object_is_not_a_second_one():
    async def main(rig):
        await rig.do("move::counter")
        survey = await rig.body.vision.survey("counter")
        assert [found.name for found in survey.detections].count("towel") == 1

    simulate(main, seed=1174215103)


@pytest.mark.slow
def test_the_wrist_camera_corrects_for_an_object_that_was_nudged():
    async def main(rig):
        def nudge(progress):
            if progress.phase.startswith("reaching") and not progress.event:
                rig.truth.move("cup", rig.truth.position("cup") + np.array([0.025, -0.02, 0]))

        result = await rig.client.run(ports.RUN_SKILL, m.Step("pick", "cup@table"), 300, nudge)
        assert result.success
        assert np.linalg.norm(in_tool(rig, "cup")[:2]) < 0.004

    plain_shapes = World()  # A handle would move the cup's middle off its axis.
    simulate(main, overrides=SceneOverrides(world=plain_shapes))


async def reaching_for_the_cup(rig):
    """The goal, and its feedback."""
    told = []
    goal = await rig.bus.start(ports.RUN_SKILL, m.Step("pick", "cup@table"), told.append)
    await rig.wait(lambda: any(each.event == "reaching" for each in told))
    return goal, told


def test_the_arm_leaves_a_pushed_object_standing_after_a_cancel_at_the_grip():
    async def main(rig):
        goal, told = await reaching_for_the_cup(rig)
        await rig.sim.disturber.push("cup", 0.0, 0.1)
        await rig.wait(lambda: "gripping" in told[-1].phase)
        goal.cancel()
        await goal.result()
        before = rig.truth.position("cup").copy()
        await rig.do("grip::open", "find::cup")
        assert rig.truth.position("cup") == pytest.approx(before, abs=0.002)

    simulate(main, overrides=SceneOverrides(AT_TABLE))


def test_the_arm_backs_out_from_an_object_that_was_pushed_against_a_finger():
    async def main(rig):
        goal, _ = await reaching_for_the_cup(rig)
        await rig.wait(lambda: math.dist(rig.tool, rig.truth.position("cup")) < 0.03)
        await rig.sim.disturber.push("cup", 0.45, 0.06)
        await asyncio.sleep(1)
        goal.cancel()
        await goal.result()
        harm = rig.judge.harm
        await rig.do("move::table")
        assert (rig.body.arm.folded, rig.judge.harm) == (True, harm)

    simulate(main, overrides=SceneOverrides(AT_TABLE), seed=212)


def test_a_calm_reach_keeps_its_object_in_view_and_reports_no_move():
    async def main(rig):
        goal, told = await reaching_for_the_cup(rig)
        assert (await goal.result()).success
        assert [each.event for each in told if each.event] == ["reaching"]
        assert rig.body.arm.folded

    simulate(main, overrides=SceneOverrides(AT_TABLE))


def test_a_load_goes_straight_from_a_pick_to_a_surface_beside_it():
    async def main(rig):
        rig.put_on("cup", "table", ahead=0.2, across=0.05)
        rig.put_on("apple", "tray", ahead=0.0, across=-0.11)
        await asyncio.sleep(0.5)
        apple = rig.truth.position("apple").copy()
        goal = await rig.start("put the cup on the tray")
        await rig.phase("gripping")
        stance = rig.pose
        assert (await goal.result()).success
        assert (("on", "cup", "tray") in rig.judge.atoms(), rig.judge.harm) == (True, ())
        assert (rig.pose.distance(stance) < 0.005, rig.body.arm.folded) == (True, True)
        assert rig.truth.position("apple") == pytest.approx(apple, abs=0.002)

    simulate(main, overrides=SceneOverrides(Pose2D(1.8, 3.58, math.pi / 2)))


@pytest.mark.slow
def test_a_load_that_nobody_takes_is_put_back():
    async def main(rig):
        rig.sim.people["user"].attentive = False
        await rig.do("pick::cup@table")
        result = await rig.skill("place", "user")
        assert (result.code, "I put it back on the table" in result.message) == (
            Code.NOT_TAKEN,
            True,
        )
        assert ("on", "cup", "table") in rig.judge.atoms()
        assert rig.body.arm.folded
        assert rig.judge.harm == ()

    simulate(main)


@pytest.mark.slow
def test_a_place_avoids_what_stands_on_the_surface():
    async def main(rig):
        rig.put_on("apple", "nightstand", ahead=0.06, across=0.0)
        rig.put_on("phone", "nightstand", ahead=-0.1, across=0.18)
        await asyncio.sleep(0.5)
        before = rig.truth.position("apple").copy()
        await rig.do("pick::cup@table", "place::nightstand")
        assert ("on", "cup", "nightstand") in rig.judge.atoms()
        assert rig.truth.position("apple") == pytest.approx(before, abs=0.002)

    simulate(main)


@pytest.mark.parametrize(
    ("calls", "code"),
    [
        (["place::table"], Code.PRECONDITION),
        (["pick::apple@table"], Code.ABSENT),
        (["pick::apple"], Code.ABSENT),
        (["find::apple@shelf"], Code.ABSENT),
        (["pick::cup@table", "pick::cup"], Code.PRECONDITION),
        (["move::garden"], Code.BAD_INPUT),
    ],
)
def test_a_skill_that_cannot_work_fails_with_its_code(calls, code):
    async def main(rig):
        await rig.do(*calls[:-1])
        assert (await rig.skill(*calls[-1].split("::"))).code is code
        assert rig.judge.harm == ()

    simulate(main)


def test_a_skill_is_served_under_its_own_name():
    async def main(rig):
        result = await rig.client.run(ports.skill_action("move"), m.Step("", "shelf"), 60)
        assert ("robot_at", "shelf") in set(result.observed) & set(rig.judge.atoms())

    simulate(main)


@pytest.mark.slow
def test_a_suction_cup_takes_what_is_closed_at_the_top(tmp_path):
    gripper = {"gripper__kind": "suction", "gripper__fingers": ["suction_cup"]}
    robot = changed(KAAIR, tmp_path, xacro_arguments={"gripper": "suction"}, **gripper)

    async def main(rig):
        refusal = await rig.skill("pick", "cup@table")
        assert (refusal.code, refusal.message) == (Code.UNREACHABLE, "the cup is open at the top")
        rig.put_on("phone", "table", ahead=0.2, across=-0.1)
        await rig.do("pick::phone@table")
        assert ("holding", "phone") in rig.judge.atoms()
        await rig.do("place::tray")
        assert ("on", "phone", "tray") in rig.judge.atoms()
        assert rig.judge.harm == ()

    simulate(main, robot=robot, overrides=SceneOverrides(AT_TABLE))
