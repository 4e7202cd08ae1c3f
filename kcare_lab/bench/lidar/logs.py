"""Reading public lidar logs: scans of 180 degrees, each with odometry and a reference pose."""

import gzip
import itertools
import math
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.geometry import Array, Pose2D
from kcare_skills.mapping.scan_feed import RANGE_M
from kcare_skills.mapping.surface import Surface, scanned_surface

LIDAR = np.zeros(2)
SCALE_ERROR, VEER, NOISE = 0.05, 0.03, 0.05
"""The errors of made-up odometry: in scale, in radians for each metre, and at random by share."""


@dataclass(frozen=True)
class Log:
    scans: list[Surface]
    odometry: list[Pose2D]
    reference: list[Pose2D]
    """The poses that another SLAM system found. They are not the truth."""


def read_log(file: Path) -> Log:
    """Read a `.npz`, or a corrected Carmen `.log.gz`, whose raw odometry is gone and is made up."""
    try:
        if file.suffix == ".npz":
            with np.load(file) as saved:
                ranges, odometry, reference = (saved[k] for k in ("ranges", "odom", "reference"))
        else:
            with gzip.open(file, "rt") as lines:
                rows = [line.split() for line in lines if line.startswith("FLASER")]
            table = np.array([row[2 : int(row[1]) + 5] for row in rows], float)
            ranges, reference = table[:, :-3], table[:, -3:]
            odometry = np.array(_drifting([Pose2D(*pose) for pose in reference.tolist()]))
    except (OSError, ValueError, KeyError, IndexError, zipfile.BadZipFile) as error:
        raise ConfigError(f"{file}: not a lidar log: {error}") from error
    poses = ([Pose2D(*pose) for pose in each.tolist()] for each in (odometry, reference))
    return Log([*map(_surface, ranges)], *poses)


def _surface(ranges: Array) -> Surface:
    angles = np.linspace(-math.pi / 2, math.pi / 2, len(ranges), endpoint=False)
    echoes = np.column_stack([np.cos(angles), np.sin(angles)]) * ranges[:, None]
    return scanned_surface(echoes[(ranges > 0.1) & (ranges < RANGE_M)], LIDAR)


def _drifting(poses: list[Pose2D]) -> list[Pose2D]:
    rng, odometry = np.random.default_rng(0), [Pose2D()]
    for before, after in itertools.pairwise(poses):
        step = np.multiply(before.inverse().compose(after), rng.normal(1 + SCALE_ERROR, NOISE, 3))
        step[2] += VEER * step[0]
        odometry.append(odometry[-1].compose(Pose2D(*step.tolist())))
    return odometry
