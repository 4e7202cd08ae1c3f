"""wipe: press a cloth on a spill and rub, until the head sees none of it."""

from operator import methodcaller

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.config.site import SPILL
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_core.geometry import Array
from kcare_core.model.load import Load
from kcare_core.text.names import choices
from kcare_skills.motion.targets import Target
from kcare_skills.skill import TidySkill
from kcare_skills.skills.fetching import holding

_DECLARATION = SkillDeclaration(
    name="wipe",
    summary="Wipe up a spill with a cloth, and keep hold of the cloth.",
    syntax="[cloth>>]place",
    parameters=(
        Parameter(
            name="cloth",
            kinds=("object",),
            description="It needs `wipes` in the site. It is fetched first, unless it is held.",
            required=False,
        ),
        Parameter(
            name="place",
            kinds=("surface",),
            words=(SPILL,),
            description="With `spill`, each surface is searched. A clean one gets one patch wiped.",
        ),
    ),
    operators=(
        Operator(
            variables={"cloth": ("object",), "place": ("surface",)},
            inputs="{cloth}>>{place}",
            requires=(("holding", "cloth"), ("wipes", "cloth"), ("robot_at", "place")),
            adds=(("wiped", "place"),),
            deletes=(("found", ANY),),
        ),
    ),
    resources=("base", "arm", "head", "gripper"),
    codes=(
        Code.ABSENT,
        Code.PERCEPTION_UNAVAILABLE,
        Code.UNREACHABLE,
        Code.BLOCKED,
        Code.GRASP_FAILED,
        Code.DROPPED,
        Code.PRECONDITION,
        Code.UNVERIFIED,
    ),
    timeout_s=900,
)

ABOVE_M, PRESS_M = 0.07, 0.002
RUB_M, RUB_M_S = 0.035, 0.035
"""The cloth is rubbed RUB_M to either side, at RUB_M_S.

The monitor allows 10 cm of contact from where it began.
"""
MAX_PATCHES = 6


class Wipe(TidySkill):
    """The `wipe` skill, which wipes up a spill with a cloth."""

    declaration = _DECLARATION
    _load: Load
    _place: str
    _spots: Array
    """The points (n, 3) of the spill, as it was last seen."""

    async def act(self) -> None:
        body, site = self.body, self.body.site
        cloths = [name for name, item in site.objects.items() if item.wipes]
        held = body.payload.load.name if body.payload.load else ""
        cloth = self.inputs.get("cloth") or held or next(iter(cloths), "")
        if cloth not in cloths:
            raise Failure(Code.PRECONDITION, f"I wipe only with: {choices(cloths) or 'nothing'}")
        self._load = await holding(self, cloth)
        await self._find()
        for _ in range(MAX_PATCHES):
            await self._rub()
            await body.arm.fold()
            self._spots = await body.vision.spill(self._place)
            if not len(self._spots):
                break

    async def verify(self) -> tuple[Atom, ...]:
        if len(self._spots):
            raise Failure(Code.UNVERIFIED, f"some of the spill is still on the {self._place}")
        return (("wiped", self._place),)

    async def _find(self) -> None:
        body, site, asked = self.body, self.body.site, self.inputs["place"]
        places = (
            [n for n in site.places if site.kind(n) == "surface"] if asked == SPILL else [asked]
        )
        for self._place in sorted(places, key=lambda place: place != site.spill.at):
            self.report(f"looking for a spill at {self._place}")
            await body.go_to(self._place)
            self._spots = await body.vision.spill(self._place)
            if len(self._spots) or asked != SPILL:
                return
        raise Failure(Code.ABSENT, f"I did not find a spill at {choices(places)}")

    async def _rub(self) -> None:
        arm = self.body.arm
        reach = await self.body.reach_for(f"the spill on the {self._place}", self._aim)
        self.report(f"wiping the {self._place}")
        await arm.follow(reach.legs)
        await arm.slide_in(reach.goal)
        across = reach.goal[:3, 1]  # The fingers hold the cloth's narrow way.
        for offset in (np.array([0, 0, -2 * PRESS_M]), *np.outer((1, -2, 1), RUB_M * across)):
            await arm.move(methodcaller("line", offset), (), RUB_M_S)
        await arm.slide_out(reach)

    async def _aim(self) -> list[Target]:
        body, place, load = self.body, self._place, self._load
        survey = await body.vision.survey(place)
        body.arm.avoid([*body.fixtures(seen=place), *survey.clutter()])
        room, spots = load.radius + RUB_M, self._spots
        if len(spots):
            nearest = spots[np.linalg.norm(spots - np.median(spots, axis=0), axis=1).argmin()]
            patch = spots[np.linalg.norm(spots - nearest, axis=1) < room]
            middle = np.append(patch[:, :2].mean(axis=0), body.site.box(place).top)
            clear = all(box.footprint_distance(middle) > room for box in survey.clutter())
            points = [middle] * clear
        else:
            points = survey.free_spots(room, body.world.pose())
        if not points:
            raise Failure(Code.BLOCKED, f"something on the {place} is in the {load.name}'s way")
        return [
            body.payload.lowering(point + np.array([0, 0, PRESS_M]), ABOVE_M) for point in points
        ]
