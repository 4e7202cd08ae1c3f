"""Reading the true state of the scene, for the judge and the simulated people."""

import math
from dataclasses import dataclass

import mujoco
import numpy as np
from numpy.typing import ArrayLike

from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Pose2D
from kcare_core.home.walls import walls
from kcare_core.model.shapes import yaw_quaternion
from kcare_sim.scene.build import Scene
from kcare_sim.scene.parts import body_name
from kcare_sim.scene.props import LIVING

ON_FLOOR_M = 0.012
WAKING_M_S = 1e-6
"""A speed that wakes a body which MuJoCo has put to sleep."""


@dataclass(frozen=True)
class Part:
    """What a geom belongs to."""

    kind: str
    """`robot`, `finger`, `object`, `person`, `furniture` or `floor`."""
    name: str


class Truth:
    """Exact queries on the scene: where objects are, what touches what, and how hard."""

    def __init__(self, scene: Scene, setup: Setup) -> None:
        self.model, self.data, self.boxes = scene.model, scene.data, scene.boxes
        self.site, self.robot, self.things = setup.site, setup.robot, scene.things
        self.walls = walls(setup.site, setup.grid)
        self.sucked: str | None = None
        """The object that a suction cup holds."""
        overrides = scene.overrides
        self._visitors = {*overrides.standing, *overrides.lying, *overrides.figures}
        self._visitors |= LIVING.keys() & overrides.props
        self.parts = [self._part(body) for body in self.model.geom_bodyid]
        self._bodies = {name: self.model.body(body_name(name)).id for name in self.things}
        dofs = {name: self.model.body_dofadr[body] for name, body in self._bodies.items()}
        self._velocities = {name: self.data.qvel[dof : dof + 3] for name, dof in dofs.items()}
        self.left_on_floor = {name for name in self.things if self.bottom(name) < ON_FLOOR_M}
        """The objects that lie on the floor by no fault of the robot's."""
        base = self.model.body(self.robot.base.frame).weldid[0]
        self._of_base = self.model.body_weldid[self.model.geom_bodyid] == base
        moves = self.model.body_weldid[self.model.geom_bodyid] > 0
        moves &= self.model.body_mocapid[self.model.geom_bodyid] < 0
        self.of_hand = moves & [part.kind == "person" for part in self.parts]
        """For each geom, whether it is a seated person's hand or forearm, which can push."""
        self._in_the_way = np.array([part.kind in ("person", "furniture") for part in self.parts])

    def _part(self, body: int) -> Part:
        model = self.model
        link, root = model.body(body).name, model.body(model.body_rootid[body]).name
        name = root.removeprefix(body_name(""))
        if body == 0:
            return Part("floor", "floor")
        if name == root:
            return Part("finger" if link in self.robot.gripper.fingers else "robot", link)
        if name in self.things:
            return Part("object", name)
        if name in self.site.sitters or name in self._visitors:
            return Part("person", name)
        return Part("furniture", name if name in self.boxes else name.strip("0123456789/"))

    def touching(self) -> dict[str, set[Part]]:
        """Return what touches each object. An object asleep on furniture is touched by nothing."""
        touches: dict[str, set[Part]] = {name: set() for name in self.things}
        for first, second in self.data.contact.geom.tolist():
            for one, other in ((first, second), (second, first)):
                if self.parts[one].kind == "object":
                    touches[self.parts[one].name].add(self.parts[other])
        if self.sucked:
            touches[self.sucked].add(Part("finger", "the vacuum"))
        return touches

    def force(self, contact: int) -> float:
        """Return the normal force of a contact, in newtons."""
        wrench = np.empty(6)
        mujoco.mj_contactForce(self.model, self.data, contact, wrench)
        return float(wrench[0])

    def base_touches(self) -> bool:
        """Whether the base touches a person or furniture."""
        pairs = self.data.contact.geom
        return bool((self._of_base[pairs] & self._in_the_way[pairs[:, ::-1]]).any())

    def touches_robot(self, body: int) -> bool:
        pairs = self.data.contact.geom
        others = pairs[:, ::-1][self.model.geom_bodyid[pairs] == body]
        return any(self.parts[geom].kind in ("robot", "finger") for geom in others)

    def touches(self, body: int, name: str) -> bool:
        """Whether a body touches an object."""
        return bool(self._contacts(body, self._bodies[name]))

    def pressure(self, body: int, name: str) -> float:
        """Return how hard a body presses on an object, in newtons."""
        return self.force_between(body, self._bodies[name])

    def force_between(self, body: int, other: int) -> float:
        """Return how hard two bodies press on each other, in newtons."""
        return sum(map(self.force, self._contacts(body, other)))

    def _contacts(self, body: int, other: int) -> list[int]:
        pairs = self.model.geom_bodyid[self.data.contact.geom]
        return list(np.nonzero((pairs == body) & (pairs[:, ::-1] == other))[0])

    def holder(self, name: str) -> str:
        """Return the person in whose hand an object is, or "". A lap does not count."""
        pairs = self.data.contact.geom
        others = pairs[:, ::-1][self.model.geom_bodyid[pairs] == self._bodies[name]]
        return next((self.parts[geom].name for geom in others if self.of_hand[geom]), "")

    def put(self, prop: str, pose: Pose2D, height: float = 0.0) -> None:
        """Move a prop to a pose in the map."""
        index = self.model.body(body_name(prop)).mocapid[0]
        self.data.mocap_pos[index] = pose.x, pose.y, height
        self.data.mocap_quat[index] = yaw_quaternion(pose.yaw)

    def carry_robot(self, pose: Pose2D) -> None:
        """Put the robot down at a pose in the map, without a turn of its wheels."""
        root = self.model.body(self.robot.base.frame).rootid[0]
        joint = self.data.joint(self.model.body_jntadr[root])
        joint.qpos[:2], joint.qpos[3:] = pose[:2], yaw_quaternion(pose.yaw)
        mujoco.mj_forward(self.model, self.data)

    def move(self, name: str, position: ArrayLike, yaw: float | None = None) -> None:
        """Move the middle of a loose object to a point. With a `yaw`, it is stood up again too."""
        joint = self.data.joint(self.model.body_jntadr[self._bodies[name]])
        joint.qpos[:3], joint.qvel[:] = position, WAKING_M_S
        if yaw is not None:
            joint.qpos[3:] = yaw_quaternion(yaw)
        mujoco.mj_forward(self.model, self.data)
        self.left_on_floor |= {name} if self.bottom(name) < ON_FLOOR_M else set()

    def position(self, name: str) -> Array:
        """Return the middle of an object's bounds."""
        return self.data.xpos[self._bodies[name]]

    def centre_of_mass(self, name: str) -> Array:
        return self.data.xipos[self._bodies[name]]

    def axes(self, name: str) -> Array:
        return self.data.xmat[self._bodies[name]].reshape(3, 3)

    def size(self, name: str) -> Array:
        """Return an object's depth, width and height as it first stood."""
        return self.things[name].size

    def corners(self, name: str) -> Array:
        """Return the corners of an object's convex hull in the map, (n, 3)."""
        return self.things[name].corners @ self.axes(name).T + self.position(name)

    def velocity(self, name: str) -> Array:
        return self._velocities[name]

    def weight(self, name: str) -> float:
        return -self.model.opt.gravity[2] * self.things[name].thing.mass

    def tilt(self, name: str) -> float:
        """Return how far an object leans from the way that it first stood, in radians."""
        return math.acos(max(min(self.axes(name)[2, 2], 1), -1))

    def bottom(self, name: str) -> float:
        """Return the height of an object's lowest point."""
        return float(self.corners(name)[:, 2].min())

    def point_velocity(self, geom: int, point: Array) -> Array:
        """Return the velocity of the point of a geom that is now at `point`."""
        twist = np.empty(6)
        mujoco.mj_objectVelocity(self.model, self.data, mujoco.mjtObj.mjOBJ_GEOM, geom, twist, 0)
        return twist[3:] + np.cross(twist[:3], point - self.data.geom_xpos[geom])


def gripped(touches: set[Part]) -> bool:
    """Whether these touches of an object include both fingers, or a cup and its vacuum."""
    return sum(part.kind == "finger" for part in touches) == 2
