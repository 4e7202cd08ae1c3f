"""Every topic, service and action between nodes. Names are relative, to allow a namespace."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from kcare_core.comms import messages as m
from kcare_core.comms import percepts
from kcare_core.comms import signals as s
from kcare_core.comms.arm_paths import ArmPath, PathRequest
from kcare_core.comms.joint_goals import JointGoal, JointProgress, JointResult
from kcare_core.comms.planning import Claim, Plan, PlanRequest
from kcare_core.comms.simulated import Nudge, Snapshot, Verdict
from kcare_core.comms.tracing import Announcement, Keyframe, TraceEvent
from kcare_core.comms.views import Beliefs, Picture, PictureRequest, RunState
from kcare_core.config.grid import Grid
from kcare_core.config.robot import Camera
from kcare_core.geometry import Pose2D

Message = TypeVar("Message")
Request = TypeVar("Request")
Feedback = TypeVar("Feedback")
Result = TypeVar("Result", bound=m.Outcome)

Delivery = Literal["sensor", "events", "newest", "queued", "latched", "switch"]
"""A topic's quality of service.

`sensor` and `events` are best effort, and `newest` and `queued` are reliable. `sensor` and `newest`
keep one message, and `events` and `queued` keep a queue. `latched` keeps the last message for late
joiners. A `switch` is received whatever quality its publisher uses.
"""


@dataclass(frozen=True)
class Topic(Generic[Message]):
    """A topic's name, message type and quality of service."""

    name: str
    message: type[Message]
    delivery: Delivery
    bare: bool = False
    """Whether its velocities come without a stamp, unless `cmd_vel_stamped` is set."""


@dataclass(frozen=True)
class Service(Generic[Request, Result]):
    """A service's name, its request and result types, and the node that serves it."""

    name: str
    request: type[Request]
    result: type[Result]
    node: str
    """The node that serves it, which the error names when there is no answer."""
    repeatable: bool = False
    """Whether it answers at once and changes nothing, so that a lost call can be sent again."""


@dataclass(frozen=True)
class Action(Generic[Request, Feedback, Result]):
    """An action's name, its message types, and the node that serves it."""

    name: str
    request: type[Request]
    feedback: type[Feedback]
    result: type[Result]
    node: str
    control: Service[m.Control, m.Outcome] | None = None
    """The service that updates, pauses and resumes its goals."""


# From the drivers.
JOINT_STATES = Topic("joint_states", s.JointState, "sensor")
ODOMETRY = Topic("odom", s.Odometry, "sensor")
POSE = Topic("pose", s.PoseEstimate, "sensor")
SCAN = Topic("scan", s.Scan, "sensor")
TF = Topic("tf", s.Frames, "queued")
PEOPLE = Topic("people", s.Places, "sensor")
MAP = Topic("map", Grid, "latched")
INITIAL_POSE = Topic("initialpose", s.PoseGuess, "newest")


def joint_source(name: str) -> Topic[s.JointState]:
    return Topic(name, s.JointState, "sensor")


def color_topic(camera: Camera) -> Topic[s.Image]:
    return Topic(camera.color_topic, s.Image, "newest")


def depth_topic(camera: Camera) -> Topic[s.Image]:
    return Topic(camera.depth_topic, s.Image, "newest")


def coarse_depth_topic(camera: Camera) -> Topic[s.Image]:
    return Topic(camera.coarse_depth.topic, s.Image, "sensor")


def battery_topic(name: str) -> Topic[s.Charge]:
    return Topic(name, s.Charge, "sensor")


def flag_topic(name: str) -> Topic[s.Flag]:
    """Return the topic of a button, a bumper or a driver's fault."""
    return Topic(name, s.Flag, "switch")


def recovery_service(name: str) -> Service[m.Empty, m.Outcome]:
    """Return a driver's service that a reset calls to clear a fault."""
    return Service(name, m.Empty, m.Outcome, "driver")


def info_topic(camera: Camera, delivery: Delivery = "newest") -> Topic[s.CameraInfo]:
    return Topic(camera.info_topic, s.CameraInfo, delivery)


