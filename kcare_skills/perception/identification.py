"""Settling whether a thing is the one that was asked for: by a closer look, or by a question."""

import json
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kcare_core.codes import Code, Failure
from kcare_core.comms.percepts import MIN_QUESTION_SCORE, Detection
from kcare_core.geometry import Pose2D
from kcare_core.tasks import together
from kcare_skills.body.stances import MAX_SHIFTS
from kcare_skills.body.survey import PlaceSurvey
from kcare_skills.motion.targets import Target
from kcare_skills.perception.viewpoints import for_naming

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

CLOSER_LOOKS, RIVAL_SHARE = 2, 0.1
"""Up to CLOSER_LOOKS candidates get a closer look, if they have RIVAL_SHARE of the best score."""


class InDoubt(Failure):
    """The failure raised when only a person can tell whether an object is the one asked for."""

    def __init__(self, found: Detection) -> None:
        super().__init__(Code.CLARIFY, f"I am not sure that this is the {found.name}")
        self.data = json.dumps({"name": found.name, "id": found.id}, ensure_ascii=False)


async def look_closer(
    body: "Body", survey: PlaceSurvey, name: str, report: Callable[[str], None]
) -> PlaceSurvey:
    """Examine doubtful candidates with the wrist camera until one is sure. Return the survey."""
    for _ in range(CLOSER_LOOKS):
        likeliest = list(survey.every(name))[:CLOSER_LOOKS]
        found = next((each for each in likeliest if each.id not in body.vision.examined), None)
        if not found or likeliest[0].sure or found.score < RIVAL_SHARE * likeliest[0].score:
            break
        report(f"looking closer for the {name}")
        body.vision.examined.append(found.id)
        try:
            if await view_from(body, survey, found, partial(for_naming, found), shifts=1):
                survey = await body.vision.examine(survey, found.name)
        except Failure as failure:
            if failure.code is not Code.BLOCKED:  # The person can be asked instead.
                raise
            break
    await body.arm.fold()
    unlikely = [d for d in survey.detections if d.name == name and d.score < MIN_QUESTION_SCORE]
    return survey.unnamed(unlikely)


async def view_from(
    body: "Body",
    survey: PlaceSurvey,
    found: Detection,
    views: Callable[[Pose2D], list[Target]],
    shifts: int = MAX_SHIFTS,
) -> bool:
    """Bring the wrist camera to one of the views of a thing, and say whether that could be done."""

    async def aim() -> list[Target]:
        await body.look_past_arm(found.box.centre)  # The arm's way is planned around it.
        body.arm.avoid([*body.fixtures(seen=survey.place), *survey.clutter()])
        return views(body.world.pose())

    try:
        await body.look_over_legs()
        from_here = await body.arm.plan((await aim())[:2], roomy=True)
        reach = from_here or await body.reach_for(f"the {found.name}", aim, shifts)
    except Failure as failure:
        if failure.code is not Code.UNREACHABLE:
            raise
        return False
    await together(body.arm.follow(reach.legs), body.gripper.open())
    return True
