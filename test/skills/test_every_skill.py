"""Each skill, judged by simulator truth, for a success and for a failure."""

import asyncio
import json
import math
from functools import partial

import numpy as np
import pytest
from pytest import approx

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.geometry import Box, Pose2D, wrap
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.world.file import Thing, World
from support.lockstep import HOME, KAAIR, changed, few, simulate

START = Pose2D(2.0, 2.6, 0)
AT_TABLE = Pose2D(1.6, 3.55, math.pi / 2)
OUT = "movej::0,15,0,60,0,45,0"


def run(*calls, start=START, then=lambda rig, result: None, things=None, world=None, **settings):
    """All but the last must succeed. Gives the last one's result, and what `then` makes of it."""

    async def main(rig):
        await rig.do(*calls[:-1])
        rig.before = rig.pose, rig.tool, rig.joints()
        result = await rig.skill(*calls[-1].split("::"))
        assert rig.judge.harm == ()
        assert rig.speed() < 0.05
        return result, then(rig, json.loads(result.data or "{}"))

    overrides = SceneOverrides(start, things or {}, world=world)
    return simulate(main, without=["agent", "planner"], overrides=overrides, **settings)


def succeeds(*calls, **options):
    result, value = run(*calls, **options)
    assert result.success, result.message
    return value


def unmoved(rig, _):
    pose, _, joints = rig.before
    return rig.pose.distance(pose) < 0.002 and np.abs(rig.joints() - joints).max() < 0.002


@pytest.mark.parametrize(
    ("call", "goal"),
    [
        ("moveb::3.0, 3.4, 90", Pose2D(3.0, 3.4, math.pi / 2)),
        ("forward::60 cm", Pose2D(2.6, 2.6, 0)),
        ("forward::-0.3", Pose2D(1.7, 2.6, 0)),
        ("turn::-270", Pose2D(2.0, 2.6, math.pi / 2)),
        ("rotate::3.14rad", Pose2D(2.0, 2.6, 3.14)),
    ],
)
def test_the_base_goes_where_it_is_told(call, goal):
    pose = succeeds(call, then=lambda rig, _: rig.pose)
    assert (pose.distance(goal) < 0.05, abs(wrap(pose.yaw - goal.yaw)) < 0.06) == (True, True)


POST = {"a post": Box(START.compose(Pose2D(0.55, 0.5)), 0.04, 0.04, 0, 1.6)}


@pytest.mark.parametrize(
    ("calls", "code"),
    [
        (["moveb::1.7,4.45,0"], Code.UNREACHABLE),
        (["forward::-3"], Code.BLOCKED),
        ([OUT, "turn::90"], Code.BLOCKED),
        ([OUT, "rotate::90"], Code.BLOCKED),
    ],
)
def test_the_base_stops_short_of_what_is_in_the_way(calls, code):
    assert run(*calls, things=POST)[0].code is code


def test_mobile_pose_gives_the_pose_unless_the_robot_is_lost():
    async def main(rig):
        said = json.loads((await rig.skill("mobile_pose")).data)
        assert list(said.values()) == approx([*rig.pose[:2], math.degrees(rig.pose.yaw)], abs=1.5)
        assert math.dist((said["x"], said["y"]), rig.pose[:2]) < 0.05
        rig.sim.faults.pose_error = Pose2D(0.6)
        await rig.wait(lambda: rig.safety.lost)
        assert (await rig.skill("mobile_pose")).code is Code.LOST

    simulate(main, overrides=SceneOverrides(START))


def off_the_cup(rig, data):
    return math.dist(data["position"], rig.truth.position("cup")), data


def test_detect_sees_what_the_head_points_at():
    off, data = succeeds("find::cup", "detect::mug", start=AT_TABLE, then=off_the_cup)
    assert (off < 0.04, data["place"]) == (True, "table")
    assert run("moveh::up", "detect::cup", start=AT_TABLE)[0].code is Code.ABSENT


def test_a_colour_is_chosen_by_what_the_camera_sees():
    calls = "find::cup", "detect::cup color=Blue", "detect::cup color=red"
    assert run(*calls, start=AT_TABLE)[0].code is Code.ABSENT


@pytest.mark.slow
def test_which_chooses_between_two_that_look_alike():
    twins = {name: Thing(mesh="red bottle", at="shelf") for name in ("red bottle", "its twin")}

    async def main(rig):
        rig.put_on("red bottle", "shelf", 0.05, 0.15)
        rig.put_on("its twin", "shelf", 0.05, -0.15)
        await rig.do("pick::red bottle@shelf which=LEFT")
        return rig.judge.atoms()

    assert ("holding", "its twin") in simulate(
        main, overrides=SceneOverrides(world=World(things=twins))
    )


