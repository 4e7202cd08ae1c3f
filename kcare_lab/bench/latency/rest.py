"""The time and distance that the robot needs to come to rest once a process is killed or frozen."""

import asyncio
from collections.abc import Callable
from typing import Any

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import JointState, Odometry
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.model.kinematics import Kinematics
from kcare_core.tasks import until

TOOL_M_S, CRUISE_SHARE, AT_REST_M_S = 0.25, 0.9, 0.005
SPEED_UP_S, WATCHED_S = 40.0, 1.5

Sample = tuple[float, Array, float]
"""A stamp, a position and a speed."""


async def tool_stopping(bus: Bus, robot: RobotConfig, fault: Callable[[], None]) -> list[float]:
    """Call `fault` while the tool moves fast, and return the seconds and metres to rest."""
    kinematics, arm = Kinematics(robot), robot.arm

    def sample(state: JointState) -> Sample:
        columns = [state.names.index(name) for name in arm.joints]
        tool = kinematics.tool(state.positions[columns])[:3, 3].copy()
        velocity = kinematics.jacobian(arm.tool_frame, arm.joints)[:3] @ state.velocities[columns]
        return state.stamp, tool, float(np.linalg.norm(velocity))

    return await _run_on(bus, ports.JOINT_STATES, sample, TOOL_M_S, fault)


async def base_stopping(bus: Bus, robot: RobotConfig, fault: Callable[[], None]) -> list[float]:
    """Call `fault` while the base cruises, and return the seconds and metres to rest."""

    def sample(odometry: Odometry) -> Sample:
        return odometry.stamp, np.array(odometry.pose[:2]), abs(odometry.linear)

    return await _run_on(bus, ports.ODOMETRY, sample, CRUISE_SHARE * robot.base.max_speed, fault)


async def _run_on(
    bus: Bus,
    topic: ports.Topic[Any],
    sample: Callable[[Any], Sample],
    least: float,
    fault: Callable[[], None],
) -> list[float]:
    """Call `fault` at a speed of `least` or more, and return the seconds and metres to rest."""
    samples: list[Sample] = []
    end = bus.subscribe(topic, lambda reading: samples.append(sample(reading)))
    try:
        if not await until(lambda: len(samples) > 2 and samples[-1][2] >= least, SPEED_UP_S):
            raise Failure(Code.TIMEOUT, f"{topic.name} never showed {least:g} m/s")
        began = bus.now()
        fault()
        await asyncio.sleep(WATCHED_S)
    finally:
        end()
    stamps, positions, speeds = (np.array(column) for column in zip(*samples, strict=True))
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(positions, axis=0), axis=1)))
    rest = min(np.flatnonzero(speeds > AT_REST_M_S)[-1] + 1, len(stamps) - 1)
    return [float(stamps[rest] - began), float(along[rest] - np.interp(began, stamps, along))]
