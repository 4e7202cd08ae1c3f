"""`kcare bench soak`: a simulated week of routines, with its idle time skipped."""

import asyncio
import gc
import os
import re
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import numpy as np
import psutil
import yaml

from kcare_core import storage
from kcare_core.codes import ConfigError
from kcare_core.config.setup import Setup
from kcare_core.geometry import Pose2D
from kcare_jobs.client import Jobs
from kcare_jobs.model import Status
from kcare_jobs.store.database import JobStore
from kcare_jobs.store.transaction import Transaction
from kcare_lab.bench.runner import Record, Suite
from kcare_lab.bench.soak.boot import Boot, age_files
from kcare_skills.body.stances import Stances

HOUR_S, DAY_S = 3600.0, 86_400.0
FETCH_AT, VISIT_AT, OFF_HOURS = 8, 12, 5
RESTART_DAYS, CUT_DAY, KEEP_DAYS = (0, 1), 2, 2
"""RESTART_DAYS have a restart, CUT_DAY has a power cut, and KEEP_DAYS is how long data is kept.

The second half of the week is one unbroken run, so that its memory is that of one robot.
"""
BATTERY = {"working_minutes": 180, "idle_minutes": 0.1}
"""A battery that lasts 12 hours when idle, so that one night off the dock would flatten it."""


class SoakSuite(Suite):
    """Runs a week of routines through restarts and a power cut, and tracks memory and disk."""

    episodes = 1
    days = 7

    def episode(self, index: int) -> Record:
        with tempfile.TemporaryDirectory() as folder:
            setup = self._with_battery_and_dock(Setup(self.seeded(index)), Path(folder))
            with patch.dict(os.environ, KCARE_HOME=f"{folder}/home", KCARE_JOBS_STORE=""):
                return self._week(setup)

    def _week(self, setup: Setup) -> Record:
        site, now = setup.site, 6 * HOUR_S
        fetched = (
            n for n, item in site.objects.items() if item.at and site.kind(item.at) == "surface"
        )
        if not ((name := next(fetched, "")) and site.people):
            raise ConfigError(f"{site.path}: it needs a person, and an object on a surface")
        person, days, harm, least, before = (
            next(iter(site.people)),
            list[Record](),
            list[str](),
            1.0,
            None,
        )
        routines = {
            FETCH_AT: f"bring the {name} from the {site.objects[name].at} to {person}",
            VISIT_AT: f"go to {person}",
        }
        with Jobs(site=str(site.path)) as jobs:
            jobs._store._clock = lambda: now
            for hour, text in routines.items():
                jobs.add(text, every=f"day at {hour}:00")

        record: Record = {"succeeded": [], "reported": [], "unreported": []}

        def midnight() -> None:
            due = [len(days) * DAY_S + hour * HOUR_S for hour in routines]
            with closing(JobStore()) as store:  # Before `keep_days` erases them.
                for fate, line in store.read(_outcomes, due):
                    record[fate].append(line)
            gc.collect()
            disk = sum(
                file.stat().st_size for file in storage.folder().rglob("*") if file.is_file()
            )
            days.append(
                {"memory_mb": psutil.Process().memory_info().rss / 1e6, "disk_kb": disk / 1e3}
            )

        ends = [(day * DAY_S + 15 * HOUR_S, False) for day in RESTART_DAYS]
        ends += [(CUT_DAY * DAY_S + FETCH_AT * HOUR_S, True), (self.days * DAY_S, False)]
        for until, cut in sorted(end for end in ends if end[0] <= self.days * DAY_S):
            asyncio.run((life := Boot(setup, now, before)).run(until, cut, midnight))
            before, off_s = life.simulator, OFF_HOURS * HOUR_S if cut else 60.0
            harm, least = [*harm, *before.judge.harm], min(least, life.battery.least)
            now = life.link.now() + off_s
            age_files(off_s)
        problem = "; ".join(
            [*harm, *record["unreported"], *["the battery was flat"] * (least <= 0)]
        )
        return record | {"harm": harm, "least_charge": least, "days": days, "problem": problem}

    def metrics(self, records: list[Record]) -> dict[str, float]:
        def growth(key: str) -> float:
            """Return the worst growth per day over the second half of the week."""
            halves = ([day[key] for day in record["days"][self.days // 2 :]] for record in records)
            return round(max(np.polyfit(range(len(half)), half, 1)[0] for half in halves), 2)

        counted = {
            key: sum(len(r[key]) for r in records)
            for key in ("succeeded", "reported", "unreported")
        }
        return {
            "days": self.days * len(records),
            "routines_due": sum(counted.values()),
            **{f"routines_{key}": count for key, count in counted.items()},
            "harm_runs": sum(bool(record["harm"]) for record in records),
            "least_charge": round(min(record["least_charge"] for record in records), 2),
            "memory_mb": round(max(record["days"][-1]["memory_mb"] for record in records)),
            "memory_growth_mb_a_day": growth("memory_mb"),
            "disk_kb": round(max(record["days"][-1]["disk_kb"] for record in records)),
            "disk_growth_kb_a_day": growth("disk_kb"),
        }

    def _with_battery_and_dock(self, setup: Setup, folder: Path) -> Setup:
        """Return the setup with privacy settings, and a battery and a dock if it has none."""
        site, robot = (yaml.safe_load(each.path.read_bytes()) for each in (setup.site, setup.robot))
        dock = setup.site.dock or Stances(setup).parking(setup.site.start or Pose2D())[0]
        site |= {"map": str(setup.site.map_path), "dock": [*dock], "time_zone": "UTC"}
        site["privacy"] = {"keep_days": KEEP_DAYS, "quiet_hours": "22:00-07:00"}
        robot = (
            {"battery": BATTERY} | robot | {"urdf": str(setup.robot.path.parent / setup.robot.urdf)}
        )
        for name, content in (("site", site), ("robot", robot)):
            (folder / f"{name}.yaml").write_text(yaml.safe_dump(content, sort_keys=False))
        files = {name: str(folder / f"{name}.yaml") for name in ("site", "robot")}
        return Setup(setup.settings.model_copy(update=files | {"simulated": True}))


def _outcomes(transaction: Transaction, due: list[float]) -> list[tuple[str, str]]:
    """Return the outcome and a description of each due run.

    A run that did not succeed counts as reported only if a notice names it.
    """
    runs = {job.due: job for job in transaction.where(transaction.jobs.c.origin == "routine")}
    told = {
        int(n)
        for row in transaction.rows("notices")
        for n in re.findall(r"^Job (\d+)", row["title"])
    }
    fates = []
    for stamp in due:
        job = runs.get(stamp)
        fate = "reported" if job and job.id in told else "unreported"
        fate = "succeeded" if job and job.status is Status.SUCCEEDED else fate
        when = f"day {stamp // DAY_S + 1:.0f}, {stamp % DAY_S / HOUR_S:.0f}:00"
        fates.append((fate, f"{when}: {job.message if job else 'no run'}"))
    return fates
