"""Searching the home for someone who is not in their seat, and measuring where they sit now."""

import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.tasks import emit
from kcare_skills.mapping.viewpoints import distances, in_sight
from kcare_skills.perception.sitters import find_sitters

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

LONGEST_S, AGAIN_S = 240.0, 300.0
"""A search ends after LONGEST_S, as a carer may have to be told, and none follows for AGAIN_S."""
SEEN_M, ASIDE_RAD, GIVEN_UP_M = 2.2, 2.0, 0.8
"""A stop covers the floor within SEEN_M and ASIDE_RAD, or GIVEN_UP_M if there is no way to it."""
SEAT_M = 0.25
"""Someone may sit wherever the floor has this much room, and a stop is within GIVEN_UP_M."""
PANS_RAD, CHEST_M = (-1.5, -0.5, 0.5, 1.5), (0.7, 1.15)
"""The head's turns at a stop, and the heights of a chest that is not one of someone who stands."""
VIEW_M, VIEWS, AROUND_RAD, LOOKS_M = 1.35, 4, 1.4, (1.1, 0.5)
"""A sitter is looked at from VIEW_M, at two heights, and from up to VIEWS sides."""
SAME_M, FRONT_RAD, MEASURING_S = 0.35, 0.8, 0.3
"""Their pose is taken only if they face the robot to within FRONT_RAD."""


class PersonSearch:
    """One search for a seated person, by their clothes and their shape."""

    def __init__(self, body: "Body", person: str) -> None:
        self._body, self._person, self._rejected = body, person, list[Array]()

    async def run(self) -> None:
        """Find the person, note their seat, and drive to them. Raises Failure."""
        body, person, began = self._body, self._person, self._body.bus.now()
        if began - body.missed_at.get(person, -math.inf) < AGAIN_S:
            raise self._absence()
        emit("seeking", person)
        if last := body.other_seats.pop(person, None):
            front, here = last.compose(Pose2D(VIEW_M)), body.world.pose()
            await body.try_drive(body.stances.around(front, np.array(last[:2]), here)[:1])
        stops = body.stances.viewpoints(body.world.pose())
        left = body.stances.floor.coarse.roomy(SEAT_M)
        left = left[np.isfinite(distances(left, stops, GIVEN_UP_M / 2))]
        while body.bus.now() - began < LONGEST_S:
            if seat := await self._look_around():
                body.note_seat(person, seat)
                return await body.go_to(person)
            if not len(left := left[~self._in_view(left, pose := body.world.pose())]):
                break
            spot = left[np.hypot(*(left - pose[:2]).T).argmin()]
            stop = stops[np.hypot(*(stops - spot).T).argmin()]
            await body.try_drive([Pose2D.at(stop, math.atan2(*(spot - pose[:2])[::-1]))])
            left = left[np.hypot(*(left - spot).T) > GIVEN_UP_M]
        body.missed_at[person] = body.bus.now()
        raise self._absence()

    def _absence(self) -> Failure:
        unseen = f"I do not see {self._person} at their seat, or seated anywhere else"
        return Failure(Code.ABSENT, unseen)

    def _in_view(self, points: Array, pose: Pose2D) -> Array:
        ahead = np.abs(np.angle((points - pose[:2]) @ (1, 1j) / np.exp(1j * pose.yaw))) < ASIDE_RAD
        return ahead & in_sight(self._body.stances.floor, points, [np.array(pose[:2])], SEEN_M)

    async def _look_around(self) -> Pose2D | None:
        body, pose = self._body, self._body.world.pose()
        for pan in PANS_RAD:
            gaze = apply(pose.compose(Pose2D(yaw=pan)).matrix(), (SEEN_M, 0, CHEST_M[0]))
            for found in (await body.vision.head(gaze, [self._person])).detections:
                chest = np.array(found.position)
                if self._may_be_them(chest):
                    self._rejected.append(chest)
                    return await self._measure(chest)
        return None

    def _may_be_them(self, chest: Array) -> bool:
        site = self._body.site
        others = (site.box(name) for name in site.people if name != self._person)
        return bool(
            CHEST_M[0] < chest[2] < CHEST_M[1]
            and not site.private_room(chest)
            and all(box.footprint_distance(chest) > 0 for box in others)
            and all(math.dist(chest, each) > SAME_M for each in self._rejected)
        )

    async def _measure(self, chest: Array) -> Pose2D | None:
        """Go round what may be the person, and return their seat once it shows from the front."""
        body, cloud = self._body, np.empty((0, 3))
        furniture = [body.site.box(name) for name in body.site.standing]
        bearing = math.atan2(*(body.world.pose()[:2] - chest[:2])[::-1])
        for _ in range(VIEWS):
            ideal = Pose2D.at(chest[:2], bearing).compose(Pose2D(VIEW_M))
            if not await body.try_drive(body.stances.around(ideal, chest, body.world.pose())[:1]):
                bearing += AROUND_RAD
                continue
            for height in LOOKS_M:
                seen = await body.vision.head(np.append(chest[:2], height), [], cloud=True)
                cloud = np.vstack([cloud, seen.cloud])
            search, here = partial(_seat_at, chest, cloud, furniture), body.world.pose()
            seat = await body.bus.offload(search, MEASURING_S)
            if seat and abs(np.angle(complex(*seat.inverse().compose(here)[:2]))) < FRONT_RAD:
                return seat
            bearing = seat.yaw if seat else bearing + AROUND_RAD
        return None


def _seat_at(chest: Array, cloud: Array, furniture: list[Box]) -> Pose2D | None:
    seats = (seat for seat, _ in find_sitters(cloud, furniture))
    return next((seat for seat in seats if math.dist(seat[:2], chest[:2]) < SAME_M), None)
