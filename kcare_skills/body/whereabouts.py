"""What the robot keeps in mind about people from one search to the next. It keeps no face."""

import math

import numpy as np

from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.config.site import Site
from kcare_core.geometry import Array, Pose2D
from kcare_core.home.rooms import in_room, room_names

WORN_S, RECENT_S, JUST_S = 12 * 3600.0, 1800.0, 120.0
"""Someone is expected where they were seen or said to be for RECENT_S.

For JUST_S, whoever is within SAME_M of where they were found is them.
"""
SAME_M, EARSHOT_M = 0.6, 2.3
"""Whoever is spoken to is within EARSHOT_M."""


class Whereabouts:
    """Where each person was seen or said to be, and the top that they wear."""

    def __init__(self, bus: Bus, site: Site) -> None:
        self._now, self._site = bus.now, site
        self.last_seen: dict[str, Pose2D] = {}
        """Where each person was when a search last found them."""
        self.missed_at: dict[str, float] = {}
        """When a search for each person last ended without them."""
        self._seen_at: dict[str, float] = {}
        self._said: dict[str, m.Whereabouts] = {}
        self._tops: dict[str, tuple[str, float]] = {}
        bus.subscribe(ports.WHEREABOUTS, self._hear)

    def _hear(self, said: m.Whereabouts) -> None:
        site = self._site
        if said.person in site.people and said.place in (*room_names(site), *site.standing):
            self.forget(said.person)
            self.missed_at.pop(said.person, None)
            self._said[said.person] = said

    def note(self, person: str, pose: Pose2D) -> None:
        """Note where a person has been found."""
        if (place := self.said(person)) and not self.within(place, np.array([pose[:2]]))[0]:
            self.forget(person)
        self.missed_at.pop(person, None)
        self.last_seen[person], self._seen_at[person] = pose, self._now()

    def forget(self, person: str) -> None:
        self.last_seen.pop(person, None)
        self._said.pop(person, None)

    def said(self, person: str) -> str:
        """Return the room or the furniture in which a person has lately been said to be, or ""."""
        said = self._said.get(person)
        return said.place if said and self._now() - said.stamp < RECENT_S else ""

    def within(self, place: str, points: Array) -> Array:
        """Return which points (n, 2) are in a room, or on a piece of furniture."""
        if place in room_names(self._site):
            return in_room(self._site, place, points)
        return self._site.box(place).footprint_distance(points) <= 0

    def in_own_seat(self, person: str) -> bool:
        """Return whether a person has a usual seat, and nothing recent says that they left it."""
        if not (seat := self._site.people[person].pose):
            return False
        if last := self.seen_lately(person):
            return last.distance(seat) < SAME_M
        return not (place := self.said(person)) or bool(self.within(place, np.array([seat[:2]]))[0])

    def seen_lately(self, person: str) -> Pose2D | None:
        return self._seen_within(person, RECENT_S)

    def was_just_at(self, person: str, point: Array) -> bool:
        last = self._seen_within(person, JUST_S)
        return bool(last and math.dist(last[:2], point[:2]) < SAME_M)

    def near(self, robot: Pose2D) -> list[str]:
        """Return the people who were just found near a pose, and not in their own seat."""
        seen = {name: self._seen_within(name, JUST_S) for name in self.last_seen}
        near = (name for name, last in seen.items() if last and last.distance(robot) < EARSHOT_M)
        return [name for name in near if not self.in_own_seat(name)]

    def _seen_within(self, person: str, seconds: float) -> Pose2D | None:
        recent = self._now() - self._seen_at.get(person, -math.inf) < seconds
        return self.last_seen.get(person) if recent else None

    def note_top(self, person: str, color: str) -> None:
        """Note the plain colour in which someone has said who they are."""
        self._tops[person] = color, self._now()

    def wears(self, person: str, color: str) -> bool:
        worn, since = self._tops.get(person, ("", -math.inf))
        return bool(color) and color == worn and self._now() - since < WORN_S
