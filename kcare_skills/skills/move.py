"""move: drive to a place or a person."""

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.config.site import SHELVED, Kind
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_skills.perception.person_search import PersonSearch
from kcare_skills.skill import TidySkill

_LOCATIONS: tuple[Kind, ...] = (*SHELVED, "bin", "switch", "person")

_DECLARATION = SkillDeclaration(
    name="move",
    summary="Drive to a place or a person, and face them.",
    syntax="place",
    parameters=(Parameter(name="place", kinds=_LOCATIONS, description="Where to go."),),
    operators=(
        Operator(
            variables={"place": _LOCATIONS},
            inputs="{place}",
            adds=(("robot_at", "place"),),
            deletes=(("robot_at", ANY), ("found", ANY)),
        ),
    ),
    resources=("base", "arm", "head"),
    codes=(Code.BLOCKED, Code.UNREACHABLE, Code.DROPPED, Code.ABSENT, Code.NO_ANSWER),
    timeout_s=480,
)


class Move(TidySkill):
    """The `move` skill, which drives to a place or a person and faces them."""

    declaration = _DECLARATION

    async def act(self) -> None:
        body, place = self.body, self.inputs["place"]
        self.report(f"driving to {place}")
        if place in body.site.people and not body.knows_seat(place):
            await PersonSearch(body, place, self.report).meet()
            if not body.knows_seat(place):
                return
        await body.go_to(place)

    async def verify(self) -> tuple[Atom, ...]:
        arrived = ("robot_at", self.inputs["place"])
        if arrived not in self.body.state():
            raise Failure(Code.UNVERIFIED, f"I stopped short of {self.inputs['place']}")
        return (arrived,)
