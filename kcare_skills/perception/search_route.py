"""The order in which a home is searched for a person."""

import math
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.geometry import Array, Pose2D
from kcare_core.home.hazards import is_seat
from kcare_core.home.rooms import outside_private_rooms
from kcare_core.home.seating import mattress_of
from kcare_skills.mapping.viewpoints import distances, in_sight

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

SEEN_M, ASIDE_RAD, GIVEN_UP_M = 2.2, 2.0, 0.8
"""A stop covers the floor within SEEN_M and ASIDE_RAD, or GIVEN_UP_M if there is no way to it."""
SEAT_M = 0.25
"""Someone may be wherever the floor has this much room, and a stop is within GIVEN_UP_M."""
LIKELY_M = 1.7
"""A bed, a sofa or the place where the person last was is looked at from this far."""


class SearchRoute:
    """Goes where a person is said to be or last was, to the seats and beds, and then all over."""

    def __init__(self, body: "Body", person: str, seat_seen: bool) -> None:
        self._body, site, known = body, body.site, body.whereabouts
        self._said, last = known.said(person), known.last_seen.get(person)
        self.private = _private_room(body, self._said)
        """The private room that may be entered, since the person is said to be in it."""
        beds = [name for name in site.standing if mattress_of(site, name)]
        sofas = [name for name in site.standing if is_seat(site, name)]
        poses = [last, *(site.box(name).pose for name in beds + sofas)]
        seat = None if seat_seen else site.people[person].pose
        likely = np.reshape([*dict.fromkeys(each[:2] for each in poses if each)], (-1, 2))
        likely = outside_private_rooms(site, likely, but=self.private)
        likely = np.insert(likely, int(bool(last and len(likely))), seat[:2], 0) if seat else likely
        self._likely = likely[np.argsort(~self._where_said(likely), kind="stable")]
        self._stops = body.stances.viewpoints(body.world.pose(), self.private)
        floor = body.stances.floor.coarse.roomy(SEAT_M)
        self._left = floor[np.isfinite(distances(floor, self._stops, GIVEN_UP_M / 2))]
        self.has_lead = bool(last or self._said)
        """Whether it knows where to go first."""
        self._behind = [body.world.pose().compose(Pose2D(yaw=math.pi))] * (not self.has_lead)

    def cover(self, pose: Pose2D) -> None:
        """Strike off the floor that a look around from a pose has shown."""
        left, floor = self._left, self._body.stances.floor
        ahead = np.abs(np.angle((left - pose[:2]) @ (1, 1j) / np.exp(1j * pose.yaw))) < ASIDE_RAD
        self._left = left[~(ahead & in_sight(floor, left, [np.array(pose[:2])], SEEN_M))]

    def next_stop(self, pose: Pose2D) -> list[Pose2D] | None:
        """Return the stances for the next look, best first, or None when all has been seen."""
        if self._behind:
            return [self._behind.pop()]
        said = self._left[self._where_said(self._left)]
        if len(self._likely) and (self._where_said(self._likely)[0] or not len(said)):
            point, self._likely = self._likely[0], self._likely[1:]
            return self._body.stances.behind(point, LIKELY_M, pose)
        if not len(spots := said if len(said) else self._left):
            return None
        spot = spots[np.hypot(*(spots - pose[:2]).T).argmin()]
        stop = self._stops[np.hypot(*(self._stops - spot).T).argmin()]
        self._left = self._left[np.hypot(*(self._left - spot).T) > GIVEN_UP_M]
        return [Pose2D.at(stop, math.atan2(*(spot - pose[:2])[::-1]))]

    def _where_said(self, points: Array) -> Array:
        if not (self._said and len(points)):
            return np.zeros(len(points), bool)
        return self._body.whereabouts.within(self._said, points)


def _private_room(body: "Body", place: str) -> str:
    site = body.site
    if place in site.rooms:
        return place * site.rooms[place].private
    return site.private_room(site.box(place).pose) if place in site.standing else ""
