"""What the joints get for a segment, with the real robot's geometry and dictated senses."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Pose2D
from kcare_core.model.kinematics import Kinematics
from kcare_core.motion.trajectory import end_stamp, sample
from support.geometry import held, people
from support.lockstep import KAAIR
from support.mux import TICK_S, MuxRig

BLIND = Failure(Code.PERCEPTION_UNAVAILABLE, "scan is silent")
OUT = np.array([0.5, 0, 0.3, 0, 1.2, 0, 0.9, 0])
"""The arm ahead of the base, with the tool pointing down."""
SWING = [0, 1.0]
KINEMATICS = Kinematics(KAAIR)


@pytest.fixture
def mux_rig():
    return MuxRig()


@pytest.fixture
def out(mux_rig):
    mux_rig.joints[:8] = OUT
    return mux_rig


def tool(mux_rig):
    return KINEMATICS.tool(mux_rig.at("arm"))[:3, 3].copy()


def top_speed(mux_rig, seconds, commander):
    way = []
    mux_rig.run(seconds, lambda: (commander(), way.append(tool(mux_rig))))
    return np.linalg.norm(np.diff(way, axis=0), axis=1).max() / TICK_S


def test_a_safe_segment_passes_as_it_is(mux_rig):
    wanted = mux_rig.step("head", [0.2, -0.1])
    sent = mux_rig.move(mux_rig.lease("head"), wanted)
    stamps = mux_rig.now + np.linspace(0, 0.5, 20)
    assert np.array(sample(sent, stamps)) == approx(np.array(sample(wanted, stamps)))
    mux_rig.run(0.44)
    assert (len(mux_rig.sent), mux_rig.limit("head")) == (1, "")


def test_a_segment_that_is_a_little_off_or_late_is_bent_to_start_where_the_joints_are(mux_rig):
    wanted = mux_rig.step("head", 0.05, stamp=mux_rig.now - 0.02)
    sent = mux_rig.move(mux_rig.lease("head"), replace(wanted, positions=wanted.positions + 0.02))
    assert (sent.stamp, end_stamp(sent)) == (mux_rig.now, approx(end_stamp(wanted)))
    assert sent.positions == approx(np.array([[0, 0], [0.07, 0.02]]))
    assert sent.velocities == approx(0 * sent.velocities)


def test_an_output_that_is_forgotten_is_not_continued_or_watched(mux_rig):
    gate = mux_rig.mux.gates["head"]
    assert mux_rig.move(mux_rig.lease("head"), mux_rig.step("head", [0.2, -0.1]))
    gate.forget()
    assert (gate.moving(mux_rig.now), gate.running, gate.hold_timer.holding) == (False, None, False)
    gate.hold_timer.hold("why", Code.BLOCKED, mux_rig.now)
    assert gate.hold_timer.holding


def test_a_segment_that_cannot_be_joined_within_the_limits_is_not_sent(mux_rig):
    wanted = mux_rig.step("head", 0, 0.03)
    assert not mux_rig.move(
        mux_rig.lease("head"), replace(wanted, positions=wanted.positions + 0.02)
    )


def test_a_segment_that_starts_elsewhere_is_refused(mux_rig):
    wanted = mux_rig.step("head", 0.05)
    assert not mux_rig.move(
        mux_rig.lease("head"), replace(wanted, positions=wanted.positions + 0.04)
    )
    assert "starts away from the present state" in mux_rig.why[1]


def test_a_segment_that_is_too_soon_or_nearly_over_is_dropped(mux_rig):
    token = mux_rig.lease("head")
    assert not mux_rig.move(token, mux_rig.step("head", 0, 0.1, stamp=mux_rig.now - 0.081))
    assert mux_rig.move(token, mux_rig.step("head", 0, 0.1, stamp=mux_rig.now - 0.079))
    mux_rig.pass_time(0.009)
    assert not mux_rig.move(token, mux_rig.step("head", 0))
    mux_rig.pass_time(0.002)
    assert (bool(mux_rig.move(token, mux_rig.step("head", 0))), mux_rig.why) == (True, None)


def test_a_segment_that_goes_on_from_a_replaced_output_is_dropped_for_a_while(mux_rig):
    token, first = mux_rig.lease("head"), mux_rig.step("head", 0.3)
    mux_rig.move(token, first)
    mux_rig.run(0.1)
    mux_rig.mux.gates["head"].brake(mux_rig.now)
    mux_rig.run(0.1)

    def onwards():
        position, velocity = sample(first, mux_rig.now)
        points, speeds = (
            np.array([position, position + velocity / 10]),
            np.array([velocity, [0, 0]]),
        )
        return mux_rig.step("head", 0, 0.2, positions=points, velocities=speeds)

    assert (mux_rig.move(token, onwards()), mux_rig.why) == (None, None)
    mux_rig.run(0.44)
    assert (mux_rig.move(token, onwards()), mux_rig.why) == (None, None)
    mux_rig.run(0.02)
    mux_rig.move(token, onwards())
    assert "starts away" in mux_rig.why[1]


def test_a_stream_is_followed_to_its_end_and_silence_ends_it_within_400_ms(mux_rig):
    mux_rig.run(2, mux_rig.commander("head", [1, 0.5]))
    assert mux_rig.at("head") == approx([1, 0.5], abs=1e-3)
    mux_rig.run(0.6, mux_rig.commander("head", -2))
    mux_rig.run(0.34)
    assert not mux_rig.mux.gates["head"].moving(mux_rig.now)
    assert -0.5 < mux_rig.at("head")[0] < 0.8


def test_a_stop_brakes_along_the_motion_and_leaves_the_grip(out):
    out.run(1, out.commander("arm", [0.05, 1]))
    running, count = out.sent[-1], len(out.sent)
    out.stop()
    out.stop()
    [braking] = out.sent[count:]
    position, velocity = sample(running, out.now)
    assert (braking.positions[0], braking.velocities[0]) == (approx(position), approx(velocity))
    way = braking.positions[-1] - position
    assert way / np.linalg.norm(way) == approx(velocity / np.linalg.norm(velocity), abs=1e-6)
    assert braking.times[-1] < 0.1
    out.run(1)
    assert len(out.sent) == count + 1


def test_too_fast_a_tool_is_slowed_and_still_arrives(out):
    commander = out.commander("arm", SWING)
    assert 0.25 < top_speed(out, 1.5, commander) < 0.31
    assert out.limit("arm") == "the tool is at its speed limit"
    out.run(3, commander)
    assert out.at("arm")[1] == approx(1, abs=1e-3)


def test_near_a_person_the_tool_is_slowed_for_as_long_as_it_takes(out):
    out.world["people"] = people(legs=[(1.1, 0)])
    assert 0.12 < top_speed(out, 4.4, out.commander("arm", [0, -1.3])) < 0.155
    assert (out.limit("arm"), out.why) == ("a person is near", None)


def in_the_way(mux_rig):
    """Points where the tool will be, halfway through SWING."""
    return KINEMATICS.tool(OUT + np.eye(8)[1] / 2)[:3, 3] + np.array([(0, 0, 0), (0, 0, 0.01)])


@pytest.mark.parametrize("kind", ["obstacles", "people"])
def test_the_arm_stops_short_is_given_up_after_4_s_and_can_leave(out, kind):
    points = in_the_way(out)
    out.world[kind] = people(points=points) if kind == "people" else points
    out.run(9, out.commander("arm", SWING))
    code, reason = out.mux.leases.revocations[0].code, out.mux.leases.revocations[0].reason
    assert (code, "in the arm's way" in reason) == (Code.BLOCKED, True)
    assert 0.03 < np.linalg.norm(tool(out) - points[0]) < 0.15
    before = out.at("arm")[1]
    out.run(3, out.commander("arm", [0, -0.3]))
    assert out.at("arm")[1] == approx(before - 0.3, abs=1e-3)


@pytest.mark.parametrize("kind", ["objects", "unseen"])
def test_the_arm_creeps_into_an_object_or_unseen_space(out, kind):
    out.world[kind], commander = (
        in_the_way(out) + np.array([0, 0, 0.01]),
        out.commander("arm", SWING),
    )
    out.run(1.4, commander)
    assert ("object" if kind == "objects" else "no camera") in out.limit("arm")
    assert top_speed(out, 0.2, commander) < 0.06


def test_the_arm_is_refused_before_it_hits_the_robot_or_the_furniture(mux_rig):
    mux_rig.run(6, mux_rig.commander("arm", [-0.11, 0, 0.5]))
    assert (mux_rig.why[0], "would hit" in mux_rig.why[1]) == (Code.UNSAFE, True)
    mux_rig = MuxRig()
    mux_rig.joints[:8], mux_rig.world["pose"] = OUT, Pose2D(1.5, 3.7, np.pi / 2)
    mux_rig.run(30, mux_rig.commander("arm", [-0.39, 0, 0.4]))
    assert (mux_rig.why[0], "table" in mux_rig.why[1]) == (Code.UNSAFE, True)
    assert tool(mux_rig)[2] > 0.74 - 0.03


def test_a_segment_that_runs_on_is_checked_again(out):
    out.move(out.lease("arm"), out.step("arm", [0, 0.06]))
    out.world["people"] = people([(0.9, 0)], walking=True)
    out.run(0.06)
    assert len(out.sent) == 1
    out.run(0.02)
    assert (len(out.sent), out.limit("arm")) == (2, "a person is moving beside the arm")
    assert out.sent[-1].times[-1] < 0.06


@pytest.mark.parametrize("leased", [True, False])
def test_a_refusal_at_a_second_check_brakes(out, leased):
    out.move(token := out.lease("arm"), out.step("arm", [0, 0.06]))
    if not leased:
        out.mux.release(token)
    out.world["held"] = held(2)
    out.run(0.2)
    assert not out.mux.gates["arm"].moving(out.now)
    assert ("weighs 2.0 kg" in out.why[1]) if leased else not out.why


@pytest.mark.parametrize("between", ["a stop", "a command"])
def test_a_check_that_was_overtaken_sends_nothing(out, between):
    commander = out.commander("arm", SWING, 6)
    out.run(1, commander)
    out.pass_time(0.08)
    out.world["people"] = people(legs=[(1.1, 0)], walking=between == "a command")
    looking = out.mux.recheck(out.now)
    next(looking)
    if between == "a stop":
        out.stop()
    else:
        del out.world["people"]
        out.pass_time(0.011)
        commander()
    count = len(out.sent)
    list(looking)
    out.flush()
    assert len(out.sent) == count


def test_a_blind_arm_brakes_and_goes_on_if_sight_returns_in_time(out):
    commander = out.commander("arm", SWING, 4)
    out.run(1, commander)
    out.blind["arm"] = BLIND
    out.run(0.1)
    assert not out.mux.gates["arm"].moving(out.now)
    count = len(out.sent)
    out.run(3, commander)
    assert (len(out.sent), out.limit("arm")) == (count, BLIND.message)
    out.blind.clear()
    out.run(1, commander)
    assert (out.mux.gates["arm"].moving(out.now), out.limit("arm")) == (True, "")
    out.blind["arm"] = BLIND
    out.run(4.2, commander)
    assert out.why == (BLIND.code, BLIND.message)
    out.blind.clear()
    out.lease("arm")
    assert out.limit("arm") == ""


def test_a_joint_that_is_stuck_is_held_where_it_is(out):
    commander = out.commander("arm", SWING)
    out.run(0.5, commander)
    out.stuck = True
    out.run(1, commander)
    assert (out.why[0], "joint1 is 0.1" in out.why[1]) == (Code.HW_FAULT, True)
    assert out.sent[-1].positions == approx(np.array([out.at("arm")] * 2))
    assert (out.mux.gates["arm"].trail.way_back(), out.mux.pressed) == (None, False)


@pytest.mark.parametrize(("near", "force"), [(False, 21), (True, 7)])
def test_an_arm_that_meets_a_force_brakes_and_may_only_give_way(out, near, force):
    out.world["people"] = people(legs=[(1.1, 0)] * near)
    out.run(1, out.commander("arm", SWING, 6))
    out.pushback = np.eye(8)[1], force
    out.run(0.02)
    assert (out.why[0], f"met {force} N" in out.why[1], out.mux.pressed) == (
        Code.UNSAFE,
        True,
        True,
    )
    assert out.sent[-1].times[-1] < 0.06
    assert out.mux.gates["arm"].trail.way_back()[0][1] < out.at("arm")[1]
    out.run(0.1)
    assert not out.move(out.lease("arm"), out.step("arm", [0, 0.01]))
    out.run(0.1)
    assert out.move(out.lease("arm"), out.step("arm", [0, -0.01]))
    assert out.move(out.lease("head"), out.step("head", 0.1))


def test_a_force_that_a_command_brings_to_light_brakes_what_runs(out):
    commander = out.commander("arm", SWING, 6)
    out.run(1, commander)
    out.pass_time(0.06)
    out.pushback = np.eye(8)[1], 21
    commander()
    assert out.sent[-1].times[-1] < 0.06


def test_fingers_on_a_load_keep_their_squeeze_and_cannot_crush_it(mux_rig):
    mux_rig.stuck = True
    mux_rig.run(2, mux_rig.commander("gripper", -0.006))
    assert (mux_rig.sent[-1].positions[-1], mux_rig.mux.leases.revocations[0].code) == (
        approx([0.024]),
        Code.TIMEOUT,
    )
    squeezed = np.array([[0.024], [0.024]])
    sent = mux_rig.move(
        token := mux_rig.lease("gripper"), mux_rig.step("gripper", 0, positions=squeezed)
    )
    assert sent.positions == approx(squeezed)
    mux_rig.mux.release(token)
    mux_rig.run(0.5)
    mux_rig.run(2, mux_rig.commander("gripper", -0.03))
    assert mux_rig.why == (Code.UNSAFE, "the grip would pass 50 N")
    assert mux_rig.sent[-1].positions.min() > 0.012


def test_the_fingers_wait_over_a_person_until_the_load_is_supported(out):
    out.world |= {"held": held(), "people": people(points=[tool(out) - (0, 0, 0.5)])}
    commander = out.commander("gripper", 0.015)
    out.run(3, commander)
    assert (out.at("gripper"), "nothing supports it" in out.limit("gripper")) == ([0.03], True)
    out.world["held"] = held(supported=True)
    out.run(2, commander)
    assert out.at("gripper") == approx([0.045], abs=1e-4)


def test_a_load_is_not_poured_over_a_person(out):
    upright = np.linalg.inv(KINEMATICS.tool(OUT)) @ np.diag([1, 1, 1, 0]) + np.diag([0, 0, 0, 1])
    under = people(points=[tool(out) - (0, 0, 0.6)])
    out.world |= {"held": replace(held(), in_tool=upright), "people": under}
    out.run(5, out.commander("arm", [0, 0, 0, 0, 0, 0, -0.8]))
    assert out.why == (Code.UNSAFE, "the load would be tipped over a person")
    assert OUT[6] - out.at("arm")[6] < np.radians(20)


def test_a_carers_release_is_neither_checked_nor_braked(mux_rig):
    gate = mux_rig.mux.gates["gripper"]
    mux_rig.blind["gripper"] = BLIND
    gate.send_unchecked(opening := mux_rig.step("gripper", 0.005))
    mux_rig.run(0.4)
    assert mux_rig.sent == [opening]


def test_a_handle_is_not_forced_out_of_its_way(out):
    out.world["held"] = replace(held(), track=tool(out)[None])
    out.run(5, out.commander("arm", 0.2))
    assert out.why == (Code.UNSAFE, "the gripper would force the handle out of its way")


def test_a_reading_from_before_a_stall_does_not_pull_the_joints_back(mux_rig):
    token = mux_rig.lease("head")
    mux_rig.move(token, mux_rig.step("head", 0.02, 0.15))
    mux_rig.run(0.04)
    stale = mux_rig.joint_feedback()
    mux_rig.pass_time(0.15)
    mux_rig.joint_feedback = lambda: stale
    assert mux_rig.move(token, mux_rig.step("head", 0.01)).positions[0] == approx(
        mux_rig.at("head")
    )


def stalled_swing(mux_rig, stall_s, while_sending=False):
    """Swing the arm, and stall the monitor once. Return the jump that each output made."""
    command, jumps, follow = mux_rig.commander("arm", SWING), [], mux_rig.follow
    mux_rig.run(0.6, command)

    def follow_and_measure(output):
        mux_rig.now += stall_s * (while_sending and not jumps)
        states = (sample(each, mux_rig.now)[0] for each in (output, mux_rig.sent[-1]))
        jumps.append(np.abs(np.subtract(*states)).max())
        follow(output)

    def stall_once():
        del mux_rig.flush
        mux_rig.now += stall_s * (not while_sending)
        mux_rig.flush()

    mux_rig.follow = follow_and_measure
    mux_rig.pass_time(3 * TICK_S)
    mux_rig.flush = stall_once
    command()
    return jumps


@pytest.mark.parametrize("stall_s", [0.05, 0.12, 0.2, 0.5])
def test_a_motion_that_a_stall_has_made_late_is_braked_and_not_sent(mux_rig, out, stall_s):
    assert max(stalled_swing(mux_rig, stall_s), default=0) < 1e-9
    assert mux_rig.mux.gates["arm"].running is mux_rig.sent[-1]
    assert not mux_rig.mux.gates["arm"].moving(mux_rig.now + 0.2)


def test_a_short_stall_changes_nothing(mux_rig, out):
    assert len(stalled_swing(mux_rig, 0.03)) == 1
    assert mux_rig.sent[-1].stamp == approx(mux_rig.now - 0.03, abs=1e-6)


def test_a_motion_that_became_late_as_it_was_sent_is_braked_at_once(mux_rig, out):
    late, braking = stalled_swing(mux_rig, 0.1, while_sending=True)
    assert late > 1e-3
    assert braking < 1e-9
    assert mux_rig.sent[-1].stamp == mux_rig.now


def test_a_late_hold_is_still_sent(mux_rig):
    mux_rig.mux.gates["arm"].settle(mux_rig.now)
    mux_rig.now += 0.3
    mux_rig.flush()
    assert [each.positions[-1] for each in mux_rig.sent] == [approx(mux_rig.at("arm"))]
