"""The decisions that spare a resident who lies, leans or cries out."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from kcare_core.codes import Code
from kcare_core.comms.safety_reasons import PRESSED
from kcare_core.comms.signals import Velocity
from kcare_core.geometry import Pose2D
from safety_monitor.checks.arm.effort import crushed
from safety_monitor.checks.arm.overhead import over_person
from safety_monitor.checks.arm.people import (
    keep_open,
    limit_near_hand_at_load,
    limit_near_people,
    limit_near_pets,
    near_person,
)
from safety_monitor.checks.arm.tool_speed import limit_tool_speed
from safety_monitor.checks.base.floor import LOOKING, creep_unseen, look_first
from safety_monitor.checks.base.people import slow_for_pets, stop_for_people
from safety_monitor.checks.base.progress import StallDetector
from safety_monitor.kernel.leases import FALLBACK, GLANCE
from safety_monitor.situation import ASSISTING_SHARE, JointFeedback, People, Situation
from support.geometry import (
    FRONT_M,
    SAFETY,
    SIDE_M,
    ball,
    fastest,
    footprint,
    held,
    people,
    refused,
    share,
)
from support.lockstep import KAAIR
from support.mux import MuxRig

NO_BUMPER = SAFETY.model_copy(update={"stop_inputs": {}})


@pytest.fixture
def mux_rig():
    return MuxRig()


@pytest.mark.parametrize("twist", [(0.3, 0), (-0.3, 0), (0, 0.5)])
def test_the_base_waits_for_the_head_to_look_without_losing_its_lease(mux_rig, twist):
    mux_rig.world["looked"] = "nowhere"
    assert (mux_rig.cruise(5.9, *twist), mux_rig.limit("base"), mux_rig.why) == (
        (0, 0),
        LOOKING,
        None,
    )
    mux_rig.world["looked"] = "around"
    assert mux_rig.cruise(1, *twist) == approx(twist)


def test_a_base_whose_head_cannot_look_leaves_at_a_harmless_speed(mux_rig):
    mux_rig.world["looked"] = "nowhere"
    assert (mux_rig.cruise(12, -0.3), mux_rig.why) == (approx((-0.015, 0)), None)


def test_a_base_that_cannot_look_and_is_also_blocked_fails_and_does_not_wait_for_ever(mux_rig):
    mux_rig.world |= {
        "looked": "nowhere",
        "people": People(lying=np.array([(FRONT_M + 0.1, 0, 0.05)])),
    }
    mux_rig.cruise(11, 0.3)
    assert (mux_rig.why[0], mux_rig.why[1] != LOOKING) == (Code.BLOCKED, True)


def test_a_look_ahead_lets_only_a_base_with_a_bumper_go_and_only_ahead():
    looked = Situation(np.empty(0), looked="ahead")
    bounds = look_first(footprint(), looked, SAFETY, waiting=True)
    assert fastest(bounds, 1)[0] == np.inf
    assert max(fastest(bounds, -1)[0], fastest(bounds, 0, 1)[0]) < 1e-5
    assert fastest(look_first(footprint(), looked, NO_BUMPER, waiting=True), 1)[0] < 1e-5


def test_a_base_with_no_bumper_creeps_more_slowly():
    unseen = Situation(np.empty(0), seen_floor=(0.0, 0.0))
    assert fastest(creep_unseen(footprint(), unseen, NO_BUMPER), 1)[0] == approx(0.04)


@pytest.mark.parametrize(("gap", "stands"), [(0.29, True), (0.33, False)])
def test_the_base_keeps_a_hands_length_from_someone_on_the_floor(gap, stands):
    lying = People(lying=np.array([(FRONT_M + gap, 0, 0.05)]))
    assert (fastest(stop_for_people(footprint(), lying), 1)[0] < 1e-3) == stands


def test_the_base_slips_past_someone_on_the_floor_only_to_back_off():
    lying = People(lying=np.array([(FRONT_M + 0.1, SIDE_M + 0.2, 0.05)]))
    speeds = [
        fastest(stop_for_people(footprint(), lying, backing), 1)[0] for backing in (False, True)
    ]
    assert speeds == approx([0, 0.03], abs=1e-4)


def test_the_base_stands_while_someone_leans_on_the_arm(mux_rig):
    mux_rig.pushback = np.zeros(8), 21.0
    assert (mux_rig.cruise(3, 0.3), mux_rig.limit("base")) == ((0, 0), PRESSED)
    mux_rig.pushback = np.zeros(8), 19.0
    assert mux_rig.cruise(1, 0.3) == approx((0.3, 0))


def test_three_times_the_contact_force_is_crushing():
    assert [crushed(JointFeedback(0, np.empty(0), force=n), SAFETY) for n in (59, 61)] == [
        False,
        True,
    ]


def stalls_after(linear, angular, share_made):
    progress, pose = StallDetector(KAAIR.base), Pose2D()
    for tick in range(500):
        pose = pose.compose(Pose2D(share_made * linear * 0.02, 0, share_made * angular * 0.02))
        if progress.stalled(Velocity(tick * 0.02, linear, angular), pose):
            return tick * 0.02
    return None


@pytest.mark.parametrize(("twist", "seconds"), [((0.3, 0), 1), ((-0.04, 0), 2), ((0, -0.5), 1)])
def test_a_base_that_gets_nowhere_has_stalled(twist, seconds):
    assert stalls_after(*twist, 0.2) == approx(seconds, abs=0.12)
    assert stalls_after(*twist, 0.3) is None


def test_a_base_that_is_not_driven_has_not_stalled():
    assert stalls_after(0, 0, 0) is None


@pytest.mark.parametrize(("away", "near"), [(0.49, True), (0.51, False)])
def test_a_seat_that_may_be_taken_slows_the_arm_nearby(away, near):
    assert near_person(ball(), People(resting=np.array([(away, 0, 0.6)]))) == near


def test_a_seat_that_may_be_taken_is_a_person_under_the_load():
    resting = People(resting=np.array([(0.1, 0, 0.6)]))
    assert over_person(np.array([(0, 0, 1), (-0.2, 0, 1)]), resting).tolist() == [True, False]


def test_an_arm_that_feels_no_force_is_slower_near_people():
    near = people(legs=[(0.8, 0)])
    assert share(limit_near_people(ball(), near, SAFETY, feels=False))[0] == approx(1.05)


@pytest.mark.parametrize("where", [{"columns": [(0.08, 0, 2)]}, {"points": [(0.08, 0, 1)]}])
def test_an_arm_that_feels_no_force_never_creeps_into_where_a_person_may_be(where):
    maybe = people(fresh=False, **where)
    assert share(limit_near_people(ball(), maybe, SAFETY))[0] == approx(0.15, abs=0.02)
    assert share(limit_near_people(ball(), maybe, SAFETY, feels=False))[0] == 0


def back(mux_rig, seconds):
    token = mux_rig.lease("base", FALLBACK)
    mux_rig.run(seconds, lambda: mux_rig.mux.steer(token, Velocity(mux_rig.now, -0.06, 0)))
    return token


def cry(mux_rig):
    mux_rig.stops.latch("a cry", mild=True)
    mux_rig.mux.halt(mux_rig.now)


def test_under_a_spoken_stop_only_the_monitor_moves_and_only_to_back_off(mux_rig):
    cry(mux_rig)
    with refused("a cry", Code.ESTOP):
        mux_rig.lease("base", FALLBACK)
    mux_rig.mux.base.backing_off = True
    with refused("a cry", Code.ESTOP):
        mux_rig.lease("arm", 99)
    assert mux_rig.lease("head", GLANCE)
    back(mux_rig, 0.5)
    assert mux_rig.drive(0.5, 0, "cmd_vel_teleop").linear == approx(-0.06)


def test_another_cry_ends_the_backing(mux_rig):
    cry(mux_rig)
    mux_rig.mux.base.backing_off = True
    token = back(mux_rig, 0.5)
    cry(mux_rig)
    mux_rig.mux.steer(token, Velocity(mux_rig.now, -0.06, 0))
    assert (mux_rig.tick().linear, mux_rig.mux.base.backing_off) == (0, False)


@pytest.mark.parametrize("order", [(True, False), (False, True)])
def test_nothing_moves_if_a_button_has_stopped_the_robot_too(mux_rig, order):
    for mild in order:
        mux_rig.stops.latch("a stop", mild)
    mux_rig.mux.base.backing_off = True
    with refused("a stop", Code.ESTOP):
        mux_rig.lease("base", FALLBACK)


@pytest.mark.parametrize("source", ["cmd_vel", "cmd_vel_teleop"])
def test_no_commander_steers_while_the_monitor_backs_off(mux_rig, source):
    back(mux_rig, 0.5)
    assert replace(mux_rig.drive(0.5, 0, source), stamp=0) == Velocity(0, -0.06, 0)


@pytest.mark.parametrize("kind", ["obstacles", "handed"])
@pytest.mark.parametrize(
    ("away", "way", "load", "kept"),
    [
        (0.07, -1, None, 0),
        (0.09, -1, None, np.inf),
        (0.07, 1, None, np.inf),
        (0, -1, held(), np.inf),
    ],
)
def test_empty_fingers_do_not_close_on_what_stands_on_nothing(kind, away, way, load, kept):
    sweep = ball()
    sweep.path.positions[1] = way * 0.001
    situation = Situation(np.empty(0), held=load, **{kind: np.array([(0, away, 1.0)])})
    assert share(keep_open(sweep, situation))[0] == kept


@pytest.mark.parametrize(
    ("velocity", "touched", "feels", "kept"),
    [
        ((0, 0, -0.1), True, True, 0.158),
        ((0.1, 0, 0), True, False, 0),
        ((0.002, 0, 0.1), True, True, np.inf),
        ((0, 0, -0.1), False, True, np.inf),
    ],
)
def test_a_load_with_a_hand_at_it_may_only_rise_or_creep(velocity, touched, feels, kept):
    situation = Situation(np.empty(0), held=replace(held(), touched=touched), feels=feels)
    for gap, allowed in ((0.06, kept), (0.08, np.inf)):
        seen = replace(situation, people=people(points=[(0, 0.05 + gap, 1.0)]))
        caps = limit_near_hand_at_load(ball(velocity, load=0), seen)
        assert share(caps)[0] == approx(allowed, abs=0.001)


def test_after_a_call_for_help_the_tool_has_a_share_of_its_speed():
    sweep = ball((KAAIR.arm.max_tool_speed, 0, 0))
    assert share(limit_tool_speed(sweep, KAAIR, assisting=True))[0] == approx(ASSISTING_SHARE)


@pytest.mark.parametrize(
    ("field", "away", "velocity", "speed"),
    [
        ("pets", 0.44, (0.3, 0, 0), 0.15),
        ("pets", 0.46, (0.3, 0, 0), np.inf),
        ("departed_lately", 0.99, (0.3, 0, 0), 0.15),
        ("departed_lately", 1.01, (0.3, 0, 0), np.inf),
        ("departed", 0.99, (0, 0, -0.3), 0.0),
        ("departed", 0.99, (0, 0, 0.3), np.inf),
        ("departed", 1.01, (0.3, 0, 0), np.inf),
    ],
)
def test_the_tool_is_slow_by_a_pet_and_only_rises_once_that_has_gone(field, away, velocity, speed):
    around = People(**{field: np.array([(0, away, 1.0)])})
    assert 0.3 * share(limit_near_pets(ball(velocity), around, SAFETY))[0] == approx(speed)


@pytest.mark.parametrize(
    ("ahead", "height", "speeds"),
    [
        (0.29, 0.4, (0.18, np.inf)),
        (-0.29, 0.4, (np.inf, 0.18)),
        (0.31, 0.4, (np.inf, np.inf)),
        (0.29, 0.7, (np.inf, np.inf)),
    ],
)
def test_the_base_is_slow_towards_a_bin_that_a_pet_may_be_in(ahead, height, speeds):
    x = ahead + np.sign(ahead) * KAAIR.base.radius
    bounds = slow_for_pets(footprint(), People(pets=np.array([(x, 0, height)])))
    assert (fastest(bounds, 1)[0], fastest(bounds, -1)[0]) == approx(speeds)
