"""The gate of a group of joints, which turns a commanded segment into a safe one."""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import Resource, RobotConfig
from kcare_core.motion.trajectory import end_stamp, moves, sample
from safety_monitor.checks.arm.effort import check_effort
from safety_monitor.checks.arm.grip import deepest_grip
from safety_monitor.checks.caps import Cap
from safety_monitor.fallback.retreat import Trail
from safety_monitor.fallback.slowing import slow
from safety_monitor.geometry.sweep import Sweeper
from safety_monitor.kernel.braking import brake, hold
from safety_monitor.kernel.form import MAX_AGE_S, check_segment
from safety_monitor.kernel.hold_timer import HoldTimer
from safety_monitor.kernel.limits import GroupLimits, check_limits
from safety_monitor.kernel.start import State, away, check_start
from safety_monitor.kernel.tracking import check_tracking
from safety_monitor.mux.review import SweepChecks
from safety_monitor.situation import SensorSource

OUTPUTS_KEPT = 12
SOONEST_S = 0.01
"""A segment that comes sooner than this after the last is dropped."""
SHORTEST_S = 0.02
"""A segment with less than this time left is dropped."""
RECHECK_S = 0.075
"""A segment that runs on for this long is checked again."""
STILL_M_S, CRAWL_M_S = 0.001, 0.02
"""Joints capped under STILL_M_S are braked. An arm capped under CRAWL_M_S counts as held."""


