"""The interface that every grasp policy implements."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from kcare_skills.policies.card import Card


@dataclass(frozen=True)
class Version:
    """One version of a policy: the parameters and weights that evolution may change.

    Only the policy reads them.
    """

    parameters: dict[str, float] = field(default_factory=dict)
    weights: bytes = b""
    note: str = "as its card says"
    number: int = 0


class Policy:
    """The base class of grasp policies.

    An instance is made for each grasp. Its methods may block, and may raise Failure.
    """

    card_file: ClassVar[Path]

    def __init__(self, card: Card, version: Version) -> None:
        self.card, self.weights = card, version.weights
        self.parameters = card.defaults | version.parameters

    def lacks(self, prompt: str) -> str:
        """Return why it cannot do a task that its card covers, or "". It must be quick."""
        return ""

    def begin(self) -> None:
        """Prepare for one grasp. It is called before anything moves."""

    def infer(self, observation: Mapping[str, Any]) -> Mapping[str, Any]:
        """Map the card's `inputs` and `prompt` to a reply with `actions` (steps, size)."""
        raise NotImplementedError

    def end(self) -> None:
        """Clean up. It always follows `begin`, maybe in another thread while `infer` still runs."""
