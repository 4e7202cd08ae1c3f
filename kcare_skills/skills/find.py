"""find: look for an object, place by place."""

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.comms.percepts import MIN_QUESTION_SCORE, Detection
from kcare_core.config.site import CLOSABLE, FLOOR, SHELVED
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_core.home.hazards import is_restricted
from kcare_core.text.names import choices
from kcare_skills.body.search_progress import SearchProgress
from kcare_skills.body.survey import PlaceSurvey
from kcare_skills.perception.asking_back import ask_back
from kcare_skills.perception.floor_search import FloorSearch
from kcare_skills.perception.handles import require_open
from kcare_skills.perception.hindrances import Hindered, hindrance, with_hindrance
from kcare_skills.perception.identification import InDoubt
from kcare_skills.perception.medicine_labels import identify
from kcare_skills.perception.search_order import likeliest
from kcare_skills.skill import TidySkill

WORTH_ASKING, MANY_PLACES = (0.3, 0.1), 3
"""The score above which the person is asked at once: with few places left to search, and many."""
HIDING_M = 0.05
"""A thing that is this tall may hide another."""

_DECLARATION = SkillDeclaration(
    name="find",
    summary="Scan for an object with the head, and try other places if it is not there.",
    syntax="object[@place]",
    parameters=(
        Parameter(name="object", kinds=("object",), description="What to look for."),
        Parameter(
            name="place",
            kinds=(*SHELVED, "floor", "bin", "person"),
            description="The only place to look. Without it: here first, then everywhere.",
            required=False,
        ),
    ),
    operators=(
        Operator(
            variables={"object": ("object",), "place": ("surface",)},
            inputs="{object}",
            requires=(("robot_at", "place"), ("expected", "object", "place")),
            adds=(("found", "object"), ("on", "object", "place")),
        ),
        Operator(
            variables={"object": ("object",), "place": CLOSABLE},
            inputs="{object}@{place}",
            requires=(("robot_at", "place"), ("expected", "object", "place"), ("ajar", "place")),
            adds=(("found", "object"), ("in", "object", "place")),
        ),
        Operator(
            variables={"object": ("object",), "place": ("bin",)},
            inputs="{object}@{place}",
            requires=(("robot_at", "place"), ("expected", "object", "place")),
            adds=(("in", "object", "place"),),
        ),
        Operator(
            variables={"object": ("object",), "place": ("person",)},
            inputs="{object}@{place}",
            requires=(("robot_at", "place"), ("expected", "object", "place")),
            adds=(("delivered", "object", "place"),),
        ),
        Operator(
            variables={"object": ("object",), "place": ("floor",)},
            inputs="{object}@{place}",
            requires=(("expected", "object", "place"),),
            adds=(("found", "object"), ("on", "object", "place")),
            deletes=(("robot_at", ANY), ("found", ANY)),
        ),
        Operator(
            variables={"object": ("object",)},
            inputs="{object}",
            requires=(("unlocated", "object"),),
            adds=(("found", "object"),),
            deletes=(("robot_at", ANY), ("found", ANY)),
            cost=3,
        ),
    ),
    resources=("base", "arm", "head"),
    codes=(Code.ABSENT, Code.PERCEPTION_UNAVAILABLE, Code.BLOCKED, Code.REFUSED, Code.CLARIFY),
    timeout_s=900,
)


