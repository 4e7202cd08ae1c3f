"""What kcare's nodes say to one another, as plain data. Positions are in the map frame."""

from dataclasses import dataclass, field

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Array, Box, Pose2D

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


@dataclass(frozen=True)
class Hold:
    """The manager's own stop. An empty reason releases it, and never a person's stop."""

    reason: str


# Vision


@dataclass(frozen=True)
class LookRequest:
    """Look through the `head` or `wrist` camera, at a frame taken after this request."""

    camera: str
    names: tuple[str, ...] = ()
    """The objects and people to look for."""
    cloud: bool = False
    """Whether to send the depth points too."""
    pixel: tuple[int, ...] = ()
    """A column and a row. The cloud is then the one point that it shows, if it has a depth."""
    things: bool = False
    """Whether to tell of the things that have none of the names too."""
    within: tuple[float, ...] = ()
    """The fields of a Box in which to look for the names, where nothing stands on a surface."""
    id: int = 0
    """A thing that was seen before, to find again as tracking does, in place of any names."""


@dataclass(frozen=True)
class Grasp:
    """Where the tool centre would hold an object."""

    position: tuple[float, float, float]
    pitch: float
    """How far below the horizontal the tool points."""
    yaw: float
    """The heading of the tool's approach. The fingers close level, at right angles to it."""
    any_yaw: bool
    """Whether the object is round, so that every heading is as good."""
    width: float
    opening: float = 0.0
    """How far apart the fingers are on their way in."""


@dataclass(frozen=True)
class Detection:
    """A thing as it was measured, or a person."""

    name: str
    """Empty for a thing that has none of the names that were looked for."""
    position: tuple[float, float, float]
    """The centre of the thing's box, or of a person's chest."""
    yaw: float
    """The heading of the box's longer side, up to half a turn."""
    whole: bool
    """False if the image's edge or the robot cuts it off. It then has no grasps."""
    score: float
    grasps: tuple[Grasp, ...] = ()
    """Best first."""
    id: int = 0
    """The same for as long as vision takes it for the same thing."""
    color: str = ""
    """Its plain name, as the camera sees it."""
    size: tuple[float, float, float] = (0.0, 0.0, 0.0)
    shape: str = "box"
    """`box`, `cylinder` or `sphere`, whichever is the nearest."""
    hollow: bool = False
    """Whether it is open at the top, and so may spill."""
    upright: bool = True
    """False if it lies otherwise than the site describes it."""
    sure: bool = True
    """False if the name is in doubt, so that a closer look or a question is due."""

    @property
    def box(self) -> Box:
        (x, y, z), (depth, width, height) = self.position, self.size
        return Box(Pose2D(x, y, self.yaw), depth, width, z - height / 2, z + height / 2)


@dataclass(frozen=True)
class Seen:
    """What one frame showed of the things that were looked for in it."""

    stamp: float
    camera: str
    base: Pose2D
    names: tuple[str, ...]
    detections: tuple[Detection, ...]


@dataclass(frozen=True)
class TrackRequest:
    """Follow a detection in every frame, for a while. An `id` of 0 ends that."""

    id: int


@dataclass(frozen=True)
class LabelRequest:
    """Asks for a thing's picture, and may tell what a person answered about it."""

    id: int
    name: str = ""
    answer: str = ""
    """`yes` or `no`, to whether the thing is what they call `name`."""


@dataclass(frozen=True, kw_only=True)
class Portrait(Outcome):
    """The best view of a thing, for a person and for the model."""

    jpeg: bytes = b""
    """Empty if the thing stands in a private room."""
    model: str = ""
    embedding: Array = field(default_factory=lambda: np.empty(0))
    """Empty if no model is loaded."""


@dataclass(frozen=True)
class Example:
    """A thing that a person said is, or is not, what they call by a name."""

    name: str
    matches: bool
    model: str
    embedding: Array


@dataclass(frozen=True)
class Examples:
    examples: tuple[Example, ...]


@dataclass(frozen=True, kw_only=True)
class Sighting(Outcome):
    """What one frame showed."""

    stamp: float = 0.0
    base: Pose2D = field(default_factory=Pose2D)
    """The pose estimate that placed all this in the map. Undo it to cancel its error."""
    detections: tuple[Detection, ...] = ()
    cloud: Array = field(default_factory=lambda: np.empty((0, 3), np.float32))
    """(points, 3) float32, thinned, without the robot itself."""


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


@dataclass(frozen=True)
class Alert:
    id: int
    stamp: float
    text: str


@dataclass(frozen=True)
class Alerts:
    alerts: tuple[Alert, ...]


@dataclass(frozen=True)
class Acknowledgement:
    id: int = 0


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
