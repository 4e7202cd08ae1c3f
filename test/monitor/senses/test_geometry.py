"""The robot's hulls, its sweep and its outline, against distances worked out another way."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from kcare_core.comms.signals import Trajectory
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D, apply, rotation_z
from safety_monitor.geometry.footprint import Footprints, stopping_s
from safety_monitor.geometry.shape import Hulls, squared_distances
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.geometry.sweep import LONGEST_STEP_M, Sweeper
from safety_monitor.situation import Situation
from support.geometry import FRONT_M, RADIUS_M, SIDE_M, ball, footprint, held
from support.lockstep import HOME, KAAIR
from support.mux import OPEN_FLOOR

STOWED = np.array([*KAAIR.arm.poses.stow, 0, 0, 0.03])
OUT = np.array([0.5, 0, 0.3, 0, 1.2, 0, 0.9, 0, 0, 0, 0.03])
POINTS = st.tuples(*[st.floats(-0.5, 0.5)] * 3).map(np.array)


@pytest.fixture(scope="module")
def sweeper():
    setup = Setup(Settings())
    return Sweeper(setup, StaticMap(setup))


def lifting(metres, joints=OUT, seconds=0.3):
    points = np.array([joints[:-3], joints[:-3] + np.eye(len(joints) - 3)[0] * metres])
    return Trajectory(0.0, KAAIR.group("arm"), np.array([0, seconds]), points, 0 * points)


@given(POINTS, st.floats(-4, 4), st.sampled_from(["box", "cylinder", "sphere"]))
def test_the_gap_to_a_hull_is_that_to_its_nearest_point(local, yaw, kind):
    half = {"box": (0.1, 0.2, 0.3), "cylinder": (0.1, 0.1, 0.3), "sphere": (0.1,) * 3}[kind]
    rounded = np.arange(3) < {"box": 0, "cylinder": 2, "sphere": 3}[kind]
    centre, turn = np.array([1.0, 2.0, 3.0]), rotation_z(yaw)
    hulls = Hulls(centre[None, None], turn[None, None], np.array([half]), rounded[None])
    on = local.clip(np.negative(half), half)
    on[rounded] = local[rounded] * 0.1 / max(np.linalg.norm(local[rounded]), 0.1)
    point, expected = (centre + turn @ local)[None], math.dist(local, on)
    assert max(hulls.gaps(point, 2.0)[3][0], 0) == approx(expected, abs=1e-9)
    assert [hulls.cover(point, expected + by)[0] for by in (1e-6, -0.31)] == [True, False]


@given(POINTS, POINTS)
def test_a_squared_distance_is_the_square_of_the_distance(one, other):
    assert squared_distances(one[None], other[None])[0, 0] == approx(
        math.dist(one, other) ** 2, abs=1e-9
    )


@settings(max_examples=20)
@given(st.integers(0, 2**32 - 1), st.booleans())
def test_the_balls_cover_every_hull_that_moves(sweeper, seed, loaded):
    rng, shape = np.random.default_rng(seed), sweeper.shape
    situation = Situation(
        OUT + np.pad(rng.uniform(-0.3, 0.3, 8), (0, 3)), held=held() if loaded else None
    )
    sweep = sweeper.sweep("arm", lifting(0.0, situation.joints), 0.0, situation)
    hulls = sweep.hulls
    local = rng.uniform(-1, 1, (40, *hulls.half_sizes.shape)) * hulls.half_sizes
    points = (hulls.centres[0] + np.einsum("hij,nhj->nhi", hulls.axes[0], local)).reshape(-1, 3)
    points = points[hulls.cover(points, 0.0)]
    assert (
        (np.sqrt(np.abs(squared_distances(points, sweep.balls[0]))) <= sweep.radii)
        .any(axis=1)
        .all()
    )
    assert (sweep.radii.max() < 0.13, sweep.load is not None) == (True, loaded)
    assert len(shape.moved("arm")) == len(sweep.hand) > 2 * sweep.hand.sum() > 0


def test_each_resource_moves_only_its_own_hulls(sweeper):
    shape = sweeper.shape
    shape.carry(None)
    for resource in ("arm", "head", "gripper"):
        before, joints = shape.posed(OUT), OUT.copy()
        joints[[KAAIR.joints.index(name) for name in KAAIR.group(resource)]] += 0.01
        after = shape.posed(joints)
        moved = np.abs(after.centres - before.centres)[0].max(axis=1) > 1e-9
        moved |= np.abs(after.axes - before.axes)[0].max(axis=(1, 2)) > 1e-9
        assert (
            shape.geoms[shape.geoms != shape.load][moved].tolist() == shape.moved(resource).tolist()
        )


def test_a_load_is_a_box_at_the_tool(sweeper):
    shape = sweeper.shape
    shape.carry(held())
    hulls, tool = shape.posed(OUT), shape.kinematics.frame(KAAIR.arm.tool_frame)
    points = apply(tool, np.array([(0.029, 0, 0.029), (0.031, 0, 0.029)]))
    assert hulls.cover(points, 0.0).tolist() == [True, False]
    assert not shape.posed(OUT, load=False).cover(points, 0.0).any()


@pytest.mark.parametrize(("metres", "whole"), [(0.03, True), (0.4, False)])
def test_a_fast_segment_is_swept_only_as_far_as_its_steps_are_short(sweeper, metres, whole):
    sweep = sweeper.sweep("arm", lifting(metres), 0.0, Situation(OUT, OPEN_FLOOR))
    steps = np.diff(sweep.tool[:, 2])
    assert (sweep.whole, sweep.proximities, steps.max() <= LONGEST_STEP_M) == (whole, (), True)
    assert sweep.tool_speeds == approx(steps / sweep.step_s)
    assert sweep.speeds == approx(sweep.tool_speeds)
    assert not whole or steps.sum() == approx(metres)


@pytest.mark.parametrize(("doubt", "speed"), [(0.0, 0.0), (0.02, 0.0), (0.0, 0.05)])
def test_a_meeting_with_furniture_has_its_true_gap_less_the_doubt(sweeper, doubt, speed):
    shape, table, joints = sweeper.shape, HOME.box("table"), OUT.copy()
    shape.carry(None)
    shape.posed(joints)
    tip = min(shape.kinematics.corners(name)[:, 2].min() for name in KAAIR.gripper.fingers)
    joints[0] += table.top + 0.005 - tip
    pose = table.pose.compose(Pose2D(table.depth / 2 + 0.4, -0.3, math.pi))
    sweep = sweeper.sweep(
        "arm", lifting(0.0, joints), 0.0, Situation(joints, pose, doubt, speed=speed)
    )
    nearest, driven = (
        min(sweep.proximities, key=lambda m: m.gaps[0]),
        speed * stopping_s(KAAIR.base),
    )
    assert (nearest.other, nearest.intended, nearest.load) == ("table", True, False)
    assert (nearest.gaps[0], nearest.driven) == approx((0.005 - doubt - driven, driven), abs=0.001)


def test_joints_that_move_beside_a_segment_are_swept_with_it(sweeper):
    still = np.zeros((2, 2))
    head = Trajectory(0.0, KAAIR.group("head"), np.array([0, 0.3]), still, still)
    sweeper.sweep("head", head, 0.0, Situation(OUT, OPEN_FLOOR), lifting(0.05))
    assert sweeper.shape.data.joint("lift_joint").qpos[0] == approx(OUT[0] + 0.05)


def test_a_hull_is_as_far_from_some_points_as_from_the_nearest_that_matters():
    sweep, points = ball(velocity=(0, 0, 0)), np.array([(0.2, 0, 1), (0, 0.15, 1), (9, 0, 1)])
    gaps = [sweep.gaps(some, 0.5)[0, 0] for some in (points, points[2:], points[:0])]
    assert gaps == approx([0.15 - RADIUS_M, 0.5, 0.5])


def test_passing_by_at_a_glancing_angle_is_no_approach():
    closing = ball().closing(np.array([(0.1, 0.1), (0.09, 0.0996)]))
    assert closing[0] == approx([0.095, -0.001])


def test_a_column_is_met_at_its_side_or_its_top():
    sweep = ball(velocity=(0, 0, 0))
    gaps = [
        sweep.column_gaps(np.array([c]), 0.04, 0.5)[0, 0]
        for c in ((0.3, 0, 2), (0, 0, 0.8), (9, 0, 2))
    ]
    assert gaps == approx([0.26 - RADIUS_M, 0.2 - RADIUS_M, 0.5])


@pytest.mark.parametrize(
    ("post", "closing", "gap", "beside", "swing"),
    [
        ((FRONT_M + 0.1, 0.1), (1, -0.1), 0.1, False, False),
        ((0.1, SIDE_M + 0.05), (0, 0.1), 0.05, True, True),
        ((-0.1, 0), (-1, 0), 0, False, True),
    ],
    ids=["ahead", "beside", "underneath"],
)
def test_the_base_meets_a_post_with_its_nearest_point(post, closing, gap, beside, swing):
    met = footprint().pair_with_posts(
        np.array([(*post, 0, 1), (*post, 1.5, 2), (9, 9, 0, 1)]), 0.02
    )
    assert np.hstack([part.ravel() for part in met]) == approx([*closing, gap, +beside, +swing])


@pytest.mark.parametrize(("top", "gaps"), [(0.9, []), (0.95, [0.15 - RADIUS_M])])
def test_an_arm_that_sticks_out_meets_only_posts_at_its_height(top, gaps):
    out = footprint((1.5, 0, 1.0))
    assert out.pair_with_posts(np.array([(1.65, 0, 0, top)]), 0.02)[1].tolist() == approx(gaps)
    assert (out.reach, out.horizon > out.reach + 0.1) == (approx(1.5 + RADIUS_M), True)


def test_only_an_arm_that_is_out_adds_to_the_outline(sweeper):
    footprints = Footprints(sweeper.shape)
    stowed, out = (footprints.footprint(Situation(joints)) for joints in (STOWED, OUT))
    assert (stowed.rise, stowed.reach < KAAIR.base.radius + 0.05) == (approx(0), True)
    assert out.reach > np.hypot(*sweeper.shape.kinematics.tool(OUT[:-3])[:2, 3]) > 0.5
    assert out.corner <= KAAIR.base.radius
    assert 1.1 < out.height < 1.6
