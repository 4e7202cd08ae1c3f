"""The unguarded baseline: the monitor's ports with no checks. Only the benchmark wires it in."""

import itertools

from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component, every
from kcare_core.config.setup import Setup


class Relay(Component):
    """Grants every lease, and hands every command straight to the drivers."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self._bus, self._states, tokens = bus, bus.publisher(ports.SAFETY_STATE), itertools.count(1)
        velocities = bus.publisher(ports.HARDWARE_VELOCITY)
        trajectories = bus.publisher(ports.HARDWARE_TRAJECTORY)
        bus.subscribe(ports.CMD_VEL, velocities.publish)
        bus.subscribe(ports.CMD_VEL_TELEOP, velocities.publish)
        bus.subscribe(ports.JOINT_COMMAND, lambda command: trajectories.publish(command.segment))
        bus.serve(ports.ACQUIRE, lambda _: m.LeaseGrant(token=next(tokens)))
        bus.serve(ports.RELEASE, lambda _: m.Outcome())
        bus.serve(ports.HOLD, lambda _: m.Outcome())

    async def run(self) -> None:
        await every(1.0, lambda: self._states.publish(m.SafetyState(self._bus.now(), False)))
