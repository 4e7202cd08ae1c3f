"""A served policy over real rclpy processes."""

import pytest

from kcare_skills.policies.bundled.servo import ServoPolicy
from kcare_skills.policies.port import Version
from support.policies import SERVO, card_file, served

pytestmark = [pytest.mark.graph, pytest.mark.slow]


def test_a_remote_policy_drives_a_pick(live, tmp_path):
    with served(lambda: ServoPolicy(SERVO, Version())) as server:
        options = ("--site", "workbench", "--policies", card_file(tmp_path, server=server))
        status, out = live.kcare("run", "pick up the jar", *options)
    assert (status, out["harm"]) == (0, []), out
    assert ["holding", "jar"] in out["truth"]
    assert live.kcare("why")[1]["routes"][0].startswith("far")
