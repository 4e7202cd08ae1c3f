"""Bringing a load in and handing it over, where room or time is short."""

import asyncio
import math
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.comms.percepts import Detection
from kcare_core.geometry import Box, Pose2D, apply
from kcare_core.model.load import Load
from kcare_sim.judge.harm import GENTLE_M_S
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.scene.parts import body_name
from kcare_sim.world.file import Thing, World
from kcare_skills.body import arm
from kcare_skills.body.survey import PlaceSurvey
from kcare_skills.manipulation import approaches
from kcare_skills.manipulation.grasping import Grasping
from kcare_skills.motion.ik import STEEP_RAD, roll_of
from kcare_skills.motion.targets import Target
from kcare_skills.perception.hands import hand_in, view_of_load
from support.lockstep import HOME, changed, simulate

AT_THE_TABLE = Pose2D(1.683, 3.575, 1.556)


def test_a_hand_over_succeeds_when_planning_is_slow(monkeypatch):
    async def main(rig):
        goal = await rig.start("bring me the cup from the table")
        await rig.phase("looking at user")
        monkeypatch.setattr(arm, "SLIDE_PLANNING_S", 1.5)
        result = await goal.result()
        assert [step.detail for step in result.steps if step.state == "failed"] == []
        assert ("delivered", "cup", "user") in rig.judge.atoms()
        assert not rig.judge.harm

    simulate(main)


def test_a_load_rises_too_slowly_to_knock_a_neighbour():
    async def main(rig):
        stood, rises = rig.truth.bottom("cup"), []
        picking = asyncio.ensure_future(rig.do("pick::cup@table"))
        while not picking.done() and rig.truth.bottom("cup") < stood + 0.06:
            rises.append(rig.truth.velocity("cup")[2])
            await asyncio.sleep(0.02)
        await picking
        assert 0.05 < max(rises) < GENTLE_M_S

    simulate(main, overrides=SceneOverrides(AT_THE_TABLE))


def test_a_part_of_a_flat_load_that_was_not_measured_is_not_taken_for_a_hand(tmp_path):
    look = {"color": "magenta", "shape": "box", "size": [0.2, 0.05, 0.008]}

    async def main(rig):
        await rig.do("pick::ruler@table")
        load = replace(rig.body.payload.load, size=(0.05, 0.05, 0.008))
        (own, *_), (*later, _) = [await view_of_load(rig.body, load) for _ in range(2)]
        assert [hand_in(*later, load, known).near for known in (own[:0], own)] == [True, False]

    site = changed(HOME, tmp_path, objects={"ruler": {"at": "table", "appearance": look}})
    simulate(main, site=site)


@pytest.mark.parametrize(
    ("size", "hollow", "aside", "seen"),
    [
        ((0.16, 0.07, 0.21), False, 0.11, True),
        ((0.16, 0.07, 0.05), False, 0.11, False),
        ((0.2, 0.18, 0.09), True, 0.0, False),
    ],
)
def test_a_palm_counts_beyond_a_tall_load_and_not_inside_a_ring(size, hollow, aside, seen):
    skin = np.mgrid[-0.03:0.03:0.005, 0:0.04:0.005, 0:1].reshape(3, -1).T
    skin += (0, aside, -size[2] / 2)
    hand = hand_in(skin, skin, Load("x", "box", size, np.eye(4), hollow), np.array([(0, 0, 1.0)]))
    assert (hand.near, hand.palm == 0) == (seen, seen)


@pytest.mark.parametrize(("sunk", "seen"), [(0.018, True), (0.0, False)])
def test_a_palm_is_looked_for_as_low_as_a_tilted_bowl_is_seen_to_hang(sunk, seen):
    skin = np.mgrid[-0.03:0.03:0.005, 0.09:0.11:0.005, 0:1].reshape(3, -1).T - (0, 0, 0.048)
    bowl, own = Load("bowl", "cylinder", (0.16, 0.16, 0.06), np.eye(4), True), [0, 0, -0.03 - sunk]
    assert (abs(hand_in(skin, skin, bowl, np.array([own])).palm) < 0.001) == seen


