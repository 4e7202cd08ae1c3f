"""The battery, and the dock that charges it."""

import math

from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import Charge
from kcare_core.config.setup import Setup
from kcare_core.geometry import wrap
from kcare_sim.hardware.faults import Faults, FaultyPublisher
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.scene.build import Scene

RATE_HZ = 2
IDLE, CHARGING = 0.25, 2.0
"""The rates of idle drain and of charging, as multiples of the drain while working."""
CONTACTS_M, CONTACTS_RAD = 0.04, math.radians(8)
"""The dock is a plate on the floor, which charges a base that stands this near its pose."""
MOVING = 0.02


class SimulatedBattery:
    """A battery that drains faster while the robot moves, and charges on the dock."""

    def __init__(self, bus: Bus, scene: Scene, setup: Setup, faults: Faults, share: float) -> None:
        assert setup.robot.battery
        self._scene, self._setup, self._config = scene, setup, setup.robot.battery
        topic, robot = ports.battery_topic(self._config.topic), setup.robot
        self._publisher = FaultyPublisher(bus.publisher(topic), topic.name, faults)
        joints = (*robot.joints, robot.base.left_wheel, robot.base.right_wheel)
        self._dofs = [scene.model.joint(name).dofadr[0] for name in joints]
        self.share, self.least, self.stamp = share, share, bus.now()
        self.mains = True

    @property
    def docked(self) -> bool:
        """Whether the base stands on the dock, and the dock has power."""
        pose, dock = true_pose(self._scene, self._setup.robot), self._setup.site.dock
        near = dock and pose.distance(dock) < CONTACTS_M
        return bool(self.mains and dock and near and abs(wrap(pose.yaw - dock.yaw)) < CONTACTS_RAD)

    def read(self, stamp: float) -> None:
        """Drain or charge the battery up to `stamp`, and publish its charge."""
        elapsed_s, self.stamp = stamp - self.stamp, stamp
        working = elapsed_s < 10 and abs(self._scene.data.qvel[self._dofs]).max() > MOVING
        rate = CHARGING if self.docked else -1.0 if working else -IDLE
        gained = rate * elapsed_s / (60 * self._config.working_minutes)
        self.share = min(max(self.share + gained, 0.0), 1.0)
        self.least = min(self.least, self.share)
        self._publisher.publish(Charge(stamp, self.share, self.docked))
