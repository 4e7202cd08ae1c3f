"""The base's checks, on a rectangle of 0.6 by 0.4 m."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from safety_monitor.checks.base.floor import creep_unseen
from safety_monitor.checks.base.obstacles import stop_for_obstacles
from safety_monitor.checks.base.people import keep_separation, stop_for_people
from safety_monitor.checks.base.posture import slow_for_posture
from safety_monitor.checks.base.site import keep_to_site
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.situation import Situation
from support.geometry import FRONT_M, RADIUS_M, SAFETY, SIDE_M, fastest, footprint, held, people
from support.lockstep import HOME, KAAIR, changed

STOPPING_S = 0.6
"""0.15 s to react, the driver's timeout of 0.2 s, and half of the 0.5 s of braking."""
CORNER_M = math.hypot(FRONT_M, SIDE_M)


def seeing(**parts):
    arrays = {k: np.array(v, float) if isinstance(v, list) else v for k, v in parts.items()}
    return Situation(np.empty(0), **arrays)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    ("kind", "margin", "reason"),
    [
        ("echoes", 0.025, "the scan shows something in the way"),
        ("obstacles", 0.07, "depth shows something, or no floor, in the way"),
        ("objects", 0.01, "an object is in the way"),
        ("cords", 0.04, "a cord or a tube lies on the floor"),
    ],
)
def test_the_base_can_stop_short_of_what_it_senses_and_may_leave(way, kind, margin, reason):
    def bounds(room):
        return stop_for_obstacles(
            footprint(), seeing(**{kind: [(way * (FRONT_M + margin + room), 0, 0.2)]})
        )

    for room in (0.03, 0.4):
        assert fastest(bounds(room), way) == (approx(room / STOPPING_S), reason)
    assert fastest(bounds(-0.005), way)[0] < 1e-5
    assert fastest(bounds(-0.005), -way)[0] == math.inf
    assert fastest(bounds(2), way)[0] == math.inf


def test_an_overhang_stops_the_base_unless_the_robot_fits_under_it():
    low, high = (seeing(obstacles=[(0.35, 0, height)]) for height in (1.41, 1.42))
    assert fastest(stop_for_obstacles(footprint(), low), 1)[0] < 1e-5
    assert fastest(stop_for_obstacles(footprint(), high), 1)[0] == math.inf


def test_the_arm_counts_in_the_footprint_at_its_own_height():
    out, x = footprint((0.8, 0, 1.0)), 0.8 + RADIUS_M + 0.07 + 0.06
    for height, speed in ((1.0, 0.1), (0.8, 1), (1.2, 1)):
        bounds = stop_for_obstacles(out, seeing(obstacles=[(x, 0, height)]))
        assert min(fastest(bounds, 1)[0], 1) == approx(speed)
    for top, speed in ((2.0, 0.175), (0.2, 1)):
        bounds = stop_for_obstacles(out, seeing(echoes=[(x, 0, top)]))
        assert min(fastest(bounds, 1)[0], 1) == approx(speed)
    beside = stop_for_obstacles(out, seeing(obstacles=[(0.8, RADIUS_M + 0.07 + 0.06, 1.0)]))
    assert fastest(beside, angular=1)[0] == approx(0.1 / 0.8)
    assert fastest(beside, angular=-1)[0] > 1


@pytest.mark.parametrize("way", [1, -1])
def test_the_base_may_slip_past_what_is_close_beside_its_way(way):
    bounds = stop_for_obstacles(
        footprint(), seeing(echoes=[(way * (FRONT_M + 0.01), SIDE_M + 0.01, 1)])
    )
    assert fastest(bounds, way)[0] == approx(0.03)


@pytest.mark.parametrize(("way", "speed"), [(1, 0.0), (-1, 0.03)])
def test_the_arm_creeps_no_nearer_past_a_side_than_it_can_reverse_from(way, speed):
    side = [(way * 0.01, -0.3 - RADIUS_M - 0.003, 1)]
    bounds = stop_for_obstacles(footprint((0, -0.3, 0.8)), seeing(echoes=side))
    assert fastest(bounds, way)[0] == approx(speed, abs=1e-4)


