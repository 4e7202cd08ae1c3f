"""Checks that a call for help would reach someone, and be heard in the room."""

import shutil
from collections.abc import Iterator

from kcare.wiring.alerts import read_directory
from kcare_alerts.dispatcher import NOBODY
from kcare_alerts.speaker import ESPEAK
from kcare_core.config.setup import Setup
from kcare_core.finding import Finding, judged


def alerts(setup: Setup, real: bool) -> Iterator[Finding]:
    """Check the recipients and the speech output. A simulator or attended robot needs neither."""
    directory, alone = read_directory(), real and not setup.site.attended
    for problem in directory.problems:
        yield Finding("error", "alerts", "recipients", "addresses that work", problem, "correct it")
    count, fix = len(directory.recipients), "see docs/alerts.md, and run `kcare alerts --test`"
    if count or alone:
        found = f"{count} addresses" if count else NOBODY
        yield judged(bool(count), "alerts", "recipients", "someone to tell", found, fix)
    if alone and not setup.settings.voice:
        found, fix = shutil.which(ESPEAK) or "", f"install {ESPEAK}, or turn `voice` on"
        yield judged(
            bool(found), "alerts", ESPEAK, "a way to speak", found or "none", fix, "warning"
        )
