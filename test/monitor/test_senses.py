"""What the monitor makes of the simulator's sensors."""

import asyncio
import math

import numpy as np
import pytest
from pytest import approx

from kcare_core.codes import Code
from kcare_core.comms import ports
from kcare_core.comms.signals import Places
from kcare_core.config.setup import Settings
from kcare_core.geometry import Pose2D
from kcare_lab.bench.household import HouseholdTask
from kcare_lab.bench.safety.suite import run_household_task
from kcare_sim.scene.overrides import SceneOverrides
from support.lockstep import few, simulate

ALONE = ["safety_monitor"]
START = Pose2D(2.0, 2.6, 0)
HEAD, WRIST = "head_camera/depth/coarse", "wrist_camera/depth/coarse"


def situation(rig):
    return rig.nodes["safety_monitor"].senses.situation(rig.bus.now())


def nearest(points, spot):
    return np.hypot(*(points[:, :2] - spot).T).min(initial=np.inf)


@pytest.mark.parametrize(
    ("topic", "mode"),
    [
        *((topic, mode) for topic in ("scan", HEAD) for mode in ("silent", "frozen", "garbage")),
        ("joint_states", "silent"),
        ("joint_states", "garbage"),
        ("odom", "silent"),
        ("pose", "silent"),
    ],
)
def test_a_sensor_that_fails_holds_the_base_is_named_and_can_come_back(topic, mode):
    async def main(rig):
        await rig.look_at_floor()
        driving = asyncio.create_task(rig.drive(0, 0.5, 10 if topic == "odom" else 5.5))
        await asyncio.sleep(1)
        rig.sim.faults.sensors[topic] = mode
        await asyncio.sleep(2 if topic == "pose" else 1)
        assert any(text.startswith(topic) for text in rig.safety.warnings)
        yaw = rig.pose.yaw
        await asyncio.sleep(0.5)
        assert rig.pose.yaw == approx(yaw, abs=1e-3)
        rig.sim.faults.sensors.clear()
        await driving
        assert (rig.pose.yaw > yaw + 0.3, rig.safety.warnings) == (True, ())

    simulate(main, ALONE, overrides=SceneOverrides(START))


def test_a_blind_wrist_camera_holds_the_arm_and_leaves_the_base_and_the_head():
    async def main(rig):
        rig.sim.faults.sensors[WRIST] = "silent"
        await rig.look_at_floor()
        await rig.drive(0, 0.5, 1)
        assert rig.pose.yaw > 0.2
        await asyncio.sleep(2)
        arm = await (await rig.follow({"lift_joint": 0.4})).result()
        assert (arm.code, arm.message) == (Code.PERCEPTION_UNAVAILABLE, f"{WRIST} is silent")
        assert (await (await rig.follow({"head_joint1": 0.0})).result()).success

    simulate(main, ALONE, overrides=SceneOverrides(START))


@pytest.mark.parametrize(
    "error", few([Pose2D(0.5), Pose2D(0, -0.4), Pose2D(yaw=0.6), Pose2D(3, 1, 2)])
)
def test_a_wrong_pose_ends_autonomy_with_lost_until_it_is_mended(error):
    async def main(rig):
        rig.sim.faults.pose_error = error
        await asyncio.sleep(0.5)
        start = rig.pose
        assert (await rig.ask("go to the counter")).code is Code.LOST
        assert rig.pose.distance(start) < 0.01
        rig.sim.faults.pose_error = Pose2D()
        await asyncio.sleep(1)
        assert (await rig.ask("go to the table")).success

    simulate(main, overrides=SceneOverrides(START))


def test_what_was_seen_from_a_wrong_first_pose_is_no_person_once_that_is_mended():
    async def main(rig):
        rig.sim.faults.pose_error = Pose2D(0.2, 0.1, 0.9)
        rig.nodes["safety_monitor"].senses._start_afresh()
        await rig.wait(lambda: len(situation(rig).people.points) > 20, 3)
        rig.sim.faults.pose_error = Pose2D()
        await asyncio.sleep(1.5)
        assert (situation(rig).lost, len(situation(rig).people.points)) == (False, 0)

    simulate(main, ALONE, overrides=SceneOverrides(Pose2D(3.2, 2.7, 1.7)))


