"""Inverse kinematics, paths and their timing."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Box, Pose2D, tool_pose
from kcare_core.model.collision import Collisions
from kcare_core.model.load import Load
from kcare_core.motion.pacing import BRAKING_S, Pacer, _Pace
from kcare_core.motion.trajectory import accelerations, sample
from kcare_skills.motion.arm_planner import ArmPlanner
from kcare_skills.motion.ik import Solver, pitch_of
from kcare_skills.motion.paths import line_is_free, searched_path, simple_path
from kcare_skills.motion.targets import Surroundings
from kcare_skills.motion.timing import time_path
from support.lockstep import KAAIR

STOW = np.array(KAAIR.arm.poses.stow)


@pytest.fixture(scope="module")
def solver():
    return Solver(KAAIR)


def arm_at(solver, x, y, z):
    return solver.solutions(tool_pose((x, y, z), math.pi / 2, math.atan2(y, x - 0.23)), STOW)[0]


@pytest.mark.parametrize("pitch", [math.pi / 2, math.pi / 6])
@pytest.mark.parametrize("height", [0.55, 0.8, 1.05])
def test_a_solution_puts_the_tool_at_its_target(solver, pitch, height):
    target = tool_pose((0.75, 0.0, height), pitch, 0.0)
    arm = solver.solutions(target, STOW)[0]
    assert solver.kinematics.tool(arm) == pytest.approx(target, abs=3e-3)


def test_a_target_beyond_reach_has_no_solution(solver):
    assert solver.solutions(tool_pose((1.6, 0, 0.8), math.pi / 2, 0), STOW) == []


@pytest.mark.parametrize("level", [False, True])
def test_the_search_goes_round_a_post_the_same_way_each_time(solver, level):
    post = Box(Pose2D(0.85, 0), 0.2, 0.05, 0, 2.4)
    collisions = Collisions(KAAIR, np.array([*STOW, 0, 0, 0]), [post])
    start, goal = arm_at(solver, 0.7, 0.35, 0.8), arm_at(solver, 0.7, -0.35, 0.8)
    assert simple_path(solver, collisions, start, goal) is None
    path, again = (searched_path(solver, collisions, start, goal, level, 0, 0) for _ in range(2))
    assert np.array_equal(path, again)
    assert np.allclose([path[0], path[-1]], [start, goal])
    assert all(line_is_free(collisions, *leg) for leg in itertools.pairwise(path))
    if level:
        pitches = [pitch_of(solver.kinematics.tool(corner)) for corner in path]
        assert pitches == pytest.approx([math.pi / 2] * len(path), abs=0.05)


def wall_beyond(joints, goal, gap):
    """A wall ahead that the straight way to a goal misses by `gap`."""
    walls = (Box(Pose2D(x, 0), 0.1, 3, 0, 2.4) for x in np.arange(1.1, 0.5, -0.004))
    return next(
        wall
        for wall in walls
        if not line_is_free(Collisions(KAAIR, joints, [wall.grown(gap)]), joints[: len(goal)], goal)
    )


@pytest.mark.parametrize("gap", [0.01, 0.03])
def test_a_swing_past_a_wall_leaves_room_for_a_pose_that_is_4_cm_off(solver, gap):
    start, goal = arm_at(solver, 0.6, 0.45, 0.8), arm_at(solver, 0.6, -0.45, 0.8)
    joints = np.array([*start, 0, 0, 0])
    wall = wall_beyond(joints, goal, gap)
    beside_the_goal = Box(Pose2D(0.6, -0.45), 0.04, 0.04, 0, 0.75)
    space = ArmPlanner(solver, Pose2D(), joints, Surroundings((wall, beside_the_goal)), None, 0)
    legs, nearer = space.around(goal), Collisions(KAAIR, joints, [wall.grown(0.04)])
    assert np.allclose([legs[0][0], legs[-1][-1]], [start, goal])
    assert all(line_is_free(nearer, *leg) for leg in legs)


def test_a_goal_right_by_a_wall_is_still_reached(solver):
    joints, goal = np.array([*STOW, 0, 0, 0]), arm_at(solver, 0.75, 0.1, 0.8)
    wall = wall_beyond(np.array([*goal, 0, 0, 0]), goal, 0.01)
    legs = ArmPlanner(solver, Pose2D(), joints, Surroundings((wall,)), None, 0).around(goal)
    assert legs[-1][-1] == pytest.approx(goal)
    assert all(line_is_free(Collisions(KAAIR, joints, [wall]), *leg) for leg in legs)


def test_a_timed_path_keeps_to_the_joint_and_tool_speeds(solver):
    goal = arm_at(solver, 0.75, 0.1, 0.9)
    motion = time_path(solver.kinematics, np.array([STOW, goal]), 0.3)
    times = np.linspace(0, motion.times[-1], 400)
    positions, velocities = sample(motion, times)
    tool = np.array([solver.kinematics.tool(arm)[:3, 3] for arm in positions])
    assert 0.25 < np.linalg.norm(np.diff(tool, axis=0), axis=1).max() / times[1] <= 0.3
    assert np.all(np.abs(velocities) <= solver.speeds)
    assert positions[-1] == pytest.approx(goal)
    assert not velocities[[0, -1]].round(9).any()


def test_a_tool_that_a_contact_has_rolled_can_still_be_drawn_back(solver):
    arm = arm_at(solver, 0.63, 0.38, 0.84)
    arm[KAAIR.arm.joints.index("joint3")] -= 0.01
    joints = np.append(arm, np.zeros(len(KAAIR.joints) - len(arm)))
    space = ArmPlanner(solver, Pose2D(), joints, Surroundings(()), None, 0)
    out = solver.kinematics.tool(arm)
    out[2, 3] += 0.1
    assert solver.kinematics.tool(space.slide(out)[-1]) == pytest.approx(out, abs=3e-3)


def test_a_motion_that_was_replaced_too_late_is_rejoined_from_where_the_joints_rest():
    def line(end, stamp=0.0):
        ends = np.array([[0.0], [end]])
        return Trajectory(stamp, ("joint",), np.array([0, 2.0]), ends, 0 * ends)

    pacer = Pacer(line(0.1), 1.0)
    pacer.motion, running, now = line(-0.1), line(0.1, stamp=1.0), 3.1
    while segment := pacer.next(running, now):
        assert segment.positions[0] == pytest.approx(sample(running, now)[0], abs=0.002)
        running, now = segment, now + 0.05
        assert now < 10
    assert running.positions[-1] == pytest.approx([-0.1])


@given(st.floats(0, 1))
def test_a_segment_keeps_within_its_share_of_the_acceleration_from_any_rate(rate):
    pace = _Pace(0.0, 0.0, rate)
    times = pace.times()
    along, rates = pace.at(times)
    segment = Trajectory(0.0, ("joint",), times, along[:, None], rates[:, None])
    assert np.diff(times).min() > 0
    assert accelerations(segment).max() * BRAKING_S < 1.1


def test_the_whole_of_a_turn_of_the_head_is_checked_against_the_arm(solver):
    def space(pan, arm):
        return ArmPlanner(
            solver, Pose2D(), np.array([*arm, pan, -0.5, 0]), Surroundings(()), None, 0
        )

    raised = [STOW + np.eye(len(STOW))[0] * rise for rise in np.arange(0, 0.6, 0.05)]
    pans = np.linspace(-2.5, 2.5, 40)
    for arm in raised:
        there = space(pans[0], arm)
        kinematics, names = there._close.kinematics, KAAIR.group("head")
        turns = there.head_can_turn(np.array([pans[-1], -0.5]))
        free = [kinematics.move(names, [pan, -0.5]) or there.clear(arm) for pan in pans]
        assert turns <= all(free)
        assert turns or arm is not raised[0]
    assert not turns


@pytest.mark.parametrize("depth", [0.02, 0.05])
def test_a_load_whose_bound_reaches_into_a_wall_is_drawn_straight_out_of_it(solver, depth):
    arm, wall = arm_at(solver, 0.7, 0.0, 1.0), Box(Pose2D(0.93 - depth), 0.2, 2.0, 0.0, 2.4)
    bound = Load("", "box", (0.26, 0.26, 0.07), np.diag([1.0, -1, -1, 1]))
    load = Load("pear", "box", (0.06, 0.06, 0.06), bound.in_tool, bound=bound)
    joints = np.array([*arm, 0, 0, 0])
    out = ArmPlanner(solver, Pose2D(), joints, Surroundings((wall,)), load, 0).fold()[0]
    way = np.array([solver.kinematics.tool(each)[:3, 3] for each in out])
    assert way[-1, 0] < 0.7 - depth
    assert (np.diff(way[:, 0]) < 0).all()
    assert way[:, 1:] == pytest.approx(np.tile((0.0, 1.0), (len(way), 1)), abs=0.003)
    assert time_path(solver.kinematics, out, 0.3).times[-1] < 3
