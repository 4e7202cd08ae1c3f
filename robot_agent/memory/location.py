"""One belief about where an object is, as the agent holds it and stores it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ObjectLocation:
    """Where an object is believed to be, since when, and the source of that belief."""

    place: str | None
    """A place or a person, or None for not known."""
    stamp: float
    source: str
