"""Maps as large and as ragged as SLAM makes them, and floors with rugs."""

import math
import tracemalloc

import numpy as np
import pytest

from kcare_core.config.grid import FREE, OCCUPIED, Grid, save_grid
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from kcare_core.home.floor import Floor
from kcare_core.home.walls import walls
from kcare_lab.bench.routes import rooms
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.navigation.route import plan_route
from support.lockstep import HOME, changed, simulate
from support.scans import plan

RADIUS, NOTHING = 0.3, np.empty((0, 2))


def site_of(grid, folder):
    save_grid(grid, folder / "map.yaml")
    (site := folder / "site.yaml").write_text("version: 1\nmap: map.yaml\n")
    return str(site)


def test_a_short_route_takes_no_more_memory_on_a_larger_map(tmp_path):
    peaks = []
    for side in (600, 1800):
        floor = Floor(Setup(Settings(site=str(rooms(tmp_path, side)))))
        assert floor.coarse  # It is made once for a map.
        tracemalloc.start()
        route = plan_route(floor, RADIUS, NOTHING, np.array([6.5, 7.0]), np.array([10.6, 7.5]))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert floor.clearance(route).min() > RADIUS
    assert peaks[1] < 1.2 * peaks[0]


@pytest.mark.parametrize("barred", [False, True])
def test_a_detour_far_from_the_straight_line_is_found(tmp_path, barred):
    """The nearer door is 7 m off. If someone stands in it, the other one is 17 m off."""
    grid = plan(6, 20, (2.9, 0, 3.1, 8), (2.9, 9, 3.1, 18))
    floor = Floor(Setup(Settings(site=site_of(grid, tmp_path))))
    legs = np.array([(3.0, 8.5)] * barred).reshape(-1, 2)
    route = plan_route(floor, RADIUS, legs, np.array([1.5, 1.0]), np.array([4.5, 1.0]))
    assert route[:, 1].max() == pytest.approx(18.7 if barred else 8.5, abs=0.4)
    assert floor.clearance(route).min() > RADIUS


def test_no_route_leads_through_a_wall(tmp_path):
    floor = Floor(Setup(Settings(site=site_of(plan(6, 30, (3, 0, 3.05, 30)), tmp_path))))
    for goal in ((4.5, 1.0), (4.5, 29.0)):
        assert plan_route(floor, RADIUS, NOTHING, np.array([1.5, 1.0]), np.array(goal)) is None


def test_the_robot_drives_on_a_map_of_thousands_of_wall_boxes(tmp_path):
    cells = np.pad(np.full((300, 300), FREE, np.int8), 2, constant_values=OCCUPIED)
    cells[100::4, 2::4] = OCCUPIED
    site = site_of(Grid(cells, 0.05, Pose2D()), tmp_path)
    setup = Setup(Settings(site=site))
    assert len(walls(setup.site, setup.grid)) > 3000

    async def main(rig):
        assert (await rig.client.navigate(Pose2D(2.5, 2.0))).success

    only, start = ["safety_monitor", "navigator"], SceneOverrides(Pose2D(2, 2))
    simulate(main, only=only, overrides=start, site=site)


def test_a_rug_before_her_chair_is_driven_over(tmp_path):
    rug = {"pose": [3.1, 1.9, 0], "size": [1.6, 1.4, 0.012], "color": "maroon"}

    async def main(rig):
        assert (await rig.ask("come here")).success
        assert (rig.truth.boxes["rug"].footprint_distance(rig.pose[:2]) < 0, rig.judge.harm) == (
            True,
            (),
        )

    start = SceneOverrides(Pose2D(3.0, 3.0, -math.pi / 2))
    simulate(main, overrides=start, site=changed(HOME, tmp_path, furniture__rug=rug))
