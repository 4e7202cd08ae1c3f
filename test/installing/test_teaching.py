"""Teaching a home, from rendered pixels, and saving it."""

import asyncio
import math
import os
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from kcare.commissioning.editing import edit
from kcare.commissioning.locating import locate
from kcare.commissioning.teaching.lessons import Lesson
from kcare.commissioning.teaching.measuring import teach
from kcare.commissioning.teaching.things import fit_shape
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import ports
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import Site, load_site
from kcare_core.geometry import Pose2D, apply, wrap
from kcare_core.home.articulation import articulation_of
from kcare_core.home.walls import walls
from kcare_lab.bench.new_home.homes import make_home
from kcare_sim.scene.parts import body_name
from safety_monitor.geometry.static_map import StaticMap
from support.lockstep import HOME, changed, simulate
from support.posing import posed

COMMENTED = """\
# 우리 집
Version: 1
map: maps/home.yaml  # From SLAM.
Places:
  # By the window.
  Table: {pose: [1.7, 4.45, -1.57], size: [0.8, 1.4, 0.74], aliases: [식탁]}  # Oak.
# The end.
"""
SQUARE = "0,3 3,3  3 , 5.5 0,5.5"


def lessons(files, start, main):
    async def begin(rig, robot_io):
        async def give(kind, name, **more):
            return await teach(
                robot_io, load_site(str(files.site)), Lesson(kind=kind, name=name, **more)
            )

        await main(rig, give)

    posed(begin, site=str(files.site), sim_truth=files.truth(start))
    return load_site(str(files.site))


def assert_alike(taught, true, within=0.03):
    assert taught.pose.distance(true.pose) < within
    assert abs(wrap(taught.pose.yaw - true.pose.yaw)) < 0.05
    assert (taught.depth, taught.width) == approx((true.depth, true.width), abs=1.5 * within)
    assert taught.top == approx(true.top, abs=within / 5)


def test_a_counter_and_each_shape_of_object_are_measured(files):
    async def main(rig, give):
        await give("surface", "조리대")
        names = ("towel", "apple", "coffee can")
        for index, name in enumerate(names):
            rig.put_on(name, "counter", -0.15, 0.5 + 0.14 * index)
        with pytest.raises(Failure, match="no object ahead"):
            await give("object", "nothing")
        for index, name in enumerate(names):
            rig.put_on(name, "counter", 0.18)
            await give("object", name, mass=0.3)
            rig.put_on(name, "counter", -0.15, -0.5 - 0.14 * index)
        with pytest.raises(Failure, match="has a surface called 조리대"):
            await give("object", "조리대")

    site = lessons(files, files.before("counter"), main)
    assert_alike(site.exact_box("조리대"), HOME.box("counter"))
    for name, item in site.objects.items():
        true = HOME.appearance(name)
        assert (item.at, item.mass, item.appearance.shape) == ("조리대", 0.3, true.shape)
        assert item.appearance.size == approx(true.size, abs=0.004)
    assert files.site.read_text().startswith("# Ours.\n")


def test_stray_points_behind_an_edge_do_not_widen_a_box():
    top = np.mgrid[0:0.0651:0.005, 0:0.1401:0.005, 0.04:1].reshape(3, -1).T
    front = np.mgrid[0:1, 0:0.1401:0.005, 0.01:0.04:0.004].reshape(3, -1).T
    strays = np.array([(0.088, y, 0.02) for y in np.arange(0, 0.14, 0.014)])
    assert fit_shape(np.vstack([top, front, strays])) == (
        "box",
        approx((0.14, 0.065, 0.04), abs=0.002),
    )


def test_a_drawers_handle_and_travel_are_measured(files):
    true = articulation_of(HOME.places["drawer"], HOME.box("drawer"))

    async def main(rig, give):
        await give("drawer", "drawer")
        with pytest.raises(Failure, match=r"no open drawer|no floor in"):
            await give("travel", "drawer")
        rig.truth.data.joint(body_name("drawer")).qpos = 0.3
        rig.truth.data.joint(body_name("drawer")).qvel = 1e-6
        await give("travel", "Drawer")

    site = lessons(files, files.before("drawer", 1.0), main)
    assert_alike(site.box("drawer"), true.case)
    found = articulation_of(site.places["drawer"], site.box("drawer"))
    assert math.dist(found.track[0], true.track[0]) < 0.025
    assert (found.travel, found.floor) == approx((0.3, true.floor), abs=0.02)


