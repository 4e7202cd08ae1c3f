"""What a tour makes of a home's depth points, and how a person confirms that."""

import math
from dataclasses import replace

import numpy as np
import pytest

from kcare.commissioning.touring.finds import confirm, confirm_fixtures, unconfirmed
from kcare.commissioning.touring.fixtures import remainder, with_earlier
from kcare.commissioning.touring.inventory import take_inventory
from kcare.commissioning.touring.naming import propose_name
from kcare.commissioning.touring.pieces import Piece
from kcare.commissioning.touring.survey import HomeScan
from kcare.commissioning.touring.tour import save_inventory
from kcare_core.codes import ConfigError
from kcare_core.config.grid import save_grid
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import load_site
from kcare_core.geometry import Box, Pose2D, apply
from kcare_core.home.floor import Floor
from kcare_skills.perception.sitters import find_sitters
from safety_monitor.geometry.static_map import StaticMap
from support.scans import plan

TABLE = Box(Pose2D(2.0, 3.4, -math.pi / 2 + 0.2), 0.8, 1.3, 0.0, 0.74)
SOFA = Box(Pose2D(0.45, 1.5), 0.85, 1.8, 0.0, 0.8)
SHELF, LEVELS = Pose2D(4.8, 2.0, math.pi), (0.5, 0.92)
LAMP, CHAIR, STRAY = Pose2D(3.5, 0.17), Pose2D(2.5, 1.5), Pose2D(4.0, 3.0)
CARER, WALKED = Pose2D(3.6, 1.2), Pose2D(3.6, 2.4)
POST = SHELF.compose(Pose2D(0.1, 0.3))
STEP = 0.015


def top(pose, depth, width, height):
    x, y = np.mgrid[-depth / 2 : depth / 2 : STEP, -width / 2 : width / 2 : STEP]
    return apply(pose.matrix(), np.column_stack([x.ravel(), y.ravel(), np.full(x.size, height)]))


def upright(pose, width, low, high):
    return np.vstack([top(pose, 0.02, width, z) for z in np.arange(low, high, STEP)])


def scan():
    back = SOFA.pose.compose(Pose2D(-0.325))
    level = [
        top(TABLE.pose, 0.8, 1.3, 0.74),
        top(TABLE.pose.compose(Pose2D(0.1, 0.3)), 0.3, 0.4, 0.77),  # A tray.
        top(TABLE.pose.compose(Pose2D(0.1)), 0.4, 0.4, 0.45),  # A chair under it.
        top(SOFA.pose.compose(Pose2D(0.1)), 0.65, 1.8, 0.44),
        top(back, 0.2, 1.8, 0.8),
        top(CHAIR, 0.42, 0.42, 0.46),
        *(top(SHELF, 0.36, 1.0, height) for height in LEVELS),
    ]
    others = [
        upright(back.compose(Pose2D(0.1)), 1.8, 0.44, 0.8),
        upright(CHAIR.compose(Pose2D(-0.2)), 0.42, 0.46, 0.9),
        upright(SHELF.compose(Pose2D(0.17)), 1.0, 1.31, 1.34),  # The edge of its top board.
        upright(SHELF, 0.07, 0.92, 1.15),  # A bottle on it.
        upright(POST, 0.03, 0.1, 1.1),
        upright(LAMP, 0.3, 0.1, 1.5),
        upright(CARER, 0.45, 0.1, 1.5),
        upright(WALKED, 1.0, 0.1, 1.5),  # Where they were seen earlier.
        upright(STRAY, 0.04, 1.46, 1.49),
    ]
    points = np.vstack([*level, *others])
    points += np.random.default_rng(0).normal(0, 0.002, points.shape)
    is_level = np.arange(len(points)) < sum(map(len, level))
    colors, sources = np.zeros((len(points), 3), np.uint8), np.zeros(len(points), int)
    return HomeScan(points, is_level, colors, [], sources)


@pytest.fixture
def site(tmp_path):
    legs = (3.45, 0.1, 3.55, 0.2), (3.55, 1.05, 3.65, 1.35)
    save_grid(plan(5, 4, *legs), tmp_path / "flat-map.yaml")
    (file := tmp_path / "flat.yaml").write_text("# Ours.\nversion: 1\nmap: flat-map.yaml\n")
    return file


