"""The messages between kcare's nodes, as plain data. Positions are in the map frame."""

from dataclasses import dataclass

from kcare_core.codes import Code, Failure
from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Pose2D

Atom = tuple[str, ...]
"""A predicate and its arguments, in the site's own names: `("on", "cup", "table")`."""
VISITS = ("heard", "well")
"""The predicates that only a person's answer makes true."""
CHORES = ("cleared", "tidied", "followed")
"""The predicates of work that tells how it went. A second try would not know of the first."""
HOME, DAY = "home", "day"
"""The arguments of `tidied` and of `summarised`."""
ANSWER_S = 15.0
"""How long the robot waits for that answer, each time that it has spoken."""


@dataclass(frozen=True)
class Empty:
    """A request or a feedback that carries nothing."""


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """How some work ended.

    Every reply and result is an Outcome, and can be made from these two fields alone.
    """

    code: Code = Code.OK
    message: str = ""

    @property
    def success(self) -> bool:
        return self.code is Code.OK

    def check(self) -> None:
        """Raise Failure unless the outcome is a success."""
        if not self.success:
            raise Failure(self.code, self.message)

    @property
    def text(self) -> str:
        """The message, prefixed with a failure's code, for ROS results that have no code field."""
        return self.message if self.success else f"{self.code.value}: {self.message}"


def parse_failure(text: str, otherwise: Code) -> Outcome:
    """Parse an `Outcome.text` into a failed Outcome. Text with no code gets `otherwise`."""
    code, _, message = text.partition(": ")
    if code and code in {known.value for known in Code}:
        return Outcome(code=Code(code), message=message)
    return Outcome(code=otherwise, message=text)


# Safety


@dataclass(frozen=True)
class LeaseRequest:
    """A request for exclusive control of the base, the arm, the head or the gripper."""

    resource: str
    owner: str
    priority: int = 0
    """A higher priority takes the resource from a lower one; any other request is `busy`."""


@dataclass(frozen=True, kw_only=True)
class LeaseGrant(Outcome):
    """The reply to a LeaseRequest, with the token that the owner's commands must carry."""

    token: int = 0


@dataclass(frozen=True)
class LeaseRelease:
    """A request to give up a lease."""

    token: int


@dataclass(frozen=True)
class JointCommand:
    """A short segment for all the joints of one leased resource. It ends at rest."""

    token: int
    segment: Trajectory


@dataclass(frozen=True)
class Authority:
    """Who commands a resource now."""

    resource: str
    owner: str
    limit: str = ""
    """Why its commands are slowed or held, if they are."""


@dataclass(frozen=True)
class Revocation:
    """A lease that the monitor ended, and why."""

    stamp: float
    resource: str
    token: int
    code: Code
    reason: str


@dataclass(frozen=True)
class SafetyState:
    """The safety monitor's published state: its stops, warnings, leases and view of the load."""

    stamp: float
    stopped: bool
    code: Code = Code.OK
    """ESTOP for a stop that only a reset clears, and NODE_LOST for the manager's hold."""
    reason: str = ""
    hold: str = ""
    """Why the manager holds the robot, if it does."""
    warnings: tuple[str, ...] = ()
    """Warnings such as a sensor that gives no data, or a lost pose."""
    authorities: tuple[Authority, ...] = ()
    revocations: tuple[Revocation, ...] = ()
    """The most recent revocations, oldest first."""
    started: float = 0.0
    """When this monitor was configured. It knows nothing of leases from before."""
    lost: str = ""
    """Why the pose cannot be trusted, if it cannot."""
    mode: str = "normal"
    load_pose: tuple[float, ...] = ()
    """The top three rows of the transform from the load's bounding box to the tool."""
    load_size: tuple[float, ...] = ()
    furniture: tuple[float, ...] = ()
    """The boxes of the confirmations that still hold, one after another."""


@dataclass(frozen=True)
class Confirmation:
    """A box on the floor that a person is shown, or has said to hold only a thing."""

    box: tuple[float, ...]
    """Its x, y, yaw, depth, width and height in the map."""
    confirmed: bool = False
    """The word counts only for what was in the box when it was shown."""


@dataclass(frozen=True)
class Hold:
    """A stop requested by the manager. An empty reason releases it, but never a person's stop."""

    reason: str


# Navigation


@dataclass(frozen=True)
class NavigationProgress:
    """The feedback of a navigation goal."""

    pose: Pose2D
    elapsed_s: float
    remaining_s: float
    remaining_m: float
    recoveries: int


# Skills


@dataclass(frozen=True)
class Step:
    """One call of a skill."""

    name: str
    inputs: str = ""
    priority: int = 0
    followed: bool = False
    """Whether another step comes next, so that the arm need not be retracted."""


@dataclass(frozen=True)
class Warnings:
    """What people have said is `hot` or `poisonous`, and until when each warning holds."""

    hazards: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    until: tuple[float, ...] = ()


@dataclass(frozen=True)
class Whereabouts:
    """The room, the bed or the seat in which someone has said that a person is."""

    stamp: float
    person: str
    place: str


@dataclass(frozen=True)
class ObserveRequest:
    """A request for what the robot can sense without moving."""

    priority: int = 0


