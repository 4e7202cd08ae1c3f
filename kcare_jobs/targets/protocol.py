"""What a worker asks of its target."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from kcare_core.codes import Code
from kcare_core.comms.messages import Atom
from kcare_core.finding import Finding
from kcare_jobs.model import GraphEntry
from kcare_jobs.store.fleet import Bid, Kind

PASSING = ("node", "stop", "map", "override", "busy", "battery", "quiet", "mode")
"""Findings that a job waits out. Any other is a reason to refuse it."""

Cause = Literal["", "cancel", "timeout", "lease", "preemption", "shutdown"]


@dataclass
class CancelToken:
    """Between a worker and the attempt that it watches."""

    lease_s: float
    pulled: asyncio.Event = field(default_factory=asyncio.Event)
    cause: Cause = ""
    touched: bool = False
    """Whether the robot may have done more than drive and look. Until then it can turn away."""

    def pull(self, cause: Cause) -> None:
        self.cause = self.cause or cause
        self.pulled.set()


@dataclass(frozen=True)
class Attempt:
    code: Code
    message: str
    doubt: bool = False
    """Whether only a person can tell how far it got."""
    lesson: str = ""
    artifacts: tuple[dict[str, str], ...] = ()


@dataclass(frozen=True)
class Facts:
    """What the store knows, and the target does not."""

    handed: Sequence[Atom] = ()
    target: Mapping[str, Any] = field(default_factory=dict)
    skillruntime: Mapping[str, Any] = field(default_factory=dict)
    """These two are the imported entries that the job names."""


class JobTarget(Protocol):
    """A method may raise Failure with NODE_LOST."""

    name: str
    kind: Kind
    zone: str
    keep_days: float | None

    def now(self) -> float: ...

    def world(self) -> dict[str, Any]:
        """What it believes, as JSON."""

    def hindrances(self) -> list[Finding]:
        """Why it should take no job just now."""

    async def bid(self, job: GraphEntry, facts: Facts) -> Bid:
        """Nothing moves."""

    async def preflight(self, job: GraphEntry | None, facts: Facts) -> list[Finding]:
        """The checks that fail. Nothing moves."""

    async def perform(self, job: GraphEntry, cancel_token: CancelToken) -> Attempt:
        """Returns when the target is at rest. A job that was cut off is looked at first."""

    async def verify(self, job: GraphEntry, attempt: Attempt) -> Attempt:
        """The attempt, as a last observation shows it."""
