"""A zip file for a bug report. Only listed files go in, so it holds no database and no image."""

import importlib.metadata
import json
import os
import platform
import re
from collections.abc import Iterator
from pathlib import Path

from kcare.data.files import new_archive
from kcare_core.config.files import locate
from kcare_core.config.setup import Settings
from robot_agent.trace.records import FILE, oldest_first, runs_folder

FORMAT_VERSION, RUNS, LAST_BYTES, REMOVED = 1, 5, 500_000, "[removed]"
SHORTEST_SECRET = 4
_SECRET = r"key|token|secret|password|passwd|authorization|credential"
_SECRETS = re.compile(
    rf"""
    (?<=://)[^\s/]+(?=@)                                  # Before a URL's host.
    | (?<=[#?])(?<![\s"'][#])[\w.~%=&+/-]{{8,}}           # A sign-in link's end, or a query.
    | (?P<label>(?:{_SECRET})s?["']?[ ]*[:=][ ]*["']?(?:bearer[ ]|api-key[ ])?)[^\s"',]+
    | (?<![\w-])(?=[\w-]*\d)(?=[\w-]*[a-z])[\w-]{{32,}}   # Whatever else looks drawn at random.
    | ^.*[█▀▄].*$                                         # A link's QR code.
    """,
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)


def without_secrets(text: str) -> str:
    """Return `text` with keys, tokens, passwords and sign-in links redacted."""
    for name, value in os.environ.items():
        if re.search(_SECRET, name, re.IGNORECASE) and len(value.strip()) >= SHORTEST_SECRET:
            text = text.replace(value.strip(), REMOVED)
    return _SECRETS.sub(lambda match: (match["label"] or "") + REMOVED, text)


def write_report(home: Path, settings: Settings, file: Path) -> list[str]:
    """Write the report, and return the names of the files in it. Raises ConfigError."""
    packages = {each.name: each.version for each in importlib.metadata.distributions()}
    about = {
        "version": FORMAT_VERSION,
        "platform": platform.platform(),
        "python": platform.python_version(),
        "cores": os.cpu_count(),
        "packages": sorted(f"{name}=={version}" for name, version in packages.items()),
    }
    with new_archive(file) as archive:
        archive.writestr("about.json", json.dumps(about, indent=2))
        for name, path in _chosen(home, settings):
            archive.writestr(name, without_secrets(_tail(path)))
        return archive.namelist()


def _chosen(home: Path, settings: Settings) -> Iterator[tuple[str, Path]]:
    yield "site.yaml", locate(settings.site, "sites")
    yield "robot.yaml", locate(settings.robot, "robots")
    runs = oldest_first(runs_folder(False), runs_folder(True))[-RUNS:]
    logs = (*home.glob("logs/**/*.log"), *home.glob("logs/*/parameters.yaml"))
    for path in (*(run / FILE for run in runs), *sorted(logs), *home.glob("stops/*.json")):
        if path.is_file():
            yield path.relative_to(home).as_posix(), path


def _tail(path: Path) -> str:
    """Return at most the last LAST_BYTES of a file, from the start of a line.

    Half of a secret would not be recognised as one.
    """
    with path.open("rb") as stream:
        if stream.seek(max(path.stat().st_size - LAST_BYTES, 0)):
            stream.readline()
        return stream.read(LAST_BYTES).decode(errors="replace")