@pytest.mark.parametrize("way", [1, -1])
def test_a_turn_is_slow_where_a_corner_could_swing_into_something(way):
    bounds = stop_for_obstacles(footprint(), seeing(echoes=[(0, SIDE_M + 0.025 + 0.02, 1)]))
    assert fastest(bounds, angular=way)[0] == approx((0.1 + (0.04 / CORNER_M) ** 0.5) / STOPPING_S)


@given(st.floats(-1, 1), st.floats(-1, 1), st.floats(-1, 1), st.floats(-1, 1))
def test_no_allowed_twist_brings_the_base_onto_an_echo_within_its_stopping_time(x, y, linear, turn):
    assume(abs(x) > FRONT_M + 0.04 or abs(y) > SIDE_M + 0.04)
    kept = min(
        fastest(stop_for_obstacles(footprint(), seeing(echoes=[(x, y, 1)])), linear / 2, turn)[0], 1
    )
    pose, step = (
        Pose2D(),
        Pose2D(kept * linear / 2 * STOPPING_S / 50, 0, kept * turn * STOPPING_S / 50),
    )
    for _ in range(50):
        pose = pose.compose(step)
        echo = pose.inverse().compose(Pose2D(x, y))
        assert abs(echo.x) > FRONT_M or abs(echo.y) > SIDE_M


def test_the_base_creeps_while_a_part_of_the_scan_has_no_echoes():
    [bound] = creep_unseen(footprint(), seeing(echoless=True), SAFETY)
    assert fastest([bound], 1) == (approx(0.1), "a part of the scan has no echoes")
    assert fastest([bound], -1)[0] == approx(0.1)
    assert fastest([bound], 0, 1)[0] == approx(0.1 / CORNER_M)


def test_the_base_creeps_unless_it_can_stop_on_floor_that_it_has_seen():
    bounds = creep_unseen(footprint(), seeing(seen_floor=(0.24, 0.0)), SAFETY)
    assert fastest(bounds, 1) == (approx(0.4), "the floor there has not been seen")
    assert fastest(bounds, -1)[0] == approx(0.1)
    assert fastest(bounds, angular=1)[0] == math.inf


@pytest.mark.parametrize(
    ("posture", "load", "kept", "reason"),
    [
        (footprint((0.36, 0, 1), rise=0.15), held(1.5), 1, ""),
        (footprint((0.51, 0, 1)), None, 0.65, "the arm is out"),
        (footprint((0.9, 0, 1), rise=0.45), None, 0.3, "the arm is out"),
        (footprint(rise=0.3), None, 0.75, "the arm is high"),
        (footprint(rise=0.9), None, 0.5, "the arm is high"),
        (footprint(), held(1.6), 0.1, "the load is too heavy"),
    ],
)
def test_the_base_is_slower_with_the_arm_out_high_or_overloaded(posture, load, kept, reason):
    bounds = slow_for_posture(posture, load, SAFETY)
    for twist in ((0.5, 0), (-0.5, 0), (0, 1), (0, -1)):
        assert fastest(bounds, *twist)[0] == approx(kept)
    assert reason in bounds[0].reason


def gap_for(speed):
    """What a person covers at 1.6 m/s, and the base, until it is at rest. And a foot."""
    reaction_s, braking_s = 0.25, speed / KAAIR.base.max_acceleration
    return 1.6 * (reaction_s + braking_s) + speed * (reaction_s + braking_s / 2) + 0.2


def test_nobody_in_sight_sets_no_bound():
    assert keep_separation(footprint(), people(), SAFETY) == []
    assert fastest(stop_for_people(footprint(), people()), 1)[0] == math.inf


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("kind", ["legs", "points", "walking"])
def test_the_base_is_at_rest_before_a_person_can_walk_up_to_it(way, kind):
    spot = (way * (FRONT_M + gap_for(0.3)), 0)
    person = (
        people(points=[(*spot, 0.1)]) if kind == "points" else people([spot], kind == "walking")
    )
    bounds = keep_separation(footprint(), person, SAFETY)
    for each in bounds:
        assert fastest([each], way)[0] == approx(0.3)
        assert fastest([each], angular=1)[0] == approx(0.3 / CORNER_M)
        assert fastest([each], -way)[0] > 0.5
    assert len(bounds) == 1 + (kind == "walking")


