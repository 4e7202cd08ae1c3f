import json

import pytest

from kcare.cli import main


@pytest.fixture
def kcare(capsys):
    def call(*words):
        status = main([*map(str, words), "--json"])
        return status, json.loads(capsys.readouterr().out)

    return call
