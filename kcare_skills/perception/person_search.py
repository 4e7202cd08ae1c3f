"""Searching the home for a person by sight, and asking whoever is found whether it is them."""

import math
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.percepts import Detection
from kcare_core.geometry import Array, Pose2D, apply
from kcare_core.home.hazards import is_seat
from kcare_core.home.rooms import outside_private_rooms
from kcare_core.home.seating import CHEST, mattress_of, seated
from kcare_core.tasks import emit
from kcare_skills.mapping.viewpoints import distances, in_sight
from kcare_skills.perception.asking_aloud import answer_to
from kcare_skills.perception.seat_measuring import VIEW_M, measure_seat

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

LONGEST_S, AGAIN_S = 240.0, 300.0
"""A search ends after LONGEST_S, as a carer may have to be told, and only the seat is looked at for
AGAIN_S after one that failed.
"""
SEEN_M, ASIDE_RAD, GIVEN_UP_M = 2.2, 2.0, 0.8
"""A stop covers the floor within SEEN_M and ASIDE_RAD, or GIVEN_UP_M if there is no way to it."""
OWN_SEAT_M, SEAT_M = 0.2, 0.25
"""Someone may be wherever the floor has this much room, and a stop is within GIVEN_UP_M."""
LIKELY_M = 1.7
"""A bed, a sofa or the place where the person last was is looked at from this far."""
PANS_RAD, GAZE_M = (-1.5, -0.5, 0.5, 1.5), 0.7
"""The head's turns at a stop, and the height that it looks at."""
SAME_M, EARSHOT_M, TIMES, STANCES_TRIED = 0.6, 2.3, 2, 2
"""Whoever is asked is within EARSHOT_M."""
OVERHEARD_M = 3.0
"""Someone else who is this near may answer in their place."""


