"""place: put the load on a surface or in a bin, or hand it over."""

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.config.site import CLOSABLE, SHELVED, Kind
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_core.geometry import Array, Box, apply
from kcare_core.model.load import Load
from kcare_skills.body.handles import require_open
from kcare_skills.body.survey import MISPLACED_M, Survey
from kcare_skills.motion.targets import Reach, Target
from kcare_skills.skill import HALTS, TidySkill
from kcare_skills.skills import hand_over
from kcare_skills.skills.fetching import holding

_EFFECTS: dict[Kind, str] = {
    "surface": "on",
    "drawer": "in",
    "cabinet": "in",
    "bin": "in",
    "person": "delivered",
}

_DECLARATION = SkillDeclaration(
    name="place",
    summary="Put the held object on a surface or in something open, or hand it to a person.",
    syntax="[object[@source]>>]destination",
    parameters=(
        Parameter(
            name="object",
            kinds=("object",),
            description="It is fetched first, unless the gripper holds it.",
            required=False,
        ),
        Parameter(name="source", kinds=SHELVED, description="Where it is.", required=False),
        Parameter(name="destination", kinds=tuple(_EFFECTS), description="Where it goes."),
    ),
    operators=tuple(
        Operator(
            variables={"object": ("object",), "destination": (kind,)},
            inputs="{destination}",
            requires=(
                ("holding", "object"),
                ("robot_at", "destination"),
                *[("ajar", "destination")] * (kind in CLOSABLE),
            ),
            adds=(
                (predicate, "object", "destination"),
                ("expected", "object", "destination"),
                ("hand_empty",),
            ),
            deletes=(("holding", "object"), ("found", ANY)),
        )
        for kind, predicate in _EFFECTS.items()
    ),
    resources=("base", "arm", "head", "gripper"),
    codes=(
        Code.ABSENT,
        Code.PERCEPTION_UNAVAILABLE,
        Code.UNREACHABLE,
        Code.BLOCKED,
        Code.DROPPED,
        Code.NOT_TAKEN,
        Code.GRASP_FAILED,
        Code.PRECONDITION,
        Code.UNVERIFIED,
    ),
    timeout_s=900,
)

ABOVE_M = 0.07
"""The load comes straight down from this height."""
RELEASE_M = 0.0035
"""How far above a surface the load is let go. Its underside is known to about as much."""
INTO_BIN_M, BIN_WALL_M = 0.1, 0.02
STAYED_M, RIM_ROOM_M, SEEN_ABOVE_M = 0.03, 0.015, 0.003


