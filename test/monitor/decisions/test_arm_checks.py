"""The arm's checks, on one ball that moves in a straight line at a height of 1 m."""

import contextlib
import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from transforms3d.euler import euler2mat

from kcare_core.codes import Code
from kcare_core.geometry import Box, Pose2D
from kcare_core.home.articulation import Articulation, articulation_of
from safety_monitor.checks.arm.collision import check_collision
from safety_monitor.checks.arm.contact import Touch, check_contact
from safety_monitor.checks.arm.effort import Pressing, check_effort
from safety_monitor.checks.arm.grip import check_grip
from safety_monitor.checks.arm.handle import keep_to_track, stop_for_people_at_front
from safety_monitor.checks.arm.objects import check_objects
from safety_monitor.checks.arm.obstacles import avoid_obstacles
from safety_monitor.checks.arm.overhead import check_tipping, hold_release
from safety_monitor.checks.arm.payload import check_payload
from safety_monitor.checks.arm.people import (
    limit_fingers_near_people,
    limit_near_people,
    near_person,
)
from safety_monitor.checks.arm.tool_speed import limit_tool_speed
from safety_monitor.checks.arm.unseen import creep_unseen
from safety_monitor.situation import JointFeedback, Situation
from support.geometry import (
    RADIUS_M,
    SAFETY,
    ball,
    held,
    people,
    proximity,
    refused,
    segment,
    share,
)
from support.lockstep import HOME, KAAIR

FORWARDS, BACKWARDS, DOWN = (0.1, 0, 0), (-0.1, 0, 0), (0, 0, -0.1)
CLOSING = 0.095
"""How fast a ball at 0.1 m/s counts as closing on what is straight ahead."""


def ahead(gap):
    """A point that the ball is this far from after one step forwards."""
    return np.array([[0.01 + RADIUS_M + gap, 0, 1]])


def test_a_part_that_would_come_within_3_mm_of_the_furniture_is_refused():
    with refused("the wrist would hit table"):
        check_collision(ball(proximities=proximity(0.012, 0.0029)), SAFETY)
    with refused("would hit"):
        check_collision(ball(poses=3, proximities=proximity(0.012, 0.002, 0.012)), SAFETY)
    near = check_collision(ball(proximities=proximity(0.012, 0.003)), SAFETY)
    assert share(near) == (approx(0.08 / 0.085), "the wrist is near table")


def test_a_part_that_is_too_near_only_for_the_speed_of_the_base_waits():
    passing = ball(proximities=proximity(0.012, -0.046, driven=0.05))
    assert share(check_collision(passing, SAFETY))[0] == 0
    with refused("would hit"):
        check_collision(ball(proximities=proximity(0.012, -0.048, driven=0.05)), SAFETY)


@pytest.mark.parametrize("gaps", [(-0.01, 0.0), (0.001, 0.001), (0.001, 0.0006)])
def test_a_part_that_is_too_near_already_may_leave_or_pass_by(gaps):
    assert share(check_collision(ball(proximities=proximity(*gaps)), SAFETY))[0] == math.inf


def test_rounding_at_the_end_of_a_motion_is_no_collision():
    resting = ball((0, 0, 1e-6), proximities=proximity(-0.05, -0.05 - 1e-7))
    assert share(check_collision(resting, SAFETY))[0] == math.inf
    with refused("would hit"):
        check_collision(ball((0, 0, 1e-6), proximities=proximity(-0.05, -0.05 - 2e-6)), SAFETY)


def test_a_meeting_is_either_a_collision_or_intended_contact():
    intended, other = (ball(proximities=proximity(0.01, -0.001, intended=i)) for i in (True, False))
    assert check_collision(intended, SAFETY) == []
    assert check_contact(other, None, SAFETY) == ([], None)


@pytest.mark.parametrize(("gap", "speed"), [(0.004, 0.04), (0.002, 0.027), (0.0, 0.014)])
def test_the_fingers_come_ever_more_slowly_to_a_place(gap, speed):
    caps, touch = check_contact(
        ball(DOWN, proximities=proximity(gap + 0.01, gap, intended=True)), None, SAFETY
    )
    assert (share(caps), touch) == ((approx(speed / CLOSING), "the wrist is at table"), None)


def test_the_fingers_go_3_cm_into_where_a_place_may_be_and_can_always_leave():
    def press(*gaps, load=False):
        check_contact(
            ball(DOWN, proximities=proximity(*gaps, intended=True, load=load)), None, SAFETY
        )

    press(-0.02, -0.03)
    press(-0.05, -0.04)
    press(-0.03, -0.04, load=True)
    with refused("the wrist would go through table"):
        press(-0.0295, -0.0301)


