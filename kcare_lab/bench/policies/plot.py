"""A plot that compares the variants of the policies benchmark."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from kcare_lab.bench.policies.variants import POLICIES
from kcare_lab.bench.runner import Record


def interval(successes: Sequence[bool]) -> tuple[float, float]:
    """Return the 95% Wilson confidence interval of the success rate."""
    low, high = stats.binomtest(sum(successes), len(successes)).proportion_ci(method="wilson")
    return float(low), float(high)


def draw(runs: dict[str, list[Record]], file: Path) -> None:
    """Plot each variant's success rate and mean time, with confidence intervals, to `file`."""
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True)
    names = [name.replace("_", " ") + " alone" * (name in POLICIES) for name in runs]
    for row, records in enumerate(runs.values()):
        won, times = [r["success"] for r in records], [r["simulated_s"] for r in records]
        color = "#1c50d8" if row == 0 else "#555555"
        half = stats.sem(times) * stats.t.ppf(0.975, len(times) - 1) if times[1:] else 0.0
        for axes, middle, ends in (
            (left, 100 * np.mean(won), 100 * np.array(interval(won))),
            (right, np.mean(times), np.mean(times) + np.array([-half, half])),
        ):
            axes.plot(ends, [row, row], color=color)
            axes.plot(middle, row, "o", color=color)
    left.set_yticks(range(len(names)), names)
    left.invert_yaxis()
    left.set_xlabel("tasks done, %")
    right.set_xlabel("mean simulated time, s")
    figure.suptitle(f"The same {len(won)} seeds, with 95% confidence intervals")
    figure.savefig(file, dpi=110)
