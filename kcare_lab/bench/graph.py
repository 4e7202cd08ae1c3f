"""`kcare bench graph`: a fetch on the real ROS graph."""

import time
from statistics import median

import psutil

from kcare.wiring.connection import own_simulator, run_on_graph
from kcare_core.comms.bus import Bus
from kcare_core.config.setup import Setup
from kcare_core.processes import cpu_s
from kcare_lab.bench.household import HouseholdTask, household_tasks, outcomes, run_and_judge
from kcare_lab.bench.runner import Record, Suite


class GraphSuite(Suite):
    """Measures the start-up time, CPU load and memory of a fetch on the real ROS graph."""

    episodes = 10
    parallel = False

    def episode(self, index: int) -> Record:
        setup = Setup(self.seeded(index))
        household_task = self._fetch(setup)

        async def main(bus: Bus) -> Record:
            async with own_simulator(bus, setup):
                active, processes = time.monotonic(), [me := psutil.Process(), *me.children()]
                used_s = cpu_s(*processes)
                record = await run_and_judge(bus, household_task, setup.settings.seed)
                return record | {
                    "startup_s": round(active - began, 2),
                    "cores": round((cpu_s(*processes) - used_s) / (time.monotonic() - active), 2),
                    "memory_mb": round(sum(p.memory_info().rss for p in processes) / 1e6),
                }

        began = time.monotonic()
        return run_on_graph(main)

    def metrics(self, records: list[Record]) -> dict[str, float]:
        return outcomes(records) | {
            "median_startup_s": round(median(r["startup_s"] for r in records), 1),
            "worst_startup_s": round(max(r["startup_s"] for r in records), 1),
            "worst_time_kept": min(r["time_kept"] for r in records),
            "worst_cores": max(r["cores"] for r in records),
            "worst_memory_mb": max(r["memory_mb"] for r in records),
        }

    def _fetch(self, setup: Setup) -> HouseholdTask:
        """Return a task that takes the site's first object, to a person if there is one."""
        listed = household_tasks(setup.site, 0)
        same = [
            household_task
            for household_task in listed
            if household_task.goal[1] == listed[0].goal[1]
        ]
        return next(
            (household_task for household_task in same if household_task.goal[0] == "delivered"),
            same[0],
        )
