"""A served policy over real rclpy processes."""

import pytest

from hands import SERVO, card_file, served
from kcare_skills.policies.bundled.servo import Servo
from kcare_skills.policies.port import Version

pytestmark = [pytest.mark.graph, pytest.mark.slow]


def test_a_remote_policy_drives_a_pick(live, tmp_path):
    with served(lambda: Servo(SERVO, Version())) as server:
        options = ("--site", "workbench", "--policies", card_file(tmp_path, server=server))
        status, out = live.kcare("run", "pick up the jar", *options)
    assert (status, out["harm"]) == (0, []), out
    assert ["holding", "jar"] in out["truth"]
    assert live.kcare("why")[1]["routes"][0].startswith("far")