class JointGate:
    """Checks one resource's segments, and passes, slows or brakes them.

    Every output starts from the state that the drivers were last sent.
    """

    def __init__(
        self,
        robot: RobotConfig,
        resource: Resource,
        sweeper: Sweeper,
        sensor_source: SensorSource,
        outbox: list[Trajectory],
    ) -> None:
        self._robot, self._resource, self._sweeper = robot, resource, sweeper
        self._sensor_source, self._outbox = sensor_source, outbox
        self.limits, self._review = GroupLimits(robot, resource), SweepChecks(robot, resource)
        self._columns = [robot.joints.index(name) for name in self.limits.names]
        self._give = deepest_grip(robot) if resource == "gripper" else 0.0
        self._outputs: deque[Trajectory] = deque(maxlen=OUTPUTS_KEPT)
        self._checked, self._braked = -math.inf, False
        self.hold_timer, self.trail = HoldTimer(), Trail()
        self.neighbour: JointGate | None = None
        """The gate of joints that can collide with these, and so are swept along with them."""

    @property
    def running(self) -> Trajectory | None:
        """The last output, which may have ended."""
        return self._outputs[-1] if self._outputs else None

    def moving(self, now: float) -> bool:
        return bool(self._outputs) and now < end_stamp(self._outputs[-1])

    def commanded(self, stamp: float) -> State | None:
        """Return the state that the joints were commanded to have at `stamp`, if it is known."""
        output = next((each for each in reversed(self._outputs) if each.stamp <= stamp), None)
        return sample(output, stamp) if output else None

    def admit(self, segment: Trajectory, now: float) -> None:
        """Pass a segment on, slow it, brake or drop it. Raises Failure to refuse it."""
        if 0 <= now - self._checked < SOONEST_S:
            return
        check_segment(segment, self.limits.names, now)
        check_limits(segment, self.limits)
        if self._blind(now) or not self._continues(segment):
            return
        if end_stamp(segment) - now >= SHORTEST_S:
            for _ in self._check_and_send(self._joined(segment, now), now, fresh=True):
                pass

    def watch(self, now: float) -> None:
        """Check the force and the tracking of the running motion. If they fail, brake and raise."""
        if not self.moving(now) or self._braked or self._blind(now):
            return
        running, joint_feedback = self._outputs[-1], self._sensor_source.joint_feedback()
        measured = joint_feedback.positions[self._columns]
        try:
            self._check_effort(running)
            if not self._give and (sent := self._commanded_in_motion(joint_feedback.stamp)):
                check_tracking(sent, measured, self.limits)
        except Failure as failure:
            if failure.code is Code.HW_FAULT:  # A joint that is stuck must not be pushed on.
                self.settle(now)
            self.brake(now)
            raise

    def recheck(self, now: float) -> Iterator[None]:
        """Check the running motion again, yielding between checks. If it fails, brake and raise."""
        running = self.running
        if not running or self._braked or now - self._checked < RECHECK_S:
            return
        if end_stamp(running) - now < SHORTEST_S or self._blind(now):
            return
        try:
            for _ in self._check_and_send(self._joined(running, now), now, fresh=False):
                yield
                if self._braked or self.running is not running:
                    return
        except Failure:
            self.brake(now)
            raise

    def brake(self, now: float) -> None:
        if self.moving(now) and not self._braked:
            self._send(brake(self._outputs[-1], self.limits, now))
        self._braked = True

    def settle(self, now: float) -> None:
        """Hold the joints where they are measured to be, and forget the way that they came."""
        self._send(
            hold(self._sensor_source.joint_feedback().positions[self._columns], self.limits, now)
        )
        self._braked = True
        self.trail.clear()

    def forget(self) -> None:
        """Forget the outputs so far. It is for those that never reached the drivers."""
        self._outputs.clear()

    def withdraw(self, now: float) -> None:
        """Take back the motions that wait in the outbox, and brake from what the drivers follow."""
        unsent = {id(o) for o in self._outbox if o.names == self.limits.names and moves(o)}
        self._outbox[:] = (each for each in self._outbox if id(each) not in unsent)
        self._outputs = deque((o for o in self._outputs if id(o) not in unsent), OUTPUTS_KEPT)
        self._braked = False
        self.brake(now)

    def send_unchecked(self, segment: Trajectory) -> None:
        self._send(segment)
        self._braked = True

    def _send(self, output: Trajectory) -> None:
        self._outputs.append(output)
        self._outbox.append(output)
        self._braked = False

    def _blind(self, now: float) -> bool:
        sensor_source = self._sensor_source
        lost = (
            Failure(Code.LOST, sensor_source.lost)
            if sensor_source.lost and self._resource == "arm"
            else None
        )
        if problem := sensor_source.sensor_fault(self._resource, now) or lost:
            self.brake(now)
            self.hold_timer.hold(problem.message, problem.code, now)
        return problem is not None

    def _commanded_in_motion(self, stamp: float) -> State | None:
        output = next((each for each in reversed(self._outputs) if each.stamp <= stamp), None)
        return sample(output, stamp) if output and stamp < end_stamp(output) else None

    def _present(self, stamp: float) -> State:
        joint_feedback = self._sensor_source.joint_feedback()
        # After a stall, the last reading may be from the middle of a motion that has since ended.
        if not self._give and self._commanded_in_motion(joint_feedback.stamp):
            sent = self.commanded(stamp)
        else:
            sent = self._commanded_in_motion(stamp)
        measured = joint_feedback.positions[self._columns]
        return sent or (measured, np.zeros_like(measured))

    def _continues(self, segment: Trajectory) -> bool:
        """Whether a segment continues from the present state. Raises Failure for a jump.

        It is False for one that continues a replaced output, since its sender will hear of that.
        """
        start, stamp = (segment.positions[0], segment.velocities[0]), segment.stamp
        present = self._present(stamp)
        if away(start, present, self.limits, self._give).any():
            for each in self._outputs:
                states = sample(each, stamp), (each.positions[0], each.velocities[0])
                recent = stamp < end_stamp(each) + MAX_AGE_S
                if recent and not all(away(start, state, self.limits).any() for state in states):
                    return False
        check_start(start, present, self.limits, self._give)
        return True

    def _joined(self, segment: Trajectory, now: float) -> Trajectory:
        """Return what is left of a segment, bent to start from the present state."""
        later = segment.stamp + segment.times - now
        kept = later >= SHORTEST_S / 2
        times, (position, velocity) = np.append(0, later[kept]), sample(segment, now)
        positions = np.vstack([position, segment.positions[kept]])
        velocities = np.vstack([velocity, segment.velocities[kept]])
        # Fingers on a load stand away from their command, which must not let go of it.
        if self.moving(now) or not self._give:
            present, ends = self._present(now), np.array([[1.0], [0.0]])
            offsets = ends * (present[0] - position), ends * (present[1] - velocity)
            fading = sample(Trajectory(0.0, segment.names, times[[0, -1]], *offsets), times)
            positions, velocities = positions + fading[0], velocities + fading[1]
            velocities[-1] = 0
        return Trajectory(now, segment.names, times, positions, velocities)

    def _check_effort(self, segment: Trajectory) -> None:
        if self._resource == "arm":
            way, near = segment.positions[-1] - segment.positions[0], self._review.near_person
            check_effort(
                self._sensor_source.joint_feedback(),
                way,
                near,
                self._robot.safety,
                self._review.carried,
            )

    def _check_and_send(self, segment: Trajectory, now: float, fresh: bool) -> Iterator[None]:
        self._checked, situation = now, self._sensor_source.situation(now)
        self._check_effort(segment)
        yield
        beside = self.neighbour.running if self.neighbour and self.neighbour.moving(now) else None
        sweep = self._sweeper.sweep(self._resource, segment, now, situation, beside)
        last_sent = (self.commanded(now) or (situation.joints, None))[0][-1]
        caps: list[Cap] = []
        for batch in self._review.caps(sweep, situation, last_sent):
            caps += batch
            yield
        self.trail.mark(segment.positions[0], sweep.tool[0])
        shares = np.array([np.full(len(sweep.speeds), np.inf), *(cap.shares for cap in caps)])
        if shares.min() >= 1 and sweep.whole:
            if fresh:
                self.hold_timer.slow()
                self._send_within_limits(segment)
            return
        if not fresh and shares.min() >= 1:
            return
        speeds = (shares * np.maximum(sweep.speeds, 1e-9)).min(axis=1)
        tightest = caps[speeds.argmin() - 1] if shares.min() < 1 else None
        slowed = speeds.min() >= STILL_M_S and slow(segment, sweep.path, shares.min(0), self.limits)
        if not (slowed and self._send_within_limits(slowed)):
            self.brake(now)
        if tightest and speeds.min() < (CRAWL_M_S if self._resource == "arm" else STILL_M_S):
            self.hold_timer.hold(tightest.reason, tightest.code, now)
        else:
            self.hold_timer.slow(tightest.reason if tightest else "")

    def _send_within_limits(self, output: Trajectory) -> bool:
        try:
            check_limits(output, self.limits)
        except Failure:
            return False
        self._send(output)
        return True
