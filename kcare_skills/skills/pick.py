"""pick: grasp an object."""

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.config.site import SHELVED
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_core.home.hazards import is_restricted
from kcare_skills.manipulation.grasping import Grasping
from kcare_skills.perception.selection import CHOOSING
from kcare_skills.skill import TidySkill
from kcare_skills.skills.find import Find

_DECLARATION = SkillDeclaration(
    name="pick",
    summary="Grasp an object and bring it in for carrying.",
    syntax="object[@place]",
    parameters=(
        Parameter(name="object", kinds=("object",), description="What to pick up."),
        Parameter(
            name="place",
            kinds=(*SHELVED, "floor"),
            description="Where it is. Without it: where the robot stands.",
            required=False,
        ),
        *CHOOSING,
    ),
    operators=(
        Operator(
            variables={"object": ("object",)},
            inputs="{object}",
            requires=(("found", "object"), ("hand_empty",)),
            adds=(("holding", "object"),),
            deletes=(
                ("hand_empty",),
                ("found", ANY),
                ("on", "object", ANY),
                ("in", "object", ANY),
                ("expected", "object", ANY),
                ("unlocated", "object"),
            ),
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
        Code.POLICY_FAILED,
        Code.REFUSED,
        Code.CLARIFY,
    ),
    timeout_s=300,
)


class Pick(TidySkill):
    """The `pick` skill, which grasps an object and brings it in for carrying."""

    declaration = _DECLARATION
    _lifted = False

    async def perform(self) -> tuple[Atom, ...]:
        try:
            return await super().perform()
        except Failure as failure:
            if failure.code in (Code.GRASP_FAILED, Code.DROPPED) and not self._lifted:
                self.body.dispensary.returned(self.inputs["object"])
            raise

    async def act(self) -> None:
        body = self.body
        if held := await body.sense_load():
            raise Failure(Code.PRECONDITION, f"I am holding the {held.name} already")
        name, place = self.inputs["object"], self.inputs.get("place", "")
        if body.site.kind(place) == "floor":
            await self.use(Find, object=name, place=place)
        elif place:
            await body.go_to(place)
        if not body.arm.folded:  # The fingers may have been stopped around something.
            await body.gripper.open()
        grasping = Grasping(body, self.inputs, self.report)
        on_floor = body.site.kind(place or body.found_at.get(name, "")) == "floor"
        if self.grasp_strategy and not (on_floor or is_restricted(body.site, name)):
            self.data["routes"] = await self.grasp_strategy.take(grasping)
        else:
            await grasping.grip(*await grasping.close_in())

    async def verify(self) -> tuple[Atom, ...]:
        name, load = self.inputs["object"], await self.body.sense_load()
        if not load or load.name != name:
            raise Failure(Code.GRASP_FAILED, f"the {name} did not come up with the gripper")
        self._lifted = True
        self.body.handed_to.pop(name, None)
        if self.body.site.kind(source := self.body.picked_from.get(name, "")) in SHELVED:
            self.body.first_found.setdefault(name, source)
        return (("holding", name),)

    async def finish(self) -> None:
        if load := self.body.payload.load:
            if self.followed:
                return
            self.report(f"bringing the {load.name} in")
        await super().finish()
