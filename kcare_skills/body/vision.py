"""Looking for objects and people with the head camera and the wrist camera."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.client import Client
from kcare_core.comms.percepts import Detection, LookRequest, Sighting
from kcare_core.config.site import SPILL, Site
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home.articulation import shelf
from kcare_core.home.seating import CHEST, Seated, seated
from kcare_core.world.sensors import SensorState
from kcare_skills.body.head import Head
from kcare_skills.body.survey import PlaceSurvey

VIEW_M = 0.75
"""The width of the patch of a surface that one look covers."""
HIDDEN_M = 0.12
"""The arm hides a thing on the floor if it comes this near the head's line of sight to it."""
PATCH_M = 1.0
"""The side of the square of floor around a thing in which the arm minds what else is there."""
ON_M, SMALLEST_M = 0.01, 0.04
EXAMINED_KEPT = 50
SEATED_WITHIN_M, SEATED_CHEST_M = 0.6, (0.7, 1.15)
ABOVE_LAP_M, LAP_M, BIN_WALL_M = 0.45, 0.6, 0.03
RECENT_S, JUST_NOW_S = 30.0, 1.5


class Vision:
    """Points the head, queries the vision node, and remembers the last survey."""

    def __init__(self, site: Site, world: SensorState, client: Client, head: Head) -> None:
        self._site, self._world, self._client, self._head = site, world, client, head
        self.last_seen: dict[str, Array] = {}
        """Where to look first for an object. It is never trusted without that look."""
        self.examined: deque[int] = deque(maxlen=EXAMINED_KEPT)
        """The ids of the things that have had a closer look."""
        self.searched: dict[str, float] = {}
        """When each place was last surveyed in full."""
        self.notice = ""
        """The vision node's last message about a fallback to another detector."""
        self.confirmed = set[str]()
        """Whom the running skill has found by a search."""
        self._surveyed_from = Pose2D()
        self._last, self._surveyed = PlaceSurvey(site, "", (), np.empty((0, 3))), -math.inf

    async def wrist(self, names: Iterable[str], cloud: bool = False) -> Sighting:
        """Look for the named objects with the wrist camera. `cloud` adds the depth points."""
        return await self._client.look(LookRequest("wrist", tuple(names), cloud))

    async def head(self, point: Array, names: Iterable[str], cloud: bool = False) -> Sighting:
        """Turn the head to a point in the map, and look for the named objects."""
        await self._head.look_at(point)
        return await self._client.look(LookRequest("head", tuple(names), cloud))

    async def within(
        self, camera: str, box: Box, names: Iterable[str], cloud: bool = False
    ) -> Sighting:
        """Look for the named objects inside a box in the map.

        They need not stand on a surface: they are recognised by the colours that they last had.
        """
        fields = (*box.pose, box.depth, box.width, box.bottom, box.top)
        return await self._client.look(LookRequest(camera, tuple(names), cloud, within=fields))

    async def refind(self, found: Detection) -> Sighting:
        """Look for an earlier detection again, in one frame of the wrist camera."""
        return await self._client.look(LookRequest("wrist", id=found.id))

    async def survey(
        self, place: str, *names: str, early: bool = False, guess: bool = False
    ) -> PlaceSurvey:
        """Scan a place and what it rests on, with the head.

        With `early`, the scan stops once it is sure of the first name, and so may miss clutter.
        With `guess`, things get their likeliest common names too.
        """
        survey, sought = PlaceSurvey(self._site, place, (), np.empty((0, 3))), next(iter(names), "")
        if self._site.kind(place) == "floor":
            point = self.last_seen[sought]
            known = self._last.place == place and self._last.find(sought)
            if known and self._head.obstructed(point, HIDDEN_M):
                return self._last  # From within reach, the folded arm hides the floor.
            return await self.survey_floor(place, point, sought)
        for point in self._views(self._site.ground(place), sought if early else ""):
            await self._head.look_at(point)
            survey = self._merged(survey, await self._things("head", survey, names, guess))
            if early and (found := survey.find(sought)) and found.sure and found.whole:
                self.last_seen[sought] = np.array(found.position)
                break
        else:
            self._remember(survey)
            self.searched[place] = self._surveyed
        return survey

    async def survey_floor(self, place: str, point: Array, name: str) -> PlaceSurvey:
        """Look for an object on the floor around a point, with one turn of the head."""
        await self._head.look_at(point)
        survey = PlaceSurvey(self._site, place, (), np.empty((0, 3)), _patch(point))
        survey = self._merged(survey, await self._things("head", survey, [name]))
        if found := survey.find(name):
            self.last_seen[name] = np.array(found.position)
            survey = replace(survey, patch=_patch(self.last_seen[name]))
        self._remember(survey)
        return survey

    def _remember(self, survey: PlaceSurvey) -> None:
        self._last, self._surveyed = survey, self._client.bus.now()
        self._surveyed_from = self._world.odometry.get().pose

    def just_surveyed(self, place: str, name: str) -> PlaceSurvey | None:
        """Return the last full survey, if it was just made from here and is sure of the object."""
        last, here = self._last, self._world.odometry.get().pose
        fresh = self._client.bus.now() - self._surveyed < JUST_NOW_S and last.place == place
        still = math.dist(here, self._surveyed_from) < ON_M
        return (
            last
            if fresh and still and (found := last.find(name)) and found.sure and found.grasps
            else None
        )

    async def examine(self, survey: PlaceSurvey, name: str) -> PlaceSurvey:
        """Return the survey, with its names updated by one more look of the wrist camera."""
        survey = self._merged(survey, await self._things("wrist", survey, [name]))
        self._last = survey if survey.patch else self._last  # The head may not see it from here.
        return survey

    async def _things(
        self, camera: str, survey: PlaceSurvey, names: Iterable[str], guess: bool = False
    ) -> Sighting:
        names = (*names, survey.place) if survey.patch else tuple(names)
        sighting = await self._client.look(
            LookRequest(camera, names, True, things=True, guess=guess)
        )
        self.notice = sighting.message
        return sighting

    @property
    def tallest(self) -> float:
        """The height of the tallest thing in the last whole survey."""
        return max((found.size[2] for found in self._last.detections), default=0.0)

    def remembers(self, place: str) -> bool:
        """Return whether the last full survey is recent and covered this place."""
        ground, age_s = self._site.ground, self._client.bus.now() - self._surveyed
        return age_s < RECENT_S and ground(self._last.place) == ground(place)

    def forget(self, taken: Detection) -> None:
        """Remove an object that has been picked up from the last survey."""
        last = self._last
        self._last = last.without(*(last.box(old) for old in last.detections if old.id == taken.id))

    async def glance(self, place: str, *names: str) -> PlaceSurvey:
        """Update and return the last survey with both cameras, as they point now.

        What they do not see stays as it was.
        """
        last = self._last
        survey = replace(last, place=place, detections=(), cloud=np.empty((0, 3)))
        for camera in ("head", "wrist"):
            survey = self._merged(survey, await self._things(camera, survey, names))
        seen = [found for found in survey.detections if found.whole]
        outdated = (
            last.box(old) for old in last.detections if any(_same(new, old, last) for new in seen)
        )
        self._last = self._merged(replace(last.without(*outdated), place=place), survey)
        return self._last

    def _merged(self, survey: PlaceSurvey, sighting: Sighting | PlaceSurvey) -> PlaceSurvey:
        """Return the survey with a sighting merged into it.

        The later detection of an object wins, as it includes all that vision knows by then.
        """
        again = {found.id for found in sighting.detections if found.id}
        earlier = (old for old in survey.detections if old.id not in again)
        both = [
            *sighting.detections,
            *(d for d in earlier if not _was_split(d, sighting.detections)),
        ]
        whole = [found for found in both if found.whole]
        # A part of a thing, cut off by the image's edge, may not have been matched to it.
        kept = [
            d for d in both if d.whole or not any(w.box.contains(d.position, ON_M) for w in whole)
        ]
        kept.sort(key=lambda d: (not d.sure, not d.whole, -d.score))
        cloud = np.vstack([survey.cloud, sighting.cloud])
        return replace(survey, detections=tuple(kept), cloud=cloud)

    async def spill(self, place: str) -> Array:
        """Scan a surface, and return the points (n, 3) that a spill covers."""
        box, spots = self._site.box(place), []
        for point in self._views(place, SPILL):
            spots += [found.position for found in (await self.head(point, [SPILL])).detections]
        points = np.reshape(spots, (-1, 3))
        return points[
            (box.footprint_distance(points) < 0) & (np.abs(points[:, 2] - box.top) < ON_M)
        ]

    def _views(self, place: str, sought: str) -> list[Array]:
        box, pose = shelf(self._site, place), self._world.pose()
        counts = [math.ceil(size / VIEW_M) for size in (box.depth - VIEW_M / 3, box.width)]
        xs, ys = (
            (np.arange(max(count, 1)) + 0.5) / max(count, 1) * size - size / 2
            for count, size in zip(counts, (box.depth, box.width), strict=True)
        )
        views = [apply(box.pose.matrix(), (x, y, box.top)) for x in xs for y in ys]
        views.sort(key=lambda view: pose.inverse().compose(Pose2D(*view[:2])).y)
        if self._head.swing(views[-1]) < self._head.swing(views[0]):
            views.reverse()
        hint = self.last_seen.get(sought)
        return [hint, *views] if hint is not None and box.footprint_distance(hint) < 0 else views

    async def people(self, point: Array, person: str = "") -> list[Detection]:
        """Turn the head to a point, and return the people there, each named by their posture.

        Those who are `sure` have the clothes that the site gives `person`.
        """
        await self._head.look_at(point)
        names = (person,) * bool(person and self._site.people[person].clothes)
        seen = (await self._client.look(LookRequest("head", names, people=True))).detections
        dressed, found = [each for each in seen if each.name == person], list[Detection]()
        for each in (each for each in seen if each.name != person):
            own = [d for d in dressed if math.dist(d.position, each.position) < SEATED_WITHIN_M]
            dressed = [d for d in dressed if d not in own]
            found.append(replace(each, sure=bool(own)))
        low, high = SEATED_CHEST_M
        return found + [replace(d, name="seated") for d in dressed if low < d.position[2] < high]

    async def person(self, name: str) -> Seated:
        """Find a person at their seat. Raises Failure with ABSENT if they are not there.

        They are known by the site's `clothes`, or because a search has just found them there.
        """
        usual = seated(self._site, name)
        seat, chest = usual.seat, usual.to_map(CHEST)
        names = [name] * bool(self._site.people[name].clothes)
        for found in (await self.head(chest, names)).detections:
            x, y, _ = np.array(found.position) - chest
            if math.hypot(x, y) < SEATED_WITHIN_M:
                return replace(usual, seat=Pose2D(seat.x + x, seat.y + y, seat.yaw))
        if name in self.confirmed and any(
            math.dist(each.position[:2], chest[:2]) < SEATED_WITHIN_M
            for each in await self.people(chest, name)
        ):
            return usual
        raise Failure(Code.ABSENT, f"I do not see {name} at their seat")

    async def has(self, person: str, name: str) -> bool:
        """Return whether an object is seen in the space in front of a person."""
        found = await self.person(person)
        lap = replace(found.boxes()[1].grown(0, ABOVE_LAP_M), bottom=LAP_M + found.raised_m)
        await self._head.look_at(lap.centre)
        return bool((await self.within("head", lap, [name])).detections)

    async def binned(self, camera: str, place: str, name: str) -> bool:
        """Return whether a camera sees an object in a bin. The head, if used, turns to it first."""
        inside = self._site.box(place).grown(-BIN_WALL_M, 0, -BIN_WALL_M / 2)
        if camera == "head":
            await self._head.look_at(inside.centre)
        return bool((await self.within(camera, inside, [name])).detections)


def _patch(point: Array) -> Box:
    return Box(Pose2D(*point[:2].tolist()), PATCH_M, PATCH_M, 0.0, 0.0)


def _was_split(old: Detection, seen: Iterable[Detection]) -> bool:
    """Return whether what was taken for one object has since been seen to be several."""
    inside = (new for new in seen if new.whole and old.box.contains(new.position, ON_M))
    return sum(SMALLEST_M < new.size[0] < old.size[0] for new in inside) > 1


def _same(new: Detection, old: Detection, survey: PlaceSurvey) -> bool:
    """Return whether two detections are one object, or the old one was a piece of the new one."""
    piece = new.name and new.name == old.name and new.box.contains(old.position)
    return bool(new.id == old.id or piece or survey.box(old).contains(new.position))
