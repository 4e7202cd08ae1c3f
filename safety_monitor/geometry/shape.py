"""The robot's collision geometry: exact hulls, and balls that cover them."""

import itertools
from dataclasses import dataclass

import mujoco
import numpy as np
from transforms3d.quaternions import mat2quat

from kcare_core.config.robot import RESOURCES, Resource, RobotConfig
from kcare_core.geometry import Array
from kcare_core.model.kinematics import Kinematics
from kcare_core.model.urdf import HULL
from safety_monitor.situation import Held

LOAD = "kcare/load"
LONGEST_LOAD_M = 1.0
LOAD_BALLS = (3, 2, 3)
SMALLEST_BALL_M = 0.012
_SPHERE, _CYLINDER = int(mujoco.mjtGeom.mjGEOM_SPHERE), int(mujoco.mjtGeom.mjGEOM_CYLINDER)


@dataclass(frozen=True)
class Hulls:
    """Some of the robot's hulls in a series of poses."""

    centres: Array
    """The centre of each hull at each pose, (poses, hulls, 3)."""
    axes: Array
    """The rotation of each hull at each pose, (poses, hulls, 3, 3)."""
    half_sizes: Array
    round: Array
    """The axes across which each hull is round, (hulls, 3)."""

    def gaps(self, points: Array, within: float) -> tuple[Array, Array, Array, Array]:
        """Return the pose, hull and point index, and the gap, of each pair nearer than `within`."""
        centres, count = self.centres.reshape(-1, 3), len(self.half_sizes)
        reach = np.tile(np.linalg.norm(self.half_sizes, axis=1) + within, len(self.centres))
        low, high = (centres.T - reach).min(axis=1), (centres.T + reach).max(axis=1)
        near = np.flatnonzero(((points > low) & (points < high)).all(axis=1))
        pair, index = np.nonzero(squared_distances(centres, points[near]) < (reach**2)[:, None])
        hull, index = pair % count, near[index]
        offsets = points[index] - centres[pair]
        local = np.abs(np.einsum("ni,nij->nj", offsets, self.axes.reshape(-1, 3, 3)[pair]))
        rounded = self.round[hull]
        radial = np.sqrt(np.einsum("ni,ni->n", local * rounded, local))
        # The first of a hull's round axes stands for all of them.
        beyond = np.where(rounded, -np.inf, local)
        beyond[:, 0] = np.where(rounded[:, 0], radial, local[:, 0])
        beyond -= self.half_sizes[hull]
        gaps = np.linalg.norm(np.maximum(beyond, 0), axis=1) + np.minimum(beyond.max(axis=1), 0)
        close = gaps < within
        return pair[close] // count, hull[close], index[close], gaps[close]

    def cover(self, points: Array, margin: float) -> Array:
        """Return which points lie on a hull, or within `margin` of one."""
        covered = np.zeros(len(points), bool)
        covered[self.gaps(points, margin)[2]] = True
        return covered


def squared_distances(some: Array, others: Array) -> Array:
    """Return the squared distances (n, m) between `some` (n, d) and `others` (m, d)."""
    squares = some @ (-2 * others.T)
    squares += np.einsum("ij,ij->i", others, others)
    squares += np.einsum("ij,ij->i", some, some)[:, None]
    return squares


def add_load(spec: mujoco.MjSpec, robot: RobotConfig) -> None:
    """Add a box at the tool that stands for the gripper's load.

    It is compiled at its largest, so that MuJoCo's bounding volumes hold any size that it is given.
    """
    body = spec.body(robot.arm.tool_frame).add_body(name=LOAD)
    size = [LONGEST_LOAD_M] * 3
    geom = body.add_geom(name=LOAD, type=mujoco.mjtGeom.mjGEOM_BOX, size=size, density=0)
    geom.group, geom.contype, geom.conaffinity = HULL, 3, 3


