"""The record that every site check reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class SiteProblem:
    """One thing that is wrong with a site."""

    kind: Literal["unreachable", "alike", "simulation"]
    names: tuple[str, ...]
    """The entries of the site that it is about."""
    message: str
