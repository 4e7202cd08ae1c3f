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
def desk():
    return MuxRig()


def test_the_bases_bounds_are_made_between_commands_and_only_while_it_drives(desk):
    desk.run(0.2)
    assert desk.looks == 0
    desk.cruise(0.02, 0.1)
    before = desk.looks
    desk.run(0.4, lambda: desk.drive(0.1))
    assert desk.looks - before == 10
    desk.wind(0.04)
    before = desk.looks
    desk.drive(0.1)
    assert desk.looks == before
    desk.blind["base"] = BLIND
    desk.tick()
    assert desk.looks == before
    desk.blind.clear()
    desk.cruise(0.3, 0)
    before = desk.looks
    desk.run(0.2)
    assert desk.looks == before


def test_too_heavy_a_load_slows_the_base(desk):
    desk.world["held"] = held(2)
    assert desk.cruise(0.2, 0.5) == approx((0.05, 0))


def test_a_turn_that_is_slowed_to_under_5_mm_a_second_is_held(desk):
    desk.world["people"] = people([(0.845, 0)], walking=True)
    assert desk.cruise(0.1, 0, 1) == (0, 0)


def test_a_lease_of_the_head_that_ends_leaves_the_base_driving(desk):
    desk.cruise(0.2, 0.1)
    desk.move(desk.lease("head"), desk.step("head", 1.0))
    assert desk.tick().linear == 0.1
    desk.mux.leases.release(desk.mux.leases.held["base"])
    desk.move(token := desk.lease("base"), desk.step("head", 0.1))
    last = desk.mux.leases.revocations[-1]
    assert (last.resource, last.token, last.code) == ("base", token, Code.UNSAFE)
    assert desk.mux.wanted is None


def test_what_was_commanded_is_known_for_any_recent_time(desk):
    gate, began = desk.mux.gates["head"], desk.now
    assert gate.commanded(began) is None
    desk.move(desk.lease("head"), desk.step("head", 0.2))
    assert [gate.commanded(began + s)[0][0] for s in (0, 0.2, 9)] == approx([0, 0.1, 0.2])


def test_a_blind_or_lost_gate_looks_at_nothing(desk):
    desk.move(token := desk.lease("arm"), desk.step("arm", 0.01))
    desk.wind(0.1)
    desk.lost, before = "the scan does not fit", desk.looks
    list(desk.mux.look(desk.now))
    assert (desk.looks, len(desk.mux.outbox)) == (before, 1)
    desk.run(4.2, lambda: desk.move(token, desk.step("arm", 0)))
    assert desk.why == (Code.LOST, desk.lost)


def test_a_segment_that_has_ended_is_not_checked_again(desk):
    desk.move(desk.lease("head"), desk.step("head", 0.1))
    desk.run(0.4)
    before = desk.looks
    desk.run(0.2)
    assert desk.looks == before


def test_a_join_fades_over_the_whole_segment(desk):
    wanted = desk.step("head", 0)
    points = np.full((3, 2), 0.02)
    wanted = replace(wanted, times=np.array([0, 0.2, 0.4]), positions=points, velocities=0 * points)
    assert desk.move(desk.lease("head"), wanted).positions[:, 0] == approx([0, 0.01, 0.02])


def test_a_segment_from_where_an_earlier_one_began_is_dropped_and_not_refused(desk):
    token, again = desk.lease("head"), desk.step("head", 0.2)
    points = np.array([[0, 0], [0.1, 0], [0.2, 0]])
    speeds = np.array([[0, 0], [0.75, 0], [0, 0]])
    desk.move(
        token, replace(again, times=np.array([0, 0.2, 0.4]), positions=points, velocities=speeds)
    )
    desk.run(0.16)
    before = desk.looks
    assert (desk.move(token, replace(again, stamp=desk.now)), desk.why) == (None, None)
    assert desk.looks == before


