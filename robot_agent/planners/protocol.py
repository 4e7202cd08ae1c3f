"""The planner interface. A planner returns data, which passes the gate before anything moves."""

from dataclasses import dataclass
from typing import Protocol

from kcare_core.comms.messages import Atom, Step
from robot_agent.context import Context
from robot_agent.planners.model import Model
from robot_agent.symbolic.gate import Gate, State


@dataclass(frozen=True)
class Problem:
    """What a planner is given: the gate, the state, the goals and the context."""

    gate: Gate
    state: State
    goals: tuple[Atom, ...]
    context: Context
    jpeg: bytes = b""
    """What the robot last looked at, if the model can see."""


@dataclass(frozen=True)
class Proposal:
    """A planner's answer: steps or a program. After an event, any step ends the running one."""

    steps: tuple[Step, ...] = ()
    program: str = ""
    stepwise: bool = False
    """Whether the steps are only the next ones. The planner is then asked again while they run."""
    wake_on: tuple[str, ...] = ()
    """The events of a running step at which to be asked."""


class Planner(Protocol):
    """The protocol that every planner implements."""

    def propose(self, problem: Problem, model: Model) -> Proposal:
        """Return steps or a program that lead to the problem's goals.

        It is called again after every step. At a ModelError, the offline planner takes over.
        """
