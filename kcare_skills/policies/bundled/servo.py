"""A visual servo. It steers by the wrist camera's raw pixels, and uses no detector and no map."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from kcare_core.geometry import Array, apply, pixel_rays, rotation_z, transform
from kcare_skills.policies.memory.episodes import pose_of, vector
from kcare_skills.policies.port import Policy

COLOR_RAD, DARKEST, MIN_PIXELS = math.radians(11), 0.12, 30
NEAREST_M = 0.035
"""The least distance from the fingertips at which the gripper hides none of the object."""
TOP_M, MISFIT = 0.008, 0.22
"""Points within TOP_M of the highest are the object's top.

The top's outline may differ from the object's size by the share MISFIT.
"""
DEPTH_M, LOWEST_M = 0.035, 0.014
"""How far below the top the fingers close, and how near the surface they may come."""
FUNNEL, FUNNEL_M, FUNNEL_M_PER_RAD, STANDOFF_M = 5.0, 0.004, 0.03, 0.11
ARRIVED_M, TURN_RAD_S = 0.005, 0.9
SEARCH_M_S, SEARCH_STEPS = 0.05, 20


def approach(error: Array, gain: float, speed: float) -> Array:
    """Return the action (tool velocity, gripper) for a grasp at `error` in the tool frame.

    The further off the tool is, the higher it stays, so that the fingers come down beside the
    object.
    """
    off_m = math.hypot(*error[:2]) + FUNNEL_M_PER_RAD * abs(error[5])
    standoff = min(FUNNEL * max(off_m - FUNNEL_M, 0), STANDOFF_M)
    shift = gain * (error[:3] - (0, 0, standoff))
    shift *= min(speed / max(float(np.linalg.norm(shift)), 1e-9), 1)
    turn = np.clip(gain * error[5], -TURN_RAD_S, TURN_RAD_S)
    return np.array([*shift, 0, 0, turn, np.linalg.norm(error[:3]) < ARRIVED_M])


class ServoPolicy(Policy):
    """A policy that finds the object by its colour and size, and servos the tool to it."""

    card_file = Path(__file__).with_suffix(".yaml")
    _goal: Array | None = None
    """The grasp in the base frame, from the last whole view. Close up, only a part is seen."""
    _searched = 0

    def infer(self, observation: Mapping[str, Any]) -> Mapping[str, Any]:
        assert self.card.actions
        tool, declared = pose_of(observation["tool"]), self.card.actions
        if grasps := [tool @ each for each in _grasps(observation)]:
            last = tool if self._goal is None else self._goal
            self._goal = min(grasps, key=lambda grasp: _apart(grasp, last))
        if self._goal is None:  # From higher up, it sees more.
            self._searched += 1
            rising = -SEARCH_M_S * (self._searched < SEARCH_STEPS)
            return {"actions": np.array([[0, 0, rising, 0, 0, 0, 0]], np.float32)}
        error, actions = vector(np.linalg.inv(tool) @ self._goal), []
        for _ in range(declared.chunk):
            actions.append(approach(error, self.parameters["gain"], self.parameters["speed"]))
            error = error - actions[-1][:6] / declared.rate_hz
        return {"actions": np.array(actions, np.float32)}


def _apart(one: Array, other: Array) -> float:
    return math.dist(one[:2, 3], other[:2, 3]) + 0.01 * math.dist(one[:3, 0], other[:3, 0])


def _grasps(observation: Mapping[str, Any]) -> list[Array]:
    """Return grasps in the tool frame, for each patch of the object's colour that is seen whole."""
    pixels = cv2.blur(observation["image"], (3, 3)).astype(np.float32) / 255
    color, depth = observation["color"], observation["depth"]
    brightness = np.linalg.norm(pixels, axis=2)
    along = pixels @ color / max(np.linalg.norm(color), DARKEST)
    mask = (along > math.cos(COLOR_RAD) * brightness) & (brightness > DARKEST)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    fx, fy, cx, cy = observation["intrinsics"]
    grasps = []
    for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= MIN_PIXELS) + 1:
        rows, columns = np.nonzero((labels == label) & (depth > 0))
        if len(rows) < MIN_PIXELS:
            continue
        rays = pixel_rays(columns, rows, fx, fy, cx, cy)
        points = apply(observation["mount"], rays * depth[rows, columns, None])
        top = points[:, 2] < np.quantile(points[:, 2], 0.05) + TOP_M
        rows, columns = rows[top], columns[top]
        if (
            min(
                rows.min(),
                columns.min(),
                len(depth) - 1 - rows.max(),
                depth.shape[1] - 1 - columns.max(),
            )
            > 0
        ):
            grasps += _around(points[top], observation["size"])
    return grasps


def _around(top: Array, size: Array) -> list[Array]:
    outline = top[:, :2].astype(np.float32)
    (x, y), sides, degrees = cv2.minAreaRect(outline)
    filled = cv2.contourArea(cv2.convexHull(outline)) / max(sides[0] * sides[1], 1e-9)
    is_round, shares = filled < 0.88, np.sort(sides) / np.sort(size[:2])
    # A ball's top is only a cap.
    if shares.max() > 1 + MISFIT or shares.min() < 1 - MISFIT * (1 + 1.5 * is_round):
        return []
    if top[:, 2].min() < NEAREST_M:
        return []
    z = np.quantile(top[:, 2], 0.05) + min(DEPTH_M, size[2] - LOWEST_M)
    narrow = [math.radians(degrees + 90 * i) for i in (0, 1) if sides[1 - i] < 1.15 * min(sides)]
    turns = [0.0] if is_round else [math.remainder(turn, math.pi) for turn in narrow]
    return [transform((x, y, z), rotation_z(turn)) for turn in turns]
