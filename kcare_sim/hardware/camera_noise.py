"""The noise that a real RGB-D camera adds to a perfect image."""

import cv2
import mujoco
import numpy as np

from kcare_core.config.robot import Camera
from kcare_core.geometry import Array
from kcare_sim.hardware.faults import Faults
from kcare_sim.scene.build import Scene
from kcare_sim.scene.parts import body_name

COLOR_NOISE = 0.012
DEPTH_NOISE_M = (0.0005, 0.0015)
"""The depth's standard deviation: a constant, and a factor on the square of the depth."""
DEPTH_HOLES = 0.005
DEPTH_WIDTH = 640
"""Depth is measured at most this wide, and enlarged to match a wider colour image."""
DARK, DARK_HOLES = (0.05, 0.16), 0.55
"""Between the brightnesses DARK, the share of the depth that is lost falls from DARK_HOLES to 0."""
SHINY_HOLES, PATCH_PIXELS = 0.3, 3
EDGE_M, FLYING = 0.02, 0.3
"""At a step in depth of over EDGE_M, the share FLYING of the pixels lies between its two sides."""
MID_GREY, EXPOSURES = 0.55, (0.8, 1.25)
"""The automatic exposure aims for this mean brightness, within these gains."""
ADAPTING, FLICKER = 0.4, 0.02


class CameraNoise:
    """Adds noise to the colour and depth images of one camera."""

    def __init__(
        self, scene: Scene, camera: Camera, rng: np.random.Generator, faults: Faults
    ) -> None:
        self._camera, self._rng, self._faults, self._gain = camera, rng, faults, 1.0
        self._shiny = [
            (scene.model.body(body_name(name)).id, placed.size / 2)
            for name, placed in scene.things.items()
            if placed.thing.shiny
        ]

    def color(self, clean: Array) -> Array:
        """Return a colour image with grain, and with an exposure that follows the scene."""
        faults, rng = self._faults, self._rng
        wanted = np.clip(255 * MID_GREY / max(clean[::8, ::8].mean(), 1), *EXPOSURES)
        self._gain += ADAPTING * (wanted - self._gain)
        gain = faults.light * self._gain * rng.normal(1, FLICKER)
        spread = 12**0.5 * (COLOR_NOISE + faults.grain)  # Of bytes, which are even from 0 to 255.
        grain = np.frombuffer(rng.bytes(clean.size), np.uint8).reshape(clean.shape)
        return cv2.addWeighted(clean, gain, grain, spread, -127.5 * spread)

    def depth(self, clean: Array, color: Array, data: mujoco.MjData) -> Array:
        """Return a noisy depth image, with flying pixels at edges and holes where dark or shiny."""
        rng, stride = self._rng, -(-clean.shape[1] // DEPTH_WIDTH)
        depth = cv2.resize(
            clean, None, fx=1 / stride, fy=1 / stride, interpolation=cv2.INTER_NEAREST
        )
        depth = np.minimum(depth, 2 * self._camera.max_depth)
        brightness = cv2.cvtColor(color[::stride, ::stride], cv2.COLOR_RGB2HSV)[..., 2]
        lost = np.interp(np.arange(256) / 255, DARK, (DARK_HOLES, 0)).astype(np.float32)[brightness]
        self._lose_on_shiny(lost, depth, data)
        patches = rng.random(np.add(depth.shape, PATCH_PIXELS) // PATCH_PIXELS, np.float32)
        holes = cv2.resize(patches, depth.shape[::-1], interpolation=cv2.INTER_NEAREST) < lost

        cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
        near, far = cv2.erode(depth, cross), cv2.dilate(depth, cross)
        edges = np.flatnonzero(far - near > EDGE_M * np.maximum(2 * near, 1))
        flying = edges[rng.random(len(edges)) < FLYING]
        depth.flat[flying] = rng.uniform(near.flat[flying], far.flat[flying])
        depth[holes] = np.nan
        measured = noisy_depth(depth, self._camera, rng)
        return cv2.resize(measured, clean.shape[::-1], interpolation=cv2.INTER_NEAREST)

    def _lose_on_shiny(self, lost: Array, depth: Array, data: mujoco.MjData) -> None:
        eye, (height, width) = data.body(self._camera.frame), depth.shape
        focal, axes = width / 2 / np.tan(self._camera.horizontal_fov / 2), eye.xmat.reshape(3, 3)
        for body, half in self._shiny:
            centre = (data.xpos[body] - eye.xpos) @ axes
            rows, columns = np.nonzero(np.abs(depth - centre[2]) < np.linalg.norm(half))
            rays = np.column_stack(
                [columns - width / 2, rows - height / 2, np.full(len(rows), focal)]
            )
            points = rays * (depth[rows, columns] / focal)[:, None] - centre
            local = points @ (axes.T @ data.xmat[body].reshape(3, 3))
            on = (np.abs(local) < half + 0.001).all(axis=1) & (local[:, 2] > 0.002 - half[2])
            lost[rows[on], columns[on]] += SHINY_HOLES


def noisy_depth(depth: Array, camera: Camera, rng: np.random.Generator) -> Array:
    """Return depth with the camera's range, its noise and a few random holes.

    `depth` is changed.
    """
    unread = (depth < camera.min_depth) | (depth > camera.max_depth)
    depth[unread | (rng.random(depth.shape, np.float32) < DEPTH_HOLES)] = np.nan
    spread = DEPTH_NOISE_M[0] + DEPTH_NOISE_M[1] * depth**2
    return depth + spread * rng.standard_normal(depth.shape, np.float32)
