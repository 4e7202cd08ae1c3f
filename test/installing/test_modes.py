"""Shadow and cautious mode, and commissioning."""

import asyncio
import os
import pty
import subprocess
import sys

import numpy as np
import pytest
from mcap.writer import Writer
from pytest import approx
from rclpy.serialization import serialize_message

from kcare.commissioning.bags import played_topics
from kcare.commissioning.shadow_mode import ShadowLog
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.config.measured import BaseMargins
from kcare_core.config.robot import load_robot
from kcare_core.geometry import Box, Pose2D
from kcare_core.ros.remapping import Remapping
from kcare_sim.scene.overrides import SceneOverrides
from safety_monitor.geometry.footprint import stopping_s
from support.lockstep import KAAIR, changed, simulate

OPEN = Pose2D(2.2, 2.6, 0.0)


@pytest.mark.parametrize("robot", ["kaair", "kaair_real"])
def test_shadow_mode_judges_every_kind_of_command_and_publishes_nothing_to_a_driver(robot):
    async def main(rig):
        drivers = rig.setup.robot.drivers
        topics = [ports.HARDWARE_VELOCITY, ports.HARDWARE_TRAJECTORY]
        topics += map(ports.controller_topic, drivers.controllers)
        sent, start, joints = [rig.record(topic) for topic in topics], rig.pose, rig.joints()
        await (shadow := ShadowLog(rig.bus, lambda _: None)).begin()
        asked = await shadow.ask("go to the counter")
        assert (asked.code, [step.name for step in asked.steps]) == (Code.REFUSED, ["move"])
        for call in (("movel", "0,0,0.05"), ("moveh", "left"), ("grip", "open")):
            result = await rig.skill(*call)
            assert (result.code, "shadow mode sends nothing" in result.message) == (
                Code.REFUSED,
                True,
            )
        await rig.drive(0.0, 0.5, 0.3, ports.CMD_VEL_TELEOP)
        rig.sim.faults.raised.add(fault := "arm/fault")
        await rig.client.stop()
        await rig.client.reset()
        assert fault in rig.sim.faults.raised  # No recovery call was made.
        assert sent == [[]] * len(topics)
        assert not any(rig.bus.publishers[topic.name] for topic in topics)
        assert (*rig.pose, *rig.joints()) == approx((*start, *joints), abs=2e-3)
        assert abs(rig.joints("gripper")[0]) < 1e-3
        told = " ".join(each["text"] for each in shadow.verdicts)
        assert all(f"{part} would be" in told for part in ("base", "arm", "head", "gripper"))
        assert "cmd_vel_teleop: 0.00 m/s and 0.50 rad/s" in told

    simulate(main, mode="shadow", robot=robot, overrides=SceneOverrides(OPEN))


def test_a_request_is_not_sent_to_a_robot_that_would_move():
    async def main(rig):
        with pytest.raises(Failure, match="normal mode, and would move"):
            await ShadowLog(rig.bus, print).begin()

    simulate(main, only=["safety_monitor"])


def test_a_bag_of_a_drive_at_an_obstacle_shows_the_plan_and_what_the_monitor_would_do(
    kcare, tmp_path
):
    async def record(rig):
        remapping, writer = Remapping.of(rig.setup), Writer(str(bag))
        writer.start("ros2")
        for name, topic in played_topics(rig.setup).items():
            if "image_raw" in name or "camera_info" in name:
                continue
            kind, codec = remapping.topic(topic)
            schema = writer.register_schema(
                f"{kind.__module__.split('.')[0]}/msg/{kind.__name__}", "", b""
            )
            channel = writer.register_channel(name, "cdr", schema)

            def keep(message, channel=channel, codec=codec):
                logged = round((1.8e9 + rig.bus.now()) * 1e9)
                writer.add_message(
                    channel, logged, serialize_message(codec.encode(message)), logged
                )

            rig.bus.subscribe(topic, keep)
        await asyncio.sleep(0.5)
        await rig.drive(0.4, 0.0, 2.0, ports.HARDWARE_VELOCITY)
        writer.finish()

    bag, crate = tmp_path / "drive.mcap", {"crate": Box(Pose2D(3.55, 2.6), 0.4, 0.6, 0, 0.5)}
    simulate(record, only=["simulator"], overrides=SceneOverrides(OPEN, crate))
    status, out = kcare("shadow", "--bag", bag)
    slowed = [each["text"] for each in out["verdicts"] if each["verdict"] == "slowed"]
    assert (status, bool(slowed), "0.40 m/s" in slowed[0]) == (0, True, True), out
    if sys.version_info >= (3, 11):  # GTSAM has no wheel for an older one.
        status, out = kcare("site", "map", tmp_path / "flat.yaml", "--bag", bag)
        assert (status, out["area_m2"] > 10) == (0, True), out
    bag.write_bytes(bag.read_bytes()[:2000])
    for file in (bag, tmp_path / "none.mcap", KAAIR.path):
        status, out = kcare("shadow", "--bag", file)
        assert (status, "not a whole MCAP bag" in out["message"]) == (2, True)


