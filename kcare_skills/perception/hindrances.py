"""Looking at what keeps the robot from its work: a chair, a bag, or someone on the floor."""

import contextlib
import json
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Failure
from kcare_core.geometry import Box
from kcare_core.home.movables import to_numbers

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

IN_PICTURE_RAD, GAZE_M = 0.3, 0.3


class Hindered(Failure):
    """A failure that may be mended if a person says that what is in a box is only a thing."""

    def __init__(self, failure: Failure, box: Box) -> None:
        super().__init__(failure.code, failure.message)
        self.data = json.dumps({"obstacle": to_numbers(box)})


def hindrance(body: "Body") -> Box | None:
    """Return the box of a small, unknown thing by the arm or by where the robot tried to go."""
    pose = body.world.pose()
    tool = [] if body.arm.folded else [(pose.matrix() @ body.arm.tool())[:2, 3], np.array(pose[:2])]
    return body.stances.loose.movable_by(np.vstack([body.bound_for, *tool]), pose)


async def with_hindrance(body: "Body", failure: Failure) -> Failure:
    """Return the failure, as `Hindered` if the head could take a picture of such a thing."""
    box = hindrance(body)
    blockage = body.stances.loose.first_on(body.bound_for, body.world.pose())
    if body.arm.folded and blockage is not None:
        await body.look_for_fallen(np.append(blockage, GAZE_M))
    if box:
        with contextlib.suppress(Failure):
            await body.look_past_arm(box.centre)
            if body.head.swing(box.centre) < IN_PICTURE_RAD:
                await body.vision.within("head", box, ())
                return Hindered(failure, box)
    return failure
