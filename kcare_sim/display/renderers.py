"""Two ways to draw a SceneCopy: with OpenGL, and by ray casting where there is none."""

import math
from typing import Protocol

import mujoco
import numpy as np

from kcare_core.geometry import Array
from kcare_sim.display.scene_copy import GROUPS, SceneCopy
from kcare_sim.scene.ray_casting import BACKGROUND, RayCamera

MAX_GEOMS = 5000
SHADOW_PIXELS = 2048
SHADOW_REACH_M = 3.0


class SceneRenderer(Protocol):
    """Something that draws a SceneCopy from its viewpoint."""

    def paint(self) -> Array:
        """Return an image of the scene as it is now, (height, width, 3) uint8 RGB."""


class RaySceneRenderer:
    """Draws the scene by ray casting, which needs no OpenGL."""

    def __init__(self, scene_copy: SceneCopy, width: int, height: int) -> None:
        half_height = math.tan(math.radians(scene_copy.model.vis.global_.fovy) / 2)
        fov = 2 * math.atan(half_height * width / height)
        self._scene_copy, self._lens = (
            scene_copy,
            RayCamera(scene_copy.model, width, height, fov, GROUPS),
        )

    def paint(self) -> Array:
        color, _ = self._lens.render(
            self._scene_copy.data,
            *self._scene_copy.view.optical_frame(),
            skins=self._scene_copy.skins,
        )
        return (np.clip(color, 0, 1) * 255).astype(np.uint8)


class GlSceneRenderer:
    """Draws the scene with offscreen OpenGL."""

    def __init__(self, scene_copy: SceneCopy, width: int, height: int, shadows: bool) -> None:
        """Open an EGL context.

        Raises the library's own error if this machine has none that works.
        """
        from mujoco import egl

        self._scene_copy, model = scene_copy, scene_copy.model
        self._gl = egl.GLContext(width, height)
        self._gl.make_current()
        model.vis.global_.offwidth, model.vis.global_.offheight = width, height
        model.vis.quality.shadowsize = SHADOW_PIXELS
        model.vis.map.shadowclip = SHADOW_REACH_M / model.stat.extent
        self._context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_100)
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        self._scene, self._options = mujoco.MjvScene(model, MAX_GEOMS), mujoco.MjvOption()
        self._scene.flags[mujoco.mjtRndFlag.mjRND_SHADOW] = shadows
        self._options.geomgroup[:] = np.isin(np.arange(mujoco.mjNGROUP), GROUPS)
        self._camera, self._area = mujoco.MjvCamera(), mujoco.MjrRect(0, 0, width, height)

    def paint(self) -> Array:
        scene_copy, area, scene = self._scene_copy, self._area, self._scene
        self._gl.make_current()  # The robot's cameras may have drawn on this thread since.
        scene_copy.view.aim(self._camera)
        everything = mujoco.mjtCatBit.mjCAT_ALL
        mujoco.mjv_updateScene(
            scene_copy.model, scene_copy.data, self._options, None, self._camera, everything, scene
        )
        for light in scene.lights[: scene.nlight]:
            if light.castshadow:  # Its shadows cover only the floor around it.
                light.pos = scene_copy.view.target - 2 * SHADOW_REACH_M * light.dir
        mujoco.mjr_render(area, scene, self._context)
        pixels = np.empty((area.height, area.width, 3), np.uint8)
        mujoco.mjr_readPixels(pixels, None, area, self._context)
        pixels[~pixels.any(axis=2)] = np.multiply(BACKGROUND, 255)
        return np.flipud(pixels)


def best_renderer(scene_copy: SceneCopy, width: int, height: int, shadows: bool) -> SceneRenderer:
    """Return an OpenGL renderer if one can be made, and else one that casts rays."""
    try:
        return GlSceneRenderer(scene_copy, width, height, shadows)
    except Exception:  # PyOpenGL, EGL and MuJoCo each have their own way to say "no OpenGL".
        return RaySceneRenderer(scene_copy, width, height)
