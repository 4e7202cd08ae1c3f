"""The lidar's scans as surfaces in the base frame, each with the odometry of its moment."""

import math

import numpy as np

from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Pose2D, apply
from kcare_core.model.kinematics import Kinematics
from kcare_core.world.sensors import Stream
from kcare_skills.mapping.surface import Surface, scanned_surface

RANGE_M, MAX_ECHOES = 20.0, 720


class ScanFeed:
    """Listens to the scans and the odometry."""

    def __init__(self, bus: Bus, robot: RobotConfig) -> None:
        self._scans, self._odometry = Stream(bus, ports.SCAN), Stream(bus, ports.ODOMETRY)
        self._mount, self._radius = Kinematics(robot).frame(robot.lidar.frame), robot.base.radius
        self.lidar = self._mount[:2, 3]
        """The lidar's x and y in the base frame."""

    async def next(self) -> tuple[Surface, Pose2D]:
        """Return a new scan and the pose by odometry. Raises Failure if either is silent."""
        while True:
            scan = await self._scans.next()
            before, after, share = await self._odometry.around(scan.stamp)
            step = before.pose.inverse().compose(after.pose)
            if math.isfinite(sum(step)):
                break
        echoes = apply(self._mount, scan.echoes(RANGE_M))[:, :2]
        echoes = echoes[np.hypot(*echoes.T) > self._radius]
        surface = scanned_surface(echoes[:: len(echoes) // MAX_ECHOES + 1], self.lidar)
        return surface, before.pose.compose(Pose2D(*(share * part for part in step)))
