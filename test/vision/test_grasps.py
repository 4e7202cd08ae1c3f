"""Grasps sampled on made-up clouds."""

import math

import numpy as np
import pytest

from kcare_core.comms.percepts import Grasp
from kcare_core.geometry import rotation_z
from vision_bridge.grasps.turning import turns_into


def block(x, y, yaw=0.0):
    """The top of a block that spans these ranges before it is turned, with a point every 3 mm."""
    grid = np.mgrid[x[0] : x[1] : 0.003, y[0] : y[1] : 0.003, 0.015:0.016].reshape(3, -1).T
    return grid @ rotation_z(yaw).T


@pytest.mark.parametrize("yaw", [0.0, 0.85, -2.0])
@pytest.mark.parametrize(
    ("askew", "gap", "hits"),
    [
        (0.0, 0.0, False),
        (0.45, 0.0, True),
        (0.45, 0.02, True),
        (0.45, 0.07, False),
        (-0.45, 0.02, False),
    ],
)
def test_a_grasp_that_would_swing_a_knife_against_a_box_is_known(yaw, askew, gap, hits):
    knife = block((-0.1, 0.1), (-0.009, 0.01), yaw)
    box = block((0.05, 0.15), (0.01 + gap, 0.06 + gap), yaw)
    grasp = Grasp((0.0, 0.0, 0.005), math.pi / 2, yaw + askew, False, 0.028)
    assert turns_into(knife, box, grasp, 0.011) == hits
