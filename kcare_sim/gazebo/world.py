"""The scene as an SDF world. Links, joints and shapes are named by their numbers in the scene."""

import itertools
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import mujoco
import numpy as np
from transforms3d.euler import mat2euler

from kcare_core.geometry import Array, transform
from kcare_core.model.urdf import VISUAL
from kcare_sim.gazebo.servos import Servo
from kcare_sim.hardware.rendering import SEEN
from kcare_sim.scene.ray_casting import BACKGROUND, LIGHT

SYSTEMS = {
    "physics": "Physics",
    "contact": "Contact",
    "forcetorque": "ForceTorque",
    "scene-broadcaster": "SceneBroadcaster",
    "sensors": "Sensors",
    "python-system-loader": "PythonSystemLoader",
}
ROBOT_FLAG, OTHERS_FLAG = 1, 2
"""Visibility flags, by which the lidar looks through the robot."""
GAMMA = 2.2
"""The exponent that makes a colour linear. Gazebo's materials are linear, and its images are not.
"""
CASTER_LIFT_M = 0.0002
"""How far casters are raised. Gazebo's contacts are rigid, so level ones would unload the wheels.
"""
WRENCH_RATE_HZ = 50
LIGHTEST_KG, FAR_M, NO_LIMIT = 0.02, 200.0, 1e9
_Geom, _Joint = mujoco.mjtGeom, mujoco.mjtJoint


def add(parent: Element, tag: str, content: Any = None, **attributes: str) -> Element:
    """Add a child element and return it. `content` is a value, numbers, or a dict of children."""
    element = SubElement(parent, tag, attributes)
    if isinstance(content, dict):
        for name, inner in content.items():
            add(element, name, inner)
    elif content is not None:
        element.text = " ".join(map(str, np.ravel(content).tolist()))
    return element


def pose_of(matrix: Array) -> list[float]:
    """Return a (4, 4) transform as an SDF pose: x, y, z, roll, pitch and yaw."""
    return [*matrix[:3, 3], *mat2euler(matrix[:3, :3])]


def contact_topic(body: int) -> str:
    return f"/contacts/link{body}"


def wrench_topic(joint: int) -> str:
    return f"/wrenches/joint{joint}"


