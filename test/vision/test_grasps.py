"""Grasps sampled on made-up clouds."""

import math

import numpy as np
import pytest

from kcare_core.comms.percepts import Grasp
from kcare_core.geometry import Box, Pose2D, rotation_z
from support.lockstep import KAAIR
from vision_bridge.grasps.hand import GripperVolume
from vision_bridge.grasps.sampling import sample_grasps
from vision_bridge.grasps.turning import turns_into
from vision_bridge.shapes.measurement import Measurement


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


@pytest.mark.parametrize("bearing", [0.0, 0.5, 1.57, 2.6])
def test_no_finger_comes_down_inside_a_cup_that_touches_the_thing(bearing):
    cube, hand = block((-0.02, 0.021), (-0.02, 0.021), bearing), GripperVolume(KAAIR)
    cube = np.vstack([cube * (1, 1, 0) + (0, 0, z) for z in (0.01, 0.02, 0.03, 0.04)])
    box = Box(Pose2D(0, 0, bearing), 0.04, 0.04, 0.0, 0.04)
    thing = Measurement(cube, box, "box", False, np.zeros((1, 3)), "", True, 1.0, 0.0)
    turns = np.linspace(0, math.tau, 60)
    rim = np.column_stack([0.045 * np.cos(turns), 0.067 + 0.045 * np.sin(turns), 0 * turns])
    cup = np.vstack([rim + np.array([0, 0, z]) for z in (0.02, 0.03, 0.04)]) @ rotation_z(bearing).T
    grasps = [each for each in sample_grasps(thing, cup, hand) if each.pitch == math.pi / 2]
    assert grasps
    for grasp in grasps:  # The fingers close along the cup, and not across its wall.
        assert abs(math.sin(grasp.yaw - bearing)) > 0.8


def test_a_flat_bar_can_be_taken_with_a_tilted_hand_only_along_its_length():
    bar, hand = block((-0.06, 0.061), (-0.012, 0.013)) * (1, 1, 2), GripperVolume(KAAIR)
    box = Box(Pose2D(), 0.12, 0.025, 0.0, 0.03)
    thing = Measurement(bar, box, "box", False, np.zeros((1, 3)), "", True, 1.0, 0.0)
    tilted = [each for each in sample_grasps(thing, np.empty((0, 3)), hand) if each.pitch < 1]
    assert {round(math.cos(each.yaw)) for each in tilted} == {-1, 1}
    assert min(each.position[2] for each in tilted) > hand.tip / 2
