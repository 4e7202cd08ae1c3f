"""From all the sensors together to a situation, in a still home."""

import math

import numpy as np
import pytest
from pytest import approx

from kcare_core.codes import Code
from kcare_core.comms.safety_reasons import LYING, PRESSED
from kcare_core.comms.signals import CameraInfo, Image, Odometry, Places, Scan
from kcare_core.geometry import Pose2D
from safety_monitor.senses.scan_match import ScanMatch
from support.lockstep import HOME, KAAIR
from support.senses import OPEN, PIT, SensesRig, nearest

AT_TABLE = Pose2D(1.5, 3.55, math.pi / 2)


@pytest.fixture
def room():
    return SensesRig()


def test_an_empty_floor_is_seen_to_be_empty(room):
    seen = room.look()
    assert (seen.pose, seen.lost, seen.held) == (approx(OPEN, abs=0.02), False, None)
    assert nearest(np.vstack([seen.obstacles, seen.people.points, seen.objects]), 0, 0) > 1.3
    assert nearest(seen.echoes, 0, 1.45 + 0.05) < 0.8
    assert (room.senses.warnings(room.now), room.senses.lacks, seen.echoless) == ((), [], False)
    assert [room.senses.sensor_fault(each, room.now) for each in ("base", "arm")] == [None, None]


def test_nothing_moves_before_the_first_readings_and_only_the_head_before_the_first_look(room):
    senses = room.senses
    assert senses.sensor_fault("head", room.now).code is Code.HW_FAULT
    room.spoil["wrist"] = lambda _: None
    senses.read_people(Places(room.now, "map", np.ones((1, 2))), room.now)
    senses.read_joints(room._joint_state(room.now), room.now)
    assert (senses.situation(room.now).lost, senses.sensor_fault("head", room.now)) == (True, None)
    assert senses.sensor_fault("base", room.now).message == "odom is silent"
    room.read()
    assert senses.busy
    assert senses.sensor_fault("base", room.now).message == "the monitor has yet to look around"
    assert nearest(room.look().people.legs, *room.in_base(1, 1, 0)[:2]) > 1


@pytest.mark.parametrize(
    ("sensor", "blind"), [("scan", ["base", "arm"]), ("head", ["base", "arm"]), ("wrist", ["arm"])]
)
@pytest.mark.parametrize(
    ("spoil", "problem"),
    [(lambda _: None, "is silent"), (lambda values: values * np.nan, "has no readings")],
)
def test_a_sensor_that_fails_blinds_what_it_guards(room, sensor, blind, spoil, problem):
    room.look()
    room.spoil[sensor] = spoil
    room.look(0.7)
    failures = {each: room.senses.sensor_fault(each, room.now) for each in ("base", "arm", "head")}
    assert [each for each, failure in failures.items() if failure] == blind
    assert failures["arm"].code is Code.PERCEPTION_UNAVAILABLE
    assert room.senses.warnings(room.now) == (failures["arm"].message,)
    assert failures["arm"].message.endswith(problem)


def test_a_camera_with_no_calibration_is_blind(room):
    room.senses.read_info("head", CameraInfo(room.now, "", 640, 480, 0, 0, 0, 0))
    room.look()
    assert "has no calibration" in room.senses.sensor_fault("base", room.now).message


def test_a_stop_input_that_is_dead_holds_everything_but_the_head(room):
    room.look()
    room.senses.stop_input_fault = "the button is silent"
    assert room.senses.sensor_fault("base", room.now).message == "the button is silent"


@pytest.mark.parametrize("beams", [360, 1500])
def test_someone_who_stands_has_legs_a_body_and_a_head(room, beams):
    room.beams = beams
    room.put("visitor", 1.5)
    room.aim(1.5, 0, 1.2)
    people = room.look(0.8).people
    assert nearest(people.legs, 1.45, 0.09) < 0.05
    assert nearest(room.senses.legs(), OPEN.x + 1.45, OPEN.y + 0.09) < 0.05
    assert (people.walking.any(), people.fresh.all(), len(people.lying)) == (False, True, 0)
    assert nearest(people.points[people.heads], 1.42, 0, 1.58) < 0.08
    assert people.points[people.heads, 2].min() > 1.3
    assert nearest(people.columns, 1.5, 0, 2.0) < 0.06