def test_a_bin_and_a_person_are_measured(files):
    site = lessons(files, files.before("trash can"), lambda _, give: give("bin", "bin"))
    assert_alike(site.box("bin"), HOME.box("trash can"), 0.04)
    start = HOME.seat("user").compose(Pose2D(1.3, 0, math.pi))
    site = lessons(files, start, lambda _, give: give("person", "user"))
    assert site.seat("user").distance(HOME.seat("user")) < 0.04
    assert abs(wrap(site.seat("user").yaw - HOME.seat("user").yaw)) < 0.05


@pytest.mark.parametrize(
    ("seed", "name"),
    [([0, 0], "counter"), ([0, 1], "counter"), ([1, 0], "shelf"), ([1, 2], "counter")],
)
def test_a_wall_that_furniture_hid_and_its_pushed_front_are_no_person(tmp_path, seed, name):
    home = make_home(tmp_path, Setup(Settings()).robot, seed)
    box = load_site(str(home.file("as taught"))).box(name)
    entry = {"pose": box.pose, "size": (box.depth, box.width, box.top), "play": 0.1}
    site = edit(home.file("site"), Site, {"places": {name: entry}})
    built = walls(site, (setup := Setup(Settings(site=str(site.path)))).grid)
    behind, before = (box.pose.compose(Pose2D(side * box.depth / 2))[:2] for side in (-1.35, 1))
    assert min(wall.footprint_distance(behind) for wall in built) < 0.03
    assert min(wall.footprint_distance(before) for wall in built) > 0.3
    # The pose is matched to the map's walls, so everything may show a cell further from them.
    seen = np.array([(0.02 - box.depth / 2, 0, 1.3), (box.depth / 2 + 0.165, 0, 0.2)])
    assert StaticMap(setup).explains(apply(box.pose.matrix(), seen)).all()


def test_a_robot_close_to_the_thick_walls_of_a_slam_map_is_not_lost(tmp_path):
    home = make_home(tmp_path, Setup(Settings()).robot, [1, 3])
    box = load_site(str(home.file("as taught"))).box("counter")
    start = box.pose.compose(Pose2D(box.depth / 2 + 0.72, 0, math.pi))
    home.save("truth", {"site": "as taught.yaml", "start": [*start]})

    async def main(rig):
        await asyncio.sleep(2)
        assert not rig.safety.lost

    files = {"site": str(home.file("site")), "sim_truth": str(home.file("truth"))}
    simulate(main, only=["safety_monitor"], **files)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rooms_and_zones_are_drawn_and_every_comment_survives(kcare, files, encoding):
    files.site.write_bytes(COMMENTED.replace("\n", "\r\n").encode(encoding))
    common = ("--site", files.site, "--lockstep", "--corners", SQUARE)
    assert kcare("site", "teach", "private", "안방", *common)[0] == 0
    assert kcare("site", "teach", "keep-out", "no", *common)[0] == 0
    site, text = load_site(str(files.site)), files.site.read_text("utf-8")
    assert (site.places["Table"].room, site.private_room((1, 4)), [*site.keep_out]) == (
        "안방",
        "안방",
        ["no"],
    )
    for comment in ("# 우리 집", "# From SLAM.", "# By the window.", "# Oak.", "# The end."):
        assert comment in text


@pytest.mark.parametrize(
    "corners",
    ["1,1 2,2", "1,1 2,2 3,3", "1,1 2,x 0,3", "1,1 2,nan 0,3", "1 2 3", "1,1 1e300,1 0,3"],
)
def test_corners_that_make_no_zone_change_nothing(kcare, files, corners):
    before = files.site.read_bytes()
    words = (
        "site",
        "teach",
        "room",
        "hall",
        "--site",
        files.site,
        "--lockstep",
        "--corners",
        corners,
    )
    assert (kcare(*words)[0], files.site.read_bytes()) == (2, before)


FURNISHED = """\
version: 1
places:
  # By the window.
  Table:
    aliases:
      - 식탁
  # Oak.
  shelf: {}  # Its own.
objects: {cup: {at: shelf}, 약통: {}, pen: {}}
rooms:
  shelf: {corners: &square [[0, 0], [1, 0], [1, 1]]}
keep_out:
  stairs: [[0, 0], [1, 0], [1, 2]]
  well: *square
# Under the clock.
dock: [1, 2, 0]
# The end.
"""


