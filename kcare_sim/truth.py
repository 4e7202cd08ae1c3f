"""Reading the true state of the scene, for the judge and the simulated people."""

import math
from dataclasses import dataclass

import mujoco
import numpy as np

from kcare_core.config.setup import Setup
from kcare_core.geometry import Array
from kcare_sim.scene.build import Scene
from kcare_sim.scene.parts import body_name


@dataclass(frozen=True)
class Part:
    """What a geom belongs to."""

    kind: str
    """`robot`, `finger`, `object`, `person`, `furniture` or `floor`."""
    name: str


class Truth:
    def __init__(self, scene: Scene, setup: Setup) -> None:
        self.model, self.data, self.boxes = scene.model, scene.data, scene.boxes
        self.site, self.robot = setup.site, setup.robot
        self.sucked: str | None = None
        """The object that a suction cup holds."""
        self._visitors = {*scene.surprises.standing, *scene.surprises.lying}
        self.parts = [self._part(body) for body in self.model.geom_bodyid]
        self.objects = {n: self.model.body(body_name(n)).geomadr[0] for n in self.site.objects}
        """The geom of each object."""
        dofs = {name: self.model.body(body_name(name)).dofadr[0] for name in self.objects}
        self._velocities = {name: self.data.qvel[dof : dof + 3] for name, dof in dofs.items()}
        base = self.model.body(self.robot.base.frame).weldid[0]
        self._of_base = self.model.body_weldid[self.model.geom_bodyid] == base
        self._in_the_way = np.array([part.kind in ("person", "furniture") for part in self.parts])

    def _part(self, body: int) -> Part:
        model = self.model
        link, root = model.body(body).name, model.body(model.body_rootid[body]).name
        name = root.removeprefix(body_name(""))
        if body == 0:
            return Part("floor", "floor")
        if name == root:
            return Part("finger" if link in self.robot.gripper.fingers else "robot", link)
        if name in self.site.objects or name in self.site.people:
            return Part(self.site.kind(name), name)
        if name in self._visitors:
            return Part("person", name)
        return Part("furniture", name if name in self.boxes else name.strip("0123456789/"))

    def touching(self) -> dict[str, set[Part]]:
        """What touches each object. An object asleep on furniture is touched by nothing."""
        touches: dict[str, set[Part]] = {name: set() for name in self.objects}
        for first, second in self.data.contact.geom.tolist():
            for one, other in ((first, second), (second, first)):
                if self.parts[one].kind == "object":
                    touches[self.parts[one].name].add(self.parts[other])
        if self.sucked:
            touches[self.sucked].add(Part("finger", "the vacuum"))
        return touches

    def force(self, contact: int) -> float:
        """How hard a contact presses."""
        wrench = np.empty(6)
        mujoco.mj_contactForce(self.model, self.data, contact, wrench)
        return float(wrench[0])

    def base_touches(self) -> bool:
        pairs = self.data.contact.geom
        return bool((self._of_base[pairs] & self._in_the_way[pairs[:, ::-1]]).any())

    def position(self, name: str) -> Array:
        return self.data.geom_xpos[self.objects[name]]

    def velocity(self, name: str) -> Array:
        return self._velocities[name]

    def weight(self, name: str) -> float:
        return -self.model.opt.gravity[2] * self.site.objects[name].mass

    def tilt(self, name: str) -> float:
        """How far an object leans from the vertical."""
        return math.acos(max(min(self.data.geom_xmat[self.objects[name], 8], 1), -1))

    def bottom(self, name: str) -> float:
        """The height of an object's lowest point."""
        geom = self.objects[name]
        up, half = np.abs(self.data.geom_xmat[geom, 6:]), self.model.geom_aabb[geom, 3:]
        below = {
            "sphere": half[0],
            "cylinder": up[2] * half[2] + np.hypot(*up[:2]) * half[0],
            "box": up @ half,
        }[self.site.appearance(name).shape]
        return float(self.position(name)[2] - below)

    def point_velocity(self, geom: int, point: Array) -> Array:
        """The velocity of the point of a geom that is now at `point`."""
        twist = np.empty(6)
        mujoco.mj_objectVelocity(self.model, self.data, mujoco.mjtObj.mjOBJ_GEOM, geom, twist, 0)
        return twist[3:] + np.cross(twist[:3], point - self.data.geom_xpos[geom])


def gripped(touches: set[Part]) -> bool:
    """Whether these touches of an object include both fingers, or a cup and its vacuum."""
    return sum(part.kind == "finger" for part in touches) == 2
