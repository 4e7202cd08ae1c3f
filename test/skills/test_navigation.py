"""The bundled navigator, on the simulator's wheels and lidar."""

import asyncio
import math

import pytest

from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.geometry import Pose2D, wrap
from rig import HOME, changed, simulate

NODES = ["safety_monitor", "navigator"]
KITCHEN, BEDROOM = Pose2D(6.4, 4.0, 1.0), Pose2D(5.4, 1.4, -2.0)
WEST = Pose2D(1.3, 2.6, 0.0)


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
        rig.put("crate", position)
        assert (await rig.client.navigate(WEST)).success
        assert rig.truth.position("crate") == pytest.approx(position, abs=0.003)

    simulate(main, NODES, site=site)


def test_a_goal_under_an_obstacle_is_blocked(tmp_path):
    site, position = with_crate(tmp_path, WEST[:2], [0.3, 0.3, 0.5])

    async def main(rig):
        rig.put("crate", position)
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
