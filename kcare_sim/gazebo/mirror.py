"""Gazebo's state, copied into the scene, where the drivers, the people and the judge read it."""

from collections import deque
from typing import Any

import mujoco
import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array
from kcare_sim.gazebo.servos import servos_of
from kcare_sim.scene.build import Scene
from kcare_sim.truth import Truth

TOUCHING_M = 0.0002
"""Gazebo's bodies do not sink into one another, so two that are this near count as touching."""


class Mirror(Truth):
    """A Truth that copies its state from Gazebo.

    MuJoCo only places the bodies here. It never moves one, and every force is Gazebo's.
    """

    def __init__(self, scene: Scene, setup: Setup) -> None:
        """Prepare the scene for mirroring. Raises ConfigError if a thing has a mesh."""
        if meshes := [name for name, placed in scene.things.items() if placed.mesh]:
            problem = "Gazebo takes only plain shapes; give it an `appearance`, or use MuJoCo"
            raise ConfigError(f"{scene.world.path}: things.{meshes[0]}.mesh: {problem}")
        super().__init__(scene, setup)
        model = self.model
        model.geom_margin[:] = TOUCHING_M / 2
        model.opt.enableflags &= ~int(mujoco.mjtEnableBit.mjENBL_SLEEP)
        free = model.jnt_type == mujoco.mjtJoint.mjJNT_FREE
        self.joints, self.free = np.flatnonzero(~free), np.flatnonzero(free)
        robot = setup.robot
        wheels = (robot.base.left_wheel, robot.base.right_wheel)
        self.servos = servos_of(model, (*robot.joints[:-1], *wheels))
        self.gauged = {model.joint(name).id: model.actuator(name).id for name in robot.arm.joints}
        """The joints whose efforts Gazebo measures, with their actuators."""
        self._efforts = np.full(model.nu, np.nan)
        self._servo = {
            name: np.array([getattr(servo, name) for servo in self.servos])
            for name in vars(self.servos[0])
        }
        self.forces: deque[dict[frozenset[int], float]] = deque([{}, {}], maxlen=2)
        """The force between each pair of geoms, in each of Gazebo's last two replies."""
        self.asked: dict[int, float] = {}
        """When the judge last wanted a force on each geom."""

    def targets(self, controls: Array) -> Array:
        """Return Gazebo's joint targets (steps, servos) for the controls (steps, actuators)."""
        model, servo = self.model, self._servo
        dofs, places = model.jnt_dofadr[servo["joint"]], model.jnt_qposadr[servo["joint"]]
        weights = np.where(
            servo["rigid"], -self.data.qfrc_bias[dofs], self.data.qfrc_gravcomp[dofs]
        )
        lift = weights / servo["stiffness"]
        wanted = servo["offset"] + servo["ratio"] * controls[:, servo["actuator"]]
        return wanted + lift - model.qpos0[places]

    def read(self, joints: list[Any], free: list[Any], controls: Array) -> None:
        """Copy Gazebo's joint states and the motions of its free bodies into the scene."""
        model, data, servo = self.model, self.data, self._servo
        places, (positions, speeds) = model.jnt_qposadr[self.joints], np.transpose(joints)
        data.qpos[places] = model.qpos0[places] + positions
        data.qvel[model.jnt_dofadr[self.joints]] = speeds
        for joint, motion in zip(self.free, np.array(free), strict=True):
            view, turn = data.joint(joint), np.empty(9)
            mujoco.mju_quat2Mat(turn, motion[3:7])
            view.qpos, view.qvel = motion[:7], (*motion[7:10], *motion[10:] @ turn.reshape(3, 3))
        leaders, weights = model.actuator_trnid[:, 0], servo["share"] / servo["ratio"]
        for values, index, offset in (
            (data.qpos, model.jnt_qposadr, servo["offset"]),
            (data.qvel, model.jnt_dofadr, 0),
        ):
            read = weights * (values[index[servo["joint"]]] - offset)
            values[index[leaders]] = np.bincount(servo["actuator"], read)
        data.ctrl[:] = controls
        mujoco.mj_fwdPosition(model, data)
        mujoco.mj_fwdVelocity(model, data)
        mujoco.mj_fwdActuation(model, data)
        rigid = servo["actuator"][servo["rigid"] & (servo["share"] > 0)]
        data.actuator_force[rigid] = self._efforts[rigid]

    def read_wrench(self, joint: int, force: Array, torque: Array) -> None:
        """Record a joint's effort, from the wrench that Gazebo measures at it."""
        slides = self.model.jnt_type[joint] == mujoco.mjtJoint.mjJNT_SLIDE
        self._efforts[self.gauged[joint]] = self.model.jnt_axis[joint] @ (
            force if slides else torque
        )

    def force(self, contact: int) -> float:
        """Return a contact's force, as the lesser of the last two readings.

        Rigid bodies that meet at any speed give a spike for one step.
        """
        geoms = self.data.contact.geom[contact].tolist()
        self.asked |= dict.fromkeys(geoms, self.data.time)
        return min(forces.get(frozenset(geoms), 0.0) for forces in self.forces)
