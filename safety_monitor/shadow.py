"""Shadow mode: every command is judged, and the monitor has no way to the drivers at all."""

import re
from collections.abc import Callable
from typing import Any

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import Trajectory, Velocity
from kcare_core.comms.tracing import TraceEvent
from safety_monitor.kernel.leases import Lease
from safety_monitor.mux.mux import Mux, Source


class NullOutputs:
    """A stand-in for `Outputs` that sends nothing. It makes no publisher and no client."""

    def drive(self, velocity: Velocity) -> None: ...

    def send(self, output: Trajectory) -> None: ...

    async def recover(self) -> None: ...

    async def send_grips(self, fail: Callable[[str], None]) -> None: ...

    def bypasses(self) -> dict[str, str]:
        """Return no bypasses: in shadow mode, other nodes are meant to drive the robot."""
        return {}


class ShadowMux(Mux):
    """A mux that publishes its verdict on each command, which is never sent on.

    kcare's own motions end at their first verdict, since no driver would follow them.
    """

    def __init__(self, bus: Bus, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._bus, self._verdicts = bus, bus.publisher(ports.VERDICTS)
        self._told: dict[str, str] = {}
        self._moving = False
        bus.subscribe(ports.HARDWARE_VELOCITY, self._overhear)

    def _overhear(self, velocity: Velocity) -> None:
        """Judge a velocity that something else sends to the base, as if it were teleop."""
        was, self._moving = self._moving, bool(velocity.linear or velocity.angular)
        if was or self._moving:
            self.drive("cmd_vel_teleop", velocity, self._bus.now())

    def drive(self, source: Source, velocity: Velocity, now: float) -> Velocity:
        output = super().drive(source, velocity, now)
        if not (velocity.linear or velocity.angular):
            self._told.pop("base", None)
        elif self.wanted is velocity and (lease := self.leases.held.get("base")):
            motion = f"{velocity.linear:.2f} m/s and {velocity.angular:.2f} rad/s"
            self._judge(lease, motion, now, ending=source == "cmd_vel")
            self._inputs[source].armed = source != "cmd_vel"
        return output

    def move(self, command: m.JointCommand, now: float) -> None:
        super().move(command, now)
        lease = self.leases.find(command.token)
        if lease and (self.outbox or self._hold_timer(lease.resource).holding):
            self._judge(lease, "a motion", now, ending=True)
        for gate in self.gates.values():
            gate.forget()

    def _judge(self, lease: Lease, motion: str, now: float, ending: bool) -> None:
        hold_timer = self._hold_timer(lease.resource)
        verdict = "held" if hold_timer.holding else "slowed" if hold_timer.reason else "passed"
        text = self._tell(lease, verdict, hold_timer.reason, now, f"{motion} of the ")
        if ending:
            super()._revoke(lease, Failure(Code.REFUSED, f"shadow mode sends nothing; {text}"), now)
            self._told.pop(lease.resource)

    def _revoke(self, lease: Lease, why: Failure, now: float) -> None:
        self._tell(lease, "refused", why.message, now, "a command to the ")
        super()._revoke(lease, why, now)

    def _tell(self, lease: Lease, verdict: str, reason: str, now: float, what: str) -> str:
        """Return a verdict as text, and publish it if it differs from the last."""
        text = f"{what}{lease.resource} would be {verdict}{reason and f': {reason}'}"
        if self._told.get(lease.resource) != (kind := verdict + re.sub(r"[-\d.]", "", reason)):
            self._told[lease.resource] = kind
            self._verdicts.publish(TraceEvent(now, lease.owner, verdict, text))
        return text
