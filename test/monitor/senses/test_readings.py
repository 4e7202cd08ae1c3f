"""Single readings as drivers give them: good, stale, garbled and missing."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from kcare_core.comms.signals import (
    CameraInfo,
    Image,
    JointState,
    Odometry,
    PoseEstimate,
    Scan,
)
from kcare_core.geometry import Pose2D
from safety_monitor.senses.effort import Effort
from safety_monitor.senses.health import SensorHealth
from safety_monitor.senses.lidar import interpreted, scan_defect
from safety_monitor.senses.proprioception import Proprioception
from safety_monitor.senses.spatial_hash import SeenCells, look_up
from safety_monitor.senses.switches import StopInputs
from safety_monitor.senses.view import DepthView, Lens, Optics
from support.lockstep import KAAIR

HEAD = KAAIR.cameras.head
FULL_SIZE = HEAD.model_copy(
    update={"coarse_depth": HEAD.coarse_depth.model_copy(update={"topic": HEAD.depth_topic})}
)


@pytest.mark.parametrize(
    ("beams", "value", "problem"),
    [
        (slice(0), 0, ""),
        (slice(None), math.nan, "has no readings"),
        (slice(None), 0, "has no readings"),
        (slice(335), math.inf, "has no readings"),
        (slice(10, 45), math.inf, ""),
        (slice(10, 35), math.nan, ""),
        (slice(10, 45), math.nan, "has a blind sector"),
        (np.r_[-18:18], math.nan, "has a blind sector"),
    ],
)
def test_a_scan_that_could_hide_a_person_is_garbage(beams, value, problem):
    scan = Scan(0, "laser", -math.pi, math.tau / 360, 0.15, 12, np.full(360, 2.0))
    scan.ranges[beams] = value
    read, half = interpreted(scan, np.isnan), replace(scan, ranges=scan.ranges[:180])
    assert scan_defect(read, scan.ranges) == problem
    assert scan_defect(half, half.ranges) == "does not go all the way round"
    assert scan_defect(replace(scan, ranges=np.full(360, np.inf)), scan.ranges) == "has no echoes"


def test_old_and_future_stamps_do_not_pass_for_sight():
    health = SensorHealth("scan", 0.1)
    assert health.admit(10, 10, "")
    assert not health.admit(9, 10.6, "")
    assert health.sensor_fault(10.6) == "scan is silent"
    assert not health.admit(99, 10.7, "")
    assert health.sensor_fault(10.7) == "scan is stamped in the future"
    assert (health.admit(10.8, 10.8, ""), health.sensor_fault(10.8)) == (True, "")


@pytest.mark.parametrize(
    ("gaps", "felt"),
    [([0.02], False), ([0.06, 0.002], False), ([0.02, 0.02], True), ([0.002] * 7, True)],
)
def test_a_force_must_last_and_readings_that_come_together_are_one(gaps, felt):
    effort, names = Effort(KAAIR), tuple(KAAIR.arm.joints)
    still = np.zeros(len(names))
    weight = -effort._unexplained(JointState(0.0, names, still, still, still))[0]
    states, stamp = [], 0.0
    for gap, push in [*[(0.02, 0)] * 6, *((gap, 30) for gap in gaps)]:
        states.append(JointState(stamp := stamp + gap, names, still, still, weight + push))
        force = effort.read(states, base_moving=False, holding=False)[1]
    assert (force > 6) == felt


def test_a_flying_pixel_of_a_full_size_image_is_no_reading():
    pixels = np.full((240, 320), 2.0)
    pixels[122, 162] = 1.3
    depth = Lens(KAAIR.cameras.head).thinned(pixels)
    assert (np.argwhere(np.isnan(depth)).tolist(), np.nanmin(depth)) == ([[24, 32]], 2.0)


def test_a_cord_that_is_one_pixel_wide_is_still_seen():
    pixels = np.full((240, 320), 2.0)
    pixels[:, 162] = 1.3
    assert (Lens(KAAIR.cameras.head).thinned(pixels)[:, 32] == 1.3).all()


@given(st.lists(st.floats(), min_size=1, max_size=30), st.booleans())
def test_a_beam_is_free_only_if_it_has_no_echo_and_the_map_agrees(given_ranges, open_beyond):
    ranges = np.array(given_ranges)
    scan = Scan(0, "laser", 0, 0.01, 0.15, 12, ranges)
    read = interpreted(scan, lambda angles: np.full(len(angles), open_beyond)).ranges
    echoed = (ranges >= 0.15) & (ranges <= 12)
    assert np.array_equal(read[echoed], ranges[echoed])
    assert (read[np.isneginf(ranges)] == 0.15).all()
    assert np.array_equal(np.isinf(read), open_beyond & ~echoed & ~np.isneginf(ranges))


def floor_image(info, pose):
    rows, columns = np.indices((info.height, info.width))
    rays = np.dstack([(columns - info.cx) / info.fx, (rows - info.cy) / info.fy, 0 * rows + 1])
    return Image(0, "camera", -pose[2, 3] / (rays @ pose[2, :3]))


@pytest.mark.parametrize(
    "lens", [(1280, 720, 745, 745, 639.5, 359.5), (848, 480, 610, 600, 410, 252)]
)
def test_a_flat_floor_is_flat_in_a_wide_image(lens):
    down = np.array([(0, -0.8, 0.6, 0), (-1, 0, 0, 0), (0, -0.6, -0.8, 1.3), (0, 0, 0, 1)])
    optics = Optics(FULL_SIZE)
    optics.info = CameraInfo(0, "camera", *lens)
    image = floor_image(optics.info, down)
    assert optics.fit(image) == ""
    points, _ = DepthView(optics.lens, 0, optics.lens.thinned(image.pixels), down).points(3.0)
    assert len(points) > 2500
    assert np.abs(points[:, 2]).max() < 0.005


@pytest.mark.parametrize(
    ("lens", "problem"),
    [
        (None, "has nothing on"),
        ((1280, 720, 0, 0, 0, 0), "has no calibration on"),
        ((1280, 720, 1, 1, 640, 360), "has no calibration on"),
        ((1280, 720, 745, 745, 0, 0), "has no calibration on"),
        ((640, 480, 500, 500, 320, 240), "is not the shape that"),
    ],
)
def test_an_image_whose_geometry_is_not_known_is_of_no_use(lens, problem):
    optics = Optics(FULL_SIZE)
    optics.info = lens and CameraInfo(0, "camera", *lens)
    said = optics.fit(Image(0, "camera", np.ones((720, 1280))))
    assert said.startswith(f"{problem} {HEAD.info_topic}")


def test_an_input_that_sends_only_changes_is_watched_by_its_publisher():
    publishers = {"button"}
    switches = StopInputs({"stop button": "button"}, publishers.__contains__)
    for index in range(8):
        for late_s in (0, 0.02, 0.3):  # Each subscription hears it.
            switches.hear("button", index % 2 == 0, index + late_s)
    assert switches.problem(1000.0) == ""
    publishers.clear()
    assert switches.problem(1000.0) == "nothing publishes the stop button on button"


def test_a_reading_that_never_changes_is_frozen_from_its_third():
    health, same = SensorHealth("scan", 0.1), np.ones(3)
    assert [health.admit(n, n, "", same) for n in (1.0, 1.1, 1.2)] == [True, False, False]
    assert health.sensor_fault(1.2) == "scan is frozen"
    assert not health.admit(1.3, 1.3, "is odd", 2 * same)
    assert health.sensor_fault(1.3) == "scan is odd"


@pytest.mark.parametrize(
    ("silent_s", "problem"), [(1.4, ""), (1.5, "the stop is silent on button")]
)
def test_an_input_that_repeats_itself_may_miss_two_turns(silent_s, problem):
    switches = StopInputs({"stop": "button"}, bool)
    for turn in range(10):
        switches.hear("button", False, turn / 2)
    switches.hear("button", True, 5.0)
    assert switches.problem(5.0 + silent_s) == problem


@pytest.mark.parametrize("pixels", [np.ones((4, 4, 3)), np.ones((0, 4))])
def test_a_colour_or_empty_image_is_no_depth(pixels):
    assert Optics(HEAD).fit(Image(0, "camera", pixels)) == "is not a depth image"


def joint_state(stamp, position, velocity=0.0, names=KAAIR.joints):
    return JointState(stamp, names, *(np.full(len(names), v) for v in (position, velocity, 0.0)))


@pytest.mark.parametrize(
    "state", [joint_state(1, math.nan), joint_state(1, 0, 0, KAAIR.joints[1:])]
)
def test_a_joint_state_must_place_every_joint(state):
    body = Proprioception(KAAIR)
    assert (body.read_joints(state, 1.0), len(body.states)) == (False, 0)
    assert body.joint_health.sensor_fault(1.0) == "joint_states lacks a position"


@pytest.mark.parametrize(
    ("stamp", "position", "placed"), [(0.98, -0.02, True), (1.21, 1.0, True), (0.5, -0.1, False)]
)
def test_the_nearest_joint_state_is_carried_on_by_its_speed_for_a_moment(stamp, position, placed):
    body = Proprioception(KAAIR)
    for state in (joint_state(1.0, 0, 1), joint_state(1.2, 1, math.nan), joint_state(1.4, 2)):
        body.read_joints(state, 1.4)
    assert (body.joints_at(stamp)[0], body.places(stamp)) == (approx(position), placed)


@pytest.mark.parametrize(
    ("stamp", "x", "kept", "resets"),
    [(1.1, 0.4, 2, 0), (1.1, 0.6, 1, 1), (2.1, 0, 1, 1), (1.1, math.nan, 1, 0)],
    ids=["a step", "a jump", "a long gap", "garbage"],
)
def test_odometry_that_jumps_or_was_away_starts_a_new_frame(stamp, x, kept, resets):
    body = Proprioception(KAAIR)
    for reading in (Odometry(1.0, "", Pose2D(), 0, 0), Odometry(stamp, "", Pose2D(x), 0, 0)):
        body.read_odometry(reading, stamp)
    assert (len(body.odometry), body.resets) == (kept, resets)


def test_a_pose_is_tied_to_the_odometry_of_its_moment_unless_it_is_garbage():
    body = Proprioception(KAAIR)
    body.read_odometry(Odometry(1.0, "", Pose2D(1.0), 0.5, 0), 1.0)
    for stamp, pose in ((1.04, Pose2D(3.0, 2.0)), (1.05, Pose2D(math.inf))):
        body.read_pose(PoseEstimate(stamp, pose), stamp)
    assert body.estimate == approx((1.98, 2.0, 0))


def test_a_cell_is_not_seen_for_another_that_shares_its_slot():
    seen, near, far = SeenCells(0.1), np.array([(0.05, -0.05)]), np.array([(12.85, -0.05)])
    seen.mark(near, 5.0)
    assert [seen.since(*asked)[0] for asked in ((near, 5), (near, 6), (far, 5))] == [1, 0, 0]


def test_a_key_that_is_not_there_gets_the_missing_value():
    cells, values, wanted = np.array([2, 5]), np.array([20, 50]), np.array([1, 2, 5, 9])
    assert look_up(cells, values, wanted, -1).tolist() == [-1, 20, 50, -1]
    assert look_up(cells[:0], values[:0], wanted, -1).tolist() == [-1] * 4
