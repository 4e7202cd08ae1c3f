"""Leases, stops and the order of authority."""

import json
import math

import numpy as np
import pytest
from pytest import approx

from kcare_core.codes import Code
from safety_monitor.kernel.leases import Leases
from safety_monitor.kernel.stops import Stops, stop_file
from support.geometry import refused
from support.mux import MuxRig

TELEOP = "cmd_vel_teleop"


@pytest.fixture
def mux_rig():
    return MuxRig()


def test_a_resource_is_busy_except_to_a_higher_priority(mux_rig):
    first = mux_rig.lease("head", 1, "first")
    for priority in (0, 1):
        with refused("the head is in use by first", Code.BUSY):
            mux_rig.lease("head", priority)
    higher = mux_rig.lease("head", 2, "higher")
    assert (mux_rig.why, mux_rig.owners) == (
        (Code.BUSY, "higher took the head"),
        {"head": "higher"},
    )
    assert not mux_rig.move(first, mux_rig.step("head", 0.2))
    mux_rig.mux.release(first)
    assert mux_rig.move(higher, mux_rig.step("head", 0.2))
    mux_rig.mux.release(higher)
    assert mux_rig.owners == {}


def test_an_unknown_resource_lists_the_known_ones_and_long_names_are_cut(mux_rig):
    with refused(f"'{'x' * 100}'; valid choices: base, arm, head, gripper", Code.BAD_INPUT):
        mux_rig.lease("x" * 5000)
    mux_rig.lease("arm", owner="y" * 5000)
    assert mux_rig.owners == {"arm": "y" * 100}


def test_a_restarted_monitor_never_repeats_a_token():
    earlier, later = Leases(0.0), Leases(0.01)
    tokens = [earlier.grant("arm", "a", priority, 0).token for priority in range(100)]
    assert 0 < min(tokens) <= max(tokens) < later.grant("arm", "a", 0, 0).token
    assert (len(set(tokens)), len(earlier.revocations)) == (100, 16)


def test_only_commands_renew_a_lease(mux_rig):
    token = mux_rig.lease("head")
    mux_rig.run(1.98)
    assert mux_rig.move(token, mux_rig.step("head", 0.1))
    mux_rig.run(0.48)
    assert mux_rig.owners
    mux_rig.run(0.04)
    assert mux_rig.why == (Code.TIMEOUT, "a test sent no command for the head in time")
    assert not mux_rig.move(token, mux_rig.step("head", 0.1))


@pytest.mark.parametrize("next_comes", ["a command", "a request", "a velocity"])
def test_a_lease_lapses_between_two_ticks_too(mux_rig, next_comes):
    token = mux_rig.lease("base" if next_comes == "a velocity" else "head", 5)
    mux_rig.run(1.98)
    mux_rig.pass_time(0.04)
    if next_comes == "a command":
        assert not mux_rig.move(token, mux_rig.step("head", 0.1))
    elif next_comes == "a request":
        mux_rig.lease("head")
    else:
        mux_rig.drive(0.1)
        assert mux_rig.owners == {"base": "cmd_vel"}
    assert mux_rig.why[0] is Code.TIMEOUT


def test_a_refused_command_ends_its_lease_and_later_ones_stay_refused(mux_rig):
    token = mux_rig.lease("head")
    assert not mux_rig.move(token, mux_rig.step("head", 1.0))
    assert mux_rig.why == (Code.UNSAFE, "head_joint1 would pass its speed limit")
    assert mux_rig.mux.leases.revocations[-1].token == token
    assert not mux_rig.move(token, mux_rig.step("head", 0.1))
    assert not mux_rig.mux.pressed


@pytest.mark.parametrize(
    ("resource", "text"), [("base", "takes no joint commands"), ("arm", "exactly these joints")]
)
def test_a_lease_commands_its_own_joints_alone(mux_rig, resource, text):
    assert not mux_rig.move(mux_rig.lease(resource), mux_rig.step("head", 0.1))
    assert text in mux_rig.why[1]


