"""What the map and the site explain."""

import numpy as np
from pytest import approx

from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D, apply
from kcare_core.home.tolerances import FURNITURE_ERROR_M
from kcare_core.home.walls import walls
from safety_monitor.geometry.static_map import StaticMap
from support.lockstep import HOME, changed
from support.senses import nearest


def test_furniture_has_posts_along_its_sides_with_room_for_its_error():
    table = HOME.box("table")
    posts = StaticMap(Setup(Settings())).edges(table.pose, 0.55)
    posts = posts[posts[:, 2] == 0]
    assert table.footprint_distance(posts) == approx(FURNITURE_ERROR_M)
    assert (len(posts) > 30, set(posts[:, 3])) == (True, {table.top})


def test_a_keep_out_zone_is_fenced_only_from_outside(tmp_path):
    site = changed(HOME, tmp_path, keep_out={"rug": [[2, 2], [3, 2], [3, 3], [2, 3]]})
    static_map = StaticMap(Setup(Settings(site=site)))
    (posts, outside), (none, inside) = (
        static_map.keep_out_posts(Pose2D(x, 2.5)) for x in (1.5, 2.5)
    )
    assert (outside, inside, len(none)) == (False, True, 0)
    assert max(nearest(posts, x, 2.0) for x in np.linspace(2, 3, 30)) < 0.021


def test_what_hangs_explains_itself_and_not_the_space_under_it(tmp_path):
    board = {"pose": [2.5, 2.5, 0], "size": [0.4, 0.4, 0.03], "elevation": 1.4}
    static_map = StaticMap(Setup(Settings(site=changed(HOME, tmp_path, furniture__board=board))))
    points = np.array([(2.5, 2.5, height) for height in (1.41, 1.2, 1.5)])
    assert static_map.explains(points).tolist() == [True, False, False]


def test_a_bare_floor_is_not_explained_away_because_the_site_has_a_drawer():
    static_map = StaticMap(Setup(Settings()))
    assert static_map.fronts
    assert not static_map.explains(np.array([(2.9, 2.9, 0.2)]))[0]


def test_the_distance_to_a_wall_is_from_its_face():
    setup = Setup(Settings())
    spot, faces = np.array([(2.9, 2.9)]), walls(setup.site, setup.grid)
    gap = min(wall.footprint_distance(spot)[0] for wall in faces)
    assert StaticMap(setup).wall_distances(spot)[0] == approx(gap, abs=setup.grid.resolution / 2)


def test_the_inside_of_a_cabinet_is_left_to_depth(tmp_path):
    cabinet = {"kind": "cabinet", "pose": [2.5, 2.5, 0], "size": [0.45, 0.5, 1.2]}
    static_map = StaticMap(Setup(Settings(site=changed(HOME, tmp_path, places__cabinet=cabinet))))
    front = next(front for front in static_map.fronts.values() if front.hinge)
    heights = (front.floor + 0.05, front.floor - 0.1)
    points = apply(front.case.pose.matrix(), np.array([(0.1, 0, height) for height in heights]))
    assert (static_map.explains(points).tolist(), static_map.on_top(points).tolist()) == (
        [0, 1],
        [1, 0],
    )


def test_a_map_with_no_wall_is_open_everywhere(tmp_path):
    (tmp_path / "bare.pgm").write_bytes(b"P5 200 130 255\n" + b"\xfe" * 200 * 130)
    (tmp_path / "bare.yaml").write_text(
        "{image: bare.pgm, resolution: 0.05, origin: [-1, -0.5, 0]}"
    )
    static_map = StaticMap(
        Setup(Settings(site=changed(HOME, tmp_path, map=str(tmp_path / "bare.yaml"))))
    )
    assert static_map.wall_distances(np.array([(2.0, 2.0)]))[0] > 2