def test_sliding_in_contact_is_slow_and_lifting_off_is_not():
    sliding, touch = check_contact(
        ball(proximities=proximity(-0.01, -0.0081, intended=True)), None, SAFETY
    )
    assert share(sliding)[0] == approx(0.4)
    assert touch.entry == approx([0.01, 0, 1])
    lifting, touch = check_contact(
        ball(proximities=proximity(-0.01, -0.0079, intended=True)), None, SAFETY
    )
    assert (share(lifting)[0], touch) == (math.inf, None)


def test_contact_has_a_budget_of_10_cm_from_where_it_began():
    def slide(x, velocity=FORWARDS):
        sweep = ball(
            velocity, (x, 0, 1), stamp=5, proximities=proximity(-0.01, -0.01, intended=True)
        )
        return check_contact(sweep, Touch(np.array([0, 0, 1]), 4), SAFETY)[1]

    touch = slide(0.089)
    assert (touch.entry.tolist(), touch.stamp) == ([0, 0, 1], 5)
    slide(0.2, BACKWARDS)
    slide(0.2, (0, 0, 0))
    with refused(r"push along the furniture for over 0\.1 m"):
        slide(0.091)


def test_the_budget_is_renewed_only_by_3_s_without_contact():
    touch = Touch(np.zeros(3), 10)
    assert check_contact(ball(stamp=12.9), touch, SAFETY)[1] is touch
    assert check_contact(ball(stamp=13), touch, SAFETY)[1] is None


@pytest.mark.parametrize(
    ("hand", "gap", "speed"),
    [(True, 0.003, 0.04), (True, 0.013, 0.08), (False, 0.002, 0), (False, 0.013, 0.04)],
)
def test_the_hand_may_nudge_an_object_and_no_other_part_may_touch_it(hand, gap, speed):
    caps, _ = check_objects(ball(hand=hand), ahead(gap), None, KAAIR)
    assert share(caps) == (approx(speed / CLOSING), "an object is in the arm's way")


def test_an_object_is_pushed_25_mm_at_most_and_one_point_may_be_noise():
    def push(back, points=2, gap=0.002):
        touch = Touch(np.array([0.01 - back, 0, 1]), 0)
        check_objects(ball(), np.repeat(ahead(gap), points, axis=0), touch, KAAIR)

    push(0.024)
    push(0.026, points=1)
    push(0.026, gap=0.0031)
    with refused(r"push along an object for over 0\.025 m"):
        push(0.026)


@pytest.mark.parametrize(
    ("velocity", "behind", "load", "free"),
    [
        (BACKWARDS, 0.059, None, True),
        ((-0.1, 0, 0.03), 0.05, None, True),
        ((-0.1, 0, 0.035), 0.05, None, False),
        (BACKWARDS, 0.061, None, False),
        (BACKWARDS, 0.05, 0, False),
        (FORWARDS, 0.05, None, False),
    ],
)
def test_only_empty_fingers_that_draw_straight_back_may_slide_on(velocity, behind, load, free):
    sweep = ball(velocity, load=load)
    sweep = replace(sweep, hulls=replace(sweep.hulls, half_sizes=np.full((1, 3), 0.1)))
    points = np.tile(sweep.tool[1] - (behind, 0, 0), (2, 1))
    touch = Touch(sweep.tool[0] - velocity, 0)
    with contextlib.nullcontext() if free else refused("push along an object"):
        assert check_objects(sweep, points, touch, KAAIR)[1].entry is touch.entry


@pytest.mark.parametrize(
    ("velocity", "in_place", "free"),
    [((0, 0, 0.1), True, True), ((0, 0, 0.1), False, False), (FORWARDS, True, False)],
)
def test_a_load_rises_past_a_tall_neighbour_only_from_where_it_stood(velocity, in_place, free):
    sweep = ball(velocity, load=0)
    sweep = replace(sweep, hulls=replace(sweep.hulls, half_sizes=np.full((1, 3), 0.2)))
    points = np.tile(sweep.tool[1] + (0.05, 0, 0.15), (2, 1))
    touch = Touch(sweep.tool[0] - velocity, 0)
    with contextlib.nullcontext() if free else refused("push along an object"):
        assert check_objects(sweep, points, touch, KAAIR, in_place)[1].entry is touch.entry


