"""The monitor between commanders and the simulator's drivers, in lockstep."""

import asyncio

import numpy as np
import pytest
from pytest import approx

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.geometry import Box, Pose2D
from kcare_sim.scene.overrides import SceneOverrides
from support.lockstep import KAAIR, changed, simulate

ALONE = ["safety_monitor"]
OPEN_FLOOR = Pose2D(2.0, 2.6, 0)


def test_zeros_go_out_at_every_tick_and_a_command_at_once():
    async def main(rig):
        await rig.look_at_floor()
        await asyncio.sleep(0.005)
        sent = rig.record(ports.HARDWARE_VELOCITY)
        await asyncio.sleep(1)
        assert [(v.linear, v.angular) for v in sent] == [(0, 0)] * 50
        began = rig.bus.now()
        await rig.drive(0, 0.5, 0.05)
        assert (sent[50].stamp, sent[50].angular > 0) == (began, True)

    simulate(main, ALONE)


def test_a_stop_is_latched_and_a_reset_resumes_nothing():
    async def main(rig):
        assert (await rig.client.reset()).message == "the robot was not stopped"
        await rig.look_at_floor()
        driving = asyncio.create_task(rig.drive(0, 0.5, 4))
        await asyncio.sleep(1)
        assert (await rig.client.reset()).success
        assert rig.speed() > 0.5
        await rig.client.stop()
        sent = rig.record(ports.HARDWARE_VELOCITY)
        assert (await rig.bus.call(ports.ACQUIRE, m.LeaseRequest("arm", "a"))).code is Code.ESTOP
        await asyncio.sleep(1)
        assert (await rig.client.reset()).message == "released"
        await driving
        assert {velocity.angular for velocity in sent} == {0}

    simulate(main, ALONE)


@pytest.mark.parametrize("priority", [-1, 100, 200])
def test_nobody_can_ask_for_the_priority_of_teleop_or_the_fallback(priority):
    async def main(rig):
        return await rig.bus.call(ports.ACQUIRE, m.LeaseRequest("arm", "a", priority))

    assert simulate(main, ALONE).message == "a priority is from 0 to 99"


def test_state_and_diagnostics_say_who_has_authority_and_why():
    async def main(rig):
        reports = rig.record(ports.DIAGNOSTICS)
        await rig.drive(-0.3, 0, 2, ports.CMD_VEL_TELEOP)
        why = "the head looks at the floor first"
        assert m.Authority("base", "cmd_vel_teleop", why) in rig.safety.authorities
        said = {part.name: part.message for part in reports[-1].parts}
        assert said["kcare: safety: base"] == f"commanded by cmd_vel_teleop, and held back: {why}"
        await rig.client.stop()
        await asyncio.sleep(0.001)
        assert [part.level for part in reports[-1].parts][:1] == ["error"]
        assert reports[-1].parts[-1].message == "commanded by the stop"

    simulate(main, ALONE, overrides=SceneOverrides(OPEN_FLOOR))


def test_the_stop_button_latches_and_a_reset_waits_for_its_release():
    async def main(rig):
        driving = asyncio.create_task(rig.drive(0, 0.5, 5))
        await asyncio.sleep(1)
        rig.sim.faults.raised.add("stop_button")
        await asyncio.sleep(0.4)
        assert (rig.speed() < 0.01, rig.safety.code) == (True, Code.ESTOP)
        assert "the stop button was pressed" in (await rig.client.reset()).message
        rig.sim.faults.raised.clear()
        await driving
        assert rig.safety.stopped
        assert (await rig.client.reset()).success

    simulate(main, ALONE)


def test_the_bumper_stops_the_base_at_glass_that_no_sensor_shows():
    async def main(rig):
        await rig.drive(0.1, 0, 8)
        assert ("the bumper was pressed" in rig.safety.reason, rig.speed() < 0.01) == (True, True)

    glass = Box(OPEN_FLOOR.compose(Pose2D(0.6)), 0.02, 1.0, 0.0, 2.0)
    simulate(main, ALONE, overrides=SceneOverrides(OPEN_FLOOR, panes={"glass": glass}))


def test_a_reset_makes_the_recovery_calls_that_clear_a_drivers_fault():
    async def main(rig):
        goal = await rig.follow({"lift_joint": 0.6}, 4)
        await asyncio.sleep(1)
        rig.sim.faults.raised.add("arm/fault")
        result = await goal.result()
        assert (result.code, "arm driver reported a fault" in result.message) == (Code.ESTOP, True)
        assert (await rig.client.reset()).success
        assert not rig.sim.faults.raised
        assert (await (await rig.follow({"lift_joint": 0.4})).result()).success

    simulate(main, ALONE)