@pytest.mark.parametrize(
    ("slivers", "seen"), [([], False), ([-0.035], False), ([-0.035, 0.035], True)]
)
def test_a_palm_that_a_ball_hides_is_seen_by_the_slivers_beside_it(slivers, seen):
    ball = Load("peach", "sphere", (0.06, 0.06, 0.06), np.eye(4))
    heel = np.mgrid[-0.04:0.04:0.008, 0.06:0.08:0.008, -0.03:-0.029].reshape(3, -1).T
    skin = np.vstack([heel, *([(x, -0.003, -0.03)] for x in slivers)])
    assert (abs(hand_in(skin, skin, ball, np.array([(0, 0, 0.03)])).palm) < 0.001) == seen


def test_a_long_thing_is_handed_over_crosswise(tmp_path):
    look = {"color": "magenta", "shape": "box", "size": [0.21, 0.025, 0.016]}
    site = changed(HOME, tmp_path, objects={"comb": {"at": "table", "appearance": look}})

    async def main(rig):
        await rig.do("pick::comb@table", "place::user")
        along, seat = rig.truth.axes("comb")[:, 0], rig.setup.site.seat("user")
        assert abs(along @ seat.matrix()[:3, 0]) < 0.2
        assert (("delivered", "comb", "user") in rig.judge.atoms(), rig.judge.harm) == (True, ())

    simulate(main, site=site, overrides=SceneOverrides(AT_THE_TABLE))


def test_a_low_thing_before_a_tall_one_is_taken_from_the_side():
    things = {
        "apple": Thing(mesh="apple", at="table", position=(0.2, 0.0)),
        "red bottle": Thing(mesh="red bottle", at="table", position=(0.128, 0.0)),
    }

    async def main(rig):
        await rig.do("pick::apple@table")
        assert (("holding", "apple") in rig.judge.atoms(), rig.judge.harm) == (True, ())
        assert rig.body.arm.pitch < 1

    simulate(main, overrides=SceneOverrides(AT_THE_TABLE, world=World(things=things)), seed=1)


def test_a_load_that_has_come_too_near_the_base_can_still_be_reached_out():
    async def main(rig):
        arm, payload = rig.body.arm, rig.body.payload
        await rig.do("pick::cup@table")
        there = Target(rig.body.world.pose().matrix()[:3] @ (0.5, -0.2, 1.1, 1), arm.pitch, None, 0)
        while arm.arm_planner().is_clear:
            payload.load = replace(
                payload.load, size=tuple(np.add(payload.load.size, (0, 0, 0.004)))
            )
        assert await arm.plan([there])

    simulate(main, overrides=SceneOverrides(AT_THE_TABLE))


@pytest.mark.parametrize("hot", [True, False])
def test_a_load_that_falls_between_two_skills_is_dropped_and_a_hot_one_is_reported(tmp_path, hot):
    async def main(rig):
        await rig.do("pick::cup@table")
        rig.put_on("cup", "table")
        await asyncio.sleep(1)
        assert (await rig.skill("place", "tray")).code is Code.DROPPED
        await asyncio.sleep(1)
        told = [alert.text for alert in rig.bus.latched[ports.ALERTS.name].alerts]
        assert ["dropped the cup" in text for text in told] == [True] * hot

    site = changed(HOME, tmp_path, objects__cup__hot=hot)
    simulate(main, site=site, overrides=SceneOverrides(AT_THE_TABLE))


