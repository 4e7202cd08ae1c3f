"""Inverse kinematics by mink, in the base frame."""

import math

import mink
import mujoco
import numpy as np

from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array, wrap
from kcare_core.model.kinematics import Kinematics

MAX_ITERATIONS = 30
TOLERANCE_M, TOLERANCE_RAD = 2e-4, 2e-3
ORIENTATION_M_PER_RAD = 0.3
LIMIT_MARGIN = 0.004
"""The share of each joint's range that is left unused at either end."""
STALLED = 1e-4
MAX_STEP = 0.5
LIFT_SEEDS = 4
NEAR_SINGULAR = 0.02
STEEP_RAD, ROLLED_RAD = 1.5, 0.3


def pitch_of(tool: Array) -> float:
    """Return the angle, in radians, by which a (4, 4) tool pose points below the horizontal."""
    return math.atan2(-tool[2, 2], math.hypot(*tool[2, :2]))


def roll_of(tool: Array) -> float:
    """Return a tool pose's roll about its approach axis.

    It is 0 for a tool that points down, whose heading already gives that turn.
    """
    return math.atan2(-tool[2, 1], tool[2, 0]) if pitch_of(tool) < STEEP_RAD else 0.0


class Solver:
    """The inverse kinematics solver for the arm and its lift. It is not thread-safe."""

    def __init__(self, robot: RobotConfig) -> None:
        self.robot, self.kinematics = robot, Kinematics(robot)
        model, data, arm = self.kinematics.model, self.kinematics.data, robot.arm
        lower, upper = np.array([model.joint(name).range for name in arm.joints]).T
        margin = LIMIT_MARGIN * (upper - lower)
        self.lower, self.upper = lower + margin, upper - margin
        self.speeds = np.array([robot.limits[name].velocity for name in arm.joints])
        slides = [model.joint(n).type[0] == mujoco.mjtJoint.mjJNT_SLIDE for n in arm.joints]
        self.lift = slides.index(True) if any(slides) else None
        """The index of the lift among the arm's joints."""
        self._swivel = slides.index(False)
        named = sorted((pitch_of(self.kinematics.tool(pose)), pose) for _, pose in arm.poses)
        self._pitches, self._folded = (np.array(each) for each in zip(*named, strict=True))
        self.kinematics.tool(arm.poses.stow)
        anchors = np.array([data.joint(name).xanchor for name in arm.joints[self._swivel :]])
        self.shoulder = anchors[0, :2]
        """Where the arm's first turning joint is, seen from above."""
        self.span = float(np.linalg.norm(np.diff(anchors, axis=0), axis=1).sum())
        """The length of the arm from the shoulder to the wrist."""
        self._addresses = self.kinematics.addresses(arm.joints)
        self._dofs = [int(model.joint(name).dofadr[0]) for name in arm.joints]
        for name, low, high in zip(arm.joints, self.lower, self.upper, strict=True):
            model.joint(name).range = low, high
        self._configuration = mink.Configuration(model)
        self._task = mink.FrameTask(
            arm.tool_frame, "body", 1, ORIENTATION_M_PER_RAD, lm_damping=0.2
        )
        # A step costs what it takes in time, so the slow lift moves little.
        effort = np.ones(model.nv)
        effort[self._dofs] = 0.01 / self.speeds
        effort[[model.joint(name).dofadr[0] for name in arm.steady_joints]] = 10
        self._tasks = [self._task, mink.DampingTask(model, effort)]
        held = effort.copy()
        held[[dof for dof, slide in zip(self._dofs, slides, strict=True) if slide]] = 100
        self._tasks_without_lift = [self._task, mink.DampingTask(model, held)]
        self._limits = [mink.ConfigurationLimit(model)]

    def bearing(self, position: Array) -> float:
        """Return the heading from the shoulder to a point."""
        x, y = position[:2] - self.shoulder
        return math.atan2(y, x)

    def folded(self, pitch: float) -> Array:
        """Return joints with this tool pitch, interpolated between the named poses. Thread-safe."""
        return np.array([np.interp(pitch, self._pitches, joint) for joint in self._folded.T])

    def solve(self, target: Array, seed: Array, lifting: bool = True) -> Array | None:
        """Return the arm's joints, near `seed`, that put the tool at a (4, 4) pose, or None."""
        configuration = self._configuration
        tasks = self._tasks if lifting else self._tasks_without_lift
        start = configuration.model.qpos0.copy()
        start[self._addresses] = np.clip(seed, self.lower, self.upper)
        configuration.update(start)
        self._task.set_target(mink.SE3.from_matrix(target))
        for _ in range(MAX_ITERATIONS):
            error = self._task.compute_error(configuration)
            if np.abs(error[:3]).max() < TOLERANCE_M and np.abs(error[3:]).max() < TOLERANCE_RAD:
                return configuration.q[self._addresses]
            step = mink.solve_ik(configuration, tasks, 1.0, "daqp", limits=self._limits)
            if (size := np.abs(step).max()) < STALLED:
                break
            configuration.integrate_inplace(step, min(1.0, MAX_STEP / size))
        return None

    def solutions(self, target: Array, near: Array, lifting: bool = True) -> list[Array]:
        """Return configurations for a pose at several lift heights, quickest to reach first."""
        seed = np.array(self.robot.arm.poses.stow)
        if abs(roll := roll_of(target)) > ROLLED_RAD:
            seed = self.folded(pitch_of(target))
            turns = (seed + sign * roll * np.eye(len(seed))[-1] for sign in (1, -1))
            seed = min(turns, key=lambda q: abs(wrap(roll_of(self.kinematics.tool(q)) - roll)))
        turn = self.bearing(target[:3, 3]) - self.bearing(self.kinematics.tool(seed)[:3, 3])
        seed[self._swivel] = wrap(seed[self._swivel] + turn)
        seeds = np.tile(seed, (1 if self.lift is None else LIFT_SEEDS, 1))
        if self.lift is not None:
            heights = np.linspace(self.lower[self.lift], self.upper[self.lift], LIFT_SEEDS)
            seeds[:, self.lift] = heights
        found = [q for seed in seeds if (q := self.solve(target, seed, lifting)) is not None]
        return sorted(found, key=lambda q: np.max(np.abs(q - near) / self.speeds))

    def step(self, arm: Array, offset: Array) -> Array:
        """Return the approximate joint change for a small tool offset, with the lift still."""
        config = self.robot.arm
        self.kinematics.tool(arm)
        jacobian = self.kinematics.jacobian(config.tool_frame, config.joints)
        jacobian[3:] *= ORIENTATION_M_PER_RAD
        still = [i == self.lift or n in config.steady_joints for i, n in enumerate(config.joints)]
        jacobian[:, still] = 0
        return np.linalg.lstsq(jacobian, np.append(offset, (0, 0, 0)), NEAR_SINGULAR)[0]

    def level_directions(self, arm: Array) -> Array:
        """Return a basis (joints, n) of the joint motions from here that do not tilt the tool."""
        self.kinematics.tool(arm)
        tilting = self.kinematics.jacobian(self.robot.arm.tool_frame, self.robot.arm.joints)[3:5]
        steady = np.diag([name in self.robot.arm.steady_joints for name in self.robot.arm.joints])
        _, sizes, directions = np.linalg.svd(np.vstack([tilting, steady]))
        return directions[sizes < 0.1].T
