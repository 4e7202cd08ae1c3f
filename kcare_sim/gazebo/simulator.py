"""The simulator node on Gazebo: the same drivers, people and judge around another engine."""

from collections.abc import Awaitable
from typing import Any
from xml.etree.ElementTree import ElementTree

import numpy as np

from kcare_core import storage
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms.messages import Outcome
from kcare_core.comms.simulated import Nudge
from kcare_core.geometry import Array
from kcare_sim.gazebo.mirror import Mirror
from kcare_sim.gazebo.sensors import add_sensors, channels
from kcare_sim.gazebo.server import GazeboServer, find_gazebo
from kcare_sim.gazebo.world import SdfWorld, contact_topic, wrench_topic
from kcare_sim.scene.build import TIMESTEP_S
from kcare_sim.simulator import Simulator
from kcare_sim.truth import Truth

WARM_UP_STEPS = 250
"""The steps that are run before the start, since each sensor's first frame takes seconds."""
FELT_S = 1.0


class GazeboSimulator(Simulator):
    """A Simulator whose physics, lidar and cameras are Gazebo's."""

    def _start_engine(self, *_: object) -> Truth:
        """Start Gazebo on this scene, and return its Mirror. Raises ConfigError if it cannot."""
        robot, model, scope = self._setup.robot, self.scene.model, self._bus.scope
        if robot.gripper.is_suction:
            raise ConfigError("simulator: gazebo has no suction; use mujoco for this gripper")
        find_gazebo()
        self._mirror = mirror = Mirror(self.scene, self._setup)
        folder = storage.folder("logs", scope or "lockstep")
        kinds = [part.kind for part in mirror.parts]
        self._felt = {geom for geom, kind in enumerate(kinds) if kind in ("person", "furniture")}
        self._world = SdfWorld(model, mirror.servos, self._felt)
        add_sensors(self._world, model, robot)
        ElementTree(self._world.root).write(folder / "gazebo.sdf")
        self._server = GazeboServer(
            folder / "gazebo.sdf", self._stamp - WARM_UP_STEPS * TIMESTEP_S, scope
        )
        self._channels = {channel.name: channel for channel in channels(robot)}
        relayed = {} if self._setup.settings.gz_bridge else self._channels
        self._relays = {name: self._bus.publisher(each.topic) for name, each in relayed.items()}
        self._gauges = {wrench_topic(joint): joint for joint in mirror.gauged}
        self._mocap = self.scene.data.mocap_pos.copy()
        self._warm_up()
        return mirror

    def _warm_up(self) -> None:
        mirror, model, data = self._mirror, self.scene.model, self.scene.data

        def holder(joint: int) -> str:
            return self._world.models[model.jnt_bodyid[joint]].attrib["name"]

        controls = np.zeros((1, model.nu))
        controls[:, self._joints.actuators] = self._joints.controls(np.array([self._stamp]))
        row, joints = mirror.targets(controls).tolist(), mirror.joints.tolist()
        start = (data.qpos - model.qpos0)[model.jnt_qposadr].tolist()
        self._server.ask(
            {
                "joints": [(holder(joint), f"joint{joint}", start[joint]) for joint in joints],
                "servos": [
                    (joints.index(s.joint), s.rigid, s.stiffness, s.damping, s.effort)
                    for s in mirror.servos
                ],
                "free": [
                    (holder(joint), f"link{model.jnt_bodyid[joint]}")
                    for joint in mirror.free.tolist()
                ],
                "rows": row * 2,
            }
        )
        wanted = {name: channel.kind for name, channel in self._channels.items()}
        states, free, _ = self._server.ask((row * (WARM_UP_STEPS - 2), wanted, []))
        mirror.read(states, free, controls[0])

    def _sensor_loops(self) -> list[Awaitable[None]]:
        return []

    def _skip(self, until: float) -> None:
        """Skip no time: Gazebo stamps its own frames, so its clock must stay the graph's."""

    def _integrate(self, controls: Array) -> None:
        mirror, model, data = self._mirror, self.scene.model, self.scene.data
        wanted = {name: self._channels[name].kind for name, p in self._relays.items() if p.wanted}
        wanted |= dict.fromkeys(self._gauges, "Wrench")
        for geom, asked in mirror.asked.items():
            if geom in self._felt and data.time - asked < FELT_S:
                wanted[contact_topic(self._world.owner(model.geom_bodyid[geom]))] = "Contacts"
        shifted = np.flatnonzero((data.mocap_pos != self._mocap).any(axis=1))
        bodies = np.flatnonzero(model.body_mocapid >= 0)
        moved = [(f"model{bodies[each]}", data.mocap_pos[each].tolist()) for each in shifted]
        self._mocap = data.mocap_pos.copy()
        joints, free, heard = self._server.ask((mirror.targets(controls).tolist(), wanted, moved))
        data.time += len(controls) * TIMESTEP_S
        mirror.forces.append({})
        for name, stamp, fields in heard:
            self._hear(name, stamp, fields)
        mirror.read(joints, free, controls[-1])

    def _hear(self, name: str, stamp: float, fields: tuple[Any, ...]) -> None:
        if name in self._relays:
            self._relays[name].publish(self._channels[name].read(stamp, fields))
        elif name in self._gauges:
            self._mirror.read_wrench(self._gauges[name], *fields)
        elif name not in self._channels:
            for *names, force in fields:
                geoms = frozenset(int(each.rpartition("geom")[2]) for each in names)
                self._mirror.forces[-1][geoms] = force

    async def _nudge(self, request: Nudge) -> Outcome:
        raise Failure(Code.REFUSED, "only the MuJoCo simulator can push an object")
