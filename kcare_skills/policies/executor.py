"""Moving the arm by a policy's chunks of actions, until it closes the gripper."""

import asyncio
import math
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import NoReturn, TypeVar

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.bus import Bus
from kcare_core.geometry import Array
from kcare_core.motion.pacing import Pacer
from kcare_core.motion.trajectory import sample
from kcare_core.remote.policy_io import Mismatch, actions_of
from kcare_core.tasks import in_time, paused, race, until, until_paused, within
from kcare_skills.motion.steering import diverted
from kcare_skills.motion.targets import Surroundings
from kcare_skills.motion.timing import NEGLIGIBLE, time_move
from kcare_skills.policies import contracts
from kcare_skills.policies.memory.episodes import EpisodeStep
from kcare_skills.policies.observer import GraspObserver
from kcare_skills.policies.port import Policy

INFERENCE_S, CHECK_S, TICK_S = 0.02, 0.005, 0.05
MAX_MISSES = 3
"""After so many replies in a row have not come, the policy is lost."""
LEAP = 2.0
"""An action that asks for this many times the robot's top speed is a fault, and is not slowed."""
TURN_RAD_S = 2.0
FOLLOWING_RAD = 0.05
"""Further than this from what it was last sent, the arm has been moved by other means."""

Value = TypeVar("Value")


class Unanswered(Failure):
    """The failure raised when a reply is late. The policy may still answer the next call."""


async def call_policy(
    bus: Bus, policy: Policy, call: Callable[[], Value], quick: bool = True
) -> Value:
    """Call a policy's method off the event loop, with a deadline, and return its result.

    Any error is raised as Failure with POLICY_FAILED.
    """
    name, deadline_s = policy.card.name, policy.card.deadline_s
    try:
        # A remote policy keeps its own deadlines: to connect, to be greeted and to be answered.
        patience_s = deadline_s * (4 if policy.card.server else 1)
        return await in_time(bus.offload(call, INFERENCE_S, quick), patience_s)
    except asyncio.TimeoutError:
        raise Unanswered(Code.POLICY_FAILED, f"{name}: no answer in {deadline_s:g} s") from None
    except Failure as failure:
        kind = Unanswered if failure.code is Code.NODE_LOST else Failure
        raise kind(Code.POLICY_FAILED, f"{name}: {failure.message}") from failure
    except Exception as error:  # Another package's policy can raise anything.
        raise Failure(Code.POLICY_FAILED, f"{name}: {error!r:.300}") from error


@dataclass(frozen=True)
class _Chunk:
    """One reply of a policy, as arm joints (steps, joints)."""

    stamp: float
    """The time of the observation that it answers."""
    way: Array
    closes: bool
    """Whether the gripper closes at its end."""