@pytest.mark.parametrize(
    ("name", "gone"),
    [
        ("table", "  Table:\n    aliases:\n      - 식탁\n"),
        ("약통", "약통: {}, "),
        ("PEN", "pen: {}"),
        ("keep-out.stairs", "  stairs: [[0, 0], [1, 0], [1, 2]]\n"),
        ("dock", "dock: [1, 2, 0]\n"),
    ],
)
def test_an_entry_is_removed_and_nothing_else(kcare, files, name, gone):
    files.site.write_text(FURNISHED, "utf-8")
    assert kcare("site", "remove", name, "--site", files.site, "--lockstep")[0] == 0
    assert files.site.read_text("utf-8") == FURNISHED.replace(gone, "")


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("sofa", "nothing called 'sofa'; it has: Table, shelf"),
        ("shelf", "say which one: places.shelf, rooms.shelf"),
        ("places.shelf", "objects.cup.at: unknown place"),
        ("rooms.shelf", "remove it by hand"),
        ("well", "remove it by hand"),
    ],
)
def test_a_removal_that_is_unclear_or_would_break_the_site_is_refused(kcare, files, name, told):
    files.site.write_text(FURNISHED, "utf-8")
    status, out = kcare("site", "remove", name, "--site", files.site, "--lockstep")
    assert (status, told in out["message"]) == (2, True), out
    assert files.site.read_text("utf-8") == FURNISHED


def test_a_failed_save_leaves_the_old_file_whole(files, monkeypatch):
    before, listed = files.site.read_bytes(), sorted(files.folder.iterdir())
    with pytest.raises(ConfigError, match=r"not saved: objects\.cup\.at"):
        edit(files.site, Site, {"objects": {"cup": {"at": "nowhere"}}})

    def full(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ConfigError, match="No space left"):
        edit(files.site, Site, {"objects": {"cup": {"mass": 1.0}}})
    assert (files.site.read_bytes(), sorted(files.folder.iterdir())) == (before, listed)
    with pytest.raises(ConfigError, match="is bundled"):
        edit(HOME.path, Site, {"objects": {"cup": {"mass": 1.0}}})


@given(
    st.sampled_from(["no", "on", "101", "1.50", "18:30", "~", "#1", "a: b", "- x", "[y", "null"])
    | st.text("aZ '\"#:,컵ế-?!%&\\", min_size=1, max_size=6)
)
def test_any_name_is_saved_as_that_name(files, name):
    if not (name := " ".join(name.split())):
        return
    files.site.write_text("version: 1\n")
    changes = {"places": {name: {"room": name}}}
    assert {n: p.room for n, p in edit(files.site, Site, changes).places.items()} == {name: name}


def test_a_new_site_starts_from_a_map_and_init_gives_a_robot_file_of_ones_own(kcare, tmp_path):
    assert kcare("init", tmp_path / "a", "--robot", "kaair_real")[0] == 0
    assert Setup(Settings(robot=str(tmp_path / "a/robot.yaml"))).robot.real
    words = ("site", "new", file := tmp_path / "flat.yaml", "--map", tmp_path / "a/maps/home.yaml")
    assert kcare(*words)[0] == 0
    assert np.array_equal(Setup(Settings(site=str(file))).grid.cells, Setup(Settings()).grid.cells)
    assert kcare(*words)[0] == kcare("site", "new", tmp_path / "b.yaml", "--map", file)[0] == 2


def test_a_lost_robot_is_found_by_a_near_guess_and_not_by_a_wrong_one():
    async def main(rig):
        guesses, rig.sim.faults.pose_error = (
            rig.bus.publisher(ports.INITIAL_POSE),
            Pose2D(1.5, 0.4, 1),
        )
        await rig.wait(lambda: rig.safety.lost)
        tell = partial(locate, rig.bus, guesses, rig.setup.grid)
        with pytest.raises(Failure) as failure:
            await tell(rig.pose.compose(Pose2D(0.9, 0, 0.7)))
        assert failure.value.code is Code.LOST
        assert (await tell(rig.pose.compose(Pose2D(0.2, 0.1, 0.1)))).success
        with pytest.raises(Failure, match="off the map"):
            await tell(Pose2D(310, 290))
        await asyncio.sleep(2)
        assert not rig.safety.lost

    simulate(main, only=["safety_monitor"])


@pytest.mark.slow
def test_a_fetch_succeeds_from_a_table_that_has_been_pushed(files):
    told = changed(HOME, files.folder, places__table__play=0.1, places__tray=None)
    (files.folder / "true").mkdir()
    pushed = changed(
        HOME, files.folder / "true", places__table__pose=[1.76, 4.37, -1.5708], places__tray=None
    )

    async def main(rig):
        (await rig.ask("pick up the cup")).check()
        await asyncio.sleep(0.2)
        assert (("holding", "cup") in rig.judge.atoms(), rig.judge.harm) == (True, ())

    simulate(main, site=told, sim_truth=files.truth(site=pushed))
