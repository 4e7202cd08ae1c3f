"""The MuJoCo viewer on a running simulation. Dragging in it moves nothing in the robot's world."""

import os
import time
from typing import Any

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.comms.simulated import Snapshot
from kcare_sim.display.scene_copy import GROUPS, SceneCopy

CLOSING_S = 0.3
"""The window's thread needs this long to let go of OpenGL before the process ends."""


class Viewer:
    """A window that shows each snapshot as it comes. It opens at the first one."""

    def __init__(self, paced: bool) -> None:
        """Raise ConfigError if there is no screen. `paced` slows a virtual clock to real time."""
        import glfw

        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")) or not glfw.init():
            raise ConfigError("--view: there is no screen; --record FILE saves a video instead")
        self._paced, self._offset_s = paced, 0.0
        self._open: tuple[SceneCopy, Any] | None = None

    def show(self, snapshot: Snapshot) -> None:
        if self._open is None:
            self._open = self._launch(snapshot)
            self._offset_s = time.monotonic() - snapshot.stamp
        scene_copy, window = self._open
        if not window.is_running():
            return
        with window.lock():
            scene_copy.show(snapshot)
            window.cam.lookat = scene_copy.view.target
        window.sync()
        if self._paced:
            time.sleep(max(snapshot.stamp + self._offset_s - time.monotonic(), 0))

    def close(self) -> None:
        if self._open:
            self._open[1].close()
            time.sleep(CLOSING_S)

    def _launch(self, first: Snapshot) -> tuple[SceneCopy, Any]:
        from mujoco.viewer import launch_passive

        scene_copy = SceneCopy(first)
        window = launch_passive(
            scene_copy.model, scene_copy.data, show_left_ui=False, show_right_ui=False
        )
        with window.lock():
            scene_copy.view.aim(window.cam)
            window.opt.geomgroup[:] = np.isin(np.arange(len(window.opt.geomgroup)), GROUPS)
        return scene_copy, window