class PolicyExecutor:
    """Queries a policy for chunks of actions, checks them, and moves the arm by them."""

    def __init__(self, observer: GraspObserver, policy: Policy) -> None:
        assert policy.card.actions
        self._observer, self._policy, self._body = observer, policy, observer.body
        self._declared, self._name = policy.card.actions, policy.card.name
        self._chunk: _Chunk | None = None
        self._closing = False
        # Only the site's obstacles are checked here. Objects are up to the policy and the monitor.
        around = Surroundings(tuple(self._body.solids()))
        self._space = self._body.arm.arm_planner(gripper_open=True, around=around)

    async def run(self) -> None:
        """Run the policy until the arm rests where it closes the gripper. Raises Failure."""
        try:
            work = race(self._query_policy(), self._move())
            await within(work, self._policy.card.timeout_s, self._name)
        except Failure as failure:
            if isinstance(failure, Mismatch):
                raise Failure(Code.POLICY_FAILED, f"{self._name}: {failure.message}") from failure
            if failure.code is Code.TIMEOUT:
                raise Failure(Code.POLICY_FAILED, failure.message) from failure
            raise

    async def _query_policy(self) -> None:
        """Ask for the next chunk while the last one runs. It never returns."""
        bus, policy, misses = self._body.bus, self._policy, 0
        with ExitStack() as exits:
            feeds = self._observer.feeds(exits)
            while not self._closing:
                await until_paused(False)
                moment = await self._observer.observe(feeds)
                start = self._commanded(moment.stamp)
                try:
                    reply = await call_policy(
                        bus, policy, partial(policy.infer, moment.observation)
                    )
                except Unanswered:
                    if (misses := misses + 1) == MAX_MISSES:
                        raise
                    continue
                misses = 0
                await self._adopt(moment, start, reply)
        await asyncio.Event().wait()

    async def _adopt(self, moment: EpisodeStep, start: Array, reply: object) -> None:
        actions = actions_of(self._declared, isinstance(reply, dict) and reply.get("actions"))
        if (closes := contracts.closing(self._declared, actions)).any():
            actions = actions[: closes.argmax() + 1]
        way = await self._way(actions.astype(float), start)
        whole = partial(self._space.free, np.vstack([start, way]))
        if not await self._body.bus.offload(whole, CHECK_S):
            raise Failure(Code.POLICY_FAILED, f"{self._name}: it would hit something")
        if not self._closing:
            self._chunk = _Chunk(moment.stamp, way, bool(closes.any()))
            self._observer.moments.append(replace(moment, action=actions[0]))

    async def _way(self, actions: Array, start: Array) -> Array:
        declared, robot, arm = self._declared, self._body.robot, self._body.arm
        if declared.of_tool:
            steps = contracts.tool_steps(declared, actions)
            sizes = np.abs(steps).reshape(-1, 2, 3).max(axis=2)
            self._refuse_leap(sizes / (robot.arm.max_tool_speed, TURN_RAD_S))
            poses = contracts.tool_poses(declared, steps, self._observer.kinematics.tool(start))
            if (way := await arm.joints_for(poses, start)) is None:
                raise Failure(Code.POLICY_FAILED, f"{self._name}: it leads out of the arm's reach")
        else:
            way = contracts.joint_way(declared, actions, start, robot.arm.joints, arm.lift)
        speeds = [robot.limits[name].velocity for name in robot.arm.joints]
        self._refuse_leap(np.abs(np.diff([start, *way], axis=0)) / speeds)
        return way

    def _refuse_leap(self, seconds: Array) -> None:
        if (times := seconds.max() * self._declared.rate_hz) > LEAP:
            leap = f"it asks for a leap, at {times:.3g} times the robot's top speed"
            raise Failure(Code.POLICY_FAILED, f"{self._name}: {leap}")

    def _commanded(self, stamp: float) -> Array:
        """Return the joints that were commanded at a time, or the measured ones if far from them.

        The arm sags a little from its command, which would add up over the chunks.
        """
        measured = self._body.world.joints(self._body.robot.arm.joints)
        running = self._body.arm.running
        if (
            running
            and np.abs(sample(running, self._body.bus.now())[0] - measured).max() < FOLLOWING_RAD
        ):
            joints, speeds = sample(running, running.stamp)
            before = min(stamp - running.stamp, 0)
            return sample(running, stamp)[0] if not before else joints + before * speeds
        return measured

    def _goal(self) -> Array | None:
        """Return the joints of the action that is due. The arm holds at a chunk's last one."""
        if paused() and not self._closing:
            self._chunk = None
        if not (chunk := self._chunk):
            return None
        due = math.ceil((self._body.bus.now() + TICK_S - chunk.stamp) * self._declared.rate_hz)
        self._closing |= chunk.closes and due >= len(chunk.way)
        return chunk.way[min(due, len(chunk.way)) - 1]

    async def _move(self) -> None:
        body = self._body
        while True:
            await until(lambda: self._goal() is not None, math.inf)
            goal, here = self._goal(), self._commanded(body.bus.now())
            if goal is not None and (
                motion := time_move(body.robot, body.robot.arm.joints, here, goal)
            ):
                pacer, changed = Pacer(motion, body.bus.now()), asyncio.Event()
                await race(body.arm.steer(pacer, changed), self._retarget(pacer, changed))
            elif self._closing:
                return
            else:
                await asyncio.sleep(TICK_S)

    async def _retarget(self, pacer: Pacer, changed: asyncio.Event) -> NoReturn:
        body = self._body
        while True:
            await asyncio.sleep(TICK_S)
            goal = self._goal()
            if goal is not None and np.abs(goal - pacer.motion.positions[-1]).max() > NEGLIGIBLE:
                progress = pacer.progress_at(body.arm.running, body.bus.now())
                pacer.motion = diverted(body.robot, pacer.motion, goal, progress)
                changed.set()
