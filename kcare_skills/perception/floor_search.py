"""Searching the floor: first where the thing was seen and around the people, and then the rest."""

import math
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array, Pose2D, apply
from kcare_core.home.rooms import outside_private_rooms
from kcare_skills.body.survey import PlaceSurvey
from kcare_skills.perception.person_search import PersonSearch

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

STEP_M, EDGE_M = 0.3, 0.08
"""The floor is searched in spots that are STEP_M apart, and EDGE_M from the furniture."""
AROUND_M = 0.9
"""How far from a person's seat a thing that they drop may come to rest."""
BY_FEET = np.array([(0.45, 0.32, 0), (0.45, -0.32, 0)])
SEEN_M, STANDOFF_M, COVERED_M = (0.95, 1.7), 1.3, 0.55
"""A spot is seen from within SEEN_M, best from STANDOFF_M, by a look within COVERED_M of it.

From nearer, the folded arm may hide it.
"""
LOW_M = 0.3
"""Furniture this near a spot does not hide it, since the head looks down on it."""
ASIDE_RAD, GIVEN_UP_M = 1.4, 0.7
"""How far aside the head looks, and how much is left out around a spot with no way to it."""


class FloorSearch:
    """One search of the floor for an object. Its methods raise Failure."""

    def __init__(
        self, body: "Body", place: str, name: str, asked_for: bool, report: Callable[[str], None]
    ) -> None:
        """Only a search that was `asked_for` covers all the floor, or goes to a private seat."""
        self._body, self._place, self._name, site = body, place, name, body.site
        floor = body.stances.floor.coarse
        stride = max(round(STEP_M / floor.grid.resolution), 1)
        chosen = np.zeros(floor.clearances.shape, bool)
        chosen[::stride, ::stride] = floor.clearances[::stride, ::stride] > EDGE_M
        self._grid = grid = floor.grid.centres(chosen)
        self._report, self._sought = report, [*site.people] * (asked_for and len(site.people) == 1)
        hints = [site.box(place).pose[:2]] if place in site.places else []
        if body.found_at.get(name) == place:
            hints.insert(0, tuple(body.vision.last_seen[name][:2]))
        self._rounds = [np.reshape(hints, (-1, 2))]
        self._rounds += map(self._around, body.whereabouts.last_seen.values())
        for person in site.sitters:
            near = grid[site.box(person).footprint_distance(grid) < AROUND_M]
            spots = np.vstack([apply(site.seat(person).matrix(), BY_FEET)[:, :2], near])
            self._rounds.append(spots if asked_for else self._public(spots))
        self._rounds += [self._public(grid)] * asked_for
        self._rounds[1:] = body.search.floor[1:] or self._rounds[1:]
        body.search.floor = self._rounds

    def _around(self, person: Pose2D) -> Array:
        away = np.hypot(*(self._grid - person[:2]).T)
        return self._public(self._grid[(away < AROUND_M + STEP_M) & (away > STEP_M)])

    async def _find_person(self, person: str) -> None:
        """Go on around whoever has dropped the thing, if they are not in their seat."""
        search = PersonSearch(self._body, person, self._report)
        try:
            found = await search.meet()
        except Failure as failure:
            if failure.code not in (Code.ABSENT, Code.NO_ANSWER):
                raise
            return
        if not search.in_own_seat(found):
            self._rounds.insert(1, self._around(Pose2D(*found.position[:2])))

    def _public(self, spots: Array) -> Array:
        """Return the spots that are in no private room, other than the one that the robot is in."""
        site = self._body.site
        return outside_private_rooms(site, spots, but=site.private_room(self._body.world.pose()))

    async def surveys(self) -> AsyncIterator[PlaceSurvey]:
        """Yield what each look shows, until every spot was seen or has no way to it."""
        body = self._body
        while (spots := next((each for each in self._rounds if len(each)), None)) is not None:
            away = any(not body.knows_seat(person) for person in self._sought)
            if self._sought and (
                spots is self._rounds[-1] or (away and spots is not self._rounds[0])
            ):
                await self._find_person(self._sought.pop())
                continue
            pose = body.world.pose()
            if not (in_view := self._in_view(spots, pose)).any():
                await self._approach(spots[np.hypot(*(spots - pose[:2]).T).argmin()])
                continue
            shown = spots[in_view]
            covers = np.linalg.norm(shown[:, None] - shown, axis=2) < COVERED_M
            gaze = shown[covers.sum(axis=1).argmax()]
            yield await body.vision.survey_floor(self._place, np.append(gaze, 0), self._name)
            for index, each in enumerate(self._rounds):
                seen = self._in_view(each, pose) & (np.hypot(*(each - gaze).T) < COVERED_M)
                self._rounds[index] = each[~seen]

    def _in_view(self, spots: Array, pose: Pose2D) -> Array:
        rays = (spots - pose[:2]) @ (1, 1j) / np.exp(1j * pose.yaw)
        away = np.abs(rays)
        seen = (away > SEEN_M[0]) & (away < SEEN_M[1]) & (np.abs(np.angle(rays)) < ASIDE_RAD)
        shares = np.linspace(0, 1 - LOW_M / away[seen], 20)[..., None]
        sight = pose[:2] + shares * (spots[seen] - pose[:2])
        seen[seen] = (self._body.stances.floor.clearance(sight) > 0).all(axis=0)
        return seen

    async def _approach(self, spot: Array) -> None:
        """Turn or drive until a spot is in view, or else give up the floor around it."""
        body, pose = self._body, self._body.world.pose()
        facing = pose._replace(yaw=math.atan2(*(spot - pose[:2])[::-1]))
        stances = [facing, *body.stances.reaching(np.append(spot, 0), STANDOFF_M, pose)]
        await body.try_drive([each for each in stances if self._in_view(spot[None], each)[0]][:2])
        if not self._in_view(spot[None], body.world.pose())[0]:
            self._rounds[:] = [e[np.hypot(*(e - spot).T) > GIVEN_UP_M] for e in self._rounds]
