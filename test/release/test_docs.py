"""The manual's commands run, and what it names exists."""

import functools
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from kcare_lab.report import PAGE, updated_page
from support.lockstep import simulate

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def test_the_tutorial_runs_as_it_is_written(tmp_path):
    """A block after "as `FILE`:" is saved, and each line under a command is in its output."""
    installed = str(tmp_path / "installed")  # pip leaves the environment alone, and asks no index.
    environment = os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "PYTHONPATH": installed,
        "PIP_TARGET": installed,
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",
    }
    page, ran = (ROOT / "docs/tutorial.md").read_text("utf-8"), 0
    for file, block in re.findall(r"(?:as `(\S+)`:\n\n)?```\w+\n(.*?)```", page, re.DOTALL):
        if file:
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_text(block)
            continue
        for command, *shown in map(str.splitlines, block.split("$ ")[1:]):
            done = subprocess.run(
                command, shell=True, cwd=tmp_path, env=environment, capture_output=True
            )
            output, ran = (done.stdout + done.stderr).decode(), ran + 1
            assert done.returncode == 0, output
            assert [line for line in shown if line not in output] == [], output
    assert ran == page.count("\n$ ") > 5


def test_everything_that_a_skill_is_promised_exists():
    names = set(re.findall(r"self\.body\.([\w.]+)", (ROOT / "docs/skill-api.md").read_text()))

    async def main(rig):
        await rig.body.world.ready()
        return [functools.reduce(getattr, name.split("."), rig.body) for name in names]

    assert len(simulate(main, only=["skills"])) > 20


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_local_link_leads_somewhere(page):
    links = re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text("utf-8"))
    targets = [(page.parent / file if file else page, anchor) for file, anchor in links]
    broken = [
        f"{file}#{anchor}"
        for file, anchor in targets
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_performance_page_shows_the_stored_results():
    assert (ROOT / PAGE).read_text("utf-8") == updated_page(ROOT), "run `make docs`"
