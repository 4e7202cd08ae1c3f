"""What the cameras have last shown of each object and person."""

from collections.abc import Callable
from dataclasses import dataclass

from kcare_core.codes import Code, Failure
from kcare_core.comms.percepts import Seen
from kcare_core.text.names import fold


@dataclass(frozen=True)
class LastSighting:
    """Where and when a camera last saw an object or a person."""

    name: str
    id: int
    """A number that stays the same for as long as vision takes it for the same thing."""
    position: tuple[float, float, float]
    stamp: float
    source: str
    """The name of the camera."""


class Sightings:
    """The last sighting of each object and person, by name."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._last: dict[str, LastSighting] = {}

    def read(self, seen: Seen) -> None:
        """Record a frame's detections.

        Of several with one name, the best seen counts. A late frame never replaces a newer one.
        """
        for found in reversed(seen.detections):
            last = self._last.get(fold(found.name))
            if not last or seen.stamp >= last.stamp:
                thing = LastSighting(found.name, found.id, found.position, seen.stamp, seen.camera)
                self._last[fold(found.name)] = thing

    def get(self, name: str, max_age: float) -> LastSighting:
        """Return the last sighting of `name`.

        Raises Failure with PERCEPTION_UNAVAILABLE unless it was seen in the last `max_age` seconds.
        """
        if not (thing := self._last.get(fold(name))):
            raise Failure(Code.PERCEPTION_UNAVAILABLE, f"no camera has shown '{name[:80]}' yet")
        if (age := self._now() - thing.stamp) > max_age:
            problem = f"{thing.name} was last seen {age:.1f} s ago, and not within {max_age:g} s"
            raise Failure(Code.PERCEPTION_UNAVAILABLE, problem)
        return thing
