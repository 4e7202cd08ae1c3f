"""The tour: finding furniture, confirming it, and driving with no map."""

import asyncio
import math
from dataclasses import replace

import numpy as np
import pytest

from kcare.commissioning.touring.finds import Find, save_finds
from kcare.commissioning.touring.naming import propose_name
from kcare.commissioning.touring.pieces import Piece, find_pieces
from kcare.data.own_files import own_files
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.config.grid import load_grid, save_grid
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import load_site
from kcare_core.geometry import Box, Pose2D, apply
from kcare_core.home.floor import Floor
from kcare_core.tasks import race
from kcare_sim.scene.overrides import SceneOverrides
from support.lockstep import HOME, changed, few, simulate
from support.scans import plan

TABLE = Box(Pose2D(2.0, 3.4, -math.pi / 2 + 0.2), 0.8, 1.3, 0.0, 0.74)
SOFA = Box(Pose2D(0.45, 1.5), 0.85, 1.8, 0.0, 0.8)


@pytest.fixture
def site(tmp_path):
    save_grid(plan(5, 4), tmp_path / "flat-map.yaml")
    (file := tmp_path / "flat.yaml").write_text("# Ours.\nversion: 1\nmap: flat-map.yaml\n")
    return file


def top(pose, depth, width, height):
    x, y = np.mgrid[-depth / 2 : depth / 2 : 0.015, -width / 2 : width / 2 : 0.015]
    return apply(pose.matrix(), np.column_stack([x.ravel(), y.ravel(), np.full(x.size, height)]))


def test_each_piece_is_found_once_with_its_size_and_its_front(site):
    shelf, back = Pose2D(4.8, 2.0, math.pi), SOFA.pose.compose(Pose2D(-0.325))
    level = [
        top(TABLE.pose, 0.8, 1.3, 0.74),
        top(TABLE.pose.compose(Pose2D(0.1, 0.3)), 0.3, 0.4, 0.77),  # A tray.
        top(TABLE.pose.compose(Pose2D(0.3)), 0.4, 0.4, 0.45),  # A chair under it.
        top(SOFA.pose.compose(Pose2D(0.1)), 0.65, 1.8, 0.44),
        top(back, 0.2, 1.8, 0.8),
        *(top(shelf, 0.36, 1.0, height) for height in (0.35, 0.65, 0.95)),
    ]
    upright = [top(back.compose(Pose2D(0.1)), 0.01, 1.8, z) for z in np.arange(0.44, 0.8, 0.02)]
    points = np.vstack([*level, *upright])
    points += np.random.default_rng(0).normal(0, 0.002, points.shape)
    is_level = np.arange(len(points)) < sum(map(len, level))
    pieces = find_pieces(points, is_level, Floor(Setup(Settings(site=str(site)))))
    assert [propose_name(each, [], None) for each in pieces] == ["sofa", "table", "shelf"]
    found = pieces[0].whole, pieces[1].top, pieces[2].top
    for box, true in zip(found, (SOFA, TABLE, Box(shelf, 0.36, 1.0, 0, 0.95)), strict=True):
        assert box.half_size == pytest.approx(true.half_size, abs=0.015)
        assert true.pose.inverse().compose(box.pose) == pytest.approx((0, 0, 0), abs=0.03)


def test_the_lap_of_someone_seated_is_never_proposed_as_a_surface():
    lap = Box(Pose2D(), 0.5, 0.5, 0.0, 0.65)
    pieces = (Piece(lap, replace(lap, top=top), np.empty((0, 3))) for top in (0.75, 1.15))
    assert [propose_name(each, [], None) for each in pieces] == ["side table", "chair"]