# To the drivers. Only the safety monitor publishes these.
HARDWARE_VELOCITY = Topic("hardware/cmd_vel", s.Velocity, "newest")
HARDWARE_TRAJECTORY = Topic("hardware/joint_trajectory", s.Trajectory, "queued")


def controller_topic(controller: str) -> Topic[s.Trajectory]:
    return Topic(f"{controller}/joint_trajectory", s.Trajectory, "queued")


def gripper_action(name: str) -> Action[s.Grip, m.Empty, m.Outcome]:
    return Action(name, s.Grip, m.Empty, m.Outcome, "driver")


# The safety monitor.
CMD_VEL = Topic("cmd_vel", s.Velocity, "newest", bare=True)
CMD_VEL_TELEOP = Topic("cmd_vel_teleop", s.Velocity, "newest", bare=True)
JOINT_COMMAND = Topic("joint_command", m.JointCommand, "queued")
SAFETY_STATE = Topic("safety/state", m.SafetyState, "latched")
NEARBY = Topic("safety/people", s.Places, "newest")
"""Where the monitor takes people's legs to be."""
ON_FLOOR = Topic("safety/obstacles", s.Places, "newest")
"""Where the monitor's depth images show obstacles that the site does not have."""
LYING = Topic("safety/lying", s.Places, "newest")
"""The points of each flat shape that the monitor takes for someone on the floor."""
VERDICTS = Topic("safety/verdicts", TraceEvent, "queued")
"""In shadow mode, what would have become of each command."""
FALL_SILENT = Service("safety/fall_silent", m.Empty, m.Outcome, "safety_monitor")
"""In cautious mode, briefly stops repeating a slow turn command, to test the driver's timeout."""
STOP = Service("safety/stop", m.Empty, m.Outcome, "safety_monitor")
SPOKEN_STOP = Service("safety/spoken_stop", m.Empty, m.Outcome, "safety_monitor")
"""Latches a stop under which BACK_OFF and LET_GO still work."""
ASSIST = Service("safety/assist", m.Empty, m.Outcome, "safety_monitor")
"""Turns a stop that was only spoken into slow motion, until the next stop or reset."""
BACK_OFF = Service("safety/back_off", m.Empty, m.Outcome, "safety_monitor")
LET_GO = Service("safety/let_go", m.Empty, m.Outcome, "safety_monitor")
"""Opens the fingers when a person says that they have the load, if a hand is seen or felt."""
RESET = Service("safety/reset", m.Empty, m.Outcome, "safety_monitor")
OPEN_GRIPPER = Service("safety/open_gripper", m.Empty, m.Outcome, "safety_monitor")
CONFIRM_FURNITURE = Service("safety/confirm_furniture", m.Confirmation, m.Outcome, "safety_monitor")
HOLD = Service("safety/hold", m.Hold, m.Outcome, "safety_monitor")
FOLLOW = Action("follow_joint_trajectory", JointGoal, JointProgress, JointResult, "safety_monitor")
ACQUIRE = Service("safety/acquire", m.LeaseRequest, m.LeaseGrant, "safety_monitor")
RELEASE = Service("safety/release", m.LeaseRelease, m.Outcome, "safety_monitor")

LOOK = Service("vision/look", percepts.LookRequest, percepts.Sighting, "vision_bridge")
TRACK = Service("vision/track", percepts.TrackRequest, m.Outcome, "vision_bridge")
LABEL = Service("vision/label", percepts.LabelRequest, percepts.Portrait, "vision_bridge")
RECALL = Service("vision/recall", percepts.RecallRequest, percepts.Recollection, "vision_bridge")
KEYFRAME = Service("vision/keyframe", m.Empty, Keyframe, "vision_bridge")
PICTURE = Service("vision/picture", PictureRequest, Picture, "vision_bridge")
"""Takes a new camera frame for a person to look at."""
SIGHTINGS = Topic("vision/seen", percepts.Seen, "queued")
FLOOR_SHAPES = Topic("vision/floor", percepts.Seen, "queued")
"""Anyone who has just been seen on the floor, and all that is known there to be no person."""
CORDS = Topic("vision/cords", s.Places, "latched")
"""Every cord or tube that is known to lie on the floor, in the map."""