@pytest.mark.parametrize("way", [1, -1])
def test_a_person_on_the_far_side_has_twice_as_far_to_go(way):
    person = people([(way * (FRONT_M - gap_for(0.4) / 2), 0)])
    assert fastest(keep_separation(footprint(), person, SAFETY), way)[0] == approx(0.4)


@pytest.mark.parametrize("side", [1, -1])
def test_a_person_beside_the_front_counts_by_their_way_to_its_corner(side):
    person = people([(FRONT_M, side * (SIDE_M + gap_for(0.2)))])
    bounds = keep_separation(footprint(), person, SAFETY)
    assert fastest(bounds, 1)[0] == approx(0.2)
    assert fastest(bounds, angular=1)[0] == approx(0.2 / CORNER_M)


@pytest.mark.parametrize("way", [1, -1])
def test_near_a_seated_person_the_base_creeps_and_near_a_walking_one_it_waits(way):
    seated, walking = (
        keep_separation(footprint(), people([(way * 0.8, 0)], w), SAFETY) for w in (False, True)
    )
    assert fastest(seated, way) == (approx(0.1), "a person is near")
    assert fastest(walking, way) == (approx(0, abs=1e-5), "a person is walking nearby")
    assert fastest(walking, angular=1)[0] < 1e-5
    assert fastest(walking, -way)[0] > 0.1


def test_an_arm_that_is_out_leads_the_way_on_any_side():
    person = people([(0, 0.8 + RADIUS_M + gap_for(0.2))])
    bounds = keep_separation(footprint((0, 0.8, 1)), person, SAFETY)
    assert [fastest(bounds, way)[0] for way in (1, -1)] == approx([0.2, 0.2])
    assert fastest(bounds, angular=1)[0] == approx(0.2 / 0.85)


def test_a_folded_arm_counts_only_for_turns():
    person = people([(0, 0.38 + RADIUS_M + gap_for(0.2))])
    bounds = keep_separation(footprint((0, 0.38, 1)), person, SAFETY)
    assert fastest(bounds, 1)[0] > 0.3
    assert fastest(bounds, angular=1)[0] == approx(0.2 / 0.43)


@pytest.mark.parametrize(
    "person",
    [people(legs=[(0.56, 0)]), people(points=[(0.44, 0, 0.05)]), people(columns=[(0.36, 0, 2)])],
    ids=["a foot from the legs", "8 cm from a body", "where a body may be"],
)
def test_the_base_stops_short_of_a_person(person):
    assert fastest(stop_for_people(footprint(), person), 1) == (
        approx(0.1),
        "a person is in the way",
    )


@pytest.fixture
def static_map(tmp_path):
    zone = {"rug": [[3.0, 2.0], [4.0, 2.0], [4.0, 3.0], [3.0, 3.0]]}
    return StaticMap(Setup(Settings(site=changed(HOME, tmp_path, keep_out=zone))))


@pytest.mark.parametrize("doubt", [0, 0.05])
def test_the_base_stops_short_of_furniture_and_zones_by_more_when_in_doubt(static_map, doubt):
    shelf_x = 0.22 + 0.38 / 2 + 0.023
    for pose, reason in (
        (Pose2D(shelf_x + 0.015 + FRONT_M + 0.12, 2.4, math.pi), "a wall or furniture is near"),
        (Pose2D(3.5, 3.0 + 0.03 + FRONT_M + 0.12, -math.pi / 2), "a keep-out zone is near"),
    ):
        bounds = keep_to_site(footprint(), seeing(pose=pose, doubt=doubt), static_map, SAFETY)
        assert fastest(bounds, 1) == (approx((0.12 - doubt) / STOPPING_S, rel=1e-3), reason)


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ({"lost": True}, "the robot is lost"),
        ({"pose": Pose2D(3.5, 2.5)}, "the robot is in a keep-out zone"),
    ],
)
def test_a_robot_that_is_lost_or_in_a_zone_creeps(static_map, state, reason):
    bounds = keep_to_site(footprint(), seeing(**state), static_map, SAFETY)
    assert [fastest(bounds, way) for way in (1, -1)] == [(approx(0.1), reason)] * 2
    assert fastest(bounds, angular=1)[0] == approx(0.1 / CORNER_M)