class SdfWorld:
    """The SDF tree of a MuJoCo model.

    What no joint moves is one static model. Each tree of moving bodies is another.
    """

    def __init__(self, model: mujoco.MjModel, servos: list[Servo], felt: set[int]) -> None:
        """`felt` are the geoms whose contacts can be asked for."""
        self._model, self._data = model, mujoco.MjData(model)
        self._efforts, self._felt = {s.joint: s.effort for s in servos if s.rigid}, felt
        mujoco.mj_kinematics(model, self._data)
        self.root = Element("sdf", version="1.9")
        self._world = world = add(self.root, "world", name="home")
        physics = {"max_step_size": model.opt.timestep, "real_time_factor": 0}
        add(world, "physics", physics, name="paced_by_kcare", type="ode")
        add(world, "gravity", model.opt.gravity)
        for file, name in SYSTEMS.items():
            plugin = add(
                world, "plugin", filename=f"gz-sim-{file}-system", name=f"gz::sim::systems::{name}"
            )
        add(plugin, "module_name", "kcare_gazebo_system")
        scene = {"ambient": (1, 1, 1, 1), "background": (*BACKGROUND, 1), "shadows": 0}
        add(world, "scene", scene)
        sun = {"diffuse": (0.6, 0.6, 0.6, 1), "specular": (0, 0, 0, 1), "direction": -LIGHT}
        add(world, "light", sun | {"cast_shadows": 0}, name="sun", type="directional")
        self.models: dict[int, Element] = {}
        """For each body that has a link, the model that holds it."""
        self.links: dict[int, Element] = {}
        for body in range(model.nbody):
            self._add_body(body)

    def owner(self, body: int) -> int:
        """Return the body whose link this body is a part of."""
        model = self._model
        return int(model.body_weldid[body] or model.body_rootid[body])

    def seen_from_link(self, body: int, position: Array, rotation: Array) -> Array:
        """Return a pose of the world as a (4, 4) transform in the frame of a body's link."""
        return np.linalg.inv(self._frame(self.owner(body))) @ transform(
            position, rotation.reshape(3, 3)
        )

    def body_in_link(self, body: int) -> Array:
        return self.seen_from_link(body, self._data.xpos[body], self._data.xmat[body])

    def _frame(self, body: int) -> Array:
        return transform(self._data.xpos[body], self._data.xmat[body].reshape(3, 3))

    def _add_body(self, body: int) -> None:
        model, owner = self._model, self.owner(body)
        if owner == body:
            moves, parent = bool(model.body_jntnum[body]), self.owner(model.body_parentid[body])
            hangs = moves and bool(model.body_jntnum[parent])
            if not hangs:
                placed = {"static": int(not moves), "pose": pose_of(self._frame(body))}
                holder = add(self._world, "model", placed, name=f"model{body}")
            self.models[body] = self.models[parent] if hangs else holder
            self.links[body] = self._add_link(body, f"link{body}")
            if moves:
                add(self.links[body], "inertial", self._inertial(body))
                self._add_joints(body, f"link{parent}" if hangs else "world")
        for geom in np.flatnonzero(model.geom_bodyid == body).tolist():
            self._add_geom(geom, owner)

    def _add_link(self, body: int, name: str) -> Element:
        top = int(self.models[body].attrib["name"].removeprefix("model"))
        pose = pose_of(np.linalg.inv(self._frame(top)) @ self._frame(body))
        return add(self.models[body], "link", {"pose": pose}, name=name)

    def _inertial(self, body: int) -> dict[str, Any]:
        """Return the SDF inertial of all the bodies that are welded to this one."""
        model, data = self._model, self._data
        parts = np.flatnonzero(model.body_weldid == body)
        frames = [self.seen_from_link(body, data.xipos[part], data.ximat[part]) for part in parts]
        masses = model.body_mass[parts]
        centre = np.average([frame[:3, 3] for frame in frames], 0, masses)
        tensor = 1e-6 * np.eye(3)
        for part, frame, mass in zip(parts, frames, masses, strict=True):
            turn, away = frame[:3, :3], frame[:3, 3] - centre
            tensor += turn * model.body_inertia[part] @ turn.T
            tensor += mass * (away @ away * np.eye(3) - np.outer(away, away))
        pairs = itertools.combinations_with_replacement(range(3), 2)
        inertia = {f"i{'xyz'[a]}{'xyz'[b]}": tensor[a, b] for a, b in pairs}
        mass = max(masses.sum(), LIGHTEST_KG)
        return {"pose": (*centre, 0, 0, 0), "mass": mass, "inertia": inertia}

    def _add_joints(self, body: int, parent: str) -> None:
        """Add a body's joints.

        SDF has one for each link, so several get light links between them.
        """
        model = self._model
        joints = np.flatnonzero((model.jnt_bodyid == body) & (model.jnt_type != _Joint.mjJNT_FREE))
        for joint in joints.tolist():
            child = f"link{body}" if joint == joints[-1] else f"before{joint}"
            if joint != joints[-1]:
                inertia = dict.fromkeys(("ixx", "iyy", "izz"), 1e-5)
                add(
                    self._add_link(body, child),
                    "inertial",
                    {"mass": LIGHTEST_KG, "inertia": inertia},
                )
            dof, zero = model.jnt_dofadr[joint], model.qpos0[model.jnt_qposadr[joint]]
            limits = (
                model.jnt_range[joint] - zero if model.jnt_limited[joint] else (-NO_LIMIT, NO_LIMIT)
            )
            dynamics = {
                "damping": model.dof_damping[dof],
                "friction": model.dof_frictionloss[dof],
                "spring_stiffness": model.jnt_stiffness[joint],
            }
            limit = dict(zip(("lower", "upper"), limits, strict=True))
            limit["effort"] = self._efforts.get(joint, NO_LIMIT)
            axis = {"xyz": model.jnt_axis[joint], "limit": limit, "dynamics": dynamics}
            content = {"parent": parent, "child": child, "pose": (*model.jnt_pos[joint], 0, 0, 0)}
            kind = "prismatic" if model.jnt_type[joint] == _Joint.mjJNT_SLIDE else "revolute"
            element = add(
                self.models[body],
                "joint",
                content | {"axis": axis},
                name=f"joint{joint}",
                type=kind,
            )
            if joint in self._efforts:
                force_torque = {"frame": "child", "measure_direction": "parent_to_child"}
                sensor = {
                    "topic": wrench_topic(joint),
                    "update_rate": WRENCH_RATE_HZ,
                    "force_torque": force_torque,
                }
                add(element, "sensor", sensor, name="wrench", type="force_torque")
            parent = child

    def _add_geom(self, geom: int, owner: int) -> None:
        model, data, link = self._model, self._data, self.links[owner]
        frame = self.seen_from_link(owner, data.geom_xpos[geom], data.geom_xmat[geom])
        shape = {"geometry": self._geometry(geom)}
        if model.geom_group[geom] in SEEN:
            color = (*model.geom_rgba[geom, :3] ** GAMMA, 1)
            flags = ROBOT_FLAG if model.geom_group[geom] == VISUAL else OTHERS_FLAG
            looks = {"material": {"ambient": color, "diffuse": color}, "visibility_flags": flags}
            add(link, "visual", shape | looks | {"pose": pose_of(frame)}, name=f"visual{geom}")
        if not model.geom_contype[geom] or model.body_mocapid[owner] >= 0:
            return
        caster = model.geom_condim[geom] == 1
        frame[2, 3] += CASTER_LIFT_M * caster
        # A person's hands pass through their own body.
        apart = not model.geom_contype[geom] & model.geom_conaffinity[geom]
        mask = 1 + bool(model.body_jntnum[owner]) if apart else 3
        friction = dict.fromkeys(("mu", "mu2"), 0 if caster else model.geom_friction[geom, 0])
        surface = {"friction": {"ode": friction}, "contact": {"collide_bitmask": mask}}
        add(
            link,
            "collision",
            shape | {"pose": pose_of(frame), "surface": surface},
            name=f"geom{geom}",
        )
        if geom in self._felt:
            sensor = link.find("sensor/contact")
            if sensor is None:
                sensor = add(add(link, "sensor", name="touch", type="contact"), "contact")
                add(sensor, "topic", contact_topic(owner))
            add(sensor, "collision", f"geom{geom}")

    def _geometry(self, geom: int) -> dict[str, Any]:
        kind, size = _Geom(self._model.geom_type[geom]), self._model.geom_size[geom]
        rod = {"radius": size[0], "length": 2 * size[1]}
        shapes: dict[Any, dict[str, Any]] = {
            _Geom.mjGEOM_PLANE: {"plane": {"normal": (0, 0, 1), "size": (FAR_M, FAR_M)}},
            _Geom.mjGEOM_BOX: {"box": {"size": 2 * size}},
            _Geom.mjGEOM_SPHERE: {"sphere": {"radius": size[0]}},
            _Geom.mjGEOM_CYLINDER: {"cylinder": rod},
            _Geom.mjGEOM_CAPSULE: {"capsule": rod},
        }
        return shapes[kind]
