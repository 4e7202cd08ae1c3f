"""What the monitor takes for a person among the things on a table."""

from types import SimpleNamespace

import numpy as np
import pytest

from safety_monitor.senses.cloud import LOOSE, MAX_POINTS, RAISED, Cloud
from safety_monitor.senses.departures import Departures
from support.load import SPOT, workbench

TORSO = np.mgrid[0:0.2:0.05, 0:0.3:0.05, 0.8:1.3:0.05].reshape(3, -1).T


def is_person(points):
    cloud = Cloud()
    kinds = np.repeat([LOOSE, RAISED], [len(TORSO), len(points)])
    cloud.add(np.vstack([TORSO, points]), kinds, 0.0, np.zeros(2))
    return cloud.bodies[cloud.points[:, 0].argmax()]


def test_an_arm_that_reaches_low_over_a_table_is_a_person_to_its_end():
    assert is_person(np.linspace((0.2, 0.1, 1.0), (0.85, 0.1, 1.0), 30))


def test_a_tall_bottle_that_stands_apart_from_a_person_is_an_object():
    assert not is_person(np.linspace((0.85, 0.1, 0.87), (0.85, 0.1, 1.0), 10))


def test_how_high_an_object_may_be_does_not_depend_on_the_sites_objects():
    points = SPOT + np.array([(0, 0, 0.28), (0, 0, 0.31)])
    assert workbench()[1].among_objects(points).tolist() == [True, False]


def test_one_point_over_a_pair_of_knees_is_a_body_and_no_head():
    knees, cloud = TORSO[TORSO[:, 2] < 0.9] - (0, 0, 0.4), Cloud()
    cloud.add(np.vstack([knees, (0.1, 0.1, 0.8)]), np.full(len(knees) + 1, LOOSE), 0.0, np.zeros(2))
    assert (cloud.bodies.all(), cloud.heads.any()) == (True, False)
    cloud.add(np.array([(0.1, 0.16, 0.8)]), np.array([LOOSE]), 0.0, np.zeros(2))
    assert cloud.heads.sum() == 2


def test_beyond_its_limit_a_cloud_forgets_the_furthest_points():
    cloud, points = Cloud(), np.mgrid[0:1.2:0.02, 0:1.2:0.02, 0.8:0.81].reshape(3, -1).T
    cloud.add(points, np.full(len(points), RAISED), 0.0, np.zeros(2))
    assert len(cloud.points) == MAX_POINTS
    assert np.hypot(*cloud.points[:, :2].T).max() < 1.15


def test_loose_points_that_are_far_apart_are_no_body():
    cloud, points = Cloud(), np.linspace((0, 0, 0.5), (3, 0, 0.5), 12)
    cloud.add(points, np.full(len(points), LOOSE), 0.0, np.zeros(2))
    assert not cloud.bodies.any()


@pytest.mark.parametrize(
    ("length", "height", "moved", "later_s", "pet"),
    [
        (0.4, 0.12, 40, 59, True),
        (0.4, 0.12, 40, 61, False),
        (0.4, 0.12, 10, 0, False),
        (0.2, 0.12, 40, 0, False),
        (0.4, 0.04, 40, 0, False),
    ],
)
def test_what_is_large_and_has_moved_on_a_table_is_a_pet(length, height, moved, later_s, pet):
    cloud, points = Cloud(), np.mgrid[0:length:0.02, 0:0.1:0.02, 0:height:0.02].reshape(3, -1).T
    kinds = np.full(len(points), RAISED)
    cloud.add(points, kinds, 0.0, np.zeros(2), arrived=np.arange(len(points)) < moved)
    cloud.add(points, kinds, later_s, np.zeros(2))
    assert set(cloud.bodies) == {pet}


@pytest.mark.parametrize(
    ("length", "height", "may_be"), [(0.4, 0.12, True), (0.2, 0.12, False), (0.4, 0.04, False)]
)
def test_what_is_as_large_as_a_cat_may_be_one_that_sleeps(length, height, may_be):
    cloud, points = Cloud(), np.mgrid[0:length:0.02, 0:0.1:0.02, 0:height:0.02].reshape(3, -1).T
    cloud.add(points, np.full(len(points), RAISED), 0.0, np.zeros(2))
    assert (set(cloud.pets), set(cloud.bodies)) == ({may_be}, {False})


@pytest.mark.parametrize(
    ("tool_m", "apart_s", "points", "left"),
    [(0.16, 1.4, 75, 150), (0.14, 1.4, 75, 0), (0.16, 1.6, 75, 0), (0.16, 1.4, 74, 0)],
)
def test_a_pet_has_left_once_much_of_it_has_gone_that_the_robot_did_not_take(
    tool_m, apart_s, points, left
):
    departures, gone = Departures(), np.tile((1.0, 2.0, 0.8), (points, 1))
    departures.see(gone[:0], gone[:0], gone[0] + (tool_m, 0, 0), 9.0)
    for stamp in (10.0, 10.0 + apart_s):
        departures.see(gone, gone[:0], np.zeros(3), stamp)
    assert departures.places(17.9, 8.0).tolist() == [[1.0, 2.0, 0.8]] * left
    assert not len(departures.places(19.7, 8.0))


@pytest.mark.parametrize(("length", "left"), [(1, 0), (8, 8)], ids=["a speck", "a cane"])
def test_one_ray_past_it_clears_a_speck_on_a_threshold_but_not_a_thin_thing(length, left):
    cloud, points = Cloud(), np.array([(1.5, 0.06 * n, 0.04) for n in range(length)])
    cloud.add(points, np.full(length, LOOSE), 0.0, np.zeros(2))
    view = SimpleNamespace(stamp=1.0, free=lambda at, surely=True: np.full(len(at), not surely))
    cloud.carve(view, np.zeros(2))
    assert len(cloud.points) == left


@pytest.mark.parametrize(("away_m", "left"), [(0.04, 0), (0.05, 150)])
def test_the_stems_in_a_vase_that_come_and_go_are_no_pet_that_has_left(away_m, left):
    departures, gone = Departures(), np.tile((1.0, 2.0, 0.8), (150, 1))
    departures.see(gone, np.add(gone[:1], (away_m, 0, 0)), np.zeros(3), 10.0)
    assert len(departures.places(10.0, 8.0)) == left


@pytest.mark.parametrize(
    ("over", "aside_m", "lying"), [(0.45, 0.0, False), (0.45, 0.5, True), (0.05, 0.0, True)]
)
def test_a_sitter_s_feet_are_nobody_on_the_floor_but_a_body_under_a_walking_frame_is(
    over, aside_m, lying
):
    low = np.mgrid[1:1.9:0.05, 0:0.3:0.05, 0.1:0.11].reshape(3, -1).T
    high = np.add(low[np.abs(low[:, 0] - 1.45) < over], (0, aside_m, 0.5))
    points, cloud = np.vstack([low, high]), Cloud()
    cloud.add(points, np.full(len(points), LOOSE), 0.0, np.zeros(2), flat=points[:, 2] < 0.3)
    assert cloud.lying.any() == lying