class Find(TidySkill):
    """The `find` skill, which searches one place after another for an object."""

    declaration = _DECLARATION
    _seen: tuple[Atom, ...] = ()

    async def act(self) -> None:
        body, name, only = self.body, self.inputs["object"], self.inputs.get("place", "")
        self._started_at, self._sent_to = body.stances.near(body.world.pose()), body.sent_to
        earlier = SearchProgress() if only and body.site.kind(only) != "floor" else body.search
        body.search = search = earlier.resumed(name, body.bus.now(), self._sent_to)
        self._doubts: list[Detection] = []
        self._barred: dict[str, Failure] = {}
        self._hindered: list[str] = []
        self._first = not search.empty
        await body.arm.fold()  # It may have been stopped where it hides things, or beside the head.
        try:
            if not only and (table := await ask_back(body, name)):
                await self._search([table], thorough=True)
            places = [p for p in self._places() if p not in (*search.empty, *search.deferred)]
            for each in (places, search.deferred, self._hindered):
                if not self._seen:
                    await self._search(each, thorough=each is not places)
            if not self._seen and body.site.kind(floor := only or FLOOR) == "floor":
                await self._search_floor(floor, asked_for=bool(only))
        except Failure as failure:
            search.interrupt(body.bus.now(), asked=isinstance(failure, InDoubt | Hindered))
            raise
        if not self._seen:
            raise self._absence()

    async def _search(self, places: list[str], thorough: bool) -> None:
        """Look at places until the object is seen, and else ask about the likeliest match.

        Unless it is `thorough`, a faint likeness gets no closer look yet.
        """
        name, search = self.inputs["object"], self.body.search
        again = list[str]()
        while places:
            places.remove(place := await self._next(places))
            places += again
            last = thorough or not (places or search.deferred)
            waiting = search.deferred or self._doubts or (places and places is not self._hindered)
            first_try = place not in self._barred
            arrived = await self._arrive(place, last_try=not waiting)
            # On the way there, the robot has seen what bars it, and may now find a way round.
            again = [place] * (first_try and not arrived and bool(places))
            if not arrived:
                if waiting and not again and hindrance(self.body):
                    self._hindered.append(place)
                continue
            expected, self._first = self._first and self._was_sent_to(place), False
            self._seen, doubt = await self._look(name, place, last or expected)
            if expected and not (self._seen or doubt) and await self._step_aside(place):
                self._seen, doubt = await self._look(name, place, True)
            if self._seen:
                return
            if doubt and (expected or doubt.score > WORTH_ASKING[len(places) >= MANY_PLACES]):
                raise InDoubt(doubt)
            if doubt and doubt.score >= MIN_QUESTION_SCORE:
                self._doubts.append(doubt)
            else:
                (search.deferred if doubt and not last else search.empty).append(place)
        if self._doubts:
            raise InDoubt(max(self._doubts, key=lambda found: found.score))

    async def _search_floor(self, place: str, asked_for: bool) -> None:
        body, name = self.body, self.inputs["object"]
        self.report(f"looking for the {name} on the {place}")
        async for survey in FloorSearch(body, place, name, asked_for, self.report).surveys():
            if (best := survey.find(name)) and best.score >= MIN_QUESTION_SCORE:
                body.found_at[name] = place
                self._seen, doubt = await self._identified(survey, name)
                if doubt:
                    raise InDoubt(doubt)
                if self._seen:
                    return
        body.search.empty.append(place)

    async def _arrive(self, place: str, last_try: bool) -> bool:
        """Drive to a place, and say whether that could be done. Raises Hindered on a last try."""
        body = self.body
        self.report(f"looking for the {self.inputs['object']} at {place}")
        try:
            await body.go_to(place)
            self._barred.pop(place, None)
        except Failure as failure:
            if failure.code not in (Code.BLOCKED, Code.UNREACHABLE):
                raise
            self.report(f"leaving out {place}: {failure.message}")
            self._barred[place] = failure
            shown = last_try and await with_hindrance(body, self._absence())
            if isinstance(shown, Hindered):
                raise shown from None
        return place not in self._barred

    def _absence(self) -> Failure:
        if self._barred and not self.body.search.empty:
            return next(iter(self._barred.values()))
        unseen = f"; I could not get to {choices(self._barred)}" if self._barred else ""
        absent = f"I did not find the {self.inputs['object']} at {choices(self.body.search.empty)}"
        return Failure(Code.ABSENT, absent + unseen)

    async def verify(self) -> tuple[Atom, ...]:
        """Return what `act` saw. The sighting itself is the evidence."""
        return self._seen

    def _places(self) -> list[str]:
        site = self.body.site
        if "place" in self.inputs:
            return [self.inputs["place"]] * (site.kind(self.inputs["place"]) != "floor")
        # Looking at a table covers the tray on it.
        surfaces = [
            n for n, p in site.places.items() if site.kind(n) == "surface" and not p.rests_on
        ]
        usual, here = site.item(self.inputs["object"]).at, self.body.world.pose()
        allowed = ("", site.private_room(here), usual and site.private_room(site.box(usual).pose))
        return [name for name in surfaces if site.private_room(site.box(name).pose) in allowed]

    async def _next(self, places: list[str]) -> str:
        """Return the next place to search: here, the object's usual place, or the likeliest."""
        body, name, pose = self.body, self.inputs["object"], self.body.world.pose()
        site, usual = body.site, body.site.item(name).at
        serving = body.sent_to in site.people and name not in site.objects
        here = [] if serving else body.stances.near(pose)
        if len(places) == 1:
            return places[0]
        if body.sent_to in {*places} & {*here}:
            return body.sent_to
        first = [p for p in places if p in here] or [
            p for p in places if usual and p == site.ground(usual)
        ]
        if len(first) == 1:
            return first[0]
        recalled = await body.client.recall(name)
        ago_s = {place: body.bus.now() - stamp for place, stamp in body.vision.searched.items()}
        return likeliest(site, name, first or places, pose, recalled, ago_s)

    def _was_sent_to(self, place: str) -> bool:
        """Return whether the robot was sent here for the object.

        If so, a question is better than a search elsewhere. It may instead have been sent to
        another level of a shelf, or to a person who sits beside the place.
        """
        site, sent_to = self.body.site, self._sent_to
        sent = "place" in self.inputs or place == sent_to
        sent |= not (sent_to in site.people or place in self.body.stances.shelves)
        return sent and place in self._started_at

    async def _step_aside(self, place: str) -> bool:
        """Move the base to see behind what stands on a surface. Return whether it moved."""
        body = self.body
        if body.site.kind(place) != "surface" or body.vision.tallest < HIDING_M:
            return False
        if not (stances := body.stances.aside(place, body.world.pose())):
            return False
        self.report(f"looking behind the things at {place}")
        return await body.try_drive(stances[:1])

    async def _look(
        self, name: str, place: str, closely: bool
    ) -> tuple[tuple[Atom, ...], Detection | None]:
        """Look at one place. Return the facts seen for sure, or else a doubtful detection."""
        body, kind = self.body, self.body.site.kind(place)
        if kind == "person":
            if await body.vision.has(place, name):
                return (("delivered", name, place),), None
            body.handed_to.pop(name, None)
            return (), None
        if kind == "bin":
            return (("in", name, place),) if await body.vision.binned(
                "head", place, name
            ) else (), None
        if kind in CLOSABLE:
            await require_open(body, place)
        # A name with no description goes to the likeliest thing, so all must be seen.
        early = bool(body.site.item(name).appearance) and not is_restricted(body.site, name)
        survey = await body.vision.survey(place, name, early=early)
        if body.vision.notice:
            self.report(f"looking for the {name} at {place}; {body.vision.notice}")
        weak = (best := survey.find(name)) and best.score < MIN_QUESTION_SCORE
        return await self._identified(survey, name, closely or not weak)

    async def _identified(
        self, survey: PlaceSurvey, name: str, closely: bool = True
    ) -> tuple[tuple[Atom, ...], Detection | None]:
        body, place = self.body, survey.place
        if closely or is_restricted(body.site, name):
            survey = await identify(body, survey, name, self.report)
        if not ((found := survey.find(name)) and found.sure):
            return (), found
        body.found_at[name] = place
        foot, word = survey.foot(found), "in" if body.site.kind(place) in CLOSABLE else "on"
        if foot and foot.name:
            return (
                ("found", name),
                (word, foot.name, survey.under(found)),
                ("on", name, foot.name),
            ), None
        return (("found", name), (word, name, survey.under(found))), None
