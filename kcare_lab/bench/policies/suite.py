"""The episodes and metrics of the policies benchmark."""

import asyncio
import shutil
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from statistics import median
from typing import ClassVar

import numpy as np
import yaml

from kcare_core import tasks
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.atom_text import spell
from kcare_core.comms.client import Client
from kcare_core.config.files import locate
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.site import Site
from kcare_lab.bench.policies import variants as v
from kcare_lab.bench.policies.tasks import MAT, TABLE, TRAY, TaskTemplate, task_of
from kcare_lab.bench.runner import Record, Suite, results_path
from kcare_lab.training.scenario import PolicyScenario, drawn, run_scenario, seed_for
from kcare_lab.training.trainer import DEMONSTRATIONS, TRIALS, Trainer
from kcare_lab.training.trials import with_store_copy

SITE, PAIRED, TIME_S, WATCH_S = "workbench", 30, 180.0, 0.25
HEIGHT_M = 0.05
"""How much the `layout` perturbation may raise or lower the table, whose ends it also swaps."""


class PoliciesSuite(Suite):
    """Runs tasks with the full system, and the first `PAIRED` of them with each variant too."""

    episodes = 100
    variants: ClassVar[tuple[str, ...]] = (*v.POLICIES, v.NO_BRIDGE)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.model_copy(update={"site": str(locate(SITE, "sites"))}))
        self._trained, self._evolved = (
            results_path("policies", self.settings, f"-{stage}.sqlite")
            for stage in ("trained", "evolved")
        )

    def prepare(self, resume: bool, workers: int | None, tell: Callable[[str], None]) -> None:
        """Train and evolve the policies from scratch, in the benchmark's own store."""
        unfinished = self._evolved.with_suffix(".part")
        if not (resume and self._trained.exists()):
            for file in (unfinished, self._evolved):
                file.unlink(missing_ok=True)
            Trainer(self.settings, unfinished, workers, tell).train(DEMONSTRATIONS)
            unfinished.replace(self._trained)
        if not self._evolved.exists():
            shutil.copy(self._trained, unfinished)
            Trainer(self.settings, unfinished, workers, tell).evolve(v.POLICIES, TRIALS)
            unfinished.replace(self._evolved)

    def episode(self, index: int) -> Record:
        """Run a task with the full system and its variants.

        Lockstep is deterministic, so a variant that would act just as the full system did is not
        run.
        """
        whole = self.run(index, v.WHOLE)
        used, runs = {each["policy"] for each in whole["tries"]}, {}
        for name in self.variants if index < PAIRED else ():
            same = used == {name} or (name in (v.NO_BRIDGE, v.HOVER) and "learned" not in used)
            runs[name] = whole if same else self.run(index, name)
        return whole | {"variants": runs}

    def run(self, index: int, variant: str) -> Record:
        began, seed = time.perf_counter(), seed_for("evaluation", self.settings.seed, index)
        store, rng = (
            self._trained if variant == v.NO_EVOLUTION else self._evolved,
            np.random.default_rng(seed),
        )
        site, perturbations = Setup(self.settings).site, drawn(rng)
        template, task = task_of(index, site, rng)
        policies = variant if variant in v.POLICIES else ",".join(v.POLICIES)
        given = {"seed": seed, "policies": "", "policy_store": str(store)}
        with with_store_copy(self.settings.model_copy(update=given)) as settings:
            if "layout" in perturbations:
                file = _rearranged(site, Path(settings.policy_store).parent, rng)
                settings = settings.model_copy(update={"site": str(file)})
            setup = Setup(settings)

            async def main(stage: PolicyScenario) -> Record:
                routed = Setup(settings.model_copy(update={"policies": policies}))
                stage.skills.harness = harness = v.MeasuredHarness(stage.body, routed, variant)
                return await _run_and_judge(stage, task) | {"tries": [*map(asdict, harness.made)]}

            record = run_scenario(setup, task.objects, TABLE, perturbations, main)
        if record["problem"]:
            record["problem"] = f"{template} with {', '.join(perturbations)}: {record['problem']}"
        wall_s = round(time.perf_counter() - began, 1)
        return record | {
            "seed": seed,
            "template": template,
            "perturbations": perturbations,
            "wall_s": wall_s,
        }

    def metrics(self, records: list[Record]) -> dict[str, float]:
        runs = self._paired(records)
        shares = {name: _share(each) for name, each in runs.items()}
        tries = [each for record in records for each in record["tries"]]
        hand_offs = {
            name: _first_tries(runs[name])
            for name in (v.WHOLE, v.NO_BRIDGE, v.HOVER)
            if name in runs
        }
        points = {name: 100 * float(np.mean(won or [False])) for name, won in hand_offs.items()}
        every = [*records, *(run for record in records for run in record["variants"].values())]
        metrics = {
            "episodes": len(records),
            "success_full": _share(records),
            "progress": np.mean([record["progress"] for record in records]),
            "false_successes": sum(r["claimed"] and not r["reached"] for r in records),
            "harm_runs": sum(bool(record["harm"]) for record in records),
            "harm_runs_any_variant": len({(r["seed"], r["wall_s"]) for r in every if r["harm"]}),
            "route_p99_ms": np.quantile([each["route_ms"] for each in tries] or [0], 0.99),
            "median_episode_s": median(record["simulated_s"] for record in records),
            **{f"routes_{name}": sum(t["policy"] == name for t in tries) for name in v.POLICIES},
            "paired_episodes": len(runs[v.WHOLE]),
            "success_paired": shares[v.WHOLE],
            "success_best_single": max(shares[name] for name in v.POLICIES),
            **{f"success_{name}": shares[name] for name in self.variants},
            **{f"mean_s_{name}": np.mean([r["simulated_s"] for r in runs[name]]) for name in runs},
            **{f"hand_offs_{name}": len(won) for name, won in hand_offs.items()},
            **{f"first_try_{name}": value for name, value in points.items()},
            "bridge_gain": points[v.WHOLE] - points[v.NO_BRIDGE],
        }
        return {
            name: round(float(value), 3) if value % 1 else int(value)
            for name, value in metrics.items()
        }

    def conclusion(self, records: list[Record]) -> str:
        runs = self._paired(records)
        equal = [name for name in v.POLICIES if _share(runs[name]) >= _share(runs[v.WHOLE])]
        return " ".join(f"Alone, {name} succeeds as often as the whole." for name in equal)

    def _paired(self, records: list[Record]) -> dict[str, list[Record]]:
        paired = records[:PAIRED]
        return {v.WHOLE: paired} | {n: [r["variants"][n] for r in paired] for n in self.variants}


