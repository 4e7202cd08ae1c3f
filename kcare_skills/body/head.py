"""Control of the pan-tilt head, which points the head camera."""

import asyncio
import math

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.bus import Bus
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array, apply
from kcare_core.model.aiming import aim_head, floor_views
from kcare_core.model.kinematics import Kinematics
from kcare_core.motion.pacing import Pacer
from kcare_core.motion.trajectory import end_stamp
from kcare_core.world.sensors import SensorState
from kcare_skills.motion.streamer import Streamer
from kcare_skills.motion.timing import time_move

SIGHT_POINTS, FRAME_S = 20, 0.1


class Head:
    """Turns the head, and tells what its camera can see."""

    def __init__(
        self, bus: Bus, robot: RobotConfig, world: SensorState, streamer: Streamer
    ) -> None:
        self._bus, self._robot, self._world, self._streamer = bus, robot, world, streamer
        self._kinematics, self._names = Kinematics(robot), robot.group("head")
        turns = self._kinematics.jacobian(robot.cameras.head.frame, self._names)[3:]
        self.signs = np.sign([turns[2, 0], turns[1, 1]])
        """The signs of the pan and tilt joints for a turn to the left and a turn down."""
        views = floor_views(self._kinematics)
        self.floor_views = [views["left"], views["right"]]
        self.floor_unseen = False
        """Whether the robot has been idle, however briefly, since it last looked at the floor."""

    async def look_at(self, point: Array) -> None:
        """Turn as far as the head can towards a point in the map."""
        await self.turn_to(self.angles_for(point))

    async def look_at_floor(self) -> None:
        """Look at the floor on both sides. If the arm is in the way, leave that to the monitor."""
        pan = self._world.joints(self._names)[0]
        try:
            for view in sorted(self.floor_views, key=lambda view: abs(view[0] - pan)):
                await self.turn_to(view)
            await asyncio.sleep(FRAME_S)
        except Failure as failure:
            if failure.code not in (Code.UNSAFE, Code.BLOCKED, Code.REFUSED):
                raise
        self.floor_unseen = False

    def angles_for(self, point: Array) -> Array:
        """Return the pan and tilt that aim the camera at a point in the map."""
        return aim_head(self._kinematics, apply(self._world.pose().inverse().matrix(), point))

    async def turn_to(self, goal: Array) -> None:
        """Turn the head to a pan and a tilt, in radians."""

        async def turn() -> Pacer | None:
            await self._streamer.until_ended(self._names)
            last, readings = self._streamer.running.get(self._names), self._world.joint_states
            if last and not readings.has(end_stamp(last)):  # Readings lag on a busy machine.
                await readings.fresh()
            motion = time_move(self._robot, self._names, self._world.joints(self._names), goal)
            return Pacer(motion, self._bus.now()) if motion else None

        await self._streamer.steer("head", turn, asyncio.Event())

    def obstructed(self, point: Array, radius: float, arm: Array | None = None) -> bool:
        """Return whether the arm, now or at joints `arm`, hides part of a ball in the map."""
        self._kinematics.move(self._robot.joints, self._world.joints(self._robot.joints))
        if arm is not None:
            self._kinematics.move(self._robot.arm.joints, arm)
        eye = self._kinematics.frame(self._robot.cameras.head.frame)[:3, 3]
        sight = np.linspace(eye, apply(self._world.pose().inverse().matrix(), point), SIGHT_POINTS)
        beyond_head = np.linalg.norm(sight - eye, axis=1) > self._robot.cameras.head.min_depth
        return bool(self._kinematics.covers(sight[beyond_head], radius).any())

    def swing(self, point: Array) -> float:
        """Return the angle between the camera's axis and the direction to a point in the map."""
        self._kinematics.move(self._names, self._world.joints(self._names))
        camera = self._kinematics.frame(self._robot.cameras.head.frame)
        x, y, z = apply(np.linalg.inv(self._world.pose().matrix() @ camera), point)
        return math.atan2(math.hypot(x, y), z)
