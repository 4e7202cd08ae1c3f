"""What the robot keeps in mind about people from one search to the next. It keeps no face."""

from dataclasses import dataclass, field

from kcare_core.geometry import Pose2D

WORN_S = 12 * 3600.0


@dataclass
class Whereabouts:
    last_seen: dict[str, Pose2D] = field(default_factory=dict)
    """Where each person was when a search last found them."""
    missed_at: dict[str, float] = field(default_factory=dict)
    """When a search for each person last ended without them."""
    _tops: dict[str, tuple[str, float]] = field(default_factory=dict)

    def note_top(self, person: str, color: str, now: float) -> None:
        """Note the plain colour in which someone has said who they are."""
        self._tops[person] = color, now

    def wears(self, person: str, color: str, now: float) -> bool:
        worn, since = self._tops.get(person, ("", now))
        return bool(color) and color == worn and now - since < WORN_S
