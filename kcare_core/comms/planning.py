"""The messages between the agent and the planner. `Plan.srv` describes the fields."""

from dataclasses import dataclass

from kcare_core.comms.messages import Atom, Outcome, Step


@dataclass(frozen=True)
class PlanRequest:
    """A request to plan for `goals` if there are any, or else for what `instruction` asks."""

    instruction: str
    goals: tuple[Atom, ...]
    state: tuple[Atom, ...]
    declarations: str
    context: str = "{}"
    jpeg: bytes = b""


@dataclass(frozen=True, kw_only=True)
class Plan(Outcome):
    """The planner's reply.

    `code` is OK for a plan, or else CLARIFY, REFUSED, NOT_UNDERSTOOD or CANCELLED.
    """

    goals: tuple[Atom, ...] = ()
    expected: tuple[Atom, ...] = ()
    steps: tuple[Step, ...] = ()
    program: str = ""
    stepwise: bool = False
    wake_on: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    llm_calls: int = 0
    tokens: int = 0
    notice: str = ""
    dialogue: str = ""
    mentioned: tuple[str, ...] = ()
    sought: str = ""
    language: str = ""
    summary: str = ""


@dataclass(frozen=True)
class Claim:
    """A statement for the planner's model to check against a picture."""

    text: str
    jpeg: bytes
