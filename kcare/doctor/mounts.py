"""Checks for drift of the cameras' mounts, from depth images of the floor and the fingers."""

import math
from contextlib import closing

import numpy as np

from kcare.commissioning.robot_io import RobotIO, in_camera
from kcare_core.codes import Failure
from kcare_core.comms.bus import Bus
from kcare_core.config.setup import Setup
from kcare_core.finding import Finding, judged
from kcare_core.geometry import Array, apply

FLOOR_M, NEAR_FLOOR = 3.0, (0.04, 0.06)
"""The greatest depth that is used (FLOOR_M), and how far from z = 0 a floor point may be.

That limit is `NEAR_FLOOR[0]` metres, plus `NEAR_FLOOR[1]` for each metre of range.
"""
LEAST_POINTS, LEAST_SPREAD_M, FLAT_M = 300, 0.1, 0.012
TILT_DEG, HEIGHT_MM = 1.0, 12.0
HAND_M, ON_HAND_M, STRAY_SHARE = 0.03, 0.006, 0.25
FIX = "look whether it is loose, and run `kcare calibrate`"


async def mounts(bus: Bus, setup: Setup) -> list[Finding]:
    """Check each camera's mount against the floor, and the wrist's against the fingers too.

    Nothing moves, so a calibrated camera that shows neither is reported as unchecked.
    """
    findings = []
    with closing(RobotIO(bus, setup)) as robot_io:
        for name, camera in setup.robot.cameras:
            try:
                frame = await robot_io.frame(name, 2)
            except Failure:  # The checks of its topics report this.
                continue
            pose, stride = robot_io.pose_of(name, frame), max(frame.info.width // 160, 1)
            local = in_camera(frame, stride).reshape(-1, 3)
            points = apply(pose, local[(local[:, 2] > camera.min_depth) & (local[:, 2] < FLOOR_M)])
            own = robot_io.kinematics.covers(points, HAND_M)
            found = _floor(name, points[~own], pose[:3, 3])
            if name == "wrist" and _empty_handed(robot_io, frame.joints[-1]):
                found += _hand(points[own], robot_io)
            if camera.measured and not found:
                unseen = "too little floor in view", "point it at the floor, and ask again"
                found = [Finding("warning", "mount", f"{name} camera", "a check", *unseen)]
            findings += found
    return findings


def _floor(name: str, points: Array, camera_position: Array) -> list[Finding]:
    ranges = np.linalg.norm(points - camera_position, axis=1)
    points = points[
        np.abs(points[:, 2]) < NEAR_FLOOR[0] + NEAR_FLOOR[1] * ranges
    ] - camera_position * (1, 1, 0)
    for share in (0.8, 0.8, 0.9, 0.9):  # The feet of walls and furniture are among them at first.
        if len(points) < LEAST_POINTS:
            return []
        across = np.column_stack([points[:, :2], np.ones(len(points))])
        plane = np.linalg.lstsq(across, points[:, 2], rcond=None)[0]
        misses = np.abs(across @ plane - points[:, 2])
        points = points[misses <= np.quantile(misses, share)]
    spread = math.sqrt(np.linalg.eigvalsh(np.cov(points[:, :2].T))[0])
    if spread < LEAST_SPREAD_M or np.median(misses) > FLAT_M:
        return []
    tilt, height = math.degrees(math.hypot(*plane[:2])), 1000 * plane[2]
    wanted = f"a floor within {TILT_DEG:g} degree and {HEIGHT_MM:g} mm"
    found, good = (
        f"{tilt:.1f} degrees and {height:.0f} mm",
        tilt < TILT_DEG and abs(height) < HEIGHT_MM,
    )
    return [judged(good, "mount", f"{name} camera", wanted, found, FIX, "warning")]


def _empty_handed(robot_io: RobotIO, position: float) -> bool:
    """Return whether the fingers are shut or wide open, and so hold nothing to mistake for them."""
    limits = robot_io.robot.limits[robot_io.robot.gripper.joint]
    return not 0.05 < (position - limits.lower) / (limits.upper - limits.lower) < 0.95


def _hand(points: Array, robot_io: RobotIO) -> list[Finding]:
    if len(points) < LEAST_POINTS / 10:
        return []
    stray = float(np.mean(~robot_io.kinematics.covers(points, ON_HAND_M)))
    wanted = f"the robot's own parts within {1000 * ON_HAND_M:g} mm of the URDF"
    found = f"{stray:.0%} of them further off"
    return [judged(stray < STRAY_SHARE, "mount", "wrist camera", wanted, found, FIX, "warning")]
