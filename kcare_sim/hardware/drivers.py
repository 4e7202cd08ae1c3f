"""The motor controllers: what a real robot's drivers do with `hardware/*`."""

import math
from collections import deque

import mujoco
import numpy as np

from kcare_core.comms.signals import Trajectory, Velocity
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.motion.trajectory import sample
from kcare_sim.scene.robot import SERVO_LAG_S

RAMP = 1.5
"""The wheel driver's own limit on acceleration, as a multiple of the robot file's."""
WINDUP_RAD = 0.1
LATE_S, JOINING_S = 0.01, 0.2
"""A trajectory that comes this late is joined over this time, as a servo drive smooths a step."""


class JointDriver:
    """Follows the newest trajectory of each joint, and holds where it ends."""

    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData, robot: RobotConfig) -> None:
        self._data, self._names = data, robot.joints
        self.actuators = np.array([model.actuator(name).id for name in robot.joints])
        self._stiffness = model.actuator_gainprm[self.actuators, 0]
        self._dofs = np.array([model.joint(name).dofadr[0] for name in robot.joints])
        self._held = np.array([data.joint(name).qpos[0] for name in robot.joints])
        self._following: dict[tuple[str, ...], Trajectory] = {}
        self._joining: dict[tuple[str, ...], Trajectory] = {}
        """The fading offsets that smooth the start of a late trajectory."""
        self._stamp = -math.inf

    def grip(self) -> float:
        """Return the present command of the gripper's joint."""
        return float(self._held[-1])

    def hold_grip(self, position: float) -> None:
        self._held[-1] = position

    def command(self, trajectory: Trajectory) -> None:
        """Follow a trajectory.

        One with no points, or with joints that the robot lacks, is ignored.
        """
        if len(trajectory.times) and set(trajectory.names) <= set(self._names):
            earlier = self._following.pop(trajectory.names, None)
            if 0 < trajectory.stamp < self._stamp - LATE_S:
                self._join(earlier, trajectory)
            self._following[trajectory.names] = trajectory

    def _join(self, earlier: Trajectory | None, late: Trajectory) -> None:
        names, stamp = late.names, self._stamp
        held = self._held[[self._names.index(name) for name in names]]
        state = np.array(sample(earlier, stamp) if earlier else (held, 0 * held))
        if names in self._joining:
            state += sample(self._joining[names], stamp)
        offsets = (np.array([part, 0 * part]) for part in state - sample(late, stamp))
        self._joining[names] = Trajectory(stamp, names, np.array([0, JOINING_S]), *offsets)

    def controls(self, stamps: Array) -> Array:
        """Return the servo inputs for the physics steps at `stamps`, (steps, joints)."""
        self._stamp = float(stamps[-1])
        targets = self._held[None].repeat(len(stamps), axis=0)
        for names, trajectory in list(self._following.items()):
            columns = [self._names.index(name) for name in names]
            positions, velocities = sample(trajectory, stamps)
            targets[:, columns] = positions + SERVO_LAG_S * velocities
            self._held[columns] = positions[-1]
            if stamps[-1] > trajectory.stamp + trajectory.times[-1]:
                del self._following[names]
        for names, offset in list(self._joining.items()):
            positions, velocities = sample(offset, stamps)
            columns = [self._names.index(name) for name in names]
            targets[:, columns] += positions + SERVO_LAG_S * velocities
            if stamps[-1] > offset.stamp + JOINING_S:
                del self._joining[names]
        return targets + self._data.qfrc_bias[self._dofs] / self._stiffness


class WheelDriver:
    """Drives at the newest velocity, and stops when that goes stale."""

    def __init__(
        self, model: mujoco.MjModel, data: mujoco.MjData, robot: RobotConfig, delay_s: float = 0.0
    ) -> None:
        self._data, self._base, self._delay_s = data, robot.base, delay_s
        self._underway: deque[tuple[float, Array]] = deque()
        wheels = (robot.base.left_wheel, robot.base.right_wheel)
        self.actuators = np.array([model.actuator(name).id for name in wheels])
        self._angles = np.array([model.joint(name).qposadr[0] for name in wheels])
        self._dofs = np.array([model.joint(name).dofadr[0] for name in wheels])
        self.track_m = track = math.dist(*(data.joint(name).xanchor for name in wheels))
        self._to_wheels = np.array([[1, -track / 2], [1, track / 2]]) / robot.base.wheel_radius
        self._to_base = np.linalg.inv(self._to_wheels)
        limits = (robot.base.max_acceleration, robot.base.max_turn_acceleration)
        self._ramp, self._timestep = RAMP * np.array(limits), model.opt.timestep
        (self._wanted, self._velocity), self._targets = np.zeros((2, 2)), data.qpos[self._angles]
        self._expires = -math.inf

    def command(self, velocity: Velocity, now: float) -> None:
        if math.isfinite(velocity.linear + velocity.angular):
            self._underway.append(
                (now + self._delay_s, np.array([velocity.linear, velocity.angular]))
            )
            self._heed(now)

    def _heed(self, now: float) -> None:
        while self._underway and self._underway[0][0] <= now:
            arrived, self._wanted = self._underway.popleft()
            self._expires = arrived + self._base.command_timeout_s

    def controls(self, stamps: Array) -> Array:
        """Return the servo inputs for the physics steps at `stamps`, (steps or 1, 2)."""
        self._heed(stamps[0])
        change = self._wanted * (stamps[0] < self._expires) - self._velocity
        angles = self._data.qpos[self._angles]
        start = np.minimum(np.maximum(self._targets, angles - WINDUP_RAD), angles + WINDUP_RAD)
        if not (change.any() or self._velocity.any()):
            self._targets = start
            return start[None]
        allowed = np.arange(1, len(stamps) + 1)[:, None] * self._timestep * self._ramp
        velocities = self._velocity + np.minimum(np.maximum(change, -allowed), allowed)
        spins = velocities @ self._to_wheels.T
        targets = start + spins.cumsum(axis=0) * self._timestep
        self._velocity, self._targets = velocities[-1], targets[-1]
        return targets + SERVO_LAG_S * spins

    def travel(self) -> Array:
        """Return the distance driven and the angle turned since the start, by the wheels."""
        return self._to_base @ self._data.qpos[self._angles]

    def velocity(self) -> Array:
        """Return the linear and angular velocity, by the wheels."""
        return self._to_base @ self._data.qvel[self._dofs]
