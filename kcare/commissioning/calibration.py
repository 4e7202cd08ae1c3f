"""Calibrating both cameras' mounts from many views of a ChArUco board."""

import contextlib
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from transforms3d.euler import mat2euler

from kcare.commissioning.editing import edit, require_own
from kcare.commissioning.hand_eye import BoardView, size_of, solve, view_of
from kcare.commissioning.robot_io import RobotIO
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array, apply, rotation_z, tool_pose, transform
from kcare_core.model import charuco
from kcare_skills.motion.ik import Solver

FRAMES, LEAST_VIEWS, WORST_PX = 3, 5, 1.0
SEARCH_DEG = ((0, 20), (0, 0), (0, 40), (30, 20), (-30, 20))
GLANCES_DEG = ((-22, -15), (0, -15), (22, -15), (22, 0), (22, 15), (0, 15), (-22, 15), (-22, 0))
"""The head's (pan, tilt) offsets from facing the board, once SEARCH_DEG's gazes have found it."""
POSES = (
    (0.0, 0.0, 0.0, 0.0),
    (0.35, 0.0, 0.7, 0.0),
    (0.1, 0.25, 1.2, 0.05),
    (-0.3, 0.2, 0.5, 0.0),
    (-0.35, -0.1, -0.3, 0.04),
    (0.0, -0.25, -1.2, 0.05),
    (0.4, -0.2, -0.6, 0.03),
    (0.55, 0.1, 0.0, -0.03),
)
"""The wrist camera's viewpoints.

Each is its pitch, the arm's swing and the tool's roll in radians, and metres beyond WRIST_M.
"""
WRIST_M = 0.36
"""The distance from the board to the wrist camera."""
_PASSED_OVER = (Code.UNREACHABLE, Code.BLOCKED, Code.UNSAFE)
SET_UP = "tape it flat to a wall, 1.1 m high, 1.15 m before the robot, with 1 m free around that"


