"""The episodes and metrics of the lidar benchmark."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from kcare_core import extras
from kcare_core.codes import ConfigError
from kcare_core.config.grid import save_grid
from kcare_core.geometry import Pose2D
from kcare_lab.bench.lidar.logs import LIDAR, Log, read_log
from kcare_lab.bench.runner import Record, Suite, results_path
from kcare_skills.mapping.localizer import Localizer
from kcare_skills.mapping.occupancy import draw_grid

WITHIN_M, CARRIED, FOUND_M = 0.15, 20, 0.3
"""A tracked pose is right WITHIN_M. The robot is put down CARRIED times, and found to FOUND_M."""


class LidarSuite(Suite):
    """Takes one recording in each episode: a log in `lidar/`, or a labelled bag in `legs/`."""

    def prepare(self, resume: bool, workers: int | None, tell: Callable[[str], None]) -> None:
        assert self.data
        for extra in ("mapping", "bags"):
            extras.require(extra, "this benchmark")
        patterns = ("lidar/*.npz", "lidar/*.log.gz", "legs/positive*.bag")
        self._files = [file for each in patterns for file in sorted(self.data.glob(each))]
        if not self._files:
            raise ConfigError(f"{self.data}: it has none of {', '.join(patterns)}")
        self.episodes = len(self._files)

    def episode(self, index: int) -> Record:
        from kcare_lab.bench.lidar.legs import legs_in

        if (file := self._files[index % len(self._files)]).suffix == ".bag":
            return legs_in(file)
        log, name = read_log(file), file.name.replace("-", ".").partition(".")[0]
        path = results_path(f"lidar-{name}", self.settings, ".yaml")
        return {"log": name, "map": str(path), **_localised(log), **_mapped(log, path)}

    def conclusion(self, records: list[Record]) -> str:
        return " ".join(f"The map of {r['log']} is {r['map']}." for r in records if "map" in r)

    def metrics(self, records: list[Record]) -> dict[str, float]:
        metrics = {
            f"{record['log']}_{name}": value
            for record in records
            for name, value in record.items()
            if "log" in record and name not in ("log", "map", "index", "version")
        }
        if legs := sum(record.get("legs", 0) for record in records):
            missed = sum(len(record.get("missed_at_m", ())) for record in records)
            metrics |= {"legs": legs, "legs_found_share": round(1 - missed / legs, 3)}
        return metrics


def _localised(log: Log) -> Record:
    """Draw a map from every other scan at its reference pose, and localise the rest on it."""
    grid = draw_grid(log.scans[::2], log.reference[::2], LIDAR)
    localizer, errors = Localizer(grid), []
    localizer.place(log.reference[0], log.odometry[0])
    for scan, odometry, reference in zip(log.scans, log.odometry, log.reference, strict=True):
        localizer.track(scan, odometry)
        errors.append(reference.distance(localizer.pose_at(odometry) or Pose2D()))
    lost = Localizer(grid)
    carried = 2 * np.linspace(0, len(log.scans) // 2 - 1, CARRIED).astype(int) + 1
    found = ((lost.find(log.scans[n]), log.reference[n]) for n in carried)
    right = [poses[0].distance(there) < FOUND_M for poses, there in found if len(poses) == 1]
    return {
        "within_share": round(float(np.mean(np.array(errors[1::2]) < WITHIN_M)), 3),
        "error_p95_m": round(float(np.quantile(errors[1::2], 0.95)), 3),
        "found_share": sum(right) / CARRIED,
        "found_wrong": right.count(False),
    }


def _mapped(log: Log, path: Path) -> Record:
    """Map the log from its scans and odometry alone, and compare the way with the reference."""
    from kcare_skills.mapping.mapper import Mapper

    mapper = Mapper()
    rows = zip(log.scans, log.odometry, log.reference, strict=True)
    reference = [pose for scan, odometry, pose in rows if mapper.add(scan, odometry)]
    mapper.solve()
    save_grid(draw_grid(mapper.scans, mapper.poses, LIDAR), path)
    ours, theirs = (np.array(poses)[:, :2] @ (1, 1j) for poses in (mapper.poses, reference))
    ours, theirs = ours - ours.mean(), theirs - theirs.mean()
    errors = np.abs(ours * np.exp(1j * np.angle(np.vdot(ours, theirs))) - theirs)
    return {"closures": mapper.closures, "map_p95_m": round(float(np.quantile(errors, 0.95)), 3)}
