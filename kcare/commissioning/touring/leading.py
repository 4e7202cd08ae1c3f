"""A tour that a person leads by teleop. The robot looks around wherever they let it stand."""

import asyncio
import contextlib
from collections.abc import Callable

from kcare.commissioning.robot_io import RobotIO
from kcare.commissioning.touring.mapping import MappingRun
from kcare.commissioning.touring.survey import Survey
from kcare_core.geometry import wrap
from kcare_core.tasks import race

STANDING_S, STILL_M = 1.0, 0.005
NEW_M, NEW_RAD = 0.5, 1.5
"""A look is worth taking this far from every earlier one, or when turned this far from it."""


async def follow_lead(
    robot_io: RobotIO, mapping: MappingRun, survey: Survey, tell: Callable[[str], None]
) -> None:
    """Map and look around until cancelled, and then return. Raises Failure or ConfigError."""

    async def look() -> None:
        last = robot_io.world.odometry.get().pose
        while True:
            await asyncio.sleep(STANDING_S)
            was, last = last, robot_io.world.odometry.get().pose
            if not mapping.odom or was.distance(last) + abs(wrap(was.yaw - last.yaw)) > STILL_M:
                continue
            pose, looks = mapping.odom.compose(last), len(survey.spots)
            if all(
                pose.distance(s) > NEW_M or abs(wrap(pose.yaw - s.yaw)) > NEW_RAD
                for s in survey.spots
            ):
                tell("Looking around. Please wait.")
                await survey.look(robot_io)
                tell(
                    "Drive on."
                    if len(survey.spots) > looks
                    else "The base moved, so I saw nothing."
                )

    await robot_io.world.ready()
    try:
        with contextlib.suppress(asyncio.CancelledError):
            await race(mapping.run(), look())
    finally:
        await mapping.finish()
