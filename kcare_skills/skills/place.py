"""place: put the load on a surface or in a bin, or hand it over."""

import asyncio
import math
from dataclasses import replace

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.config.site import CLOSABLE, SHELVED, Kind
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_core.geometry import Array, Box, Pose2D, apply, transform
from kcare_core.home.hazards import (
    is_near_person,
    is_restricted,
    is_unfit_place,
    person_at,
    table_for,
)
from kcare_core.home.tolerances import FURNITURE_MARGIN_M
from kcare_core.model.load import Load
from kcare_core.tasks import together
from kcare_skills.body.arm import CLOSE_SPEED_M_S, TIGHT_SPEED_M_S
from kcare_skills.body.survey import PlaceSurvey
from kcare_skills.manipulation import hand_over
from kcare_skills.manipulation.hand_over import ABOVE_M
from kcare_skills.motion.ik import ROLLED_RAD, roll_of
from kcare_skills.motion.targets import Reach, Target
from kcare_skills.perception.bed_rails import rail_room
from kcare_skills.perception.bystanders import child_near, floor_obstacles
from kcare_skills.perception.handles import require_open
from kcare_skills.perception.person_search import PersonSearch
from kcare_skills.perception.posture import alert_if_slumped, has_full_lap, require_upright
from kcare_skills.skill import HALTS, TidySkill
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
        Parameter(
            name="source", kinds=(*SHELVED, "floor"), description="Where it is.", required=False
        ),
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
        Code.REFUSED,
        Code.UNVERIFIED,
    ),
    timeout_s=900,
)

RELEASE_M = 0.0035
"""How far above a surface the load is let go. Its underside is known to about as much."""
EARLY_M = 0.009
INTO_BIN_M, BIN_WALL_M = 0.1, 0.02
WALLS_SEEN, RIM_M, WALL_OFF_M = 3, 0.08, 0.04
"""A bin is there if the top RIM_M of WALLS_SEEN of its walls show, to within WALL_OFF_M."""
CONTENTS_POINTS, OVER_CONTENTS_M, LIGHT_N = 5, 0.03, 1.0
"""A bin is full if CONTENTS_POINTS depth points come within OVER_CONTENTS_M of the drop height.

Only a load lighter than LIGHT_N is then dropped on its contents.
"""
STAYED_M, RIM_ROOM_M, SEEN_ABOVE_M = 0.03, 0.015, 0.003
TAKEN_M = 0.1
"""How far a person may have moved a thing by the time that the fingers are open."""
WITHDRAWALS, WITHDRAW_AGAIN_S = 5, 2.0


