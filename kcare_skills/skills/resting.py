"""dock and park: get out of the way, with nothing in the gripper."""

import math
from functools import partial

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.declaration import SkillDeclaration
from kcare_core.geometry import Pose2D
from kcare_core.world import until
from kcare_skills.skill import HALTS, TidySkill
from kcare_skills.skills.place import Place

TRIES, CHARGE_S = 3, 6.0
SURFACES_TRIED, PARKED_M = 2, 0.12


class _Rest(TidySkill):
    async def _unload(self) -> None:
        """Where it came from, or else on the nearest surface. A flat battery would be worse."""
        body, site = self.body, self.body.site
        if not (load := await body.sense_load()):
            return
        surfaces = [name for name in site.places if site.kind(name) == "surface"]
        here, home = body.world.pose()[:2], body.picked_from.get(load.name)
        surfaces.sort(key=lambda name: (name != home, site.box(name).footprint_distance(here)))
        for surface in surfaces[:SURFACES_TRIED]:
            try:
                self.done = await self.use(Place, destination=surface)
                return
            except Failure as failure:
                if failure.code in HALTS or not body.arm.load:
                    raise
        self.answer = f"I found no room for the {load.name}, and still hold it"


class Dock(_Rest):
    declaration = SkillDeclaration(
        name="dock",
        summary="Put the load down, and drive onto the dock. Any other goal takes over.",
        resources=("base", "arm", "head", "gripper"),
        codes=(Code.PRECONDITION, Code.BLOCKED, Code.UNREACHABLE, Code.UNVERIFIED),
        timeout_s=1200,
    )

    async def act(self) -> None:
        body, dock, gauge = self.body, self.body.site.dock, self.body.gauge
        if not (dock and gauge):
            lack = "the robot file has no battery" if dock else "the site has no dock"
            raise Failure(Code.PRECONDITION, lack)
        await self._unload()
        await gauge.share()
        for _ in range(TRIES):
            if gauge.docked:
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
            await until(lambda: gauge.docked, CHARGE_S)

    async def verify(self) -> tuple[Atom, ...]:
        if not (self.body.gauge and self.body.gauge.docked):
            raise Failure(Code.UNVERIFIED, "I am at the dock, and it does not charge me")
        self.answer = self.answer or "I am charging"
        return self.done


class Park(_Rest):
    declaration = SkillDeclaration(
        name="park",
        summary="Put the load down, and stand clear of the walkways. Any other goal takes over.",
        resources=("base", "arm", "head", "gripper"),
        codes=(Code.BLOCKED, Code.UNREACHABLE, Code.UNVERIFIED),
        timeout_s=1200,
    )

    async def act(self) -> None:
        body = self.body
        await self._unload()
        self._spots = await body.bus.offload(partial(body.stances.parking, body.world.pose()), 0.4)
        if not self._spots:
            raise Failure(Code.UNREACHABLE, "the map has no room to park in")
        if not self._there():
            self.report("driving out of the way")
            await body.drive(self._spots)

    async def verify(self) -> tuple[Atom, ...]:
        if not self._there():
            raise Failure(Code.UNVERIFIED, "I stopped short of where I park")
        self.answer = self.answer or "I am parked"
        return self.done

    def _there(self) -> bool:
        return min(map(self.body.world.pose().distance, self._spots)) < PARKED_M


SKILLS = (Dock, Park)
