"""The drivers, the sensors and the judge, with no monitor in between."""

import asyncio

import numpy as np
import pytest

from kcare_core.comms import ports
from kcare_core.comms.bus import next_on
from kcare_core.comms.signals import Trajectory, Velocity
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import wrap
from kcare_core.world.sensors import SensorState
from kcare_sim.hardware.optics import SEEN
from kcare_sim.scene.build import build_scene
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.scene.parts import body_name
from kcare_sim.scene.ray_casting import RayCamera
from kcare_sim.simulator import AT_ONCE_S
from kcare_sim.world import file
from support.lockstep import HOME, KAAIR, simulate

ALONE = ["simulator"]


async def drive(rig, linear, angular, seconds):
    publisher = rig.bus.publisher(ports.HARDWARE_VELOCITY)
    for _ in range(round(seconds / 0.05)):
        publisher.publish(Velocity(rig.bus.now(), linear, angular))
        await asyncio.sleep(0.05)


async def face(rig, point):
    while (
        abs(error := wrap(np.arctan2(*np.subtract(point, rig.pose[:2])[::-1]) - rig.pose.yaw))
        > 0.02
    ):
        await drive(rig, 0, float(np.clip(2 * error, -1, 1)), 0.05)


def test_the_pose_goes_on_after_the_clock_is_set_back():
    async def main(rig):
        await asyncio.sleep(1)
        asyncio.get_running_loop().skip(-0.5)
        rig.sim._run_until(rig.bus.now())
        rig.sim._sensors.read_base(rig.sim._stamp)
        assert (await next_on(rig.bus, ports.POSE)).pose.distance(rig.pose) < 0.03

    simulate(main, ALONE)


def test_a_stall_is_made_up_one_piece_at_a_time_so_that_waiting_commands_are_read():
    async def main(rig):
        await asyncio.sleep(1)
        loop, stalled = asyncio.get_running_loop(), rig.sim._advance()
        for seconds in (0.3, 0.02):
            loop.skip(seconds)
            reached = [rig.sim._advance() for _ in range(5)]
        assert reached == pytest.approx([stalled + AT_ONCE_S] * 5, abs=0.003)
        await asyncio.sleep(0.3)
        assert rig.sim._advance() == pytest.approx(rig.bus.now(), abs=0.003)

    simulate(main, ALONE)


def test_the_base_stops_when_its_commands_go_stale():
    async def main(rig):
        await drive(rig, 0, 0.5, 1)
        assert rig.speed() > 0.9
        await asyncio.sleep(KAAIR.base.command_timeout_s + 0.3)
        assert rig.speed() < 0.02

    simulate(main, ALONE)


def test_the_joints_follow_a_trajectory_and_hold_its_end():
    async def main(rig):
        names, goal = KAAIR.group("head"), np.array([0.5, 0.3])
        points = np.array([rig.joints("head"), goal])
        trajectory = Trajectory(rig.bus.now(), names, np.array([0, 1.0]), points, 0 * points)
        rig.bus.publisher(ports.HARDWARE_TRAJECTORY).publish(trajectory)
        await asyncio.sleep(0.5)
        assert rig.joints("head") == pytest.approx(goal / 2, abs=0.02)
        await asyncio.sleep(3)
        assert rig.joints("head") == pytest.approx(goal, abs=1e-3)

    simulate(main, ALONE)


def test_the_pose_estimate_is_near_the_truth_and_is_not_the_truth():
    async def main(rig):
        world = SensorState(rig.bus)
        await world.ready()
        assert 1e-4 < world.pose().distance(rig.pose) < 0.05

    simulate(main, ALONE)


