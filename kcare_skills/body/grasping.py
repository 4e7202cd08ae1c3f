"""Taking hold of one object: the look, the way to it, and the planner's own grasp."""

import contextlib
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.percepts import Detection, Grasp
from kcare_core.config.site import SHELVED
from kcare_core.geometry import Array, apply, rotation_z, tool_pose, transform
from kcare_core.home.fronts import shelf
from kcare_core.model.load import Load
from kcare_core.names import choices
from kcare_core.tasks import emit, together
from kcare_skills.body.choosing import choose
from kcare_skills.body.identifying import InDoubt, look_closer
from kcare_skills.body.pursuit import Escaped, Pursuit
from kcare_skills.body.quarry import Quarry
from kcare_skills.body.survey import FILM_M, MISPLACED_M, STANDS_M, Survey
from kcare_skills.body.viewpoints import from_above
from kcare_skills.motion.ik import STEEP_RAD
from kcare_skills.motion.targets import Reach, Target

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

BACK_M, ASIDE_M = 0.11, -0.03
"""From there, the wrist camera sees the whole object past the fingers."""
DRAWN_OUT_M, FURTHER_M = 0.2, 0.1
"""How far a load comes straight out of a cabinet, and how much further back the base stands."""
MAX_CORRECTION_M, IN_VIEW_M = 0.08, 1.2
MAX_NEW_AIMS = 2
"""How often a pursuit is planned anew from where the arm is."""
OBSTRUCTED_M = 0.01
"""How far the arm may have gone since a frame was taken."""
ABOVE_M = 0.15
"""Where a policy that steers by the wrist camera takes over."""
MISSEEN_M, SAME_WIDTH_M = 0.09, 0.008
BESIDE_M, OVER_M, HIGHEST_M, HAND_M = 0.1, 0.04, 0.3, 0.13
"""What is this near is a neighbour. A load rises this far over it, up to the third.

Vision checks the hand against it, and above the hand the planner does.
"""
SLENDER_M, LONG_M, CROWDED_M = 0.035, 0.165, 0.04
PLAY_RAD = 0.12
"""How far a grasp from the side may be off its heading."""
OVER_EDGE_M, SHALLOWEST_M = 0.0125, 0.018
"""Kept above a tray beside the object, if the fingers then take it this far below its top."""


