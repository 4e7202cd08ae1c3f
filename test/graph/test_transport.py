"""kcare's Fast DDS profile, between plain rclpy processes."""

import array
import contextlib
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from sensor_msgs.msg import Image

from kcare_core.processes import free_orphaned_memory

pytestmark = pytest.mark.graph

FRAME_BYTES = 320 * 240 * 3
READER = f"""
import sys, rclpy
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image
def read(image):
    if len(image.data) == {FRAME_BYTES}:
        sys.exit()
rclpy.init()
node = rclpy.create_node("reader")
node.create_subscription(Image, sys.argv[1], read, qos_profile_sensor_data)
rclpy.spin(node)
"""


@contextlib.contextmanager
def reading(live, publisher):
    """A process that ends with the first whole frame."""
    command = [sys.executable, "-c", READER, publisher.topic_name]
    with subprocess.Popen(command, env=live.environment) as reader:
        try:
            live.wait(publisher.get_subscription_count)
            yield reader
        finally:
            reader.kill()


def send(publisher, size):
    publisher.publish(Image(data=array.array("B", bytes(size))))


def test_frames_still_arrive_after_messages_were_sent_to_a_killed_reader(live):
    to_dead, to_living = (live.node.create_publisher(Image, n, 1) for n in ("dead", "living"))
    with reading(live, to_living) as survivor:
        with reading(live, to_dead):
            send(to_dead, 3_000)
        # Small messages that nobody will ever take come to lie between large ones that pass.
        survivor.send_signal(signal.SIGSTOP)
        os.waitpid(survivor.pid, os.WUNTRACED)
        for _ in range(11):
            send(to_living, 42_000)
            send(to_dead, 3_000)
        survivor.send_signal(signal.SIGCONT)

        def arrived():
            send(to_living, FRAME_BYTES)
            return survivor.poll() == 0

        live.wait(arrived, 20)


def test_the_shared_memory_of_a_killed_process_is_freed_and_a_living_ones_is_kept(live):
    with reading(live, live.node.create_publisher(Image, "frames", 1)) as reader:
        locks = [file.path for file in psutil.Process(reader.pid).open_files()]
        segments = [Path(p[:-3]) for p in locks if p.endswith("_el") and "_port" not in p]
        free_orphaned_memory()
        assert segments and all(segment.exists() for segment in segments)
    free_orphaned_memory()
    assert not any(segment.exists() for segment in segments)


def test_the_middleware_s_complaints_stay_out_of_a_command_s_json(live, tmp_path, capfd):
    (profile := tmp_path / "profile.xml").write_text("<profiles><nonsense/></profiles>")
    live.environment["FASTRTPS_DEFAULT_PROFILES_FILE"] = str(profile)
    assert live.kcare("stop")[1]["code"] == "node_lost"
    assert "XMLPARSER" in capfd.readouterr().err
