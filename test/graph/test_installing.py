"""The tools for a new home, over real rclpy."""

import pytest
from geometry_msgs.msg import TwistStamped

from support.lockstep import HOME, changed

pytestmark = pytest.mark.graph


def test_a_shadow_has_no_publisher_to_a_driver_and_takes_up_a_changed_site(live, tmp_path):
    live.up("--mode", "shadow", "--site", changed(HOME, tmp_path))
    status, out = live.kcare("shadow", "go to the counter")
    assert (status, "base would be" in out["verdicts"][-1]["text"]) == (0, True), out
    for topic in ("hardware/cmd_vel", "hardware/joint_trajectory"):
        assert live.node.count_subscribers(topic) > 0 == live.node.count_publishers(topic)
    live.node.create_publisher(TwistStamped, "hardware/cmd_vel", 1)  # A joystick is no rival here.
    started, around = live.safety.started, "4.7,2.9 8,2.9 8,5.7 4.7,5.7"
    status, out = live.kcare("site", "teach", "keep-out", "kitchen", "--corners", around)
    assert status == 0, out
    live.wait(lambda: live.active() and live.safety.started != started)
    assert (live.ask("go to the counter").code, live.safety.stopped) == ("unreachable", False)
