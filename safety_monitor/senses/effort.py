"""Estimating the external force on the arm.

It is what the motors exert beyond what the arm's own weight, motion and friction take.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import mujoco
import numpy as np

from kcare_core.comms.signals import JointState
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.model.kinematics import Kinematics
from safety_monitor.senses.load import GRAVITY_M_S2

READINGS = 5
LASTS_S = 0.01
"""A force counts once it has been read for this long."""
GEARS = 0.15
"""The share of a motor's effort that its own gears may take at its highest acceleration."""
RIDING = 0.15
"""The share of a motor's effort that a moving base may add."""
NOISE = 0.25
"""The noise of an effort, as a share of `force_resolution` on a lever of one metre."""
MODEL_ERROR, FRICTION = 0.045, 0.0035
"""The share by which the arm's own weight may be misjudged, and that of its motors' friction."""
RESTING = 0.04
"""The share of its highest speed up to which a joint only trembles."""
SHORTEST_LEVER_M = 0.3
STEADY = 0.02
"""The share of its highest acceleration up to which a joint is steady."""
GAP_S = 0.03
"""Between readings that are further apart than this, an acceleration may come and go."""
POSITION_NOISE = 1e-4
"""The change of a position between two readings may be off by this much."""


@dataclass
class _Reading:
    """A joint state's unexplained efforts, and what it takes to read a force from them."""

    stamp: float
    extra: Array
    inertia: Array
    jacobian: Array
    doubt: Array
    """How far `extra` may be off, even at rest."""
    peak_accelerations: Array
    """The most that each joint may have been accelerating."""
    force: float = 0.0
    pushback: Array = field(default_factory=partial(np.empty, 0))
    """What is left of `extra` beyond all doubt."""


