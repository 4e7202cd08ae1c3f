"""placeat and stack: put the load down at a point that the caller chooses."""

import math

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.declaration import Numbers, Parameter, SkillDeclaration
from kcare_core.home.hazards import is_restricted
from kcare_skills.motion.targets import Target
from kcare_skills.skills.fetching import holding
from kcare_skills.skills.find import Find
from kcare_skills.skills.place import ABOVE_M, RELEASE_M, PlaceSkill

ARRIVED_M = 0.05
_CODES = tuple(code for code in PlaceSkill.declaration.codes if code is not Code.NOT_TAKEN)


class PlaceAt(PlaceSkill):
    """The `placeat` skill, which puts the load down at a point in the map or on a surface."""

    declaration = SkillDeclaration(
        name="placeat",
        summary="Put the held object down at a point of a surface, or anywhere on a named one.",
        syntax="target",
        parameters=(
            Parameter(
                name="target",
                kinds=("surface",),
                numbers=Numbers(unit="m", least=-1000, most=1000, count=2),
                description="A surface, or x and y in the map.",
            ),
        ),
        resources=PlaceSkill.declaration.resources,
        codes=_CODES,
        timeout_s=300,
    )

    async def act(self) -> None:
        site, place = self.body.site, self.inputs["target"]
        if place not in site.places:
            self._point = point = self.numbers("target")
            surfaces = [name for name in site.places if site.kind(name) == "surface"]
            if not (under := [n for n in surfaces if site.box(n).footprint_distance(point) < 0]):
                raise Failure(Code.BAD_INPUT, f"placeat::target: no surface is at ({place})")
            place = max(under, key=lambda name: site.box(name).top)
        self.inputs = self.inputs | {"destination": place}
        await super().act()

    async def verify(self) -> tuple[Atom, ...]:
        observed, name = await super().verify(), self._load.name
        seen = self.body.vision.last_seen[name][:2]
        if self._point is not None and (off := math.dist(seen, self._point)) > ARRIVED_M:
            raise Failure(Code.UNVERIFIED, f"the {name} stands {off:.2f} m from its target")
        return observed


class Stack(PlaceSkill):
    """The `stack` skill, which fetches an object and stands it on another."""

    declaration = SkillDeclaration(
        name="stack",
        summary="Fetch an object, and stand it on another.",
        syntax="object>>base",
        parameters=(
            Parameter(name="object", kinds=("object",), description="What goes on top."),
            Parameter(name="base", kinds=("object",), description="It needs a flat, closed top."),
        ),
        resources=PlaceSkill.declaration.resources,
        codes=_CODES,
        timeout_s=900,
    )

    async def act(self) -> None:
        body, name, base = self.body, self.inputs["object"], self.inputs["base"]
        if is_restricted(body.site, name):
            raise Failure(Code.REFUSED, f"the {name} has rules for where it goes")
        if name == base or body.site.item(base).spills:
            raise Failure(Code.PRECONDITION, f"the {name} would not stay on the {base}")
        self._load = await holding(self, name)
        self._place = next(atom[2] for atom in await self.use(Find, object=base) if atom[0] == "on")
        await self._put(f"the {base}", await body.reach_for(f"the {base}", self._on_top))

    async def verify(self) -> tuple[Atom, ...]:
        name, base = self.inputs["object"], self.inputs["base"]
        if await self._stayed():
            return (("on", name, base),)
        raise Failure(Code.UNVERIFIED, f"I let go of the {name}, but do not see it on the {base}")

    async def _on_top(self) -> list[Target]:
        body, base = self.body, self.inputs["base"]
        survey = await body.vision.survey(body.site.ground(self._place), base)
        if not ((found := survey.find(base)) and found.whole and found.sure):
            raise Failure(Code.ABSENT, f"I do not see the {base} standing at {self._place}")
        if found.hollow or "sphere" in (found.shape, self._load.shape):
            raise Failure(Code.PRECONDITION, f"the {self._load.name} would not stay on the {base}")
        if foot := survey.foot(found):
            why = (
                f"the {base} stands on the {foot.name or 'other thing'}, and I build only two high"
            )
            raise Failure(Code.PRECONDITION, why)
        body.arm.avoid(
            [*body.fixtures(seen=self._place), *survey.clutter(but=found)], [survey.box(found)]
        )
        # The depth of an object's centre is less sure than the height of what it stands on.
        top = body.site.box(survey.under(found)).top + found.size[2]
        return [body.payload.lowering(np.array([*found.position[:2], top + RELEASE_M]), ABOVE_M)]
