"""The ROS type, codec and QoS profile of every port."""

from functools import cache
from typing import Any, NamedTuple

from control_msgs.action import FollowJointTrajectory, GripperCommand
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from geometry_msgs.msg import PoseArray, PoseStamped, PoseWithCovarianceStamped, Twist, TwistStamped
from kcare_interfaces import action, msg, srv
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState
from nav2_msgs.action import NavigateToPose
from nav_msgs.msg import OccupancyGrid, Odometry, Path
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import BatteryState, CameraInfo, CompressedImage, Image, JointState, LaserScan
from std_msgs.msg import Bool
from std_srvs.srv import Trigger
from tf2_msgs.msg import TFMessage
from trajectory_msgs.msg import JointTrajectory

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms import signals as s
from kcare_core.comms.joint_goals import JointGoal
from kcare_core.config.grid import Grid
from kcare_core.geometry import Pose2D
from kcare_core.ros import compressed, control, nav2
from kcare_core.ros import standard as std
from kcare_core.ros.records import Codec, record

QUEUE_DEPTH = 50
_LEVELS = (DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR)
_LEVEL_NAMES = ("ok", "warning", "error")


class TopicWire(NamedTuple):
    """A topic's ROS message type and its codec."""

    kind: Any
    codec: Codec


class CallWire(NamedTuple):
    """The ROS type and the codecs of a service or, with `feedback`, of an action."""

    kind: Any
    request: Codec
    result: Codec
    feedback: Codec = Codec(str, str)


def _to_diagnostics(report: m.Diagnostics) -> DiagnosticArray:
    statuses = [
        DiagnosticStatus(
            level=_LEVELS[_LEVEL_NAMES.index(part.level)], name=part.name, message=part.message
        )
        for part in report.parts
    ]
    return DiagnosticArray(header=std.to_header(report.stamp), status=statuses)


def _from_diagnostics(message: DiagnosticArray) -> m.Diagnostics:
    levels = dict(zip(_LEVELS, _LEVEL_NAMES, strict=True))
    parts = (m.Health(p.name, levels.get(p.level, "error"), p.message) for p in message.status)
    return m.Diagnostics(std.from_time(message.header.stamp), tuple(parts))


def _outcome(success: bool, message: str) -> m.Outcome:
    return m.Outcome(message=message) if success else m.parse_failure(message, Code.REFUSED)


_TOPICS: dict[type, TopicWire] = {
    plain: TopicWire(kind, Codec(encode, decode))
    for plain, kind, encode, decode in (
        (s.JointState, JointState, std.to_joint_state, std.from_joint_state),
        (s.Odometry, Odometry, std.to_odometry, std.from_odometry),
        (s.PoseEstimate, PoseStamped, std.to_estimate, std.from_estimate),
        (s.PoseGuess, PoseWithCovarianceStamped, std.to_guess, std.from_guess),
        (s.Charge, BatteryState, std.to_charge, std.from_charge),
        (s.Frames, TFMessage, std.to_frames, std.from_frames),
        (s.Scan, LaserScan, std.to_scan, std.from_scan),
        (s.Image, Image, std.to_image, std.from_image),
        (s.CameraInfo, CameraInfo, std.to_camera_info, std.from_camera_info),
        (s.Velocity, TwistStamped, std.to_stamped_twist, std.from_stamped_twist),
        (s.Trajectory, JointTrajectory, std.to_trajectory, std.from_trajectory),
        (s.Flag, Bool, lambda flag: Bool(data=flag.raised), lambda flag: s.Flag(flag.data)),
        (s.Places, PoseArray, std.to_places, std.from_places),
        (s.Route, Path, std.to_route, std.from_route),
        (Grid, OccupancyGrid, std.to_grid, std.from_grid),
        (m.Diagnostics, DiagnosticArray, _to_diagnostics, _from_diagnostics),
    )
}
_TRIGGER = CallWire(
    Trigger,
    record(m.Empty, Trigger.Request),
    Codec(
        lambda outcome: Trigger.Response(success=outcome.success, message=outcome.text),
        lambda response: _outcome(response.success, response.message),
    ),
)
_CHANGE_STATE = CallWire(
    ChangeState,
    Codec(
        lambda change: ChangeState.Request(transition=Transition(label=change.label)),
        lambda request: m.Transition(request.transition.label),
    ),
    Codec(
        lambda outcome: ChangeState.Response(success=outcome.success),
        lambda response: _outcome(response.success, ""),
    ),
)
_SERVICES = {
    ports.ACQUIRE: srv.AcquireLease,
    ports.RELEASE: srv.ReleaseLease,
    ports.HOLD: srv.Hold,
    ports.CONFIRM_FURNITURE: srv.ConfirmFurniture,
    ports.LOOK: srv.Look,
    ports.TRACK: srv.Track,
    ports.LABEL: srv.Label,
    ports.RECALL: srv.Recall,
    ports.LIST_SKILLS: srv.ListSkills,
    ports.OBSERVE: srv.Observe,
    ports.PLAN: srv.Plan,
    ports.PLAN_PATH: srv.PlanPath,
    ports.CHECK: srv.Check,
    ports.KEYFRAME: srv.Keyframe,
    ports.PICTURE: srv.Picture,
    ports.ACKNOWLEDGE: srv.Acknowledge,
    ports.RAISE: srv.Raise,
    ports.MEDICINE: srv.Medicine,
    ports.JUDGE: srv.Judge,
    ports.NUDGE: srv.Nudge,
    ports.SKILL_CONTROL: srv.Control,
    ports.TASK_CONTROL: srv.Control,
}
_NAVIGATE = CallWire(
    NavigateToPose,
    Codec(nav2.to_goal, nav2.from_goal),
    Codec(nav2.to_result, nav2.from_result),
    Codec(nav2.to_feedback, nav2.from_feedback),
)
_FOLLOW = CallWire(
    FollowJointTrajectory,
    Codec(control.to_goal, control.from_goal),
    Codec(control.to_result, control.from_result),
    Codec(control.to_feedback, control.from_feedback),
)
_GRIP = CallWire(
    GripperCommand,
    Codec(control.to_grip, control.from_grip),
    Codec(lambda o: GripperCommand.Result(reached_goal=o.success), lambda _: m.Outcome()),
    Codec(lambda _: GripperCommand.Feedback(), lambda _: m.Empty()),
)
_STANDARD_ACTIONS: dict[type, CallWire] = {Pose2D: _NAVIGATE, JointGoal: _FOLLOW, s.Grip: _GRIP}
_ACTIONS: dict[type, Any] = {m.Step: action.RunSkill, m.Task: action.RunTask}


