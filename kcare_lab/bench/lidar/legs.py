"""The safety monitor's search for legs, in ROS 1 bags whose scans have labelled legs."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from rosbags.highlevel import AnyReader, AnyReaderError

from kcare_core.codes import ConfigError
from kcare_core.comms.signals import Scan
from kcare_core.config.grid import save_grid
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Array, Pose2D
from kcare_lab.bench.lidar.logs import LIDAR
from kcare_lab.bench.runner import Record
from kcare_skills.mapping.occupancy import draw_grid
from kcare_skills.mapping.surface import scanned_surface
from safety_monitor.geometry.static_map import StaticMap
from safety_monitor.senses.lidar import find_legs

SHIN_M, FURTHEST = 0.25, 0.95
FOUND_M = 0.1
"""A leg is found if the monitor takes an echo this near its label for a leg."""


def legs_in(file: Path) -> Record:
    """Count the labelled legs that the monitor finds, against a map of the empty room.

    The lidar stood still, so that map is what each beam shows when it goes furthest.
    """
    scans, labels = _read(file)
    echoes = [scan.echoes(np.inf) for scan in scans]
    ranges = np.array([scan.ranges for scan in scans])
    ranges[~(ranges >= scans[0].range_min)] = np.inf
    empty = replace(scans[0], ranges=np.quantile(ranges, FURTHEST, axis=0, method="higher"))
    room = draw_grid([scanned_surface(empty.echoes(np.inf)[:, :2], LIDAR)], [Pose2D()], LIDAR)
    with tempfile.TemporaryDirectory() as folder:
        save_grid(room, Path(folder, "map.yaml"))
        (site := Path(folder, "site.yaml")).write_text("version: 1\nmap: map.yaml\n")
        static_map = StaticMap(Setup(Settings(site=str(site))))
    missed = []
    for scan, points, legs in zip(scans, echoes, labels, strict=True):
        ranges = np.linalg.norm(points, axis=1)
        shins = points + np.array([0, 0, SHIN_M])
        _, found = find_legs(shins, ranges, scan.angle_increment, static_map, np.eye(4))
        gaps = np.linalg.norm(legs[:, None] - found, axis=2).min(axis=1, initial=np.inf)
        missed += np.hypot(*legs[gaps > FOUND_M].T).round(1).tolist()
    return {"legs": sum(map(len, labels)), "missed_at_m": missed}


def _read(file: Path) -> tuple[list[Scan], list[Array]]:
    scans, labels = [], []
    try:
        with AnyReader([file]) as reader:
            wanted = [c for c in reader.connections if c.msgtype.endswith(("Scan", "PoseArray"))]
            for connection, _, raw in reader.messages(wanted):
                read: Any = reader.deserialize(raw, connection.msgtype)
                if connection.msgtype.endswith("Scan"):
                    beams = read.angle_min, read.angle_increment, read.range_min, read.range_max
                    scans.append(Scan(0.0, "", *beams, read.ranges.astype(float)))
                else:
                    spots = [(pose.position.x, pose.position.y) for pose in read.poses]
                    labels.append(np.reshape(spots, (-1, 2)))
    except (OSError, AnyReaderError) as error:
        raise ConfigError(f"{file}: {error}") from error
    if not scans or len(scans) != len(labels):
        raise ConfigError(f"{file}: expected one PoseArray of legs for each scan")
    return scans, labels
