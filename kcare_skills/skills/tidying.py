"""clear and put_back: put things where they belong, and tell which were left."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.atom_text import say
from kcare_core.comms.messages import HOME, Atom
from kcare_core.comms.percepts import Detection, LabelRequest
from kcare_core.config.site import CLOSABLE, SHELVED
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_core.home import hazards
from kcare_skills.body.survey import FILM_M, PlaceSurvey, support
from kcare_skills.perception.bystanders import may_be_limb
from kcare_skills.skill import HALTS, TidySkill
from kcare_skills.skills.opening import CloseDrawer, OpenDrawer
from kcare_skills.skills.place import PlaceSkill

_CODES = (
    Code.BLOCKED,
    Code.UNREACHABLE,
    Code.PERCEPTION_UNAVAILABLE,
    Code.DROPPED,
    Code.LOW_BATTERY,
    Code.UNVERIFIED,
)
MAX_ALIKE = 12
_MOVED = (("robot_at", ANY), ("found", ANY), ("expected", ANY, ANY))


class _Tidy(TidySkill):
    """A skill that moves what it can, one thing after another.

    `done` gathers where each thing was put, and each `left` with its reason.
    """

    guesses = False
    """Whether it moves things that nobody has named, which have no home."""

    async def _tidy(self, place: str) -> PlaceSurvey:
        """Move the things that do not belong on a surface, and return a last survey of it."""
        tried, repeats = set[str](), MAX_ALIKE
        while True:
            survey = await self._without_limbs(await self._survey(place))
            due = [d for d in self._known(survey) if d.name not in tried]
            due = [d for d in due if self._destination(d.name, survey.under(d)) is not None]
            if not due:
                return survey
            for found in sorted(due, key=lambda each: -each.box.top):  # Stacks go from the top.
                tried.add(found.name)
                async with self._taken_as_named(found):
                    await self._move(found.name, survey.under(found))
                if self._is_guess(found) and found.name not in self._left() and repeats:
                    tried, repeats = tried - {found.name}, repeats - 1  # Another may have its name.

    async def _without_limbs(self, survey: PlaceSurvey) -> PlaceSurvey:
        """Take the guessed name from what may be someone's hand or arm."""
        guessed = {d.id: d for d in survey.detections if d.name and self._is_guess(d)}.values()
        limbs = {found.id for found in guessed if await may_be_limb(self.body, found)}
        return survey.unnamed([found for found in survey.detections if found.id in limbs])

    def _is_guess(self, found: Detection) -> bool:
        return self.guesses and found.name not in self.body.site.objects

    def _left(self) -> set[str]:
        return {atom[1] for atom in self.done if atom[0].startswith("left_")}

    @asynccontextmanager
    async def _taken_as_named(self, found: Detection) -> AsyncIterator[None]:
        """Let a guess pass as sure for one move. Whatever the thing is, it goes to one place."""

        async def answer(word: str) -> None:
            if not found.sure:
                await self.body.bus.call(ports.LABEL, LabelRequest(found.id, found.name, word))

        await answer("yes")
        try:
            yield
        finally:
            await answer("withdrawn")

    def _destination(self, name: str, source: str) -> str | None:
        """Return where a thing is to go: a place, "" if there is none, or None if it may stay."""
        home = self._home(name)
        return home if home not in ("", source) else None

    def _home(self, name: str) -> str:
        site = self.body.site
        home = site.item(name).at or self.body.first_found.get(name, "")
        return home if site.kind(home) in SHELVED else ""

    async def _survey(self, place: str) -> PlaceSurvey:
        body = self.body
        await self._check_charge()
        self.report(f"looking at {place}")
        await body.go_to(place)
        plain = [name for name, item in body.site.objects.items() if not item.appearance]
        return await body.vision.survey(
            place, *dict.fromkeys([*plain, *body.first_found]), guess=self.guesses
        )

    def _known(self, survey: PlaceSurvey) -> list[Detection]:
        names = dict.fromkeys(each.name for each in survey.detections if each.name)
        named = (found for found in map(survey.find, names) if found)
        likely = (d for d in named if d.sure or self._is_guess(d))
        return [
            *{each.id: each for each in sorted(likely, key=lambda d: (d.sure, d.score))}.values()
        ]

    async def _move(self, name: str, source: str) -> None:
        body, destination = self.body, self._destination(name, source)
        if reason := self._needs_person(name) or "homeless" * (not destination):
            self.done += ((f"left_{reason}", name),)
            return
        assert destination
        await self._check_charge()
        try:
            if body.site.kind(destination) in CLOSABLE:
                self.done += await self.use(OpenDrawer, place=destination)
            self.done += await self.use(
                PlaceSkill, object=name, source=source, destination=destination
            )
        except Failure as failure:
            if failure.code in (*HALTS, Code.DROPPED):
                raise
            self.report(f"leaving the {name}: {failure.message}")
            if await body.sense_load():
                await self.use(PlaceSkill, destination=source)
            elif failure.code is Code.UNVERIFIED:  # It was let go, and may have fallen.
                raise
            self.done += (("left_failed", name),)
        if ("open", destination) in self.done:
            await self._close(destination)

    async def _close(self, place: str) -> None:
        try:
            await self.use(CloseDrawer, place=place)
        except Failure as failure:
            code = failure.code if failure.code in HALTS else Code.UNVERIFIED
            raise Failure(code, f"the {place} is still open: {failure.message}") from None
        self.done = tuple(a for a in self.done if a not in (("open", place), ("ajar", place)))

    async def _check_charge(self) -> None:
        """Raise Failure at the battery's reserve, as nobody knew how long this would take."""
        monitor, battery = self.body.battery_monitor, self.body.robot.battery
        if monitor and battery and await monitor.share() <= battery.reserve:
            raise Failure(Code.LOW_BATTERY, "the battery is too low to go on tidying")

    def _needs_person(self, name: str) -> str:
        """Return a reason if the thing is one that is moved only when it is asked for by name."""
        body, site = self.body, self.body.site
        risky = (
            hazards.is_restricted(site, name),
            hazards.is_flimsy(site, name),
            hazards.is_lifeline(site, name),
            hazards.is_corded(site, name),
            body.hazards.kept_from_people(name),
            body.hazards.of(name) == "hot",
        )
        return "care" * any(risky)

    def _conclude(self, goal: Atom) -> tuple[Atom, ...]:
        self.answer = ", ".join(map(say, self.done)) or "there was nothing to move"
        return *self.done, goal

    def _check_gone(self, survey: PlaceSurvey) -> None:
        """Raise Failure if a thing that was put elsewhere is still seen here."""
        places = {atom[1]: atom[2] for atom in self.done if atom[0] in ("on", "in")}
        for found in self._known(survey):
            here = survey.under(found)
            if places.get(found.name, here) != here and found.name not in self._left():
                raise Failure(Code.UNVERIFIED, f"I still see the {found.name} on the {here}")