class Effort:
    """Estimates the force on the arm, and the weight of its load, from joint efforts."""

    def __init__(self, robot: RobotConfig) -> None:
        self._robot, self._kinematics = robot, Kinematics(robot)
        names, model = robot.arm.joints, self._kinematics.model
        self._dofs = [model.joint(name).dofadr[0] for name in names]
        self._efforts = np.array([robot.limits[name].effort for name in names])
        self._accelerations = np.array([robot.limits[name].acceleration for name in names])
        self._noise = NOISE * robot.arm.force_resolution + model.dof_frictionloss[self._dofs]
        self._noise = self._noise + FRICTION * self._efforts
        self._speeds = np.array([robot.limits[name].velocity for name in names])
        self.exerted: Array | None = None
        """The force at the tool that best explains the last reading, if the arm was at rest."""
        self._inertia = np.empty((model.nv, model.nv))
        self._readings: deque[_Reading] = deque(maxlen=100)

    def read(
        self, states: Sequence[JointState], base_moving: bool, holding: bool
    ) -> tuple[Array, float, float | None]:
        """Return the unexplained efforts, their force in newtons, and the load's weight or None.

        The weight is read only while the arm is steady.
        """
        count, state, self.exerted = len(self._dofs), states[-1], None
        if len(states) < READINGS or not np.isfinite(state.efforts[:count]).all():
            return np.empty(0), 0.0, None
        recent = [states[-back] for back in range(READINGS, 0, -1)]
        changes = np.diff([each.velocities[:count] for each in recent], axis=0)
        steps = np.diff([each.stamp for each in recent])[:, None]
        means = changes / np.maximum(steps, 0.01)
        peak_accelerations = np.abs(means).max(axis=0)
        # No command goes past the limits, but a driver that catches up does, and ever harder.
        if (np.abs(means[-1]) > self._accelerations).any():
            peak_accelerations = np.maximum(
                peak_accelerations, np.abs(1.5 * means[-1] - 0.5 * means[-2])
            )
        before, after = _accelerations_across_gap(recent[-2], state, count)
        reading = _Reading(
            state.stamp, *self._unexplained(state), np.maximum(peak_accelerations, after)
        )
        weight = self._resolve(reading, base_moving, holding)
        # A motor pushes a reading before its speed shows why, so one reading alone is no force.
        # Nor are two that a driver sends together, as it does after a stall.
        readings = self._readings
        if readings and readings[-1].stamp == recent[-2].stamp and before.any():
            last = readings[-1]
            last.peak_accelerations = np.maximum(last.peak_accelerations, before)
            self._resolve(last, base_moving, holding)
        readings.append(reading)
        while len(readings) > 2 and abs(state.stamp - readings[1].stamp) >= LASTS_S:
            readings.popleft()
        # A contact goes on pushing the same way, and a braking that turns into a start does not.
        way = reading.pushback / self._efforts**2
        lasted = len(readings) > 1 and all(each.pushback @ way > 0 for each in readings)
        force = min(each.force for each in readings) if lasted else 0.0
        if not base_moving and (np.abs(state.velocities[:count]) < RESTING * self._speeds).all():
            self.exerted = _at_tool(reading.jacobian, reading.extra, reading.doubt)
        steady = (
            not base_moving and (reading.peak_accelerations < STEADY * self._accelerations).all()
        )
        return reading.pushback, force, weight if steady else None

    def _resolve(self, reading: _Reading, base_moving: bool, holding: bool) -> float:
        """Set a reading's pushback and force, and return the load's weight."""
        extra, jacobian, peak_accelerations = (
            reading.extra.copy(),
            reading.jacobian,
            reading.peak_accelerations,
        )
        slack = reading.doubt + np.abs(reading.inertia) @ peak_accelerations
        slack += self._efforts * (
            GEARS * peak_accelerations / self._accelerations + RIDING * base_moving
        )
        rising = jacobian[2] / slack
        weight = float(rising @ (extra / slack) / (rising @ rising)) if holding else 0.0
        heaviest = GRAVITY_M_S2 * self._robot.safety.max_payload
        extra -= jacobian[2] * min(max(weight, 0), heaviest)
        extra -= np.clip(extra, -slack, slack)
        # As a force at the tool, or as one on a link, which only the joints before it feel.
        at_tool = np.linalg.norm(_at_tool(jacobian, extra, slack))
        lever_arms = np.maximum(np.linalg.norm(jacobian, axis=0), SHORTEST_LEVER_M)
        reading.pushback, reading.force = (
            extra,
            float(max(at_tool, np.abs(extra / lever_arms).max())),
        )
        return weight

    def _unexplained(self, state: JointState) -> tuple[Array, Array, Array, Array]:
        kinematics, arm, dofs = self._kinematics, self._robot.arm, self._dofs
        model, data = kinematics.model, kinematics.data
        kinematics.move(state.names, state.positions)
        jacobian = kinematics.jacobian(arm.tool_frame, arm.joints)[:3]
        data.qvel[dofs] = state.velocities[: len(dofs)]
        mujoco.mj_comVel(model, data)
        mujoco.mj_rne(model, data, False, data.qfrc_bias)
        mujoco.mj_makeM(model, data)
        mujoco.mj_fullM(model, data, self._inertia)
        extra = state.efforts[: len(dofs)] - data.qfrc_bias[dofs]
        extra -= model.dof_damping[dofs] * data.qvel[dofs]
        doubt = self._noise + MODEL_ERROR * np.abs(data.qfrc_bias[dofs])
        return extra, self._inertia[dofs][:, dofs], jacobian, doubt


def _at_tool(jacobian: Array, efforts: Array, doubts: Array) -> Array:
    weighted = jacobian / doubts
    normal = weighted @ weighted.T
    normal += np.eye(3) * 1e-3 * normal.trace()
    return np.linalg.solve(normal, weighted @ (efforts / doubts))


def _accelerations_across_gap(first: JointState, second: JointState, count: int) -> Array:
    """Return the size of `count` joints' accelerations before and after lost readings, or zeros.

    Speeds show only the mean, in which a braking and a new start cancel out. The cubic that also
    fits the positions shows both.
    """
    step = second.stamp - first.stamp
    if step < GAP_S:
        return np.zeros((2, count))
    before, after = first.velocities[:count], second.velocities[:count]
    mean = (after - before) / step
    surplus = second.positions[:count] - first.positions[:count] - (before + after) / 2 * step
    bend = 6 * (surplus - surplus.clip(-POSITION_NOISE, POSITION_NOISE)) / step**2
    return np.abs([mean + bend, mean - bend])
