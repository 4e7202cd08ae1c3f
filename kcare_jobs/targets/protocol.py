"""The interface between a worker and its target."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from kcare_core.codes import Code
from kcare_core.comms.messages import Atom
from kcare_core.finding import Finding
from kcare_jobs.model import StoredJob
from kcare_jobs.store.fleet import Bid, Kind

TEMPORARY_FINDINGS = ("node", "stop", "map", "override", "busy", "battery", "quiet", "mode")
"""The codes of temporary findings, which a job waits out. Any other finding refuses the job."""

Cause = Literal["", "cancel", "timeout", "lease", "preemption", "shutdown"]


@dataclass
class CancelToken:
    """The state through which a worker interrupts a running attempt."""

    lease_s: float
    stop_requested: asyncio.Event = field(default_factory=asyncio.Event)
    cause: Cause = ""
    touched: bool = False
    """Whether the robot may have done more than drive and look. Until then it can be preempted."""

    def request_stop(self, cause: Cause) -> None:
        """Ask the attempt to stop. The first cause is the one that is kept."""
        self.cause = self.cause or cause
        self.stop_requested.set()


@dataclass(frozen=True)
class Attempt:
    """The result of one attempt at a job."""

    code: Code
    message: str
    doubt: bool = False
    """Whether only a person can tell how far it got."""
    lesson: str = ""
    artifacts: tuple[dict[str, str], ...] = ()


@dataclass(frozen=True)
class StoreFacts:
    """What a target needs to know from the store."""

    handed: Sequence[Atom] = ()
    target: Mapping[str, Any] = field(default_factory=dict)
    skillruntime: Mapping[str, Any] = field(default_factory=dict)
    """`target` and `skillruntime` are the imported registry entries that the job names."""


class JobTarget(Protocol):
    """A robot or simulator that carries jobs out. Any method may raise Failure with NODE_LOST."""

    name: str
    kind: Kind
    zone: str
    keep_days: float | None

    def now(self) -> float: ...

    def world(self) -> dict[str, Any]:
        """Return the target's beliefs about the world, as JSON data."""

    def hindrances(self) -> list[Finding]:
        """Return the reasons why the target should take no job just now."""

    async def bid(self, job: StoredJob, facts: StoreFacts) -> Bid:
        """Assess whether the target can do the job and at what cost, without moving."""

    async def report_overdue(self, job: StoredJob, facts: StoreFacts) -> None:
        """Alert a carer if someone relies on a job that has not begun in time."""

    async def preflight(self, job: StoredJob | None, facts: StoreFacts) -> list[Finding]:
        """Return the checks that fail, without moving. With no job, it is a health check."""

    async def perform(self, job: StoredJob, cancel_token: CancelToken) -> Attempt:
        """Carry the job out, and return when the target is at rest.

        If the job was interrupted, the target first looks at how far it got.
        """

    async def verify(self, job: StoredJob, attempt: Attempt) -> Attempt:
        """Return the attempt, corrected by a final observation."""
