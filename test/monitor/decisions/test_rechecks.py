"""When the gates look at the world, and what they remember between two looks."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Pose2D, transform
from kcare_core.model.kinematics import Kinematics
from support.geometry import held, people
from support.lockstep import KAAIR
from support.mux import MuxRig

BLIND = Failure(Code.PERCEPTION_UNAVAILABLE, "scan is silent")
OUT = np.array([0.5, 0, 0.3, 0, 1.2, 0, 0.9, 0])


@pytest.fixture
def mux_rig():
    return MuxRig()


def test_the_bases_bounds_are_made_between_commands_and_only_while_it_drives(mux_rig):
    mux_rig.run(0.2)
    assert mux_rig.looks == 0
    mux_rig.cruise(0.02, 0.1)
    before = mux_rig.looks
    mux_rig.run(0.4, lambda: mux_rig.drive(0.1))
    assert mux_rig.looks - before == 10
    mux_rig.pass_time(0.04)
    before = mux_rig.looks
    mux_rig.drive(0.1)
    assert mux_rig.looks == before
    mux_rig.blind["base"] = BLIND
    mux_rig.tick()
    assert mux_rig.looks == before
    mux_rig.blind.clear()
    mux_rig.cruise(0.3, 0)
    before = mux_rig.looks
    mux_rig.run(0.2)
    assert mux_rig.looks == before


def test_too_heavy_a_load_slows_the_base(mux_rig):
    mux_rig.world["held"] = held(2)
    assert mux_rig.cruise(0.2, 0.5) == approx((0.05, 0))


def test_a_turn_that_is_slowed_to_under_5_mm_a_second_is_held(mux_rig):
    mux_rig.world["people"] = people([(0.845, 0)], walking=True)
    assert mux_rig.cruise(0.1, 0, 1) == (0, 0)


def test_a_lease_of_the_head_that_ends_leaves_the_base_driving(mux_rig):
    mux_rig.cruise(0.2, 0.1)
    mux_rig.move(mux_rig.lease("head"), mux_rig.step("head", 1.0))
    assert mux_rig.tick().linear == 0.1
    mux_rig.mux.leases.release(mux_rig.mux.leases.held["base"])
    mux_rig.move(token := mux_rig.lease("base"), mux_rig.step("head", 0.1))
    last = mux_rig.mux.leases.revocations[-1]
    assert (last.resource, last.token, last.code) == ("base", token, Code.UNSAFE)
    assert mux_rig.mux.wanted is None


def test_what_was_commanded_is_known_for_any_recent_time(mux_rig):
    gate, began = mux_rig.mux.gates["head"], mux_rig.now
    assert gate.commanded(began) is None
    mux_rig.move(mux_rig.lease("head"), mux_rig.step("head", 0.2))
    assert [gate.commanded(began + s)[0][0] for s in (0, 0.2, 9)] == approx([0, 0.1, 0.2])


def test_a_blind_or_lost_gate_looks_at_nothing(mux_rig):
    mux_rig.move(token := mux_rig.lease("arm"), mux_rig.step("arm", 0.01))
    mux_rig.pass_time(0.1)
    mux_rig.lost, before = "the scan does not fit", mux_rig.looks
    list(mux_rig.mux.recheck(mux_rig.now))
    assert (mux_rig.looks, len(mux_rig.mux.outbox)) == (before, 1)
    mux_rig.run(4.2, lambda: mux_rig.move(token, mux_rig.step("arm", 0)))
    assert mux_rig.why == (Code.LOST, mux_rig.lost)


def test_a_segment_that_has_ended_is_not_checked_again(mux_rig):
    mux_rig.move(mux_rig.lease("head"), mux_rig.step("head", 0.1))
    mux_rig.run(0.4)
    before = mux_rig.looks
    mux_rig.run(0.2)
    assert mux_rig.looks == before


def test_a_join_fades_over_the_whole_segment(mux_rig):
    wanted = mux_rig.step("head", 0)
    points = np.full((3, 2), 0.02)
    wanted = replace(wanted, times=np.array([0, 0.2, 0.4]), positions=points, velocities=0 * points)
    assert mux_rig.move(mux_rig.lease("head"), wanted).positions[:, 0] == approx([0, 0.01, 0.02])


def test_a_segment_from_where_an_earlier_one_began_is_dropped_and_not_refused(mux_rig):
    token, again = mux_rig.lease("head"), mux_rig.step("head", 0.2)
    points = np.array([[0, 0], [0.1, 0], [0.2, 0]])
    speeds = np.array([[0, 0], [0.75, 0], [0, 0]])
    mux_rig.move(
        token, replace(again, times=np.array([0, 0.2, 0.4]), positions=points, velocities=speeds)
    )
    mux_rig.run(0.16)
    before = mux_rig.looks
    assert (mux_rig.move(token, replace(again, stamp=mux_rig.now)), mux_rig.why) == (None, None)
    assert mux_rig.looks == before


def test_the_way_that_a_force_is_held_against_is_the_whole_segments(mux_rig):
    mux_rig.joints[:8], mux_rig.pushback = OUT, (np.eye(8)[1], 21)
    wanted = mux_rig.step("arm", [0, 0.01])
    points = np.array([OUT, OUT - np.eye(8)[1] * 0.001, wanted.positions[1]])
    wanted = replace(wanted, times=np.array([0, 0.2, 0.4]), positions=points, velocities=0 * points)
    mux_rig.move(mux_rig.lease("arm"), wanted)
    assert "the arm met" in mux_rig.why[1]


def test_the_way_back_starts_where_the_arm_has_been(mux_rig):
    mux_rig.joints[:8] = OUT
    for _ in range(2):
        mux_rig.move(token := mux_rig.lease("arm"), mux_rig.step("arm", 0.01, 0.2))
        mux_rig.mux.release(token)
        mux_rig.pass_time(0.2)
        mux_rig.tick()
        mux_rig.run(0.08)
    joints, seconds = mux_rig.mux.gates["arm"].trail.way_back()
    assert (joints, seconds) == (approx(OUT), approx(0.014 / 0.03))


def test_the_budget_of_contact_is_kept_from_segment_to_segment(mux_rig):
    mux_rig.joints[:8] = OUT
    mux_rig.joints[0] -= Kinematics(KAAIR).tool(OUT)[2, 3] - 0.745
    mux_rig.world["pose"] = Pose2D(1.5, 3.5, np.pi / 2)
    mux_rig.run(4, mux_rig.commander("arm", [0, 0.25]))
    assert "push along the furniture" in mux_rig.why[1]


def test_an_arm_that_only_creeps_counts_as_held(mux_rig):
    mux_rig.joints[:8] = OUT
    tool = Kinematics(KAAIR).tool(OUT)[:3, 3]
    mux_rig.world["people"] = people(legs=[tool[:2]], columns=[tool])
    mux_rig.run(4.5, mux_rig.commander("arm", -0.3))
    assert mux_rig.why == (Code.BLOCKED, "a person may be in the arm's way")


def test_only_as_much_of_a_segment_is_let_through_as_was_swept_finely(mux_rig):
    mux_rig.joints[:8] = OUT
    aside = replace(held(), in_tool=transform((0, 0.82, 0), np.eye(3)))
    spin = np.eye(8)[7] * 0.25
    mux_rig.move(token := mux_rig.lease("arm"), mux_rig.step("arm", spin))
    mux_rig.world["held"] = aside
    mux_rig.run(0.08)
    assert len(mux_rig.sent) == 1
    mux_rig.run(0.34)
    sent = mux_rig.move(token, mux_rig.step("arm", spin))
    assert 0 < np.ptp(sent.positions[:, 7]) < 0.24
    assert mux_rig.limit("arm") == ""


def test_a_slowing_that_would_pass_a_limit_is_a_braking_instead(mux_rig, monkeypatch):
    mux_rig.joints[:8] = OUT
    mux_rig.move(mux_rig.lease("arm"), mux_rig.step("arm", [0, 0.1]))
    mux_rig.world["people"] = people(legs=[(1.1, 0)])
    monkeypatch.setattr("safety_monitor.mux.joints.slow", lambda *_: mux_rig.step("arm", 0.3))
    mux_rig.run(0.08)
    assert [output.times[-1] < 0.06 for output in mux_rig.sent] == [False, True]


def test_an_object_is_not_pushed_further_in_short_steps(mux_rig):
    mux_rig.joints[:8] = OUT
    grid = np.mgrid[-0.05:0.05:0.005, -0.05:0.1:0.005, 0:1].reshape(3, -1).T
    mux_rig.world["objects"] = Kinematics(KAAIR).tool(OUT)[:3, 3] + grid - (0, 0, 0.009)
    token = mux_rig.lease("arm")
    for _ in range(5):
        mux_rig.move(token, mux_rig.step("arm", [0, 0.01]))
        mux_rig.run(0.4)
    assert "push along an object" in mux_rig.why[1]


@pytest.mark.parametrize("first", ["arm", "head"])
def test_the_arm_and_the_head_cannot_meet_by_moving_at_once(mux_rig, first):
    mux_rig.joints[:10] = 0.62, 0, -0.25, 0, 1.2, 0, 0.9, 0, 0.5, 0
    ways = {"arm": [0, 0, -0.1], "head": [0.35, 0.35]}
    for resource, way in ways.items():
        alone = MuxRig()
        alone.joints = mux_rig.joints.copy()
        assert alone.move(alone.lease(resource), alone.step(resource, way))
    for resource in sorted(ways, key=first.__ne__):
        mux_rig.move(mux_rig.lease(resource), mux_rig.step(resource, ways[resource]))
    assert ("would hit" in mux_rig.why[1], len(mux_rig.sent)) == (True, 1)
