"""The bundled localiser, on drawn scans and on the simulated robot."""

import asyncio
import math

import numpy as np
import pytest

from kcare.commissioning.locating import locate
from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.comms.bus import next_on
from kcare_core.config.grid import save_grid
from kcare_core.geometry import Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.world.file import World
from kcare_skills.mapping.localizer import Localizer
from support.lockstep import simulate
from support.scans import drive, plan, scan_at

BLOCKS = [(3.9, 0, 4, 3), (0, 4, 1.5, 5), (6.5, 0, 8, 0.6), (5.5, 4.6, 6, 5)]
FLAT, BARE = plan(8, 5, *BLOCKS), plan(6, 4)
DRIVING = {"only": ["safety_monitor", "navigator"], "localization": "bundled"}


def test_the_pose_holds_among_things_that_are_not_on_the_map():
    cluttered = plan(8, 5, *BLOCKS, (0, 0, 0.5, 2), (2, 4.5, 4, 5), (7.5, 1, 8, 4))
    localizer, rng = Localizer(FLAT), np.random.default_rng(0)
    localizer.place(Pose2D(1.3, 0.8, 0.3), Pose2D())
    for pose, odometry in drive([(1, 1), (3, 1), (3, 3.8), (7, 3.5), (5, 1)]):
        localizer.track(scan_at(cluttered, pose, rng), odometry)
        assert localizer.pose_at(odometry).distance(pose) < 0.04


@pytest.mark.parametrize("seed", range(4))
def test_one_scan_finds_the_robot_anywhere(seed):
    rng = np.random.default_rng(seed)
    pose = Pose2D(rng.choice([2, 6]) + rng.uniform(-1, 1), rng.uniform(1, 3.5), rng.uniform(-3, 3))
    [found] = Localizer(FLAT).find(scan_at(FLAT, pose, rng))
    assert found == pytest.approx(pose, abs=0.03)


def test_a_symmetric_room_gives_two_poses_unless_a_hint_decides():
    scan = scan_at(BARE, pose := Pose2D(1.5, 1.0, 0.5), np.random.default_rng(0))
    assert len(Localizer(BARE).find(scan)) == 2
    [found] = Localizer(BARE).find(scan, [Pose2D(1.6, 1.0, 0.55)])
    assert found == pytest.approx(pose, abs=0.03)


def test_a_scan_of_another_home_gives_no_pose():
    scan = scan_at(plan(3, 12, (1, 5, 2, 5.5)), Pose2D(1.5, 3), np.random.default_rng(0))
    assert Localizer(FLAT).find(scan) == []


async def error(rig):
    return (await next_on(rig.bus, ports.POSE, 10)).pose.distance(rig.pose)


def test_the_robot_finds_itself_drives_and_finds_itself_again_after_being_carried():
    async def main(rig):
        for goal, carried in ((Pose2D(6.4, 4, 1), Pose2D(5.4, 1.4, -2)), (Pose2D(5.6, 2), None)):
            await rig.wait(lambda: not (rig.nodes["localizer"].doubt or rig.safety.warnings), 10)
            assert await error(rig) < 0.05
            assert (await rig.client.navigate(goal)).success
            assert rig.pose.distance(goal) < 0.06
            if carried:
                rig.truth.carry_robot(carried)
                await rig.wait(lambda: rig.safety.lost, 2)
                await rig.wait(lambda: not rig.safety.lost, 10)
        assert rig.judge.harm == ()

    simulate(main, overrides=SceneOverrides(world=World(odometry_error=0.05)), **DRIVING)


def test_wheels_that_slip_throw_the_odometry_off_and_not_the_pose():
    async def main(rig):
        await rig.wait(lambda: not (rig.nodes["localizer"].doubt or rig.safety.warnings), 10)
        start, odometry = rig.pose, rig.record(ports.ODOMETRY)
        assert (await rig.client.navigate(Pose2D(6.4, 4, 1))).success
        by_wheels = start.compose(odometry[0].pose.inverse().compose(odometry[-1].pose))
        assert await error(rig) < 0.05 < 0.15 < by_wheels.distance(rig.pose)

    simulate(main, overrides=SceneOverrides(world=World(slip=0.06)), **DRIVING)


def test_a_robot_that_is_unsure_says_so_and_stays_put_until_it_is_told(tmp_path):
    save_grid(BARE, tmp_path / "bare.yaml")
    (site := tmp_path / "site.yaml").write_text("version: 1\nmap: bare.yaml\n")

    async def main(rig):
        said = rig.record(ports.DIAGNOSTICS)
        await asyncio.sleep(3)
        assert any("fits 2 places" in part.message for each in said for part in each.parts)
        assert (await rig.client.navigate(Pose2D(3, 2))).code is not Code.OK
        assert rig.pose.distance(start) < 0.01
        await locate(rig.bus, rig.bus.publisher(ports.INITIAL_POSE), BARE, Pose2D(1.8, 1.2, 0.2))
        assert await error(rig) < 0.03

    start = Pose2D(1.5, 1.0, math.radians(30))
    simulate(main, overrides=SceneOverrides(start), site=str(site), **DRIVING)


@pytest.mark.slow
def test_a_fetch_needs_no_pose_from_the_simulator():
    async def main(rig):
        await rig.wait(lambda: not rig.nodes["localizer"].doubt, 10)
        assert (await rig.ask("bring me the cup from the table")).success
        assert (("delivered", "cup", "user") in rig.judge.atoms(), rig.judge.harm) == (True, ())

    drifting = SceneOverrides(world=World(odometry_error=0.03))
    simulate(main, overrides=drifting, localization="bundled")
