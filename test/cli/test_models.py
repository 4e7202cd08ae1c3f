"""`kcare models fetch`, against a stand-in for the hub."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml
from huggingface_hub import constants, file_download, hf_api

from kcare.cli import models
from kcare.doctor import machine
from kcare_core.codes import ConfigError
from kcare_core.config.files import locate
from kcare_core.config.setup import Settings, Setup
from kcare_core.config.vision import SiglipConfig
from kcare_core.pretrained import files

ROOT = Path(__file__).resolve().parents[2]
MODEL, COMMIT = SiglipConfig().model, "a" * 40
FILES = {
    files.CONFIG: b'{"model_type": "siglip"}',
    files.TOKENIZERS[0]: b"tokens",
    files.WEIGHTS: b"weights" * 1000,
}


class Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        hub.asked.append(self.path)
        listing = {"id": MODEL, "sha": COMMIT, "siblings": [{"rfilename": n} for n in hub.files]}
        body = json.dumps(listing).encode() if "/api/" in self.path else hub.files[name]
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: len(body) // 2] if name == hub.cuts else body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Its weights are not a model's, so loading is only a check that they came whole."""

    def load(model):
        if (files.locate(model) / files.WEIGHTS).read_bytes() != FILES[files.WEIGHTS]:
            raise ConfigError("not a whole SigLIP model")

    with ThreadingHTTPServer(("127.0.0.1", 0), Answer) as server:
        server.files, server.cuts, server.asked = dict(FILES), None, []
        url = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(hf_api.api, "endpoint", url)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(file_download.time, "sleep", lambda _: None)  # Between its retries.
        monkeypatch.setattr(models, "load_namer", load)
        monkeypatch.setattr(models, "Classifier", load)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def robot_with(folder, **vision):
    bundled = locate("kaair", "robots")
    robot = yaml.safe_load(bundled.read_text())
    robot |= {"urdf": str(bundled.parent / robot["urdf"]), "vision": vision}
    (file := folder / "robot.yaml").write_text(yaml.safe_dump(robot))
    return str(file)


def folder_with(parent, contents):
    (folder := parent / "model").mkdir()
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return str(folder)


def test_other_tests_see_no_model():
    with pytest.raises(ConfigError, match="not downloaded"):
        files.locate(MODEL)


def test_their_subprocesses_see_no_model():
    code = f"from {files.__name__} import locate; locate({MODEL!r})"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert b"not downloaded" in ended.stderr


def test_the_model_goes_into_the_cache_of_the_hub(kcare, hub, tmp_path):
    status, result = kcare("models", "fetch")
    assert status == 0
    assert Path(result["folder"]).is_relative_to(tmp_path / "hub")
    assert {file.name: file.read_bytes() for file in Path(result["folder"]).iterdir()} == FILES


def test_a_model_that_is_there_is_not_asked_for_again(kcare, hub):
    kcare("models", "fetch")
    hub.asked.clear()
    assert (kcare("models", "fetch")[0], hub.asked) == (0, [])


@pytest.mark.parametrize("name", [files.CONFIG, files.WEIGHTS])
def test_the_next_try_mends_a_download_that_was_cut_off(kcare, hub, name):
    hub.cuts = name
    status, result = kcare("models", "fetch")
    assert status == 1
    assert f"cannot download {name} of {MODEL}" in result["message"]
    with pytest.raises(ConfigError, match="kcare models fetch"):
        files.locate(MODEL)
    hub.cuts = None
    assert kcare("models", "fetch")[0] == 0


def test_damaged_weights_are_downloaded_again(kcare, hub):
    weights = Path(kcare("models", "fetch")[1]["folder"]) / files.WEIGHTS
    weights.write_bytes(b"wei")
    assert (kcare("models", "fetch")[0], weights.read_bytes()) == (0, FILES[files.WEIGHTS])


def test_another_kind_of_model_is_refused_before_any_download(kcare, hub):
    del hub.files[files.TOKENIZERS[0]]
    assert "there is no tokenizer.model" in kcare("models", "fetch")[1]["message"]
    assert [path for path in hub.asked if "/resolve/" in path] == []


def test_with_no_hub_the_error_names_the_model(kcare):
    status, result = kcare("models", "fetch")
    assert (status, result["code"]) == (1, "perception_unavailable")
    assert f"cannot download {MODEL}" in result["message"]


@pytest.mark.parametrize(
    ("contents", "reason"),
    [
        (None, "No such file"),
        ({}, "there is no config.json"),
        (FILES, "not a whole SigLIP model"),
        (FILES | {files.CONFIG: b"{"}, "not a whole SigLIP model"),
        (FILES | {files.CONFIG: b'{"model_type": "bert"}'}, "is not siglip"),
    ],
)
def test_a_folder_that_is_no_model_is_named(kcare, tmp_path, contents, reason):
    folder = str(tmp_path / "none") if contents is None else folder_with(tmp_path, contents)
    robot = robot_with(tmp_path, siglip={"model": folder})
    status, result = kcare("models", "fetch", "--robot", robot)
    assert status == 2
    assert result["message"].startswith(folder)
    assert reason in result["message"]


@pytest.mark.parametrize(
    ("detectors", "levels"),
    [(["siglip", "color"], ["warning"]), (["siglip"], ["error"]), (["color"], [])],
)
def test_the_doctor_names_the_command_for_a_missing_model(tmp_path, detectors, levels):
    found = machine.model(Setup(Settings(robot=robot_with(tmp_path, detectors=detectors))))
    wanted = [(each, "kcare models fetch") for each in ("warning", *levels)]
    assert [(f.level, f.fix) for f in found] == wanted


def test_the_doctor_passes_a_model_that_is_there(kcare, hub):
    kcare("models", "fetch")
    assert [finding.level for finding in machine.model(Setup(Settings()))] == ["ok", "ok"]


@pytest.mark.parametrize(("status", "tries"), [(0, 1), (1, 2)])
def test_make_setup_tries_again_only_after_a_failed_fetch(tmp_path, status, tries):
    (script := tmp_path / "kcare").write_text(f"#!/bin/sh\necho fetching\nexit {status}\n")
    script.chmod(0o755)
    command = ["make", "setup", f"VENV={tmp_path}", f"BIN={tmp_path}", "-o", tmp_path / ".kcare"]
    alone = {"PATH": os.environ["PATH"]}  # Without the flags of a make that runs the tests.
    said = [subprocess.check_output(command, cwd=ROOT, env=alone) for _ in range(2)]
    assert b"".join(said).count(b"fetching") == tries


@pytest.mark.model
def test_a_folder_with_the_real_model_is_prepared(kcare, tmp_path):
    robot = robot_with(tmp_path, siglip={"model": (folder := str(files.fetch(MODEL)))})
    status, result = kcare("models", "fetch", "--robot", robot)
    assert (status, result["folder"]) == (0, folder)
