"""The monitor on what real machines give: stepping clocks, wide images, and drivers' own values."""

import asyncio
import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from safety_monitor.monotonic_bus import shifted
from support.lockstep import KAAIR, changed, simulate

ALONE = ["safety_monitor"]
START = Pose2D(2.0, 2.6, 0)
HEAD = KAAIR.cameras.head


def alone(main, **settings):
    return simulate(main, ALONE, overrides=SceneOverrides(START), **settings)


def step_clock(rig, by_s):
    now = rig.bus.now
    rig.bus.now = lambda: now() + by_s


def spoil_scans(rig, change):
    scans = rig.sim._scanner._scan
    publish = scans.publish
    scans.publish = lambda scan: publish(change(scan))


async def driven(rig, seconds=1.5):
    start = rig.pose
    await rig.drive(0.5, 0, seconds)
    return rig.pose.distance(start)


@pytest.mark.parametrize("step_s", [-2.0, -600.0, 3.0])
def test_an_echo_after_a_step_of_the_clock_stops_the_base(step_s):
    async def main(rig):
        await rig.look_at_floor()
        step_clock(rig, step_s)
        await rig.drive(0, 0, 1.2)
        assert rig.safety.stamp == approx(rig.bus.now(), abs=1.2)
        assert await driven(rig, 0.8) > 0.04
        await rig.drive(0, 0, 0.5)
        before_it = np.abs(np.arange(360) - 180) < 10
        spoil_scans(rig, lambda s: replace(s, ranges=np.where(before_it, 0.32, s.ranges)))
        await rig.drive(0, 0, 0.3)
        assert await driven(rig, 0.5) < 0.01

    alone(main)


def test_a_sensor_that_falls_silent_as_the_clock_steps_back_is_missed():
    async def main(rig):
        step_clock(rig, -600)
        rig.sim.faults.sensors["scan"] = "silent"
        await asyncio.sleep(1)
        assert rig.safety.warnings == ("scan is silent",)
        assert await driven(rig) < 0.01

    alone(main)


@pytest.mark.parametrize(("lead_s", "turned"), [(0.06, 0.02), (0.25, 0.02), (0.4, 0.0)])
def test_a_command_that_is_a_little_ahead_of_the_clock_waits_for_it(lead_s, turned):
    async def main(rig):
        grant = await rig.bus.call(ports.ACQUIRE, m.LeaseRequest("head", "a test", 0))
        points = rig.joints("head") + np.array([(0, 0), (0.02, 0)])
        way = KAAIR.group("head"), np.array([0, 0.3]), points, 0 * points
        command = m.JointCommand(grant.token, Trajectory(rig.bus.now() + lead_s, *way))
        rig.bus.publisher(ports.JOINT_COMMAND).publish(command)
        await asyncio.sleep(0.7)
        assert rig.joints("head")[0] - points[0, 0] == approx(turned, abs=0.003)
        assert any("future" in each.reason for each in rig.safety.revocations) == (not turned)

    alone(main)


def test_every_stamp_of_a_message_is_moved_but_for_one_that_means_now():
    state = m.SafetyState(5.0, False, revocations=(m.Revocation(4.0, "arm", 7, "", ""),), started=1)
    moved = shifted(state, 10)
    assert (moved.stamp, moved.started, moved.revocations[0].stamp) == (15, 11, 14)
    assert (shifted(moved, -10), shifted(replace(state, stamp=0), 10).stamp) == (state, 0)


@pytest.mark.parametrize("no_echo", [0.0, math.nan, math.inf])
def test_a_short_lidar_works_whatever_it_writes_for_no_echo(no_echo):
    def short(scan):
        return replace(scan, range_max=3.0, ranges=np.where(scan.ranges > 3, no_echo, scan.ranges))

    async def main(rig):
        spoil_scans(rig, short)
        await rig.drive(0.02, 0, 1.5)
        assert await driven(rig) > 0.1
        assert not rig.nodes["safety_monitor"].senses.situation(rig.bus.now()).echoless

    alone(main)


@pytest.mark.parametrize(("degrees", "furthest_m"), [(335, 0.01), (90, 0.17)])
def test_infinity_where_a_wall_is_due_is_not_free(degrees, furthest_m):
    async def main(rig):
        lost = np.abs(np.arange(360) - 180) < degrees / 2
        spoil_scans(rig, lambda s: replace(s, ranges=np.where(lost, np.inf, s.ranges)))
        await rig.drive(0, 0.02, 1.5)
        assert await driven(rig) < furthest_m

    alone(main)


def test_a_robot_with_a_wide_camera_sees_no_phantom_people(tmp_path):
    async def main(rig):
        await rig.drive(0.02, 0, 2)
        seen = rig.nodes["safety_monitor"].senses.situation(rig.bus.now())
        ahead = np.vstack([seen.obstacles, seen.people.points])
        assert (rig.safety.warnings, (np.abs(ahead[:, :2]).max(axis=1) < 1).sum()) == ((), 0)

    wide = {"cameras__head__height": 180, "cameras__head__coarse_depth__topic": HEAD.depth_topic}
    alone(main, robot=changed(KAAIR, tmp_path, **wide))


def test_a_button_that_falls_silent_holds_the_robot_until_it_is_back():
    async def main(rig):
        await asyncio.sleep(5)
        rig.sim.faults.sensors["stop_button"] = "silent"
        await asyncio.sleep(2)
        assert rig.safety.warnings == ("the stop button is silent on stop_button",)
        assert await driven(rig, 1) < 0.01
        rig.sim.faults.sensors.clear()
        await asyncio.sleep(1)
        assert await driven(rig, 1) > 0.04

    alone(main)


@pytest.mark.parametrize(("yaw", "speed"), [(-1.77, -0.1), (1.35, 0.1)], ids=["back", "ahead"])
def test_with_no_map_a_corner_of_the_base_stops_short_of_a_slanting_wall(yaw, speed):
    async def main(rig):
        await rig.drive(speed, 0, 22)
        assert rig.pose.y > 5.2
        assert rig.judge.harm == ()

    start = SceneOverrides(Pose2D(3.0, 5.05, yaw))
    simulate(main, ["safety_monitor"], overrides=start, mode="tour")