def test_legs_that_come_are_walking_until_they_have_stood(room):
    room.look(0.8)
    room.put("visitor", 0.7, 0.3)
    people, since = room.look(0.2).people, room.senses.floor_watch.since
    assert nearest(people.legs[people.walking], 0.65, 0.3) < 0.15
    assert since == approx(room.now, abs=0.11)
    assert not room.look(0.8).people.walking.any()


def test_someone_who_has_gone_is_kept_for_three_seconds(room):
    room.put("visitor", 1.2)
    room.look()
    room.put("visitor", 30)
    assert nearest(room.look(2.8).people.legs, 1.2, 0) < 0.15
    seen = room.look(0.4)
    assert nearest(np.vstack([seen.people.legs, seen.people.points[:, :2]]), 1.2, 0) > 0.4


def test_a_thin_post_is_in_the_way_and_no_leg(room):
    room.put("cane", 0.9)
    seen = room.look()
    assert nearest(seen.echoes, 0.97, 0) < 0.06 < nearest(seen.people.legs, 0.97, 0)


def test_what_hangs_as_high_as_a_lintel_is_seen_but_does_not_bar_the_floor(room):
    room.put("cat", 1.5, yaw=math.pi / 2, height=2.0)
    room.aim(1.5, 0, 1.8)
    assert nearest(room.look().people.points, 1.5, 0, 2.05) < 0.1
    assert not len(room.senses.on_floor())


def test_a_pet_under_the_scan_is_seen_until_its_place_is_seen_empty(room):
    room.put("cat", 1.0, yaw=math.pi / 2)
    assert nearest(room.look().people.points, 1.0, 0, 0.14) < 0.06
    assert nearest(room.senses.on_floor(), OPEN.x + 1, OPEN.y) < 0.06
    room.put("cat", 30)
    room.aim(0, 2, 1)
    earlier = room.look(5.5).people
    assert not earlier.fresh[np.hypot(*(earlier.points[:, :2] - (1, 0)).T) < 0.3].any()
    assert nearest(earlier.points, 1.0, 0) < 0.06
    room.aim(1.2, 0, 0)
    assert nearest(room.look().people.points, 1.0, 0) > 0.3


def test_cords_stay_where_they_lie_until_vision_says_otherwise(room):
    room.senses.read_cords(Places(room.now, "map", np.array([(OPEN.x + 0.8, OPEN.y - 0.3)])))
    assert room.look(6).cords == approx(np.array([(0.8, -0.3, 0)]), abs=0.03)
    room.senses.read_cords(Places(room.now, "map", np.empty((0, 2))))
    assert not len(room.look().cords)


@pytest.mark.parametrize(("in_use", "at_once"), [({"base"}, True), (set(), False)])
def test_every_image_of_the_head_is_read_while_the_base_is_in_use(room, in_use, at_once):
    room.look()
    room.senses.in_use = in_use
    room.put("cat", 1.0, yaw=math.pi / 2)
    assert (nearest(room.look(0.1).people.points, 1.0, 0) < 0.1) == at_once


def test_the_checks_are_told_where_the_head_has_looked(room):
    assert room.look().looked == room.senses.floor_watch.looked != "around"


def test_the_base_is_taken_to_go_on_turning_after_its_last_odometry(room):
    room.look()
    room.senses.read_odometry(Odometry(room.now + 0.01, "", OPEN, 0.0, 1.0), room.now + 0.01)
    assert room.senses.body.base_at(room.now + 0.06) == approx(OPEN._replace(yaw=0.05))


def test_someone_on_the_floor_is_lying(room):
    room.put("fallen", 1.3, yaw=math.pi / 2)
    assert nearest(room.look().people.lying, 1.3, 0) < 0.1
    assert room.senses.warnings(room.now) == (LYING,)
    away = np.hypot(*(room.senses.lying() - OPEN.compose(Pose2D(1.3))[:2]).T)
    assert away.min() < 0.15 < away.max() < 1.1


