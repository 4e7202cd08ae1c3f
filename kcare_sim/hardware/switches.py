"""The stop inputs, the drivers' fault flags and their recovery calls, by the robot file."""

import math

from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import Flag
from kcare_sim.hardware.faults import Faults
from kcare_sim.truth import Truth

REPEAT_S = 0.5


class SimulatedSwitches:
    """Publishes the stop inputs and the fault flags, and serves the recovery calls."""

    def __init__(self, bus: Bus, truth: Truth, faults: Faults) -> None:
        self._truth, self._faults, self._safety = truth, faults, truth.robot.safety
        topics = (*self._safety.stop_inputs.values(), *self._safety.driver_faults.values())
        self._flags = {topic: bus.publisher(ports.flag_topic(topic)) for topic in topics}
        self._bumpers = self._safety.bumpers
        self._sent: tuple[float, set[str]] = -math.inf, set()
        for name in self._safety.recovery:
            bus.serve(ports.recovery_service(name), self._recover)

    @property
    def faulted(self) -> bool:
        """Whether the joints' driver takes no commands."""
        return not self._faults.raised.isdisjoint(self._safety.driver_faults.values())

    def read(self, stamp: float) -> None:
        """Publish the flags if they have changed, or every REPEAT_S."""
        raised = self._faults.raised | (self._bumpers if self._truth.base_touches() else set())
        if raised != self._sent[1] or abs(stamp - self._sent[0]) >= REPEAT_S:
            self._sent = stamp, raised
            for topic, publisher in self._flags.items():
                if self._faults.sensors.get(topic) != "silent":
                    publisher.publish(Flag(topic in raised))

    def _recover(self, _: m.Empty) -> m.Outcome:
        self._faults.raised -= set(self._safety.driver_faults.values())
        return m.Outcome()