@pytest.mark.parametrize("driver", ["fails", "does nothing", "is overtaken by a stop"])
def test_a_reset_whose_recovery_goes_wrong_leaves_the_robot_stopped(driver):
    async def main(rig):
        async def recover(_):
            if driver == "is overtaken by a stop":
                rig.sim.faults.raised.clear()
                await rig.client.stop()
            return m.Outcome(code=Code.HW_FAULT if driver == "fails" else Code.OK, message="C22")

        rig.bus.serve(ports.recovery_service("arm/init_set"), recover)
        rig.sim.faults.raised.add("arm/fault")
        await rig.wait(lambda: rig.safety.stopped)
        outcome = await rig.client.reset()
        await asyncio.sleep(1)
        assert rig.safety.code is Code.ESTOP
        return outcome.message

    assert (
        simulate(main, ALONE)
        == {
            "fails": "arm/init_set failed: C22",
            "does nothing": "the robot stays stopped: the arm driver reported a fault",
            "is overtaken by a stop": "the robot was stopped again during the reset",
        }[driver]
    )


@pytest.mark.parametrize("topic", [ports.HARDWARE_VELOCITY, ports.HARDWARE_TRAJECTORY])
def test_another_publisher_to_the_drivers_latches_a_stop(topic):
    async def main(rig):
        rig.bus.publisher(topic)
        await asyncio.sleep(0.25)
        assert f"another node published on {topic.name}" in rig.safety.reason
        assert (await rig.client.reset()).code is Code.ESTOP

    simulate(main, ALONE)


def test_after_a_stop_in_mid_reach_and_a_move_by_hand_nothing_jumps():
    async def main(rig):
        goal = await rig.follow({"lift_joint": 0.6, "joint1": -1.5}, 4)
        await asyncio.sleep(2)
        await rig.client.stop()
        assert (await goal.result()).code is Code.ESTOP
        await rig.by_hand(moved := rig.joints() + np.eye(8)[1] * 0.4)
        sent = rig.record(ports.HARDWARE_TRAJECTORY)
        assert (await rig.client.reset()).success
        await asyncio.sleep(1)
        assert rig.joints() == approx(moved, abs=0.005)
        assert (await (await rig.follow({"lift_joint": 0.3})).result()).success
        arm = np.vstack([each.positions for each in sent if each.names == KAAIR.arm.joints])
        assert arm[:, 1] == approx(moved[1], abs=0.005)

    simulate(main, ALONE)


def test_a_stop_keeps_the_grip_and_a_carers_release_works_while_stopped():
    async def main(rig):
        await rig.do("move::table", "find::cup", "pick::cup")
        await rig.client.stop()
        await asyncio.sleep(5)
        assert ("holding", "cup") in rig.judge.atoms()
        assert (await rig.client.open_gripper()).success
        assert (("holding", "cup") in rig.judge.atoms(), rig.safety.stopped) == (False, True)

    simulate(main)


def test_a_silent_manager_holds_the_robot_and_its_hold_is_not_a_persons_stop():
    async def main(rig):
        rig.bus.publisher(ports.GRAPH_STATE).publish(m.GraphState(0, "home", "kaair", 0, True, ()))
        await rig.drive(0, 0.5, 3.8)
        assert (rig.safety.code, rig.speed() < 0.01) == (Code.NODE_LOST, True)
        assert "still waits: the manager node was silent" in (await rig.client.reset()).message
        await rig.client.stop()
        await rig.bus.call(ports.HOLD, m.Hold(""))
        await asyncio.sleep(0.1)
        assert rig.safety.code is Code.ESTOP

    simulate(main, ALONE)


def test_an_arm_that_meets_something_unseen_stops_and_backs_off():
    async def main(rig):
        ahead = {"lift_joint": 0.5, "joint1": -0.6, "joint2": 0.3, "joint4": 1.2, "joint6": 0.9}
        for goal in ({"lift_joint": 0.5}, ahead):
            (await (await rig.follow(goal, 3)).result()).check()
        result, furthest = asyncio.create_task((await rig.follow({"joint1": 0.4}, 20)).result()), -1
        while not result.done():
            furthest = max(furthest, rig.joints()[1])
            await asyncio.sleep(0.02)
        assert "the arm met" in result.result().message
        await asyncio.sleep(2)
        assert 0.015 < furthest - rig.joints()[1] < 0.06

    glass = Box(OPEN_FLOOR.compose(Pose2D(0.8)), 0.3, 0.02, 0.0, 1.1)
    simulate(main, ALONE, overrides=SceneOverrides(OPEN_FLOOR, panes={"glass": glass}))


@pytest.mark.slow
def test_the_agent_learns_why_its_command_was_refused(tmp_path):
    weak = changed(KAAIR, tmp_path, safety__max_payload=0.1)
    result = simulate(lambda rig: rig.ask("bring me the cup"), robot=weak)
    assert (result.code, "over the limit of 0.1 kg" in result.message) == (Code.UNSAFE, True)


@pytest.mark.slow
@pytest.mark.parametrize("phase", ["finding a way", "waiting for user"])
def test_a_stop_that_is_reset_at_once_still_ends_the_run(phase):
    async def main(rig):
        goal = await rig.start("bring me the cup")
        await rig.phase(phase)
        await rig.client.stop()
        (await rig.client.reset()).check()
        return await goal.result()

    assert simulate(main).code is Code.ESTOP
