"""Braking, slowing, backing off and glancing."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pytest import approx

from kcare_core.comms.signals import Velocity
from kcare_core.model.kinematics import Kinematics
from kcare_core.motion.trajectory import accelerations, sample
from safety_monitor.fallback.glance import Glance
from safety_monitor.fallback.retreat import Trail
from safety_monitor.fallback.slowing import slow
from safety_monitor.kernel.braking import brake, hold
from safety_monitor.kernel.limits import GroupLimits, check_limits
from support.geometry import segment
from support.lockstep import KAAIR

HEAD = GroupLimits(KAAIR, "head")


@given(arrays(float, 2, elements=st.floats(-1.5, 1.5)))
def test_braking_starts_from_the_motion_keeps_its_line_and_ends_at_rest_in_time(velocity):
    running = segment([0 * velocity, 0.4 * velocity], [velocity, velocity], stamp=3)
    stop = brake(running, HEAD, 3.1)
    assert (stop.stamp, stop.positions[0], stop.velocities[0]) == (
        3.1,
        approx(velocity / 10),
        approx(velocity),
    )
    assert not stop.velocities[-1].any()
    assert 0.02 <= stop.times[-1] <= max(np.abs(velocity).max() / 15 + 0.0201, 0.04)
    assert stop.positions @ (velocity[1], -velocity[0]) == approx(0 * stop.times, abs=1e-6)
    assert accelerations(stop).max() < 1.15 * 15


def test_a_hold_stands_still():
    held = hold(np.array([0.3, 0.1]), HEAD, 3)
    assert (held.stamp, held.names, held.times.tolist()) == (3, HEAD.names, [0, 0.02])
    assert np.array(sample(held, 3.01)) == approx(np.array([[0.3, 0.1], [0, 0]]))


@pytest.mark.parametrize("first", [0, 0.3, 1.0])
@pytest.mark.parametrize("share", [0.05, 0.5, 0.9])
def test_a_slowed_segment_keeps_its_line_and_settles_under_its_cap(first, share):
    line = np.array([1, -0.5])
    steps, rates = np.array([0, 0.15, 0.15, 0.1]), np.array([first, 1, 1, 0])
    along = np.cumsum(steps * (rates + np.roll(rates, 1)) / 2)
    wanted = segment(np.outer(along, line), np.outer(rates, line), np.cumsum(steps), stamp=3)
    times = np.linspace(0, 0.4, 8)
    path = segment(*sample(wanted, 3 + times), stamp=3)
    speeds = np.diff(path.positions[:, 0]) / times[1]
    slowed = slow(wanted, path, share / speeds, HEAD)
    check_limits(slowed, HEAD)
    assert (slowed.stamp, slowed.velocities[0]) == (3, approx(first * line))
    assert slowed.positions[:, 1] == approx(-slowed.positions[:, 0] / 2)
    assert slowed.positions[[0, -1], 0] == approx([0, along[-1] / 2], abs=along[-1] / 2 + 1e-9)
    assert slowed.velocities[2:4, 0] == approx([0.93 * share] * 2, rel=0.01)
    assert not slowed.velocities[-1].any()
    assert 0.17 < slowed.times[-1] < 0.36


def test_a_slowed_segment_ends_within_the_part_that_was_checked():
    wanted = segment([[0, 0], [0.4, 0]], [[1, 0], [1, 0]])
    path = segment(*sample(wanted, np.linspace(0, 0.12, 8)), times=0.12)
    slowed = slow(wanted, path, np.full(7, np.inf), HEAD)
    assert slowed.positions[-1, 0] == approx(0.12)
    assert np.diff(slowed.positions[:, 0]).min() > 0
    assert slowed.velocities[2, 0] == approx(0.1 / 0.1538, rel=0.01)


def test_the_way_back_is_the_last_2_cm_at_3_cm_a_second():
    trail = Trail()
    for millimetre in range(3):
        trail.mark(np.array([millimetre]), np.array([millimetre / 1000, 0, 0]))
    assert trail.way_back() is None
    trail.mark(np.array([5]), np.array([0.005, 0, 0]))
    assert trail.way_back() == ([0], approx(0.3))
    for millimetre in range(10, 101, 5):
        trail.mark(np.array([millimetre]), np.array([millimetre / 1000, 0, 0]))
    assert trail.way_back() == ([80], approx(0.8))
    trail.clear()
    assert trail.way_back() is None


@pytest.mark.parametrize(
    ("linear", "angular", "seen", "side", "top"),
    [
        (0.3, 0.45, 0.4, 0, 0.08),
        (0.3, 0, 0.39, 0, 0.38),
        (-0.3, 0, 1, 0, 0.08),
        (0.3, 0.46, 1, 0.45, 0.08),
        (0, -0.46, 1, -0.45, 0.38),
    ],
)
def test_the_head_leads_a_turn_and_looks_down_when_little_floor_is_known(
    linear, angular, seen, side, top
):
    kinematics, camera = Kinematics(KAAIR), KAAIR.cameras.head
    kinematics.move(KAAIR.group("head"), Glance(KAAIR).view(Velocity(0, linear, angular), seen))
    x, y, z = kinematics.frame(camera.frame)[:3, 2]
    half = np.arctan(np.tan(camera.horizontal_fov / 2) * 3 / 4)
    assert (np.arctan2(y, x), -np.arcsin(z) - half) == approx((side, top), abs=0.015)


def test_the_trail_takes_a_mark_only_after_4_mm():
    trail = Trail()
    for millimetre in range(1000, 1004):
        trail.mark(np.array([millimetre]), np.array([millimetre / 1000, 0, 0]))
    assert trail.way_back() is None


def test_a_slowed_segment_has_the_timing_of_a_paced_one_and_follows_a_curve():
    turn = np.linspace(0, 1.5, 12)
    circle = 0.2 * np.column_stack([np.sin(turn), 1 - np.cos(turn)])
    wanted = segment(circle, 0.75 * np.column_stack([np.cos(turn), np.sin(turn)]))
    path = segment(*sample(wanted, np.linspace(0, 0.4, 8)))
    slowed = slow(wanted, path, np.full(7, 0.3), HEAD)
    assert np.diff(slowed.times) == approx([0.029, 0.029, 0.062, 0.03, 0.03], abs=0.002)
    (x, y), (ahead, aside) = slowed.positions[3], slowed.velocities[3]
    assert np.arctan2(aside, ahead) == approx(np.arctan2(x, 0.2 - y), abs=0.003)
    hurried = replace(wanted, velocities=wanted.velocities * np.append(2, np.ones(11))[:, None])
    assert np.diff(slow(hurried, path, np.full(7, 0.01), HEAD).times)[2] == approx(0.02)
