"""The episodes and metrics of the house benchmark."""

import math
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import numpy as np

from kcare.wiring.lockstep import run_lockstep
from kcare_core import extras
from kcare_core.codes import ConfigError
from kcare_core.config.setup import Setup
from kcare_core.geometry import Pose2D
from kcare_core.home.hazards import hazard_of
from kcare_lab.bench.house.fetches import Fetches
from kcare_lab.bench.house.homes import make_home
from kcare_lab.bench.house.touring import SCOPE, tour_home
from kcare_lab.bench.house.true_home import true_surfaces
from kcare_lab.bench.household import outcomes
from kcare_lab.bench.runner import Record, Suite
from kcare_lab.bench.things.answers import OBSERVED_ROBOT
from kcare_lab.bench.things.objects import load_objects
from kcare_sim.world.house import load_house
from vision_bridge.detectors.naming import load_namer

FETCHES = 10
"""The fetches in each home."""
ANSWER_COUNTS = ("questions", "furniture_questions", "spoken_hand_overs")


class HouseSuite(Suite):
    """Tours one home in each run, and fetches in it. The first is `house`, if that is given."""

    episodes, takes_objects = 60, True

    def runs(self, episodes: int) -> int:
        self._episodes = episodes
        return math.ceil(episodes / FETCHES)

    def prepare(self, resume: bool, workers: int | None, tell: Callable[[str], None]) -> None:
        extras.require("mapping", "this benchmark")
        robot = Setup(self.settings).robot
        load_namer(robot.vision.siglip.model)
        if self.house:
            self.house = self.house / "house.xml" if self.house.is_dir() else self.house
            if not true_surfaces(load_house(self.house.resolve())):
                raise ConfigError(f"{self.house}: no body is named as a table, a desk or a shelf")
        tell("Reading the objects. The first time, cutting them into convex parts takes minutes.")
        opening = robot.gripper.max_width
        self._pool = [each for each in load_objects(self.objects) if each.fits(opening, False)]

    def episode(self, index: int) -> Record:
        settings, house = self.seeded(index), None if index else self.house
        count, rng = (
            min(FETCHES, self._episodes - FETCHES * index),
            np.random.default_rng(settings.seed),
        )
        with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, KCARE_HOME=folder):
            home = make_home(Path(folder), house, self._pool, rng)
            (record, origin), site = tour_home(home, settings), home.site
            names = [n for n in rng.permutation([*home.spots]).tolist() if not hazard_of(site, n)]
            fetches = Fetches(home, origin or Pose2D(), np.resize(names, count).tolist())
            setup = Setup(home.settings(settings, "after", localization="bundled"))
            while origin and not fetches.done:
                run_lockstep(setup, fetches.run, OBSERVED_ROBOT, scope=SCOPE)
        problems = record["problem"], *record["harm"], *(f["problem"] for f in fetches.records)
        record |= {
            "seed": settings.seed,
            "flat": not house,
            "asked": count,
            "fetches": fetches.records,
        }
        return record | {"problem": " | ".join(filter(None, problems))}

    def metrics(self, records: list[Record]) -> dict[str, float]:
        fetches = [each for record in records for each in record["fetches"]]
        found = [name for record in records for name in record["found"].values()]
        errors = np.concatenate([[0.0], *(each["errors_m"] for each in fetches)])
        metrics: dict[str, float] = {"homes": len(records)}
        metrics |= outcomes(fetches) if fetches else {"successes": 0, "harm_runs": 0}
        metrics["harm_runs"] += sum(bool(record["harm"]) for record in records)
        for name, flat in (("tour_s", True), ("house_tour_s", False)):
            if times := [record["tour_s"] for record in records if record["flat"] == flat]:
                metrics[name] = max(times)
        return metrics | {
            "episodes": sum(record["asked"] for record in records),
            **{n: sum(each[n] for each in fetches) for n in ANSWER_COUNTS},
            "surfaces_found_share": round(float(np.mean([*map(bool, found)])), 2),
            "pose_error_p95_m": round(float(np.quantile(errors, 0.95)), 3),
        }
