"""The base install does a fetch, and what needs an extra says how to install it."""

import json
import subprocess
import sys

import pytest

from kcare_core.extras import MODULES

BLOCKED = sorted({name for names in MODULES.values() for name in names} - {"torch"})  # scipy asks.
# A module that is None in `sys.modules` can be neither found nor imported.
WITHOUT_EXTRAS = (
    f"import sys; sys.modules.update(dict.fromkeys({BLOCKED}));"
    "from kcare.cli import main; sys.exit(main())"
)


def run_without_extras(*words):
    command = [sys.executable, "-c", WITHOUT_EXTRAS, *words, "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def test_the_whole_robot_runs_without_an_extra():
    assert run_without_extras("skill", "forward::0.1", "--lockstep")["code"] == ""


def test_a_call_for_help_is_heard_without_an_extra():
    assert run_without_extras("run", "help, I have fallen", "--lockstep")["code"] == "alert"


@pytest.mark.parametrize(
    ("words", "extra"),
    [
        (["up"], "web"),
        (["up", "--no-dashboard"], "jobs"),
        (["jobs", "list"], "jobs"),
        (["mcp"], "llm"),
        (["site", "map", "map.yaml"], "mapping"),
        (["run", "come here", "--lockstep", "--llm-url", "http://127.0.0.1:9/v1"], "llm"),
        (["run", "come here", "--lockstep", "--policies", "planner,servo"], "policies"),
        (["run", "come here", "--lockstep", "--record", "run.mp4"], "video"),
        (["policy", "list"], "policies"),
    ],
)
def test_a_missing_extra_names_the_command_that_installs_it(words, extra):
    result = run_without_extras(*words)
    assert result["code"] == "bad_input"
    assert f"pip install '.[{extra}]'" in result["message"]
