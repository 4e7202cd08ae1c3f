"""The topics between kcare and the rest of a robot."""

from dataclasses import dataclass
from typing import Any

from kcare_core.comms import ports
from kcare_core.config.setup import Setup

STATE_HZ = 10.0
"""The lowest rate at which the monitor needs joint states, odometry and the pose."""
BATTERY_HZ = 0.5


@dataclass(frozen=True)
class DriverTopic:
    """A topic that kcare reads from the rest of the robot, or publishes to it."""

    topic: ports.Topic[Any]
    reads: bool
    rate_hz: float = 0.0
    """The expected rate, or 0 if the topic may be silent."""
    retype: str = "change the other node's type, or remap it"
    """The fix to suggest if the other node uses another message type."""


def expected_topics(setup: Setup) -> list[DriverTopic]:
    """Return every topic that kcare exchanges with this robot's drivers."""
    robot, drivers = setup.robot, setup.robot.drivers
    joints = [*map(ports.joint_source, drivers.joint_states)] or [ports.JOINT_STATES]
    states: list[ports.Topic[Any]] = [
        *joints,
        *[ports.ODOMETRY] * drivers.odometry,
        *[ports.POSE] * setup.drivers_publish_pose,
    ]
    found = [DriverTopic(topic, True, STATE_HZ) for topic in states]
    found.append(DriverTopic(ports.SCAN, True, robot.lidar.rate_hz))
    for _, camera in robot.cameras:
        kinds = (ports.color_topic, ports.depth_topic, ports.info_topic, ports.coarse_depth_topic)
        found += [DriverTopic(kind(camera), True, camera.rate_hz) for kind in kinds]
    if robot.battery:
        found.append(DriverTopic(ports.battery_topic(robot.battery.topic), True, BATTERY_HZ))
    flags = (*robot.safety.stop_inputs.values(), *robot.safety.driver_faults.values())
    found += [DriverTopic(ports.flag_topic(flag), True) for flag in flags]
    found.append(DriverTopic(ports.PEOPLE, True))
    retype = f"set the parameter cmd_vel_stamped to {_other(setup.settings.cmd_vel_stamped)}"
    found += [
        DriverTopic(topic, True, 0, retype) for topic in (ports.CMD_VEL, ports.CMD_VEL_TELEOP)
    ]
    retype = f"set drivers.stamped to {_other(drivers.stamped)} in the robot file"
    found.append(DriverTopic(ports.HARDWARE_VELOCITY, False, 0, retype))
    arms = (ports.HARDWARE_TRAJECTORY, *map(ports.controller_topic, drivers.controllers))
    return [*found, *(DriverTopic(topic, False) for topic in arms)]


def _other(value: bool) -> str:
    return str(not value).lower()
