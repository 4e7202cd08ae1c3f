"""Grasping one object with the motion planner: looking, reaching, gripping and lifting."""

import contextlib
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.percepts import Detection, Grasp
from kcare_core.config.site import SHELVED
from kcare_core.geometry import Array, apply, rotation_z, transform
from kcare_core.home.articulation import shelf
from kcare_core.model.load import Load
from kcare_core.tasks import emit, race, together
from kcare_core.text.names import choices
from kcare_skills.body.arm import TIGHT_SPEED_M_S, closing_speed
from kcare_skills.body.survey import STANDS_M, PlaceSurvey
from kcare_skills.manipulation.approaches import (
    BACK_M,
    OVER_M,
    approaches,
    avoid_all_but,
    grasp_targets,
    load_at,
    why_ungraspable,
)
from kcare_skills.manipulation.tracking_reach import TrackingFailed, TrackingReach
from kcare_skills.motion.ik import STEEP_RAD
from kcare_skills.motion.targets import Reach, Target
from kcare_skills.perception.identification import InDoubt
from kcare_skills.perception.medicine_labels import check_label, identify, read_again
from kcare_skills.perception.selection import choose
from kcare_skills.perception.tracked_object import TrackedObject
from kcare_skills.perception.viewpoints import for_measuring

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

MAX_CORRECTION_M, IN_VIEW_M, BY_FEET_M = 0.08, 1.2, 0.15
MAX_NEW_AIMS = 2
"""How often a tracking reach may be replanned from where the arm is."""
OBSTRUCTED_M = 0.01
"""A margin for how far the arm may have moved since a frame was taken."""
ABOVE_M = 0.15
"""The height above a grasp at which a policy that steers by the wrist camera takes over."""
MISSEEN_M, SAME_WIDTH_M = 0.09, 0.008
SLENDER_M, LONG_M, CROWDED_M = 0.035, 0.165, 0.04
"""An object is measured from close by if it is thin, long or crowded.

That is: narrower than SLENDER_M, longer than LONG_M, or with less room than CROWDED_M.
"""


