"""The `follow_joint_trajectory` action server, for MoveIt and other outside tools."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.joint_goals import (
    JointError,
    JointGoal,
    JointProgress,
    JointResult,
    Tolerance,
)
from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import Resource, RobotConfig
from kcare_core.geometry import Array
from kcare_core.motion.trajectory import sample
from kcare_core.tasks import together, until
from safety_monitor.checks.arm.collision import check_collision
from safety_monitor.geometry.sweep import Sweeper
from safety_monitor.motions.goals import Rejection, check_goal, motions
from safety_monitor.motions.player import Player
from safety_monitor.mux.mux import Mux
from safety_monitor.situation import SensorSource

SLICE_PAUSE_S = 0.001
"""The pause between two slices of long work, so that a stop or a command waits for one at most."""
SETTLE_S, REST_S = 0.08, 1.0
ARRIVED_S = 0.01
"""Unless the goal says otherwise, a joint ends within what its speed limit gives in this time."""

Report = Callable[[JointProgress], None]


class TrajectoryFollower:
    """Runs trajectory goals. Each is checked whole before it starts, and in pieces as it runs."""

    def __init__(
        self,
        bus: Bus,
        robot: RobotConfig,
        mux: Mux,
        sensor_source: SensorSource,
        sweeper: Sweeper,
        player: Player,
    ) -> None:
        self._bus, self._robot, self._mux, self._sensor_source = bus, robot, mux, sensor_source
        self._sweeper, self._player = sweeper, player
        self._turn, self._newest = asyncio.Lock(), object()

    async def follow(self, goal: JointGoal, report: Report) -> JointResult:
        """Run a goal and return its result.

        A new goal preempts a running one, as in ros2_control.
        """
        error = JointError.INVALID_GOAL
        try:
            check_goal(goal, self._robot, self._bus.now())
            self._newest = ticket = object()
            async with self._turn:
                timed = await self._prepare(goal.trajectory, ticket)
                error = JointError.PATH_TOLERANCE_VIOLATED
                await self._run(goal, timed, ticket, report)
        except Failure as failure:
            error = failure.error if isinstance(failure, Rejection) else error
            return JointResult(code=failure.code, message=failure.message, error=error)
        return JointResult(error=JointError.SUCCESSFUL)

    async def _prepare(self, given: Trajectory, ticket: object) -> dict[Resource, Trajectory]:
        await asyncio.sleep(max(given.stamp - self._bus.now(), SLICE_PAUSE_S))
        self._check_turn(ticket)
        if blind := self._sensor_source.sensor_fault("head", self._bus.now()):
            raise blind
        timed = motions(given, self._robot, self._sensor_source.joint_feedback().positions)
        for resource, motion in timed.items():
            if blind := self._sensor_source.sensor_fault(resource, self._bus.now()):
                raise blind
            situation, reached = self._sensor_source.situation(self._bus.now()), 0.0
            if situation.lost and resource == "arm":
                raise Failure(Code.LOST, self._sensor_source.lost)
            while reached < motion.times[-1] - SLICE_PAUSE_S:
                await asyncio.sleep(SLICE_PAUSE_S)
                self._check_turn(ticket)
                sweep = self._sweeper.sweep(resource, motion, reached, situation)
                check_collision(sweep, self._robot.safety)
                reached += sweep.path.times[-1]
        return timed

    async def _run(
        self, goal: JointGoal, timed: dict[Resource, Trajectory], ticket: object, report: Report
    ) -> None:
        given, began = goal.trajectory, self._bus.now()
        deadline = began + given.times[-1] + (goal.goal_time_tolerance or np.inf)

        def each(motion: Trajectory, progress: float) -> None:
            self._check_turn(ticket)
            desired, actual = sample(motion, progress)[0], self._measured(motion.names)
            report(JointProgress(self._bus.now(), motion.names, desired, actual))
            error = JointError.PATH_TOLERANCE_VIOLATED
            _within(goal.path_tolerance, motion.names, desired - actual, error)
            if self._bus.now() > deadline:
                late = "the goal could not be reached safely in its time"
                raise Rejection(JointError.GOAL_TOLERANCE_VIOLATED, late, Code.TIMEOUT)

        requests = {r: m.LeaseRequest(r, ports.FOLLOW.name) for r in timed}
        try:
            await together(
                *(self._player.play(requests[r], t, partial(each, t)) for r, t in timed.items())
            )
        finally:
            gates = [self._mux.gates[resource] for resource in timed]
            await until(
                lambda: not any(g.moving(self._bus.now() - SETTLE_S) for g in gates), REST_S
            )
        # Fingers may stop on a load, so they have no tolerance unless the goal gives one.
        usual = {
            name: Tolerance(name, ARRIVED_S * self._robot.limits[name].velocity)
            for name in given.names
            if name != self._robot.gripper.joint
        }
        tolerances = usual | {each.joint: each for each in goal.goal_tolerance}
        errors = given.positions[-1] - self._measured(given.names)
        _within(tolerances.values(), given.names, errors, JointError.GOAL_TOLERANCE_VIOLATED)

    def _check_turn(self, ticket: object) -> None:
        if failure := self._mux.stops.failure:
            raise failure
        if ticket is not self._newest:
            raise Rejection(JointError.INVALID_GOAL, "a newer goal took over", Code.CANCELLED)

    def _measured(self, names: tuple[str, ...]) -> Array:
        return self._sensor_source.joint_feedback().positions[
            [self._robot.joints.index(name) for name in names]
        ]


def _within(
    tolerances: Iterable[Tolerance], names: tuple[str, ...], errors: Array, error: JointError
) -> None:
    off = dict(zip(names, np.abs(errors), strict=True))
    for each in tolerances:
        if off.get(each.joint, 0) > each.position:
            message = f"{each.joint} is {off[each.joint]:.4f} off, over {each.position:g}"
            raise Rejection(error, message, Code.HW_FAULT)