@dataclass(frozen=True)
class Control:
    """An update, a pause, a resume or a cancel. With no `goal_id`, it is for the running goal."""

    goal_id: str
    verb: str
    text: str = ""


@dataclass(frozen=True)
class SkillProgress:
    """The feedback of a running skill."""

    phase: str
    """What the skill is doing now, for a person to read."""
    event: str = ""
    subject: str = ""


@dataclass(frozen=True, kw_only=True)
class Observation(Outcome):
    """Atoms that the sensors have just shown to hold."""

    observed: tuple[Atom, ...] = ()
    data: str = ""
    """The answer of a skill that is a query, as a JSON object."""


@dataclass(frozen=True, kw_only=True)
class Catalogue(Outcome):
    """The list of the robot's skills."""

    declarations: str = "[]"
    """A JSON list of `SkillDeclaration`."""


# Tasks


@dataclass(frozen=True)
class Task:
    """A request for the agent to carry out."""

    instruction: str
    priority: int = 0
    language: str = ""
    program: str = ""
    goals: tuple[Atom, ...] = ()
    """Goals to use instead of interpreting `instruction`. An `expected` atom says where to look."""
    lease_s: float = 0.0
    """If not 0, the goal ends unless its client renews it this often."""


@dataclass(frozen=True)
class StepReport:
    """The state of one step of a plan."""

    name: str
    inputs: str
    state: str
    """`pending`, `running`, `succeeded`, `failed` or `cancelled`."""
    detail: str = ""
    """The phase of a running step, or the message of one that ended."""


@dataclass(frozen=True)
class TaskProgress:
    """The goals and all the steps of a running request, sent whenever they change."""

    run_id: str
    goals: tuple[Atom, ...]
    steps: tuple[StepReport, ...]
    event: str = ""
    subject: str = ""


@dataclass(frozen=True, kw_only=True)
class TaskResult(Outcome):
    """The outcome of a request, with its goals and steps."""

    run_id: str = ""
    goals: tuple[Atom, ...] = ()
    steps: tuple[StepReport, ...] = ()
    options: tuple[str, ...] = ()
    llm_calls: int = 0
    picture: bytes = b""
    """A JPEG of the thing that a question is about."""


# Alerts

HELP, SELF_HARM, INCIDENT, NOTICE, TEST = "help", "self-harm", "incident", "notice", "test"
"""The kinds of alert. INCIDENT is something that happened to the robot; NOTICE is not urgent."""
WITHDRAWN = "withdrawn"
"""Sent in place of a kind, to take back a call that is still delayed."""


@dataclass(frozen=True)
class Call:
    """A request to raise an alert. Sending the same key again raises no new one."""

    key: str
    text: str
    kind: str = HELP
    language: str = "en"
    delay_s: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Receipt(Outcome):
    """The reply to a Call. Its message says who has been told, in the language of the call."""

    id: int = 0
    closed: bool = False


@dataclass(frozen=True)
class Alert:
    """An open alert, with the names of those who have been told."""

    id: int
    stamp: float
    text: str
    kind: str = HELP
    told: tuple[str, ...] = ()


@dataclass(frozen=True)
class Alerts:
    """The open alerts, and the state of their delivery setup."""

    alerts: tuple[Alert, ...]
    problem: str = ""
    """Why an alert may reach nobody, if that is so."""
    tested: bool = False
    """Whether one of the current recipients has acknowledged a test."""


@dataclass(frozen=True)
class Acknowledgement:
    """A request to close an alert. With neither `id` nor `token`, it is for all open ones."""

    id: int = 0
    by: str = ""
    """A name, or an address such as `telegram:123`."""
    token: str = ""
    """The token from a recipient's message, which identifies both the alert and the person."""


@dataclass(frozen=True)
class MedicineOrder:
    """A carer's request to the ledger of doses."""

    verb: str
    name: str = ""
    by: str = ""
    reason: str = ""


# The graph


@dataclass(frozen=True)
class Heartbeat:
    """A node's periodic sign of life. It comes from the event loop, so a frozen node sends none."""

    node: str
    state: str
    """A lifecycle state, or `failed`. The manager adds `starting` and `lost`."""
    detail: str = ""
    pid: int = 0
    born: float = 0.0
    """When the process started, in seconds after boot. With `pid`, it names one process."""


@dataclass(frozen=True)
class Transition:
    """A request for a lifecycle transition, by its label."""

    label: str


@dataclass(frozen=True)
class GraphState:
    """The manager's report of what is running, with the state of each node."""

    stamp: float
    site: str
    robot: str
    seed: int
    simulated: bool
    nodes: tuple[Heartbeat, ...]
    use_sim_time: bool = False
    fronts: tuple[Heartbeat, ...] = ()
    """The heartbeats of the client nodes (`web`, `jobs`, `voice`) that have been heard from."""


@dataclass(frozen=True)
class Health:
    """The diagnostic status of one part of the robot."""

    name: str
    level: str
    """`ok`, `warning` or `error`."""
    message: str


@dataclass(frozen=True)
class Diagnostics:
    """The diagnostic status of all the parts."""

    stamp: float
    parts: tuple[Health, ...]