def tour(site):
    setup = Setup(Settings(site=str(site)))
    save_inventory(setup.site, take_inventory(scan(), Floor(setup), None))
    return {find.name: (n, find) for n, find in unconfirmed(load_site(str(site))).items()}


def confirmed(site):
    for number, _ in tour(site).values():
        confirm(load_site(str(site)), number)
    confirm_fixtures(load_site(str(site)))
    return Setup(Settings(site=str(site), mode="tour"))


def test_each_piece_and_each_board_is_found_once_with_its_size_and_its_front(site):
    finds = {name: find for name, (_, find) in tour(site).items()}
    assert {*finds} == {"sofa", "table", "lower shelf", "upper shelf", "living room"}
    for box, true in (
        (finds["sofa"].whole.box, SOFA),
        (finds["table"].top.box, TABLE),
        (finds["lower shelf"].top.box, Box(SHELF, 0.36, 1.0, 0.0, 0.5)),
        (finds["upper shelf"].top.box, Box(SHELF, 0.36, 1.0, 0.88, 0.92)),
    ):
        assert box.half_size == pytest.approx(true.half_size, abs=0.015)
        assert true.pose.inverse().compose(box.pose) == pytest.approx((0, 0, 0), abs=0.03)


def test_a_piece_against_a_partition_faces_away_from_it(site, tmp_path):
    save_grid(plan(7, 4, (5.0, 0, 5.1, 4), (3.7, 0, 3.9, 4)), tmp_path / "flat-map.yaml")
    assert abs(tour(site)["lower shelf"][1].top.pose.yaw) == pytest.approx(math.pi, abs=0.03)


def test_a_lamp_and_a_shelfs_sides_are_fixtures_but_a_chair_a_carer_and_noise_are_not(site):
    explains = StaticMap(confirmed(site)).explains
    for pose, height, fixed in (
        (LAMP, 1.0, True),
        (SHELF.compose(Pose2D(0, 0.52)), 0.7, True),
        (SHELF.compose(Pose2D(0, 0.455)), 0.7, True),
        (SHELF.compose(Pose2D(0, -0.455)), 0.7, True),
        (SHELF, 1.32, True),
        (POST, 0.7, True),
        (SHELF.compose(Pose2D(0.05)), 1.1, False),
        (CHAIR.compose(Pose2D(-0.2)), 0.8, False),
        (STRAY, 1.47, False),
        (CARER, 1.0, False),
        (CARER, 0.2, False),
        (WALKED, 1.0, False),
    ):
        assert explains(np.array([(*pose[:2], height)]))[0] == fixed, (pose, height)


@pytest.mark.parametrize(("width", "closed"), [(1.6, True), (0.4, False)], ids=["cupboard", "lamp"])
def test_the_unseen_underside_of_a_wall_cupboard_is_a_fixture(width, closed):
    counter = Box(Pose2D(0.35, 2.0), 0.6, 1.6, 0.0, 0.9)
    doors = upright(counter.pose, width, 1.45, 1.7)
    points = np.vstack([top(counter.pose, 0.6, 1.6, 0.9), doors])
    voxels = remainder(points, plan(5, 4), [], [counter]).voxels
    behind, before, under = voxels.explains(
        np.array([(0.1, 2, 1.45), (0.6, 2, 1.45), (0.1, 2, 1.2)])
    )
    assert (behind, before, under) == (closed, False, False)


def test_the_confirmed_site_has_no_boxes_and_ends_the_tour(site):
    assert Setup(Settings(site=str(site), mode="tour")).is_touring
    settings = confirmed(site).settings
    assert (settings.mode, settings.localization) == ("normal", "bundled")
    assert not any(key in site.read_text() for key in ("pose", "size"))
    assert load_site(str(site)).places["table"].room == "living room"


def test_the_lap_of_someone_seated_is_never_proposed_as_a_surface():
    lap = Box(Pose2D(), 0.55, 0.5, 0.0, 0.65)
    pieces = (Piece(lap, replace(lap, top=top)) for top in (0.75, 1.15))
    assert [propose_name(each, [], None) for each in pieces] == ["side table", "chair"]


