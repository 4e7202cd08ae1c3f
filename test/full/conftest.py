"""A real llama-server with a small model. `make test-full` installs it."""

import contextlib
import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest

from full.gguf_of import convert
from support.ros_graph import LiveGraph, private_domain

FOLDER = Path(sys.prefix) / "llama"


@pytest.fixture(scope="session")
def llama():
    name = os.environ["KCARE_TEST_MODEL"]
    if not (file := FOLDER / f"{name.rpartition('/')[2]}.gguf").exists():
        convert(name, file)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --ctx-size 4096 --parallel 1 --jinja".split()
    command = [FOLDER / "bin" / "llama-server", "--model", file, *options]
    with (FOLDER / "server.log").open("w") as log, subprocess.Popen(command, stderr=log) as server:
        try:
            while not _healthy(f"http://127.0.0.1:{port}/health"):
                assert server.poll() is None, f"see {log.name}"
                time.sleep(0.5)
            yield {"llm_url": f"http://127.0.0.1:{port}/v1", "llm_timeout_s": 60}
        finally:
            server.kill()


@pytest.fixture
def live():
    with private_domain() as domain, contextlib.closing(LiveGraph(domain)) as made:
        yield made


def _healthy(url):
    try:
        with urllib.request.urlopen(url, timeout=5):
            return True
    except OSError:
        return False
