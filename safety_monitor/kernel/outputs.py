"""The monitor's outputs to the drivers, and detection of nodes that bypass them."""

import asyncio
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Publisher
from kcare_core.comms.messages import Empty, Outcome
from kcare_core.comms.signals import Grip, Trajectory, Velocity
from kcare_core.config.setup import Setup
from kcare_core.motion.trajectory import sample
from kcare_core.text.names import choices

INPUTS = (ports.CMD_VEL.name, ports.CMD_VEL_TELEOP.name)
PAST_S = np.array([0.12, 0.08, 0.04])
DWELL_S = 0.3
SILENT_S, SILENT_TURN_RAD_S = 1.4, 0.3
MAX_REASON_LENGTH = 300


class Outputs:
    """Sends checked commands to the drivers' topics and actions."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        """Open the outputs to the drivers.

        Raises ConfigError if the base keeps driving without commands, or if its driver listens on
        one of the monitor's inputs.
        """
        if setup.robot.base.measured.runs_on and setup.settings.mode != "cautious":
            raise ConfigError(
                f"{setup.robot.path}: base.measured.runs_on: the base keeps driving in silence;"
                " give its driver a timeout, and run `kcare commission` again in cautious mode"
            )
        self._bus, self._robot, self._real = bus, setup.robot, not setup.settings.simulated
        base = bus.resolve(ports.HARDWARE_VELOCITY.name)
        if same := [name for name in INPUTS if bus.resolve(name) == base]:
            raise ConfigError(
                f"the base's driver listens on {base}, which is also the safety monitor's input;"
                f" move {same[0]} with `drivers.names` in the robot file"
            )
        self._velocities = bus.publisher(ports.HARDWARE_VELOCITY)
        self._trajectories = bus.publisher(ports.HARDWARE_TRAJECTORY)
        self._controllers = {
            name: bus.publisher(ports.controller_topic(name))
            for name in setup.robot.drivers.controllers
        }
        self._last: dict[tuple[str, ...], Trajectory] = {}
        self._grips: asyncio.Queue[Grip] = asyncio.Queue(1)
        self._sent, self._silent_until = Velocity(0.0, 0.0, 0.0), -math.inf

    def drive(self, velocity: Velocity) -> None:
        """Publish a velocity to the base, unless `fall_silent` has paused the output.

        The pause lasts only while the monitor would pass the turn that was last sent.
        """
        turn = self._sent.angular
        same = not velocity.linear and turn * velocity.angular >= turn * turn
        if not (same and velocity.stamp < self._silent_until):
            self._sent, self._silent_until = velocity, -math.inf
            self._velocities.publish(velocity)

    def fall_silent(self, _: Empty) -> Outcome:
        """Stop publishing velocities for SILENT_S, to show whether the base stops by itself.

        Raises Failure unless the base is turning slowly on the spot.
        """
        if self._sent.linear or not 0 < abs(self._sent.angular) <= SILENT_TURN_RAD_S:
            raise Failure(Code.PRECONDITION, "the base is not turning slowly on the spot")
        if self._silent_until < self._bus.now():
            self._silent_until = self._bus.now() + SILENT_S
        return Outcome()

    async def recover(self) -> None:
        """Call each of the drivers' recovery services. Raises Failure if one fails."""
        for name in self._robot.safety.recovery:
            outcome = await self._bus.call(ports.recovery_service(name), Empty())
            if not outcome.success:
                raise Failure(
                    Code.HW_FAULT, f"{name} failed: {outcome.message[:MAX_REASON_LENGTH]}"
                )

    def send(self, output: Trajectory) -> None:
        """Send a joint trajectory to the drivers.

        It is always published on `hardware/joint_trajectory` too, since commanders learn from there
        what runs.
        """
        drivers, gripper = self._robot.drivers, self._robot.gripper
        self._trajectories.publish(output)
        if drivers.controllers:
            whole = self._last[output.names] = padded(output, self._last.get(output.names))
            for name, joints in drivers.controllers.items():
                if joints[0] in output.names:
                    self._controllers[name].publish(_part(whole, joints))
        if drivers.gripper_action and gripper.joint in output.names:
            if self._grips.full():
                self._grips.get_nowait()
            self._grips.put_nowait(Grip(float(output.positions[-1, 0]), gripper.max_force))

    async def send_grips(self, fail: Callable[[str], None]) -> None:
        """Pass grips on to the gripper's action, if it has one, until cancelled.

        Each goal is the end of a checked segment, so the fingers go no further than that. `fail`
        gets the message of a goal that fails.
        """
        while name := self._robot.drivers.gripper_action:
            try:
                await self._bus.start(ports.gripper_action(name), await self._grips.get())
            except Failure as failure:
                fail(failure.message)

    def bypasses(self) -> dict[str, str]:
        """Return, for each topic or action that bypasses the monitor, who uses it, or ""."""
        bus, drivers = self._bus, self._robot.drivers
        publishers: dict[str, Publisher[Any]] = {
            ports.HARDWARE_VELOCITY.name: self._velocities,
            ports.HARDWARE_TRAJECTORY.name: self._trajectories,
            **{ports.controller_topic(name).name: p for name, p in self._controllers.items()},
        }
        found = {
            topic: _told(
                publisher.other_publishers(), f"published on {drivers.names.get(topic, topic)}"
            )
            for topic, publisher in publishers.items()
        }
        actions = [f"{name}/follow_joint_trajectory" for name in drivers.controllers]
        for action in filter(None, (*actions, drivers.gripper_action)):
            found[action] = _told(bus.listeners(f"{action}/_action/status"), f"can call {action}")
        if self._real:
            deaf = not set(bus.listeners(ports.HARDWARE_VELOCITY.name)) - {"adapter"}
            for name in INPUTS:
                wrong = f"listens on {bus.resolve(name)}, and no driver on the monitor's output"
                found[name] = _told(bus.listeners(name) if deaf else [], wrong)
        return found


def padded(output: Trajectory, earlier: Trajectory | None) -> Trajectory:
    """Return `output` with the motion before it and a rest after it.

    `joint_trajectory_controller` needs both. Until a first point is due, it goes to that point from
    the measured position, which lags and so would jerk the joint. And it drops a trajectory that is
    over when it arrives.
    """
    before = sample(earlier or output, output.stamp - PAST_S)
    times = np.concatenate([-PAST_S, output.times, [output.times[-1] + DWELL_S]])
    positions = np.vstack([before[0], output.positions, output.positions[-1]])
    velocities = np.vstack([before[1], output.velocities, 0 * output.velocities[-1]])
    stamp = output.stamp - PAST_S[0]
    return Trajectory(stamp, output.names, times + PAST_S[0], positions, velocities)


def _part(whole: Trajectory, joints: tuple[str, ...]) -> Trajectory:
    columns = [whole.names.index(name) for name in joints]
    positions, velocities = whole.positions[:, columns], whole.velocities[:, columns]
    return replace(whole, names=joints, positions=positions, velocities=velocities)


def _told(nodes: list[str], what: str) -> str:
    return f"{choices(nodes)} {what}" if nodes else ""
