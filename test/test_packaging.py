"""The install holds the pinned ROS, the generated types and a colcon-safe setup.py."""

import importlib.metadata
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.version import Version
from rclpy.serialization import deserialize_message, serialize_message

from kcare.wiring.graph import CLIENT_NODES, EVERY_NODE
from kcare.wiring.node import DISPLAY, MANAGER

ROOT = Path(__file__).resolve().parents[1]
INTERFACES = ROOT / "interfaces"
LOCK = (ROOT / "requirements" / "lock.txt").read_text()
RUNTIME = [ROOT / "requirements" / "base.in", *sorted(ROOT.glob("requirements/extras/*.in"))]

# rclpy from a sourced ROS has no wheel pins to check.
wheels_only = pytest.mark.skipif(
    not any(importlib.metadata.distributions(name="ros-rclpy")), reason="ROS is not from wheels"
)

POINT = "trajectory_msgs/JointTrajectoryPoint"
MULTI_DOF_POINT = "trajectory_msgs/MultiDOFJointTrajectoryPoint"
LIMITS = "double position, double velocity, double acceleration"
GRIPPER_STATE = "double position, double effort, boolean stalled, boolean reached_goal"
# In order, because the wire format goes by position.
JAZZY_FIELDS = {
    "tf2_msgs.msg:TFMessage": "sequence<geometry_msgs/TransformStamped> transforms",
    "nav2_msgs.action:NavigateToPose.Goal": "geometry_msgs/PoseStamped pose, string behavior_tree",
    "nav2_msgs.action:NavigateToPose.Result": "uint16 error_code, string error_msg",
    "nav2_msgs.action:NavigateToPose.Feedback": (
        "geometry_msgs/PoseStamped current_pose, builtin_interfaces/Duration navigation_time, "
        "builtin_interfaces/Duration estimated_time_remaining, int16 number_of_recoveries, "
        "float distance_remaining"
    ),
    "control_msgs.msg:JointTolerance": f"string name, {LIMITS}",
    "control_msgs.msg:JointComponentTolerance": f"string joint_name, uint16 component, {LIMITS}",
    "control_msgs.msg:GripperCommand": "double position, double max_effort",
    "control_msgs.action:GripperCommand.Goal": "control_msgs/GripperCommand command",
    "control_msgs.action:GripperCommand.Result": GRIPPER_STATE,
    "control_msgs.action:GripperCommand.Feedback": GRIPPER_STATE,
    "control_msgs.action:FollowJointTrajectory.Goal": (
        "trajectory_msgs/JointTrajectory trajectory, "
        "trajectory_msgs/MultiDOFJointTrajectory multi_dof_trajectory, "
        "sequence<control_msgs/JointTolerance> path_tolerance, "
        "sequence<control_msgs/JointComponentTolerance> component_path_tolerance, "
        "sequence<control_msgs/JointTolerance> goal_tolerance, "
        "sequence<control_msgs/JointComponentTolerance> component_goal_tolerance, "
        "builtin_interfaces/Duration goal_time_tolerance"
    ),
    "control_msgs.action:FollowJointTrajectory.Result": "int32 error_code, string error_string",
    "control_msgs.action:FollowJointTrajectory.Feedback": (
        "std_msgs/Header header, sequence<string> joint_names, "
        f"{POINT} desired, {POINT} actual, {POINT} error, sequence<string> multi_dof_joint_names, "
        f"{MULTI_DOF_POINT} multi_dof_desired, {MULTI_DOF_POINT} multi_dof_actual, "
        f"{MULTI_DOF_POINT} multi_dof_error"
    ),
}


def ros_pins(text):
    return dict(re.findall(r"^(ros-\S+)==(\S+)", text, re.MULTILINE))


@wheels_only
def test_installed_ros_wheels_are_the_locked_jazzy_ones():
    pins = ros_pins(LOCK)
    assert pins["ros-rclpy"] == "7.1.6"
    assert {name: importlib.metadata.version(name) for name in pins} == pins


@wheels_only
def test_the_wheel_requires_ros_at_the_locked_versions():
    required = ros_pins("\n".join(importlib.metadata.requires("kcare")))
    assert "ros-rclpy" in required
    assert required.items() <= ros_pins(LOCK).items()


def test_the_lock_has_a_hash_for_every_requirement_and_no_address():
    entries = LOCK.replace("\\\n", "").splitlines()
    assert [entry for entry in entries if "--hash=sha256:" not in entry or "://" in entry] == []


def test_the_lock_covers_every_declared_requirement():
    locked = set(re.findall(r"^([\w-]+)==", LOCK, re.MULTILINE))
    for file in (*RUNTIME, *(ROOT / "requirements" / f"{n}.in" for n in ("ros", "build", "dev"))):
        declared = re.findall(r"^[\w-]+", file.read_text().lower().replace(".", "-"), re.MULTILINE)
        assert set(declared) <= locked, "run `make lock`"


@pytest.mark.parametrize("file", RUNTIME, ids=lambda file: file.stem)
def test_each_lower_bound_is_the_lowest_locked_version(file):
    for line in file.read_text().splitlines()[1:]:
        name, bound = line.partition(";")[0].split(">=")
        locked = re.findall(rf"^{name.replace('.', '-')}==(\S+)", LOCK, re.MULTILINE)
        assert Version(bound) == min(map(Version, locked))


@pytest.mark.parametrize("name", JAZZY_FIELDS)
def test_stand_in_types_have_the_fields_of_jazzy(name):
    fields = pkgutil.resolve_name(name).get_fields_and_field_types()
    assert ", ".join(f"{kind} {field}" for field, kind in fields.items()) == JAZZY_FIELDS[name]


@pytest.mark.parametrize(
    "declaration",
    [path for kind in ("msg", "srv", "action") for path in sorted(INTERFACES.rglob(f"*.{kind}"))],
    ids=lambda path: path.name,
)
def test_every_declared_type_is_built_and_serializes(declaration):
    package, kind = declaration.parts[-3:-1]
    declared = pkgutil.resolve_name(f"{package}.{kind}:{declaration.stem}")
    message_type = getattr(declared, "Goal", getattr(declared, "Request", declared))
    assert deserialize_message(serialize_message(message_type()), message_type) == message_type()


def test_setup_py_as_colcon_runs_it_requires_no_ros_wheel(tmp_path):
    command = [sys.executable, "setup.py", "--quiet", "egg_info", "--egg-base", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True)
    requirements = (tmp_path / "kcare.egg-info" / "requires.txt").read_text().split()
    assert any(line.startswith("numpy>=") for line in requirements)
    assert [name for name in requirements if name.startswith("ros-")] == []
    scripts = (tmp_path / "kcare.egg-info" / "entry_points.txt").read_text()
    nodes = set(re.findall(r"(\w+) = kcare.wiring.node:run", scripts))
    assert nodes == {MANAGER, DISPLAY, *CLIENT_NODES, *(node.name for node in EVERY_NODE)}
