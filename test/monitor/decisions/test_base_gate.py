"""What the base gets for a velocity, with the real robot's geometry and dictated senses."""

import numpy as np
import pytest
from pytest import approx

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Pose2D
from support.geometry import people
from support.lockstep import KAAIR
from support.mux import MuxRig

BLIND = Failure(Code.PERCEPTION_UNAVAILABLE, "scan is silent")


@pytest.fixture
def mux_rig():
    return MuxRig()


@pytest.mark.parametrize("sign", [1, -1])
def test_too_fast_a_twist_is_scaled_and_keeps_its_curve(mux_rig, sign):
    assert mux_rig.cruise(1, sign * 2, sign * 1) == approx((sign * 0.5, sign * 0.25))
    assert mux_rig.cruise(1, sign * 0.5, sign * 4) == approx((sign * 0.125, sign * 1))
    assert mux_rig.limit("base") == ""


@pytest.mark.parametrize("sign", [1, -1])
def test_the_base_speeds_up_and_slows_down_at_its_limits(mux_rig, sign):
    mux_rig.tick()
    assert mux_rig.cruise(0.2, sign * 0.5, sign * 1) == approx((sign * 0.2, sign * 0.5))
    assert mux_rig.cruise(0.1, 0, 0) == approx((sign * 0.1, sign * 0.25))
    mux_rig.pass_time(0.15)
    assert mux_rig.drive(sign * 0.5).linear == approx(sign * 0.15)


def test_a_bound_slows_the_base_at_once_and_says_why(mux_rig):
    mux_rig.cruise(1, 0.5, 0.5)
    mux_rig.world["seen_floor"] = (0.12, 0)
    linear, angular = mux_rig.cruise(0.06, 0.5, 0.5)
    assert (linear, mux_rig.mux.base.seen_ahead) == (approx(0.2), 0.12)
    assert angular < 0.3
    assert mux_rig.cruise(5, 0.5, 0.5) == approx((0.2, 0.2))
    assert (mux_rig.limit("base"), mux_rig.why) == ("the floor there has not been seen", None)
    mux_rig.cruise(0.4, 0, 0)
    assert mux_rig.limit("base") == ""


@pytest.mark.parametrize(
    ("world", "reason"),
    [
        ({"echoes": np.array([(0.3, 0, 1.0)])}, "the scan shows something in the way"),
        ({"people": people(legs=[(0.4, 0)])}, "a person is in the way"),
        ({"people": people([(0.8, 0)], walking=True)}, "a person is walking nearby"),
        ({"pose": Pose2D(0.7, 2.4, np.pi)}, "a wall or furniture is near"),
    ],
)
def test_a_base_that_is_held_for_4_s_loses_its_lease_and_can_still_leave(mux_rig, world, reason):
    mux_rig.world |= world
    assert (mux_rig.cruise(3.9, 0.3), mux_rig.limit("base"), mux_rig.why) == ((0, 0), reason, None)
    mux_rig.cruise(0.2, 0.3)
    assert mux_rig.why == (Code.BLOCKED, reason)
    mux_rig.drive(0)
    assert mux_rig.cruise(0.5, -0.05) == approx((-0.05, 0))


def test_a_crawl_that_was_asked_for_is_no_hold(mux_rig):
    assert mux_rig.cruise(5, 0.001) == (0.001, 0)
    mux_rig.world["people"] = people(legs=[(0.9, 0)])
    assert mux_rig.cruise(5, 0, 1)[1] == approx(0.1 / KAAIR.base.radius, rel=0.1)


def test_a_command_never_passes_on_old_bounds(mux_rig):
    mux_rig.cruise(1, 0.5)
    mux_rig.world["echoes"] = np.array([(0.3, 0, 1.0)])
    mux_rig.pass_time(0.072)
    assert mux_rig.drive(0.5).linear == 0


@pytest.mark.parametrize("source", ["cmd_vel", "cmd_vel_teleop"])
def test_a_blind_base_holds_and_goes_on_if_sight_returns_in_time(mux_rig, source):
    mux_rig.cruise(1, 0.3, 0, source)
    mux_rig.blind["base"] = BLIND
    assert mux_rig.cruise(0.02, 0.3, 0, source) == mux_rig.cruise(3, 0.3, 0, source) == (0, 0)
    mux_rig.blind.clear()
    assert mux_rig.cruise(0.1, 0.3, 0, source) == approx((0.1, 0))
    mux_rig.blind["base"] = BLIND
    mux_rig.cruise(3.9, 0.3, 0, source)
    assert mux_rig.why is None
    mux_rig.cruise(0.2, 0.3, 0, source)
    assert mux_rig.why == (BLIND.code, BLIND.message)


def test_standing_still_while_blind_is_no_failure(mux_rig):
    mux_rig.blind["base"] = BLIND
    mux_rig.cruise(5, 0)
    assert mux_rig.why is None


def test_a_lost_robot_has_no_autonomy_and_creeps_by_teleop(mux_rig):
    mux_rig.lost = "the scan does not fit"
    assert (mux_rig.cruise(4.2, 0.3), mux_rig.why) == ((0, 0), (Code.LOST, mux_rig.lost))
    assert mux_rig.cruise(1, 0.3, 0, "cmd_vel_teleop") == approx((0.1, 0))
    assert not mux_rig.move(mux_rig.lease("arm"), mux_rig.step("arm", 0.01))
    assert mux_rig.limit("arm") == mux_rig.lost
    assert mux_rig.move(mux_rig.lease("head"), mux_rig.step("head", 0.1))