class Shape:
    """The robot's collision model, in one configuration at a time. Its spec needs `add_load`."""

    def __init__(self, robot: RobotConfig, spec: mujoco.MjSpec) -> None:
        self.robot, self.kinematics = robot, Kinematics(robot, spec)
        self.model, self.data = model, _ = self.kinematics.model, self.kinematics.data
        self.load = model.geom(LOAD).id
        self.geoms = np.flatnonzero(model.geom_group == HULL)
        """The geom ids of the hulls, including the load."""
        fingers = [model.body(name).id for name in robot.gripper.fingers]
        self.is_hand = np.isin(model.geom_bodyid, fingers)
        """For each geom, whether it may touch things on purpose: the fingers and the load."""
        self.is_hand[self.load] = True
        self._moved = {resource: self._moved_by(robot.group(resource)) for resource in RESOURCES}
        self._half_sizes = model.geom_aabb[:, 3:].copy()
        self._round = np.zeros((model.ngeom, 3), bool)
        self._round[model.geom_type == _CYLINDER, :2] = True
        self._round[model.geom_type == _SPHERE] = True
        self._balls = {
            int(geom): self._cover(int(geom)) for geom in self.geoms if geom != self.load
        }
        self._tables: dict[Resource, tuple[Array, Array, Array]] = {}
        self._held: Held | None = None
        model.geom_contype[self.load] = model.geom_conaffinity[self.load] = 0
        self.outline, self.height = self._fixed_outline()
        """Two corners of the rectangle around what no joint moves, and the robot's height."""

    def carry(self, held: Held | None) -> None:
        """Give the load's hull the size and pose of `held`, or switch it off for None."""
        was = self._held
        if held is was or (held and was and held.in_tool is was.in_tool):
            return
        model, self._held = self.model, held
        self._tables.clear()
        model.geom_contype[self.load] = model.geom_conaffinity[self.load] = 3 * bool(held)
        if held:
            geom = model.geom(self.load)
            geom.pos, geom.quat = held.in_tool[:3, 3], mat2quat(held.in_tool[:3, :3])
            geom.size = self._half_sizes[self.load] = held.half_size
            geom.rbound = np.linalg.norm(held.half_size) + np.linalg.norm(geom.pos)
            model.geom_sameframe[self.load] = 0
            self._balls[self.load] = _cells(held.half_size, np.array(LOAD_BALLS))

    def moved(self, resource: Resource) -> Array:
        """Return the geom ids of the hulls that a resource moves."""
        geoms = self._moved[resource]
        return geoms if self._held else geoms[geoms != self.load]

    def hulls(self, geoms: Array, positions: Array, rotations: Array) -> Hulls:
        """Return the hulls of `geoms`, from a series of MuJoCo's `geom_xpos` and `geom_xmat`."""
        axes = rotations.reshape(*positions.shape, 3)
        return Hulls(positions, axes, self._half_sizes[geoms], self._round[geoms])

    def posed(self, joints: Array, load: bool = True) -> Hulls:
        """Return every hull, with `robot.joints` at these positions."""
        self.kinematics.move(self.robot.joints, joints)
        geoms = self.geoms if load and self._held else self.geoms[self.geoms != self.load]
        return self.hulls(geoms, self.data.geom_xpos[None, geoms], self.data.geom_xmat[None, geoms])

    def balls(self, resource: Resource, hulls: Hulls) -> tuple[Array, Array, Array]:
        """Return the centres (poses, balls, 3), radii and geoms of the balls over `moved` hulls."""
        if resource not in self._tables:
            parts = [self._balls[geom] for geom in self.moved(resource)]
            owners = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
            table = np.vstack(parts)
            self._tables[resource] = owners, table[:, :3], table[:, 3]
        owners, offsets, radii = self._tables[resource]
        turned = np.einsum("pbij,bj->pbi", hulls.axes[:, owners], offsets)
        return hulls.centres[:, owners] + turned, radii, self.moved(resource)[owners]

    def _moved_by(self, joints: tuple[str, ...]) -> Array:
        model = self.model
        moving = np.zeros(model.nbody, bool)
        moving[[model.joint(name).bodyid[0] for name in joints]] = True
        moving[model.jnt_bodyid[model.eq_obj1id]] |= moving[model.jnt_bodyid[model.eq_obj2id]]
        for body in range(1, model.nbody):
            moving[body] |= moving[model.body_parentid[body]]
        return self.geoms[moving[model.geom_bodyid[self.geoms]]]

    def _cover(self, geom: int) -> Array:
        """Return the balls that cover a geom, as rows of a centre in its frame and a radius."""
        half, rounded = self._half_sizes[geom], self._round[geom]
        if rounded.all():
            return np.array([[0, 0, 0, half[0]]])
        side = max(half[0] / 2 if rounded[0] else np.sort(half)[1] / 1.5, SMALLEST_BALL_M)
        counts = np.where(rounded, 1, np.ceil(half / side)).astype(int)
        return _cells(half * (1, not rounded[1], 1), counts)

    def _fixed_outline(self) -> tuple[Array, float]:
        hulls = self.posed(np.zeros(len(self.robot.joints)), load=False)
        signs = np.array(list(itertools.product((-1, 1), repeat=3)))
        corners = np.einsum("hij,hcj->hci", hulls.axes[0], hulls.half_sizes[:, None] * signs)
        corners += hulls.centres[0, :, None]
        geoms = self.geoms[self.geoms != self.load]
        fixed = self.model.body_weldid[self.model.geom_bodyid[geoms]] == 0
        ground = corners[fixed].reshape(-1, 3)[:, :2]
        outline = np.array([ground.min(axis=0), ground.max(axis=0)])
        return outline, float(corners[~np.isin(geoms, self._moved["arm"]), :, 2].max())


def _cells(half_size: Array, counts: Array) -> Array:
    """Return a ball (x, y, z, radius) around each cell of a box that is divided into `counts`."""
    cell = half_size / counts
    centres = (2 * np.indices(counts.tolist()).reshape(3, -1).T + 1) * cell - half_size
    return np.column_stack([centres, np.full(len(centres), np.linalg.norm(cell))])