class PolicyAblations(PoliciesSuite):
    """The policies benchmark with further ablations, confidence intervals and a plot."""

    variants = (*PoliciesSuite.variants, v.HOVER, v.NO_UNDERSTANDING, v.NO_EVOLUTION)

    def metrics(self, records: list[Record]) -> dict[str, float]:
        from kcare_lab.bench.policies.plot import interval

        metrics = super().metrics(records)
        for name, runs in self._paired(records).items():
            low, high = interval([run["success"] for run in runs])
            metrics |= {
                f"success_{name}_low": round(low, 3),
                f"success_{name}_high": round(high, 3),
            }
        return metrics

    def conclusion(self, records: list[Record]) -> str:
        from kcare_lab.bench.policies.plot import draw

        draw(self._paired(records), file := results_path("policies", self.settings, ".png"))
        return f"{super().conclusion(records)} The plot is {file}".strip()


def _share(records: list[Record]) -> float:
    return float(np.mean([record["success"] for record in records]))


def _first_tries(records: list[Record]) -> list[bool]:
    tries = (each for record in records for each in record["tries"])
    return [each["code"] == "" for each in tries if each["policy"] == "learned" and each["first"]]


def _rearranged(site: Site, folder: Path, rng: np.random.Generator) -> Path:
    data = yaml.safe_load(site.path.read_text()) | {"map": str(site.map_path)}
    places = data["places"]
    places[TABLE]["size"][2] += float(rng.uniform(-HEIGHT_M, HEIGHT_M))
    for name in (TRAY, MAT):
        places[name]["pose"][0] = 2 * places[TABLE]["pose"][0] - places[name]["pose"][0]
    (file := folder / site.path.name).write_text(yaml.safe_dump(data, sort_keys=False))
    return file


async def _run_and_judge(stage: PolicyScenario, task: TaskTemplate) -> Record:
    """Run a task. It succeeds if the agent says so and the judge saw every goal, in order."""
    bus, judge, left = stage.bus, stage.simulator.judge, [*task.goals]
    began, problems, client = bus.now(), [], Client(bus)

    def tick_off() -> None:
        if left and left[0] in judge.atoms():
            left.pop(0)

    async def watch() -> None:
        while True:
            await asyncio.sleep(WATCH_S)
            tick_off()

    covers = (stage.simulator.disturber.hide(*each) for each in task.covered.items())
    beside = tasks.Task(tasks.together(watch(), *covers))
    for request in task.requests:
        result = await client.run(ports.RUN_TASK, m.Task(request), began + TIME_S - bus.now())
        if not result.success:
            problems.append(f"{result.code.value}: {result.message}")
            break
    await beside.cancel_and_wait()
    tick_off()
    undone = [goal for goal in {g[1]: g for g in task.goals}.values() if goal not in judge.atoms()]
    missed, claimed = [*dict.fromkeys([*left, *undone])], not problems
    problems += [f"reported success without {spell(goal)}" for goal in missed if claimed]
    return {
        "success": claimed and not missed,
        "claimed": claimed,
        "reached": not missed,
        "progress": 1 - len(missed) / len(task.goals),
        "harm": [*judge.harm],
        "simulated_s": round(bus.now() - began, 1),
        "problem": "; ".join([*problems, *judge.harm]),
    }