def test_the_edge_of_a_drop_is_an_obstacle():
    room = SensesRig(PIT.pose.compose(Pose2D(-1.2)))
    assert nearest(room.look().obstacles, 1.2, 0, 0) < 0.1
    assert nearest(room.look().obstacles, 0, 0) > 0.8


def test_the_floor_counts_as_seen_only_where_the_head_has_looked(room):
    assert max(room.look().seen_floor) < 0.1
    room.pose = room.pose.compose(Pose2D(0.45))
    room.look()
    room.pose = room.pose.compose(Pose2D(0.3))
    assert room.look().seen_floor[0] == math.inf


def test_a_drop_is_forgotten_where_there_is_floor_after_all(room):
    room.spoil["head"] = lambda depth: depth * (1 + 0.3 * (np.indices(depth.shape)[0] > 30))
    assert nearest(room.look().obstacles, 0.9, 0) < 0.1
    room.spoil.clear()
    assert nearest(room.look().obstacles, 0.9, 0) > 0.1


def test_a_scan_with_nothing_in_range_says_nothing_against_the_pose():
    fit = ScanMatch(SensesRig().senses._static_map)
    fit.update(np.array([(9.0, 0, 0.2)]), Pose2D(), OPEN, False)
    assert (fit.lost, fit.odom) == ("", approx(OPEN))


def test_an_image_is_judged_even_before_the_first_joint_state(room):
    room.senses.read_depth("head", Image(room.now, "", np.full((48, 64), np.nan)), room.now)
    assert "head_camera/depth/coarse has no readings" in room.senses.warnings(room.now)
    room.senses.read_odometry(Odometry(room.now, "", Pose2D(math.nan), 0, 0), room.now)
    assert "odom is not finite" in room.senses.warnings(room.now)


def test_a_beam_with_no_echo_is_not_believed_before_the_robot_knows_where_it_is(room):
    room.senses.read_scan(Scan(room.now, "", -3.1, 0.0174, 0.15, 1, np.full(360, np.inf)), room.now)
    assert "scan has no readings" in room.senses.warnings(room.now)


def test_a_surface_is_unseen_until_it_is_looked_at_and_what_is_on_it_is_an_object():
    room = SensesRig(AT_TABLE)
    room.put("book", 0.8, height=0.8)
    room.aim(0, -2, 1)
    assert nearest(room.look().unseen, 0.7, 0.25) < 0.08
    room.aim(0.8, 0, 0.74)
    seen = room.look()
    assert nearest(seen.unseen, 0.7, 0.25) > 0.15
    assert nearest(seen.objects, 0.8, 0, 0.8) < 0.03
    assert nearest(np.vstack([seen.obstacles, seen.people.points]), 0.8, 0) > 0.5


def test_what_comes_onto_a_surface_is_no_object_while_it_moves():
    room = SensesRig(AT_TABLE)
    room.aim(0.8, 0, 0.74)
    room.look(0.5)
    room.put("book", 0.8, height=0.82)
    assert nearest(room.look(0.1).obstacles, 0.8, 0, 0.82) < 0.03
    assert nearest(room.look(1.5).objects, 0.8, 0, 0.82) < 0.03


@pytest.mark.parametrize(
    ("error", "lost"),
    [(Pose2D(0.15), False), (Pose2D(0.5), True), (Pose2D(yaw=0.6), True), (Pose2D(3, 1, 2), True)],
)
def test_the_scan_mends_a_small_error_of_the_pose_and_tells_of_a_large_one(room, error, lost):
    room.look()
    room.error = error
    seen = room.look()
    assert (seen.lost, seen.pose) == (lost, approx(OPEN, abs=0.02))
    assert any(text.startswith("lost: ") for text in room.senses.warnings(room.now)) == lost
    assert lost or seen.doubt == approx(0.0275, abs=0.006)


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda ranges: np.minimum(ranges, 0.7 + ranges / 100), "of the scan fits the map"),
        (lambda ranges: ranges + 1.5 * (np.arange(360) % 10 < 4), "passes through the map's walls"),
    ],
)
def test_a_scan_that_contradicts_the_map_loses_the_robot(room, spoil, why):
    room.look()
    room.spoil["scan"] = spoil
    room.look()
    assert room.senses.lost.endswith(why)


