"""dock, park, make_way and put_down: get out of the way, with nothing in the gripper."""

import math
from functools import partial

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.config.site import SHELVED
from kcare_core.declaration import SkillDeclaration
from kcare_core.geometry import Pose2D
from kcare_core.home.hazards import is_near_person, table_for
from kcare_core.tasks import until
from kcare_skills.manipulation.hand_over import request_release
from kcare_skills.perception.hands import hand_in, view_of_load
from kcare_skills.skill import HALTS, TidySkill
from kcare_skills.skills.place import PlaceSkill

TRIES, CHARGE_S = 3, 6.0
SURFACES_TRIED, PARKED_M, ELSEWHERE_M = 3, 0.12, 0.8


class _Rest(TidySkill):
    """A skill that can put its load down first."""

    async def _unload(self) -> None:
        """Put any load down: by a nearby person, where it came from, or on the nearest surface."""
        body, site = self.body, self.body.site
        if not (load := await body.sense_load()):
            return
        surfaces = [name for name in site.places if site.kind(name) == "surface"]
        here, home = body.world.pose()[:2], body.picked_from.get(load.name)
        if home and site.kind(home) == "floor" and not body.payload.held_back:
            usual = site.item(load.name).at
            home = usual if usual and site.kind(usual) in SHELVED else None
        near = (name for name in body.stances.near(body.world.pose()) if name in site.people)
        beside = [table_for(site, load.name, person) for person in near]
        if body.hazards.kept_from_people(load.name):
            surfaces = [name for name in surfaces if not is_near_person(site, name)]
        surfaces.sort(
            key=lambda n: (n not in beside, n != home, site.box(n).footprint_distance(here))
        )
        # A medicine goes back in its drawer, and what is caught or too heavy to where it was.
        if home and (load.name in body.dispensary.histories or body.payload.held_back):
            surfaces = [*dict.fromkeys([home, *surfaces])]
        for surface in surfaces[:SURFACES_TRIED]:
            try:
                self.done = await self.use(PlaceSkill, destination=surface)
                return
            except Failure as failure:
                if failure.code in HALTS or not body.payload.load:
                    raise
        self.answer = f"I found no room for the {load.name}, and still hold it"


class Dock(_Rest):
    """The `dock` skill, which puts the load down and drives onto the charging dock."""

    declaration = SkillDeclaration(
        name="dock",
        summary="Put the load down, and drive onto the dock. Any other goal takes over.",
        resources=("base", "arm", "head", "gripper"),
        codes=(Code.PRECONDITION, Code.BLOCKED, Code.UNREACHABLE, Code.UNVERIFIED),
        timeout_s=1200,
    )

    async def act(self) -> None:
        body, dock, battery_monitor = self.body, self.body.site.dock, self.body.battery_monitor
        if not (dock and battery_monitor):
            lack = "the robot file has no battery" if dock else "the site has no dock"
            raise Failure(Code.PRECONDITION, lack)
        await self._unload()
        await battery_monitor.share()
        for _ in range(TRIES):
            if battery_monitor.docked:
                return
            self.report("driving to the dock")
            await body.drive([dock.compose(Pose2D(-body.STAGING_M))])
            x, y, _ = body.world.pose().inverse().compose(dock)
            self.report("driving onto the dock")
            await body.wheels.go(radians=math.atan2(y, x))
            try:
                await body.wheels.go(math.hypot(x, y), fastest=body.robot.safety.creep_speed)
            except Failure as failure:  # The monitor stops short of a dock that stands up.
                if failure.code is not Code.BLOCKED:
                    raise
            await until(lambda: battery_monitor.docked, CHARGE_S)

    async def verify(self) -> tuple[Atom, ...]:
        if not (self.body.battery_monitor and self.body.battery_monitor.docked):
            raise Failure(Code.UNVERIFIED, "I am at the dock, and it does not charge me")
        self.answer = self.answer or "I am charging"
        return self.done


class Park(_Rest):
    """The `park` skill, which puts the load down and stands clear of the walkways."""

    declaration = SkillDeclaration(
        name="park",
        summary="Put the load down, and stand clear of the walkways. Any other goal takes over.",
        resources=("base", "arm", "head", "gripper"),
        codes=(Code.BLOCKED, Code.UNREACHABLE, Code.UNVERIFIED),
        timeout_s=1200,
    )
    _least_m = 0.0

    async def act(self) -> None:
        body, start = self.body, self.body.world.pose()
        await self._unload()
        spots = await body.bus.offload(partial(body.stances.parking, body.world.pose()), 0.4)
        self._spots = [spot for spot in spots if spot.distance(start) >= self._least_m]
        if not self._spots:
            raise Failure(Code.UNREACHABLE, "the map has no room to park in")
        if not self._arrived():
            self.report("driving out of the way")
            await body.drive(self._spots)

    async def verify(self) -> tuple[Atom, ...]:
        if not self._arrived():
            raise Failure(Code.UNVERIFIED, "I stopped short of where I park")
        self.answer = self.answer or "I am parked"
        return self.done

    def _arrived(self) -> bool:
        return min(map(self.body.world.pose().distance, self._spots)) < PARKED_M


class MakeWay(Park):
    """The `make_way` skill, which parks somewhere other than where the robot is."""

    declaration = Park.declaration.model_copy(
        update={"name": "make_way", "summary": "Park somewhere other than here."}
    )
    _least_m = ELSEWHERE_M


class PutDown(_Rest):
    """The `put_down` skill, which releases the load to a hand, or else onto a surface."""

    declaration = SkillDeclaration(
        name="put_down",
        summary="Let go of the load: to a hand that is seen to hold it, or else on a surface.",
        resources=("base", "arm", "head", "gripper"),
        codes=(Code.BLOCKED, Code.UNREACHABLE, Code.UNVERIFIED),
        timeout_s=600,
    )

    async def act(self) -> None:
        body = self.body
        if not (load := await body.sense_load()):
            self.answer = "I am not holding anything"
            return await body.gripper.open()
        view = await view_of_load(body, load)
        hand = hand_in(view.points, view.skin, load, np.empty((0, 3)))
        barred = body.dispensary.objection(load.name) or body.hazards.of(load.name)
        if barred or math.isnan(np.fmax(hand.palm, hand.grip)) or not await request_release(body):
            return await self._unload()
        body.dispensary.settle(holding=False)
        self.answer = f"I have let go of the {load.name}"
        return body.arm.let_go()

    async def verify(self) -> tuple[Atom, ...]:
        if self.body.payload.load:
            raise Failure(Code.BLOCKED, self.answer)
        return self.done


SKILLS = (Dock, Park, MakeWay, PutDown)
