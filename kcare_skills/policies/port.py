"""What every policy is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from kcare_skills.policies.card import Card


@dataclass(frozen=True)
class Version:
    """All that evolution may change. Only the policy reads it."""

    parameters: dict[str, float] = field(default_factory=dict)
    weights: bytes = b""
    note: str = "as its card says"
    number: int = 0


class Policy:
    """One is made for each grasp. Its methods may block, and raise Failure."""

    card_file: ClassVar[Path]

    def __init__(self, card: Card, version: Version) -> None:
        self.card, self.weights = card, version.weights
        self.parameters = card.defaults | version.parameters

    def lacks(self, prompt: str) -> str:
        """Why it cannot do this although its card covers it, or nothing. It must be quick."""
        return ""

    def begin(self) -> None:
        """Before anything moves."""

    def infer(self, observation: Mapping[str, Any]) -> Mapping[str, Any]:
        """From the card's `inputs` and `prompt`, to `actions` (steps, size)."""
        raise NotImplementedError

    def end(self) -> None:
        """Always follows `begin`, maybe from another thread while `infer` still runs."""
