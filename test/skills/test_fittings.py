"""Drawers, doors, switches and spills, judged by simulator truth."""

import math

import numpy as np
import pytest

from kcare_core.codes import Code
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.scene.parts import body_name
from support.lockstep import HOME, changed, few, simulate

AT_DRAWER = SceneOverrides(Pose2D(3.75, 4.1, math.pi / 2))
AT_COUNTER = SceneOverrides(Pose2D(6.45, 4.4, math.pi / 2))
AT_SHELF = SceneOverrides(Pose2D(1.0, 2.4, math.pi))
CABINET = {"kind": "cabinet", "pose": [0.22, 2.4, 0], "size": [0.38, 0.5, 1.3], "inside": 0.6}
LAMP = {"kind": "switch", "pose": [0.025, 3.3, 0], "size": [0.05, 0.08, 0.08], "elevation": 1.0}


def jam(rig, name):
    joint = rig.truth.model.joint(body_name(name))
    joint.range = rig.truth.data.joint(joint.id).qpos + np.array([-1e-4, 1e-4])
    joint.solref, joint.solimp[:2] = (0.004, 1), 0.999


@pytest.mark.parametrize("robot", few(["kaair", "kaair6"]))
@pytest.mark.slow
def test_the_pill_box_is_delivered_and_the_drawer_closed(robot):
    async def main(rig):
        result = await rig.ask("bring me the pill box")
        assert result.success, result.message
        assert result.goals == (("delivered", "pill box", "user"),)
        assert {("delivered", "pill box", "user"), ("closed", "drawer")} <= {*rig.judge.atoms()}
        assert rig.judge.harm == ()

    simulate(main, overrides=AT_DRAWER, robot=robot)


@pytest.mark.slow
def test_a_drawer_opens_takes_a_thing_back_and_says_when_it_will_not_close():
    async def main(rig):
        assert (await rig.skill("find", "pill box@drawer")).code is Code.PRECONDITION
        await rig.do("open_drawer")
        assert ("open", "drawer") in rig.judge.atoms()
        await rig.do("pick::pill box@drawer")
        assert (await rig.skill("close_drawer")).code is Code.PRECONDITION
        await rig.do("place::drawer")
        jam(rig, "drawer")
        assert (await rig.skill("close_drawer")).code is Code.BLOCKED
        assert {("open", "drawer"), ("in", "pill box", "drawer")} <= {*rig.judge.atoms()}
        assert rig.judge.harm == ()

    simulate(main, overrides=AT_DRAWER)


@pytest.mark.parametrize("out_m", [0.05, 0.15])
@pytest.mark.slow
def test_a_handle_that_a_cancel_left_gripped_is_let_go_before_the_robot_drives(out_m):
    async def main(rig):
        goal = await rig.start("open the drawer")
        await rig.wait(lambda: rig.truth.data.joint(body_name("drawer")).qpos[0] > out_m)
        goal.cancel()
        assert (await goal.result()).code is Code.CANCELLED
        await rig.do("moveb::3.4,3.7,180")
        assert out_m < rig.truth.data.joint(body_name("drawer")).qpos[0] < out_m + 0.05
        assert rig.judge.harm == ()

    simulate(main, overrides=AT_DRAWER)


@pytest.mark.slow
def test_a_locked_drawer_is_let_go_of():
    async def main(rig):
        jam(rig, "drawer")
        assert (await rig.skill("open_drawer", "drawer")).code is Code.BLOCKED
        assert ("closed", "drawer") in rig.judge.atoms()
        assert rig.body.arm.folded
        assert rig.judge.harm == ()

    simulate(main, overrides=AT_DRAWER)


@pytest.mark.slow
def test_a_cabinet_is_opened_for_a_bottle_and_closed_again(tmp_path):
    site = changed(HOME, tmp_path, places__shelf=CABINET, objects__blue_bottle=None)

    async def main(rig):
        result = await rig.ask("put the red bottle on the table")
        assert result.success, result.message
        assert {("on", "red bottle", "table"), ("closed", "shelf")} <= {*rig.judge.atoms()}
        assert rig.judge.harm == ()

    simulate(main, overrides=AT_SHELF, site=site)


@pytest.mark.slow
def test_a_switch_is_turned_on_and_off_and_a_stuck_one_is_no_success(tmp_path):
    async def main(rig):
        assert ("switched_off", "lamp") in rig.judge.atoms()
        assert (await rig.ask("turn on the lamp")).message == "The lamp is switched on."
        assert ("switched_on", "lamp") in rig.judge.atoms()
        await rig.do("turn_off::lamp")
        assert ("switched_off", "lamp") in rig.judge.atoms()
        jam(rig, "lamp")
        assert not (await rig.skill("turn_on", "lamp")).success
        assert rig.judge.harm == ()

    simulate(main, overrides=AT_SHELF, site=changed(HOME, tmp_path, places__lamp=LAMP))


@pytest.mark.slow
def test_a_spill_is_wiped_up_and_the_towel_put_back():
    async def main(rig):
        assert (await rig.skill("wipe", "apple>>spill")).code is Code.PRECONDITION
        assert rig.sim.spill.drops
        result = await rig.ask("wipe the counter")
        assert result.success, result.message
        assert {("wiped", "counter"), ("on", "towel", "counter")} <= {*rig.judge.atoms()}
        assert (rig.sim.spill.drops, rig.judge.harm) == ([], ())

    simulate(main, overrides=AT_COUNTER)
