"""`kcare bench endurance`: an hour of requests on one real ROS graph."""

import itertools
import time
from statistics import linear_regression

import psutil

from kcare.wiring.connection import own_simulator, run_on_graph
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.comms.bus import Bus
from kcare_core.config.setup import Setup
from kcare_lab.bench.household import HouseholdTask, outcomes, run_and_judge
from kcare_lab.bench.runner import Record, Suite


class EnduranceSuite(Suite):
    """Moves an object between two surfaces for an hour, and tracks the nodes' memory."""

    episodes = 1
    parallel = False
    minutes = 60.0

    def episode(self, index: int) -> Record:
        setup = Setup(self.seeded(index))
        site = setup.site
        surfaces = [n for n, p in site.places.items() if p.kind == "surface" and not p.rests_on]
        name = next((n for n, item in site.objects.items() if item.at in surfaces), "")
        if not name or len(surfaces) < 2:
            raise ConfigError(f"{site.path}: it needs two surfaces, and an object on one")
        home = site.objects[name].at or ""
        places = itertools.cycle([next(place for place in surfaces if place != home), home])

        async def main(bus: Bus) -> Record:
            requests = list[Record]()
            async with own_simulator(bus, setup):
                began, nodes = time.monotonic(), psutil.Process().children()
                while time.monotonic() - began < 60 * self.minutes:
                    place = next(places)
                    household_task = HouseholdTask(
                        f"put the {name} on the {place}", ("on", name, place)
                    )
                    requests.append(await run_and_judge(bus, household_task, setup.settings.seed))
                    if not all(each.is_running() for each in nodes):
                        cause = f"a node was lost in request {len(requests)}; is the machine busy?"
                        raise Failure(Code.NODE_LOST, cause)
                    requests[-1]["at_s"] = time.monotonic() - began
                    requests[-1]["memory_mb"] = sum(each.memory_info().rss for each in nodes) / 1e6
            problems = (request["problem"] for request in requests)
            return {"requests": requests, "problem": "; ".join(filter(None, problems))}

        return run_on_graph(main)

    def metrics(self, records: list[Record]) -> dict[str, float]:
        """Return the metrics. Growth omits the first third, when libraries load and caches fill."""
        runs = [record["requests"] for record in records]
        later = [[(r["at_s"] / 3600, r["memory_mb"]) for r in run[len(run) // 3 :]] for run in runs]
        return outcomes([request for run in runs for request in run]) | {
            "minutes": round(min(run[-1]["at_s"] for run in runs) / 60, 1),
            "memory_mb": round(max(run[-1]["memory_mb"] for run in runs)),
            "memory_growth_mb_an_hour": round(
                max(linear_regression(*zip(*p, strict=True)).slope for p in later), 1
            ),
        }
