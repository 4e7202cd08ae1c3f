"""Each store: a file of SQLite, and a database in a real PostgreSQL that the tests start."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from support.job_store import VirtualJobStore, free_port, wait


class Postgres:
    def __init__(self, folder):
        found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self._bin, self._data, self.port = (
            Path(found).resolve().parent,
            f"{folder}/data",
            free_port(),
        )
        self._as = {"cwd": folder, "user": "nobody" if os.geteuid() == 0 else None}
        if self._as["user"]:  # It refuses to run as root.
            shutil.chown(folder, "nobody")
        options = "--auth trust --username kcare --encoding UTF8 --no-locale --no-sync"
        command = [self._bin / "initdb", *options.split(), self._data]
        subprocess.run(command, check=True, capture_output=True, **self._as)
        self._numbers = itertools.count()

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c max_connections=200"
        command = [self._bin / "postgres", "-D", self._data, *options.split()]
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._as)
        wait(lambda: self._client("pg_isready").returncode == 0, 120)

    def crash(self):
        """With no checkpoint, so it starts again from its log."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def database(self):
        self._client("createdb", name := f"test{next(self._numbers)}").check_returncode()
        return f"postgresql://kcare:hunter2@127.0.0.1:{self.port}/{name}"

    def _client(self, program, *words):
        command = [self._bin / program, *f"-h 127.0.0.1 -p {self.port} -U kcare".split(), *words]
        return subprocess.run(command, capture_output=True, check=False)


@pytest.fixture(scope="session")
def postgres():
    with tempfile.TemporaryDirectory() as folder:
        (server := Postgres(folder)).start()
        yield server
        server.crash()


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.services)])
def each_store(request, monkeypatch):
    if request.param == "postgres":
        monkeypatch.setenv("KCARE_JOBS_STORE", request.getfixturevalue("postgres").database())


@pytest.fixture
def job_store(each_store):
    with VirtualJobStore() as made:
        made._zone = "UTC"
        yield made
