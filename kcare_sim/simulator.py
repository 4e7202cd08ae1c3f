"""The simulator node. It stands in for the drivers, and for nothing more."""

import asyncio
import math
from collections.abc import Awaitable, Callable

import mujoco
import numpy as np

from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component, every
from kcare_core.comms.signals import Trajectory, Velocity
from kcare_core.comms.simulated import Nudge, Snapshot, Verdict
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array
from kcare_sim.actors.disturber import Disturber
from kcare_sim.actors.person import SeatedPerson
from kcare_sim.actors.spill import SimulatedSpill
from kcare_sim.actors.walker import Walker
from kcare_sim.hardware.battery import RATE_HZ, SimulatedBattery
from kcare_sim.hardware.controllers import Controllers
from kcare_sim.hardware.drivers import JointDriver, WheelDriver
from kcare_sim.hardware.faults import Faults
from kcare_sim.hardware.optics import CoarseCamera, DepthCamera, Scanner
from kcare_sim.hardware.sensors import Sensors
from kcare_sim.hardware.suction import Suction
from kcare_sim.hardware.switches import SimulatedSwitches
from kcare_sim.judge.judge import Judge
from kcare_sim.scene.build import TIMESTEP_S, build_scene
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.truth import Truth

JOINT_RATE_HZ, BASE_RATE_HZ, SNAPSHOT_RATE_HZ = 50, 20, 25
MAX_CATCH_UP_S = 0.5
"""After a longer stall, the lost time is skipped."""
AT_ONCE_S = 0.04
"""A stall is made up in pieces, so that the commands that came meanwhile act at their stamps."""
BACKLOG_S = 0.015
"""After a stall, and after each command that is late, the physics waits this long for the next."""
JUDGE_STEPS = 10
"""The most physics steps between two checks by the judge."""


