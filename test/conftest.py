"""What every test shares: a home folder of its own, and seeded property tests."""

import json
import os

import pytest
from hypothesis import HealthCheck, settings

from kcare.cli import main
from kcare.wiring.environment import prepare_environment
from kcare.wiring.processes import yield_cpu

prepare_environment()
if os.environ.get("PYTEST_XDIST_WORKER"):  # The tests over real processes run beside these.
    yield_cpu()
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
settings.register_profile(
    "kcare",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("kcare")


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("KCARE_HOME", str(tmp_path / "kcare-home"))
    monkeypatch.delenv("KCARE_JOBS_STORE", raising=False)


@pytest.fixture
def kcare(capsys):
    def call(*words):
        status = main([*map(str, words), "--json"])
        return status, json.loads(capsys.readouterr().out)

    return call
