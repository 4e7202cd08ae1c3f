"""`kcare models fetch`, against a stand-in for the hub."""

import subprocess
import sys

import pytest

from kcare_core.codes import ConfigError
from kcare_core.config.vision import Siglip
from vision_bridge.detectors.siglip import files

MODEL = Siglip().model


def test_other_tests_see_no_model():
    with pytest.raises(ConfigError, match="not downloaded"):
        files.locate(MODEL)


def test_their_subprocesses_see_no_model():
    code = f"from {files.__name__} import locate; locate({MODEL!r})"
    assert b"not downloaded" in subprocess.run([sys.executable, "-c", code], stderr=-1).stderr


@pytest.mark.model
def test_the_real_model_is_fetched(kcare):
    status, result = kcare("models", "fetch")
    assert (status, result["folder"]) == (0, str(files.locate(MODEL)))
