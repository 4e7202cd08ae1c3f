"""One robot over two networks."""

import subprocess
import sys

import pytest

from kcare.wiring.graph import ROBOT_NODES
from kcare_core import storage

PHONE = """
import ssl, sys, httpx
link, trust = sys.argv[1], ssl.create_default_context(cafile=sys.argv[2])
trust.verify_flags = ssl.VERIFY_DEFAULT
with httpx.Client(base_url=link.partition("#")[0], verify=trust, trust_env=False) as phone:
    phone.post("api/session", json={"link": link}).raise_for_status()
    phone.post("api/stop").raise_for_status()
"""
ONLOOKER = """
import time, rclpy
rclpy.init()
node, deadline = rclpy.create_node("onlooker"), time.monotonic() + 8
while "safety_monitor" not in node.get_node_names() and time.monotonic() < deadline:
    time.sleep(0.1)
print(node.get_node_names())
"""


@pytest.fixture
def far(monkeypatch):
    """The words that run a command in a second network namespace, at the end of the link `near`."""
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "SUBNET")  # As sourcing ROS does.
    holder = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
    with subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        host.stdout.readline()
        there = ["nsenter", f"--net=/proc/{host.pid}/ns/net"]
        ip([], f"link add near type veth peer name far netns {host.pid}")
        for side, link, number in (([], "near", 1), (there, "far", 2)):
            ip(side, f"address add 10.77.0.{number}/24 dev {link}")
            ip(side, f"link set {link} up")
            ip(side, "link set lo up")
        yield there
        ip([], "link delete near")


def ip(side, words):
    subprocess.run([*side, "ip", *words.split()], check=True)


def test_cutting_the_link_to_the_drivers_brings_the_robot_to_rest(far, connect, monkeypatch):
    monkeypatch.setenv("ROS_STATIC_PEERS", "10.77.0.1;10.77.0.2")
    live, arguments = connect(), ["--ros-args", "-p", "simulated:=true"]
    live.python("-m", "kcare.wiring.node", "simulator", *arguments)
    # Both sides have the same /dev/shm, which would otherwise carry on after the cut.
    udp = ["env", "FASTRTPS_DEFAULT_PROFILES_FILE=", "FASTDDS_BUILTIN_TRANSPORTS=UDPv4"]
    for name in ("manager", *(node.name for node in ROBOT_NODES)):
        live.run(*far, *udp, sys.executable, "-m", "kcare.wiring.node", name, *arguments)
    live.wait(live.active)
    live.start("go to the counter")
    live.wait(lambda: live.speeds()[0] > 0.2)
    ip(far, "link set far down")
    live.wait(live.at_rest)
    truth, harm = live.verdict()
    assert (("robot_at", "counter") in truth, harm) == (False, [])


@pytest.mark.parametrize("peers", ["", "10.77.0.2"])
def test_another_machine_sees_the_robot_only_if_it_is_named(far, connect, peers):
    (live := connect()).up(*["--peers", peers] * bool(peers))
    onlooker = live.run(*far, sys.executable, "-c", ONLOOKER)
    live.wait(lambda: onlooker.poll() is not None)
    assert (b"safety_monitor" in onlooker.stdout.read()) == bool(peers)


def test_a_phone_on_the_home_network_signs_in_by_https_and_stops_the_robot(far, connect):
    (live := connect()).up("--web-host", "0.0.0.0", dashboard=True)
    assert live.dashboard() == "https://10.77.0.1:8642"
    link, certificate = live.kcare("account", "phone")[1]["link"], storage.folder("web")
    command = [*far, sys.executable, "-c", PHONE, link, certificate / "certificate.pem"]
    subprocess.run(command, check=True)
    live.wait(lambda: live.safety.stopped)