class Clear(_Tidy):
    """The `clear` skill, which takes from a surface all that it can."""

    declaration = SkillDeclaration(
        name="clear",
        summary="Put the things of a surface where they belong, or else on the kitchen counter.",
        syntax="place",
        parameters=(Parameter(name="place", kinds=("surface",), description="What to clear."),),
        operators=(
            Operator(
                variables={"place": ("surface",)},
                inputs="{place}",
                requires=(("hand_empty",),),
                adds=(("cleared", "place"),),
                deletes=_MOVED,
            ),
        ),
        resources=("base", "arm", "head", "gripper"),
        codes=_CODES,
        timeout_s=2700,
    )
    guesses = True

    async def act(self) -> None:
        self._last = await self._tidy(self.inputs["place"])

    def _destination(self, name: str, source: str) -> str | None:
        site, cleared = self.body.site, self.inputs["place"]
        counters = (n for n in site.places if hazards.is_counter(site, n))
        places = filter(None, (self._home(name), *counters))
        return next((place for place in places if cleared not in (place, site.ground(place))), "")

    async def verify(self) -> tuple[Atom, ...]:
        site, survey, place = self.body.site, self._last, self.inputs["place"]
        self._check_gone(survey)
        known = {found.id for found in self._known(survey)}
        others = (d for d in survey.detections if d.id not in known and d.size[2] > FILM_M)
        supports = filter(None, (support(site, found) for found in others))
        if any(place in (under, site.ground(under)) for under in supports):
            self.done += (("left_unknown", place),)
        return self._conclude(("cleared", place))


class PutBack(_Tidy):
    """The `put_back` skill, which goes round the home and returns things to their places."""

    declaration = SkillDeclaration(
        name="put_back",
        summary="Look at every surface, and return what belongs elsewhere.",
        operators=(
            Operator(
                variables={},
                inputs="",
                requires=(("hand_empty",),),
                adds=(("tidied", HOME),),
                deletes=_MOVED,
            ),
        ),
        resources=("base", "arm", "head", "gripper"),
        codes=_CODES,
        timeout_s=2700,
    )

    async def act(self) -> None:
        body, site = self.body, self.body.site
        places = [n for n in site.places if site.kind(n) == "surface" and site.ground(n) == n]
        left = [name for name in places if not site.private_room(site.box(name).pose)]
        self._last = list[PlaceSurvey]()
        while left:
            here = body.world.pose()
            left.remove(place := min(left, key=lambda name: site.box(name).pose.distance(here)))
            try:
                self._last.append(await self._tidy(place))
            except Failure as failure:
                if failure.code not in (Code.BLOCKED, Code.UNREACHABLE) or body.payload.load:
                    raise
                self.done += (("left_unseen", place),)

    async def verify(self) -> tuple[Atom, ...]:
        if not self._last:
            raise Failure(Code.BLOCKED, "I could not get to any surface")
        for survey in self._last:
            self._check_gone(survey)
        return self._conclude(("tidied", HOME))


SKILLS = (Clear, PutBack)
