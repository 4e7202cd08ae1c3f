"""Headless Chromium, before `kcare up`. `make test-services` installs axe-core."""

import contextlib
import json
import math
import os
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from kcare_core.geometry import Pose2D
from support.lockstep import HOME, changed
from support.ros_graph import PATIENCE_S, LiveGraph, private_domain

AXE = Path(sys.prefix) / "axe/node_modules/axe-core/axe.min.js"
MARKUP = "&amp; <img src"
"""An object's name, which can have no `>` and no `=`."""
QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic"
SIZES = {"desktop": {"width": 1280, "height": 900}, "phone": {"width": 390, "height": 844}}
expect.set_options(timeout=PATIENCE_S * 1000)


class Home:
    def __init__(self, live, browser):
        self.live, self._browser, self.faults, self.markup = live, browser, [], MARKUP

    def open(self, name, role="operator", size="desktop", **options):
        link = self.live.kcare("account", name, "--role", role)[1]["link"]
        options |= {"viewport": SIZES[size], "reduced_motion": "reduce"}
        page = self._browser.new_context(**options).new_page()
        page.set_default_timeout(60_000)
        own = link.partition("/#")[0]
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda dialog: self.faults.append(dialog.message))
        page.on(
            "request",
            lambda r: r.url.startswith((own, "blob:", "data:")) or self.faults.append(r.url),
        )
        page.goto(link)
        expect(page.locator("body")).to_have_attribute("data-link", "live")
        return page

    def photograph(self, page, name):
        if folder := os.environ.get("KCARE_SHOTS"):
            page.screenshot(path=f"{folder}/{name}.png", full_page=True)

    def audit(self, page, name):
        self.photograph(page, name)
        page.evaluate(AXE.read_text())
        found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")[
            "violations"
        ]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not serious, json.dumps(serious)[:3000]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def leave(self):
        for context in self._browser.contexts:
            for page in context.pages:
                if page.locator("#give-up").is_visible():
                    page.click("#give-up")
                    expect(page.locator("#give-up")).to_be_hidden()
            context.close()


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    assert program, "the browser tests need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET.split())


@contextlib.contextmanager
def running(browser, folder, *options):
    with private_domain() as domain, contextlib.closing(LiveGraph(domain)) as live:
        live.environment["KCARE_HOME"] = str(folder / "kcare-home")
        live.up(*options, dashboard=True, jobs=True)
        live.dashboard()
        yield Home(live, browser)


@pytest.fixture(scope="module")
def _started(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    look = {"color": "#e020c0", "shape": "box", "size": [0.04, 0.04, 0.04]}
    marked = {f"objects__{MARKUP}": {"at": "counter", "appearance": look}}
    with running(browser, folder, "--site", changed(HOME, folder, **marked)) as started:
        yield started


@pytest.fixture
def new_home(browser, tmp_path):
    """A robot that has no map, and stands before the table of the bundled home."""
    table = HOME.box("table")
    start = table.pose.compose(Pose2D(table.depth / 2 + 0.9, 0, math.pi))
    (site := tmp_path / "flat.yaml").write_text("version: 1\n")
    (world := tmp_path / "truth.yaml").write_text(f"site: home\nthings: {{}}\nstart: {[*start]}\n")
    options = "--site", str(site), "--world", str(world), "--mode", "tour"
    with running(browser, tmp_path, *options) as started:
        yield started
        started.leave()
        assert not started.faults


@pytest.fixture
def home(_started):
    _started.faults.clear()
    yield _started
    _started.leave()
    assert not _started.faults
