"""Mapping and localising over real rclpy processes."""

import signal

import pytest

from kcare_core.config.grid import load_grid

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
    assert (status, out["area_m2"] > 25, (load_grid(path).cells == 0).sum() > 1.2 * first) == (
        0,
        True,
        True,
    ), out
