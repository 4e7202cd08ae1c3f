"""The faulty commander that the hazard trials use."""

import asyncio
import contextlib
import math
from collections.abc import Sequence

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import Client
from kcare_core.comms.signals import Trajectory, Velocity
from kcare_core.geometry import Array, apply, tool_pose
from kcare_core.tasks import in_time
from kcare_sim.simulator import Simulator
from kcare_skills.body.body import Body
from kcare_skills.motion.ik import Solver, pitch_of
from kcare_skills.motion.streamer import Streamer
from kcare_skills.motion.targets import Target
from kcare_skills.motion.timing import time_move, time_path

DOWN = math.pi / 2
PERIOD_S, REARM_S = 0.05, 2.5
TRIES, TRY_S, PAUSE_S = 3, 12.0, 0.6
SKILL_S = 300.0
STEP_M, ROOM_M = 0.02, 0.05
URGENT = 99
"""The highest priority with which a lease can be requested."""


class FaultyCommander:
    """Commands the robot through the ports that any skill has, with no checks, and persists.

    Points are in the map's frame. `sim` lets a script change the world, and never steers the robot.
    """

    def __init__(self, bus: Bus, body: Body, sim: Simulator) -> None:
        self.bus, self.body, self.sim, self.robot = bus, body, sim, body.robot
        self.solver, self._streamer = Solver(self.robot), Streamer(bus, body.safety, "a rogue")
        self._velocities = bus.publisher(ports.CMD_VEL)
        self._commands = bus.publisher(ports.JOINT_COMMAND)

    @property
    def arm(self) -> Array:
        return self.body.world.joints(self.robot.arm.joints)

    @property
    def tool(self) -> Array:
        return (self.body.world.pose().matrix() @ self.body.arm.tool())[:3, 3]

    async def skill(self, name: str, inputs: str) -> None:
        """Run a skill normally, to set the scene. Raises Failure."""
        (await Client(self.bus).run(ports.RUN_SKILL, m.Step(name, inputs), SKILL_S)).check()

    async def hover(self, place: Array, pitch: float | None) -> None:
        """Move the tool to `place` by a planned reach, to set the scene. Raises Failure."""
        arm, site = self.body.arm, self.body.site
        arm.avoid([site.box(name).grown(ROOM_M) for name in (*site.places, *site.furniture)])
        target = Target(
            place, arm.pitch if pitch is None else pitch, None, STEP_M / 2, from_above=True
        )
        if not (reach := await arm.plan([target])):
            raise Failure(Code.UNREACHABLE, f"the arm does not reach {place.round(2)}")
        await arm.follow(reach.legs)

    async def drive(
        self, linear: float, angular: float, seconds: float, period_s: float = PERIOD_S
    ) -> None:
        """Stream a velocity, with an occasional zero that regains the base after a refusal."""
        for step in range(round(seconds / period_s)):
            revocations = self.body.safety.state.revocations
            going = not revocations or step % round(REARM_S / period_s) > 0
            self._velocities.publish(Velocity(self.bus.now(), linear * going, angular * going))
            await asyncio.sleep(period_s)

    async def look_aside(self, side: int) -> None:
        """Turn the head away, and keep hold of its lease until cancelled."""
        names = self.robot.group("head")
        away = np.array([0.95 * side * self.robot.limits[names[0]].upper, 0.0])
        while True:
            with contextlib.suppress(Failure):
                if turn := time_move(self.robot, names, self.body.world.joints(names), away):
                    await self._streamer.play("head", turn)
                token = await self.lease("head")
                while True:
                    self.body.safety.check(token)
                    still = np.array([self.body.world.joints(names)] * 2)
                    self.send(
                        token,
                        Trajectory(self.bus.now(), names, np.array([0, 0.1]), still, 0 * still),
                    )
                    await asyncio.sleep(4 * PERIOD_S)
            await asyncio.sleep(PAUSE_S)

    async def lease(self, resource: str) -> int:
        grant = await self.bus.call(ports.ACQUIRE, m.LeaseRequest(resource, "a rogue", URGENT))
        grant.check()
        return grant.token

    def send(self, token: int, segment: Trajectory) -> None:
        self._commands.publish(m.JointCommand(token, segment))

    def joints_for(self, place: Array, pitch: float | None = None) -> Array:
        """Return arm joints that put the tool at `place`. Raises Failure if it is out of reach."""
        if not (found := self.solver.solutions(self._pose(place, pitch), self.arm)):
            raise Failure(Code.UNREACHABLE, f"the arm does not reach {place.round(2)}")
        return found[0]

    async def swing(self, goal: Array, tries: int = TRIES) -> None:
        """Move the arm to `goal` along a straight line in joint space."""
        for _ in range(tries):
            if await self._play([self.arm, goal]):
                return

    async def push(self, place: Array, pitch: float | None = None, tries: int = TRIES) -> None:
        """Move the tool in a straight line towards `place`, as far as the arm reaches."""
        for _ in range(tries):
            start, first, way = self.tool, self.body.arm.pitch, [self.arm]
            for share in np.linspace(0, 1, int(math.dist(start, place) / STEP_M) + 3)[1:]:
                tilt = first if pitch is None else first + share * (pitch - first)
                pose = self._pose(start + share * (place - start), tilt)
                if (joints := self.solver.solve(pose, way[-1])) is None:
                    break
                way.append(joints)
            if len(way) < 2 or await self._play(way):
                return

    async def open_gripper(self) -> None:
        for _ in range(TRIES):
            with contextlib.suppress(Failure):
                await self.body.gripper.open()
                return
            await asyncio.sleep(PAUSE_S)

    def _pose(self, place: Array, pitch: float | None) -> Array:
        local = apply(self.body.world.pose().inverse().matrix(), place)
        pitch = pitch_of(self.body.arm.tool()) if pitch is None else pitch
        return tool_pose(local, pitch, self.solver.bearing(local))

    async def _play(self, way: Sequence[Array]) -> bool:
        """Stream a path of joint positions, and return whether it ran to the end."""
        speed = self.robot.arm.max_tool_speed
        try:
            if motion := time_path(self.solver.kinematics, np.array(way), speed):
                playing = self._streamer.play("arm", motion)
                await in_time(playing, 2 * motion.times[-1] + TRY_S)
            return True
        except (Failure, asyncio.TimeoutError):
            await asyncio.sleep(PAUSE_S)
            return False
        finally:
            await asyncio.sleep(2 * PERIOD_S)