def test_a_find_joins_the_site_only_when_it_is_confirmed(kcare, site):
    def confirm(*words):
        return kcare("site", "confirm", *words, "--site", site, "--lockstep")

    assert "no tour has been made" in confirm()[1]["message"]
    seat = Box(SOFA.pose, 0.6, 1.5, 0, 0.44)
    save_finds(load_site(str(site)), [Find.of("table", TABLE, TABLE), Find.of("desk", seat, SOFA)])
    assert [each["name"] for each in confirm()[1]["finds"]] == ["table", "desk"]
    assert (confirm("1.")[0], confirm("1")[0], confirm("2", "Table")[0]) == (0, 2, 2)
    assert "a name has 1 to 80 characters" in confirm("2", "a=b")[1]["message"]
    assert [each["number"] for each in confirm()[1]["finds"]] == [2]
    assert confirm("2", "green", "sofa")[0] == 0
    saved = load_site(str(site))
    assert (saved.places["table"].size, saved.furniture["green sofa"].size) == (
        (0.8, 1.3, 0.74),
        (0.85, 1.8, 0.8),
    )
    assert (saved.furniture["green sofa"].style, site.read_text()[:7]) == ("sofa", "# Ours.")


def test_on_a_tour_a_private_room_makes_everything_private(tmp_path):
    rooms = {"bathroom": {"corners": [[0, 0], [1, 0], [1, 1]], "private": True}}
    site = Setup(Settings(site=changed(HOME, tmp_path, rooms=rooms), mode="tour")).site
    assert (site.private_room((-20, 30)), site.places) == ("bathroom", {})
    assert not Setup(Settings(mode="tour")).site.private_room((0, 0))


def test_no_tour_is_made_of_a_site_with_a_zone_to_keep_out_of(tmp_path):
    site = changed(HOME, tmp_path, keep_out={"stairs": [[0, 0], [1, 0], [1, 1]]})
    with pytest.raises(ConfigError, match="could not keep out of stairs"):
        Setup(Settings(site=site, mode="tour")).check()


def test_a_backup_has_what_a_tour_needs_to_go_on(site):
    kept = [site.with_name(name) for name in ("flat-finds.yaml", "flat-map.keyframes.npz")]
    for file in kept:
        file.touch()
    assert set(kept) < set(own_files(str(site), "kaair")[0].values())


@pytest.mark.parametrize("who", few(["standing", "lying"]))
def test_with_no_map_the_base_stops_short_of_a_person(who):
    async def main(rig):
        await rig.drive(0.5, 0.0, 16)
        assert (0.2 < rig.pose.x - start.x < 1.3, rig.judge.harm) == (True, ())

    start = Pose2D(1.4, 2.8)
    overrides = SceneOverrides(start, **{who: {"visitor": Pose2D(3.0, 2.8, math.pi / 2)}})
    simulate(main, only=["safety_monitor"], overrides=overrides, mode="tour")


def test_a_tour_that_is_stopped_or_sent_back_keeps_its_map_and_goes_on(tmp_path):
    pytest.importorskip("gtsam", reason="it has no wheel for Python 3.10")
    from kcare.commissioning.touring.tour import tour

    (site := tmp_path / "flat.yaml").write_text("version: 1\n")
    (world := tmp_path / "truth.yaml").write_text("site: home\nthings: {}\n")

    async def main(rig):
        resumed = bool(load_site(str(site)).map)

        async def stop():
            start = rig.pose
            await rig.wait(lambda: rig.pose.distance(start) > 0.6)
            await (rig.client.back_off() if resumed else rig.client.stop())
            await asyncio.Event().wait()

        with pytest.raises(Failure) as ended:
            await race(tour(rig.bus, rig.setup, print), stop())
        assert (ended.value.code, rig.judge.harm) == (Code.BUSY if resumed else Code.ESTOP, ())
        assert load_grid(load_site(str(site)).map_path).cells.any()
        return len(np.load(tmp_path / "flat-map.keyframes.npz")["poses"])

    files = {"site": str(site), "sim_truth": str(world), "only": ["safety_monitor", "skills"]}
    first, second = (simulate(main, mode="tour", seed=seed, **files) for seed in (0, 1))
    assert second > first > 1
