"""How the monitor tells a hand that has the load, a body, and floor that it must look at."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from kcare_core.geometry import Pose2D, apply
from safety_monitor.senses.cloud import LOOSE, OBJECT, Cloud
from safety_monitor.senses.floor_watch import FloorWatch
from safety_monitor.senses.legs import Legs
from safety_monitor.senses.seats import Seats
from safety_monitor.senses.support import Support
from support.geometry import held
from support.lockstep import HOME, KAAIR

WEIGHT = 3.0


def block(low, high, step=0.02):
    axes = (np.arange(a, b + step / 2, step) for a, b in zip(low, high, strict=True))
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3)


NOTHING, PALM = np.empty((0, 3)), block((0.04, -0.04, -0.03), (0.08, 0.04, -0.03))
FINGERS, ON_GRIPPER = PALM + np.array([0, 0, 0.03]), PALM + np.array([0, 0, 0.12])


def played(*stages, weight=WEIGHT, load=None):
    """Each stage is a second of some points at a load of 6 cm, and of a force on it."""
    support, now = Support(1.0), 0.0
    for points, force in stages:
        for tick in range(50):
            now += 0.02
            exerted = None if weight is None else np.array([0, 0, weight]) - force
            support.record_force(now, exerted)
            if tick % 5 == 4:
                support.see(now, load or held(), np.eye(4), points)
    return support, now


def bears(*stages, weight=WEIGHT, load=None):
    support, now = played(*stages, weight=weight, load=load)
    return support.bears(now, weight)


FREE = (NOTHING, np.zeros(3))


@pytest.mark.parametrize(
    ("lifts", "felt"),
    [
        ((0, 2.4), True),
        ((0, 0.8), False),
        ((2, 2), False),
        ((0, -3, 0), False),
        ((0, 2.4, 0), False),
        ((0, 6), False),
        ((1.5, -1, 1.5), False),
    ],
    ids=[
        "taken",
        "touched",
        "the arm's error",
        "leant on and left",
        "given back",
        "pushed up",
        "tugged at a light pose",
    ],
)
def test_a_hidden_hand_is_felt_only_while_it_has_much_of_the_weight(lifts, felt):
    support, now = played(*((NOTHING, (0, 0, newtons)) for newtons in lifts))
    assert (support.is_lightened(now, WEIGHT), support.bears(now, WEIGHT)) == (felt, False)


def test_no_hand_is_felt_under_a_load_that_was_never_weighed():
    support, now = played(FREE, (NOTHING, (0, 0, 2.4)))
    assert not support.is_lightened(now, None)


@pytest.mark.parametrize(
    "stages",
    [
        [FREE, (PALM, (0, 0, 1.5))],
        [FREE, (FINGERS, (0, 0, 2))],
        [FREE, (FINGERS, (3, 0, 0))],
        [(PALM, (0, 0, 2.7))],
    ],
    ids=["a palm", "a lift", "a pull", "a palm that came early"],
)
def test_a_hand_that_is_seen_and_felt_has_the_load(stages):
    assert bears(*stages)


@pytest.mark.parametrize(
    "stages",
    [
        [FREE, (NOTHING, (0, 0, -10)), FREE],
        [FREE, (NOTHING, (0, 0, 5))],
        [FREE, (ON_GRIPPER, (0, 0, 5))],
        [FREE, (FINGERS, (-5, 0, 0))],
        [FREE, (PALM, (0, 0, 0))],
        [FREE, (PALM, (0, 0, 3)), FREE],
        [FREE, (NOTHING, (0, 0, -10)), (FINGERS, (0, 0, -10)), (FINGERS, (0, 0, 0))],
    ],
    ids=["a lean", "unseen", "on the gripper", "a push", "unfelt", "gone", "a lean and a touch"],
)
def test_a_touch_alone_has_not(stages):
    assert not bears(*stages)


@pytest.mark.parametrize("weight", [None, 0.5])
def test_where_no_weight_is_felt_only_a_palm_counts(weight):
    assert bears(FREE, (PALM, np.zeros(3)), weight=weight)
    assert not bears(FREE, (FINGERS, np.zeros(3)), weight=weight)


def looked_around(stamp=1.0):
    floor_watch, head = FloorWatch(KAAIR), np.zeros(2)
    floor_watch.move(Pose2D(), stamp)
    while (view := floor_watch.next_view(head, around=True)) is not None:
        floor_watch.see(head := view, stamp)
    return floor_watch


def test_the_floor_must_be_looked_at_again_after_the_base_has_stood():
    floor_watch = looked_around()
    floor_watch.move(Pose2D(), 12.9)
    assert floor_watch.looked == "around"
    floor_watch.move(Pose2D(0.01), 13.1)
    assert floor_watch.looked == "nowhere"


@pytest.mark.parametrize(("stamp", "looked"), [(1.3, "around"), (1.7, "nowhere")])
def test_a_leg_that_moves_beside_a_base_that_has_paused_calls_for_another_look(stamp, looked):
    floor_watch = looked_around()
    floor_watch.move(Pose2D(0.1), 1.0)
    floor_watch.disturb(stamp)
    assert floor_watch.looked == looked


@pytest.mark.parametrize(("way", "looked"), [(1, "around"), (-1, "nowhere")])
def test_a_look_lasts_for_a_drive_ahead_and_for_a_short_way_back(way, looked):
    floor_watch = looked_around()
    for step in range(1, 12):
        floor_watch.move(Pose2D(0.05 * way * step), 1.0 + step)
    assert floor_watch.looked == looked


def on_sofa(low, high):
    return apply(HOME.box("sofa").pose.matrix(), block(low, high, 0.03))


SEAT = on_sofa((-0.2, -0.75, 0.44), (0.42, 0.75, 0.44))
BACK = on_sofa((-0.42, -0.94, 0.8), (-0.22, 0.94, 0.8))
BESIDE_SOFA = np.array([1.35, 1.4])


def test_a_sofa_is_taken_until_it_is_seen_empty():
    seats = Seats(HOME)
    assert len(seats.columns(BESIDE_SOFA, 0.0))
    seats.see(np.vstack([SEAT, BACK]), 1.0)
    assert not len(seats.columns(BESIDE_SOFA, 2.0))
    assert len(seats.columns(BESIDE_SOFA, 62.0))


def test_a_sleeper_inside_a_sofas_box_is_noticed():
    seats, trunk = Seats(HOME), on_sofa((0, -0.3, 0.62), (0.3, 0.2, 0.62))
    seats.see(np.vstack([SEAT, BACK, trunk]), 1.0)
    columns = seats.columns(BESIDE_SOFA, 2.0)
    over = columns[np.linalg.norm(columns[:, :2] - trunk.mean(axis=0)[:2], axis=1).argmin()]
    assert over[2] == pytest.approx(0.65)


def cloud_of(*parts, **marks):
    cloud = Cloud()
    for points, kind in parts:
        cloud.add(points, np.full(len(points), kind), 1.0, np.zeros(2), **marks)
    return cloud


@pytest.mark.parametrize(("length", "lying"), [(0.4, False), (1.2, True)])
def test_what_is_flat_and_as_long_as_a_person_is_someone_lying(length, lying):
    cloud = cloud_of((block((0, 0, 0.1), (length, 0.3, 0.15), 0.05), LOOSE), flat=True)
    assert (cloud.bodies.all(), cloud.lying.any()) == (True, lying)


TRUNK = block((-0.2, -0.15, 0.8), (0, 0.15, 1.1), 0.05)


@pytest.mark.parametrize(
    ("start", "end", "moved", "person"),
    [
        (0.3, 0.75, False, True),
        (0.65, 0.75, False, False),
        (0.6, 0.9, False, False),
        (0.6, 0.9, True, True),
    ],
    ids=["a forearm", "a cup", "a tray", "a hand that slid there"],
)
def test_what_is_long_on_a_table_is_an_arm_if_it_leads_to_someone_or_moves(
    start, end, moved, person
):
    cloud = cloud_of((TRUNK, LOOSE))
    thing = block((start, 0, 0.77), (end, 0.06, 0.77))
    cloud.add(thing, np.full(len(thing), OBJECT), 2.0, np.zeros(2), arrived=moved)
    assert cloud.bodies[cloud.points[:, 0] > 0.7].any() == person
    assert cloud.moving(2.4).any() == moved


def test_a_load_that_feels_light_where_it_is_held_out_needs_only_a_palm():
    assert bears((NOTHING, (0, 0, 1)), (PALM, (0, 0, 1)))


def test_a_side_that_the_base_has_driven_past_is_seen_for_as_long_as_it_goes_on():
    floor_watch, head = FloorWatch(KAAIR), np.zeros(2)
    floor_watch.move(Pose2D(), 1.0)
    floor_watch.see(floor_watch.next_view(head, around=False), 1.0)
    for step, looked in ((0.3, "ahead"), (0.7, "around")):
        floor_watch.move(Pose2D(step), 1.0 + step)
        assert floor_watch.looked == looked


@pytest.mark.parametrize(
    ("half_height", "beside", "above", "weight", "borne"),
    [
        (0.1, 0.08, 0.0, WEIGHT, True),
        (0.1, 0.12, 0.0, WEIGHT, False),
        (0.1, 0.08, 0.03, WEIGHT, False),
        (0.03, 0.08, 0.0, WEIGHT, False),
        (0.1, 0.08, 0.0, None, False),
    ],
)
def test_a_hand_that_a_tall_load_hides_counts_if_it_is_felt_and_seen_further_out(
    half_height, beside, above, weight, borne
):
    load = replace(held(), half_size=np.array([0.03, 0.03, half_height]))
    fingers = block((0.03, -0.04, 0), (0.05, 0.04, 0)) + np.array([beside, 0, above - half_height])
    assert bears(FREE, (fingers, (0, 0, 2)), weight=weight, load=load) == borne


@pytest.mark.parametrize(("last_n", "borne"), [(0.5, True), (WEIGHT - 0.5, False)])
def test_a_hand_stops_counting_as_soon_as_its_force_fades(last_n, borne):
    support = Support(1.0)
    for tick, force in enumerate([0.0] * 8 + [last_n] * 2):
        support.record_force(0.02 * tick, np.array([0, 0, force]))
    support.see(0.18, held(), np.eye(4), FINGERS)
    assert support.bears(0.18, WEIGHT) == borne


def test_a_force_counts_only_once_the_arm_has_settled():
    support = Support(1.0)
    support.record_force(0.0, None)
    for tick in range(1, 11):
        support.record_force(0.02 * tick, np.zeros(3))
    support.see(0.2, held(), np.eye(4), FINGERS)
    assert not support.bears(0.2, WEIGHT)


@pytest.mark.parametrize(("overshoot", "borne"), [(0.0, False), (0.03, True)])
def test_a_palm_counts_at_the_height_where_a_flat_load_lay(overshoot, borne):
    support = Support(1.0)
    support.see(0.0, held(), np.eye(4), FINGERS, overshoot)
    assert support.bears(0.0, None) == borne


@pytest.mark.parametrize(
    ("free", "surface", "top"),
    [(True, 9, 0.04), (False, 0, 0.04), (False, 9, 2), (False, np.nan, 2)],
)
def test_a_column_stays_low_while_it_is_seen_empty_or_the_arm_hides_it(free, surface, top):
    legs, leg, still = Legs(), np.array([(1.0, 0.0)]), np.zeros(1, bool)
    for stamp, empty, at in ((0.0, True, 9), (50.0, free, surface), (100.0, False, np.nan)):
        legs.update(leg, still, np.zeros(len(legs.points), bool), stamp, np.zeros(2))
        view = SimpleNamespace(
            stamp=stamp,
            free=lambda points, empty=empty: np.full(len(points), empty),
            surface_towards=lambda points, at=at: np.full(points.shape, at),
        )
        legs.lower_columns(view, lambda points: points[:, 0] == 0)
    assert set(legs.columns[:, 2]) == {top}
