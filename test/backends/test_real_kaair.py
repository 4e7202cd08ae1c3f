"""The real robot's profile, on the simulator dressed in its names and quirks."""

import asyncio
import itertools

import numpy as np
import pytest

from kcare_core.codes import Code, ConfigError
from kcare_core.comms import ports
from kcare_core.config.robot import load_robot
from kcare_core.motion.trajectory import end_stamp, sample
from support.lockstep import KAAIR, changed, simulate

REAL = load_robot("kaair_real")
XARM = "/arm/xarm7_traj_controller"


@pytest.mark.slow
def test_it_fetches_the_cup_and_no_controller_is_jerked():
    async def main(rig):
        sent = {name: rig.record(ports.controller_topic(name)) for name in REAL.drivers.controllers}
        (await rig.ask("bring me the cup from the table")).check()
        assert (("delivered", "cup", "user") in rig.judge.atoms(), rig.judge.harm) == (True, ())
        return sent

    for name, sent in simulate(main, robot="kaair_real").items():
        assert {each.names for each in sent} == {REAL.drivers.controllers[name]}
        for old, new in itertools.pairwise(sent):
            assert not new.velocities[-1].any()
            if new.stamp + 0.2 < end_stamp(old) - 0.3:
                # Whenever a controller takes it up, with its clock up to 0.1 s behind.
                stamps = new.stamp + np.linspace(0.02, 0.12, 11)
                assert np.abs(sample(new, stamps)[0] - sample(old, stamps)[0]).max() < 1e-3


def test_up_is_up_and_a_dead_driver_is_not_hidden():
    async def main(rig):
        await rig.do("moveh::up")
        assert rig.truth.data.body("head_camera").xmat[8] > 0.1
        rig.sim.faults.sensors["/body/joint_states"] = "silent"
        await asyncio.sleep(1)
        assert "joint_states is silent" in rig.safety.warnings
        assert (await rig.skill("forward", "0.3")).code is Code.HW_FAULT

    simulate(main, robot="kaair_real")


def test_a_publisher_on_a_controller_s_topic_stops_the_robot():
    async def main(rig):
        rig.bus.publisher(ports.controller_topic(XARM))
        await rig.wait(lambda: rig.safety.stopped, 1)
        assert f"published on {XARM}/joint_trajectory" in rig.safety.reason

    simulate(main, only=["safety_monitor"], robot="kaair_real")


def test_a_gripper_controller_that_does_not_answer_stops_the_robot():
    async def main(rig):
        del rig.bus._handlers[REAL.drivers.gripper_action]
        await rig.skill("grip", "open")
        await rig.wait(lambda: rig.safety.stopped, 10)
        assert REAL.drivers.gripper_action in rig.safety.reason

    simulate(main, robot="kaair_real")


def test_the_pose_can_come_from_tf(tmp_path):
    async def main(rig):
        await rig.do("move::table")
        assert ("robot_at", "table") in rig.judge.atoms()

    simulate(main, robot=changed(KAAIR, tmp_path, drivers={"Pose": "TF"}))


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"drivers__gripper_action": None}, "controllers: missing: virtual_gripper_joint"),
        ({"drivers__controllers": {"/a": ["joint1", "elbow"]}}, "not expected here: elbow"),
        ({"drivers__controllers": {"/all": [*REAL.joints[:-1]]}}, "must all be the arm's"),
        ({"drivers__joint_states": {"/a": {"joints": [*REAL.joints, "joint1"]}}}, "twice: joint1"),
        ({"drivers__names": {"cmdvel": "x"}}, "unknown name 'cmdvel'"),
        ({"drivers__names": {"scan": "my scan"}}, "drivers.names.scan"),
    ],
)
def test_a_mistake_in_the_drivers_is_named(tmp_path, change, told):
    with pytest.raises(ConfigError, match=told):
        load_robot(changed(REAL, tmp_path, **change))