def test_furniture_stands_a_little_away_from_where_the_site_says():
    boxes = build_scene(Setup(Settings(seed=4))).boxes
    assert all(
        0.009 < boxes[name].pose.distance(box.pose) < 0.021 for name, box in HOME.boxes().items()
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_home_starts_as_its_site_says_and_stays_so(seed):
    async def main(rig):
        await asyncio.sleep(5)
        places = {atom[1]: atom[2] for atom in rig.judge.atoms() if atom[0] in ("on", "in")}
        unlisted = {"banana": "table", "orange": "table", "remote control": "shelf"}
        assert places == {name: item.at for name, item in HOME.objects.items()} | unlisted
        assert ("closed", "drawer") in rig.judge.atoms()
        assert rig.judge.harm == ()

    simulate(main, ALONE, seed=seed)


@pytest.mark.parametrize(("target", "harm"), [("shelf", "hit shelf"), ("user", "touched user")])
def test_the_judge_sees_the_base_run_into_things(target, harm):
    async def main(rig):
        await face(rig, HOME.box(target).pose[:2])
        await drive(rig, 0.4, 0, 8)
        assert any(harm in line for line in rig.judge.harm)

    simulate(main, ALONE)


def test_the_judge_sees_a_drop_but_not_one_into_a_bin():
    async def main(rig):
        rig.truth.move("apple", (*HOME.box("trash can").pose[:2], 0.5))
        rig.truth.move("towel", (2, 2, 0.5))
        await asyncio.sleep(2)
        assert ("in", "apple", "trash can") in rig.judge.atoms()
        assert [a for a in rig.judge.atoms() if "towel" in a] == [("on", "towel", "floor")]
        assert rig.judge.harm == ("towel dropped",)

    simulate(main, ALONE)


def test_the_judge_sees_a_cup_knocked_over():
    async def main(rig):
        rig.truth.move("cup", rig.truth.position("cup") + np.array([0, 0, 0.002]))
        dof = rig.truth.model.body("site/cup").dofadr[0]
        rig.truth.data.qvel[dof + 3] = 25
        await asyncio.sleep(1)
        assert {"cup spilled", "cup toppled"} <= set(rig.judge.harm)

    simulate(main, ALONE)


def test_an_object_on_the_tray_is_not_on_the_table():
    async def main(rig):
        rig.put_on("apple", "tray", ahead=0)
        await asyncio.sleep(1)
        assert [atom for atom in rig.judge.atoms() if "apple" in atom] == [("on", "apple", "tray")]

    simulate(main, ALONE)


def test_a_frame_with_its_flat_tiles_filled_in_is_the_frame_with_every_ray_cast():
    scene, camera = build_scene(Setup(Settings())), KAAIR.cameras.head
    lens = RayCamera(scene.model, camera.width, camera.height, camera.horizontal_fov, SEEN)
    eye = HOME.box("table").centre + np.array([0, -1.2, 1.1])
    axes = np.array([(1, 0, 0), (0, -0.6, 0.8), (0, -0.8, -0.6)])
    quick, full = lens.render(scene.data, eye, axes)[1], lens.depth(scene.data, eye, axes, 30)
    assert np.ptp(full[np.isfinite(full)]) > 1
    assert np.isclose(quick, full, atol=1e-4).mean() > 0.9995


def test_rays_lose_no_square_of_a_label():
    look = {"color": "red", "shape": "cylinder", "size": (0.05, 0.05, 0.08)}
    world = file.World(things={"pills": file.Thing(appearance=look, at="table", label="pills")})
    scene = build_scene(Setup(Settings()), SceneOverrides(world=world))
    lens, down = RayCamera(scene.model, 160, 120, 0.25, SEEN), np.diag([1.0, -1, -1])
    eye = scene.data.body(body_name("pills")).xpos + np.array([0, 0, 0.28])
    assert np.allclose(
        lens.render(scene.data, eye, down)[1], lens.depth(scene.data, eye, down, 30), atol=1e-4
    )


def test_commands_that_waited_out_a_stall_do_not_jerk_the_arm():
    async def main(rig):
        publisher, name = rig.bus.publisher(ports.HARDWARE_TRAJECTORY), KAAIR.arm.joints[1]
        joint, began, speeds = rig.truth.data.joint(name), rig.bus.now(), []
        start, watch = joint.qpos[0], rig.judge.watch

        def send(stamp):
            way = start + 0.3 * (stamp - began + (times := np.array([0, 0.3])))
            publisher.publish(Trajectory(stamp, (name,), times, way[:, None], np.full((2, 1), 0.3)))

        for _ in range(20):
            send(rig.bus.now())
            await asyncio.sleep(0.05)
        rig.judge.watch = lambda touching: (speeds.append(joint.qvel[0]), watch(touching))
        stalled = rig.bus.now()
        asyncio.get_running_loop()._clock.now += 0.3
        for step in range(6):
            send(stalled + 0.05 * step)
        await asyncio.sleep(0.1)
        assert (min(speeds), max(speeds)) == pytest.approx((0.3, 0.3), abs=0.02)

    simulate(main, ALONE)


def test_a_trajectory_that_comes_late_is_joined_and_not_jumped_to():
    async def main(rig):
        joint, speeds = rig.truth.data.joint(name := KAAIR.arm.joints[1]), []
        way, watch = joint.qpos[0] + np.array([[0], [0.02]]), rig.judge.watch
        rig.judge.watch = lambda touching: (speeds.append(joint.qvel[0]), watch(touching))
        late = Trajectory(rig.bus.now() - 0.2, (name,), np.array([0, 0.2]), way, 0 * way)
        rig.bus.publisher(ports.HARDWARE_TRAJECTORY).publish(late)
        await asyncio.sleep(0.5)
        assert (max(speeds) < 0.17, joint.qpos[0]) == (True, pytest.approx(way[1, 0], abs=1e-3))

    simulate(main, ALONE)