def test_the_way_that_a_force_is_held_against_is_the_whole_segments(desk):
    desk.joints[:8], desk.pushback = OUT, (np.eye(8)[1], 21)
    wanted = desk.step("arm", [0, 0.01])
    points = np.array([OUT, OUT - np.eye(8)[1] * 0.001, wanted.positions[1]])
    wanted = replace(wanted, times=np.array([0, 0.2, 0.4]), positions=points, velocities=0 * points)
    desk.move(desk.lease("arm"), wanted)
    assert "the arm met" in desk.why[1]


def test_the_way_back_starts_where_the_arm_has_been(desk):
    desk.joints[:8] = OUT
    for _ in range(2):
        desk.move(token := desk.lease("arm"), desk.step("arm", 0.01, 0.2))
        desk.mux.release(token)
        desk.wind(0.2)
        desk.tick()
        desk.run(0.08)
    joints, seconds = desk.mux.gates["arm"].trail.way_back()
    assert (joints, seconds) == (approx(OUT), approx(0.014 / 0.03))


def test_the_budget_of_contact_is_kept_from_segment_to_segment(desk):
    desk.joints[:8] = OUT
    desk.joints[0] -= Kinematics(KAAIR).tool(OUT)[2, 3] - 0.745
    desk.world["pose"] = Pose2D(1.5, 3.5, np.pi / 2)
    desk.run(4, desk.commander("arm", [0, 0.25]))
    assert "push along the furniture" in desk.why[1]


def test_an_arm_that_only_creeps_counts_as_held(desk):
    desk.joints[:8] = OUT
    tool = Kinematics(KAAIR).tool(OUT)[:3, 3]
    desk.world["people"] = people(legs=[tool[:2]], columns=[tool])
    desk.run(4.5, desk.commander("arm", -0.3))
    assert desk.why == (Code.BLOCKED, "a person may be in the arm's way")


def test_only_as_much_of_a_segment_is_let_through_as_was_swept_finely(desk):
    desk.joints[:8] = OUT
    aside = replace(held(), in_tool=transform((0, 0.82, 0), np.eye(3)))
    spin = np.eye(8)[7] * 0.25
    desk.move(token := desk.lease("arm"), desk.step("arm", spin))
    desk.world["held"] = aside
    desk.run(0.08)
    assert len(desk.sent) == 1
    desk.run(0.34)
    sent = desk.move(token, desk.step("arm", spin))
    assert 0 < np.ptp(sent.positions[:, 7]) < 0.24
    assert desk.limit("arm") == ""


def test_a_slowing_that_would_pass_a_limit_is_a_braking_instead(desk, monkeypatch):
    desk.joints[:8] = OUT
    desk.move(desk.lease("arm"), desk.step("arm", [0, 0.1]))
    desk.world["people"] = people(legs=[(1.1, 0)])
    monkeypatch.setattr("safety_monitor.mux.joints.slow", lambda *_: desk.step("arm", 0.3))
    desk.run(0.08)
    assert [output.times[-1] < 0.06 for output in desk.sent] == [False, True]


def test_an_object_is_not_pushed_further_in_short_steps(desk):
    desk.joints[:8] = OUT
    grid = np.mgrid[-0.05:0.05:0.005, -0.05:0.1:0.005, 0:1].reshape(3, -1).T
    desk.world["objects"] = Kinematics(KAAIR).tool(OUT)[:3, 3] + grid - (0, 0, 0.009)
    token = desk.lease("arm")
    for _ in range(5):
        desk.move(token, desk.step("arm", [0, 0.01]))
        desk.run(0.4)
    assert "push along an object" in desk.why[1]


@pytest.mark.parametrize("first", ["arm", "head"])
def test_the_arm_and_the_head_cannot_meet_by_moving_at_once(desk, first):
    desk.joints[:10] = 0.62, 0, -0.25, 0, 1.2, 0, 0.9, 0, 0.5, 0
    ways = {"arm": [0, 0, -0.1], "head": [0.35, 0.35]}
    for resource, way in ways.items():
        alone = MuxRig()
        alone.joints = desk.joints.copy()
        assert alone.move(alone.lease(resource), alone.step(resource, way))
    for resource in sorted(ways, key=first.__ne__):
        desk.move(desk.lease(resource), desk.step(resource, ways[resource]))
    assert ("would hit" in desk.why[1], len(desk.sent)) == (True, 1)