def test_cautious_mode_waits_for_each_step_and_is_slow():
    async def main(rig):
        sent, goal = rig.record(ports.HARDWARE_VELOCITY), await rig.start("go to the table")
        await rig.wait(lambda: rig.bus.latched[ports.RUN_STATE.name].state == "paused")
        await asyncio.sleep(1)
        assert not any(each.linear or each.angular for each in sent)
        (await rig.client.control("resume")).check()
        await rig.wait(lambda: any(each.angular for each in sent))
        await rig.drive(0.0, 1.0, 1.0, ports.CMD_VEL_TELEOP)
        assert max(abs(each.angular) for each in sent) == approx(0.4)
        goal.cancel()

    simulate(main, mode="cautious", overrides=SceneOverrides(OPEN))


def test_at_a_terminal_each_cautious_step_needs_a_yes_of_its_own():
    keyboard, terminal = pty.openpty()
    words = ("run", "go to the table, then go to the counter", "--lockstep", "--mode", "cautious")
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen([sys.executable, "-m", "kcare", *words], **streams) as command:
        os.close(terminal)
        with os.fdopen(keyboard, encoding="utf-8") as screen:
            for place, typed in (("table", b" Y \ny\n"), ("counter", b"why\n")):
                assert place in next(line for line in screen if "Start it?" in line)
                os.write(keyboard, typed)
            assert any("Cancelled" in line for line in screen)
            assert command.wait() == 1


@pytest.mark.parametrize("robot", [KAAIR, pytest.param(None, marks=pytest.mark.slow)])
def test_commission_finds_a_late_base_and_widens_the_margins(kcare, files, robot):
    if not robot:
        files.robot = changed(load_robot("kaair_real"), files.folder)
    truth = files.truth(OPEN, robot and {"base__command_timeout_s": 0.5}, delay_s=0.12)
    status, out = kcare(
        "commission", "--lockstep", "--sim", "--robot", files.robot, "--sim-truth", truth
    )
    assert status == 0, out
    base = files.measured.base
    assert base.measured.latency_s == approx(0.12, abs=0.04)
    assert base.measured.timeout_s == approx(0.55 if robot else 0.25, abs=0.1)
    assert 0.7 < base.measured.braking <= 10
    assert 0 < files.measured.arm.measured.tracking_m < 0.004
    assert stopping_s(base) > stopping_s(KAAIR.base) + 0.08


def test_commission_refuses_a_base_that_keeps_driving_in_silence(kcare, files):
    truth = files.truth(OPEN, {"base__command_timeout_s": 60})
    status, out = kcare("commission", "--lockstep", "--robot", files.robot, "--sim-truth", truth)
    assert (status, out["code"], "still turning" in out["message"]) == (1, "refused", True)
    with pytest.raises(ConfigError, match="keeps driving in silence"):
        simulate(lambda rig: asyncio.sleep(0), only=["safety_monitor"], robot=files.robot)


def test_a_measurement_never_narrows_a_margin():
    good = KAAIR.base.model_copy(update={"measured": BaseMargins(timeout_s=0.01, braking=9)})
    assert stopping_s(good) == stopping_s(KAAIR.base)


def test_the_monitor_falls_silent_only_in_a_slow_turn_and_a_stop_ends_that():
    async def main(rig):
        await rig.look_at_floor()
        sent = rig.record(ports.HARDWARE_VELOCITY)
        for twist, allowed in (((0.0, 0.0), False), ((0.05, 0.2), False), ((0.0, 0.2), True)):
            await rig.drive(*twist, 0.6)
            assert (await rig.bus.call(ports.FALL_SILENT, m.Empty())).success == allowed
        count = len(sent)
        await rig.drive(0.0, 0.2, 0.3)
        assert len(sent) == count
        await rig.client.stop()
        await asyncio.sleep(0)
        assert np.array_equal((sent[count].linear, sent[count].angular), (0, 0))

    simulate(main, only=["safety_monitor"], mode="cautious", overrides=SceneOverrides(OPEN))
