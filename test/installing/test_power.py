"""The battery, the dock, and what the robot does unasked."""

import asyncio
import math

import numpy as np
import pytest
from sensor_msgs.msg import BatteryState

from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from kcare_core.ros.standard import from_charge
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.body.stances import Stances
from kcare_skills.navigation.route import plan_route
from support.lockstep import HOME, KAAIR, changed, simulate

DOCK = Pose2D(0.55, 3.5, math.pi)


def powered(main, folder, start, dock=DOCK, **battery):
    site = changed(HOME, folder, **({"dock": [*dock]} if dock else {}))
    robot = changed(KAAIR, folder, battery={"working_minutes": 60} | battery)
    simulate(main, site=site, robot=robot, overrides=SceneOverrides(start))


def test_what_the_charge_cannot_finish_is_refused_before_anything_moves(tmp_path):
    async def main(rig):
        sent, rig.sim.battery.share = rig.record(ports.HARDWARE_VELOCITY), 0.17
        await asyncio.sleep(0.6)
        result = await rig.ask("bring me the apple")
        assert (result.code, "the battery has 17.0%" in result.message) == (Code.LOW_BATTERY, True)
        assert not any(each.linear or each.angular for each in sent)
        await rig.start("go to the table")
        await rig.wait(lambda: any(each.linear or each.angular for each in sent), 5)

    powered(main, tmp_path, Pose2D(2.2, 2.9, 2.0))


def test_a_battery_that_is_silent_is_not_taken_for_full(tmp_path):
    async def main(rig):
        rig.sim.faults.sensors["battery_state"] = "silent"
        asyncio.get_running_loop().skip(40)
        await asyncio.sleep(1)
        result = await rig.ask("go to the table")
        assert (result.code, "battery_state" in result.message) == (Code.HW_FAULT, True)

    powered(main, tmp_path, Pose2D(2.2, 2.9, 2.0))


def test_a_low_robot_docks_finds_itself_there_and_backs_off_for_a_request(tmp_path):
    async def main(rig):
        said, battery = rig.record(ports.ANNOUNCEMENTS), rig.sim.battery
        battery.share = 0.29
        asyncio.get_running_loop().skip(10)
        await rig.wait(lambda: battery.docked and not rig.safety.authorities)
        assert [each.text for each in said] == ["My battery is low. I am going to charge."]
        rig.sim.faults.pose_error = Pose2D(-1.5, 0.5, 1.0)
        await rig.wait(lambda: rig.safety.lost, 5)
        await rig.wait(lambda: not rig.safety.lost, 15)
        battery.share = 0.9
        await rig.start("go to the counter")
        await rig.wait(lambda: abs(rig.pose.yaw) < math.pi - 0.15, 30)
        assert (rig.pose.distance(DOCK) > 0.35, rig.judge.harm) == (True, ())

    powered(main, tmp_path, DOCK.compose(Pose2D(-0.7, 0.1, 0.2)))


def test_a_request_takes_over_from_docking(tmp_path):
    async def main(rig):
        await rig.wait(lambda: any(each.resource == "base" for each in rig.safety.authorities))
        assert (await rig.ask("where is the cup?")).success

    powered(main, tmp_path, Pose2D(3, 2.6, 0), idle_minutes=0.01)


@pytest.mark.slow
def test_a_load_is_put_down_and_a_dead_dock_is_told_of_and_left(tmp_path):
    async def main(rig):
        said, rig.sim.battery.mains = rig.record(ports.ANNOUNCEMENTS), False
        (await rig.ask("pick up the cup")).check()
        spots = Stances(rig.setup).parking(rig.pose)
        await rig.wait(lambda: any("I cannot charge" in each.text for each in said), 400)
        await rig.wait(lambda: min(map(rig.pose.distance, spots)) < 0.1 and rig.speed() < 0.01)
        assert (("on", "cup", "table") in rig.judge.atoms(), rig.judge.harm) == (True, ())
        assert rig.nodes["agent"].beliefs.objects["cup"].place == "table"

    powered(main, tmp_path, Pose2D(1.7, 3.5, 1.57), idle_minutes=0.05)


def test_parking_spots_are_clear_of_the_ways_and_of_private_rooms(tmp_path):
    setup, start = Setup(Settings()), HOME.start
    first, *_ = (stances := Stances(setup)).parking(start)
    for place in HOME.places:
        ends = (np.array(stances.facing(name, start)[0][:2]) for name in ("user", place))
        way = plan_route(stances.floor, KAAIR.base.radius, np.empty((0, 2)), *ends)
        assert np.linalg.norm(way - first[:2], axis=1).min() > 2 * KAAIR.base.radius
    around = (np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) + first[:2]).tolist()
    site = changed(HOME, tmp_path, rooms={"study": {"corners": around, "private": True}})
    assert min(map(first.distance, Stances(Setup(Settings(site=site))).parking(start))) >= 1


def test_a_driver_that_gives_no_percentage_is_read_by_its_charge():
    state = BatteryState(percentage=math.nan, charge=5.0, capacity=20.0, power_supply_status=4)
    assert (from_charge(state).share, from_charge(state).docked) == (0.25, True)
