"""Colour and depth for the robot's cameras: by OpenGL, or by ray casting where there is none."""

import contextlib
import logging
import math
import os
from functools import cached_property

import mujoco
import numpy as np

from kcare_core.config.robot import Camera
from kcare_core.geometry import Array
from kcare_core.model.urdf import VISUAL
from kcare_sim.hardware.thin_lines import draw_thin_lines
from kcare_sim.scene.build import Scene
from kcare_sim.scene.parts import CEILING, SOLID, WALL
from kcare_sim.scene.ray_casting import RayCamera

logger = logging.getLogger(__name__)

SEEN = (SOLID, VISUAL, WALL, CEILING)
NEAR_M, FAR_M = 0.02, 30.0
MAX_GEOMS = 5000


class Renderer:
    """Renders the images of one camera. It must always be used from the same thread."""

    def __init__(self, scene: Scene, camera: Camera) -> None:
        self._scene, self._camera = scene, camera

    def render(self, data: mujoco.MjData) -> tuple[Array, Array]:
        """Return colour as (height, width, 3) uint8, and depth along the optical axis."""
        body = data.body(self._camera.frame)
        position, rotation = body.xpos, body.xmat.reshape(3, 3)
        if self._gl:
            color, depth = self._gl.render(data, position, rotation)
        else:
            color, depth = self._rays.render(
                data, position, rotation, FAR_M, self._scene.prints, self._scene.skins
            )
            color = (np.clip(color, 0, 1) * 255).astype(np.uint8)
        draw_thin_lines(self._scene.model, data, self._camera, color, depth)
        return color, depth

    @cached_property
    def _rays(self) -> RayCamera:
        camera = self._camera
        return RayCamera(
            self._scene.model, camera.width, camera.height, camera.horizontal_fov, SEEN
        )

    @cached_property
    def _gl(self) -> "_GlCamera | None":
        """The OpenGL camera, or None if rays are to be used.

        Rays draw plain shapes just as well, and they alone draw the calibration board.
        """
        if self._scene.model.ntex and not self._scene.prints:
            try:
                return _GlCamera(self._scene.model, self._camera)
            except Exception as error:  # PyOpenGL, EGL and MuJoCo each have their own errors.
                logger.warning("there is no OpenGL, so the cameras cast rays: %s", error)
        return None


class _GlCamera:
    def __init__(self, model: mujoco.MjModel, camera: Camera) -> None:
        os.environ.setdefault("LP_NUM_THREADS", "0")  # Mesa's threads would fight for the cores.
        from mujoco import egl

        self._model, self._area = model, mujoco.MjrRect(0, 0, camera.width, camera.height)
        self._gl = egl.GLContext(camera.width, camera.height)
        self._gl.make_current()
        visual = model.vis
        visual.global_.offwidth, visual.global_.offheight = camera.width, camera.height
        visual.quality.offsamples = visual.quality.shadowsize = 0
        self._context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
        self._context.readDepthMap = mujoco.mjtDepthMap.mjDEPTH_ZEROFAR
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        self._scene, self._options = mujoco.MjvScene(model, MAX_GEOMS), mujoco.MjvOption()
        for flag in (mujoco.mjtRndFlag.mjRND_SHADOW, mujoco.mjtRndFlag.mjRND_REFLECTION):
            self._scene.flags[flag] = False
        self._options.geomgroup[:] = np.isin(np.arange(mujoco.mjNGROUP), SEEN)
        self._options.sitegroup[:] = 0
        self._half_height = (
            NEAR_M * math.tan(camera.horizontal_fov / 2) * camera.height / camera.width
        )

    def __del__(self) -> None:
        """Free the textures with this context current, or MuJoCo would free another context's."""
        with contextlib.suppress(Exception):
            self._gl.make_current()
            self._context.free()
            self._gl.free()

    def render(self, data: mujoco.MjData, position: Array, rotation: Array) -> tuple[Array, Array]:
        area, scene, everything = self._area, self._scene, mujoco.mjtCatBit.mjCAT_ALL
        self._gl.make_current()
        view = mujoco.MjvCamera()
        mujoco.mjv_updateScene(self._model, data, self._options, None, view, everything, scene)
        for eye in scene.camera:
            eye.pos, eye.forward, eye.up = position, rotation[:, 2], -rotation[:, 1]
            eye.frustum_near, eye.frustum_far, eye.frustum_center = NEAR_M, FAR_M, 0
            eye.frustum_bottom, eye.frustum_top = -self._half_height, self._half_height
        scene.lights[0].dir = rotation[:, 2]
        mujoco.mjr_render(area, scene, self._context)
        color = np.empty((area.height, area.width, 3), np.uint8)
        depth = np.empty((area.height, area.width), np.float32)
        mujoco.mjr_readPixels(color, depth, area, self._context)
        return color[::-1], NEAR_M * FAR_M / (NEAR_M + depth[::-1] * (FAR_M - NEAR_M))