def topic_wire(topic: ports.Topic[Any], bare: bool = False) -> TopicWire:
    """Return a topic's ROS type and codec. With `bare`, velocities are Twists with no stamp."""
    if bare:
        return TopicWire(Twist, Codec(std.to_twist, std.from_twist))
    if topic.message is s.Image and topic.name.endswith(compressed.SUFFIXES):
        return TopicWire(CompressedImage, Codec(compressed.to_image, compressed.from_image))
    if topic.message in _TOPICS:
        return _TOPICS[topic.message]
    kind = getattr(msg, topic.message.__name__)
    return TopicWire(kind, record(topic.message, kind))


@cache
def service_wire(port: ports.Service[Any, Any]) -> CallWire:
    """Return a service's ROS type and codecs. One that is not listed is a Trigger."""
    if port.request is m.Transition:
        return _CHANGE_STATE
    if not (kind := _SERVICES.get(port)):
        return _TRIGGER
    return CallWire(kind, record(port.request, kind.Request), record(port.result, kind.Response))


@cache
def action_wire(port: ports.Action[Any, Any, Any]) -> CallWire:
    """Return an action's ROS type and codecs."""
    if port.request in _STANDARD_ACTIONS:
        return _STANDARD_ACTIONS[port.request]
    kind = _ACTIONS[port.request]
    request, result = record(port.request, kind.Goal), record(port.result, kind.Result)
    return CallWire(kind, request, result, record(port.feedback, kind.Feedback))


def publisher_qos(topic: ports.Topic[Any]) -> QoSProfile:
    """Return a publisher's QoS profile. It is reliable, which any subscriber can match."""
    return _profile(topic, False, topic.delivery in ("latched", "switch"))


def subscriber_qos(topic: ports.Topic[Any]) -> list[QoSProfile]:
    """Return the QoS profiles with which to subscribe to a topic.

    A sensor is read at best effort, which any publisher can match. A switch is read with several
    profiles at once, as no single one gets both a latched and a best-effort message.
    """
    if topic.delivery == "switch":
        ways = [_profile(topic, *way) for way in ((True, False), (False, False), (False, True))]
        ways[-1].depth = QUEUE_DEPTH  # Else one publisher's latched release hides another's press.
        return ways
    return [_profile(topic, topic.delivery in ("sensor", "events"), topic.delivery == "latched")]


def _profile(topic: ports.Topic[Any], lossy: bool, latched: bool) -> QoSProfile:
    queued = topic.delivery in ("queued", "events", "switch") and not latched
    return QoSProfile(
        depth=QUEUE_DEPTH if queued else 1,
        reliability=ReliabilityPolicy.BEST_EFFORT if lossy else ReliabilityPolicy.RELIABLE,
        durability=DurabilityPolicy.TRANSIENT_LOCAL if latched else DurabilityPolicy.VOLATILE,
    )