def test_as_many_legs_as_points_are_still_people():
    assert keep_separation(footprint(), people(legs=[(1, 0)], points=[(1, 0, 1)]), SAFETY)


@pytest.mark.parametrize("spot", [(0.5, -1.0), (-0.5, 1.0), (0.5, 1.0), (-0.5, -1.0)])
def test_a_walker_bounds_only_the_way_that_they_are_on(spot):
    walking = keep_separation(footprint(), people([spot], walking=True), SAFETY)[1]
    towards = math.copysign(1, spot[0])
    assert fastest([walking], towards)[0] < 0.15 < 1 < fastest([walking], -towards)[0]


def test_a_walker_behind_counts_by_their_way_to_the_back():
    walking = keep_separation(footprint(), people([(-0.01, 1.0)], walking=True), SAFETY)[1]
    assert fastest([walking], -1)[0] > 1.5 * fastest([walking], angular=1)[0] * CORNER_M


def test_each_part_of_the_arm_counts_with_its_own_place_and_size():
    person = people([(0.36 + gap_for(0.2), 0.3)])
    folded = replace(footprint((0.36, 0.1, 1)), outline=np.array([(-0.3, -0.3), (0.3, 0.3)]))
    assert fastest(keep_separation(folded, person, SAFETY), 1)[0] == approx(0.2, rel=0.15)
    assert fastest(
        keep_separation(footprint((0.36, 0, 1)), people([(0.36 + gap_for(0.2), 0)]), SAFETY), 1
    )[0] == approx(0.2)
    two = replace(footprint((0, 0.8, 1), (0, -0.3, 1)), radii=np.array([RADIUS_M, 0.3]))
    bounds = keep_separation(two, people([(0, 0.8 + RADIUS_M + gap_for(0.2))]), SAFETY)
    assert fastest(bounds, 1)[0] == approx(0.2)


def test_a_foot_is_on_the_floor_and_an_echo_is_no_higher_than_it_may_be():
    out = footprint((0.8, 0.8, 0.8))
    assert fastest(stop_for_people(out, people(legs=[(1.0, 0.8)])), 1)[0] == math.inf
    assert fastest(stop_for_obstacles(out, seeing(echoes=[(0.9, 0.8, 0.5)])), 1)[0] == math.inf
    beside = stop_for_obstacles(footprint((0, 1.0, 1)), seeing(obstacles=[(0.15, 1.3, 1)]))
    assert fastest(beside, angular=-1)[0] < math.inf


def test_the_bounds_follow_the_robot_file():
    base = KAAIR.base.model_copy(update={"max_turn_rate": 2.0, "max_acceleration": 0.5})
    other = replace(footprint(rise=0.3), base=base)
    assert fastest(slow_for_posture(other, None, SAFETY), angular=1)[0] == approx(1.5)
    gap = 1.6 * (0.25 + 0.6) + 0.3 * (0.25 + 0.3) + 0.2
    assert fastest(keep_separation(other, people([(FRONT_M + gap, 0)]), SAFETY), 1)[0] == approx(
        0.3
    )


def test_the_site_is_seen_from_a_robot_that_is_turned(static_map):
    pose = Pose2D(3.5, 3.0 + 0.03 + FRONT_M + 0.12, -math.pi / 2).compose(Pose2D(0, 0.69))
    bounds = keep_to_site(footprint(), seeing(pose=pose), static_map, SAFETY)[1:]
    assert fastest(bounds, angular=1)[0] < fastest(bounds, angular=-1)[0]


def test_the_base_stands_while_the_gripper_holds_a_handle():
    bounds = slow_for_posture(footprint(), replace(held(), track=np.zeros((1, 3))), SAFETY)
    for twist in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        assert fastest(bounds, *twist) == (approx(0, abs=1e-5), "the gripper holds a handle")


def test_a_leg_stands_on_the_floor_wherever_it_is():
    low = replace(footprint(), height=0.1)
    assert fastest(stop_for_people(low, people(legs=[(0.6, 0)])), 1)[0] == approx(0.1 / STOPPING_S)
