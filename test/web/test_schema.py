"""schemathesis, against the server's own OpenAPI description."""

import subprocess
import sys

from limits import parse

from kcare_web.routes import access


def test_no_call_is_a_server_error(served, monkeypatch, tmp_path):
    for limit in ("READS", "COMMANDS"):
        monkeypatch.setattr(access, limit, parse("100000/minute"))
    history = served.app_state.async_jobs.history  # No worker is there to end a wait.
    monkeypatch.setattr(
        served.app_state.async_jobs, "history", lambda number, _: history(number, 0)
    )
    admin = served.person("admin")
    assert admin.post("stop").status_code == 200  # So that no generated request takes minutes.
    options = "--checks not_a_server_error,response_schema_conformance --max-examples 12 --seed 1"
    options += " --phases coverage,fuzzing --generation-database none --request-timeout 300"
    options += " --suppress-health-check all --no-color --exclude-path /api/reset"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{served.url}/api/openapi.json"]
    command += [*options.split(), "--exclude-name", "DELETE /api/session"]
    command += ["--header", f"Authorization: {admin.headers['Authorization']}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr
    described = sum(map(len, admin.get("openapi.json").json()["paths"].values()))
    assert f"Tested: {described - 2}\n" in done.stdout, done.stdout[-2000:]
    assert admin.get("session").status_code == 200
