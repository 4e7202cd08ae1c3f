"""What the adapter derives, against motions whose truth is known."""

import math

import numpy as np
import pytest

from kcare.backends.adapter.joints import JointMerger
from kcare.backends.adapter.odometry import OdometryFromPose
from kcare.backends.adapter.pose import FrameChain
from kcare_core.comms.signals import Frames, JointState, PoseEstimate, Transform, Velocity
from kcare_core.config.drivers import JointSource
from kcare_core.geometry import Pose2D
from support.lockstep import KAAIR

SOURCES = {"arm": JointSource(joints=("a",)), "body": JointSource(joints=("b", "c"))}


def state(stamp, velocity=math.nan, **positions):
    values = np.array([*positions.values()], float)
    return JointState(stamp, (*positions,), values, 0 * values + velocity, values * math.nan)


def test_the_merge_has_one_stamp_and_the_missing_velocities():
    merger, merges = JointMerger(SOURCES), []
    for t in np.arange(1, 2, 0.01):
        merges.append(merger.read("arm", state(t, 2.0, a=2 * t)))
        merges.append(merger.read("body", state(t + 0.004, c=5, wheel=1, b=-(t + 0.004))))
    merges = [each for each in merges if each]
    assert 45 <= len(merges) <= 55
    last = merges[-1]
    assert last.names == ("a", "b", "c")
    np.testing.assert_allclose(last.positions, [2 * last.stamp, -last.stamp, 5])
    np.testing.assert_allclose(last.velocities, [2, -1, 0], atol=1e-9)


def test_one_dead_driver_silences_the_merge():
    merger = JointMerger(SOURCES)
    merger.read("body", state(1, b=0, c=0))
    assert merger.read("arm", state(1, a=0))
    assert not any(merger.read("arm", state(t, a=0)) for t in np.arange(1.1, 2, 0.1))


def test_a_joint_that_its_driver_omits_has_no_position():
    merger = JointMerger(SOURCES)
    merger.read("body", state(1, b=0))
    assert np.isnan(merger.read("arm", state(1, a=0)).positions).tolist() == [False, False, True]


def reckon(poses, commanded):
    reckoner, readings = OdometryFromPose(KAAIR.base), []
    for index, pose in enumerate(poses):
        reckoner.hear(Velocity(0.05 * index, commanded, 0))
        readings.append(reckoner.read(PoseEstimate(0.05 * index, pose)))
    return readings[1:]


def arc(count):
    poses = [Pose2D(3, -1, 3.0)]
    while len(poses) < count:
        poses.append(poses[-1].compose(Pose2D(0.015, 0, 0.02)))
    return poses


def test_odometry_follows_the_pose_and_not_its_jumps():
    true = arc(40)
    told = true[:20] + [Pose2D(0.4, 0.2, 0.3).compose(pose) for pose in true[20:]]
    readings = reckon(told, 0.3)
    assert readings[-1].pose == pytest.approx(true[0].inverse().compose(true[-1]))
    for reading in readings:
        assert (reading.linear, reading.angular) == pytest.approx((0.3, 0.4))


def test_a_base_with_no_command_rests_in_spite_of_noise_unless_it_is_pushed():
    noise = np.random.default_rng(0).normal(0, 0.0003, (60, 3))
    assert {(r.pose, r.linear, r.angular) for r in reckon([Pose2D(*n) for n in noise], 0)} == {
        (Pose2D(), 0, 0)
    }
    assert reckon(arc(20), 0)[-1].linear == pytest.approx(0.3)


def link(stamp, parent, child, *pose):
    return Frames((Transform(stamp, parent, child, Pose2D(*pose).matrix()),))


def test_the_pose_comes_from_tf_while_localisation_lives():
    chain = FrameChain("base")
    assert chain.read(link(1, "odom", "base", 1, 0, 0)) is None
    assert chain.read(link(1, "map", "odom", 0, 2, math.pi / 2)) is None
    assert chain.read(link(2, "odom", "base", 1, 0, 0)).pose == pytest.approx((0, 3, math.pi / 2))
    assert chain.read(link(4, "odom", "base", 1, 0, 0)) is None
    assert chain.read(link(5, "map", "base", 4, 5, -1)).pose == pytest.approx((4, 5, -1))
