"""What a node sends is what the next one reads, through real serialization."""

import dataclasses
import math

import numpy as np
import pytest
from rclpy.serialization import deserialize_message, serialize_message
from sensor_msgs.msg import Image

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import percepts, ports
from kcare_core.comms import signals as s
from kcare_core.config.grid import Grid
from kcare_core.geometry import Pose2D
from kcare_core.ros.standard import from_image
from kcare_core.ros.wire import action_wire, service_wire, topic_wire
from support.lockstep import KAAIR

STAMP, POSE, HEAD = 1_800_000_000.25, Pose2D(1.5, -2.0, 2.5), KAAIR.cameras.head
TWO = np.array([0.5, -1.0])
SEGMENT = s.Trajectory(STAMP, ("a", "b"), np.array([0, 0.25]), np.eye(2), np.ones((2, 2)))
ATOMS = (("on", "컵", "table"), ("hand_empty",))
STEPS = (m.StepReport("pick", "cup", "running", "gripping"),)


def assert_same(got, sent):
    if dataclasses.is_dataclass(sent):
        for field in dataclasses.fields(sent):
            assert_same(getattr(got, field.name), getattr(sent, field.name))
    elif isinstance(sent, tuple):
        assert isinstance(got, tuple)
        for pair in zip(got, sent, strict=True):
            assert_same(*pair)
    elif isinstance(sent, np.ndarray | float):
        np.testing.assert_allclose(got, sent, rtol=0, atol=1e-6)
    else:
        assert got == sent


def assert_survives(codec, message):
    wire = codec.encode(message)
    assert_same(codec.decode(deserialize_message(serialize_message(wire), type(wire))), message)


