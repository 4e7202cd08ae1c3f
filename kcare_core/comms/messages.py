"""What kcare's nodes say to one another, as plain data. Positions are in the map frame."""

from dataclasses import dataclass

from kcare_core.codes import Code, Failure
from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Pose2D

Atom = tuple[str, ...]
"""A predicate and its arguments, in the site's own names: `("on", "cup", "table")`."""


@dataclass(frozen=True)
class Empty:
    """A request or a feedback that carries nothing."""


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """How some work ended. Every reply and result is one, and can be made from these two fields."""

    code: Code = Code.OK
    message: str = ""

    @property
    def success(self) -> bool:
        return self.code is Code.OK

    def check(self) -> None:
        """Raise the Failure that this stands for, if it is one."""
        if not self.success:
            raise Failure(self.code, self.message)

    @property
    def text(self) -> str:
        """For a standard ROS result, which has no field for the code: a failure starts with it."""
        return self.message if self.success else f"{self.code.value}: {self.message}"


def failure_in(text: str, otherwise: Code) -> Outcome:
    """The failure that an `Outcome.text` tells of. Another program's text gets `otherwise`."""
    code, _, message = text.partition(": ")
    if code and code in {known.value for known in Code}:
        return Outcome(code=Code(code), message=message)
    return Outcome(code=otherwise, message=text)


# Safety


@dataclass(frozen=True)
class LeaseRequest:
    resource: str
    owner: str
    priority: int = 0
    """A higher priority takes the resource from a lower one; any other request is `busy`."""


@dataclass(frozen=True, kw_only=True)
class LeaseGrant(Outcome):
    token: int = 0


@dataclass(frozen=True)
class LeaseRelease:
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
    stamp: float
    stopped: bool
    code: Code = Code.OK
    """ESTOP for a stop that only a reset clears, and NODE_LOST for the manager's hold."""
    reason: str = ""
    hold: str = ""
    """Why the manager holds the robot, if it does."""
    warnings: tuple[str, ...] = ()
    """Sensors that are blind, and a pose that is lost."""
    authorities: tuple[Authority, ...] = ()
    revocations: tuple[Revocation, ...] = ()
    """The most recent ones, oldest first."""
    started: float = 0.0
    """When this monitor was configured. It knows nothing of leases from before."""
    lost: str = ""
    """Why the pose cannot be trusted, if it cannot."""
    mode: str = "normal"
    load_pose: tuple[float, ...] = ()
    """The top three rows of the transform to the tool from the box that bounds its load."""
    load_size: tuple[float, ...] = ()


@dataclass(frozen=True)
class Hold:
    """The manager's own stop. An empty reason releases it, and never a person's stop."""

    reason: str


# Navigation


@dataclass(frozen=True)
class NavigationProgress:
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
    """Whether another step comes next, and so the arm need not be brought in."""


@dataclass(frozen=True)
class ObserveRequest:
    priority: int = 0


@dataclass(frozen=True)
class Control:
    """An update, a pause, a resume or a cancel. With no `goal_id`, it is for the running goal."""

    goal_id: str
    verb: str
    text: str = ""


@dataclass(frozen=True)
class SkillProgress:
    phase: str
    """What the skill is doing now, for a person to read."""
    event: str = ""
    subject: str = ""


@dataclass(frozen=True, kw_only=True)
class Observation(Outcome):
    """Atoms that the sensors have just shown to hold."""

    observed: tuple[Atom, ...] = ()
    data: str = ""
    """What a skill that asks a question found, as a JSON object."""


@dataclass(frozen=True, kw_only=True)
class Catalogue(Outcome):
    declarations: str = "[]"
    """A JSON list of `SkillDeclaration`."""


# Tasks


@dataclass(frozen=True)
class Task:
    instruction: str
    priority: int = 0
    language: str = ""
    program: str = ""
    goals: tuple[Atom, ...] = ()
    """In place of a reading of `instruction`. An `expected` atom says where to look."""
    lease_s: float = 0.0
    """If not 0, the goal ends unless its client renews it this often."""


@dataclass(frozen=True)
class StepReport:
    name: str
    inputs: str
    state: str
    """`pending`, `running`, `succeeded`, `failed` or `cancelled`."""
    detail: str = ""
    """The phase of a running step, or the message of one that ended."""


@dataclass(frozen=True)
class TaskProgress:
    """The whole checklist, sent whenever it changes."""

    run_id: str
    goals: tuple[Atom, ...]
    steps: tuple[StepReport, ...]
    event: str = ""
    subject: str = ""


@dataclass(frozen=True, kw_only=True)
class TaskResult(Outcome):
    run_id: str = ""
    goals: tuple[Atom, ...] = ()
    steps: tuple[StepReport, ...] = ()
    options: tuple[str, ...] = ()
    llm_calls: int = 0
    picture: bytes = b""
    """A JPEG of the thing that a question is about."""


# Alerts

HELP, SELF_HARM, INCIDENT, NOTICE, TEST = "help", "self-harm", "incident", "notice", "test"
"""The kinds of alert. An incident is what the robot has met, and a notice is not urgent."""
WITHDRAWN = "withdrawn"
"""In place of a kind, it takes back a call that is still delayed."""


@dataclass(frozen=True)
class Call:
    """What raises an alert. To send a key again raises nothing new."""

    key: str
    text: str
    kind: str = HELP
    language: str = "en"
    delay_s: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Receipt(Outcome):
    """Its message says who has been told, in the language of the call."""

    id: int = 0
    closed: bool = False


@dataclass(frozen=True)
class Alert:
    id: int
    stamp: float
    text: str
    kind: str = HELP
    told: tuple[str, ...] = ()


@dataclass(frozen=True)
class Alerts:
    alerts: tuple[Alert, ...]
    problem: str = ""
    """Why an alert may reach nobody, if that is so."""
    tested: bool = False
    """Whether one of today's recipients has acknowledged a test."""


@dataclass(frozen=True)
class Acknowledgement:
    id: int = 0
    by: str = ""
    """A name, or an address such as `telegram:123`."""
    token: str = ""
    """From a recipient's message. It stands for both the alert and the person."""


@dataclass(frozen=True)
class MedicineOrder:
    """What a carer asks of the ledger of doses."""

    verb: str
    name: str = ""
    by: str = ""
    reason: str = ""


# The graph


@dataclass(frozen=True)
class Heartbeat:
    """Sent from a node's event loop, so a frozen node sends none."""

    node: str
    state: str
    """A lifecycle state, or `failed`. The manager adds `starting` and `lost`."""
    detail: str = ""
    pid: int = 0
    born: float = 0.0
    """When the process started, in seconds after boot. With `pid`, it names one process."""


@dataclass(frozen=True)
class Transition:
    label: str


@dataclass(frozen=True)
class GraphState:
    stamp: float
    site: str
    robot: str
    seed: int
    simulated: bool
    nodes: tuple[Heartbeat, ...]
    use_sim_time: bool = False
    fronts: tuple[Heartbeat, ...] = ()
    """Those of `web`, `jobs` and `voice` that have been heard from."""


@dataclass(frozen=True)
class Health:
    name: str
    level: str
    """`ok`, `warning` or `error`."""
    message: str


@dataclass(frozen=True)
class Diagnostics:
    stamp: float
    parts: tuple[Health, ...]
