"""Settling whether a thing is the one that was asked for: by a closer look, or by a question."""

import contextlib
import json
import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Detection
from kcare_skills.body.survey import Survey
from kcare_skills.motion.targets import Target

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

CLOSER_LOOKS = 2
"""Of the doubtful things on one surface, this many of the likeliest get one."""
ABOVE_M, LARGE_SHARE, ASIDE_M = 0.05, 0.5, -0.04
"""The tool is this far from a thing, and this share of its size more. The camera is beside it."""
OBLIQUE_RAD, FLAT_M = math.pi / 6, 0.05
"""What is higher than the second is looked at from the side, where its label is."""


class InDoubt(Failure):
    """Only a person can tell whether this thing has the name."""

    def __init__(self, found: Detection) -> None:
        super().__init__(Code.CLARIFY, f"I am not sure that this is the {found.name}")
        self.data = json.dumps({"name": found.name, "id": found.id}, ensure_ascii=False)


async def look_closer(
    body: "Body", survey: Survey, name: str, report: Callable[[str], None]
) -> Survey:
    """The survey after the wrist camera has seen the doubtful things, unless one is sure."""
    for found in list(survey.every(name))[:CLOSER_LOOKS]:
        if any(each.sure for each in survey.every(name)):
            break
        if found.id in body.eyes.examined:
            continue
        report(f"looking closer for the {name}")
        body.eyes.examined.append(found.id)
        with contextlib.suppress(_OutOfReach):
            survey = await _examine(body, survey, found)
    await body.arm.fold()
    return survey


class _OutOfReach(Exception):
    """The arm cannot bring its camera near."""


async def _examine(body: "Body", survey: Survey, found: Detection) -> Survey:
    box, back_m = found.box, ABOVE_M + LARGE_SHARE * max(found.size)
    above = Target(
        np.array([*box.pose[:2], box.top + back_m]), math.pi / 2, None, 0.0, aside_m=ASIDE_M
    )
    towards = (body.world.pose()[:2] - box.centre[:2]) / math.dist(
        body.world.pose()[:2], box.centre[:2]
    )
    away = back_m + box.depth / 2
    position = box.centre + away * np.append(math.cos(OBLIQUE_RAD) * towards, math.sin(OBLIQUE_RAD))
    beside = Target(position, OBLIQUE_RAD, None, 0.0, aside_m=ASIDE_M)

    async def aim() -> list[Target]:
        body.arm.avoid([*body.fixtures(seen=survey.place), *survey.clutter()])
        return (
            [above]
            if found.size[2] < max(FLAT_M, found.size[1]) or found.hollow
            else [beside, above]
        )

    try:
        reach = await body.reach_for(f"the {found.name}", aim)
    except Failure as failure:
        raise _OutOfReach if failure.code is Code.UNREACHABLE else failure from None
    await body.arm.follow(reach.legs)
    return await body.eyes.examine(survey, found.name)
