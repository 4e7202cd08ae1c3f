"""The drive of a tour, which has no map."""

import asyncio
import math

import cv2
import numpy as np
import pytest

from kcare.commissioning.touring.finds import confirm, unconfirmed
from kcare.data.own_files import own_files
from kcare_core import storage
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.config.grid import load_grid, save_grid
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import load_site
from kcare_core.geometry import Pose2D
from kcare_core.home.articulation import articulations
from kcare_core.tasks import race
from kcare_sim.scene.overrides import SceneOverrides
from support.lockstep import HOME, changed, few, simulate
from support.scans import plan
from vision_bridge.memory import ThingMemory


def test_on_a_tour_a_private_room_makes_everything_private(tmp_path):
    rooms = {"bathroom": {"corners": [[0, 0], [1, 0], [1, 1]], "private": True}}
    site = Setup(Settings(site=changed(HOME, tmp_path, rooms=rooms), mode="tour")).site
    assert (site.private_room((-20, 30)), site.places) == ("bathroom", {})
    assert not Setup(Settings(mode="tour")).site.private_room((0, 0))


def test_no_tour_is_made_of_a_site_with_a_zone_to_keep_out_of(tmp_path):
    site = changed(HOME, tmp_path, keep_out={"stairs": [[0, 0], [1, 0], [1, 1]]})
    with pytest.raises(ConfigError, match="could not keep out of stairs"):
        Setup(Settings(site=site, mode="tour")).check()


def test_a_backup_has_what_a_tour_needs_to_go_on(tmp_path):
    save_grid(plan(5, 4), tmp_path / "flat-map.yaml")
    (site := tmp_path / "flat.yaml").write_text("version: 1\nmap: flat-map.yaml\n")
    kept = [
        tmp_path / f"flat-{end}" for end in ("finds.yaml", "map.keyframes.npz", "occupancy.npz")
    ]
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


def led_to_table(tmp_path, things="{}", place="table"):
    """Make a led tour of one look, and return the site and the table's pose on its map."""
    pytest.importorskip("gtsam", reason="it has no wheel for Python 3.10")
    from kcare.commissioning.touring.tour import tour

    (site := tmp_path / "flat.yaml").write_text("version: 1\n")
    (world := tmp_path / "truth.yaml").write_text(f"site: home\nthings: {things}\n")
    table, told = HOME.box(place), []
    start = table.pose.compose(Pose2D(table.depth / 2 + 0.9, 0, math.pi))

    async def main(rig):
        touring = asyncio.ensure_future(tour(rig.bus, rig.setup, told.append, led=True))
        await rig.wait(lambda: "Drive on." in told)
        touring.cancel()
        await touring
        assert rig.pose.distance(start) < 0.01

    files = {"site": str(site), "sim_truth": str(world), "only": ["safety_monitor", "skills"]}
    overrides = SceneOverrides(start, exact=True)
    simulate(main, mode="tour", overrides=overrides, scope="home", simulated=True, **files)
    return load_site(str(site)), start.inverse().compose(table.pose)


def test_a_led_tour_never_drives_and_finds_what_the_robot_was_stood_before(tmp_path):
    site, table = led_to_table(tmp_path)
    tops = [find.top.box for find in unconfirmed(site).values()]
    (found,) = (box for box in tops if box.pose.distance(table) < 0.1)
    assert found.half_size == pytest.approx(HOME.box("table").half_size, abs=0.03)
    with pytest.raises(ConfigError, match="no handle"):
        confirm(site, 1, "dresser", "drawer")


def test_a_drawer_that_a_tour_has_found_is_where_the_true_one_is(tmp_path):
    site, chest = led_to_table(tmp_path, place="drawer")
    ((number, find),) = ((n, each) for n, each in unconfirmed(site).items() if each.handle)
    assert "with a drawer" in find.summary
    confirm(site, number, "dresser", "drawer")
    found, true = articulations(load_site(str(site.path)))["dresser"], articulations(HOME)["drawer"]
    handle = chest.compose(true.handle)
    assert found.track[0] == pytest.approx((*handle[:2], true.height), abs=0.02)


@pytest.mark.model
def test_a_tour_remembers_the_things_on_what_it_finds(tmp_path):
    site, table = led_to_table(tmp_path, "{banana: {mesh: banana, at: table, position: [0.2, 0]}}")
    (thing,) = ThingMemory(site, storage.things_folder("home", True)).things(0.0)
    assert math.dist(thing.position[:2], table.compose(Pose2D(0.2))[:2]) < 0.04
    blue, green, _ = cv2.split(cv2.imdecode(np.frombuffer(thing.picture, np.uint8), 1) * 1.0)
    assert (green - blue > 60).mean() > 0.03  # It shows something yellow.
