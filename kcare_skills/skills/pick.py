"""pick: grasp an object."""

import contextlib
import math
from functools import partial

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom, Detection, Grasp
from kcare_core.config.site import SHELVED
from kcare_core.declaration import ANY, Operator, Parameter, SkillDeclaration
from kcare_core.geometry import Array, Pose2D, apply, rotation_z, transform
from kcare_core.model.load import Load
from kcare_core.names import choices
from kcare_core.tasks import emit, together
from kcare_skills.body.choosing import CHOOSING, choose
from kcare_skills.body.pursuit import Escaped, Pursuit
from kcare_skills.body.quarry import Quarry
from kcare_skills.body.survey import Survey
from kcare_skills.motion.targets import Reach, Target
from kcare_skills.skill import TidySkill

_DECLARATION = SkillDeclaration(
    name="pick",
    summary="Grasp an object and bring it in for carrying.",
    syntax="object[@place]",
    parameters=(
        Parameter(name="object", kinds=("object",), description="What to pick up."),
        Parameter(
            name="place",
            kinds=SHELVED,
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
    ),
    timeout_s=300,
)

BACK_M, ASIDE_M = 0.11, -0.03
"""From there, the wrist camera sees the whole object past the fingers."""
MAX_CORRECTION_M = 0.08
MAX_NEW_AIMS = 2
"""How often a pursuit is planned anew from where the arm is."""
OBSTRUCTED_M = 0.01
"""How far the arm may have gone since a frame was taken."""


class Pick(TidySkill):
    declaration = _DECLARATION
    _survey: Survey
    _found: Detection

    async def act(self) -> None:
        body, name = self.body, self.inputs["object"]
        if held := await body.sense_load():
            raise Failure(Code.PRECONDITION, f"I am holding the {held.name} already")
        if "place" in self.inputs:
            await body.go_to(self.inputs["place"])
        if not body.arm.folded:  # The fingers may have been stopped around something.
            await body.gripper.open()
        # What escapes a pursuit gets a new look and a plain reach, which needs no quick frames.
        for tracking in [True] * body.robot.vision.tracks + [False]:
            self.report(f"finding a way to the {name}")
            reach = await self._way(tracking)
            self.report(f"reaching for the {name}")
            emit("reaching", name)
            with contextlib.suppress(Escaped):
                reach, grasp, load = await (self._pursue if tracking else self._go_blindly)(reach)
                break
        self.report(f"gripping the {name}")
        if not await body.gripper.grip(grasp.width):
            await body.gripper.open()
            await body.arm.slide_out(reach)
            raise Failure(Code.GRASP_FAILED, f"the gripper closed without the {name}")
        body.arm.took(load)
        body.eyes.forget(self._found)
        await body.arm.slide_out(reach)

    async def verify(self) -> tuple[Atom, ...]:
        name, load = self.inputs["object"], await self.body.sense_load()
        if not load or load.name != name:
            raise Failure(Code.GRASP_FAILED, f"the {name} did not come up with the gripper")
        return (("holding", name),)

    async def finish(self) -> None:
        if load := self.body.arm.load:
            if self.followed:
                return
            self.report(f"bringing the {load.name} in")
        await super().finish()

    @property
    def _radius(self) -> float:
        """Of a ball around the object that must be in view for it to be seen whole."""
        return max(self.body.site.appearance(self._found.name).size[:2]) / 2 + OBSTRUCTED_M

    async def _way(self, watched: bool) -> Reach:
        body, what = self.body, f"the {self.inputs['object']}"
        reach = await body.reach_for(what, self._aim)
        in_the_open = body.site.kind(self._survey.place) == "surface"
        if watched and in_the_open and await body.turn_to_watch(reach, self._radius):
            return await body.arm.plan([reach.target]) or await body.reach_for(what, self._aim)
        return reach

    async def _aim(self) -> list[Target]:
        """Look with the head, and give the grasps."""
        body, site, name = self.body, self.body.site, self.inputs["object"]
        here = [p for p in body.stances.near(body.world.pose()) if site.kind(p) in SHELVED]
        places = [self.inputs["place"]] if "place" in self.inputs else here
        for place in dict.fromkeys(map(site.ground, places)):
            survey = await body.eyes.survey(place)
            there = [d for d in survey.every(name) if {place, survey.under(d)} & set(places)]
            if found := choose(there, self.inputs, body.world.pose()):
                body.picked_from[name] = survey.under(found)
                break
        else:
            where = f"at {choices(places)}" if places else "here: I am not at any surface"
            wanted = f"{self.inputs.get('color', '')} {name}".strip()
            raise Failure(Code.ABSENT, f"I do not see the {wanted} {where}")
        if not found.grasps:
            why = (
                "is open at the top" if body.robot.gripper.sucks else "is too wide for the gripper"
            )
            why = why if found.upright else "has fallen over"
            raise Failure(Code.UNREACHABLE, f"the {name} {why}")
        await body.head.look_at(np.array(found.position))  # The arm's way is planned around it.
        return self._targets(survey, found)

    async def _aim_again(self, moved: Detection) -> Reach | None:
        """From where the arm is."""
        body, before = self.body, self.body.arm.around
        survey = await body.glance(self._survey.place, np.array(moved.position))
        found = next((d for d in survey.every(moved.name) if d.id == moved.id and d.grasps), None)
        if not found:
            return None
        if not (reach := await body.arm.plan(self._targets(survey, found))):
            body.arm.avoid(before.fixed, before.approached)
        return reach

    def _targets(self, survey: Survey, found: Detection) -> list[Target]:
        self._survey, self._found = survey, found
        body, clutter = self.body, survey.clutter(but=found)
        body.arm.avoid([*body.fixtures(seen=survey.place), *clutter], [survey.box(found)])
        return [
            Target(
                np.array(g.position), g.pitch, None if g.any_yaw else g.yaw, BACK_M, aside_m=ASIDE_M
            )
            for g in found.grasps
        ]

    async def _pursue(self, reach: Reach, aims: int = MAX_NEW_AIMS) -> tuple[Reach, Grasp, Load]:
        body, obstructed = self.body, partial(self.body.head.obstructed, radius=self._radius)
        quarry = Quarry(body.bus, self._found, body.world.pose(), obstructed)
        pursuit = Pursuit(body, reach, quarry)
        try:
            try:
                found, base, grasp = await pursuit.run()
            finally:  # The arm's way home must not lead through its new place.
                body.arm.beware(self._survey.box(quarry.found))
        except Escaped:
            if aims and quarry.standing and (again := await self._aim_again(quarry.found)):
                return await self._pursue(again, aims - 1)
            raise
        return pursuit.reach, grasp, self._load(found, base, pursuit.reach.goal)

    async def _go_blindly(self, reach: Reach) -> tuple[Reach, Grasp, Load]:
        """With one look of the wrist camera, whose grasp is free of the pose's error."""
        body, name, planned = self.body, self.inputs["object"], reach.target
        await together(body.arm.follow(reach.legs), body.gripper.open())
        sighting = await body.eyes.wrist([name])
        for found in sighting.detections:
            body.arm.beware(self._survey.box(found))
        options = [
            (found, grasp)
            for found in sighting.detections
            for grasp in found.grasps
            if grasp.pitch == planned.pitch
            and math.dist(grasp.position, planned.position) < MAX_CORRECTION_M
        ]
        if not options:
            raise Failure(Code.GRASP_FAILED, f"the {name} is not where I saw it")
        found, grasp = min(options, key=lambda option: abs(planned.turn_to(option[1].yaw)))
        to_base = sighting.base.inverse().matrix()
        goal = body.arm.corrected(reach, apply(to_base, grasp.position), planned.turn_to(grasp.yaw))
        await body.arm.slide_in(goal)
        return reach, grasp, self._load(found, sighting.base, goal)

    def _load(self, found: Detection, base: Pose2D, tool: Array) -> Load:
        in_base = base.inverse().matrix() @ transform(found.position, rotation_z(found.yaw))
        return Load(
            found.name, self.body.site.appearance(found.name), np.linalg.inv(tool) @ in_base
        )
