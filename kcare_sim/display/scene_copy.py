"""A copy of the scene that is only drawn, and a camera that follows the robot in it."""

import math
from dataclasses import dataclass

import mujoco
import numpy as np

from kcare_core.comms.simulated import Snapshot
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Array, wrap
from kcare_core.model.urdf import VISUAL
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.scene.build import build_scene
from kcare_sim.scene.parts import SOLID, WALL

GROUPS = (SOLID, VISUAL, WALL)
CUT_WALL_M = 0.25
"""Walls are drawn this high, to see into the rooms."""
ELEVATION_RAD, BESIDE_RAD = math.radians(27), math.radians(105)
NEAR_M, FAR_M = 2.6, 3.6
"""How far away the camera is while the robot stands, and while it drives."""
FOLLOW_S, TURN_S = 1.2, 3.0
LOOK_HEIGHT_M = 0.85


@dataclass
class Viewpoint:
    """A camera that looks at `target` from `distance`, along `azimuth` and a little down."""

    target: Array
    distance: float
    azimuth: float

    def optical_frame(self) -> tuple[Array, Array]:
        """Its position, and its axes as columns: x right, y down, z forward."""
        c, s = math.cos(self.azimuth), math.sin(self.azimuth)
        forward = np.array([c, s, -math.tan(ELEVATION_RAD)]) * math.cos(ELEVATION_RAD)
        right = np.array([s, -c, 0.0])
        axes = np.column_stack([right, np.cross(forward, right), forward])
        return self.target - self.distance * forward, axes

    def aim(self, camera: mujoco.MjvCamera) -> None:
        camera.lookat, camera.distance = self.target, self.distance
        camera.azimuth, camera.elevation = math.degrees(self.azimuth), -math.degrees(ELEVATION_RAD)


class SceneCopy:
    """The scene rebuilt from a Snapshot for drawing, with its walls cut low."""

    def __init__(self, first: Snapshot) -> None:
        files = {"site": first.site, "robot": first.robot, "sim_truth": first.world}
        self._scene = build_scene(Setup(Settings.model_validate(files | {"seed": first.seed})))
        self._robot, self.skins = self._scene.setup.robot, self._scene.skins
        self.model, self.data = model, _ = self._scene.model, self._scene.data
        model.opt.enableflags = 0  # Sleeping bodies would not follow their positions.
        walls = model.geom_group == WALL
        model.geom_size[walls, 2] = CUT_WALL_M / 2
        model.body_pos[model.geom_bodyid[walls], 2] = CUT_WALL_M / 2
        self._stamp, self._base = -math.inf, np.zeros(2)
        self.view = Viewpoint(np.zeros(3), FAR_M, 0.0)
        self.show(first)

    def show(self, snapshot: Snapshot) -> None:
        """Pose the scene, and move the view after the robot."""
        model, data, view = self.model, self.data, self.view
        data.qpos, placed = np.split(snapshot.positions, [model.nq])
        data.mocap_pos = placed.reshape(-1, 3)
        mujoco.mj_fwdPosition(model, data)
        base, tool = true_pose(self._scene, self._robot), data.body(self._robot.arm.tool_frame).xpos
        elapsed_s, self._stamp = max(snapshot.stamp - self._stamp, 1e-3), snapshot.stamp
        driving = math.dist(base[:2], self._base) / elapsed_s > 0.05 or math.isinf(elapsed_s)
        self._base = np.array(base[:2])
        follow, turn = (1 - math.exp(-elapsed_s / lag_s) for lag_s in (FOLLOW_S, TURN_S))
        middle = np.append(0.35 * self._base + 0.65 * tool[:2], LOOK_HEIGHT_M)
        view.target = view.target + follow * (middle - view.target)
        view.distance += turn * ((FAR_M if driving else NEAR_M) - view.distance)
        sides = (wrap(base.yaw + sign * BESIDE_RAD - view.azimuth) for sign in (1, -1))
        view.azimuth += turn * min(sides, key=abs)
