"""Form, limits, start and tracking: each on both sides of its boundary."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from kcare_core.codes import Code, Failure
from kcare_core.comms.signals import Trajectory, Velocity
from kcare_core.motion.trajectory import sample
from safety_monitor.kernel.form import check_segment, check_velocity
from safety_monitor.kernel.limits import GroupLimits, check_limits, check_positions
from safety_monitor.kernel.start import away, check_start
from safety_monitor.kernel.tracking import check_tracking
from support.geometry import refused, segment
from support.lockstep import KAAIR

HEAD = GroupLimits(KAAIR, "head")
"""Each joint has a range of 1.58 either way, a speed of 1.5 and an acceleration of 15."""
STILL = segment([[0, 0], [0, 0]])


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
@pytest.mark.parametrize("field", ["stamp", "linear", "angular"])
def test_a_velocity_must_be_finite(field, bad):
    with refused("not finite"):
        check_velocity(replace(Velocity(0, 0.1, 0.1), **{field: bad}), 0)


@pytest.mark.parametrize(
    "check",
    [
        lambda stamp, now: check_velocity(Velocity(stamp, 0, 0), now),
        lambda stamp, now: check_segment(replace(STILL, stamp=stamp), HEAD.names, now),
    ],
    ids=["velocity", "segment"],
)
def test_a_stamp_is_at_most_250_ms_old_and_50_ms_ahead(check):
    for stamp, now in ((0, 0.25), (0.05, 0), (100, 100.24), (100.04, 100)):
        check(stamp, now)
    with refused(r"is 0\.26 s old", Code.TIMEOUT):
        check(100, 100.26)
    with refused(r"stamped 0\.06 s in the future"):
        check(100.06, 100)


@pytest.mark.parametrize(
    ("bad", "text"),
    [
        (replace(STILL, names=("head_joint1", "tail")), "exactly these joints: head_joint1"),
        (replace(STILL, names=("head_joint1", "head_joint1")), "exactly these joints"),
        (replace(STILL, names=HEAD.names[::-1]), "exactly these joints"),
        (segment([[0, 0]]), "2 to 64 points; got 1"),
        (segment([[0, 0]] * 65), "2 to 64 points; got 65"),
        (replace(STILL, velocities=np.zeros((0, 2))), "a position and a velocity"),
        (segment([[0], [0]]), "a position and a velocity"),
        (segment([[0, 0], [0, math.nan]], np.zeros((2, 2))), "not finite"),
        (segment([[0, 0], [0, 0]], [[math.inf, 0], [0, 0]]), "not finite"),
        (segment([[0, 0], [0, 0]], times=[0, math.nan]), "not finite"),
        (replace(STILL, stamp=math.nan), "not finite"),
        (segment([[0, 0]] * 2, times=[0.1, 0.2]), "start at 0 and rise"),
        (segment([[0, 0]] * 3, times=[0, 0.2, 0.1]), "start at 0 and rise"),
        (segment([[0, 0]] * 3, times=[0, 0.2, 0.2009]), "start at 0 and rise"),
        (segment([[0, 0]] * 3, times=0.401), r"at most 0\.4 s"),
        (segment([[0, 0]] * 3, [[0, 0], [0, 0], [0, -2e-6]]), "end at rest"),
    ],
)
def test_a_malformed_segment_is_refused(bad, text):
    with refused(text):
        check_segment(bad, HEAD.names, 0)


@pytest.mark.parametrize(
    "good",
    [
        segment([[0, 0]] * 64),
        segment([[0, 0]] * 2, times=0.001),
        segment([[0, 0]] * 3, [[1, 1], [1, 1], [1e-6, 0]]),
    ],
)
def test_a_segment_at_the_edge_of_its_form_passes(good):
    check_segment(good, HEAD.names, 0)


@given(
    arrays(float, st.integers(0, 4)),
    arrays(float, st.tuples(st.integers(0, 4), st.integers(0, 3))),
    st.floats(),
)
def test_any_numbers_pass_the_form_or_are_refused_and_never_crash(times, points, stamp):
    try:
        check_segment(Trajectory(stamp, HEAD.names, times, points, points), HEAD.names, 0)
    except Failure:
        return
    assert np.isfinite(sample(Trajectory(0, HEAD.names, times, points, points), 0.1)).all()


@pytest.mark.parametrize("sign", [1, -1])
def test_a_position_limit_holds_with_a_thousandth_of_the_range_to_spare(sign):
    check_positions(sign * np.array([[0, 0], [0, 1.583]]), HEAD)
    with refused("head_joint2 would pass its position limit"):
        check_positions(sign * np.array([[0, 0], [0, 1.5833]]), HEAD)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_joint_beyond_its_limit_may_come_back_and_go_no_further(sign):
    check_positions(sign * np.array([[1.7, 0], [1.7, 0], [1.6, 0]]), HEAD)
    with refused("head_joint1 would pass its position limit"):
        check_positions(sign * np.array([[1.7, 0], [1.7001, 0]]), HEAD)


def test_a_limit_that_is_passed_only_between_two_points_is_found():
    with refused("position limit"):
        check_limits(segment([[1.57, 0], [1.57, 0]], [[0.5, 0], [0, 0]], stamp=7), HEAD)


@pytest.mark.parametrize("sign", [1, -1])
def test_speed_and_acceleration_hold_to_within_2_percent(sign):
    def rest_to_rest(way, seconds):
        return segment([[0, 0], [0, sign * way]], times=seconds, stamp=7)

    # Such a move peaks at 1.5 times its mean speed, and at 6 times its way over its time squared.
    check_limits(rest_to_rest(1.015, 1), HEAD)
    with refused("head_joint2 would pass its speed limit"):
        check_limits(rest_to_rest(1.025, 1), HEAD)
    check_limits(rest_to_rest(0.0254, 0.1), HEAD)
    with refused("head_joint2 would pass its acceleration limit"):
        check_limits(rest_to_rest(0.0256, 0.1), HEAD)


@given(arrays(float, (4, 2), elements=st.floats(-0.2, 0.2)), st.floats(0.05, 0.4))
def test_what_passes_the_limits_keeps_to_them_at_every_instant(points, seconds):
    tried = segment(points / 4, points[::-1] * 5, seconds)
    try:
        check_limits(tried, HEAD)
    except Failure:
        return
    stamps = np.linspace(0, seconds, 1000)
    speeds = sample(tried, stamps)[1]
    assert np.abs(speeds).max() < 1.1 * 1.5
    assert np.abs(np.diff(speeds, axis=0)).max() / stamps[1] < 1.021 * 15


@pytest.mark.parametrize("sign", [1, -1])
def test_a_start_is_within_20_ms_of_the_present_state(sign):
    present = np.array([0.5, 0.5]), np.array([1.0, 1.0])

    def start(position=0.0, velocity=0.0, give=0.0):
        off = sign * np.array([[0, position], [0, velocity]])
        check_start((present[0] + off[0], present[1] + off[1]), present, HEAD, give)

    start(0.029, 0.29)
    start(0.129, give=0.1)
    for off in ({"position": 0.031}, {"velocity": 0.31}, {"position": 0.131, "give": 0.1}):
        with refused("away from the present state of head_joint2"):
            start(**off)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("speed", "allowed"), [(0, 0.06), (1, 0.16), (-1, 0.16)])
def test_a_joint_may_lag_more_the_faster_it_goes(sign, speed, allowed):
    commanded = np.array([0.5, 0.5]), np.array([0, speed])
    check_tracking(commanded, np.array([0.5, 0.5 + sign * (allowed - 0.001)]), HEAD)
    with refused(f"head_joint2 is {allowed + 0.001:.3f} from where", Code.HW_FAULT):
        check_tracking(commanded, np.array([0.5, 0.5 + sign * (allowed + 0.001)]), HEAD)


def test_every_piece_of_a_segment_is_read_and_no_give_is_assumed():
    with refused("position limit"):
        check_limits(segment([[1.55, 0], [1.55, 0], [1.6, 0]], stamp=7), HEAD)
    zero = np.zeros(2)
    assert away((zero + 0.04, zero), (zero, zero), HEAD).all()
    with refused("starts away"):
        check_start((zero + 0.04, zero), (zero, zero), HEAD)