def test_find_arm_gives_a_grasp_of_what_the_wrist_sees():
    async def main(rig):
        assert (await rig.skill("find_arm", "cup")).code is Code.ABSENT
        await rig.do("lift::0.5", OUT)
        rig.truth.move("cup", (*rig.tool[:2], 0.79))
        result = await rig.skill("find_arm", "cup")
        grasp = json.loads(result.data)["grasp"]
        assert math.dist(grasp["position"], rig.truth.position("cup")) < 0.04
        assert grasp["width"] == approx(0.072, abs=0.003)

    simulate(main, overrides=SceneOverrides(AT_TABLE))


def test_get3d_gives_the_point_that_a_pixel_shows():
    data = succeeds("moveh::0,40", "get3d::160,120", start=AT_TABLE, then=lambda _, data: data)
    assert data["position"] == approx([1.6, 4.46, 0.74], abs=0.05)
    no_ceiling = World()
    assert run("moveh::up", "get3d::160,0", world=no_ceiling)[0].code is Code.PERCEPTION_UNAVAILABLE
    assert "0,0 to 239,179" in run("get3d::300,10 camera=wrist")[0].message


def test_grasp_succeed_tells_a_load_from_none():
    async def main(rig):
        assert (await rig.skill("grasp_succeed")).code is Code.GRASP_FAILED
        await rig.do("pick::cup@table")
        assert (await rig.skill("grasp_succeed")).observed[0] == ("holding", "cup")
        assert ("holding", "cup") in rig.judge.atoms()

    simulate(main, overrides=SceneOverrides(AT_TABLE))


def test_inform_reports_what_is_true_and_never_calls_a_blind_scene_empty():
    async def main(rig):
        await rig.do("move::counter")
        result = await rig.skill("inform")
        true = {atom for atom in rig.judge.atoms() if atom[0] == "on" and atom[2] == "counter"}
        assert {atom for atom in result.observed if atom[0] == "on"} == true
        assert "the apple is on the counter" in result.message

    simulate(main)
    assert (
        simulate(lambda rig: rig.skill("inform"), without=["vision_bridge"]).code
        is Code.PERCEPTION_UNAVAILABLE
    )


def test_movej_reaches_angles_and_named_poses():
    assert np.degrees(succeeds(OUT, then=lambda rig, _: rig.joints()[1:])) == approx(
        [0, 15, 0, 60, 0, 45, 0], abs=0.3
    )
    assert succeeds(OUT, "movej::stow", then=lambda rig, _: rig.joints()) == approx(
        KAAIR.arm.poses.stow, abs=0.005
    )


@pytest.mark.parametrize(
    ("call", "way"),
    [("movel::-10cm,0.05,0.1", (-0.1, 0.05, 0.1)), ("movet::0,0,0.1", (0, 0, -0.1))],
)
def test_the_tool_moves_by_an_offset(call, way):
    assert succeeds(OUT, call, then=lambda rig, _: rig.tool - rig.before[1]) == approx(
        way, abs=0.005
    )


@pytest.mark.parametrize(
    ("height", "metres"), [("0.4", 0.4), ("highest", 0.67), ("LOWEST", 0.1065)]
)
def test_the_lift_goes_to_its_height(height, metres):
    assert succeeds(OUT, f"lift::{height}", then=lambda rig, _: rig.joints()[0]) == approx(
        metres, abs=0.002
    )


@pytest.mark.parametrize(("direction", "angles"), [("left", (60, 0)), ("-20, 30°", (-20, 30))])
def test_the_head_turns(direction, angles):
    assert np.degrees(
        succeeds(f"moveh::{direction}", then=lambda rig, _: rig.joints("head"))
    ) == approx(angles, abs=0.5)


@pytest.mark.parametrize(
    ("calls", "width"),
    [
        (["grip::open"], 0.1),
        (["grip::open", "grip::40mm"], 0.04),
        (["grip::0.02", "grip::close"], 0),
    ],
)
def test_the_fingers_go_to_their_width(calls, width):
    assert succeeds(*calls, then=lambda rig, _: 2 * rig.joints("gripper")[0]) == approx(
        width, abs=0.004
    )