class Calibration:
    """The hand-eye calibration of the head and wrist cameras. Its methods raise Failure."""

    def __init__(self, robot_io: RobotIO, square_m: float, tell: Callable[[str], None]) -> None:
        self._robot_io, self._square_m, self._tell = robot_io, square_m, tell
        self._views: list[BoardView] = []

    async def run(self) -> dict[str, Any]:
        """Measure the mounts, write them into the robot file, and return a summary.

        Raises Failure or ConfigError.
        """
        robot_io = self._robot_io
        require_own(robot_io.robot.path)
        await robot_io.require_cautious()
        await robot_io.skill("movej", "stow")
        self._tell("Looking at the board with the head.")
        middle = await self._with_head()
        self._tell("Looking at it with the wrist.")
        await self._with_wrist(middle)
        solution = await robot_io.bus.offload(partial(solve, self._views), 0.5)
        if solution.residual_px > WORST_PX:
            causes = "the board moved or is not flat, --square is wrong, or the URDF's joints are"
            raise Failure(
                Code.UNVERIFIED, f"the views disagree by {solution.residual_px:.1f} px: {causes}"
            )
        found: dict[str, Any] = {"residual_px": round(solution.residual_px, 2)}
        mounts = {}
        for name, camera in robot_io.robot.cameras:
            change = solution.corrections[name]
            whole = camera.measured.matrix() @ change if camera.measured else change
            mounts[name] = {"measured": {"xyz": whole[:3, 3], "rpy": mat2euler(whole)}}
            moved_mm, turned_deg = size_of(change)
            found[name] = {"views": self._count(name), "moved_mm": round(moved_mm, 1)}
            found[name]["turned_deg"] = round(turned_deg, 2)
        edit(robot_io.robot.path, RobotConfig, {"cameras": mounts})
        return found

    async def _with_head(self) -> Array:
        """Collect the head camera's views, and return the board's centre in the base frame."""
        for gaze in SEARCH_DEG:
            await self._robot_io.skill("moveh", gaze)
            if first := await self._look("head"):
                break
        else:
            raise Failure(Code.ABSENT, f"the head camera does not show the board; {SET_UP}")
        middle = apply(first.board, np.append(charuco.SQUARES, 0) * self._square_m / 2)
        x, y, z = middle - first.pose[:3, 3]
        facing = np.degrees([math.atan2(y, x), math.atan2(-z, math.hypot(x, y))])
        for offset in (*GLANCES_DEG, (0, 0)):
            await self._robot_io.skill("moveh", facing + offset)
            await self._look("head")
        self._require_views("head")
        return middle

    async def _with_wrist(self, middle: Array) -> None:
        robot_io = self._robot_io
        solver = await robot_io.bus.offload(partial(Solver, robot_io.robot), 0.1)
        stow = np.array(robot_io.robot.arm.poses.stow)
        targets = [self._tool_pose(solver, middle, *pose) for pose in POSES]
        starts = await robot_io.bus.offload(partial(solver.solutions, targets[0], stow), 0.1)
        seed = max(
            starts,
            default=stow,
            key=lambda q: sum(solver.solve(t, q, False) is not None for t in targets),
        )
        try:
            if solver.lift is not None:
                await robot_io.skill("lift", seed[solver.lift])
            for target in targets:
                if (joints := solver.solve(target, seed, lifting=False)) is None:
                    continue
                angles = joints if solver.lift is None else np.delete(joints, solver.lift)
                try:
                    await robot_io.skill("movej", np.degrees(angles))
                except Failure as failure:
                    if failure.code not in _PASSED_OVER:
                        raise
                    self._tell(f"One view is left out: {failure.message}.")
                    continue
                await self._look("wrist")
            self._require_views("wrist")
        finally:
            with contextlib.suppress(Failure):
                await robot_io.skill("movej", "stow")

    def _tool_pose(
        self, solver: Solver, middle: Array, pitch: float, swing: float, roll: float, back_m: float
    ) -> Array:
        """Return the (4, 4) tool pose for one of POSES, given the board's centre `middle`.

        The arm points away from its shoulder, so a swing moves the board across the image.
        """
        kinematics, robot, bearing = solver.kinematics, solver.robot, solver.bearing(middle)
        mount = np.linalg.inv(kinematics.tool(robot.arm.poses.stow))
        mount = mount @ kinematics.frame(robot.cameras.wrist.frame)
        distance = WRIST_M + back_m
        pose = tool_pose(middle, pitch, bearing)
        pose = pose @ transform((0, 0, -distance - mount[2, 3]), rotation_z(roll))
        shoulder = np.append(solver.shoulder, 0)
        return transform(shoulder - rotation_z(swing) @ shoulder, rotation_z(swing)) @ pose

    async def _look(self, camera: str) -> BoardView | None:
        robot_io = self._robot_io
        frame = await robot_io.frame(camera, FRAMES)
        work = partial(view_of, camera, robot_io.pose_of(camera, frame), frame, self._square_m)
        if view := await robot_io.bus.offload(work, 0.05):
            self._views.append(view)
        return view

    def _count(self, camera: str) -> int:
        return sum(view.camera == camera for view in self._views)

    def _require_views(self, camera: str) -> None:
        if (count := self._count(camera)) < LEAST_VIEWS:
            problem = (
                f"the {camera} camera read the board in {count} views, and needs {LEAST_VIEWS}"
            )
            raise Failure(
                Code.ABSENT, f"{problem}; light it well, or print it larger, and {SET_UP}"
            )


def print_board(file: Path, square_m: float) -> None:
    """Write the board as a PDF whose page is the board's size. Raises ConfigError."""
    dots_per_inch = charuco.PIXELS_PER_SQUARE * 0.0254 / square_m
    try:
        with file.open("xb") as stream:
            page = Image.fromarray(charuco.picture()).convert("1")
            page.save(stream, "PDF", resolution=dots_per_inch)
    except OSError as error:
        raise ConfigError(f"{file}: {error.strerror}") from error
