"""`alerts` and `acknowledge`."""

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime

from kcare.cli.output import Output, Report
from kcare.wiring.connection import run_on_graph
from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import next_on


def alerts(arguments: Namespace, output: Output) -> Report:
    found = run_on_graph(lambda bus: next_on(bus, ports.ALERTS)).alerts
    fields = {"alerts": [asdict(alert) for alert in found]}
    return Report(Code.OK, "", fields, listed(found) or "No alert is open.")


def acknowledge(arguments: Namespace, output: Output) -> Report:
    request = m.Acknowledgement(arguments.id)
    outcome = run_on_graph(lambda bus: bus.call(ports.ACKNOWLEDGE, request))
    return Report(outcome.code, outcome.message)


def listed(some: Iterable[m.Alert]) -> str:
    return "\n".join(
        f"Alert {a.id}, {datetime.fromtimestamp(a.stamp).astimezone():%Y-%m-%d %H:%M}: {a.text!r}"
        for a in some
    )