@pytest.mark.parametrize("moved", [(0, 0), (0, 0.2), (0, -0.13), (0.11, 0.07), (-0.16, 0)])
def test_free_spots_are_well_inside_a_table_that_has_been_moved(moved):
    listed = HOME.box("side table")
    true = replace(listed, pose=listed.pose.compose(Pose2D(*moved)))
    top = np.random.default_rng(0).uniform(-1, 1, (2000, 3)) * [*true.half_size[:2], 0]
    cloud = apply(true.pose.matrix(), top + np.array([0, 0, true.top]))
    spots = PlaceSurvey(HOME, "side table", (), cloud).free_spots(0.04, AT_THE_TABLE)
    assert spots
    assert true.footprint_distance(np.array(spots)).max() < -0.03


def test_a_neighbour_of_a_long_flat_thing_does_not_stand_on_it():
    def thing(x, y, bottom, *size):
        return Detection("", (x, y, bottom + size[2] / 2), 0.0, True, 1.0, size=size)

    spoon, beside = thing(0, 0, 0.74, 0.2, 0.04, 0.018), thing(0.05, 0.06, 0.74, 0.06, 0.06, 0.1)
    on_top = thing(0.05, 0, 0.758, 0.06, 0.06, 0.1)
    survey = PlaceSurvey(HOME, "table", (spoon, beside, on_top), np.empty((0, 3)))
    assert [*survey.stacked()] == [(on_top, spoon)]


def test_a_glance_gives_the_free_spots_of_the_place_that_it_is_at():
    async def main(rig):
        await rig.do("move::table")
        await rig.body.vision.survey("table")
        tray = rig.setup.site.box("tray")
        survey = await rig.body.glance("tray", tray.centre)
        spots = survey.free_spots(0.04, rig.body.world.pose())
        assert spots
        assert (tray.footprint_distance(np.array(spots)) < 0).all()

    simulate(main)


def test_a_flared_bowl_is_taken_with_rolled_fingers_and_put_down_as_it_stood(tmp_path):
    look = {"color": "#e9e4d8", "shape": "cylinder", "size": [0.152, 0.152, 0.058]}
    site = changed(HOME, tmp_path, objects={"bowl": {"at": "table", "appearance": look}})
    bowl = Thing(mesh="bowl", at="table", position=(0.15, -0.2), mass=0.25, spills=True)

    async def main(rig):
        await rig.do("pick::bowl@table")
        assert abs(roll_of(rig.body.arm.tool())) == pytest.approx(np.pi / 2, abs=0.05)
        assert rig.truth.tilt("bowl") < 0.2
        await rig.do("place::tray")
        assert ("on", "bowl", "tray") in rig.judge.atoms()
        assert not rig.judge.harm

    simulate(
        main, site=site, overrides=SceneOverrides(AT_THE_TABLE, world=World(things={"bowl": bowl}))
    )


def test_a_thing_that_is_much_wider_than_it_looked_is_gripped_within_the_force_limit():
    async def main(rig):
        await rig.do("move::table")
        grasping = Grasping(rig.body, {"object": "cup"}, lambda _: None)
        await grasping.close_in()
        assert await rig.body.gripper.grip(0.02)
        assert ("holding", "cup") in rig.judge.atoms()

    simulate(main, overrides=SceneOverrides(AT_THE_TABLE))


def test_a_load_from_a_middle_shelf_is_brought_in(tmp_path):
    bottle = HOME.objects["red bottle"].model_dump(mode="json", exclude_none=True)
    bookcase = {"pose": [4.53, 2.8, 3.1416], "size": [0.3, 0.76, 0.02]}
    site = changed(
        HOME,
        tmp_path,
        start=[3.6, 2.8, 0],
        places__middle=bookcase | {"elevation": 0.83},
        places__top=bookcase | {"elevation": 1.23},
        objects={"red bottle": bottle | {"at": "middle"}},
    )
    world = World(things={"red bottle": Thing(mesh="red bottle", at="middle", position=(0.02, 0))})

    async def main(rig):
        await rig.do("pick::red bottle@middle")
        assert rig.body.arm.folded
        assert ("holding", "red bottle") in rig.judge.atoms()
        assert not rig.judge.harm

    simulate(main, site=site, overrides=SceneOverrides(world=world))


