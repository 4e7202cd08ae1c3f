"""RGB-D frames: a camera's colour and depth images, paired with the robot's pose at their stamp."""

import asyncio
from collections import deque
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.signals import CameraInfo, Image
from kcare_core.config.robot import Camera, RobotConfig
from kcare_core.geometry import Array, Pose2D
from kcare_core.tasks import in_time
from kcare_core.world.sensors import SensorState

FRAME_TIMEOUT_S = 4.0
PAIRED_S = 0.035
"""A colour and a depth image this close in time are one frame."""


@dataclass(frozen=True)
class Frame:
    """An RGB-D image, and the robot as it stood at the image's stamp."""

    stamp: float
    color: Array
    depth: Array
    info: CameraInfo
    base: Pose2D
    joints: Array


class CameraFeed:
    """A source of one camera's RGB-D frames. It stays subscribed until it is closed."""

    def __init__(self, bus: Bus, robot: RobotConfig, camera: Camera, world: SensorState) -> None:
        self._robot, self._camera, self._world = robot, camera, world
        self._colors: deque[Image] = deque(maxlen=4)
        self._depths: deque[Image] = deque(maxlen=4)
        self._infos: deque[CameraInfo] = deque(maxlen=1)
        self._came, self._after, subscriptions = asyncio.Event(), bus.now(), ExitStack()
        self.close = subscriptions.close
        subscriptions.callback(bus.subscribe(ports.info_topic(camera), self._infos.append))
        for topic, images in (
            (ports.color_topic(camera), self._colors),
            (ports.depth_topic(camera), self._depths),
        ):
            subscriptions.callback(bus.subscribe(topic, partial(self._take, images)))

    async def next(self) -> Frame:
        """Wait for the newest frame taken since the last one, or since subscribing.

        Raises Failure if no frame comes in time, or if its depth and colour are not aligned.
        """
        camera = self._camera
        try:
            color, depth = await in_time(self._pair(), FRAME_TIMEOUT_S)
        except asyncio.TimeoutError:
            topics = f"{camera.color_topic}, {camera.depth_topic} and {camera.info_topic}"
            silence = f"no frame came on {topics} in {FRAME_TIMEOUT_S:g} s"
            raise Failure(Code.PERCEPTION_UNAVAILABLE, silence) from None
        info, self._after = self._infos[0], color.stamp + PAIRED_S / 10
        if not color.pixels.shape[:2] == depth.pixels.shape == (info.height, info.width):
            mismatch = f"{camera.depth_topic} is not aligned to {camera.color_topic}"
            raise Failure(Code.PERCEPTION_UNAVAILABLE, mismatch)
        base = await self._world.pose_at(depth.stamp)
        joints = await self._world.joints_at(self._robot.joints, depth.stamp)
        return Frame(depth.stamp, color.pixels, depth.pixels, info, base, joints)

    def _take(self, images: deque[Image], image: Image) -> None:
        images.append(image)
        self._came.set()

    async def _pair(self) -> tuple[Image, Image]:
        while True:
            self._came.clear()
            for color in reversed(self._colors if self._infos else ()):
                for depth in reversed(self._depths):
                    if color.stamp >= self._after and abs(color.stamp - depth.stamp) < PAIRED_S:
                        return color, depth
            await self._came.wait()
