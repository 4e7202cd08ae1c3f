"""Mapping and localising over real rclpy processes."""

import signal

import pytest

from kcare_core.config.grid import load_grid
from kcare_core.config.site import load_site

pytestmark = [pytest.mark.graph, pytest.mark.slow]


def test_a_fetch_runs_on_the_bundled_localiser(live, tmp_path):
    (config := tmp_path / "kcare.yaml").write_text(
        "/**: {ros__parameters: {localization: bundled}}"
    )
    live.up("--config", str(config))
    assert [each.node_name for each in live.node.get_publishers_info_by_topic("pose")] == [
        "localizer"
    ]
    status, out = live.kcare("run", "bring me the cup from the table")
    assert (status, out["harm"], ["delivered", "cup", "user"] in out["truth"]) == (0, [], True), out


def test_a_map_is_made_while_the_robot_drives_and_is_kept_at_ctrl_c(live, tmp_path):
    live.up()
    mapping = live.spawn("site", "map", str(path := tmp_path / "flat.yaml"))
    live.wait(path.exists)
    first = (load_grid(path).cells == 0).sum()
    assert live.ask("go to the counter").success
    mapping.send_signal(signal.SIGINT)
    status, out = live.finish(mapping)
    assert (status, out["area_m2"] > 25, (load_grid(path).cells == 0).sum() > 1.1 * first) == (
        0,
        True,
        True,
    ), out


def test_a_tour_drives_with_no_map_and_keeps_what_it_has_at_ctrl_c(live, tmp_path):
    site, world = tmp_path / "flat.yaml", tmp_path / "truth.yaml"
    world.write_text("site: home\nthings: {}\n")
    assert live.kcare("site", "new", str(site))[0] == 0
    live.up("--site", str(site), "--world", str(world), "--mode", "tour")
    touring = live.spawn("site", "explore")
    live.until_driving()
    touring.send_signal(signal.SIGINT)
    assert live.finish(touring)[1]["code"] == "cancelled"
    assert (live.at_rest(), load_grid(load_site(str(site)).map_path).cells.any()) == (True, True)
    assert live.kcare("site", "teach", "surface", "table")[1]["code"] == "precondition"