@pytest.mark.parametrize(
    ("gap", "speed"), [(0.03, 0), (0.05, 0.04), (0.1, 0.24), (0.121, math.inf)]
)
def test_the_arm_slows_to_rest_4_cm_from_what_depth_shows(gap, speed):
    situation = Situation(np.empty(0), obstacles=ahead(gap))
    assert share(avoid_obstacles(ball(), situation))[0] == approx(speed / CLOSING)
    assert share(avoid_obstacles(ball(BACKWARDS), situation))[0] == math.inf


@pytest.mark.parametrize(
    ("patch", "kept"),
    [
        ((0.109, 0, 1.2), 0.4),
        ((0.111, 0, 1.2), math.inf),
        ((0, 0, 0.951), 0.4),
        ((0, 0, 0.949), math.inf),
    ],
)
def test_the_arm_creeps_where_an_unseen_object_may_stand(patch, kept):
    assert share(creep_unseen(ball(), np.array([patch]), 0.1, SAFETY))[0] == approx(kept)


def test_the_tool_has_a_speed_limit_and_every_part_three_times_that():
    fast = ball((0.6, 0, 0))
    assert share(limit_tool_speed(fast, KAAIR)) == (approx(0.5), "the tool is at its speed limit")
    elbow = ball((1.8, 0, 0), tool=np.zeros((2, 3)))
    assert share(limit_tool_speed(elbow, KAAIR)) == (approx(0.5), "the arm is at its speed limit")


def test_too_heavy_a_load_may_only_be_lowered():
    for load in (None, held(1.5)):
        check_payload(ball(), load, SAFETY)
    for velocity in (DOWN, (0.17, 0, -0.1), (0, 0, 0)):
        check_payload(ball(velocity, poses=3), held(1.6), SAFETY)
    for velocity in (FORWARDS, (0.18, 0, -0.1), (0, 0, 0.1)):
        with refused(r"weighs 1\.6 kg, over the limit of 1\.5 kg"):
            check_payload(ball(velocity, poses=3), held(1.6), SAFETY)


def test_the_fingers_are_sent_1_cm_into_their_load_at_most():
    def close(first, last):
        check_grip(segment([[first], [last]], resource="gripper"), 0.03, KAAIR)

    close(0.0201, 0.019)
    close(0.0199, 0.0199)
    close(0.0199, 0.03)
    with refused("the grip would pass 50 N"):
        close(0.0199, 0.019)


@pytest.mark.parametrize(("near", "limit"), [(False, 20), (True, 6)])
def test_an_arm_that_meets_a_force_may_give_way_and_not_push_on(near, limit):
    def push(force, way):
        joint_feedback = JointFeedback(0, np.empty(0), np.array([1.0, 0]), force)
        check_effort(joint_feedback, np.array(way), near, SAFETY)

    push(limit, [1, 0])
    push(limit + 1, [-1, 0])
    push(limit + 1, [0, 1])
    where = " near a person" * near
    with pytest.raises(Pressing, match=f"met {limit + 1} N{where}; the limit is {limit} N"):
        push(limit + 1, [0.01, 0])


@pytest.mark.parametrize(("hinge", "limit"), [(None, 12), (Pose2D(), 20)])
def test_a_drawer_is_pulled_less_hard_than_a_door(hinge, limit):
    front = replace(articulation_of(HOME.places["drawer"], HOME.box("drawer")), hinge=hinge)
    handle = replace(held(), track=np.zeros((1, 3)), front=front)
    with refused(f"the limit is {limit} N"):
        check_effort(
            JointFeedback(0, np.empty(0), np.ones(1), 21), np.ones(1), False, SAFETY, handle
        )


def test_a_person_never_raises_the_force_limit():
    gentle = SAFETY.model_copy(update={"contact_force": 4})
    with pytest.raises(Pressing, match="the limit is 4 N"):
        check_effort(JointFeedback(0, np.empty(0), np.ones(1), 5), np.ones(1), True, gentle)


def tilting(*degrees, velocity=(0, 0, 0)):
    sweep = ball(velocity, poses=len(degrees), load=0)
    axes = np.array([[euler2mat(math.radians(each), 0, 0)] for each in degrees])
    return replace(sweep, hulls=replace(sweep.hulls, axes=axes))