class Grasping:
    """The steps of picking up one object, and what was last seen of it.

    Its methods raise Failure.
    """

    survey: PlaceSurvey
    found: Detection

    def __init__(self, body: "Body", inputs: dict[str, str], report: Callable[[str], None]) -> None:
        self.body, self.inputs, self.report, self._looked = body, inputs, report, False
        self._measured = self._tight = False

    async def look(self, needs_grasp: bool = True) -> None:
        """Find the object with the head camera. The next plan starts from this look."""
        body, site, name = self.body, self.body.site, self.inputs["object"]
        places = [self.inputs["place"]] if "place" in self.inputs else self._places_near()
        for place in dict.fromkeys(map(site.ground, places)):
            survey = body.vision.just_surveyed(place, name) or await body.vision.survey(place, name)
            survey = await identify(body, survey, name, self.report)
            there = [d for d in survey.every(name) if {place, survey.under(d)} & set(places)]
            if found := choose(there, self.inputs, body.world.pose()):
                body.picked_from.pop(name, None)
                body.picked_from[name], body.found_at[name] = survey.under(found), place
                break
        else:
            where = f"at {choices(places)}" if places else "here: I am not at any surface"
            wanted = f"{self.inputs.get('color', '')} {name}".strip()
            raise Failure(Code.ABSENT, f"I do not see the {wanted} {where}")
        if not found.sure:
            raise InDoubt(found)
        body.dispensary.check_pick(name, survey.under(found))
        if upper := next((u for u, lower in survey.stacked() if lower is found), None):
            other = "something" if upper.name in ("", name) else f"the {upper.name}"
            raise Failure(Code.PRECONDITION, f"{other} stands on the {name}")
        if not found.grasps and (
            (why := why_ungraspable(found, body.robot.gripper)) or needs_grasp
        ):
            hindered = (
                "stands too close to other things" if found.whole else "is partly out of my sight"
            )
            raise Failure(Code.UNREACHABLE, f"the {name} {why or hindered}")
        if survey.patch:
            await body.look_down_over(np.array(found.position))
        await body.head.look_at(np.array(found.position))  # The arm's way is planned around it.
        self.survey, self.found, self._looked = survey, found, True

    def _places_near(self) -> list[str]:
        body, site, pose = self.body, self.body.site, self.body.world.pose()
        places = [place for place in body.stances.near(pose) if site.kind(place) in SHELVED]
        last = body.found_at.get(self.inputs["object"])
        if (
            last
            and last not in places
            and (
                site.kind(last) == "floor"
                or site.box(last).footprint_distance(pose[:2]) < IN_VIEW_M
            )
        ):
            places.append(last)
        return sorted(places, key=lambda place: place != last)

    async def close_in(self) -> tuple[Reach, float, Load]:
        """Reach until the fingers are around the object, and return the arguments for `grip`."""
        body, name = self.body, self.inputs["object"]
        # If tracking fails, look again and reach without it, which needs no quick frames.
        for tracking in [True] * body.robot.vision.tracks + [False]:
            self.report(f"finding a way to the {name}")
            reach = await self._way(tracking)
            self.report(f"reaching for the {name}")
            emit("reaching", name)
            if name in body.labelled:
                seen = await read_again(body, self.survey, self.found)
                reach = await self._way_from_here(seen, seen.find(name)) or await self._way(False)
            elif self._needs_close_look(reach):
                reach = await self._measure_closely(reach)
            reaching = (
                self._reach_tracked if tracking and not self._by_feet else self._reach_untracked
            )
            with contextlib.suppress(TrackingFailed):
                reach, grasp, load = await reaching(reach)
                break
        return reach, grasp.width, load

    async def way_from_above(self) -> Reach:
        """Plan a reach to above the object, for a policy. The base may move; the arm stays in."""
        return await self.body.reach_for(f"the {self.inputs['object']}", self._aim_from_above)

    async def grip_here(self, reach: Reach) -> None:
        """Grip and lift where a policy has put the fingers, which centre what they close on."""
        body, found, in_tool = self.body, self.found, np.eye(4)
        tool = body.arm.tool()
        in_tool[:3, :3] = tool[:3, :3].T @ rotation_z(math.atan2(tool[0, 1], -tool[1, 1]))
        in_tool[:3, 3] = tool[2, :3] * (found.position[2] - tool[2, 3])
        load = Load(found.name, found.shape, found.size, in_tool, found.hollow)
        avoid_all_but(body, self.survey, found)
        await self.grip(reach, found.grasps[0].width, load, doubted=True)

    async def grip(self, reach: Reach, width: float, load: Load, doubted: bool = False) -> None:
        """Close the fingers, and lift the object.

        If `doubted`, an object of an unexpected width is released where it stands.
        """
        body, name = self.body, load.name
        load = replace(load, opening=body.gripper.width)
        source = body.picked_from.get(name, self.survey.place)
        try:
            body.dispensary.check_pick(name, source)
            body.dispensary.record_before("gripped", name, source)
        except Failure:
            await body.arm.slide_out(reach)
            raise
        self.report(f"gripping the {name}")
        if not await body.gripper.grip(width) or (doubted and not self._fits(load)):
            await body.gripper.open(reach.target.opening)
            await body.arm.slide_out(reach)
            raise Failure(Code.GRASP_FAILED, f"the gripper closed without the {name}")
        body.dispensary.record_before("taken", name, source)
        body.held_out = None
        body.payload.load = load  # Its place stays in the way, in case it slips as it is lifted.
        box = body.payload.box()
        body.payload.lifted = body.world.pose(), np.array([*box.pose[:2], box.bottom])
        body.vision.forget(self.found)
        await self._lift(reach, load)
        body.arm.took(load)
        weight = await body.payload.weigh()
        if body.payload.load and weight > 0:
            body.payload.load = replace(load, weight=weight)

    async def _lift(self, reach: Reach, load: Load) -> None:
        """Lift the load. One that slides in the fingers is put down again before it can fall."""
        body, gripped = self.body, self.body.arm.tool()
        body.poor_grasps.append(reach.target.position)
        if await race(
            body.arm.slide_out(reach, load.size[2] + OVER_M), body.gripper.until_sliding()
        ):
            await body.arm.lower_again(gripped)
            body.check_load()
            body.payload.load = None
            await body.gripper.open(reach.target.opening)
            await body.arm.slide_out(reach)
            raise Failure(Code.GRASP_FAILED, f"the {load.name} began to slip, so I put it down")
        body.check_load()
        body.poor_grasps.clear()

    def _fits(self, load: Load) -> bool:
        """Return whether the fingers' gap matches the load's width. A suction cup fits anything."""
        off = min(abs(self.body.gripper.width - side) for side in load.size[:2])
        return self.body.robot.gripper.is_suction or off < SAME_WIDTH_M

    @property
    def _by_feet(self) -> bool:
        """Whether the object lies so near a person's feet that the fingers may only creep to it."""
        gaps = (
            self.body.site.box(name).footprint_distance(self.found.position)
            for name in self.body.site.sitters
        )
        return bool(self.survey.patch and min(gaps, default=math.inf) < BY_FEET_M)

    @property
    def _radius(self) -> float:
        """The radius of the ball that must be in view for the object to be seen whole."""
        return self.found.size[0] / 2 + OBSTRUCTED_M

    def _needs_close_look(self, reach: Reach) -> bool:
        """Return whether the object must be measured from close by.

        From afar, a slender object is seen in pieces, and a crowded one hides its neighbours.
        """
        found, gripper = self.found, self.body.robot.gripper
        if not found.grasps or self.survey.patch:
            return True
        gaps = (box.footprint_distance(found.position) for box in self.body.arm.around.beside)
        crowded = (
            min(gaps, default=math.inf) < max(gripper.max_width, found.size[1] + CROWDED_M) / 2
        )
        slender = found.grasps[reach.target.grasp].width < SLENDER_M and not found.hollow
        # The monitor, too, must see all of a long thing before the hand hides its end.
        long = found.size[0] > LONG_M
        return (crowded or slender or long) and not gripper.is_suction

    async def _measure_closely(self, reach: Reach) -> Reach:
        """Look from close by, and plan anew from what the wrist camera sees there."""
        body, found, self._measured = self.body, self.found, True
        view = await body.arm.plan(self._views(found)) or reach
        await together(body.arm.follow(view.legs), body.gripper.open())
        survey, seen = await self._glance_at(found)
        if seen and not seen.whole and (wider := await body.arm.plan(self._views(seen))):
            await body.arm.follow(wider.legs)
            survey, seen = await self._glance_at(seen)
        return await self._way_from_here(survey, seen) or await self._way(False)

    def _views(self, found: Detection) -> list[Target]:
        return for_measuring(found, self.body.world.pose())

    async def _way(self, watched: bool) -> Reach:
        body, what = self.body, f"the {self.inputs['object']}"
        try:
            reach = await body.reach_for(what, self._aim)
        except Failure as failure:
            shelved = body.picked_from.get(self.inputs["object"]) in body.stances.shelves
            if failure.code is not Code.UNREACHABLE or self._tight or not shelved:
                raise
            self._tight = True
            reach = await body.reach_for(what, self._aim)
        in_the_open = body.site.kind(self.survey.place) == "surface"
        watched &= in_the_open and bool(self.found.grasps)
        if watched and await body.turn_to_watch(reach, self._radius):
            return await body.arm.plan([reach.target]) or await body.reach_for(what, self._aim)
        return reach

    async def _aim(self) -> list[Target]:
        """Return the object's grasp targets, or views for the wrist if it has none.

        Where the head sees no room for the fingers, the wrist camera may see some.
        """
        await self._look_unless_done(needs_grasp=self._measured)
        targets = approaches(self.body, self.survey, self.found, self._tight)
        return targets or self._views(self.found)

    async def _aim_from_above(self) -> list[Target]:
        """Return the targets from which a policy can grasp the object from above.

        Anything within MISSEEN_M may be the object itself, so the policy may move in among it.
        """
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
        return [target for target in grasp_targets(found, ABOVE_M) if target.pitch > STEEP_RAD]

    async def _look_unless_done(self, needs_grasp: bool = True) -> None:
        if not self._looked:
            await self.look(needs_grasp)
        self._looked = False

    async def _glance_at(self, old: Detection) -> tuple[PlaceSurvey, Detection | None]:
        """Look again, and return the survey and the object. Of several pieces, the longest wins."""
        survey = await self.body.glance(self.survey.place, np.array(old.position), old.name)
        level = (d for d in survey.every(old.name) if d.size[2] < old.size[2] + STANDS_M)
        same = (d for d in level if d.id == old.id or d.box.contains(old.position))
        return survey, max(same, key=lambda found: (found.sure, found.size[0]), default=None)

    async def _way_from_here(self, survey: PlaceSurvey, found: Detection | None) -> Reach | None:
        body, before = self.body, self.body.arm.around
        if not (found and found.sure and found.grasps):
            return None
        self.survey, self.found = survey, found
        if not (reach := await body.arm.plan(approaches(body, survey, found, self._tight))):
            body.arm.around = before
        return reach

    async def _reach_tracked(
        self, reach: Reach, aims: int = MAX_NEW_AIMS
    ) -> tuple[Reach, Grasp, Load]:
        body, obstructed = self.body, partial(self.body.head.obstructed, radius=self._radius)
        tracked_object = TrackedObject(body.bus, self.found, body.world.pose(), obstructed)
        tracking_reach = TrackingReach(body, reach, tracked_object)
        try:
            try:
                found, base, grasp = await tracking_reach.run()
            finally:  # The arm's way home must not lead through its new place.
                body.arm.beware(self.survey.box(tracked_object.found))
        except TrackingFailed:
            seen = aims and tracked_object.standing and await self._glance_at(tracked_object.found)
            if seen and (again := await self._way_from_here(*seen)):
                return await self._reach_tracked(again, aims - 1)
            raise
        return (
            tracking_reach.reach,
            grasp,
            load_at(found, base.matrix() @ tracking_reach.reach.goal),
        )

    async def _reach_untracked(self, reach: Reach) -> tuple[Reach, Grasp, Load]:
        """Reach without tracking, and correct the grasp with one look of the wrist camera.

        That camera's grasp is free of the error in the base's pose.
        """
        body, name, planned = self.body, self.inputs["object"], reach.target
        await together(body.arm.follow(reach.legs), body.gripper.open(planned.opening))
        sighting = await body.vision.refind(self.found)
        for found in sighting.detections:
            body.arm.beware(self.survey.box(found))
            grasp = found.grasps[planned.grasp]
            if math.dist(grasp.position, planned.position) < MAX_CORRECTION_M:
                position = apply(sighting.base.inverse().matrix(), grasp.position)
                goal = body.arm.corrected(reach, position, planned.turn_to(grasp.yaw))
                await self._require_finger_room(goal)
                await check_label(body, found, sighting.base)
                speed = TIGHT_SPEED_M_S if self._by_feet else closing_speed(grasp)
                if self.survey.patch and planned.back_m > 2 * BACK_M:
                    # From so high, the camera misses a thin part such as a mug's handle.
                    await body.arm.slide_in(goal @ transform((0, 0, -BACK_M), np.eye(3)), speed)
                    await self._require_finger_room(goal)
                await body.arm.slide_in(goal, speed)
                return reach, grasp, load_at(found, sighting.base.matrix() @ goal)
        raise Failure(Code.GRASP_FAILED, f"the {name} is not where I saw it")

    async def _require_finger_room(self, goal: Array) -> None:
        if await self.body.fingers_obstructed(goal):
            raise Failure(
                Code.GRASP_FAILED, f"the fingers would land on the {self.inputs['object']}"
            )


class GraspStrategy(Protocol):
    """An alternative to the motion planner's own grasp, such as a choice among policies."""

    async def take(self, grasping: Grasping) -> list[dict[str, Any]]:
        """Grasp and lift the object, and return a record of each try. Raises Failure."""
