"""The joints' command topics and actions, as the robot file names them."""

import logging
from collections.abc import Callable
from functools import partial

import numpy as np

from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import Grip, Trajectory
from kcare_core.config.robot import RobotConfig
from kcare_core.motion.trajectory import end_stamp

logger = logging.getLogger(__name__)


class Controllers:
    """Takes joint commands as ros2_control's controllers do, and passes them to `follow`."""

    def __init__(
        self,
        bus: Bus,
        robot: RobotConfig,
        follow: Callable[[Trajectory], None],
        commanded: Callable[[], float],
    ) -> None:
        """`commanded` gives where the gripper's joint is sent now."""
        self._bus, self._robot, self._follow, self._commanded = bus, robot, follow, commanded
        drivers = robot.drivers
        if not drivers.controllers:
            bus.subscribe(ports.HARDWARE_TRAJECTORY, follow)
        for name in drivers.controllers:
            bus.subscribe(ports.controller_topic(name), partial(self._take, name))
        if drivers.gripper_action:
            bus.serve_action(ports.gripper_action(drivers.gripper_action), self._grip)

    def _take(self, controller: str, given: Trajectory) -> None:
        if sorted(given.names) != sorted(self._robot.drivers.controllers[controller]):
            problem = "does not name all of its joints"
        elif not len(given.times) or (np.diff(given.times) <= 0).any():
            problem = "has no points, or times that do not rise"
        elif given.velocities[-1:].any() or end_stamp(given) < self._bus.now():
            problem = "does not end at rest, or has ended already"
        else:
            return self._follow(given)
        return logger.error("%s dropped a trajectory that %s", controller, problem)

    async def _grip(self, grip: Grip, _: object) -> m.Outcome:
        """Move the gripper to a goal at its own top speed, whatever speed the commander planned."""
        joint = self._robot.gripper.joint
        ends = np.array([[self._commanded()], [grip.position]])
        seconds = max(abs(ends[1, 0] - ends[0, 0]) / self._robot.limits[joint].velocity, 1e-3)
        speeds = np.diff(ends, axis=0).repeat(2, axis=0) / seconds
        self._follow(Trajectory(self._bus.now(), (joint,), np.array([0, seconds]), ends, speeds))
        return m.Outcome()
