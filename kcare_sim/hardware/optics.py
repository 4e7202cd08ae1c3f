"""The lidar and the cameras, with noise."""

import asyncio
import copy
import math
from collections.abc import Callable

import mujoco
import numpy as np

from kcare_core.comms import ports
from kcare_core.comms import signals as s
from kcare_core.comms.bus import Bus
from kcare_core.config.robot import Camera, LidarConfig
from kcare_core.costs import cost_s
from kcare_core.geometry import Array
from kcare_sim.hardware.camera_noise import CameraNoise, noisy_depth
from kcare_sim.hardware.faults import Faults, FaultyPublisher
from kcare_sim.hardware.rendering import SEEN, Renderer
from kcare_sim.scene.build import Scene
from kcare_sim.scene.parts import SOLID, WALL
from kcare_sim.scene.ray_casting import RayCamera, cast

RANGE_NOISE_M = 0.008
CAMERA_POLL_S = 0.02


class Scanner:
    """A 2D lidar that casts rays in the scene, and publishes noisy scans."""

    def __init__(
        self, bus: Bus, scene: Scene, lidar: LidarConfig, rng: np.random.Generator, faults: Faults
    ) -> None:
        self._scene, self._lidar, self._rng = scene, lidar, rng
        self._scan = FaultyPublisher(bus.publisher(ports.SCAN), ports.SCAN.name, faults)
        angles = np.linspace(-math.pi, math.pi, lidar.rays, endpoint=False)
        self._beams = np.column_stack([np.cos(angles), np.sin(angles), np.zeros_like(angles)])

    def capture(self, stamp: float) -> None:
        lidar, scene = self._lidar, self._scene
        body = scene.data.body(lidar.frame)
        beams = self._beams @ body.xmat.reshape(3, 3).T
        ranges, *_ = cast(scene.model, scene.data, body.xpos, beams, (SOLID, WALL), lidar.max_range)
        ranges += self._rng.normal(0, RANGE_NOISE_M, len(ranges))
        ranges[ranges < lidar.min_range] = np.nan
        limits = (lidar.min_range, lidar.max_range)
        step = math.tau / lidar.rays
        self._scan.publish(s.Scan(stamp, lidar.frame, -math.pi, step, *limits, ranges))


class DepthCamera:
    """An RGB-D camera. It renders only while someone subscribes."""

    def __init__(
        self, bus: Bus, scene: Scene, camera: Camera, rng: np.random.Generator, faults: Faults
    ) -> None:
        self._bus, self._scene, self.camera = bus, scene, camera
        self._color = FaultyPublisher(
            bus.publisher(ports.color_topic(camera)), camera.color_topic, faults
        )
        self._depth = bus.publisher(ports.depth_topic(camera))
        self._info = bus.publisher(ports.info_topic(camera))
        self._renderer = Renderer(scene, camera)
        self._noise = CameraNoise(scene, camera, rng, faults)
        self._still = copy.copy(scene.data)

    async def publish_images(self, advance: Callable[[], float]) -> None:
        """Publish frames at the camera's rate, until cancelled.

        `advance` brings the scene up to date, and returns its stamp.
        """
        while True:
            if not (self._color.wanted or self._depth.wanted):
                await asyncio.sleep(CAMERA_POLL_S)
                continue
            stamp = advance()
            await self._capture(stamp)
            await asyncio.sleep(stamp + 1 / self.camera.rate_hz - self._bus.now())

    async def _capture(self, stamp: float) -> None:
        """Publish a frame of the scene as it is now."""
        camera = self.camera
        mujoco.mj_copyData(self._still, self._scene.model, self._scene.data)
        charge_s = cost_s("render_megapixel", camera.width * camera.height / 1e6)
        color, depth = await self._bus.offload(self._render, charge_s)
        focal = camera.width / 2 / math.tan(camera.horizontal_fov / 2)
        centre = (camera.width - 1) / 2, (camera.height - 1) / 2
        pinhole = (camera.width, camera.height, focal, focal, *centre)
        self._info.publish(s.CameraInfo(stamp, camera.frame, *pinhole))
        self._color.publish(s.Image(stamp, camera.frame, color))
        self._depth.publish(s.Image(stamp, camera.frame, depth))

    def _render(self) -> tuple[Array, Array]:
        color, depth = self._renderer.render(self._still)
        return self._noise.color(color), self._noise.depth(depth, color, self._still)


class CoarseCamera:
    """A camera that publishes the small depth image that the safety monitor reads."""

    def __init__(
        self, bus: Bus, scene: Scene, camera: Camera, rng: np.random.Generator, faults: Faults
    ) -> None:
        self._scene, self.camera, self._rng = scene, camera, rng
        topic, size = ports.coarse_depth_topic(camera), camera.coarse_depth
        self._depth = FaultyPublisher(bus.publisher(topic), topic.name, faults)
        self._lens = RayCamera(scene.model, size.width, size.height, camera.horizontal_fov, SEEN)

    def capture(self, stamp: float) -> None:
        if self._depth.wanted:
            data, camera = self._scene.data, self.camera
            body = data.body(camera.frame)
            depth = self._lens.depth(data, body.xpos, body.xmat.reshape(3, 3), 2 * camera.max_depth)
            self._depth.publish(s.Image(stamp, camera.frame, noisy_depth(depth, camera, self._rng)))