class PersonSearch:
    """One search for a person. Its methods raise Failure."""

    def __init__(
        self, body: "Body", person: str, report: Callable[[str], None], must_say: bool = False
    ) -> None:
        """If they `must_say` who they are, their clothes do not count."""
        self._body, self._person, self._report, self._must_say = body, person, report, must_say
        self._tried, self._seen, self._silent = list[Array](), list[Array](), False

    async def meet(self) -> Detection:
        """Find the person, and stop within earshot of them."""
        body, person, began = self._body, self._person, self._body.bus.now()
        missed = began - body.whereabouts.missed_at.get(person, -math.inf) < AGAIN_S
        async for seen in self._people(0.0 if missed else began + LONGEST_S):
            if found := await self._identify(seen):
                body.whereabouts.last_seen[person] = Pose2D(*found.position[:2])
                return found
        if not missed:
            body.whereabouts.missed_at[person] = body.bus.now()
        raise self._absence()

    async def serve(self) -> None:
        """Find the person, note how they sit, and drive to them."""
        body, person, found = self._body, self._person, await self.meet()
        if found.name != "seated":
            raise Failure(Code.NOT_TAKEN, f"{person} is {found.name}, and has to sit up to take it")
        usual, chest = body.site.seat(person), np.array(found.position)
        at_home = math.dist(chest[:2], usual[:2]) < OWN_SEAT_M
        if not (seat := usual if at_home else await measure_seat(body, chest)):
            raise Failure(Code.UNREACHABLE, f"I see {person}, but cannot get in front of them")
        body.note_seat(person, seat)
        await body.go_to(person)

    def _absence(self) -> Failure:
        if self._silent:
            return Failure(Code.NO_ANSWER, f"someone who may be {self._person} does not answer")
        return Failure(Code.ABSENT, f"I do not see {self._person} at their seat, or anywhere else")

    async def _people(self, deadline: float) -> AsyncIterator[Detection]:
        """Yield whoever is seen: in their seat, where they last were, in bed, and all over."""
        body, site = self._body, self._body.site
        for found in await self._look(seated(site, self._person).to_map(CHEST)):
            yield found
        if body.bus.now() > deadline:
            return
        self._report(f"looking for {self._person}")
        emit("seeking", self._person)
        last = body.whereabouts.last_seen.pop(self._person, None)
        beds = [site.box(name).pose[:2] for name in site.standing if mattress_of(site, name)]
        sofas = [site.box(name).pose[:2] for name in site.standing if is_seat(site, name)]
        likely = np.reshape([*dict.fromkeys(([last[:2]] if last else []) + beds + sofas)], (-1, 2))
        stops = body.stances.viewpoints(body.world.pose())
        left = body.stances.floor.coarse.roomy(SEAT_M)
        left = left[np.isfinite(distances(left, stops, GIVEN_UP_M / 2))]
        likely = outside_private_rooms(site, likely).tolist()
        behind = [body.world.pose().compose(Pose2D(yaw=math.pi))]
        while body.bus.now() < deadline:
            pose = body.world.pose()
            for found in await self._look_around():
                yield found
            left = left[~self._in_view(left, pose)]
            if behind and not last:
                await body.try_drive([behind.pop()])
            elif likely:
                stances = body.stances.behind(np.array(likely.pop(0)), LIKELY_M, body.world.pose())
                await body.try_drive(stances[:STANCES_TRIED])
            elif len(left):
                pose = body.world.pose()
                spot = left[np.hypot(*(left - pose[:2]).T).argmin()]
                stop = stops[np.hypot(*(stops - spot).T).argmin()]
                await body.try_drive([Pose2D.at(stop, math.atan2(*(spot - pose[:2])[::-1]))])
                left = left[np.hypot(*(left - spot).T) > GIVEN_UP_M]
            else:
                return

    def _in_view(self, points: Array, pose: Pose2D) -> Array:
        ahead = np.abs(np.angle((points - pose[:2]) @ (1, 1j) / np.exp(1j * pose.yaw))) < ASIDE_RAD
        return ahead & in_sight(self._body.stances.floor, points, [np.array(pose[:2])], SEEN_M)

    async def _look_around(self) -> list[Detection]:
        """Return the people who are new, and any in the person's clothes first."""
        pose, found = self._body.world.pose(), list[Detection]()
        for pan in PANS_RAD:
            gaze = apply(pose.compose(Pose2D(yaw=pan)).matrix(), (SEEN_M, 0, GAZE_M))
            found += await self._look(gaze)
        return sorted(found, key=lambda each: (not self._is_dressed_so(each), not each.whole))

    async def _look(self, gaze: Array) -> list[Detection]:
        site, found = self._body.site, await self._body.vision.people(gaze, self._person)
        if any(each.name == "fallen" for each in found):  # The agent asks them, and calls a carer.
            self._body.whereabouts.missed_at[self._person] = self._body.bus.now()
            raise Failure(Code.NO_ANSWER, "someone is on the floor")
        self._seen += [np.array(each.position) for each in found]
        return [d for d in found if self.in_own_seat(d) or not site.private_room(d.position)]

    def in_own_seat(self, found: Detection) -> bool:
        return bool(self._body.site.box(self._person).footprint_distance(found.position) <= 0)

    def _in_other_seat(self, found: Detection) -> bool:
        site = self._body.site
        others = (site.box(name) for name in site.people if name != self._person)
        return any(box.footprint_distance(found.position) <= 0 for box in others)

    def _is_dressed_so(self, found: Detection) -> bool:
        """Return whether someone has the person's clothes, and is in nobody else's seat."""
        worn = self._body.whereabouts.wears(self._person, found.color, self._body.bus.now())
        return (found.sure or worn) and not self._in_other_seat(found)

    def _others(self, chest: Array) -> list[Array]:
        return [each for each in self._seen if math.dist(each[:2], chest[:2]) > SAME_M]

    async def _is_alone(self, found: Detection) -> bool:
        """Return whether a yes can come only from this person, as far as a look around shows."""
        await self._look_around()
        chest, pose = np.array(found.position), self._body.world.pose()
        near = any(math.dist(each[:2], pose[:2]) < OVERHEARD_M for each in self._others(chest))
        await self._body.head.look_at(chest)
        return self._would_answer(chest) and not (near or self._in_other_seat(found))

    def _would_answer(self, chest: Array) -> bool:
        """Return whether someone is in earshot, and nearer than all the others."""
        pose = self._body.world.pose()
        others = (math.dist(each[:2], pose[:2]) - SAME_M / 2 for each in self._others(chest))
        return math.dist(chest[:2], pose[:2]) < min([EARSHOT_M, *others])

    async def _identify(self, seen: Detection) -> Detection | None:
        """Drive up to someone, and return a new detection of them if they are the person."""
        body, chest = self._body, np.array(seen.position)
        if any(math.dist(chest[:2], each[:2]) < SAME_M for each in self._tried):
            return None
        self._tried.append(chest)
        if not self._would_answer(chest):
            stances = body.stances.behind(chest[:2], VIEW_M, body.world.pose(), self._others(chest))
            await body.try_drive(stances[:STANCES_TRIED])
        again = (
            d for d in await self._look(chest) if math.dist(d.position[:2], chest[:2]) < SAME_M
        )
        if not (found := next(again, None)):
            return None
        if self._is_dressed_so(found) and not self._must_say:
            return found
        if self._must_say and not await self._is_alone(found):
            raise Failure(Code.ABSENT, f"I cannot tell who of the people here is {self._person}")
        self._report(f"asking whether it is {self._person}")
        answer = await answer_to(body, "identifying", self._person, TIMES)
        self._report(f"looking for {self._person}")
        self._silent |= answer is None
        if answer != "":
            return None
        body.whereabouts.note_top(self._person, found.color, body.bus.now())
        return found