def test_walls_that_were_seen_from_a_wrong_pose_are_forgotten_once_it_is_mended():
    room = SensesRig(Pose2D(3.2, 2.7, 1.7))
    room.error = Pose2D(0.2, 0.1, 0.9)
    room.aim(2, 0, 0.7)
    assert len(room.look().people.points) > 20
    room.error = Pose2D()
    seen = room.look()
    assert (seen.lost, len(seen.people.points)) == (False, 0)


def test_a_reset_of_the_odometry_forgets_what_was_seen_in_the_old_frame(room):
    room.put("cat", 1.0)
    room.look()
    room.put("cat", 30)
    room.read()
    work = room.senses.work()
    next(work)
    room.odom = Pose2D(0, 1.0)
    room.read()
    list(work)
    seen = room.look()
    assert (seen.pose, seen.lost) == (approx(OPEN, abs=0.02), False)
    assert nearest(seen.people.points, 0, 0) > 1.3


def test_a_sector_with_no_echo_where_a_wall_is_due_could_hide_someone(room):
    room.look()
    room.spoil["scan"] = lambda ranges: np.where(np.abs(np.arange(360) - 180) < 20, np.inf, ranges)
    assert room.look().echoless


@pytest.mark.parametrize(
    ("frame", "point"), [("", (3.0, 2.6)), ("odom", (3.0, 2.6)), (KAAIR.base.frame, (1.0, 0.0))]
)
def test_a_tracker_adds_people_in_any_known_frame(room, frame, point):
    room.look()
    for walking in (True, False):
        points = np.array([point, (math.nan, 0), (90, 90)])
        room.senses.read_people(Places(room.now, frame, points), room.now)
        people = room.look(0.1).people
        added = np.hypot(*(people.legs - (1, 0)).T) < 0.03
        assert people.walking[added].tolist() == [walking]
    with pytest.raises(ValueError, match="the frame 'mars' is not one of map, odom"):
        room.senses.read_people(Places(room.now, "mars", points), room.now)


@pytest.mark.parametrize(("mode", "least", "most"), [("normal", 0, 0.1), ("cautious", 0.3, np.inf)])
def test_a_camera_that_may_be_off_its_mount_is_not_believed_about_low_things(mode, least, most):
    room = SensesRig(mode=mode)
    room.put("book", 1.0, height=0.08)
    seen = room.look()
    assert least <= nearest(np.vstack([seen.obstacles, seen.people.points]), 1, 0) <= most


def test_a_sofa_is_taken_until_the_head_has_seen_it_empty():
    sofa = HOME.box("sofa")
    room = SensesRig(sofa.pose.compose(Pose2D(sofa.depth / 2 + 0.6, 0, math.pi)))
    room.aim(0, 2, 1)
    assert nearest(room.look().people.resting, 1.0, 0) < 0.1
    for aside in (-0.5, 0, 0.5):
        room.aim(1.0, aside, 0.45)
        seen = room.look()
    assert len(seen.people.resting) == 0


@pytest.mark.parametrize(("newtons", "pressed"), [(8, False), (45, True)])
def test_a_force_on_the_resting_arm_is_felt(room, newtons, pressed):
    room.senses.in_use = set()
    room.push = np.array([0, newtons, 0])
    room.look(0.8)
    assert newtons / 2 < room.senses.joint_feedback().force <= newtons
    assert (PRESSED in room.senses.warnings(room.now)) == pressed


def test_an_arm_that_reports_no_efforts_feels_nothing(room):
    room.push = np.full(3, np.nan)
    assert (room.look().feels, room.senses.lacks) == (False, ["force sensing"])