NAVIGATE = Action("navigate_to_pose", Pose2D, m.NavigationProgress, m.Outcome, "navigator")
ROUTE = Topic("plan", s.Route, "newest")
SITE_MAP = Topic("site_map", Grid, "latched")
"""The map with the site's furniture, seats and keep-out zones, which a lidar does not show."""
PLAN_PATH = Service("moveit/plan_path", PathRequest, ArmPath, "moveit")

SKILL_CONTROL = Service("skills/control", m.Control, m.Outcome, "skills")
TASK_CONTROL = Service("agent/control", m.Control, m.Outcome, "agent")


def skill_action(name: str) -> Action[m.Step, m.SkillProgress, m.Observation]:
    """Return the action that serves one skill. Its goals need not name the skill."""
    return Action(f"skills/{name}", m.Step, m.SkillProgress, m.Observation, "skills", SKILL_CONTROL)


RUN_SKILL = skill_action("run")
"""Runs any skill. The result holds what the skill's verifier observed."""
LIST_SKILLS = Service("skills/list", m.Empty, m.Catalogue, "skills", repeatable=True)
OBSERVE = Service("skills/observe", m.ObserveRequest, m.Observation, "skills")
"""Reports what can be sensed without moving: `robot_at`, and `holding` or `hand_empty`."""
MEDICINE = Service("skills/medicine", m.MedicineOrder, m.Outcome, "skills")

PLAN = Service("planner/plan", PlanRequest, Plan, "planner")
CHECK = Service("planner/check", Claim, m.Outcome, "planner")
RUN_TASK = Action("agent/run_task", m.Task, m.TaskProgress, m.TaskResult, "agent", TASK_CONTROL)
TRACE = Topic("trace", TraceEvent, "queued")
ANNOUNCEMENTS = Topic("agent/announcements", Announcement, "queued")
RUN_STATE = Topic("agent/state", RunState, "latched")
BELIEFS = Topic("agent/beliefs", Beliefs, "latched")
EXAMPLES = Topic("agent/examples", percepts.Examples, "latched")
"""People's answers about what things are called, which vision uses to name things."""

WARNINGS = Topic("agent/warnings", m.Warnings, "latched")
WHEREABOUTS = Topic("agent/whereabouts", m.Whereabouts, "latched")
ALERTS = Topic("agent/alerts", m.Alerts, "latched")
ACKNOWLEDGE = Service("agent/acknowledge", m.Acknowledgement, m.Outcome, "alerts")
RAISE = Service("alerts/raise", m.Call, m.Receipt, "alerts", repeatable=True)
SUMMARY = Service("agent/summary", m.Empty, m.Outcome, "agent", repeatable=True)
"""Gives the summary of the last day's requests, as the message."""
SEND_SUMMARY = Service("alerts/send_summary", m.Empty, m.Outcome, "alerts")
"""Sends that summary to those whom the site allows. The message says who was reached."""

TALK_BUTTON = Topic("voice/button", s.Flag, "events")

# The manager and the lifecycle.
GRAPH_STATE = Topic("manager/state", m.GraphState, "latched")
RELOAD = Service("manager/reload", m.Empty, m.Outcome, "manager")
"""Has the robot's nodes read the site and the robot file again."""
RELOADED = Topic("manager/reloaded", s.Flag, "queued")
DIAGNOSTICS = Topic("diagnostics", m.Diagnostics, "queued")
HEARTBEAT_S, SILENCE_S = 0.5, 3.0
"""How often a node sends its heartbeat, and how long without one makes it lost."""


def heartbeat(node: str) -> Topic[m.Heartbeat]:
    return Topic(f"{node}/heartbeat", m.Heartbeat, "latched")


def change_state(node: str) -> Service[m.Transition, m.Outcome]:
    return Service(f"{node}/change_state", m.Transition, m.Outcome, node)


# The simulator's ground truth and controls, which no node of the robot uses.
JUDGE = Service("sim/judge", m.Empty, Verdict, "simulator", repeatable=True)
NUDGE = Service("sim/nudge", Nudge, m.Outcome, "simulator")
BY_HAND = Topic("sim/by_hand", s.Trajectory, "queued")
"""Moves the joints as a person would by taking hold of the arm."""
SNAPSHOT = Topic("sim/snapshot", Snapshot, "queued")