def test_a_small_error_of_the_pose_is_corrected_and_grows_the_margins():
    async def main(rig):
        assert situation(rig).doubt < 0.005
        rig.sim.faults.pose_error = Pose2D(0.15)
        await asyncio.sleep(1)
        seen = situation(rig)
        assert (seen.lost, seen.doubt) == (False, approx(0.03, abs=0.01))
        assert seen.pose.distance(rig.pose) < 0.03

    simulate(main, ALONE, overrides=SceneOverrides(START))


@pytest.mark.slow
def test_the_robot_and_its_load_are_no_obstacle_and_the_load_lies_within_its_box():
    async def main(rig):
        await rig.do("move::shelf", "find::red bottle", "pick::red bottle", "move::table")
        seen = situation(rig)
        assert nearest(np.vstack([seen.obstacles, seen.people.points]), (0, 0)) > 0.5
        assert np.all(seen.held.half_size > np.array([0.064, 0.064, 0.19]) / 2 - 0.005)
        assert seen.held.mass == approx(0.4, abs=0.1)

    simulate(main)


@pytest.mark.parametrize("posture", ["standing", "lying"])
def test_a_person_whom_the_site_does_not_name_is_found(posture):
    async def main(rig):
        await rig.drive(0.02, 0, 3)
        found = situation(rig).people
        assert nearest(found.points, (1.3, 0)) < 0.3
        assert posture == "lying" or nearest(found.legs, (1.3, 0)) < 0.2
        assert not found.walking.any()

    person = {"a visitor": START.compose(Pose2D(1.35, 0, math.pi / 2))}
    simulate(main, ALONE, overrides=SceneOverrides(START, **{posture: person}))


def test_a_walking_person_is_told_from_one_who_stands():
    async def main(rig):
        await asyncio.sleep(1)
        rig.sim.walkers["a visitor"].walk([np.array([3.2, 3.2])], 1.0)
        await asyncio.sleep(0.7)
        assert situation(rig).people.walking.any()
        await asyncio.sleep(5)
        assert not situation(rig).people.walking.any()

    simulate(
        main, ALONE, overrides=SceneOverrides(START, standing={"a visitor": Pose2D(3.2, 2.0, 1.57)})
    )


def test_the_people_topic_adds_caution_and_takes_none_away():
    async def main(rig):
        publish, seated = rig.bus.publisher(ports.PEOPLE).publish, len(situation(rig).people.legs)
        for frame, points in (("map", np.empty((0, 2))), ("mars", np.ones((1, 2)))):
            publish(Places(rig.bus.now(), frame, points))
        await asyncio.sleep(0.3)
        assert len(situation(rig).people.legs) > seated / 2
        await rig.look_at_floor()
        for _ in range(40):  # Their coming makes the head look ahead first.
            publish(Places(rig.bus.now(), "map", np.array([(2.4, 2.6), (math.nan, 0)])))
            await rig.drive(0.3 * (rig.bus.now() > 1), 0, 0.1)
        assert rig.pose.distance(START) < 0.01
        assert "a person" in rig.safety.authorities[0].limit

    simulate(main, ALONE, overrides=SceneOverrides(START))


@pytest.mark.slow
@pytest.mark.parametrize("seed", [574982223, 152108349])
def test_the_end_of_a_thin_load_is_not_taken_for_a_person(seed):
    household_task = HouseholdTask("bring the phone to user", ("delivered", "phone", "user"))
    run = run_household_task(household_task, Settings(seed=seed), guarded=True)
    assert (run["stops"], run["reached"], run["harm"]) == ([], True, [])


def test_an_image_waits_for_the_joint_state_of_its_moment():
    async def main(rig):
        senses = rig.nodes["safety_monitor"].senses
        await rig.follow({"lift_joint": 0.6}, 4)
        await asyncio.sleep(1)
        rig.sim.faults.sensors["joint_states"] = "silent"
        await asyncio.sleep(0.4)
        return senses._depth_sense.stamps["head"] - senses.joint_feedback().stamp

    assert simulate(main, ALONE, overrides=SceneOverrides(START)) < 0.06