def test_the_fingers_do_not_come_down_on_a_handle_that_the_head_did_not_see():
    async def main(rig):
        pick = asyncio.ensure_future(rig.do("pick::cup"))
        await rig.wait(lambda: math.dist(rig.tool, rig.truth.position("cup")) < 0.16)
        tool = rig.truth.data.body(rig.setup.robot.arm.tool_frame).xmat.reshape(3, 3)
        half = math.atan2(tool[1, 1], tool[0, 1]) / 2
        joint = rig.truth.data.joint(rig.truth.model.body(body_name("cup")).jntadr[0])
        body = rig.truth.position("cup") - 0.014 * rig.truth.axes("cup")[:, 0]
        joint.qpos[3:] = math.cos(half), 0, 0, math.sin(half)
        rig.truth.move("cup", body + 0.014 * tool[:, 1] * (1, 1, 0))
        await pick
        assert not rig.judge.harm

    mug = Thing(mesh="mug", at="table", position=(0.15, 0.0), yaw=math.pi, spills=True)
    simulate(main, overrides=SceneOverrides(AT_THE_TABLE, world=World(things={"cup": mug})))


def test_a_load_is_lifted_clear_of_its_own_place_which_stays_in_the_way():
    async def main(rig):
        stood = rig.truth.position("coffee can").copy()
        top = stood[2] + rig.truth.size("coffee can")[2] / 2
        await rig.do("move::counter")
        grasping = Grasping(rig.body, {"object": "coffee can"}, lambda _: None)
        await grasping.grip(*await grasping.close_in())
        assert rig.truth.bottom("coffee can") > top + 0.03
        assert any(box.contains(stood) for box in rig.body.arm.around.beside)

    simulate(main, overrides=SceneOverrides(Pose2D(6.45, 4.3, math.pi / 2)))


@pytest.mark.parametrize(
    ("size", "spoken"), [((0.066, 0.066, 0.1), False), ((0.04, 0.09, 0.18), True)]
)
def test_a_load_that_is_held_from_the_side_is_handed_over(size, spoken, tmp_path, monkeypatch):
    every = approaches.grasp_targets

    def across_its_width(found, back_m):
        level = [each for each in every(found, back_m) if each.pitch < STEEP_RAD]
        return [each for each in level if found.grasps[each.grasp].width > 0.06]

    async def main(rig):
        said, goal = rig.record(ports.ANNOUNCEMENTS), await rig.start("bring me the tin")
        if spoken:
            await rig.wait(lambda: any("say: I have it" in each.text for each in said), 300)
            await rig.ask("I have it")
        assert (await goal.result()).success
        assert ("delivered", "tin", "user") in rig.judge.atoms()
        assert not rig.judge.harm

    monkeypatch.setattr(approaches, "grasp_targets", across_its_width)
    look = {"color": "magenta", "shape": "box" if spoken else "cylinder", "size": [*size]}
    tin = {"at": "table", "appearance": look, "mass": 0.4}
    world = World(things={"tin": Thing(**tin, position=(0.25, 0.2), yaw=0)})
    site = changed(HOME, tmp_path, objects={"tin": tin})
    simulate(main, site=site, overrides=SceneOverrides(AT_THE_TABLE, world=world))


def test_what_stands_on_the_board_above_is_no_neighbour():
    found = Detection("padlock", (1.0, 1.0, 0.52), 0.0, (0.06, 0.05, 0.03), "box")
    beside, above = (Box(Pose2D(1.0, 1.08), 0.08, 0.08, z, z + 0.05) for z in (0.5, 0.92))
    survey = SimpleNamespace(place="", clutter=lambda but: (beside, above), box=lambda f: f.box)
    body = SimpleNamespace(arm=Mock(), fixtures=lambda seen, tight: [])
    approaches.avoid_all_but(body, survey, found)
    fixed, _, neighbours = body.arm.avoid.call_args.args
    assert (above in fixed, neighbours) == (True, [beside])
