"""Searching the home for a person by sight, and asking whoever is found whether it is them."""

import math
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.percepts import Detection
from kcare_core.geometry import Array, Pose2D, apply
from kcare_core.home.seating import CHEST, seated
from kcare_core.tasks import emit
from kcare_skills.body.whereabouts import EARSHOT_M, SAME_M
from kcare_skills.perception.asking_aloud import answer_to
from kcare_skills.perception.search_route import SEEN_M, SearchRoute
from kcare_skills.perception.seat_measuring import VIEW_M, measure_seat

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

LONGEST_S, AGAIN_S = 240.0, 300.0
"""A search ends after LONGEST_S, as a carer may have to be told, and only the seat is looked at for
AGAIN_S after one that failed.
"""
OWN_SEAT_M = 0.2
PANS_RAD, GAZE_M = (-1.5, -0.5, 0.5, 1.5), 0.7
"""The head's turns at a stop, and the height that it looks at."""
TIMES, STANCES_TRIED = 2, 2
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
        self._private = ""
        """A private room in which the person is known to be, and so may be looked for."""

    async def meet(self) -> Detection:
        """Find the person, and stop within earshot of them."""
        body, person, began = self._body, self._person, self._body.bus.now()
        missed = began - body.whereabouts.missed_at.get(person, -math.inf) < AGAIN_S
        async for seen in self._people(0.0 if missed else began + LONGEST_S):
            if found := await self._identify(seen):
                body.whereabouts.note(person, Pose2D(*found.position[:2]))
                return found
        body.whereabouts.forget(person)
        if not missed:
            body.whereabouts.missed_at[person] = body.bus.now()
        raise self._absence()

    async def serve(self) -> None:
        """Find the person, note how they sit, and drive to them."""
        body, person, found = self._body, self._person, await self.meet()
        if found.name != "seated":
            raise Failure(Code.NOT_TAKEN, f"{person} is {found.name}, and has to sit up to take it")
        usual, chest = body.site.people[person].pose, np.array(found.position)
        at_home = usual and math.dist(chest[:2], usual[:2]) < OWN_SEAT_M
        if not (seat := usual if at_home else await measure_seat(body, chest)):
            raise Failure(Code.UNREACHABLE, f"I see {person}, but cannot get in front of them")
        body.note_seat(person, seat)
        await body.go_to(person)

    def _absence(self) -> Failure:
        if self._silent:
            return Failure(Code.NO_ANSWER, f"someone who may be {self._person} does not answer")
        has_seat = self._person in self._body.site.sitters
        where = "at their seat, or anywhere else" if has_seat else "anywhere"
        return Failure(Code.ABSENT, f"I do not see {self._person} {where}")

    async def _people(self, deadline: float) -> AsyncIterator[Detection]:
        """Yield whoever is seen: where the person is expected, and then along a search's route."""
        body, person = self._body, self._person
        seat_seen, last = body.knows_seat(person), body.whereabouts.seen_lately(person)
        if seat_seen:
            first = await self._look(seated(body.site, person).to_map(CHEST))
        elif last and last.distance(body.world.pose()) < OVERHEARD_M:
            self._private = body.site.private_room(last)
            first = await self._look(np.array([*last[:2], GAZE_M]))
        else:
            first = await self._look_around() if body.bus.now() > deadline else []
        for found in first:
            yield found
        if body.bus.now() > deadline:
            return
        self._report(f"looking for {person}")
        emit("seeking", person)
        route = SearchRoute(body, person, seat_seen)
        self._private, looks = route.private, not route.has_lead
        while body.bus.now() < deadline:
            if looks:
                pose = body.world.pose()
                for found in await self._look_around():
                    yield found
                route.cover(pose)
            if (stances := route.next_stop(body.world.pose())) is None:
                return
            await body.try_drive(stances[:STANCES_TRIED])
            looks = True

    async def _look_around(self) -> list[Detection]:
        """Return the people who are new, and any in the person's clothes first."""
        pose, found = self._body.world.pose(), list[Detection]()
        for pan in PANS_RAD:
            gaze = apply(pose.compose(Pose2D(yaw=pan)).matrix(), (SEEN_M, 0, GAZE_M))
            found += await self._look(gaze)
        return sorted(found, key=lambda each: (not self._is_known(each), not each.whole))

    async def _look(self, gaze: Array) -> list[Detection]:
        site, found = self._body.site, await self._body.vision.people(gaze, self._person)
        if any(each.name == "fallen" for each in found):  # The agent asks them, and calls a carer.
            self._body.whereabouts.missed_at[self._person] = self._body.bus.now()
            raise Failure(Code.NO_ANSWER, "someone is on the floor")
        self._seen += [np.array(each.position) for each in found]
        allowed = "", self._private
        return [d for d in found if self.in_own_seat(d) or site.private_room(d.position) in allowed]

    def in_own_seat(self, found: Detection) -> bool:
        return self._person in self._seats_at(found)

    def _in_other_seat(self, found: Detection) -> bool:
        return bool(self._seats_at(found) - {self._person})

    def _seats_at(self, found: Detection) -> set[str]:
        site = self._body.site
        return {n for n in site.sitters if site.box(n).footprint_distance(found.position) <= 0}

    def _is_known(self, found: Detection) -> bool:
        """Return whether someone has the person's clothes, or is where they were just found."""
        known, person = self._body.whereabouts, self._person
        same = known.wears(person, found.color) or known.was_just_at(
            person, np.array(found.position)
        )
        return (found.sure or same) and not self._in_other_seat(found)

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
        if self._is_known(found) and not self._must_say:
            return found
        if self._must_say and not await self._is_alone(found):
            raise Failure(Code.ABSENT, f"I cannot tell who of the people here is {self._person}")
        self._report(f"asking whether it is {self._person}")
        answer = await answer_to(body, "identifying", self._person, TIMES)
        self._report(f"looking for {self._person}")
        self._silent |= answer is None
        if answer != "":
            return None
        body.whereabouts.note_top(self._person, found.color)
        return found