@pytest.mark.parametrize("kind", ["points", "columns"])
def test_a_load_is_not_tipped_within_20_cm_of_over_a_person(kind):
    under, aside = (people(**{kind: [(0, y, 0.5)]}) for y in (0.199, 0.201))
    for tipping in (tilting(0, 21), tilting(21, 21.1), tilting(0, 21, 0)):
        check_tipping(tipping, aside)
        with refused("tipped over a person"):
            check_tipping(tipping, under)
    for harmless in (ball(), tilting(0, 19), tilting(40, 30), tilting(40, 40.05), tilting(21, 0)):
        check_tipping(harmless, under)
    with refused("tipped over a person"):
        check_tipping(tilting(40, 40, velocity=(0, 0.1, 0)), aside)


def test_a_load_is_let_go_over_a_person_only_onto_a_support():
    under, aside = (people(points=[(x, 0, 0.5)]) for x in (0.19, 0.205))
    sweep = ball(path=segment([[0.03], [0.0302]], times=0.1, resource="gripper"))
    [cap] = hold_release(sweep, 0.03, held(), under)
    assert (cap.shares.tolist(), cap.code) == ([0], Code.UNSAFE)
    assert hold_release(sweep, 0.03, held(supported=True), under) == []
    assert hold_release(sweep, 0.03, None, under) == []
    assert hold_release(sweep, 0.03, held(), aside) == []
    assert hold_release(sweep, 0.03015, held(), under) == []


@pytest.mark.parametrize(("y", "near"), [(1.049, True), (1.051, False)])
def test_a_person_within_1_m_of_any_part_is_near(y, near):
    assert near_person(ball((0, 1, 0)), people(legs=[(0, y)])) == near
    assert near_person(ball((0, 1, 0)), people(points=[(0, y, 0.1)])) == near
    assert not near_person(ball(), people())


def test_near_a_person_the_tool_keeps_to_15_cm_a_second_and_every_part_to_twice_that():
    seated = people(legs=[(0, 0.5)])
    assert share(limit_near_people(ball((0.3, 0, 0)), seated, SAFETY)) == (
        approx(0.5),
        "a person is near",
    )
    elbow = ball((0.6, 0, 0), tool=np.zeros((2, 3)))
    assert share(limit_near_people(elbow, seated, SAFETY)) == (approx(0.5), "a person is near")


@pytest.mark.parametrize(("y", "speed"), [(0.5, 0), (0.81, 0), (0.97, 0.1)])
def test_the_arm_is_at_rest_before_a_walking_person_can_reach_it(y, speed):
    caps = limit_near_people(ball(), people(legs=[(0, y)], walking=True), SAFETY)
    assert share(caps) == (approx(speed / 0.1, abs=1e-9), "a person is moving beside the arm")


@pytest.mark.parametrize(
    ("kind", "margin", "least", "reason"),
    [
        ({}, 0.03, 0, "a person is in the arm's way"),
        ({"heads": True}, 0.2, 0, "a person's head is in the arm's way"),
        ({"fresh": False}, 0.03, 0.015, "a person was in the arm's way"),
    ],
)
def test_the_arm_stops_short_of_a_person_and_further_from_a_head(kind, margin, least, reason):
    def kept(gap, velocity=FORWARDS):
        caps = limit_near_people(ball(velocity), people(points=ahead(gap), **kind), SAFETY)
        return share(cap for cap in caps if cap.reason == reason)[0]

    assert kept(margin - 0.001) == approx(least / CLOSING)
    assert kept(margin + 0.055) == approx((least + 0.22) / CLOSING)
    assert kept(margin + 0.071) == kept(margin - 0.001, BACKWARDS) == math.inf


@pytest.mark.parametrize(("gap", "speed"), [(-0.001, 0.015), (0.01, 0.055)])
def test_the_arm_creeps_where_a_body_may_stand_over_legs(gap, speed):
    caps = limit_near_people(ball(), people(columns=ahead(gap + 0.04) * (1, 1, 2)), SAFETY)
    assert share(caps) == (approx(speed / CLOSING), "a person may be in the arm's way")


@pytest.mark.parametrize(("gap", "speed"), [(0.01, 0.015), (0.025, 0.055), (0.085, 0.295)])
def test_the_fingers_creep_at_a_hand_and_never_stop(gap, speed):
    caps = limit_fingers_near_people(ball(), people(points=ahead(gap)))
    assert share(caps) == (approx(speed / CLOSING), "a person is at the fingers")


def test_a_part_at_rest_in_contact_is_not_refused():
    still = (0, 0, 0)
    check_collision(ball(still, proximities=proximity(0, 0)), SAFETY)
    deep = ball(still, proximities=proximity(-0.04, -0.04, intended=True))
    assert check_contact(deep, Touch(np.zeros(3), 0), SAFETY)[1].stamp == 0


