"""A Gazebo system. It runs in Gazebo's own Python, and so imports nothing of kcare.

It holds each step back until kcare has sent the motors' controls, and answers with the state.
"""

import importlib
import os
import sys
from collections import deque
from functools import partial
from multiprocessing.connection import Client
from typing import Any

_HARMONIC = "gz.sim8" in sys.modules
sim, transport, msgs = (
    f"gz.{name}{version * _HARMONIC}"
    for name, version in (("sim", "8"), ("transport", "13"), ("msgs", "10"))
)
gz, talk = importlib.import_module(sim), importlib.import_module(transport)


class Kcare:
    """The system plugin that drives Gazebo's joints in lockstep with kcare, over a socket."""

    def __init__(self) -> None:
        self._link = Client(os.environ["KCARE_GAZEBO_SOCKET"])
        self._node, self._rows = talk.Node(), deque[list[float]]()
        self._subscribed: set[str] = set()
        self._newest: dict[str, tuple[Any, bytes]] = {}
        self._joints: list[Any] = []

    def configure(self, entity: int, *_: object) -> None:
        self._world = gz.World(entity)

    def pre_update(self, info: Any, ecm: Any) -> None:
        if info.paused:
            self._start()
            return
        if not self._joints:
            self._begin(ecm)
        if not self._rows:
            self._exchange(ecm)
        for target, servo in zip(self._rows.popleft(), self._servos, strict=True):
            joint, rigid, stiffness, damping, effort = servo
            if not (position := joint.position(ecm)):  # Before the first step.
                continue
            pull = stiffness * (target - position[0])
            if rigid:
                joint.set_velocity(ecm, [pull / damping])
            else:
                force = pull - damping * joint.velocity(ecm)[0]
                joint.set_force(ecm, [min(max(force, -effort), effort)])

    def _start(self) -> None:
        """Unpause Gazebo. It is started paused, or its clock would run on while the world loads."""
        if not self._joints:
            control, reply = _message("WorldControl"), _message("Boolean")
            self._node.request("/world/home/control", control(pause=False), control, reply, 100)

    def _begin(self, ecm: Any) -> None:
        plan = self._receive()

        def model(name: str) -> Any:
            return gz.Model(self._world.model_by_name(ecm, name))

        for holder, name, position in plan["joints"]:
            self._joints.append(joint := gz.Joint(model(holder).joint_by_name(ecm, name)))
            joint.enable_position_check(ecm, True)
            joint.enable_velocity_check(ecm, True)
            joint.reset_position(ecm, [position])
        self._servos = [(self._joints[index], *gains) for index, *gains in plan["servos"]]
        self._free = [
            gz.Link(model(holder).link_by_name(ecm, name)) for holder, name in plan["free"]
        ]
        for link in self._free:
            link.enable_velocity_checks(ecm, True)
        self._rows.extend(plan["rows"])

    def _exchange(self, ecm: Any) -> None:
        joints = [(joint.position(ecm)[0], joint.velocity(ecm)[0]) for joint in self._joints]
        heard = [(topic, *_plain(*self._newest.pop(topic))) for topic in list(self._newest)]
        try:
            self._link.send((joints, [_motion(link, ecm) for link in self._free], heard))
        except OSError:
            os._exit(0)
        rows, wanted, moved = self._receive()
        self._rows.extend(rows)
        for topic in self._subscribed - wanted.keys():
            self._node.unsubscribe(topic)
        for topic in wanted.keys() - self._subscribed:
            kind = wanted[topic]
            hear = partial(self._hear, topic, _message(kind))
            self._node.subscribe_raw(topic, hear, f"gz.msgs.{kind}", talk.SubscribeOptions())
        self._subscribed = set(wanted)
        for name, position in moved:
            model = gz.Model(self._world.model_by_name(ecm, name))
            pose = gz.Link(model.canonical_link(ecm)).world_pose(ecm)
            pose.pos().set(*position)
            model.set_world_pose_cmd(ecm, pose)

    def _hear(self, topic: str, parser: Any, data: bytes, _: object) -> None:
        self._newest[topic] = parser, data

    def _receive(self) -> Any:
        try:
            return self._link.recv()
        except (EOFError, OSError):  # kcare has ended.
            os._exit(0)


def _message(kind: str) -> Any:
    irregular = {"CameraInfo": "camera_info", "WorldControl": "world_control"}
    return getattr(importlib.import_module(f"{msgs}.{irregular.get(kind, kind.lower())}_pb2"), kind)


def _motion(link: Any, ecm: Any) -> list[float]:
    pose = link.world_pose(ecm)
    vectors = (
        pose.pos(),
        pose.rot(),
        link.world_linear_velocity(ecm),
        link.world_angular_velocity(ecm),
    )
    values = [value for each in vectors for value in (each.x(), each.y(), each.z())]
    return [*values[:3], pose.rot().w(), *values[3:]]


def _plain(parser: Any, data: bytes) -> tuple[float, tuple[Any, ...]]:
    message, kind = parser.FromString(data), parser.__name__
    stamp = message.header.stamp.sec + 1e-9 * message.header.stamp.nsec
    if kind == "Image":
        return stamp, (message.width, message.height, message.data)
    if kind == "CameraInfo":
        return stamp, (message.width, message.height, message.intrinsics.k[0])
    if kind == "Wrench":
        return stamp, tuple((each.x, each.y, each.z) for each in (message.force, message.torque))
    if kind == "LaserScan":
        layout = (message.angle_min, message.angle_step, message.range_min, message.range_max)
        return stamp, (*layout, list(message.ranges))
    return stamp, tuple(
        (contact.collision1.name, contact.collision2.name, _pressure(contact))
        for contact in message.contact
    )


def _pressure(contact: Any) -> float:
    """Return the greatest normal force at any point of a contact."""
    forces = (wrench.body_1_wrench.force for wrench in contact.wrench)
    pairs = zip(forces, contact.normal, strict=False)
    return max((abs(f.x * n.x + f.y * n.y + f.z * n.z) for f, n in pairs), default=0.0)


def get_system() -> Kcare:
    """Return the system. Gazebo's Python system loader calls this."""
    return Kcare()
