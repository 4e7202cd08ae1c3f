"""The state of the robot's own joints and wheels, now or at an earlier stamp."""

import math
from collections import deque
from typing import TypeVar

import numpy as np

from kcare_core.comms import ports
from kcare_core.comms.signals import JointState, Odometry, PoseEstimate
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array, Pose2D
from safety_monitor.senses.health import SensorHealth

HISTORY = 40
PERIOD_S = 0.05
POSE_PERIOD_S = 1.0
LONGEST_GUESS_S = 0.1
"""The longest time over which a reading is extrapolated by its velocity."""
MAX_IMAGE_SKEW_S = 0.055
"""A joint state that is this near an image in time says where the robot was in it."""
JUMP_M = 0.5
"""Odometry that moves this far between two readings has been reset."""

Reading = TypeVar("Reading", JointState, Odometry)


class Proprioception:
    """The recent joint states and odometry, the pose estimate, and the health of each."""

    def __init__(self, robot: RobotConfig) -> None:
        self._names = robot.joints
        self.joint_health = SensorHealth(ports.JOINT_STATES.name, PERIOD_S)
        self.wheel_health = SensorHealth(ports.ODOMETRY.name, PERIOD_S)
        self.pose_health = SensorHealth(ports.POSE.name, POSE_PERIOD_S)
        self.states: deque[JointState] = deque(maxlen=HISTORY)
        """The recent joint states, with their joints in the order of `robot.joints`."""
        self.odometry: deque[Odometry] = deque(maxlen=HISTORY)
        self.estimate = Pose2D()
        """The odom frame in the map, as localisation has it."""
        self.resets = 0
        """How often the odom frame has changed."""

    def read_joints(self, state: JointState, now: float) -> bool:
        """Record a joint state, and return whether it was usable."""
        columns = [state.names.index(name) for name in self._names if name in state.names]
        parts = [part[columns] for part in (state.positions, state.velocities, state.efforts)]
        whole = len(columns) == len(self._names) and np.isfinite(parts[0]).all()
        if good := self.joint_health.admit(state.stamp, now, "" if whole else "lacks a position"):
            parts[1] = np.where(np.isfinite(parts[1]), parts[1], 0.0)
            self.states.append(JointState(state.stamp, self._names, *parts))
        return good

    def read_odometry(self, odometry: Odometry, now: float) -> None:
        finite = math.isfinite(sum(odometry.pose) + odometry.linear + odometry.angular)
        last = self.odometry[-1] if self.odometry else odometry
        if self.wheel_health.admit(odometry.stamp, now, "" if finite else "is not finite"):
            if odometry.pose.distance(last.pose) > JUMP_M or odometry.stamp > last.stamp + 1:
                self.odometry.clear()
                self.pose_health.stamp, self.resets = -math.inf, self.resets + 1
            self.odometry.append(odometry)

    def read_pose(self, estimate: PoseEstimate, now: float) -> None:
        defect = "" if math.isfinite(sum(estimate.pose)) else "is not finite"
        if self.odometry and self.pose_health.admit(estimate.stamp, now, defect):
            self.estimate = estimate.pose.compose(self.base_at(estimate.stamp).inverse())

    def places(self, stamp: float) -> bool:
        """Whether the joints are known at this stamp. After a stall, readings are missing."""
        return abs(_nearest(self.states, stamp)[0].stamp - stamp) < MAX_IMAGE_SKEW_S

    def joints_at(self, stamp: float) -> Array:
        state, later = _nearest(self.states, stamp)
        return state.positions + later * state.velocities

    def base_at(self, stamp: float) -> Pose2D:
        """Return the base's pose at a stamp, in the odom frame."""
        odometry, later = _nearest(self.odometry, stamp)
        return odometry.pose.compose(Pose2D(odometry.linear * later, 0.0, odometry.angular * later))


def _nearest(readings: deque[Reading], stamp: float) -> tuple[Reading, float]:
    best = readings[-1]
    for reading in reversed(readings):
        if abs(reading.stamp - stamp) > abs(best.stamp - stamp):
            break
        best = reading
    return best, min(max(stamp - best.stamp, -LONGEST_GUESS_S), LONGEST_GUESS_S)
