"""The base's gate, which turns a requested velocity into a safe one."""

import math
from collections.abc import Iterator

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.safety_reasons import PRESSED
from kcare_core.comms.signals import Velocity
from kcare_core.config.robot import RobotConfig
from safety_monitor.checks.arm.effort import leaned_on
from safety_monitor.checks.base.floor import LOOKING, creep_unseen, look_first
from safety_monitor.checks.base.obstacles import stop_for_obstacles
from safety_monitor.checks.base.people import keep_separation, slow_for_pets, stop_for_people
from safety_monitor.checks.base.posture import slow_for_posture
from safety_monitor.checks.base.site import keep_to_site
from safety_monitor.geometry.footprint import Footprints
from safety_monitor.geometry.shape import Shape
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.kernel.hold_timer import HoldTimer
from safety_monitor.situation import SensorSource

REFRESH_S, EXPIRED_S = 0.035, 0.07
"""The bounds are recomputed between commands once they are REFRESH_S old.

Once they are EXPIRED_S old, a command waits for new ones.
"""
LONGEST_STEP_S = 0.05
"""The most time that one change of the base's speed may count."""
STILL_M_S = 0.005
ROUNDING = 1.001
LOOKING_S = 6.0
"""The base waits this long for the head to look at the floor."""


class BaseGate:
    """Limits the base's velocity by the bounds of all its checks, and by its acceleration."""

    def __init__(
        self, robot: RobotConfig, static_map: StaticMap, shape: Shape, sensor_source: SensorSource
    ) -> None:
        self._robot, self._static_map, self._sensor_source, self._footprints = (
            robot,
            static_map,
            sensor_source,
            Footprints(shape),
        )
        self._rows, self._ends, self._reasons = np.empty((0, 2)), np.empty(0), list[str]()
        self._stamp = self._used = -math.inf
        self._output = Velocity(-math.inf, 0.0, 0.0)
        self._look_rows, self._looking_since = self._rows, math.inf
        self.hold_timer, self.seen_ahead = HoldTimer(), 0.0
        self.backing_off = False
        """Whether the robot is backing off. If so, the monitor's motions may run under a mild stop.
        """
        self.last_motion = self._output
        """The last output that was not zero."""

    def rest(self, now: float) -> Velocity:
        """Return a zero velocity, and clear the hold timer."""
        self._output, self._looking_since = Velocity(now, 0.0, 0.0), math.inf
        self.hold_timer.slow()
        return self._output

    def admit(self, wanted: Velocity, teleop: bool, now: float) -> Velocity:
        """Return the safe velocity for `wanted`.

        Raises Failure if the base is held for too long.
        """
        last, self._output = self._output, Velocity(now, 0.0, 0.0)
        if wanted.linear == wanted.angular == last.linear == last.angular == 0:
            return self.rest(now)
        blind, lost = self._sensor_source.sensor_fault("base", now), self._sensor_source.lost
        problem = blind or (Failure(Code.LOST, lost) if lost and not teleop else None)
        if not problem and leaned_on(self._sensor_source.joint_feedback(), self._robot.safety):
            problem = Failure(Code.UNSAFE, PRESSED)
        if problem:
            self.hold_timer.hold(problem.message, problem.code, now)
            return self._output
        if not 0 <= now - self._stamp <= EXPIRED_S:
            for _ in self._refresh(now):
                pass
        base, self._used = self._robot.base, now
        # Scaling both parts alike keeps the curve that was asked for.
        fastest = max(abs(wanted.linear) / base.max_speed, abs(wanted.angular) / base.max_turn_rate)
        linear, angular = wanted.linear / max(fastest, 1), wanted.angular / max(fastest, 1)
        # The wait for a look does not start anew when another bound is the tighter one.
        must_look = bool((self._look_rows.dot((linear, angular)) > ROUNDING).any())
        self._looking_since = min(self._looking_since, now) if must_look else math.inf
        excess, reason = self._excess(linear, angular)
        linear, angular = linear / excess, angular / excess
        if must_look and now - self._looking_since < LOOKING_S:
            self.hold_timer.slow(LOOKING)
            return self._output
        if reason and abs(linear) + abs(angular) * base.radius < STILL_M_S:
            self.hold_timer.hold(reason, Code.BLOCKED, now)
            return self._output
        self.hold_timer.slow(reason)
        step_s = min(max(now - last.stamp, 0), LONGEST_STEP_S)
        linear = _towards(last.linear, linear, base.max_acceleration * step_s)
        angular = _towards(last.angular, angular, base.max_turn_acceleration * step_s)
        excess, _ = self._excess(linear, angular)
        self._output = Velocity(now, linear / excess, angular / excess)
        if wanted.linear or wanted.angular:
            self.last_motion = self._output
        return self._output

    def recheck(self, now: float) -> Iterator[None]:
        """Keep the bounds fresh while they are in use, with a pause after each check."""
        in_use = now - self._used < EXPIRED_S and not self._sensor_source.sensor_fault("base", now)
        if in_use and now - self._stamp > REFRESH_S:
            yield from self._refresh(now)

    def _excess(self, linear: float, angular: float) -> tuple[float, str]:
        """Return what a twist must be divided by to keep to the bounds, and the reason."""
        uses = self._rows.dot((linear, angular))
        worst = uses.argmax()
        if uses[worst] <= ROUNDING:
            return 1.0, ""
        return float(uses[worst]), self._reasons[self._ends.searchsorted(worst, "right")]

    def _refresh(self, now: float) -> Iterator[None]:
        situation, safety = self._sensor_source.situation(now), self._robot.safety
        footprint = self._footprints.footprint(situation)
        bounds = slow_for_posture(footprint, situation.held, safety, situation.assisting)
        bounds += creep_unseen(footprint, situation, safety)
        bounds += look_first(footprint, situation, safety, now - self._looking_since < LOOKING_S)
        yield
        bounds += keep_separation(footprint, situation.people, safety)
        bounds += slow_for_pets(footprint, situation.people)
        yield
        bounds += stop_for_people(footprint, situation.people, self.backing_off)
        yield
        bounds += keep_to_site(footprint, situation, self._static_map, safety)
        yield
        bounds += stop_for_obstacles(footprint, situation)
        self._rows = np.vstack([bound.rows for bound in bounds])
        self._look_rows = next((b.rows for b in bounds if b.reason == LOOKING), self._rows[:0])
        self._ends = np.cumsum([len(bound.rows) for bound in bounds])
        self._reasons = [bound.reason for bound in bounds]
        self._stamp, self.seen_ahead = now, situation.seen_floor[0]


def _towards(value: float, target: float, step: float) -> float:
    return min(max(target, value - step), value + step)
