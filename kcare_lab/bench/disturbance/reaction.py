"""Reaction times: when the drivers are first told to turn towards an object that has moved."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from kcare_core.comms.signals import Trajectory
from kcare_core.config.robot import RobotConfig
from kcare_core.geometry import Array
from kcare_core.model.kinematics import Kinematics
from kcare_core.motion.trajectory import sample

TURNED_M = 0.001
POINTS = 16


def reaction_s(
    robot: RobotConfig,
    calm: Sequence[Trajectory],
    sent: Sequence[Trajectory],
    moved: float,
    way: Array,
) -> float:
    """Return the seconds from the time `moved` to the first command that turns towards `way`.

    A command has turned when its end leaves the path of the undisturbed run `calm`. Being early or
    late along that path is no turn. `way` is a unit vector in the base frame.
    """
    kinematics = Kinematics(robot)
    paths = np.array([_path(kinematics, command) for command in calm])

    def lean(command: Trajectory) -> float:
        return float(_offset(kinematics.tool(command.positions[-1])[:3, 3], paths) @ way)

    before = next((max(lean(t), 0) for t in reversed(sent) if t.stamp < moved), 0.0)
    turns = (t.stamp for t in sent if t.stamp >= moved and lean(t) > before + TURNED_M)
    return next(turns, math.inf) - moved


def departure_s(robot: RobotConfig, sent: Sequence[Trajectory], moved: float, way: Array) -> float:
    """Return the reaction time where there is no undisturbed run to compare with.

    Unlike `reaction_s`, it compares each command with the one before it.
    """
    kinematics, lean = Kinematics(robot), 0.0
    for last, command in itertools.pairwise(sent):
        if command.stamp >= moved:
            old, new = _path(kinematics, last), _path(kinematics, command)
            offsets = _offset(new[-1], old[None]), -_offset(old[-1], new[None])
            lean += float(min(offsets, key=lambda offset: offset @ offset) @ way)
            if lean > TURNED_M:
                return command.stamp - moved
    return math.inf


def _path(kinematics: Kinematics, command: Trajectory) -> Array:
    stamps = command.stamp + np.linspace(0, command.times[-1], POINTS)
    return np.array([kinematics.tool(joints)[:3, 3] for joints in sample(command, stamps)[0]])


def _offset(point: Array, paths: Array) -> Array:
    """Return the vector to `point` from the nearest point on any of the paths (n, POINTS, 3)."""
    offsets, steps = (point - paths[:, :-1]).reshape(-1, 3), np.diff(paths, axis=1).reshape(-1, 3)
    shares = (offsets * steps).sum(axis=1) / np.maximum((steps**2).sum(axis=1), 1e-12)
    offsets -= shares.clip(0, 1)[:, None] * steps
    return offsets[np.linalg.norm(offsets, axis=1).argmin()]
