"""The data model of jobs: the order that a person gives, and the record that the store keeps."""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from kcare_core.codes import Code
from kcare_core.comms.messages import Atom
from kcare_core.config.files import AnyCase, Listed, Strict
from kcare_core.text.names import fold, unicode

MAX_TEXT, MAX_NAME, MAX_ID = 2000, 200, 2**31 - 1
MAX_LISTED = MAX_GRAPH = 1000
PRIORITIES = {"low": 10, "normal": 50, "high": 90}
CHOICES = ("retry", "done", "cancel")
"""The possible answers to a question about a job that was interrupted or has failed."""


class Status(str, Enum):
    """The stage of a job. Those from `succeeded` onwards mean that it has ended."""

    PENDING = "pending"
    CLAIMED = "claimed"
    PREFLIGHT_CHECKING = "preflight_checking"
    RUNNING = "running"
    FINALIZING = "finalizing"
    AWAITING_VERIFICATION = "awaiting_verification"
    VERIFYING = "verifying"
    CANCELLING = "cancelling"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    REPLANNED = "replanned"
    TIMED_OUT = "timed_out"
    CANCELLED = "cancelled"
    REJECTED = "rejected"


UNFINISHED = tuple(Status)[: tuple(Status).index(Status.SUCCEEDED)]
FAILURES = (Status.FAILED, Status.TIMED_OUT, Status.REJECTED)

Wait = Literal["", "robot", "jobs", "time", "answer", "schedule", "parts"]
Notify = Literal["never", "failure", "always"]


def _clean(text: str) -> str:
    if not text.strip() or "\0" in text:
        raise ValueError("expected some words, and no NUL character")
    return text.strip()


_Unicode = BeforeValidator(lambda value: unicode(value) if isinstance(value, str) else value)
Text = Annotated[str, Field(max_length=MAX_TEXT), _Unicode, AfterValidator(_clean)]
Name = Annotated[str, Field(max_length=MAX_NAME), _Unicode, AfterValidator(_clean)]
Id = Annotated[int, Field(ge=1, le=MAX_ID)]
Priority = Annotated[
    int,
    Field(ge=0, le=99),
    BeforeValidator(lambda v: PRIORITIES.get(fold(v), v) if isinstance(v, str) else v),
]


class Options(Strict):
    """The options of an order: its priority, timing, dependencies and handling of failure."""

    priority: Priority = PRIORITIES["normal"]
    """A number from 0 to 99, or low, normal or high."""
    after: Annotated[tuple[Id | Name, ...], Field(max_length=100), Listed] = ()
    """Jobs that must succeed first: by id, or in a graph by name."""
    at: Name | None = None
    """The earliest start: `18:30`, `in 10 minutes` or `2027-03-01 08:00`."""
    every: Name | None = None
    """A repetition that makes the job a routine: `day at 8`, `30 minutes` or a cron line."""
    deadline: Name | None = None
    """The latest start, written as `at` is."""
    retries: int = Field(default=0, ge=0, le=10)
    timeout_s: float = Field(default=3000.0, ge=1, le=3000)
    """The time limit of one attempt."""
    otherwise: Annotated[tuple[Text, ...], Field(max_length=10), Listed] = ()
    """Requests to try in turn if it fails."""
    escalate: bool = False
    """Whether a person is asked when all else has failed."""
    notify: Annotated[Notify, AnyCase] = "failure"
    target: Name | None = None
    language: Annotated[Literal["", "en", "ko", "vi"], AnyCase] = ""


class Order(Options):
    """A request to carry out later. A time or a fallback may be part of its text, too."""

    text: Text


class Refusal(BaseModel):
    """A reason why the preflight check refused a job, and how to fix it."""

    model_config = ConfigDict(frozen=True, from_attributes=True)

    code: str
    field: str
    expected: str
    found: str
    fix: str

    def __str__(self) -> str:
        found = self.found.rstrip(".")
        return f"{self.field}: expected {self.expected}; found: {found}. Fix: {self.fix}."


class Job(BaseModel):
    """A job as it stood when it was read. Times are seconds since 1970."""

    model_config = ConfigDict(frozen=True)

    id: int
    name: str
    """Its `session_id` in a workspace."""
    text: str
    status: Status = Status.PENDING
    waits_for: Wait = ""
    priority: int = PRIORITIES["normal"]
    asker: str = ""
    target: str = ""
    language: str = ""
    created: float
    updated: float
    due: float | None = None
    """The earliest start, or a routine's next run."""
    deadline: float | None = None
    schedule: str = ""
    """A routine's cron lines, separated by `;`."""
    zone: str = ""
    after: tuple[int, ...] = ()
    parent: int | None = None
    origin: Literal["", "routine", "part", "fallback"] = ""
    """How the job derives from its parent."""
    retries: int = 0
    attempts: int = 0
    timeout_s: float = 3000.0
    otherwise: tuple[str, ...] = ()
    escalate: bool = False
    notify: Notify = "failure"
    goals: tuple[Atom, ...] = ()
    question: str = ""
    options: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    robot: str = ""
    """The robot that has or had the job. A pending job waits for this robot."""
    code: Code = Code.OK
    message: str = ""
    verdict: Literal["", "success", "failure", "replan"] = ""
    lesson: str = ""
    refusal: tuple[Refusal, ...] = ()
    artifacts: tuple[dict[str, str], ...] = ()

    @property
    def ended(self) -> bool:
        return self.status not in UNFINISHED


class StoredJob(Job):
    """A stored job, including the fields that only the store and the workers need."""

    key: str | None = None
    """The idempotency key. A second order with this key gets this job."""
    queued: float
    """The time that orders jobs of equal priority. Parts and fallbacks keep their parent's."""
    revision: int = 0
    """The number of changes that have invalidated the bids for this job."""
    token: str = ""
    lease_until: float | None = None
    """When the lease ends or, for a pending job, by when its robot must come back."""
    began: float | None = None
    """When the attempt began, on its robot's clock."""
    cuts: int = 0
    """How often this attempt was interrupted. After that, its robot looks before it acts."""
    blocker: int | None = None
    """The job whose failure ended it."""
    dialogue: dict[str, Any] = {}
    """The planner's last question: its `state`, `question` and `options`."""
    given: dict[str, Any] = {}
    """Its `order` if it has a key, or its `session` if it was imported."""

    def public(self) -> Job:
        """Return the job without the internal fields."""
        return Job.model_construct(**{name: getattr(self, name) for name in Job.model_fields})


@dataclass(frozen=True)
class Event:
    """One change of a job."""

    id: int
    job: int
    stamp: float
    status: str
    text: str
