"""Arbitration of commands. A stop comes first, then the fallback, then teleop, then autonomy."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms.signals import Trajectory, Velocity
from kcare_core.config.robot import RESOURCES, Resource, RobotConfig
from kcare_core.motion.trajectory import moves
from safety_monitor.checks.arm.effort import Pressing
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.geometry.sweep import Sweeper
from safety_monitor.kernel.form import check_velocity
from safety_monitor.kernel.hold_timer import HoldTimer
from safety_monitor.kernel.leases import AUTONOMY, FALLBACK, GLANCE, LAPSE_S, TELEOP, Lease, Leases
from safety_monitor.kernel.stops import Stops
from safety_monitor.mux.base import BaseGate
from safety_monitor.mux.joints import JointGate
from safety_monitor.situation import SensorSource

Source = Literal["cmd_vel", "cmd_vel_teleop"]
STALE_S = 0.25
"""A velocity is followed for this long. Then the output is zero."""
MISSED_S, DISCARD_S = 0.2, 0.06
"""After MISSED_S without a tick, commands are discarded for DISCARD_S, since they were queued."""
LATE_S = 0.04
"""An output that is older than this has waited through a stall of the monitor."""


@dataclass
class _Input:
    """The state of a velocity topic.

    After a refusal or a stop it is ignored until zero or silent.
    """

    priority: int
    heard: float = -math.inf
    armed: bool = True


class Mux:
    """Grants leases, and passes each command through the gate of its resource."""

    def __init__(
        self,
        robot: RobotConfig,
        static_map: StaticMap,
        sweeper: Sweeper,
        sensor_source: SensorSource,
        stops: Stops,
        now: float,
    ) -> None:
        self.stops, self.leases = stops, Leases(now)
        self.outbox: list[Trajectory] = []
        """The trajectories to send to the joints' drivers. Any call may add to it."""
        self.base = BaseGate(robot, static_map, sweeper.shape, sensor_source)
        self.gates = {
            resource: JointGate(robot, resource, sweeper, sensor_source, self.outbox)
            for resource in RESOURCES
            if robot.group(resource)
        }
        arm, head = self.gates["arm"], self.gates["head"]
        arm.neighbour, head.neighbour = head, arm
        self.wanted: Velocity | None = None
        self.pressed = False
        """Whether the arm has met a force, and is yet to back off."""
        self._inputs = {"cmd_vel": _Input(AUTONOMY), "cmd_vel_teleop": _Input(TELEOP)}
        self._ticked, self._discard_until = now, -math.inf

    def acquire(self, request: m.LeaseRequest, now: float) -> int:
        """Return the token of a new lease.

        Raises Failure if stopped, or if the resource is busy.
        """
        excused = self.base.backing_off and request.priority in (FALLBACK, GLANCE)
        if failure := self.stops.firm if excused else self.stops.failure:
            raise failure
        self.leases.expire(now)
        lease = self.leases.grant(request.resource, request.owner, request.priority, now)
        self._hold_timer(lease.resource).slow()
        return lease.token

    def release(self, token: int) -> None:
        if lease := self.leases.find(token):
            self.leases.release(lease)

    def drive(self, source: Source, velocity: Velocity, now: float) -> Velocity:
        """Take a base command, and return the velocity to send. It takes or renews the lease."""
        topic = self._inputs[source]
        neutral = velocity.linear == velocity.angular == 0
        if not self._discarding(now):
            lapsed = now - topic.heard > LAPSE_S
            topic.armed = not self.stops.failure and (topic.armed or neutral or lapsed)
            if topic.armed and (lease := self._base_lease(source, now)):
                try:
                    check_velocity(velocity, now)
                    lease.expires, lease.idle, self.wanted = now + LAPSE_S, neutral, velocity
                except Failure as refusal:
                    self._revoke(lease, refusal, now)
                    topic.armed = False
        topic.heard = now
        return self._velocity(now)

    def steer(self, token: int, velocity: Velocity) -> None:
        """Set the base's velocity under one of the monitor's own leases. The next tick sends it."""
        if lease := self.leases.find(token):
            lease.expires, self.wanted = velocity.stamp + LAPSE_S, velocity

    def move(self, command: m.JointCommand, now: float) -> None:
        """Pass a joint command to its gate. A refusal ends the lease, and with it the motion."""
        self.leases.expire(now)
        if self._discarding(now) or not (lease := self.leases.find(command.token)):
            return
        try:
            if lease.resource not in self.gates:
                raise Failure(Code.UNSAFE, f"the {lease.resource} takes no joint commands")
            self.gates[lease.resource].admit(command.segment, now)
            lease.expires = now + LAPSE_S
        except Failure as refusal:
            self._refuse(lease.resource, refusal, now)

    def tick(self, now: float) -> Velocity:
        """Check the running motions, and return the velocity to send to the base."""
        self._discarding(now)
        self._ticked = now
        for resource, gate in self.gates.items():
            try:
                gate.watch(now)
            except Failure as refusal:
                self._refuse(resource, refusal, now)
        return self._velocity(now)

    def recheck(self, now: float) -> Iterator[None]:
        """Check the running motions against the newest situation.

        It yields between checks, and a command or a stop may come at any of these pauses.
        """
        yield from self.base.recheck(now)
        for resource, gate in self.gates.items():
            try:
                yield from gate.recheck(now)
            except Failure as refusal:
                self._refuse(resource, refusal, now)

    def send_outputs(self, send: Callable[[Trajectory], None], clock: Callable[[], float]) -> None:
        """Empty the outbox into `send`, and brake in place of a motion that has become late.

        Drivers would jump to where a late motion has got to, faster than any check allowed.
        """
        while self.outbox:
            output = self.outbox[0]
            gate = next(each for each in self.gates.values() if each.limits.names == output.names)
            if clock() - output.stamp > LATE_S and moves(output):
                gate.withdraw(clock())
                continue
            send(self.outbox.pop(0))
            if clock() - output.stamp > LATE_S:  # The stall came while it was being sent.
                gate.brake(clock())

    def halt(self, now: float) -> None:
        """End every lease and brake, if the robot is stopped. A grip is left as it is."""
        if failure := self.stops.failure:
            for topic in self._inputs.values():
                topic.armed = False
            for lease in list(self.leases.held.values()):
                self._revoke(lease, failure, now)
            for gate in self.gates.values():
                gate.brake(now)
            self.pressed = self.base.backing_off = False

    def authorities(self) -> tuple[m.Authority, ...]:
        """Return the owner of each leased resource, and what slows or holds it."""
        return tuple(
            m.Authority(resource, lease.owner, self._hold_timer(resource).reason)
            for resource, lease in self.leases.held.items()
        )

    def _hold_timer(self, resource: Resource) -> HoldTimer:
        return (self.base if resource == "base" else self.gates[resource]).hold_timer

    def _discarding(self, now: float) -> bool:
        """Whether commands are being discarded because the monitor has stalled.

        A Twist has no stamp, so nothing else shows that it has waited in a queue.
        """
        if not 0 <= now - self._ticked <= MISSED_S:
            self._ticked, self._discard_until, self.wanted = now, now + DISCARD_S, None
        return now < self._discard_until

    def _base_lease(self, source: Source, now: float) -> Lease | None:
        self.leases.expire(now)
        priority, holder = self._inputs[source].priority, self.leases.held.get("base")
        if holder is None or holder.priority < TELEOP == priority:
            return self.leases.grant("base", source, priority, now)
        return None if priority < holder.priority >= TELEOP else holder

    def _velocity(self, now: float) -> Velocity:
        self.leases.expire(now)
        lease, wanted = self.leases.held.get("base"), self.wanted
        if lease and wanted and now - wanted.stamp <= STALE_S:
            teleop = lease.priority == TELEOP
            try:
                return self.base.admit(wanted, teleop, now)
            except Failure as refusal:
                self._revoke(lease, refusal, now)
                self._inputs["cmd_vel_teleop" if teleop else "cmd_vel"].armed = False
        self.wanted = None
        return self.base.rest(now)

    def _refuse(self, resource: Resource, refusal: Failure, now: float) -> None:
        if isinstance(refusal, Pressing):
            self.gates[resource].brake(now)
            self.pressed = True
        if lease := self.leases.held.get(resource):
            self._revoke(lease, refusal, now)

    def _revoke(self, lease: Lease, why: Failure, now: float) -> None:
        self.leases.revoke(lease, why, now)
        if lease.resource == "base":
            self.wanted = None
