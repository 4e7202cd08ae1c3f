"""A robot in a namespace, as rviz2 would show and drive it."""

import contextlib
import math
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Path as Route
from std_msgs.msg import String
from tf2_msgs.msg import TFMessage
from visualization_msgs.msg import Marker, MarkerArray

from support.lockstep import HOME
from support.ros_graph import LATCHED, LiveGraph, private_domain

pytestmark = pytest.mark.graph
CONFIG = Path(__file__).parents[2] / "config" / "kcare.rviz"


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    with private_domain() as domain, contextlib.closing(LiveGraph(domain, "/ward2/r1")) as live:
        live.environment["KCARE_HOME"] = str(tmp_path_factory.mktemp("kcare-home"))
        live.up()
        arguments = ("--ros-args", "-r", "__ns:=/ward2/r1", "-p", "simulated:=true")
        arguments += ("-p", "use_sim_time:=true")
        live.python("-m", "kcare.wiring.node", "display", *arguments)
        live.listen(Route, "plan")
        live.listen(MarkerArray, "markers")
        live.wait(lambda: "markers" in live.last)
        yield live


def drawn(live, space):
    return [marker for marker in live.last["markers"].markers if marker.ns == space]


def test_every_name_is_in_the_namespace(shown):
    names = [*shown.node.get_topic_names_and_types(), *shown.node.get_service_names_and_types()]
    outside = {name for name, _ in names if not name.startswith("/ward2/r1/")}
    assert outside <= {"/rosout", "/parameter_events", "/clock"}


def test_every_topic_of_the_rviz_configuration_is_published(shown):
    displays = yaml.safe_load(CONFIG.read_text())["Visualization Manager"]["Displays"]
    topics = [each[key]["Value"] for each in displays for key in each if key.endswith("Topic")]
    assert len(topics) == 7
    shown.wait(lambda: all(map(shown.node.count_publishers, topics)), 30)


def test_the_frames_are_the_tree_of_the_description(shown):
    shown.listen(String, "robot_description", LATCHED)
    frames = shown.listen(TFMessage, "tf")
    shown.wait(lambda: {"robot_description", "tf"} <= shown.last.keys())
    shown.node.destroy_subscription(frames)
    joints = ElementTree.fromstring(shown.last["robot_description"].data).findall("joint")
    tree = {(joint.find("parent").get("link"), joint.find("child").get("link")) for joint in joints}
    sent = {(t.header.frame_id, t.child_frame_id) for t in shown.last["tf"].transforms}
    assert sent == tree | {("map", "odom"), ("odom", "base_footprint")}


@pytest.mark.slow
def test_the_markers_show_the_step_what_was_seen_and_a_stop(shown):
    goal = shown.start("bring me the cup")
    shown.wait(lambda: any("move::table" in each.text for each in drawn(shown, "step")))
    shown.wait(lambda: drawn(shown, "grasps"))
    cup, label = drawn(shown, "objects")[:2]
    assert (cup.type, label.text[:4]) == (Marker.CYLINDER, "cup,")
    assert HOME.box("table").footprint_distance((cup.pose.position.x, cup.pose.position.y)) < 0
    assert {each.text for each in drawn(shown, "places")} == {"", *HOME.places}
    assert shown.kcare("stop")[0] == 0
    assert shown.end(goal).result.code == "estop"
    shown.wait(lambda: shown.safety.stopped)
    shown.wait(lambda: shown.safety.reason in [each.text for each in drawn(shown, "safety")])
    assert drawn(shown, "step") == []
    assert shown.kcare("reset")[0] == 0
    shown.wait(lambda: not shown.safety.stopped)


def test_a_goal_pose_moves_the_robot_along_the_path_that_is_shown(shown):
    shown.listen(PoseStamped, "pose")
    goals, goal = shown.node.create_publisher(PoseStamped, "goal_pose", 1), PoseStamped()
    goal.header.frame_id, goal.pose.position.x, goal.pose.position.y = "map", 1.3, 2.6
    shown.wait(goals.get_subscription_count)
    shown.last.pop("plan", None)
    goals.publish(goal)
    shown.wait(lambda: "plan" in shown.last and shown.last["plan"].poses)
    end = shown.last["plan"].poses[-1].pose.position
    assert (end.x, end.y) == pytest.approx((1.3, 2.6), abs=0.03)
    shown.wait(lambda: not shown.last["plan"].poses)
    here = shown.last["pose"].pose.position
    assert math.dist((here.x, here.y), (1.3, 2.6)) < 0.1
