"""The localizer node of a robot that has no map yet."""

import math

from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component
from kcare_core.comms.signals import Odometry, PoseEstimate
from kcare_core.config.setup import Setup
from kcare_core.geometry import Pose2D


class DeadReckoning(Component):
    """Publishes the odometry as the pose, measured from where the robot was at the start."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self._poses = bus.publisher(ports.POSE)
        self._start: Pose2D | None = None
        bus.subscribe(ports.ODOMETRY, self._move)

    def _move(self, odometry: Odometry) -> None:
        if math.isfinite(sum(odometry.pose)):
            self._start = start = self._start or odometry.pose
            pose = start.inverse().compose(odometry.pose)
            self._poses.publish(PoseEstimate(odometry.stamp, pose))
