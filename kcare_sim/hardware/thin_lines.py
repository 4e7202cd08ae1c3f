"""Drawing cords that are under a pixel wide, which a real camera shows faint but unbroken."""

import math

import cv2
import mujoco
import numpy as np

from kcare_core.config.robot import Camera
from kcare_core.geometry import Array

THIN_M, NEAREST_M, HIDDEN_M = 0.004, 0.1, 0.1
"""The greatest radius of a cord. It is hidden by what is HIDDEN_M nearer to the camera."""
SHIFT = 4
"""The bits of a pixel's coordinates that are its fraction."""


def draw_thin_lines(
    model: mujoco.MjModel, data: mujoco.MjData, camera: Camera, color: Array, depth: Array
) -> None:
    """Blend each thin capsule into the pixels of `color` that it partly covers."""
    capsules = model.geom_type == mujoco.mjtGeom.mjGEOM_CAPSULE
    eye, focal = data.body(camera.frame), camera.width / 2 / math.tan(camera.horizontal_fov / 2)
    centre = (np.array([camera.width, camera.height]) - 1) / 2
    for geom in np.flatnonzero(capsules & (model.geom_size[:, 0] <= THIN_M)):
        radius, half, _ = model.geom_size[geom]
        ends = data.geom_xpos[geom] + np.outer((-half, half), data.geom_xmat[geom, 2::3])
        ends = (ends - eye.xpos) @ eye.xmat.reshape(3, 3)
        if not NEAREST_M < (away := ends[:, 2].min()) < camera.max_depth:
            continue
        start, end = ((ends[:, :2] / ends[:, 2:] * focal + centre) * 2**SHIFT).astype(int).tolist()
        line = cv2.line(np.zeros(depth.shape, np.uint8), start, end, 255, 1, cv2.LINE_AA, SHIFT)
        shown = np.nonzero(line * (depth > away - HIDDEN_M))
        share = line[shown][:, None] / 255 * min(2 * radius * focal / away, 1)
        lit = 255 * model.geom_rgba[geom, :3] * model.vis.headlight.ambient
        color[shown] = (1 - share) * color[shown] + share * lit
