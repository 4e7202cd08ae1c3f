"""The bundled robot's shape, and the geometry under it."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Box, Pose2D, transform
from kcare_core.model.collision import Collisions
from kcare_core.model.kinematics import Kinematics
from kcare_core.model.load import Load
from kcare_core.model.urdf import HULL
from kcare_core.motion.trajectory import sample
from support.lockstep import KAAIR

poses = st.builds(Pose2D, st.floats(-9, 9), st.floats(-9, 9), st.floats(-3, 3))
JOINTS = np.array([*KAAIR.arm.poses.stow, 0, 0, 0.05])


@given(poses, poses)
def test_poses_compose_like_their_matrices(a, b):
    assert a.compose(b).matrix() == pytest.approx(a.matrix() @ b.matrix(), abs=1e-9)
    assert a.inverse().compose(a) == pytest.approx((0, 0, 0), abs=1e-9)


def test_a_footprint_distance_is_negative_inside():
    box = Box(Pose2D(1, 1, math.pi / 2), 2, 1, 0, 1)
    assert box.footprint_distance([(1, 1), (1, 3), (4.5, 6)]) == pytest.approx([-0.5, 1, 5])


def test_a_trajectory_is_cubic_inside_and_still_outside():
    cubic = Trajectory(
        10.0, ("j",), np.array([0, 2.0]), np.array([[0], [8.0]]), np.array([[0], [12.0]])
    )
    positions, velocities = sample(cubic, [9, 11, 13])
    assert positions.ravel() == pytest.approx([0, 1, 8])
    assert velocities.ravel() == pytest.approx([0, 3, 0])


def test_the_zero_pose_has_the_makers_dimensions():
    tool = Kinematics(KAAIR).tool([0.2, *[0] * 7])
    assert tool[:3, 3] == pytest.approx([-0.015 + 0.2415 + 0.206, 0, 0.638 + 0.1205 - 0.2045])
    assert tool[:3, 2] == pytest.approx([0, 0, -1], abs=1e-9)


@pytest.mark.parametrize("pose", dict(KAAIR.arm.poses))
def test_a_pose_for_driving_stays_inside_the_bases_circle(pose):
    kinematics = Kinematics(KAAIR)
    kinematics.tool(dict(KAAIR.arm.poses)[pose])
    angles, heights = np.meshgrid(np.linspace(0, math.tau, 360), np.arange(0, 1.7, 0.01))
    ring = np.column_stack([np.cos(angles.ravel()), np.sin(angles.ravel()), heights.ravel()])
    assert (kinematics.model.geom_group == HULL).any()
    assert not kinematics.covers(ring * (KAAIR.base.radius, KAAIR.base.radius, 1), 0).any()
    assert kinematics.covers(ring * (0.3, 0.3, 1), 0).any()


def test_collisions_see_an_obstacle_the_robot_itself_and_a_load():
    stow, ahead = np.array(KAAIR.arm.poses.stow), np.array([0.5, 0, 0.3, 0, 1.2, 0, 0.9, 0])
    x, y, z = Kinematics(KAAIR).tool(ahead)[:3, 3]
    under = Box(Pose2D(x, y), 0.2, 0.2, 0, z - 0.05)
    bottle = Load("bottle", "cylinder", (0.064, 0.064, 0.19), transform((0, 0, 0.06), np.eye(3)))
    assert Collisions(KAAIR, JOINTS, [under]).free(ahead)
    assert Collisions(KAAIR, JOINTS, [under]).free(stow)
    assert not Collisions(KAAIR, JOINTS, [under.grown(0, 0.1)]).free(ahead)
    assert not Collisions(KAAIR, JOINTS, [under], bottle).free(ahead)
    assert not Collisions(KAAIR, JOINTS, []).free(np.array([0.2, math.pi, *ahead[2:]]))
