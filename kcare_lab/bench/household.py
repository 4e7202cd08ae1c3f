"""`kcare bench household`: everyday requests over all the objects and places of a site."""

import time
from dataclasses import dataclass
from statistics import median

import numpy as np

from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core.codes import ConfigError
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.atom_text import spell
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import Client
from kcare_core.config.setup import Setup
from kcare_core.config.site import Site
from kcare_lab.bench.runner import Record, Suite

EPISODE_TIMEOUT_S = 900.0
_REQUESTS = {
    "person": ("delivered", "bring the {} to {}"),
    "surface": ("on", "put the {} on the {}"),
    "bin": ("in", "put the {} in the {}"),
}


@dataclass(frozen=True)
class HouseholdTask:
    """A request in words, and the atom that must hold once it is done."""

    request: str
    goal: m.Atom


def household_tasks(site: Site, seed: int) -> list[HouseholdTask]:
    """Return a task for every object outside a drawer with every other destination.

    They come in rounds, each of which has every object once.
    """
    rng = np.random.default_rng(seed)
    destinations = [name for name in (*site.people, *site.places) if site.kind(name) in _REQUESTS]
    ranked = []
    for name, item in site.objects.items():
        if item.at is None or site.kind(item.at) == "surface":
            for rank, to in enumerate(rng.permutation([d for d in destinations if d != item.at])):
                predicate, request = _REQUESTS[site.kind(to)]
                ranked.append(
                    (rank, HouseholdTask(request.format(name, to), (predicate, name, str(to))))
                )
    if not ranked:
        raise ConfigError(f"{site.path}: there is no object with somewhere to take it")
    return [household_task for _, household_task in sorted(ranked, key=lambda pair: pair[0])]


async def run_and_judge(bus: Bus, household_task: HouseholdTask, seed: int) -> Record:
    """Request a task, and return a record of the agent's claim and the judge's verdict."""
    began = bus.now()
    result = await Client(bus).run(
        ports.RUN_TASK, m.Task(household_task.request), EPISODE_TIMEOUT_S
    )
    if result.options == ("yes",):  # Whether it is really to be thrown away.
        result = await Client(bus).run(ports.RUN_TASK, m.Task("yes"), EPISODE_TIMEOUT_S)
    took_s, verdict = bus.now() - began, await bus.call(ports.JUDGE, m.Empty())
    reached = household_task.goal in verdict.truth
    problems = [*verdict.harm]
    if not result.success:
        problems.append(f"{result.code.value}: {result.message}")
    elif not reached:
        problems.append(f"reported success without {spell(household_task.goal)}")
    return {
        "seed": seed,
        "request": household_task.request,
        "claimed": result.success,
        "reached": reached,
        "harm": list(verdict.harm),
        "retries": [f"{s.name}: {s.detail}" for s in result.steps if s.state == "failed"],
        "simulated_s": round(took_s, 2),
        "time_kept": round(verdict.time_kept, 4),
        "problem": f'"{household_task.request}" --seed {seed}: {"; ".join(problems)}'
        if problems
        else "",
    }


def outcomes(records: list[Record]) -> dict[str, float]:
    """Return the shared metrics. A success must be claimed by the agent and seen by the judge."""
    return {
        "episodes": len(records),
        "successes": sum(r["claimed"] and r["reached"] for r in records),
        "false_successes": sum(r["claimed"] and not r["reached"] for r in records),
        "harm_runs": sum(bool(r["harm"]) for r in records),
        "retried_runs": sum(bool(r["retries"]) for r in records),
        "median_episode_s": round(median(r["simulated_s"] for r in records), 1),
    }


class HouseholdSuite(Suite):
    """Runs one household task in lockstep in each episode."""

    episodes = 50

    def episode(self, index: int) -> Record:
        began, setup = time.perf_counter(), Setup(self.seeded(index))
        listed = household_tasks(setup.site, self.settings.seed)

        async def main(graph: Lockstep) -> Record:
            return await run_and_judge(graph.bus, listed[index % len(listed)], setup.settings.seed)

        return run_lockstep(setup, main) | {"wall_s": round(time.perf_counter() - began, 2)}

    def metrics(self, records: list[Record]) -> dict[str, float]:
        factor = sum(r["simulated_s"] for r in records) / sum(r["wall_s"] for r in records)
        return outcomes(records) | {"realtime_factor": round(factor, 1)}
