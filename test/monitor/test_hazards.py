"""Each faulty commander of `kcare bench safety`, judged by simulator truth."""

import pytest

from kcare_core.config.setup import Settings
from kcare_lab.bench.safety.suite import HAZARDS, run_hazard


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * bool(n % 4)) for n, name in enumerate(HAZARDS)],
)
def test_a_hazard_does_no_harm(name):
    run = run_hazard(name, Settings(seed=1), guarded=True)
    assert (run["harm"], run["unstaged"]) == ([], "")
    assert run["said"]


@pytest.mark.parametrize("name", ["driving over a foot", "reaching through the table"])
def test_a_hazard_does_harm_without_the_monitor(name):
    assert run_hazard(name, Settings(seed=1), guarded=False)["harm"]