@pytest.mark.parametrize(
    ("topic", "message"),
    [
        (ports.JOINT_STATES, s.JointState(STAMP, ("a", "b"), TWO, 2 * TWO, 3 * TWO)),
        (ports.ODOMETRY, s.Odometry(STAMP, "base", POSE, 0.1, -0.2)),
        (ports.POSE, s.PoseEstimate(STAMP, POSE)),
        (ports.SCAN, s.Scan(STAMP, "laser", -3.0, 0.5, 0.1, 9.0, np.array([1, np.inf, np.nan]))),
        (ports.TF, s.Frames((s.Transform(STAMP, "map", "odom", POSE.matrix()),))),
        (ports.ROUTE, s.Route(STAMP, np.eye(2))),
        (ports.MAP, Grid(np.array([[0, 100, -1], [0, 0, 100]], np.int8), 0.05, POSE)),
        (ports.color_topic(HEAD), s.Image(STAMP, "c", np.arange(18, dtype="u1").reshape(2, 3, 3))),
        (ports.depth_topic(HEAD), s.Image(STAMP, "c", np.array([[1.5, np.nan]], np.float32))),
        (ports.info_topic(HEAD), s.CameraInfo(STAMP, "c", 4, 3, 1.0, 2.0, 1.5, 1.0)),
        (ports.HARDWARE_VELOCITY, s.Velocity(STAMP, 0.1, -0.2)),
        (ports.CMD_VEL, s.Velocity(0.0, 0.1, -0.2)),
        (ports.HARDWARE_TRAJECTORY, SEGMENT),
        (ports.JOINT_COMMAND, m.JointCommand(2**52, SEGMENT)),
        (
            ports.SAFETY_STATE,
            m.SafetyState(
                STAMP,
                True,
                Code.ESTOP,
                "why",
                "a hold",
                ("scan is silent",),
                (m.Authority("arm", "skills"),),
                (m.Revocation(STAMP, "arm", 7, Code.UNSAFE, "too fast"),),
                STAMP,
                "the scan does not fit",
            ),
        ),
        (ports.DIAGNOSTICS, m.Diagnostics(STAMP, (m.Health("a", "warning", "slow"),))),
        (ports.GRAPH_STATE, m.GraphState(STAMP, "s", "r", 3, True, (m.Heartbeat("a", "active"),))),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_topic_carries_its_message_whole(topic, message):
    assert_survives(topic_wire(topic, False).codec, message)


def test_a_sighting_carries_its_detections_and_cloud():
    grasp = percepts.Grasp((1.0, 2.0, 3.0), 1.5, 0.5, True, 0.07)
    found = percepts.Detection("cup", (1.0, 2.0, 3.0), 0.25, True, 0.9, (grasp,))
    sighting = percepts.Sighting(
        stamp=STAMP, base=POSE, detections=(found,), cloud=np.eye(3, dtype="f4")
    )
    assert_survives(service_wire(ports.LOOK).result, sighting)


def test_a_look_carries_its_box():
    request = percepts.LookRequest(
        "wrist", ("컵",), pixel=(3, 4), within=(1.0, 2.0, 0.5, 1.0, 1.0, 0.0, 1.0), id=7
    )
    assert_survives(service_wire(ports.LOOK).request, request)


def test_a_task_carries_its_progress_and_result():
    wire = action_wire(ports.RUN_TASK)
    assert_survives(wire.feedback, m.TaskProgress("1", ATOMS, STEPS))
    assert_survives(wire.result, m.TaskResult(code=Code.ABSENT, goals=ATOMS, steps=STEPS))
    assert wire.result.encode(m.TaskResult()).success


def test_text_that_ros_cannot_hold_is_not_cut_short():
    request = action_wire(ports.RUN_TASK).request.encode(m.Task("bring\0it\udcff, not"))
    assert deserialize_message(serialize_message(request), type(request)).instruction.endswith(
        "not"
    )


def test_navigation_keeps_its_code_and_refuses_another_frame():
    wire = action_wire(ports.NAVIGATE)
    assert_survives(wire.request, POSE)
    assert_survives(wire.result, m.Outcome(code=Code.ESTOP, message="stopped: now"))
    goal = wire.request.encode(POSE)
    goal.pose.header.frame_id = "odom"
    assert math.isnan(wire.request.decode(goal).x)


def test_a_trigger_keeps_its_code_and_a_drivers_own_text():
    wire = service_wire(ports.RESET).result
    assert_survives(wire, m.Outcome(code=Code.ESTOP, message="still: pressed"))
    theirs = wire.encode(m.Outcome())
    theirs.success, theirs.message = False, "C22: collision"
    assert wire.decode(theirs) == m.Outcome(code=Code.REFUSED, message="C22: collision")


def test_compressed_depth_survives_to_the_millimetre():
    wire = topic_wire(ports.Topic("depth/compressedDepth", s.Image, "newest"), False)
    assert_survives(wire.codec, s.Image(STAMP, "c", np.array([[1.501, np.nan]], np.float32)))


def test_compressed_colour_is_a_jpeg_of_the_same_picture():
    wire = topic_wire(ports.Topic("color/compressed", s.Image, "newest"), False)
    pixels = (np.arange(18).reshape(2, 3, 3) + np.array([200, 100, 0])).astype("u1")
    sent = wire.codec.encode(s.Image(STAMP, "c", pixels))
    got = wire.codec.decode(deserialize_message(serialize_message(sent), type(sent)))
    assert ("jpeg" in sent.format, got.stamp, got.frame) == (True, STAMP, "c")
    np.testing.assert_allclose(got.pixels.astype(int), pixels, rtol=0, atol=2)


@pytest.mark.parametrize("name", ["color/compressed", "depth/compressedDepth"])
def test_a_compressed_topic_is_known_by_its_name(name):
    wire = topic_wire(ports.Topic(name, s.Image, "newest"), False)
    assert wire.kind.__name__ == "CompressedImage"
    for data in (b"", b"not a picture at all"):
        with pytest.raises(ValueError, match="is not a colour JPEG or PNG"):
            wire.codec.decode(wire.kind(format="jpeg", data=data))


def test_millimetre_depth_reads_as_metres_with_holes():
    data = np.array([1500, 0], np.uint16).tobytes()
    pixels = from_image(Image(height=1, width=2, step=4, encoding="16UC1", data=data)).pixels
    np.testing.assert_allclose(pixels, [[1.5, np.nan]])
