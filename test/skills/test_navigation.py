"""The bundled navigator, on the simulator's wheels and lidar."""

import asyncio
import math

import pytest

from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.geometry import Pose2D, wrap
from kcare_sim.hardware.sensors import POSE_NOISE
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.body import travel
from kcare_skills.body.stances import Stances
from safety_monitor.checks.arm.collision import MARGIN_M
from safety_monitor.geometry.static_map import WALL, StaticMap
from support.lockstep import HOME, KAAIR, changed, simulate

NODES = ["safety_monitor", "navigator"]
KITCHEN, BEDROOM = Pose2D(6.4, 4.0, 1.0), Pose2D(5.4, 1.4, -2.0)
WEST = Pose2D(1.3, 2.6, 0.0)


@pytest.mark.parametrize("turns", range(1, 5))
def test_a_move_that_is_cancelled_as_it_asks_for_the_base_leaves_it_free(turns):
    async def main(rig):
        await rig.body.world.ready()
        going = asyncio.ensure_future(rig.body.wheels.go(radians=1))
        for _ in range(turns):
            await asyncio.sleep(0)
        going.cancel()
        await asyncio.wait([going])
        assert "base" not in rig.nodes["safety_monitor"].mux.leases.held

    simulate(main, ["safety_monitor", "skills"])


def with_crate(tmp_path, position, size):
    """A crate that the map does not show."""
    crate = {"color": "#804020", "shape": "box", "size": size}
    site = changed(
        HOME, tmp_path, objects__crate={"at": "trash can", "appearance": crate, "mass": 30}
    )
    return site, (*position, size[2] / 2)


def test_the_robot_gets_through_doorways_to_its_pose():
    async def main(rig):
        for goal in (KITCHEN, BEDROOM, WEST):
            assert (await rig.client.navigate(goal)).success
            assert rig.pose.distance(goal) < 0.06
            assert abs(wrap(rig.pose.yaw - goal.yaw)) < 0.05
        assert rig.judge.harm == ()

    simulate(main, NODES)


def test_the_robot_goes_round_what_only_the_scan_shows(tmp_path):
    site, position = with_crate(tmp_path, (2.2, 2.7), [0.3, 0.3, 0.5])

    async def main(rig):
        rig.truth.move("crate", position)
        assert (await rig.client.navigate(WEST)).success
        assert rig.truth.position("crate") == pytest.approx(position, abs=0.003)

    simulate(main, NODES, site=site)


def test_a_goal_under_an_obstacle_is_blocked(tmp_path):
    site, position = with_crate(tmp_path, WEST[:2], [0.3, 0.3, 0.5])

    async def main(rig):
        rig.truth.move("crate", position)
        assert (await rig.client.navigate(WEST)).code is Code.BLOCKED
        assert rig.truth.position("crate") == pytest.approx(position, abs=0.003)

    simulate(main, NODES, site=site)


@pytest.mark.parametrize(
    ("goal", "code"),
    [
        (Pose2D(1.7, 4.45), Code.UNREACHABLE),
        (Pose2D(50, 50), Code.UNREACHABLE),
        (Pose2D(math.nan), Code.BAD_INPUT),
    ],
)
def test_a_goal_with_no_room_is_refused_before_anything_moves(goal, code):
    async def main(rig):
        before = rig.pose
        assert (await rig.client.navigate(goal)).code is code
        assert rig.pose == pytest.approx(before, abs=1e-3)

    simulate(main, NODES)


def test_a_keep_out_zone_across_the_way_makes_a_goal_unreachable(tmp_path):
    async def main(rig):
        assert (await rig.client.navigate(WEST)).code is Code.UNREACHABLE

    strip = [[2.0, 0], [2.1, 0], [2.1, 6], [2.0, 6]]
    simulate(main, NODES, site=changed(HOME, tmp_path, keep_out={"rug": strip}))


def test_move_fails_where_it_stands_if_no_way_leads_to_the_place(tmp_path):
    async def main(rig):
        before = rig.pose
        assert (await rig.skill("move", "shelf")).code is Code.UNREACHABLE
        assert rig.pose == pytest.approx(before, abs=1e-3)

    strip = [[2.0, 0], [2.1, 0], [2.1, 6], [2.0, 6]]
    simulate(main, site=changed(HOME, tmp_path, keep_out={"rug": strip}))


def test_a_new_goal_takes_over():
    async def main(rig):
        first = await rig.bus.start(ports.NAVIGATE, KITCHEN)
        await asyncio.sleep(2)
        assert (await rig.client.navigate(WEST)).success
        assert (await first.result()).code is Code.CANCELLED

    simulate(main, NODES)


@pytest.mark.parametrize("case", ["foreseen", "unforeseen", "the map shows room ahead"])
def test_a_base_that_is_too_near_furniture_to_turn_backs_off(case, monkeypatch):
    if case != "foreseen":
        monkeypatch.setattr(travel, "WALL_ROOM_M", -1.0)
    if case == "the map shows room ahead":
        monkeypatch.setattr(Stances, "to_room", lambda *_, wedged=False: 0.4 * wedged)

    async def main(rig):
        await rig.drive(0.1, 0.0, 6)
        assert rig.truth.boxes["counter"].footprint_distance(rig.pose[:2]) < KAAIR.base.radius
        await rig.body.drive([KITCHEN])
        assert rig.pose.distance(KITCHEN) < 0.06
        assert rig.judge.harm == ()

    simulate(main, [*NODES, "skills"], overrides=SceneOverrides(Pose2D(6.9, 4.4, math.pi / 2)))


def test_a_reach_over_a_surface_keeps_from_walls_by_more_than_the_pose_may_be_off():
    async def main(rig):
        wall, planned = rig.body.stances.walls[-1], rig.body.fixtures(seen="shelf")[-1]
        refused_within = StaticMap(rig.setup).position_error(WALL) + MARGIN_M
        assert (planned.depth - wall.depth) / 2 > refused_within + 3 * POSE_NOISE[0]

    simulate(main, ["skills"])