class Grasping:
    """Its methods raise Failure."""

    survey: Survey
    found: Detection

    def __init__(self, body: "Body", inputs: dict[str, str], report: Callable[[str], None]) -> None:
        self.body, self.inputs, self.report, self._looked = body, inputs, report, False
        self._measured = False

    async def look(self, needs_grasp: bool = True) -> None:
        """With the head. The next way that is planned starts from this look."""
        body, site, name = self.body, self.body.site, self.inputs["object"]
        places = [self.inputs["place"]] if "place" in self.inputs else self._places_near()
        for place in dict.fromkeys(map(site.ground, places)):
            survey = body.eyes.just_surveyed(place, name) or await body.eyes.survey(place, name)
            survey = await look_closer(body, survey, name, self.report)
            there = [d for d in survey.every(name) if {place, survey.under(d)} & set(places)]
            if found := choose(there, self.inputs, body.world.pose()):
                body.picked_from[name], body.found_at[name] = survey.under(found), place
                break
        else:
            where = f"at {choices(places)}" if places else "here: I am not at any surface"
            wanted = f"{self.inputs.get('color', '')} {name}".strip()
            raise Failure(Code.ABSENT, f"I do not see the {wanted} {where}")
        if not found.sure:
            raise InDoubt(found)
        if upper := next((u for u, lower in survey.stacked() if lower is found), None):
            raise Failure(
                Code.PRECONDITION, f"the {upper.name or 'other thing'} stands on the {name}"
            )
        if not found.grasps and (needs_grasp or (found.whole and self._misfit(found))):
            raise Failure(Code.UNREACHABLE, f"the {name} {self._why_no_grasp(found)}")
        await body.head.look_at(np.array(found.position))  # The arm's way is planned around it.
        self.survey, self.found, self._looked = survey, found, True

    def _places_near(self) -> list[str]:
        body, site, pose = self.body, self.body.site, self.body.world.pose()
        places = [place for place in body.stances.near(pose) if site.kind(place) in SHELVED]
        last = body.found_at.get(self.inputs["object"])
        if last and last not in places and site.box(last).footprint_distance(pose[:2]) < IN_VIEW_M:
            places.append(last)
        return places

    def _why_no_grasp(self, found: Detection) -> str:
        if not found.whole:
            return "is partly out of my sight"
        return self._misfit(found) or "stands too close to other things"

    def _misfit(self, found: Detection) -> str:
        """Why the gripper could not hold it even if it stood alone."""
        gripper = self.body.robot.gripper
        if gripper.sucks:
            return (
                "is open at the top" if found.hollow else "has no top that my suction cup can take"
            )
        if found.size[2] < FILM_M:
            return "is too flat for the gripper"
        too_wide = found.size[1] > gripper.max_width - gripper.squeeze and not found.hollow
        return "is too wide for the gripper" if too_wide else ""

    async def close_in(self) -> tuple[Reach, float, Load]:
        """The planner's way, until the fingers are around the object. Gives what `grip` takes."""
        body, name = self.body, self.inputs["object"]
        # What escapes a pursuit gets a new look and a plain reach, which needs no quick frames.
        for tracking in [True] * body.robot.vision.tracks + [False]:
            self.report(f"finding a way to the {name}")
            reach = await self._way(tracking)
            self.report(f"reaching for the {name}")
            emit("reaching", name)
            reach = await self._measure_closely(reach) if self._is_tight(reach) else reach
            with contextlib.suppress(Escaped):
                reach, grasp, load = await (self._pursue if tracking else self._go_blindly)(reach)
                break
        return reach, grasp.width, load

    async def way_from_above(self) -> Reach:
        """For another policy. The base moves if it must, and the arm does not."""
        return await self.body.reach_for(f"the {self.inputs['object']}", self._aim_from_above)

    async def grip_here(self, reach: Reach) -> None:
        """Where another policy has put the fingers, which centre what they close on."""
        body, found, in_tool = self.body, self.found, np.eye(4)
        tool = body.arm.tool()
        in_tool[:3, :3] = tool[:3, :3].T @ rotation_z(math.atan2(tool[0, 1], -tool[1, 1]))
        in_tool[:3, 3] = tool[2, :3] * (found.position[2] - tool[2, 3])
        load = Load(found.name, found.shape, found.size, in_tool, found.hollow)
        self._avoid_all_but(found)
        await self.grip(reach, found.grasps[0].width, load, doubted=True)

    async def grip(self, reach: Reach, width: float, load: Load, doubted: bool = False) -> None:
        """And lift. If `doubted`, a thing of another width is let go where it stands."""
        body, name = self.body, load.name
        self.report(f"gripping the {name}")
        if not await body.gripper.grip(width) or (doubted and not self._fits(load)):
            await body.gripper.open(reach.target.opening)
            await body.arm.slide_out(reach)
            raise Failure(Code.GRASP_FAILED, f"the gripper closed without the {name}")
        body.arm.load = load  # Its place stays in the way, in case it slips as it is lifted.
        body.eyes.forget(self.found)
        await body.arm.slide_out(reach)
        body.check_load()
        body.arm.took(load)
        weight = await body.arm.weigh()
        if body.arm.load and weight > 0:
            body.arm.load = replace(load, weight=weight)

    def _fits(self, load: Load) -> bool:
        """Whether the fingers are as far apart as it is wide. A suction cup fits anything."""
        off = min(abs(self.body.gripper.width - side) for side in load.size[:2])
        return self.body.robot.gripper.sucks or off < SAME_WIDTH_M

    @property
    def _radius(self) -> float:
        """Of a ball around the object that must be in view for it to be seen whole."""
        return self.found.size[0] / 2 + OBSTRUCTED_M

    def _is_tight(self, reach: Reach) -> bool:
        """From afar, a slender thing is seen in pieces, and a crowded one hides its neighbours."""
        found, gripper = self.found, self.body.robot.gripper
        if not found.grasps:
            return True
        gaps = (box.footprint_distance(found.position) for box in self.body.arm.around.beside)
        crowded = (
            min(gaps, default=math.inf) < max(gripper.max_width, found.size[1] + CROWDED_M) / 2
        )
        slender = found.grasps[reach.target.grasp].width < SLENDER_M and not found.hollow
        # The monitor, too, must see all of a long thing before the hand hides its end.
        long = found.size[0] > LONG_M
        return (crowded or slender or long) and not gripper.sucks

    async def _measure_closely(self, reach: Reach) -> Reach:
        """Look from above, and plan anew from what the wrist camera sees there."""
        body, found, self._measured = self.body, self.found, True
        view = await body.arm.plan([from_above(found)]) or reach
        await together(body.arm.follow(view.legs), body.gripper.open())
        survey, seen = await self._glance_at(found)
        if seen and not seen.whole and (wider := await body.arm.plan([from_above(seen)])):
            await body.arm.follow(wider.legs)
            survey, seen = await self._glance_at(seen)
        return await self._way_from_here(survey, seen) or await self._way(False)

    async def _way(self, watched: bool) -> Reach:
        body, what = self.body, f"the {self.inputs['object']}"
        reach = await body.reach_for(what, self._aim)
        in_the_open = body.site.kind(self.survey.place) == "surface"
        watched &= in_the_open and bool(self.found.grasps)
        if watched and await body.turn_to_watch(reach, self._radius):
            return await body.arm.plan([reach.target]) or await body.reach_for(what, self._aim)
        return reach

    async def _aim(self) -> list[Target]:
        """Where the head sees no room for the fingers, the wrist camera may."""
        await self._look_unless_done(needs_grasp=self._measured)
        return self._targets(self.survey, self.found) or [from_above(self.found)]

    async def _aim_from_above(self) -> list[Target]:
        """What stands this near may be the object itself, so the policy may go in among it."""
        await self._look_unless_done()
        body, survey, found = self.body, self.survey, self.found
        boxes = [*body.fixtures(seen=survey.place), *survey.clutter(but=found)]
        level = shelf(body.site, body.site.ground(survey.place)).top - STANDS_M
        near = [
            b
            for b in boxes
            if b.bottom > level and b.footprint_distance(found.position) < MISSEEN_M
        ]
        body.arm.avoid([box for box in boxes if box not in near], [survey.box(found), *near])
        return [target for target in _ways_in(found, ABOVE_M) if target.pitch > STEEP_RAD]

    async def _look_unless_done(self, needs_grasp: bool = True) -> None:
        if not self._looked:
            await self.look(needs_grasp)
        self._looked = False

    async def _glance_at(self, old: Detection) -> tuple[Survey, Detection | None]:
        """The thing as it is seen now. Of its pieces and itself, the longest counts."""
        survey = await self.body.glance(self.survey.place, np.array(old.position), old.name)
        level = (d for d in survey.every(old.name) if d.size[2] < old.size[2] + STANDS_M)
        same = (d for d in level if d.id == old.id or d.box.contains(old.position))
        return survey, max(same, key=lambda found: (found.sure, found.size[0]), default=None)

    async def _way_from_here(self, survey: Survey, found: Detection | None) -> Reach | None:
        body, before = self.body, self.body.arm.around
        if not (found and found.sure and found.grasps):
            return None
        if not (reach := await body.arm.plan(self._targets(survey, found))):
            body.arm.around = before
        return reach

    def _targets(self, survey: Survey, found: Detection) -> list[Target]:
        self.survey, self.found = survey, found
        self._avoid_all_but(found)
        ways = _ways_in(found, BACK_M)
        if beside := self.body.arm.around.beside:  # Straight down, from where a load clears them.
            rise = max(box.top for box in beside) - found.box.bottom + OVER_M
            back_m = min(max(BACK_M, rise), HIGHEST_M)
            ways = [replace(way, back_m=back_m, aside_m=0.0) for way in ways]
        ways = [replace(way, load=_as_held(found, way)) for way in ways]
        every = [*self._from_afar(ways), *ways, *self._over_edges(ways)]
        return sorted(every, key=lambda way: -way.pitch)

    def _from_afar(self, ways: list[Target]) -> Iterator[Target]:
        """Near a cabinet, its open door is in the way of an arm that folds with a level load."""
        for way in ways:
            if self.body.site.kind(self.survey.place) == "cabinet" and way.pitch < STEEP_RAD:
                least_m = self.body.arm.best_distance(way.pitch) + FURTHER_M
                yield replace(way, back_m=DRAWN_OUT_M, least_m=least_m)

    def _over_edges(self, ways: list[Target]) -> Iterator[Target]:
        """Higher grasps, for fingers that would come down on a tray or a mat."""
        site, found = self.body.site, self.found
        resting = site.resting_on(site.ground(self.survey.under(found)))
        near = self.body.robot.gripper.max_width + MISPLACED_M
        edges = [box.top for box in resting if box.footprint_distance(found.position) < near]
        lowest = max(edges, default=-math.inf) + OVER_EDGE_M
        for way in ways:
            x, y, z = way.position
            if way.pitch > STEEP_RAD and z < lowest < self.survey.box(found).top - SHALLOWEST_M:
                yield replace(way, position=np.array([x, y, lowest]), raised_m=lowest - z)

    def _avoid_all_but(self, found: Detection) -> None:
        body, survey = self.body, self.survey
        clutter, reach = survey.clutter(but=found), math.hypot(*found.size[:2]) / 2 + BESIDE_M
        beside = [box for box in clutter if box.footprint_distance(found.position) < reach]
        hand = max((grasp.position[2] for grasp in found.grasps), default=0.0) + HAND_M
        fixed = [box for box in clutter if box not in beside]
        fixed += [replace(box, bottom=hand) for box in beside if box.top > hand]
        body.arm.avoid([*body.fixtures(seen=survey.place), *fixed], [survey.box(found)], beside)

    async def _pursue(self, reach: Reach, aims: int = MAX_NEW_AIMS) -> tuple[Reach, Grasp, Load]:
        body, obstructed = self.body, partial(self.body.head.obstructed, radius=self._radius)
        quarry = Quarry(body.bus, self.found, body.world.pose(), obstructed)
        pursuit = Pursuit(body, reach, quarry)
        try:
            try:
                found, base, grasp = await pursuit.run()
            finally:  # The arm's way home must not lead through its new place.
                body.arm.beware(self.survey.box(quarry.found))
        except Escaped:
            seen = aims and quarry.standing and await self._glance_at(quarry.found)
            if seen and (again := await self._way_from_here(*seen)):
                return await self._pursue(again, aims - 1)
            raise
        return pursuit.reach, grasp, _load(found, base.matrix() @ pursuit.reach.goal)

    async def _go_blindly(self, reach: Reach) -> tuple[Reach, Grasp, Load]:
        """With one look of the wrist camera, whose grasp is free of the pose's error."""
        body, name, planned = self.body, self.inputs["object"], reach.target
        await together(body.arm.follow(reach.legs), body.gripper.open(planned.opening))
        sighting = await body.eyes.refind(self.found)
        for found in sighting.detections:
            body.arm.beware(self.survey.box(found))
            grasp = found.grasps[planned.grasp]
            if math.dist(grasp.position, planned.position) < MAX_CORRECTION_M:
                position = apply(sighting.base.inverse().matrix(), grasp.position)
                goal = body.arm.corrected(reach, position, planned.turn_to(grasp.yaw))
                await body.arm.slide_in(goal)
                return reach, grasp, _load(found, sighting.base.matrix() @ goal)
        raise Failure(Code.GRASP_FAILED, f"the {name} is not where I saw it")


def _load(found: Detection, tool: Array) -> Load:
    """The object, held by a tool that has this pose in the map."""
    in_tool = np.linalg.inv(tool) @ transform(found.position, rotation_z(found.yaw))
    return Load(found.name, found.shape, found.size, in_tool, found.hollow)


def _as_held(found: Detection, way: Target) -> Load:
    yaw = found.yaw if way.yaw is None else way.yaw
    return _load(found, tool_pose(way.position, way.pitch, yaw, way.roll))


def _ways_in(found: Detection, back_m: float) -> list[Target]:
    return [
        Target(
            np.array(grasp.position),
            grasp.pitch,
            None if grasp.any_yaw else grasp.yaw,
            back_m,
            aside_m=0.0 if grasp.roll else ASIDE_M,  # Rolled, that would leave the arm's plane.
            opening=grasp.opening,
            play=math.inf if grasp.pitch > STEEP_RAD else PLAY_RAD,
            grasp=index,
            roll=grasp.roll,
        )
        for index, grasp in enumerate(found.grasps)
    ]