class Place(TidySkill):
    declaration = _DECLARATION
    _load: Load
    _released: Box
    _point: Array | None = None
    """Where on a surface it must go, if not anywhere."""

    async def act(self) -> None:
        destination = self.inputs["destination"]
        self._load = await holding(
            self, self.inputs.get("object", ""), self.inputs.get("source", "")
        )
        await self._put(destination, await self._way_across() or await self._way_from_afar())

    async def _way_across(self) -> Reach | None:
        """From where a pick left the arm, if the load can go straight to a surface beside it."""
        body, place, before = self.body, self.inputs["destination"], self.body.arm.around
        if body.arm.folded or body.site.kind(place) != "surface" or not body.eyes.remembers(place):
            return None
        self.report(f"looking at {place}")
        box = body.site.box(place)
        survey = await body.glance(place, np.array([*box.pose[:2], box.top]))
        body.arm.avoid([*body.fixtures(seen=place), *survey.clutter()])
        if not (reach := await body.arm.plan(self._spots(survey))):
            body.arm.around = before
        return reach

    async def _way_from_afar(self) -> Reach:
        body, destination = self.body, self.inputs["destination"]
        await body.go_to(destination)
        self.report(f"looking at {destination}")
        if (kind := body.site.kind(destination)) in CLOSABLE:
            await require_open(body, destination)
        aim = {"bin": self._inside_bin, "person": self._within_reach}.get(kind, self._free_spots)
        return await body.reach_for(destination, aim)

    async def _put(self, destination: str, reach: Reach) -> None:
        body, load = self.body, self._load
        self.report(f"taking the {load.name} to {destination}")
        if destination not in body.site.people:
            await body.arm.follow(reach.legs)
            body.check_load()
            await body.arm.slide_in(reach.goal)
        else:
            own = await hand_over.offer(body, reach)
            self.report(f"waiting for {destination} to take the {load.name}")
            if not await hand_over.taken(body, load, own):
                await body.arm.slide_out(reach)
                untaken = f"{destination} did not take the {load.name}"
                raise Failure(Code.NOT_TAKEN, f"{untaken}, {await self._put_back()}")
        self._released = body.arm.load_box()
        self.report(f"letting go of the {load.name}")
        # A finger may be inside a cup, or between two parts of a thing, and must not push it.
        wider = body.gripper.width + 2 * RIM_ROOM_M
        await body.gripper.open(min(wider, load.opening) if load.across > wider else None)
        body.arm.let_go()
        await body.arm.slide_out(reach)

    async def verify(self) -> tuple[Atom, ...]:
        """The gripper is open and away, and the wrist camera sees the object where it was put."""
        body, name, destination = self.body, self._load.name, self.inputs["destination"]
        kind = body.site.kind(destination)
        if await (
            body.eyes.binned("wrist", destination, name) if kind == "bin" else self._stayed()
        ):
            self.report("bringing the arm in")
            return ((_EFFECTS[kind], name, destination),)
        raise Failure(
            Code.UNVERIFIED, f"I let go of the {name}, but do not see it at {destination}"
        )

    async def _stayed(self) -> bool:
        """Whether the object is where it was let go. With nothing under it, it has fallen."""
        eyes, name = self.body.eyes, self._load.name
        around = self._released.grown(STAYED_M, STAYED_M, -SEEN_ABOVE_M)
        for found in (await eyes.within("wrist", around, [name])).detections:
            eyes.last_seen[name] = np.array(found.position)
            return True
        return False

    async def _put_back(self) -> str:
        """What became of the load."""
        site, name = self.body.site, self._load.name
        homes = (self.body.picked_from.get(name), site.item(name).at, *site.places)
        home = next((place for place in homes if place and site.kind(place) == "surface"), None)
        if not home:
            return "and I still hold it"
        try:
            await self.use(Place, destination=home)
        except Failure as failure:
            if failure.code in HALTS:
                raise
            return f"and I could not put it back on the {home}: {failure.message}"
        return f"so I put it back on the {home}"

    def _spots(self, survey: Survey) -> list[Target]:
        spots = survey.free_spots(self._load.radius, self.body.world.pose(), self._point)
        return [
            self.body.arm.lowering(spot + np.array([0, 0, RELEASE_M]), ABOVE_M) for spot in spots
        ]

    async def _free_spots(self) -> list[Target]:
        body, place = self.body, self.inputs["destination"]
        survey = await body.eyes.survey(place)
        body.arm.avoid([*body.fixtures(seen=place), *survey.clutter()])
        if not (targets := self._spots(survey)):
            raise Failure(Code.BLOCKED, f"I see no free spot for the {self._load.name} on {place}")
        return targets

    async def _inside_bin(self) -> list[Target]:
        """A little below the rim if the gripper fits, or else just above it."""
        body, place = self.body, self.inputs["destination"]
        box = body.site.box(place)
        sides = [side.grown(MISPLACED_M) for side in box.sides(BIN_WALL_M)]
        body.arm.avoid([*body.fixtures(but=place), *sides])
        depth = min(INTO_BIN_M, (box.top - box.bottom) / 3)
        rim = apply(box.pose.matrix(), (0, 0, box.top))
        lowered = body.arm.lowering(rim - np.array([0, 0, depth]), ABOVE_M + depth)
        return [lowered, body.arm.lowering(rim + np.array([0, 0, 3 * RELEASE_M]), ABOVE_M)]

    async def _within_reach(self) -> list[Target]:
        body, name = self.body, self.inputs["destination"]
        person = await body.eyes.person(name)
        body.arm.avoid([*body.fixtures(but=name), *person.boxes(), person.head_room()])
        offers = apply(person.seat.matrix(), hand_over.OFFERS)
        targets = [body.arm.lowering(offer, ABOVE_M) for offer in offers]
        return [*hand_over.crosswise(targets, self._load, person.seat), *targets]
