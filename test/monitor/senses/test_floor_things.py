"""What the fingers may take from the floor, and what may be a part of someone."""

import math

import numpy as np
import pytest

from kcare_core.geometry import tool_pose
from kcare_skills.motion.ik import Solver
from safety_monitor.senses.floor_things import floor_things, hidden_by_things
from support.lockstep import KAAIR
from support.senses import SensesRig, nearest

TOOL = np.array([0.0, 0.0, 0.4])


def block(low, high):
    axes = (np.arange(a, b + 0.01, 0.05) for a, b in zip(low, high, strict=True))
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3)


MUG = block((0, 0, 0.03), (0.1, 0.05, 0.1))
FOOT = np.vstack([block((0, 0, 0.03), (0.2, 0.05, 0.08)), block((0.2, 0, 0.1), (0.2, 0.05, 0.5))])


@pytest.mark.parametrize(
    ("points", "others", "furniture_from", "thing"),
    [
        (MUG, FOOT + np.array([0, 0.2, 0]), math.inf, True),
        (MUG, FOOT + np.array([0, 0.12, 0]), math.inf, False),
        (FOOT, FOOT[:0], math.inf, False),
        (block((0, 0, 0.03), (0.3, 0.1, 0.15)), FOOT[:0], math.inf, False),
        (MUG, FOOT[:0], 0.13, False),
        (MUG + np.array([0.35, 0, 0]), FOOT[:0], math.inf, False),
        (MUG + np.array([2, 0, 0]), FOOT[:0], math.inf, False),
    ],
    ids=["by a foot", "at a foot", "a foot", "a cat", "from under a sofa", "aside", "far away"],
)
def test_only_what_is_small_and_alone_under_the_tool_is_a_thing(
    points, others, furniture_from, thing
):
    found = floor_things(np.vstack([points, others]), TOOL, lambda at: at[:, 0] < furniture_from)
    assert found.tolist() == [thing] * len(points) + [False] * len(others)


def test_a_thing_stands_in_only_for_a_low_column_right_at_it():
    columns = np.array([(0.05, 0, 0.15), (0.05, 0, 0.68), (0.3, 0, 0.15)])
    assert hidden_by_things(columns, MUG).tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("prop", "height", "taken"),
    [("kitten", -0.09, True), ("kitten", 0, False), ("foot", 0, False)],
    ids=["a lump of 5 cm", "a kitten", "a foot"],
)
def test_only_a_small_thing_becomes_an_object_once_the_arm_is_over_it(prop, height, taken):
    rig = SensesRig()
    rig.put(prop, 0.62, yaw=math.pi, height=height)
    rig.aim(0.62, 0, 0)
    assert nearest(rig.look().objects, 0.62, 0) > 0.3
    pose, stow = tool_pose((0.6, 0, 0.45), math.pi / 2, 0), np.array(KAAIR.arm.poses.stow)
    rig.joints[:-3] = Solver(KAAIR).solutions(pose, stow)[0]
    seen = rig.look()
    others = np.vstack([seen.people.points, seen.obstacles])
    assert (nearest(seen.objects, 0.62, 0) < 0.15, nearest(others, 0.62, 0) > 0.3) == (taken,) * 2
