"""The senses of a robot on a tour, which has no map."""

import math

import numpy as np
import pytest

from kcare_core.comms.safety_reasons import LYING
from kcare_core.geometry import Pose2D
from safety_monitor.senses.seen_walls import KEPT_S, SeenWalls, straight
from support.senses import SensesRig, nearest

BEFORE_A_WALL = Pose2D(3.0, 4.3, math.pi / 2)
WALL_M = 1.3


@pytest.fixture
def room():
    rig = SensesRig(BEFORE_A_WALL, mode="tour")
    rig.aim(WALL_M, 0, 0.4)
    return rig


def test_a_wall_is_in_the_way_but_is_nobody(room):
    seen = room.look(0.8)
    assert (seen.lost, room.senses.warnings(room.now)) == (False, ())
    assert nearest(seen.echoes, WALL_M, 0, 2.0) < 0.06
    assert min(nearest(each, WALL_M, 0) for each in (seen.people.legs, seen.people.points)) > 0.3


def test_only_the_base_and_the_head_may_move(room):
    room.look()
    faults = [room.senses.sensor_fault(each, room.now) for each in ("base", "head", "arm")]
    assert [bool(fault) for fault in faults] == [False, False, True]


def test_someone_who_stands_still_against_a_wall_stays_a_person(room):
    room.put("visitor", WALL_M - 0.2)
    people = room.look(6.0).people
    assert max(nearest(each, WALL_M - 0.25, 0.09) for each in (people.legs, people.points)) < 0.1


def test_someone_who_lies_along_a_wall_is_kept_clear_of(room):
    room.put("fallen", WALL_M - 0.35, yaw=math.pi / 2)
    assert nearest(room.look(1.0).people.lying, WALL_M - 0.4, 0) < 0.2
    assert LYING in room.senses.warnings(room.now)


def test_a_beam_with_no_echo_is_never_taken_for_free(room):
    room.spoil["scan"] = lambda ranges: np.where(np.arange(len(ranges)) < 60, np.inf, ranges)
    assert room.look().echoless


@pytest.mark.parametrize(
    ("length", "bow", "gap", "wall"),
    [
        (0.6, 0, 0, True),
        (0.3, 0, 0, True),
        (0.22, 0, 0, False),
        (0.3, 0.06, 0, False),
        (0.4, 0, 0.2, False),
        (0.3, 0, 0.06, False),
    ],
)
def test_only_a_long_straight_unbroken_run_is_a_wall(length, bow, gap, wall):
    along = np.linspace(-1, 1, 33)
    echoes = np.column_stack([length / 2 * along + gap * (along > 0), bow * along**2])
    assert straight(echoes, echoes[:1] - (0, 0.1)).any() == wall
    assert straight(echoes, echoes[:1] - (0, 0.4)).any() == (length > 0.5)  # Or it is a blanket.


@pytest.mark.parametrize(
    ("gone", "after_s", "kept"), [(0, 1, True), (1, 1, False), (0, KEPT_S, False)]
)
def test_a_wall_is_kept_out_of_sight_until_it_is_seen_through(gone, after_s, kept):
    walls, nothing = SeenWalls(), np.empty((0, 2))
    walls.update(np.linspace((0, 1), (1, 1), 40), np.empty(0, bool), 0.0)
    walls.update(nothing, np.full(len(walls.points), bool(gone)), after_s)
    assert walls.explain(np.array([(1.1, 1.0), (1.15, 1.0)])).tolist() == [kept, False]


def test_a_door_s_jamb_stays_a_wall_while_the_beams_run_along_its_face():
    walls, jamb = SeenWalls(), np.array([(-0.06, 0.43), (-0.03, 0.43)])
    walls.update(np.linspace((0, 0.43), (0, 1.4), 40), np.empty(0, bool), 0.0)
    walls.update(jamb, np.ones(len(walls.points), bool), 1.0)
    assert walls.explain(jamb).all()
    assert walls.points[:, 1].max() < 0.52


def test_a_wall_does_not_vanish_as_the_base_comes_right_up_to_it(room):
    front = room.senses._shape.outline[1][0]
    wall = room.look().echoes
    ahead = np.median(wall[(np.abs(wall[:, 1]) < 0.1) & (wall[:, 0] > 0), 0])
    for gap in (0.05, 0.035, 0.02, 0.015):
        room.pose = BEFORE_A_WALL.compose(Pose2D(ahead - front - gap))
        seen = room.look(0.1)
    assert nearest(seen.echoes, front, 0) < 0.025
