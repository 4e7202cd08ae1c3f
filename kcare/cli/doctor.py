"""The `doctor` and `status` commands."""

import asyncio
import contextlib
from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kcare.cli.output import Output, Report
from kcare.cli.settings import setup_of
from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, next_on
from kcare_core.text.names import choices

MORE_S = 2.0
"""How long `status` waits for the other nodes, once it has heard the manager."""


def doctor(arguments: Namespace, output: Output) -> Report:
    """Run every check, and print each problem with its fix."""
    from kcare.doctor.examination import examine

    findings = examine(setup_of(arguments))
    counts = Counter(finding.level for finding in findings)
    problems = sorted((each for each in findings if each.level != "ok"), key=lambda f: f.level)
    passed = dict.fromkeys(f.code for f in findings if all(f.code != p.code for p in problems))
    summary = f"Errors: {counts['error']}. Warnings: {counts['warning']}. Passed: {counts['ok']}."
    for each in problems:
        output.reply(
            f"{each.level.upper()} {each.code}: {each.field}\n  expected: {each.expected}\n"
            f"  found:    {each.found}\n  fix:      {each.fix}\n"
        )
    output.reply(f"OK {choices(passed)}")
    code = Code.PRECONDITION if counts["error"] else Code.OK
    return Report(code, summary, {"findings": [*map(asdict, findings)]})


def status(arguments: Namespace, output: Output) -> Report:
    """Summarise the running robot's nodes, safety state, request and alerts."""
    from kcare.wiring.connection import run_on_graph

    return run_on_graph(_status)


async def _status(bus: Bus) -> Report:
    async def heard(topic: ports.Topic[Any]) -> Any:
        with contextlib.suppress(Failure):
            return await next_on(bus, topic, MORE_S)

    try:
        graph = await next_on(bus, ports.GRAPH_STATE)
    except Failure:
        problem = f"no robot answers on {bus.scope}; `kcare doctor` says why"
        raise Failure(Code.NODE_LOST, problem) from None
    topics = (ports.SAFETY_STATE, ports.RUN_STATE, ports.ALERTS, ports.heartbeat("web"))
    safety, run, alerts, web = await asyncio.gather(*(heard(topic) for topic in topics))
    nodes = (*graph.nodes, *graph.fronts)
    down = [f"{node.node} is {node.state}" for node in nodes if node.state != "active"]
    kind, stopped = "simulated" if graph.simulated else "real", not safety or safety.stopped
    lines = {
        "Robot": f"{Path(graph.robot).stem} in {Path(graph.site).stem}, {kind}, on {bus.scope}",
        "Nodes": choices(down) if down else f"all {len(nodes)} active",
        "Safety": "unknown" if not safety else f"stopped: {safety.reason}" if stopped else "free",
        "Mode": safety and safety.mode != "normal" and safety.mode,
        "Warnings": safety and "; ".join(safety.warnings),
        "Request": run
        and run.run_id
        and f"{run.instruction!r}, {run.state}. {run.message}".strip(),
        "Alerts": alerts and alerts.alerts and f"{len(alerts.alerts)} open; see `kcare alerts`",
        "Warning": alerts and alerts.problem,
        "Dashboard": web and web.detail,
    }
    fields = {
        "simulated": graph.simulated,
        "nodes": {node.node: node.state for node in nodes},
        "stopped": safety and safety.stopped,
        "reason": safety and safety.reason,
        "run": run and asdict(run),
        "alerts": alerts and [*map(asdict, alerts.alerts)],
        "dashboard": web and web.detail,
    }
    text = "\n".join(f"{name:10} {value}" for name, value in lines.items() if value)
    if down or stopped:
        problem = "the robot cannot work; `kcare doctor` says why"
        return Report(Code.PRECONDITION, problem, fields, f"{problem}\n{text}")
    return Report(Code.OK, "", fields, text)
