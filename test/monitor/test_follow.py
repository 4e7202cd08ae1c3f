"""`follow_joint_trajectory`, with the result codes of ros2_control."""

import asyncio
import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.joint_goals import JointError, JointGoal, Tolerance
from kcare_core.comms.signals import Trajectory
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from kcare_core.model.kinematics import Kinematics
from safety_monitor.checks.arm.contact import check_contact
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.geometry.sweep import Sweeper
from safety_monitor.motions.goals import Rejection, check_goal
from safety_monitor.situation import Situation
from support.lockstep import KAAIR, simulate

ALONE = ["safety_monitor"]
POINTS = np.array([[0.1, 0.0], [0.3, -0.2]])
NOD = Trajectory(0.0, ("head_joint2", "head_joint1"), np.array([1.0, 2.0]), POINTS, 0 * POINTS)


@pytest.mark.parametrize(
    ("changes", "error", "text"),
    [
        ({"names": ()}, "INVALID_JOINTS", "names no joint; valid choices: lift_joint"),
        ({"names": ("tail", "joint1")}, "INVALID_JOINTS", "unknown joint 'tail'"),
        ({"names": ("joint1", "joint1")}, "INVALID_JOINTS", "joint1 is named twice"),
        ({"times": np.empty(0)}, "INVALID_GOAL", "1 to 2000 points; got 0"),
        ({"times": np.arange(2001.0)}, "INVALID_GOAL", "1 to 2000 points; got 2001"),
        ({"times": np.array([1.0, 1.0])}, "INVALID_GOAL", "times must rise"),
        ({"times": np.array([-1.0, 1.0])}, "INVALID_GOAL", "times must rise"),
        ({"positions": POINTS[:1]}, "INVALID_GOAL", "a position for every joint"),
        ({"positions": POINTS * math.nan}, "INVALID_GOAL", "not finite"),
        ({"velocities": POINTS}, "INVALID_GOAL", "must end at rest"),
        ({"stamp": 98.9}, "OLD_HEADER_TIMESTAMP", "1.10 s old"),
        ({"stamp": 101.1}, "INVALID_GOAL", "1.10 s in the future"),
    ],
)
def test_a_malformed_goal_has_its_standard_code(changes, error, text):
    with pytest.raises(Rejection, match=text) as raised:
        check_goal(JointGoal(replace(NOD, **changes)), KAAIR, 100)
    assert raised.value.error is JointError[error]


def test_the_floor_is_in_the_way_of_the_arm():
    setup = Setup(Settings())
    sweeper, names = Sweeper(setup, StaticMap(setup)), KAAIR.arm.joints
    kinematics, down = Kinematics(KAAIR), np.array([0.1, 0, 1.9, 0, 2.2, 0, 0.3, 0])
    down[0] -= kinematics.tool(down)[2, 3] - 0.03
    points = np.array([down, down - 0.048 * np.eye(8)[0]])
    segment = Trajectory(0.0, names, np.array([0, 0.4]), points, 0 * points)
    standing = Situation(np.append(down, (0, 0, 0)), Pose2D(2.5, 2.6))
    with pytest.raises(Failure, match="finger would go through the floor"):
        check_contact(sweeper.sweep("arm", segment, 0.0, standing), None, KAAIR.safety)


def test_a_goal_for_some_joints_in_any_order_is_followed_in_its_own_time():
    async def main(rig):
        began, reports = rig.bus.now(), []
        result = await rig.client.run(ports.FOLLOW, JointGoal(NOD), 10, reports.append)
        assert (result.error, rig.bus.now() - began) == (
            JointError.SUCCESSFUL,
            approx(2.25, abs=0.25),
        )
        assert rig.joints("head") == approx([-0.2, 0.3], abs=0.005)
        assert max(np.abs(each.desired - each.actual).max() for each in reports) < 0.03

    simulate(main, ALONE)


def test_too_fast_a_goal_is_slowed_unless_its_time_tolerance_forbids():
    async def main(rig):
        goal = {"lift_joint": 0.5, "head_joint1": 1.0, "finger_joint": 0.01}
        assert (await (await rig.follow(goal, 0.2)).result()).success
        assert rig.joints()[0] == approx(0.5, abs=0.002)
        hurried = await rig.follow({"lift_joint": 0.25}, 0.2, goal_time_tolerance=0.3)
        assert (await hurried.result()).error is JointError.GOAL_TOLERANCE_VIOLATED
        assert (rig.joints()[0] > 0.35, rig.speed() < 0.02) == (True, True)

    simulate(main, ALONE)


@pytest.mark.parametrize(
    ("goal", "seconds", "text"),
    [
        ({"lift_joint": 0.9}, 3, "lift_joint would pass its position limit"),
        ({"lift_joint": 0.11, "joint2": 1.0}, 3, "would hit"),
        ({"joint1": 0}, 0, "starts away from the present state of joint1"),
        ({"joint7": 1}, 400, "would take over 300 s"),
    ],
)
def test_a_goal_that_is_unsafe_anywhere_does_not_start(goal, seconds, text):
    async def main(rig):
        sent = rig.record(ports.HARDWARE_TRAJECTORY)
        result = await (await rig.follow(goal, seconds)).result()
        assert (result.error, text in result.message, sent) == (JointError.INVALID_GOAL, True, [])

    simulate(main, ALONE)


@pytest.mark.parametrize("kind", ["path", "goal"])
def test_a_tolerance_that_is_passed_has_its_code(kind):
    async def main(rig):
        strict = {f"{kind}_tolerance": (Tolerance("head_joint1", 1e-9),)}
        return await (await rig.follow({"head_joint1": 1.0}, **strict)).result()

    assert simulate(main, ALONE).error is JointError[f"{kind.upper()}_TOLERANCE_VIOLATED"]


def test_a_newer_goal_takes_over_and_a_cancel_ends_at_rest():
    async def main(rig):
        first = await rig.follow({"lift_joint": 0.65}, 4)
        await asyncio.sleep(1.5)
        second = await rig.follow({"lift_joint": 0.6}, 4)
        assert (await first.result()).code is Code.CANCELLED
        await asyncio.sleep(1.5)
        assert rig.speed() > 0.05
        second.cancel()
        assert ((await second.result()).code, rig.speed() < 0.01) == (Code.CANCELLED, True)

    simulate(main, ALONE)


def test_a_goal_is_busy_while_a_task_holds_its_joints():
    async def main(rig):
        await rig.bus.call(ports.ACQUIRE, m.LeaseRequest("arm", "a task"))
        return await (await rig.follow({"lift_joint": 0.4})).result()

    assert simulate(main, ALONE).message == "the arm is in use by a task"