def test_teleop_takes_the_base_from_autonomy_and_gives_it_back_by_silence(mux_rig):
    assert mux_rig.cruise(1, 0, 0.5) == (0, 0.5)
    mux_rig.run(1, lambda: (mux_rig.drive(0, -0.3, TELEOP), mux_rig.drive(0, 0.5)))
    assert (mux_rig.velocities[-1].angular, mux_rig.owners) == (-0.3, {"base": TELEOP})
    assert [r.reason for r in mux_rig.mux.leases.revocations] == ["cmd_vel_teleop took the base"]
    assert mux_rig.cruise(0.44, 0, 0.5) == (0, 0)
    assert mux_rig.cruise(1, 0, 0.5) == (0, 0.5)


def test_cmd_vel_drives_under_a_tasks_lease_and_teleop_takes_that_too(mux_rig):
    mux_rig.lease("base", 99, "a task")
    assert (mux_rig.cruise(3, 0.2), mux_rig.owners) == ((0.2, 0), {"base": "a task"})
    mux_rig.drive(0, 0, TELEOP)
    assert mux_rig.owners == {"base": TELEOP}


def test_a_released_lease_drives_no_further(mux_rig):
    token = mux_rig.lease("base")
    mux_rig.cruise(1, 0.2)
    mux_rig.mux.release(token)
    assert mux_rig.tick().linear == 0
    mux_rig.lease("base")
    mux_rig.pass_time(0.02)
    assert mux_rig.tick().linear == 0


def test_a_commander_that_falls_silent_is_told_unless_it_had_stopped(mux_rig):
    mux_rig.cruise(0.1, 0.2)
    mux_rig.drive(0)
    mux_rig.run(0.6)
    assert (mux_rig.why, mux_rig.owners) == (None, {})
    mux_rig.cruise(0.5, 0.2)
    mux_rig.run(0.24)
    assert mux_rig.velocities[-1].linear == 0.2
    mux_rig.run(0.02)
    assert (mux_rig.velocities[-1].linear, mux_rig.owners) == (0, {"base": "cmd_vel"})
    mux_rig.run(0.26)
    assert mux_rig.why[0] is Code.TIMEOUT


@pytest.mark.parametrize("source", ["cmd_vel", TELEOP])
@pytest.mark.parametrize("cause", ["a refusal", "a stop", "a long hold"])
@pytest.mark.parametrize("cure", ["a zero", "a lapse"])
def test_a_velocity_topic_counts_again_only_after_a_zero_or_a_lapse(mux_rig, source, cause, cure):
    mux_rig.cruise(0.5, 0.2, 0, source)
    if cause == "a refusal":
        assert mux_rig.drive(math.nan, 0, source).linear == 0
    elif cause == "a stop":
        mux_rig.stop()
        mux_rig.stops.reset()
    else:
        mux_rig.world["echoes"] = np.array([(0.3, 0, 1.0)])
        mux_rig.cruise(4.2, 0.2, 0, source)
        del mux_rig.world["echoes"]
    assert mux_rig.cruise(1, 0.2, 0, source) == mux_rig.cruise(0.1, 0, 0.2, source) == (0, 0)
    mux_rig.run(0.46)
    assert (mux_rig.cruise(0.1, 0.2, 0, source), mux_rig.owners) == ((0, 0), {})
    if cure == "a zero":
        mux_rig.drive(0, 0, source)
    else:
        mux_rig.run(0.5)
    assert mux_rig.cruise(0.5, 0.2, 0, source) == (0.2, 0)


def test_a_stop_ends_every_lease_and_takes_no_command_or_zero(mux_rig):
    token = mux_rig.lease("head")
    mux_rig.cruise(0.5, 0.2)
    mux_rig.mux.halt(mux_rig.now)
    assert len(mux_rig.owners) == 2
    mux_rig.mux.pressed = True
    mux_rig.stop()
    assert (mux_rig.why[0], mux_rig.owners, mux_rig.mux.pressed) == (Code.ESTOP, {}, False)
    with refused("the robot is stopped: a test; `kcare reset`", Code.ESTOP):
        mux_rig.lease("arm", 99)
    assert not mux_rig.move(token, mux_rig.step("head", 0.1))
    mux_rig.drive(0, 0, TELEOP)
    assert mux_rig.cruise(0.2, 0.2, 0, TELEOP) == (0, 0)
    mux_rig.stops.reset()
    assert mux_rig.cruise(0.2, 0.2, 0, TELEOP) == (0, 0)