def test_contact_counts_whichever_finger_makes_it():
    both = proximity(-0.01, -0.01, intended=True) + proximity(0.01, 0.01, intended=True)
    assert check_contact(ball(proximities=both), None, SAFETY)[1]


def test_the_whole_way_counts_for_a_heavy_load_and_each_step_for_a_tipped_or_an_unseen_one():
    for heights in ((1, 0.9, 0.9, 1.1), (1, 1.2, 1.1, 1.1)):
        with refused("may only be lowered"):
            check_payload(ball(poses=4, tool=np.outer(heights, (0, 0, 1))), held(1.6), SAFETY)
    check_tipping(tilting(0, 40, 40, velocity=(0, -0.2, 0)), people(points=[(0, 0.201, 0.5)]))
    check_tipping(tilting(40, 40, 30, 0), people(points=[(0, 0, 0.5)]))
    with refused("tipped over a person"):
        check_tipping(tilting(40, 40, 40, velocity=(0, 0.1, 0)), people(points=[(0, 0.215, 0.5)]))
    [cap] = creep_unseen(ball(poses=3), np.array([(0.115, 0, 1.2)]), 0.1, SAFETY)
    assert cap.shares.tolist() == [math.inf, approx(0.4)]


def test_each_part_has_its_own_size():
    two = ball(balls=np.tile([(0, 0, 1.0), (0, 1, 1)], (2, 1, 1)), radii=np.array([0.5, 0.01]))
    assert not near_person(two, people(legs=[(0, 2.2)]))


def test_a_tipped_load_may_not_come_back_over_a_person_that_it_has_left():
    away_and_back = tilting(40, 40, 40, 40)
    away_and_back.hulls.centres[:, 0, 1] = 0, 0.3, 0, 0
    with refused("tipped over a person"):
        check_tipping(away_and_back, people(points=[(0, 0, 0.5)]))


def test_a_handle_goes_slowly_and_only_along_its_track_or_back_to_it():
    def holding(aside):
        return replace(held(), track=np.array([(x, aside, 1) for x in (-5, 0, 0.01, 0.02, 5)]))

    assert keep_to_track(ball(), None) == keep_to_track(ball(), held()) == []
    assert share(keep_to_track(ball(), holding(0.2))) == (approx(0.9), "the gripper holds a handle")
    assert keep_to_track(ball((0, -0.1, 0)), holding(0.044))
    assert keep_to_track(ball((0, 0.1, 0), poses=3), holding(0.2))
    assert keep_to_track(ball((0, 0, 0)), holding(0.2))
    for leaving in (ball((0, -0.1, 0)), ball((0, -0.05, 0), poses=3), ball((0, 0.6, 0), poses=3)):
        with refused("force the handle out of its way"):
            keep_to_track(leaving, holding(0.046))


@pytest.mark.parametrize(
    ("around", "stands"),
    [
        ({}, False),
        ({"points": [(-0.1, 0.35, 1.17)]}, True),
        ({"points": [(-0.1, 0.37, 1.17)]}, False),
        ({"points": [(-0.1, 0.0, 1.19)]}, False),
        ({"legs": [(0.0, 0.47)]}, True),
        ({"legs": [(0.0, 0.49)]}, False),
        ({"legs": [(0.25, 0.0)]}, False),
    ],
)
def test_a_drawer_stands_while_anyone_is_at_it(around, stands):
    front = Articulation(Box(Pose2D(-0.45), 0.4, 0.6, 0.0, 1.0), 0.9, Pose2D(0.26), 1.0, 0.4, None)
    handle = replace(held(), track=front.track, front=front)
    caps = stop_for_people_at_front(ball(), handle, people(**around))
    assert [each.shares.min() for each in caps] == [0.0] * stands
    assert stop_for_people_at_front(ball(), held(), people(**around)) == []


@pytest.mark.parametrize(("mass", "limit"), [(0.0, 6), (0.2, 8), (1.9, 20)])
def test_a_load_that_is_tied_is_pulled_no_harder_than_it_weighs(mass, limit):
    def pull(force, load):
        check_effort(
            JointFeedback(0.0, np.zeros(1), np.ones(1), force), np.ones(1), False, SAFETY, load
        )

    pull(limit - 0.1, held(mass))
    pull(19.9, replace(held(mass), track=np.zeros((1, 3))))
    with refused(f"the limit is {limit} N"):
        pull(limit + 0.1, held(mass))
