"""A commissioning tool's access to a robot: its sensors, and the skills that move it."""

from contextlib import closing
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, next_on
from kcare_core.comms.client import Client
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array
from kcare_core.model.kinematics import Kinematics
from kcare_core.world.rgbd import CameraFeed, Frame
from kcare_core.world.sensors import SensorState
from vision_bridge.shapes.points import PointImage

SKILL_S = 120.0


class RobotIO:
    """A client that reads a robot's sensors and runs its skills.

    It listens until it is closed. Its methods raise Failure.
    """

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self.bus, self.robot, self.world = bus, setup.robot, SensorState(bus)
        self.kinematics, self.close = Kinematics(setup.robot), self.world.close

    async def require_cautious(self) -> None:
        """Check that the robot is in cautious mode and not stopped, and wait for its sensors."""
        state = await next_on(self.bus, ports.SAFETY_STATE)
        if state.mode != "cautious":
            fix = "start it with `--mode cautious` or `mode:=cautious`"
            raise Failure(Code.PRECONDITION, f"the robot is in {state.mode} mode; {fix}")
        if state.stopped:
            raise Failure(state.code, state.reason)
        await self.world.ready()

    async def skill(self, name: str, inputs: "str | ArrayLike" = "") -> None:
        """Run a skill to its end. Numeric `inputs` are joined with commas."""
        text = inputs if isinstance(inputs, str) else ",".join(f"{n:.4f}" for n in np.ravel(inputs))
        (await Client(self.bus).run(ports.RUN_SKILL, m.Step(name, text), SKILL_S)).check()

    async def frame(self, camera: str, count: int = 1) -> Frame:
        """Return the mean of `count` frames, which for a robot at rest has less noise than one."""
        config = dict(self.robot.cameras)[camera]
        with closing(CameraFeed(self.bus, self.robot, config, self.world)) as feed:
            frames = [await feed.next() for _ in range(count)]
        color = np.mean([each.color for each in frames], axis=0).astype(np.uint8)
        # A flying pixel can be detected in one frame, but no longer in a mean.
        depths = [
            PointImage(f.color, f.depth, f.info, np.eye(4), f.info.width).depth for f in frames
        ]
        return replace(frames[-1], color=color, depth=np.mean(depths, axis=0))

    def pose_of(self, camera: str, frame: Frame) -> Array:
        """Return the camera's (4, 4) pose in the base frame when `frame` was taken.

        It leaves `kinematics` at that frame's joint positions.
        """
        self.kinematics.move(self.robot.joints, frame.joints)
        return self.kinematics.frame(dict(self.robot.cameras)[camera].frame)


def in_camera(frame: Frame, stride: int = 1) -> Array:
    """Return each pixel's point in the camera frame, (rows, columns, 3), or NaN with no depth."""
    info, depth = frame.info, frame.depth[::stride, ::stride]
    pixels = stride * np.indices(depth.shape)
    return info.rays(pixels[1], pixels[0]) * depth[..., None]