@pytest.mark.parametrize("stall_s", [0.21, 5, -1])
@pytest.mark.parametrize("first", ["the tick", "the queue"])
def test_what_was_queued_during_a_missed_tick_is_discarded(mux_rig, stall_s, first):
    mux_rig.cruise(0.5, 0.2)
    mux_rig.pass_time(stall_s)
    token = mux_rig.lease("head")
    if first == "the tick":
        assert mux_rig.tick().linear == 0
    assert mux_rig.drive(0.2).linear == 0
    mux_rig.pass_time(0.05)
    assert not mux_rig.move(token, mux_rig.step("head", 0.1))
    mux_rig.pass_time(0.02)
    assert mux_rig.move(token, mux_rig.step("head", 0.1))
    assert mux_rig.drive(0.2).linear > 0


def test_a_short_stall_discards_nothing(mux_rig):
    mux_rig.cruise(0.5, 0.2)
    mux_rig.pass_time(0.19)
    assert mux_rig.tick().linear == mux_rig.drive(0.2).linear == approx(0.2)


def test_the_monitor_comes_up_stopped_and_a_reset_clears_no_hold_of_the_managers():
    stops = Stops(None)
    assert (stops.failure.code, "just started" in stops.failure.message) == (Code.NODE_LOST, True)
    stops.reset()
    assert stops.failure is None
    stops.hold = "the skills node died"
    stops.latch("a person")
    stops.save()
    assert stops.failure.code is Code.ESTOP
    stops.reset()
    assert stops.failure.message == "the skills node died"


def test_a_stop_outlasts_its_cause_and_a_reset_waits_for_every_cause_to_go():
    stops = Stops(None)
    stops.report("door", "")
    assert (stops.latched, stops.count) == ("", 0)
    for source in ("button", "bumper", "button"):
        stops.report(source, f"the {source}")
    assert (stops.latched, stops.count) == ("the button", 2)
    stops.report("button", "")
    with refused("stays stopped: the bumper$", Code.ESTOP):
        stops.reset()
    stops.report("bumper", "")
    assert stops.latched == "the button"
    stops.reset()
    assert not stops.latched


def test_a_latched_stop_is_stored_until_a_reset(tmp_path):
    file = tmp_path / "stop.json"
    stops = Stops(file)
    stops.latch("정지 버튼")
    stops.save()
    assert json.loads(file.read_text()) == {"version": 1, "reason": "정지 버튼"}
    restarted = Stops(file)
    restarted.hold = ""
    assert "정지 버튼" in restarted.failure.message
    restarted.reset()
    restarted.save()
    assert not Stops(file).latched


def test_a_reset_after_someone_removed_the_file_is_no_error(tmp_path, caplog):
    stops = Stops(file := tmp_path / "stop.json")
    stops.latch("a person")
    stops.save()
    file.unlink()
    stops.save()
    assert not file.exists()
    stops.reset()
    stops.save()
    assert not caplog.text


@pytest.mark.parametrize("content", [b"", b"\xff\xfe{", b"[]", b"{}", b'{"reason": ""}'])
def test_a_damaged_stop_file_is_still_a_stop(tmp_path, content):
    (file := tmp_path / "stop.json").write_bytes(content)
    assert str(file) in Stops(file).latched


def test_a_stop_holds_though_it_cannot_be_stored(tmp_path, caplog):
    stops = Stops(tmp_path / "missing" / "stop.json")
    stops.latch("a person")
    stops.save()
    assert (stops.latched, "No such file" in caplog.text) == ("a person", True)


def test_a_simulator_shares_no_stop_with_a_real_robot():
    names = [stop_file("domain-1", simulated).name for simulated in (False, True)]
    assert names == ["domain-1.json", "domain-1-simulated.json"]
