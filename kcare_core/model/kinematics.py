"""Where the robot's links are, in the base frame."""

import itertools
from collections.abc import Sequence

import mujoco
import numpy as np
from numpy.typing import ArrayLike

from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array, transform
from kcare_core.model.shapes import signed_distance
from kcare_core.model.urdf import HULL, robot_spec

_SHAPES = {int(mujoco.mjtGeom.mjGEOM_SPHERE): "sphere", int(mujoco.mjtGeom.mjGEOM_BOX): "box"}
_SHAPES[int(mujoco.mjtGeom.mjGEOM_CYLINDER)] = "cylinder"


class Kinematics:
    """Forward kinematics for one configuration of the robot at a time. It is not thread-safe."""

    def __init__(self, robot: RobotConfig, spec: mujoco.MjSpec | None = None) -> None:
        self.robot = robot
        self.model = (spec or robot_spec(robot)).compile()
        self.data = mujoco.MjData(self.model)
        self._addresses: dict[tuple[str, ...], Array] = {}
        joint = self.model.eq_type == int(mujoco.mjtEq.mjEQ_JOINT)
        self._mimics = self.model.jnt_qposadr[self.model.eq_obj1id[joint]]
        self._leaders = self.model.jnt_qposadr[self.model.eq_obj2id[joint]]
        self._offsets, self._multipliers = self.model.eq_data[joint, :2].T
        mujoco.mj_kinematics(self.model, self.data)

    def addresses(self, names: Sequence[str]) -> Array:
        """Return the indices of the named joints in MuJoCo's `qpos`."""
        key = tuple(names)
        if key not in self._addresses:
            self._addresses[key] = np.array([self.model.joint(n).qposadr[0] for n in names], int)
        return self._addresses[key]

    def move(self, names: Sequence[str], positions: ArrayLike) -> None:
        """Set these joints, and leave the others where they are."""
        qpos = self.data.qpos
        qpos[self.addresses(names)] = positions
        qpos[self._mimics] = self._offsets + self._multipliers * qpos[self._leaders]
        mujoco.mj_kinematics(self.model, self.data)

    def frame(self, link: str) -> Array:
        """Return the (4, 4) transform from a link to the base."""
        body = self.data.body(link)
        return transform(body.xpos, body.xmat.reshape(3, 3))

    def tool(self, arm: ArrayLike) -> Array:
        """Set the arm's joints, and return the (4, 4) transform from the tool to the base."""
        self.move(self.robot.arm.joints, arm)
        return self.frame(self.robot.arm.tool_frame)

    def jacobian(self, link: str, names: Sequence[str]) -> Array:
        """Return the (6, joints) Jacobian of a link's origin: linear rows, then angular ones."""
        model, rows = self.model, np.zeros((6, self.model.nv))
        mujoco.mj_comPos(model, self.data)
        mujoco.mj_jacBody(model, self.data, rows[:3], rows[3:], model.body(link).id)
        return rows[:, [model.joint(name).dofadr[0] for name in names]]

    def gravity(self, names: Sequence[str]) -> Array:
        """Return the efforts with which the named joints hold the robot's own weight at rest."""
        model, data = self.model, self.data
        mujoco.mj_comPos(model, data)
        mujoco.mj_comVel(model, data)
        mujoco.mj_rne(model, data, False, data.qfrc_bias)
        return data.qfrc_bias[[model.joint(name).dofadr[0] for name in names]]

    def corners(self, link: str) -> Array:
        """Return the (n, 3) corners of the boxes around a link's collision shapes."""
        model, data = self.model, self.data
        signs = np.array(list(itertools.product((-1, 1), repeat=3)))
        hulls = (model.geom_bodyid == model.body(link).id) & (model.geom_group == HULL)
        local = model.geom_aabb[hulls, None, :3] + signs * model.geom_aabb[hulls, None, 3:]
        turned = np.einsum("hij,hcj->hci", data.geom_xmat[hulls].reshape(-1, 3, 3), local)
        return (data.geom_xpos[hulls, None] + turned).reshape(-1, 3)

    def covers(self, points: Array, margin: float) -> Array:
        """Return which points (n, 3) lie on the robot, or within `margin` of it."""
        model, data = self.model, self.data
        covered = np.zeros(len(points), bool)
        hulls = np.flatnonzero(model.geom_group == HULL)
        reach = model.geom_rbound[hulls, None] + margin
        low, high = (data.geom_xpos[hulls] - reach).min(0), (data.geom_xpos[hulls] + reach).max(0)
        near = np.flatnonzero(np.all((points > low) & (points < high), axis=1))
        for geom in hulls:
            shape = _SHAPES.get(int(model.geom_type[geom]), "box")
            local = (points[near] - data.geom_xpos[geom]) @ data.geom_xmat[geom].reshape(3, 3)
            centre, half_size = model.geom_aabb[geom].reshape(2, 3)
            covered[near] |= signed_distance(shape, half_size, local - centre) < margin
        return covered
