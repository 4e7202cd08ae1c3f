"""The `alerts` and `acknowledge` commands."""

import uuid
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime

from kcare.cli.output import Output, Report
from kcare.wiring.connection import run_on_graph
from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, next_on
from kcare_core.tasks import until
from kcare_core.text.names import choices

TEST = "This is a test. Please answer it now, just as you would a real call for help."
SENDING_S = 25.0


def alerts(arguments: Namespace, output: Output) -> Report:
    """List the open calls for help, or with `--test` send a test alert."""
    if arguments.test:
        return run_on_graph(_test)
    news = run_on_graph(lambda bus: next_on(bus, ports.ALERTS))
    fields = {"alerts": [*map(asdict, news.alerts)], "problem": news.problem, "tested": news.tested}
    lines = [
        format_alerts(news.alerts) or "No alert is open.",
        news.problem and f"Warning: {news.problem}.",
    ]
    return Report(Code.OK, "", fields, "\n".join(filter(None, lines)))


async def _test(bus: Bus) -> Report:
    told: dict[int, tuple[str, ...]] = {}
    bus.subscribe(ports.ALERTS, lambda news: told.update((a.id, a.told) for a in news.alerts))
    (receipt := await bus.call(ports.RAISE, m.Call(uuid.uuid4().hex, TEST, m.TEST))).check()
    if not await until(lambda: bool(told.get(receipt.id)), SENDING_S):
        problem = f"Test {receipt.id} has reached nobody. The log of the alerts node says why."
        return Report(Code.TIMEOUT, problem, {"id": receipt.id})
    sent = f"Test {receipt.id} has reached {choices(told[receipt.id])} so far."
    return Report(Code.OK, f"{sent} It passes once one of them answers it.", {"id": receipt.id})


def acknowledge(arguments: Namespace, output: Output) -> Report:
    """Close one call for help, or all of them."""
    request = m.Acknowledgement(arguments.id, arguments.by)
    outcome = run_on_graph(lambda bus: bus.call(ports.ACKNOWLEDGE, request))
    return Report(outcome.code, outcome.message)


def format_alerts(some: Iterable[m.Alert]) -> str:
    """Return a line of text for each alert, with its time and who was told."""
    return "\n".join(
        f"Alert {a.id}, {datetime.fromtimestamp(a.stamp).astimezone():%Y-%m-%d %H:%M}: {a.text!r}."
        f" Told: {choices(a.told) or 'nobody'}."
        for a in some
    )