@pytest.mark.parametrize(
    ("calls", "code", "text"),
    [
        (["movej::0,150,0,0,0,0,0"], Code.BAD_INPUT, "joint2 goes from -118 to 120 deg"),
        (["movej::0,0"], Code.BAD_INPUT, "takes 7 angles; got 2"),
        (["movej::180,60,0,60,0,0,0"], Code.UNREACHABLE, "in the way"),
        ([OUT, "movel::0.9,0,0"], Code.UNREACHABLE, "out of the arm's reach"),
        ([OUT, "movet::0,0,1"], Code.UNREACHABLE, "out of the arm's reach"),
        (["lift::0.9"], Code.BAD_INPUT, "lift_joint goes from 0.1065 to 0.67 m"),
        (["moveh::100,0"], Code.BAD_INPUT, "head_joint1 goes from -90.53 to 90.53 deg"),
        (["grip::11cm"], Code.BAD_INPUT, "the fingers open to 0.1 m"),
        (["placeat::table"], Code.PRECONDITION, "not holding anything"),
        (["placeat::2,2.6"], Code.BAD_INPUT, "no surface is at"),
        (["stack::phone>>cup"], Code.PRECONDITION, "would not stay on the cup"),
    ],
)
def test_what_cannot_be_done_is_refused_before_anything_moves(calls, code, text):
    result, still = run(*calls, then=unmoved)
    assert (result.code, text in result.message, still) == (code, True, True), result.message


def test_the_fingers_open_right_after_a_cancel_in_mid_grip():
    async def main(rig):
        await rig.do("grip::open")
        goal = await rig.bus.start(ports.RUN_SKILL, m.Step("grip", "close"))
        await rig.wait(lambda: rig.joints("gripper")[0] < 0.035)
        goal.cancel()
        assert (await goal.result()).code is Code.CANCELLED
        await rig.do("grip::open")
        assert rig.joints("gripper") == approx([0.05], abs=0.002)

    simulate(main)


@pytest.mark.slow
def test_place_fetches_an_object_that_it_is_given():
    atoms = succeeds(
        "place::mug@dining table@living room>>tray",
        start=AT_TABLE,
        then=lambda rig, _: rig.judge.atoms(),
    )
    assert ("on", "cup", "tray") in atoms


@pytest.mark.slow
def test_placeat_puts_the_load_at_a_free_point_and_at_no_other():
    async def main(rig):
        await rig.do("pick::cup@table")
        rig.truth.move("apple", (1.3, 4.25, 0.78))
        assert (await rig.skill("placeat", "1.3,4.25")).code is Code.BLOCKED
        await rig.do("placeat::1.6,4.22")
        assert rig.truth.position("cup")[:2] == approx((1.6, 4.22), abs=0.035)
        assert (("on", "cup", "table") in rig.judge.atoms(), rig.judge.harm) == (True, ())

    simulate(main, overrides=SceneOverrides(AT_TABLE))


@pytest.mark.parametrize(("top", "base"), few([("towel", "coffee can"), ("coffee can", "towel")]))
@pytest.mark.slow
def test_a_stack_stays_up(top, base):
    assert ("on", top, base) in succeeds(
        f"stack::{top}>>{base}", start=Pose2D(6.4, 4.3, 1.57), then=lambda rig, _: rig.judge.atoms()
    )


@pytest.mark.slow
def test_nothing_is_stacked_on_what_is_seen_to_be_round():
    result, _ = run("stack::towel>>apple", start=Pose2D(6.4, 4.3, 1.57))
    assert (result.code, "would not stay on the apple" in result.message) == (
        Code.PRECONDITION,
        True,
    )


@pytest.mark.slow
def test_an_upright_load_is_not_tilted_and_a_fragile_one_is_moved_gently(tmp_path):
    def seconds(**marks):
        async def main(rig):
            await rig.do("pick::cup@table", "forward::-0.3", "lift::0.35")
            began = rig.bus.now()
            await rig.do("lift::0.22")
            took_s = rig.bus.now() - began
            assert "must stay upright" in (await rig.skill("movej", "-133,27,0,33,0,-20,0")).message
            return took_s

        site = changed(
            HOME, tmp_path, objects__cup__spills=False, objects__cup__upright=True, **marks
        )
        return simulate(main, site=site, overrides=SceneOverrides(AT_TABLE))

    assert seconds(objects__cup__fragile=True) > 1.5 * seconds()


@pytest.mark.slow
def test_the_six_joint_robot_fetches_too():
    async def main(rig):
        assert (await rig.ask("bring me the cup")).success
        assert (("delivered", "cup", "user") in rig.judge.atoms(), rig.judge.harm) == (True, ())

    simulate(main, robot="kaair6")


def test_the_head_turns_again_although_its_readings_lag():
    async def main(rig):
        readings, later = rig.body.world.joint_states, asyncio.get_running_loop().call_later
        readings.close()
        rig.bus.subscribe(ports.JOINT_STATES, partial(later, 0.8, readings._readings.append))
        await asyncio.sleep(1)
        for pan in (1.0, -0.5):
            await rig.body.head.turn_to(np.array([pan, 0.3]))
        await asyncio.sleep(0.3)
        assert rig.joints("head") == approx((-0.5, 0.3), abs=0.02)

    simulate(main)
