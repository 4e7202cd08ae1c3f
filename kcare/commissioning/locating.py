"""Telling a robot where it is."""

import asyncio
import contextlib

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Publisher, next_on
from kcare_core.comms.messages import Outcome
from kcare_core.comms.signals import PoseGuess
from kcare_core.config.grid import Grid
from kcare_core.geometry import Pose2D, wrap
from kcare_core.tasks import until

LISTENER_S, SETTLE_S, TRIES = 5.0, 1.5, 6
TAKEN_M, TAKEN_RAD = 0.6, 0.5


async def locate(bus: Bus, guesses: Publisher[PoseGuess], grid: Grid, pose: Pose2D) -> Outcome:
    """Give localisation an initial pose, and wait for it to take effect. Raises Failure.

    It succeeds once the robot's pose is near `pose`, and the scan fits the map there.
    """
    if not grid.covers(pose[:2]):
        raise Failure(
            Code.BAD_INPUT, f"({pose.x:g}, {pose.y:g}) is off the map, which is in metres"
        )
    name = ports.INITIAL_POSE.name
    if not await until(lambda: guesses.wanted, LISTENER_S):
        raise Failure(Code.HW_FAULT, f"no localisation listens on {name}; see `drivers.names`")
    guesses.publish(PoseGuess(bus.now(), pose))
    lost = f"localisation did not take the pose on {name}"
    for _ in range(TRIES):
        await asyncio.sleep(SETTLE_S)
        with contextlib.suppress(Failure):
            found = (await next_on(bus, ports.POSE)).pose
            taken = found.distance(pose) < TAKEN_M and abs(wrap(found.yaw - pose.yaw)) < TAKEN_RAD
            if taken and not (lost := (await next_on(bus, ports.SAFETY_STATE)).lost):
                return Outcome(
                    message=f"I am at ({found.x:.2f}, {found.y:.2f}), and the scan fits."
                )
    raise Failure(Code.LOST, lost)