def test_a_night_stand_at_a_wall_is_no_chair(site):
    stand = Pose2D(3.0, 3.7, -math.pi / 2)
    level, wall = top(stand, 0.45, 0.45, 0.5), upright(stand.compose(Pose2D(-0.24)), 1, 0.1, 1.25)
    points = np.vstack([level, wall])
    colors, sources = np.zeros((len(points), 3), np.uint8), np.zeros(len(points), int)
    seen = HomeScan(points, np.arange(len(points)) < len(level), colors, [], sources)
    finds = take_inventory(seen, Floor(Setup(Settings(site=str(site)))), None).finds
    assert any(find.top.pose.distance(stand) < 0.05 for find in finds if find.kind != "room")


def test_a_find_joins_the_site_only_when_it_is_confirmed(kcare, site):
    def run(*words):
        return kcare("site", "confirm", *words, "--site", site, "--lockstep")

    assert "no tour has been made" in run()[1]["message"]
    assert "no tour has ended" in run("done")[1]["message"]
    numbers = {name: str(number) for name, (number, _) in tour(site).items()}
    table, sofa = numbers["table"], numbers["sofa"]
    assert (run(f"{table}.")[0], run(table)[0], run(sofa, "Table")[0]) == (0, 2, 2)
    assert "a name has 1 to 80 characters" in run(sofa, "a=b")[1]["message"]
    assert "cannot be a bin" in run(numbers["living room"], "--kind", "bin")[1]["message"]
    assert {each["name"] for each in run()[1]["finds"]} == {*numbers} - {"table"}
    assert run(sofa, "green", "sofa")[0] == 0
    saved = load_site(str(site))
    assert ([*saved.places], saved.furniture["green sofa"].style) == (["table"], "sofa")
    assert saved.places["table"].size == pytest.approx((0.8, 1.3, 0.74), abs=0.03)
    assert site.read_text().startswith("# Ours.")


def test_a_tour_of_a_part_of_the_home_keeps_the_fixtures_of_the_rest(site):
    floor, whole = Floor(Setup(Settings(site=str(site)))), scan()
    west = whole.points[:, 0] < 1.5
    part = HomeScan(
        whole.points[west], whole.level[west], whole.colors[west], [], whole.sources[west]
    )
    old, new = (take_inventory(each, floor, None).voxels for each in (whole, part))
    board = np.array([(*SHELF[:2], 1.32)])
    assert [v.explains(board)[0] for v in (new, with_earlier(new, old, part.points))] == [0, 1]


def test_a_person_whom_the_tour_missed_is_named_and_needs_no_seat(site):
    tour(site)
    site.write_text(site.read_text() + "people: {Ann: {}}\n")
    assert "It knows no seat of Ann" in confirm_fixtures(load_site(str(site)))
    assert load_site(str(site)).occupancy


def test_a_second_tour_leaves_what_was_confirmed_where_it_is(site):
    confirm(load_site(str(site)), tour(site)["upper shelf"][0], "books")
    before = load_site(str(site)).box("books")
    setup = Setup(Settings(site=str(site)))
    found = take_inventory(scan(), Floor(setup), None)
    save_inventory(setup.site, replace(found, finds=found.finds[::-1][:1]))
    assert load_site(str(site)).box("books") == before


@pytest.mark.parametrize("name", ["flat-finds.yaml", "flat-occupancy.npz"])
@pytest.mark.parametrize("share", [None, 0, 0.02, 0.5])
def test_a_file_of_the_tour_that_is_missing_or_cut_short_is_named(site, name, share):
    confirmed(site)
    content = (file := site.with_name(name)).read_bytes()
    file.unlink() if share is None else file.write_bytes(content[: int(share * len(content))])
    with pytest.raises(ConfigError, match=name):
        load_site(str(site)).require_geometry()


def test_someone_seen_from_one_side_faces_along_their_plane_of_symmetry():
    trunk = [upright(Pose2D(0.1), 0.4, 0.5, 1.05), upright(Pose2D(), 0.18, 1.09, 1.3)]
    shins = [upright(Pose2D(0.5, y), 0.1, 0.16, 0.5) for y in (-0.1, 0.1, 0.1)]
    chair = top(Pose2D(0.2, 0.22), 0.2, 0.1, 0.44).repeat(8, axis=0)
    points = np.vstack([*trunk, *shins, chair])
    ((hips, _),) = find_sitters(points, [])
    assert abs(hips.yaw) < 0.05
