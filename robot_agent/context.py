"""What the agent tells the planner, besides the state. It travels as JSON."""

from pydantic import BaseModel

from kcare_core.comms.messages import Atom, Step

REPLY_TOKENS = 600
TOKEN_BUDGET = 60_000
"""The most language-model tokens that one request may use."""
VERBATIM = 4
"""How many of the latest turns are kept word for word, and left out of a summary."""


class Dialogue(BaseModel):
    """A request, with the person's answers to the questions that it has raised so far."""

    request: str
    reading: str = ""
    """A model's plain wording of the request, which the person has yet to confirm."""
    answers: list[str] = []


class Context(BaseModel):
    """The conversation and the run's history, as sent with each call of the planner."""

    language: str = ""
    dialogue: Dialogue | None = None
    """A request that waits for an answer."""
    mentioned: list[str] = []
    summary: str = ""
    turns: list[tuple[str, str]] = []
    """What was said and replied since the summary."""
    examples: list[tuple[str, list[Atom]]] = []
    """Past requests whose goals were verified."""
    lessons: list[str] = []
    history: list[str] = []
    """This run's steps and faults, from its trace."""
    failed: bool = False
    """Whether the last step failed."""
    pending: list[Step] = []
    event: str = ""
    """What has just happened in the running step, if the planner is woken for that."""
    tokens_left: int = TOKEN_BUDGET
    offline: bool = False
    """Whether the offline planner has taken over this run."""
