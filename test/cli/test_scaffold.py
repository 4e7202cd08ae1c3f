"""`init`, `schema` and `completion`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from kcare_core.config.robot import load_robot
from support.lockstep import HOME


def test_what_init_writes_runs_as_it_is_and_is_never_overwritten(kcare, tmp_path):
    folder = tmp_path / "우리 집"
    assert kcare("init", folder)[0] == 0
    config = ("--config", folder / "kcare.yaml")
    status, out = kcare("run", "go to the dining table", "--lockstep", *config)
    assert (status, out["harm"]) == (0, [])
    assert kcare("plan", "go to the counter", *config)[0] == 1  # Only the bundled home has one.
    site, schema = (folder / "site.yaml").read_text(), (folder / "site.schema.json").read_text()
    jsonschema.validate(yaml.safe_load(site), json.loads(schema))
    (folder / "site.yaml").write_text("mine")
    assert (kcare("init", folder)[0], (folder / "site.yaml").read_text()) == (2, "mine")


def test_each_default_in_the_config_can_be_uncommented(kcare, tmp_path):
    kcare("init", tmp_path)
    text = (file := tmp_path / "kcare.yaml").read_text("utf-8")
    blocks = [block.rpartition("\n") for block in text.strip().split("\n\n")]
    text = "\n".join(f"{head}\n{last.replace('# ', '', 1)}" for head, _, last in blocks)
    file.write_text(text.replace("\n", "\r\n"), "utf-8-sig")
    assert kcare("plan", "bring me the mug", "--config", file)[0] == 0
    file.write_text(text.replace("web_port", "web_prot"), "utf-8")
    status, out = kcare("plan", "bring me the mug", "--config", file)
    assert (status, "web_prot" in out["message"]) == (2, True)


@pytest.mark.parametrize("name", ["home", "kaair", "kaair6", "kaair_real"])
def test_the_schemas_take_the_bundled_files_and_refuse_a_wrong_key(kcare, name):
    kind, model = ("site", HOME) if name == "home" else ("robot", load_robot(name))
    schema, data = kcare("schema", kind)[1]["schema"], yaml.safe_load(model.path.read_text())
    jsonschema.validate(data, schema)
    with pytest.raises(jsonschema.ValidationError, match="colour"):
        jsonschema.validate(data | {"colour": 1}, schema)


def test_bash_completes_a_command_and_an_option():
    script = """source <(kcare completion bash)
    for COMP_LINE in "kcare doc" "kcare up --web-h"; do
        export COMP_LINE COMP_POINT=${#COMP_LINE}
        $(complete -p kcare | grep -o '_python\\w*') kcare 2>/dev/null; echo $COMPREPLY
    done"""
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", script], env=os.environ | {"PATH": path}, capture_output=True, check=True
    )
    assert done.stdout.split() == [b"doctor", b"--web-host"]