class Simulator(Component):
    """Runs the MuJoCo scene on the bus's clock, with its drivers, sensors, people and judge."""

    def __init__(
        self,
        bus: Bus,
        setup: Setup,
        overrides: SceneOverrides | None = None,
        after: "Simulator | None" = None,
    ) -> None:
        """Build the scene. With `after`, go on from where that simulator left the same scene."""
        self._bus, self._settings, self.scene = bus, setup.settings, build_scene(setup, overrides)
        self._setup = setup = self.scene.setup
        robot, world = setup.robot, self.scene.world
        model, data = self.scene.model, self.scene.data
        if after:
            data.qpos = after.scene.data.qpos
            mujoco.mj_forward(model, data)
        noise, *camera_noise = np.random.default_rng([setup.settings.seed, 1]).spawn(3)
        self._stamp = self._started = bus.now()
        """The time on the bus's clock that the physics has reached, and when it began."""
        self._looked, self._waits_until = self._stamp, -math.inf
        self._commands_read = asyncio.Event()
        """Clear from one piece of a catch-up until the loop has next looked for messages."""
        self._commands_read.set()
        self.faults = Faults()
        self._joints, self._wheels = (
            JointDriver(model, data, robot),
            WheelDriver(model, data, robot, world.delay_s),
        )
        if after:  # A driver keeps its grip.
            self._joints.hold_grip(after._joints.grip())
        self._sensors = Sensors(bus, self.scene, setup, self._wheels, noise, self.faults)
        self._sensors.odometry_error, self._sensors.slip_m = world.odometry_error, world.slip
        self.battery: SimulatedBattery | None = None
        if robot.battery:
            self.battery = SimulatedBattery(bus, self.scene, setup, self.faults, world.charge)
            if after and after.battery:
                self.battery.share, self.battery.stamp = after.battery.share, after.battery.stamp
        self.truth = self._start_engine(noise, camera_noise)
        self._switches = SimulatedSwitches(bus, self.truth, self.faults)
        self.walkers = {name: Walker(self.truth, name) for name in self.scene.overrides.standing}
        self.disturber = Disturber(self.truth)
        self._suction = Suction(self.truth) if robot.gripper.is_suction else None
        self.spill = SimulatedSpill(self.truth)
        self.judge = Judge(self.truth, self.spill)
        self.people = {name: SeatedPerson(self.truth, name) for name in setup.site.sitters}
        self._snapshots = bus.publisher(ports.SNAPSHOT)
        bus.subscribe(ports.HARDWARE_VELOCITY, self._drive)
        Controllers(bus, robot, self._follow, self._joints.grip)
        bus.subscribe(ports.BY_HAND, self._joints.command)
        bus.serve(ports.JUDGE, self._verdict)
        bus.serve(ports.NUDGE, self._nudge)

    def _start_engine(
        self, noise: np.random.Generator, camera_noise: list[np.random.Generator]
    ) -> Truth:
        """Create the lidar and the cameras, and return the Truth.

        Another engine overrides this, `_looking` and `_integrate`.
        """
        bus, scene, robot, faults = self._bus, self.scene, self._setup.robot, self.faults
        cameras = [camera for _, camera in robot.cameras]
        self._scanner = Scanner(bus, scene, robot.lidar, noise, faults)
        self._cameras = [
            DepthCamera(bus, scene, camera, rng, faults)
            for camera, rng in zip(cameras, camera_noise, strict=True)
        ]
        self._cameras += [
            DepthCamera(bus, scene, camera.detailed, rng.spawn(1)[0], faults)
            for camera, rng in zip(cameras, camera_noise, strict=True)
            if camera.detail
        ]
        apart = (camera for camera in cameras if camera.coarse_depth.topic != camera.depth_topic)
        self._coarse = [CoarseCamera(bus, scene, camera, noise, faults) for camera in apart]
        return Truth(scene, self._setup)

    def _sensor_loops(self) -> list[Awaitable[None]]:
        return [
            self._read(self._setup.robot.lidar.rate_hz, self._scanner.capture),
            *(self._read(coarse.camera.rate_hz, coarse.capture) for coarse in self._coarse),
            *(camera.publish_images(self._advance) for camera in self._cameras),
        ]

    def _integrate(self, controls: Array) -> None:
        model, data = self.scene.model, self.scene.data
        inputs, disturbing = data.ctrl, self.disturber.carrying
        for row in controls:
            inputs[:] = row
            if disturbing:
                self.disturber.act()
            mujoco.mj_step(model, data)

    def _skip(self, until: float) -> None:
        self._stamp = max(self._stamp, until)

    async def run(self) -> None:
        self._looked = self._bus.now()
        self._skip(self._looked)
        self._started = self._stamp - self.scene.data.time
        sensors = self._sensors
        await asyncio.gather(
            self._read(JOINT_RATE_HZ, sensors.read_joints, self._switches.read),
            self._read(BASE_RATE_HZ, sensors.read_base),
            *self._sensor_loops(),
            *([self._read(RATE_HZ, self.battery.read)] if self.battery else []),
            every(1 / SNAPSHOT_RATE_HZ, self._snapshot),
        )

    async def _read(self, rate_hz: float, *sensors: Callable[[float], None]) -> None:
        last = -math.inf

        def read() -> None:
            nonlocal last
            if (stamp := self._advance()) != last:
                last = stamp
                for sensor in sensors:
                    sensor(stamp)

        await every(1 / rate_hz, read)

    def _drive(self, velocity: Velocity) -> None:
        self._wheels.command(velocity, self._bus.now())

    def _follow(self, trajectory: Trajectory) -> None:
        waited = self._stamp <= trajectory.stamp < self._bus.now() - AT_ONCE_S
        self._run_until(trajectory.stamp)  # The old trajectory holds until then.
        if waited:
            self._waits_until = self._bus.now() + BACKLOG_S
        if not self._switches.faulted:
            self._joints.command(trajectory)

    def _advance(self) -> float:
        """Run the physics towards now, and give the stamp that it reaches.

        Physics that overtook a waiting command would meet it as a jump, and the arm would jerk.
        """
        now = self._bus.now()
        if now - self._looked > 2 * AT_ONCE_S:
            self._waits_until = now + BACKLOG_S
        if self._commands_read.is_set() and not now < self._waits_until <= now + BACKLOG_S:
            self._run_until(max(self._stamp, now - MAX_CATCH_UP_S) + AT_ONCE_S)
            if self._stamp < self._bus.now() - AT_ONCE_S:
                self._commands_read.clear()
                asyncio.get_running_loop().call_soon(self._commands_read.set)
        self._looked = self._bus.now()
        return self._stamp

    def _run_until(self, until: float) -> None:
        now = self._bus.now()
        self._skip(now - MAX_CATCH_UP_S)
        self._stamp = min(self._stamp, now)
        until = min(now, until)
        while (steps := min(int((until - self._stamp) / TIMESTEP_S + 1e-3), JUDGE_STEPS)) > 0:
            self._step(steps)

    def _step(self, steps: int) -> None:
        stamps = self._stamp + TIMESTEP_S * np.arange(1, steps + 1)
        controls = self.scene.data.ctrl[None].repeat(steps, axis=0)
        controls[:, self._joints.actuators] = self._joints.controls(stamps)
        controls[:, self._wheels.actuators] = self._wheels.controls(stamps)
        self._integrate(controls)
        self._stamp = float(stamps[-1])
        if self._suction:
            self._suction.act()
        touching = self.truth.touching()
        self.judge.watch(touching)
        self.spill.act(touching)
        for person in self.people.values():
            person.act(touching, steps * TIMESTEP_S)
        for walker in self.walkers.values():
            walker.act(steps * TIMESTEP_S)

    def _snapshot(self) -> None:
        if self._snapshots.wanted:
            settings = self._settings
            scene = (settings.site, settings.robot, settings.sim_truth, settings.seed)
            positions = np.append(self.scene.data.qpos, self.scene.data.mocap_pos)
            self._snapshots.publish(Snapshot(self._stamp, *scene, positions))

    async def _nudge(self, request: Nudge) -> m.Outcome:
        return await self.disturber.nudge(request)

    def _verdict(self, _: m.Empty) -> Verdict:
        elapsed_s = max(self._advance() - self._started, TIMESTEP_S)
        kept = self.scene.data.time / elapsed_s
        return Verdict(truth=self.judge.atoms(), harm=self.judge.harm, time_kept=kept)
