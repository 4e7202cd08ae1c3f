"""Skills that answer a question with the cameras."""

import math
from typing import Any

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.atom_text import say
from kcare_core.comms.messages import Atom
from kcare_core.comms.percepts import Detection, LookRequest
from kcare_core.declaration import Numbers, Parameter, SkillDeclaration
from kcare_core.text.names import choices
from kcare_skills.body.survey import support
from kcare_skills.perception.selection import CHOOSING, choose
from kcare_skills.skill import Skill

_OBJECT = Parameter(name="object", kinds=("object",), description="What to look for.")
_PIXEL = Numbers(unit="px", least=0, most=4095)
_NOT_SEEN_CODES = (Code.ABSENT, Code.PERCEPTION_UNAVAILABLE)


class _Look(Skill):
    """A skill whose result is what a camera saw."""

    _seen: tuple[Atom, ...] = ()

    async def verify(self) -> tuple[Atom, ...]:
        """Return what `act` saw. The sighting itself is the evidence."""
        return self._seen

    async def _one(self, camera: str) -> Detection:
        name = self.inputs["object"]
        sighting = await self.body.client.look(LookRequest(camera, (name,)))
        if not (found := choose(sighting.detections, self.inputs, sighting.base)) or not found.sure:
            raise Failure(Code.ABSENT, f"the {camera} camera does not show the {name}")
        self._seen, self.data = self._where(found), self._described(found)
        self.answer = f"I see the {name} at {_format_point(found.position)}"
        return found

    def _where(self, found: Detection) -> tuple[Atom, ...]:
        place = support(self.body.site, found)
        word = "on" if place and self.body.site.kind(place) == "surface" else "in"
        return ((word, found.name, place),) if place else ()

    def _described(self, found: Detection) -> dict[str, Any]:
        return {
            "name": found.name,
            "position": _rounded(found.position),
            "place": support(self.body.site, found),
            "color": found.color,
            "upright": found.upright,
            "score": round(found.score, 2),
        }


class Detect(_Look):
    """The `detect` skill, which looks for an object once, where the head points now."""

    declaration = SkillDeclaration(
        name="detect",
        summary="Look for an object once, where the head points now.",
        syntax="object",
        parameters=(_OBJECT, *CHOOSING),
        codes=_NOT_SEEN_CODES,
    )

    async def act(self) -> None:
        await self._one("head")


class FindArm(_Look):
    """The `find_arm` skill, which finds an object and its best grasp with the wrist camera."""

    declaration = SkillDeclaration(
        name="find_arm",
        summary="Look for an object with the wrist camera, and give its best grasp.",
        syntax="object",
        parameters=(_OBJECT, *CHOOSING),
        codes=(*_NOT_SEEN_CODES, Code.UNREACHABLE),
    )

    async def act(self) -> None:
        found = await self._one("wrist")
        if not found.grasps:
            raise Failure(Code.UNREACHABLE, f"I see the {found.name}, and no way to grasp it")
        grasp = found.grasps[0]
        self.data["grasp"] = {
            "position": _rounded(grasp.position),
            "pitch": round(math.degrees(grasp.pitch), 1),
            "yaw": None if grasp.any_yaw else round(math.degrees(grasp.yaw), 1),
            "roll": round(math.degrees(grasp.roll), 1),
            "width": round(grasp.width, 3),
        }


class Get3D(_Look):
    """The `get3d` skill, which gives the point in the map that a pixel shows."""

    declaration = SkillDeclaration(
        name="get3d",
        summary="Give the point in the map that a pixel shows.",
        syntax="column,row",
        parameters=(
            Parameter(name="column", numbers=_PIXEL, description="From the left."),
            Parameter(name="row", numbers=_PIXEL, description="From the top."),
            Parameter(
                name="camera",
                words=("head", "wrist"),
                description="`head` by default.",
                required=False,
            ),
        ),
        codes=(Code.PERCEPTION_UNAVAILABLE,),
    )

    async def act(self) -> None:
        pixel = tuple(round(self.numbers(name)[0]) for name in ("column", "row"))
        sighting = await self.body.client.look(
            LookRequest(self.inputs.get("camera", "head"), pixel=pixel)
        )
        if not len(sighting.cloud):
            raise Failure(Code.PERCEPTION_UNAVAILABLE, "the camera has no depth at that pixel")
        self.data = {"position": _rounded(sighting.cloud[0])}
        self.answer = f"That pixel shows {_format_point(sighting.cloud[0])}"


