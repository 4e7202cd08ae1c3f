"""`kcare bench routes`: the time and memory of planning a drive on the largest map allowed."""

import math
import resource
import tempfile
import time
from pathlib import Path

import numpy as np

from kcare_core.config.grid import FREE, MAX_CELLS, OCCUPIED, Grid, save_grid
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from kcare_core.home.floor import Floor
from kcare_lab.bench.runner import Record, Suite
from kcare_skills.navigation.route import plan_route

RESOLUTION_M, ROOM_CELLS, DOOR_CELLS = 0.025, 200, slice(80, 120)
DRIVES = {"short": ((51.5, 52.0), (57.5, 52.0)), "long": ((2.5, 2.5), (62.5, 82.5))}


class RoutesSuite(Suite):
    """Plans a drive of 6 m and one of 100 m, among rooms of 5 m with a door in every wall."""

    episodes, parallel = 1, False

    def episode(self, index: int) -> Record:
        with tempfile.TemporaryDirectory() as folder:
            setup = Setup(Settings(site=str(rooms(Path(folder), math.isqrt(MAX_CELLS)))))
            began = time.perf_counter()
            floor = Floor(setup)
        record = {"cells": floor.grid.cells.size, "load_s": round(time.perf_counter() - began, 2)}
        for name, ends in DRIVES.items():
            began, radius = time.perf_counter(), Setup(self.settings).robot.base.radius
            if plan_route(floor, radius, np.empty((0, 2)), *np.array(ends)) is None:
                return {"problem": f"no {name} route was found"}
            record[f"{name}_s"] = round(time.perf_counter() - began, 2)
            record[f"{name}_mb"] = round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3)
        return record

    def metrics(self, records: list[Record]) -> dict[str, float]:
        return {k: v for k, v in records[0].items() if k not in ("index", "version", "problem")}


def rooms(folder: Path, side: int) -> Path:
    """Write a site whose map is a square of rooms, `side` cells wide, and return its path."""
    room = np.full((ROOM_CELLS, ROOM_CELLS), FREE, np.int8)
    room[:4], room[:, :4] = OCCUPIED, OCCUPIED
    room[:4, DOOR_CELLS], room[DOOR_CELLS, :4] = FREE, FREE
    cells = np.tile(room, (side // ROOM_CELLS,) * 2)
    save_grid(Grid(cells, RESOLUTION_M, Pose2D()), folder / "map.yaml")
    (site := folder / "site.yaml").write_text("version: 1\nmap: map.yaml\n")
    return site