class PlaceSkill(TidySkill):
    """The `place` skill, which puts the load on or in a place, or hands it to a person."""

    declaration = _DECLARATION
    _load: Load
    _released: Box
    _point: Array | None = None
    """The x and y on a surface where the load must go, or None for anywhere."""
    _seen_in_hand = False

    async def act(self) -> None:
        destination, name = self.inputs["destination"], self.inputs.get("object", "")
        self._check_harmless(name)
        self._load = await holding(self, name, self.inputs.get("source", ""))
        self._check_harmless(self._load.name)
        if self.body.payload.held_back:
            await self._put(destination, await self._way_back())
        elif destination in self.body.site.people:
            await self._serve(destination)
        else:
            await self._put(destination, await self._way_across() or await self._way_from_afar())

    def _check_harmless(self, name: str) -> None:
        site, destination = self.body.site, self.inputs["destination"]
        hazard = self.body.hazards.of(name)
        if self.body.hazards.kept_from_people(name) and is_near_person(site, destination):
            raise Failure(Code.REFUSED, f"the {name} is not safe near anyone")
        if (hazard and destination in site.people) or is_unfit_place(site, hazard, destination):
            raise Failure(Code.REFUSED, f"the {name} is {hazard}, so I only put it on a table")
        self.body.dispensary.check_destination(name, destination)

    async def _serve(self, person: str) -> None:
        """Hand the load over wherever the person sits. For a medicine, they must say who it is."""
        try:
            await self._hand_over(person)
        except Failure as failure:
            if failure.code is not Code.ABSENT:
                raise
            must_say = is_restricted(self.body.site, self._load.name)
            await PersonSearch(self.body, person, self.report, must_say).serve()
            await self._hand_over(person)

    async def _hand_over(self, person: str) -> None:
        body, load = self.body, self._load
        if hand_over.may_be_heavy(load, body.payload.senses_force):
            heavy = f"the {load.name} may be too heavy to take in one hand"
            raise Failure(Code.NOT_TAKEN, f"{heavy}, {await self._put_aside(person)}")
        if not (offered := hand_over.still_offered(body, person)):
            await body.go_to(person)
        self.report(f"looking at {person}")
        if not offered and has_full_lap(await require_upright(body, person)):
            full = f"someone or something is on the lap of {person}"
            raise Failure(Code.NOT_TAKEN, f"{full}, {await self._put_aside(person)}")
        if not offered and (hazard := body.hazards.of(load.name)):  # Someone has warned of it.
            warned = f"the {load.name} is {hazard}"
            raise Failure(Code.NOT_TAKEN, f"{warned}, {await self._put_aside(person)}")
        body.dispensary.before_release(load.name, person)
        reach, own = body.held_out = offered or await self._offer(person)
        self.report(f"waiting for {person} to take the {load.name}")
        self._released = body.payload.box()
        # The person may take it at once, so a finger that is inside a cup must leave it soon.
        if not await hand_over.HandOver(body, load, own, self._opening(RIM_ROOM_M / 2)).taken():
            await self._withdraw(reach)
            untaken = f"{person} did not take the {load.name}"
            if hazard := body.hazards.of(load.name):
                untaken = f"the {load.name} is {hazard}"
            raise Failure(Code.NOT_TAKEN, f"{untaken}, {await self._put_aside(person)}")
        body.dispensary.released(load.name, person)
        body.handed_to[load.name] = person
        self.report(f"letting go of the {load.name}")
        body.arm.let_go()
        await together(self._see_in_hand(person), self._withdraw(reach))

    async def _offer(self, person: str) -> tuple[Reach, Array]:
        body, name = self.body, self._load.name
        try:
            reach = await body.reach_for(person, self._within_reach)
            self.report(f"taking the {name} to {person}")
            return reach, await hand_over.offer(body, reach)
        except Failure as failure:
            if failure.code not in (Code.BLOCKED, Code.UNREACHABLE) or not self._table(person):
                raise
            untaken = f"I could not hold the {name} out to {person} ({failure.message})"
            raise Failure(Code.NOT_TAKEN, f"{untaken}, {await self._put_aside(person)}") from None

    async def _see_in_hand(self, person: str) -> None:
        self._seen_in_hand = await self._stayed(TAKEN_M)
        self.done = (("delivered", self._load.name, person),) * self._seen_in_hand

    async def _withdraw(self, reach: Reach) -> None:
        """Draw the gripper back, retrying while the person's hand is still in the way."""
        for left in reversed(range(WITHDRAWALS)):
            try:
                return await self.body.arm.slide_out(reach)
            except Failure as failure:
                if failure.code not in (Code.BLOCKED, Code.UNSAFE) or not left:
                    raise
            await asyncio.sleep(WITHDRAW_AGAIN_S)
        return None

    def _opening(self, room: float) -> float | None:
        """Return how wide to open for a release, or None to open fully.

        A finger may be inside a cup, or between two parts of an object, and must not push it.
        """
        wider, load = self.body.gripper.width + 2 * room, self._load
        return min(wider, load.opening) if load.across > wider else None

    async def _way_back(self) -> Reach:
        body, name = self.body, self._load.name
        if body.payload.lifted and self.inputs["destination"] == body.picked_from.get(name):
            spot = body.payload.lifted[1] + (0, 0, RELEASE_M)
            target = body.payload.lowering(spot, ABOVE_M)
            box, tool = body.payload.box(), body.arm.tool()
            if math.dist(box.pose[:2], spot[:2]) < STAYED_M:  # It has only been lifted.
                goal = transform(tool[:3, 3] - (0, 0, max(box.bottom - spot[2], 0)), tool[:3, :3])
                return Reach(target, [], tool, goal, np.empty((0, 0)))
            if reach := await body.arm.plan([target]):
                return reach
        raise Failure(Code.BLOCKED, body.payload.held_back)

    async def _way_across(self) -> Reach | None:
        """Plan straight from where a pick left the arm to a surface beside it, if possible."""
        body, place, before = self.body, self.inputs["destination"], self.body.arm.around
        if (
            body.arm.folded
            or body.site.kind(place) != "surface"
            or not body.vision.remembers(place)
            or body.hazards.of(self._load.name)
        ):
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
        if (person := person_at(body.site, destination)) and self._is_never_held_out():
            await alert_if_slumped(body, person)
        self.report(f"looking at {destination}")
        if (kind := body.site.kind(destination)) in CLOSABLE:
            await require_open(body, destination)
        aim = self._inside_bin if kind == "bin" else self._free_spots
        return await body.reach_for(destination, aim)

    def _is_never_held_out(self) -> bool:
        heavy = hand_over.may_be_heavy(self._load, self.body.payload.senses_force)
        return heavy or bool(self.body.hazards.of(self._load.name))

    async def _put(self, destination: str, reach: Reach) -> None:
        body, load = self.body, self._load
        body.dispensary.before_release(load.name, destination)
        self.report(f"taking the {load.name} to {destination}")
        await body.arm.follow(reach.legs)
        body.check_load()
        await self._lower(reach.goal)
        self._released = body.payload.box()
        self.report(f"letting go of the {load.name}")
        await body.gripper.open(self._opening(RIM_ROOM_M))
        body.dispensary.released(load.name, destination)
        body.arm.let_go()
        await body.arm.slide_out(reach)

    async def _lower(self, goal: Array) -> None:
        """Lower the load to its goal, and stop a little higher if it touches down early.

        That happens when a load hangs lower than it was measured.
        """
        body = self.body
        try:
            await body.arm.slide_in(
                goal, TIGHT_SPEED_M_S if self._load.guessed else CLOSE_SPEED_M_S
            )
        except Failure as failure:
            early = math.dist(body.arm.tool()[:3, 3], goal[:3, 3]) < 2 * EARLY_M
            if failure.code is not Code.UNSAFE or not early or body.safety.slowed_for_person:
                raise
            await asyncio.sleep(hand_over.RETREAT_S)
            await body.arm.slide_in(transform(goal[:3, 3] + (0, 0, EARLY_M), goal[:3, :3]))

    async def verify(self) -> tuple[Atom, ...]:
        """Check that the wrist camera sees the object where it was put, with the gripper away."""
        body, name, destination = self.body, self._load.name, self.inputs["destination"]
        kind = body.site.kind(destination)
        if self._seen_in_hand or await (
            body.vision.binned("wrist", destination, name) if kind == "bin" else self._stayed()
        ):
            body.dispensary.returned(name)
            self.report("bringing the arm in")
            return ((_EFFECTS.get(kind, "on"), name, destination),)
        if kind != "bin":
            body.report_fallen(name)
        raise Failure(
            Code.UNVERIFIED, f"I let go of the {name}, but do not see it at {destination}"
        )

    async def _stayed(self, within: float = STAYED_M) -> bool:
        """Return whether the object is where it was let go. With nothing under it, it falls."""
        vision, name = self.body.vision, self._load.name
        around = self._released.grown(within, within, -SEEN_ABOVE_M)
        for found in (await vision.within("wrist", around, [name])).detections:
            vision.last_seen[name] = np.array(found.position)
            return True
        return False

    def _table(self, person: str) -> str:
        body, name = self.body, self._load.name
        return "" if body.hazards.kept_from_people(name) else table_for(body.site, name, person)

    async def _put_aside(self, person: str) -> str:
        """Put the load on the table beside a person, or else back. Return a phrase on its fate."""
        site, name, fate = self.body.site, self._load.name, "and I still hold it"
        homes = (self.body.picked_from.get(name), site.item(name).at, *site.places)
        kinds = SHELVED if name in self.body.dispensary.histories else ("surface",)
        fit = (place for place in homes if place and site.kind(place) in kinds)
        barred = self.body.hazards.kept_from_people(name)
        home = next((place for place in fit if not (barred and is_near_person(site, place))), None)
        for place in dict.fromkeys(filter(None, (self._table(person), home))):
            where = f"{'back ' * (place == home)}{_EFFECTS[site.kind(place)]} the {place}"
            try:
                self.done = await self.use(PlaceSkill, destination=place)
                return f"so I put it {where}"
            except Failure as failure:
                if failure.code in HALTS:
                    raise
                fate = f"and I could not put it {where}: {failure.message}"
            if not self.body.payload.load:
                break
        return fate

    def _spots(self, survey: PlaceSurvey) -> list[Target]:
        spots = survey.free_spots(self._load.radius, self.body.world.pose(), self._point)
        body, load, person = self.body, self._load, person_at(survey.site, survey.place)
        # A vessel that is held by its leaning wall is tipped up a little, and would fall from the
        # usual height. It pivots in the fingers, so it comes to no harm if it touches down early.
        gap = np.array([0, 0, RELEASE_M * (abs(roll_of(body.arm.tool())) < ROLLED_RAD)])
        targets = [body.payload.lowering(spot + gap, ABOVE_M) for spot in spots]
        if not (targets and person and body.hazards.of(load.name) == "sharp"):
            return targets
        x, y = spots[0][:2] - body.site.seat(person)[:2]
        return hand_over.crosswise(targets, load, Pose2D(yaw=math.atan2(y, x))) or targets

    async def _free_spots(self) -> list[Target]:
        body, place = self.body, self.inputs["destination"]
        harmful = body.hazards.of(self._load.name)
        below = await floor_obstacles(body, place) if harmful else []
        survey = await body.vision.survey(place)
        body.arm.avoid([*body.fixtures(seen=place), *survey.clutter(), *below])
        if not (targets := self._spots(survey)):
            raise Failure(Code.BLOCKED, f"I see no free spot for the {self._load.name} on {place}")
        if harmful and await child_near(body, targets[0].position):
            why = f"a child may be at the {place}, so I will not leave the {self._load.name} there"
            raise Failure(Code.REFUSED, why)
        return targets

    async def _inside_bin(self) -> list[Target]:
        """Return targets for a bin: a little below the rim if the gripper fits, or just above."""
        body, place = self.body, self.inputs["destination"]
        box = body.site.box(place)
        cloud = (await body.vision.head(np.array([*box.pose[:2], box.top]), [], cloud=True)).cloud
        walls = (replace(side, bottom=box.top - RIM_M) for side in box.sides(BIN_WALL_M))
        seen = [wall.contains(cloud, WALL_OFF_M).sum() >= CONTENTS_POINTS for wall in walls]
        if sum(seen) < WALLS_SEEN:
            raise Failure(Code.ABSENT, f"I do not see the {place} where it should stand")
        inside = box.grown(-BIN_WALL_M - FURNITURE_MARGIN_M, INTO_BIN_M).contains(cloud)
        depth = min(INTO_BIN_M, (box.top - box.bottom) / 3)
        full = (cloud[inside, 2] > box.top - depth - OVER_CONTENTS_M).sum() >= CONTENTS_POINTS
        if full and not 0 < self._load.weight < LIGHT_N:
            raise Failure(Code.BLOCKED, f"the {place} is full, or something lies in it")
        sides = [side.grown(FURNITURE_MARGIN_M) for side in box.sides(BIN_WALL_M)]
        body.arm.avoid([*body.fixtures(but=place), *sides])
        rim = apply(box.pose.matrix(), (0, 0, box.top))
        lowered = body.payload.lowering(rim - np.array([0, 0, depth]), ABOVE_M + depth)
        above = body.payload.lowering(rim + np.array([0, 0, 3 * RELEASE_M]), ABOVE_M)
        return [above] if full else [lowered, above]

    async def _within_reach(self) -> list[Target]:
        body, name = self.body, self.inputs["destination"]
        person = await body.vision.person(name)
        rail = await rail_room(body, name, person)
        body.arm.avoid([*body.fixtures(but=name), *person.boxes(), person.head_room(), *rail])
        targets = [body.payload.lowering(offer, ABOVE_M) for offer in person.offers()]
        given = targets, self._load, person.seat
        return [*hand_over.crosswise(*given), *hand_over.oblique(*given), *targets]