class GraspSucceed(_Look):
    """The `grasp_succeed` skill, which checks that the gripper holds an object."""

    declaration = SkillDeclaration(
        name="grasp_succeed",
        summary="Succeed if the fingers and the wrist camera both show an object held.",
        codes=(Code.GRASP_FAILED, Code.PERCEPTION_UNAVAILABLE),
    )

    async def act(self) -> None:
        if not (load := await self.body.sense_load()):
            raise Failure(Code.GRASP_FAILED, "I am not holding anything that I know")
        self._seen, self.data = (("holding", load.name),), {"holding": load.name}


class Inform(_Look):
    """The `inform` skill, which reports the robot's state and what it sees from where it is."""

    declaration = SkillDeclaration(
        name="inform",
        summary="Report on the surfaces that the robot is at, or else on what the head sees.",
        resources=("head",),
        codes=(Code.PERCEPTION_UNAVAILABLE,),
    )

    async def act(self) -> None:
        body, site = self.body, self.body.site
        await body.sense_load()
        ahead = await body.client.look(
            LookRequest(
                "head", tuple(n for n in site.people if site.people[n].clothes), things=True
            )
        )
        people = list(dict.fromkeys(d.name for d in ahead.detections if d.name in site.people))
        here = [p for p in body.stances.near(body.world.pose()) if site.kind(p) == "surface"]
        things = [] if here else [d for d in ahead.detections if d.name in site.objects]
        for place in dict.fromkeys(map(site.ground, here)):
            self.report(f"looking at {place}")
            survey = await body.vision.survey(place)
            things += [d for d in survey.detections if d.name and support(site, d)]
        self._seen = tuple(dict.fromkeys(atom for found in things for atom in self._where(found)))
        self.data = {"objects": [self._described(found) for found in things], "people": people}
        unplaced = [f"the {found.name}" for found in things if not self._where(found)]
        sights = [f"I see {choices([*people, *unplaced])}"] * bool(people or unplaced)
        self.answer = ", ".join([*map(say, (*body.state(), *self._seen)), *sights])


class Inspect(_Look):
    """The `inspect` skill, which drives to a surface and reports what stands on it."""

    declaration = SkillDeclaration(
        name="inspect",
        summary="Go to a surface, and tell what stands on it and on what.",
        syntax="place",
        parameters=(Parameter(name="place", kinds=("surface",), description="Where to look."),),
        resources=("base", "arm", "head"),
        codes=(Code.PERCEPTION_UNAVAILABLE, Code.BLOCKED, Code.UNREACHABLE),
        timeout_s=300,
    )

    async def act(self) -> None:
        await self.body.go_to(place := self.inputs["place"])
        survey = await self.body.vision.survey(place)
        on = {
            upper.name: lower.name for upper, lower in survey.stacked() if upper.name and lower.name
        }
        names = [name for name in self.body.site.objects if name not in on]
        on |= {found.name: survey.under(found) for found in map(survey.find, names) if found}
        self._seen, self.data = tuple(("on", *pair) for pair in on.items()), {"on": on}
        self.answer = choices(map(say, self._seen)) if on else f"I see nothing on the {place}"


def _rounded(point: Any) -> list[float]:
    return np.round(np.array(point, float), 3).tolist()


def _format_point(point: Any) -> str:
    return "({:.2f}, {:.2f}, {:.2f})".format(*point)


SKILLS = (Detect, FindArm, Get3D, GraspSucceed, Inform, Inspect)
