"""What every test shares: a home folder of its own, no model hub, and seeded property tests."""

import json
import os
import sys
import tempfile

import pytest
from huggingface_hub import constants as hub
from hypothesis import HealthCheck, settings

from kcare.cli import main
from kcare.wiring.environment import prepare_environment
from kcare_core.processes import yield_cpu

prepare_environment()
if os.environ.get("PYTEST_XDIST_WORKER"):  # The tests over real processes run beside these.
    yield_cpu()
settings.register_profile(
    "kcare",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("kcare")
_NO_MODELS = tempfile.TemporaryDirectory(prefix="kcare-no-models-")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Hide the hub and the user's models from a test, its fixtures and their subprocesses.

    Tests with the marker `model` keep them, and so do those of `make test-full`.
    """
    if distress := sys.modules.get("robot_agent.language.distress"):
        distress.classifier.cache_clear()
    if item.get_closest_marker("model") or item.path.parent.name == "full":
        return (yield)
    if naming := sys.modules.get("vision_bridge.detectors.naming"):
        naming.load_namer.cache_clear()  # An earlier test may have loaded the model.
    with pytest.MonkeyPatch.context() as patch:
        for name, value in (
            ("HF_HUB_OFFLINE", True),
            ("HF_HUB_CACHE", f"{_NO_MODELS.name}/hub"),
            ("HF_ASSETS_CACHE", f"{_NO_MODELS.name}/assets"),
        ):
            patch.setenv(name, str(value))
            patch.setattr(hub, name, value)  # It reads the environment only once.
        return (yield)


def pytest_unconfigure():
    _NO_MODELS.cleanup()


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
