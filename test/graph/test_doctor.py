"""`kcare doctor` names each seeded misconfiguration."""

import socket

import pytest
from geometry_msgs.msg import PoseStamped, TransformStamped, Twist, TwistStamped
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import JointState, LaserScan
from tf2_msgs.msg import TFMessage

from support.lockstep import HOME, KAAIR, changed
from support.ros_graph import private_domain

pytestmark = pytest.mark.graph


def problems(live, *options):
    """What is not in order, by its code and its field."""
    status, out = live.kcare("doctor", *options)
    found = [each for each in out["findings"] if each["level"] != "ok"]
    assert all(each["expected"] and each["found"] and each["fix"] for each in found)
    assert status == any(each["level"] == "error" for each in found)
    return {(each["code"], each["field"]): each for each in found}


def driver(live, kind, topic, period_s=0.02, stamp=None):
    publisher = live.node.create_publisher(kind, topic, 1)

    def publish():
        message = kind()
        message.header.stamp = (stamp or live.node.get_clock().now)().to_msg()
        publisher.publish(message)

    live.node.create_timer(period_s, publish)


class TestARunningRobot:
    def test_that_works_has_no_error(self, running):
        assert not [each for each in problems(running).values() if each["level"] == "error"]
        status, out = running.kcare("status")
        assert (status, out["stopped"], set(out["nodes"].values())) == (0, False, {"active"})

    def test_on_another_domain(self, running, monkeypatch):
        theirs = running.environment["ROS_DOMAIN_ID"]
        with private_domain() as other:
            monkeypatch.setitem(running.environment, "ROS_DOMAIN_ID", str(other))
            assert (
                f"ROS_DOMAIN_ID={theirs} " in problems(running)["discovery", "ROS_DOMAIN_ID"]["fix"]
            )

    def test_with_a_node_that_is_inactive(self, running):
        def change(transition):
            name, step = "planner/change_state", Transition(id=transition)
            assert running.call(ChangeState, name, transition=step).success

        change(Transition.TRANSITION_DEACTIVATE)
        found = problems(running)["node", "planner"]
        change(Transition.TRANSITION_ACTIVATE)
        assert found["fix"] == "ros2 lifecycle set planner activate"

    def test_with_a_second_publisher_to_the_drivers(self, running):
        running.node.create_publisher(TwistStamped, "hardware/cmd_vel", 1)
        running.wait(lambda: running.safety.stopped)
        found = problems(running)
        assert "tester" in found["monitor", "/hardware/cmd_vel"]["found"]
        assert "kcare reset" in found["stop", "safety/state"]["fix"]
        assert running.kcare("status")[0] == 1


def test_twist_against_twist_stamped(live):
    driver(live, Odometry, "odom")
    live.listen(Twist, "hardware/cmd_vel")
    live.node.create_publisher(TwistStamped, "cmd_vel", 1)
    found = problems(live)
    assert "drivers.stamped to false" in found["type", "/hardware/cmd_vel"]["fix"]
    assert "cmd_vel_stamped to true" in found["type", "/cmd_vel"]["fix"]


def test_a_qos_mismatch(live):
    live.node.create_publisher(Twist, "cmd_vel_teleop", qos_profile_sensor_data)
    live.node.create_publisher(Twist, "cmd_vel", 1)
    found = problems(live)
    assert "best_effort" in found["qos", "/cmd_vel_teleop"]["found"]
    assert ("qos", "/cmd_vel") not in found


def test_a_missing_transform(live, tmp_path):
    driver(live, Odometry, "odom")
    link, tf = TransformStamped(), live.node.create_publisher(TFMessage, "tf", 10)
    link.header.frame_id, link.child_frame_id = "odom", KAAIR.base.frame
    live.node.create_timer(0.05, lambda: tf.publish(TFMessage(transforms=[link])))
    (config := tmp_path / "kcare.yaml").write_text("/**: {ros__parameters: {navigation: nav2}}")
    found = problems(live, "--config", config)["tf", KAAIR.base.frame]
    assert (found["level"], found["found"]) == ("error", f"{KAAIR.base.frame} <- odom")


def test_sim_time_on_the_drivers_side_only(live):
    clock, now = live.node.create_publisher(Clock, "/clock", 1), Time(seconds=12)
    live.node.create_timer(0.02, lambda: clock.publish(Clock(clock=now.to_msg())))
    driver(live, Odometry, "odom", stamp=lambda: now)
    assert problems(live)["sim_time", "/odom"]["found"] == "stamps on /clock"


def test_a_slow_driver_a_wrong_clock_and_a_wrong_name(live):
    def ahead():
        return Time(nanoseconds=live.node.get_clock().now().nanoseconds + 60 * 10**9)

    driver(live, Odometry, "odom", period_s=0.5)
    driver(live, JointState, "joint_states", stamp=ahead)
    driver(live, LaserScan, "lidar/scan")
    driver(live, PoseStamped, "pose")
    found = problems(live)
    assert found["rate", "/odom"]["found"].endswith(" Hz")
    assert found["stamps", "/joint_states"]["found"].endswith("ahead")
    assert "the graph has /lidar/scan" in found["rate", "/scan"]["fix"]
    assert ("rate", "/pose") not in found


def test_servers_that_are_down_and_a_place_off_the_map(live, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        vision = {"detectors": ["visionserve"], "visionserve": {"url": url}}
        options = ("--robot", changed(KAAIR, tmp_path, vision=vision), "--llm-url", f"{url}/v1")
        site = changed(HOME, tmp_path, places__shelf__pose=[40, 3, 0])
        found = problems(live, *options, "--site", site)
    assert {("vision", url), ("llm", f"{url}/v1"), ("map", "shelf")} <= found.keys()


def test_a_missing_map_and_a_home_that_cannot_be_written(live, tmp_path):
    site = changed(HOME, tmp_path, map="gone.yaml")
    live.environment["KCARE_HOME"] = f"{site}/home"
    found = problems(live, "--site", site)
    assert "gone.yaml" in found["files", "site, robot"]["found"]
    assert ("disk", "KCARE_HOME") in found
