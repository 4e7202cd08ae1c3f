"""What the arm's motors exert beyond what its own weight, motion and friction take."""

from collections import deque
from collections.abc import Sequence

import mujoco
import numpy as np

from kcare_core.comms.signals import JointState
from kcare_core.config.robot import Robot
from kcare_core.geometry import Array
from kcare_core.model.kinematics import Kinematics
from safety_monitor.senses.load import GRAVITY_M_S2

READINGS = 5
LASTS_S = 0.01
"""A force counts once it has been read for this long."""
GEARS = 0.15
"""The share of a motor's effort that its own gears may take at its highest acceleration."""
RIDING = 0.15
"""And the share that a moving base may add."""
NOISE = 0.25
"""Of `force_resolution`, at one metre."""
SHORTEST_LEVER_M = 0.3
STEADY = 0.02
"""The share of its highest acceleration up to which a joint is steady."""


class Effort:
    def __init__(self, robot: Robot) -> None:
        self._robot, self._kinematics = robot, Kinematics(robot)
        names, model = robot.arm.joints, self._kinematics.model
        self._dofs = [model.joint(name).dofadr[0] for name in names]
        self._efforts = np.array([robot.limits[name].effort for name in names])
        self._accelerations = np.array([robot.limits[name].acceleration for name in names])
        self._noise = NOISE * robot.arm.force_resolution + model.dof_frictionloss[self._dofs]
        self._inertia = np.empty((model.nv, model.nv))
        self._forces = deque([(-np.inf, 0.0)], maxlen=100)

    def read(
        self, states: Sequence[JointState], riding: bool, holding: bool
    ) -> tuple[Array, float, float | None]:
        """The unexplained efforts, the force that they make, and the weight if it can be read."""
        count, state = len(self._dofs), states[-1]
        if len(states) < READINGS or not np.isfinite(state.efforts[:count]).all():
            return np.empty(0), 0.0, None
        recent = [states[-back] for back in range(READINGS, 0, -1)]
        changes = np.diff([each.velocities[:count] for each in recent], axis=0)
        steps = np.diff([each.stamp for each in recent])[:, None]
        vigour = np.abs(changes / np.maximum(steps, 0.01)).max(axis=0)
        extra, inertia, jacobian = self._unexplained(state)
        slack = self._noise + np.abs(inertia) @ vigour
        slack += self._efforts * (GEARS * vigour / self._accelerations + RIDING * riding)
        rising = jacobian[2] / slack
        weight = float(rising @ (extra / slack) / (rising @ rising)) if holding else 0.0
        heaviest = GRAVITY_M_S2 * self._robot.safety.max_payload
        extra -= jacobian[2] * min(max(weight, 0), heaviest)
        extra -= np.clip(extra, -slack, slack)
        # As a force at the tool, or as one on a link, which only the joints before it feel.
        weighted = jacobian / slack
        normal = weighted @ weighted.T
        normal += np.eye(3) * 1e-3 * normal.trace()
        at_tool = np.linalg.norm(np.linalg.solve(normal, weighted @ (extra / slack)))
        levers = np.maximum(np.linalg.norm(jacobian, axis=0), SHORTEST_LEVER_M)
        steady = not riding and (vigour < STEADY * self._accelerations).all()
        # A motor pushes a reading before its speed shows why, so one reading alone is no force.
        # Nor are two that a driver sends together, as it does after a stall.
        forces = self._forces
        forces.append((state.stamp, float(max(at_tool, np.abs(extra / levers).max()))))
        while len(forces) > 2 and abs(state.stamp - forces[1][0]) >= LASTS_S:
            forces.popleft()
        return extra, min(force for _, force in forces), weight if steady else None

    def _unexplained(self, state: JointState) -> tuple[Array, Array, Array]:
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
        return extra, self._inertia[dofs][:, dofs], jacobian
