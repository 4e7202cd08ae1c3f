"""All the checks, each only once those that it rests on have passed."""

from collections.abc import Iterable

from kcare.doctor import machine, state
from kcare.doctor.servers import job_store, servers
from kcare_core.config.setup import Setup
from kcare_core.finding import Finding


def examine(setup: Setup) -> list[Finding]:
    findings = [*machine.install()]
    if _failed(findings):
        return [*findings, *machine.disk(), *machine.files(setup)]
    # These load ROS.
    from kcare.doctor import graph, topics
    from kcare.doctor.survey import survey
    from kcare.wiring.connection import run_on_graph

    found = run_on_graph(lambda bus: survey(bus, setup))
    files = [*machine.files(found.setup)]
    findings += [*machine.disk(), *files, *graph.discovery(found)]
    findings += state.nodes(found.graph, found.scope)
    if not _failed(each for each in files if each.code == "files"):
        findings += [*topics.topics(found), *graph.monitor_path(found)]
        if monitor := found.safety:
            findings += [*state.safety(monitor), state.override(state.driven(monitor), "warning")]
        findings += [*machine.extras(found.setup), *servers(found.setup)]
    if not _failed(each for each in findings if each.code == "disk"):
        findings += job_store()
    return findings


def _failed(findings: Iterable[Finding]) -> bool:
    return any(finding.level == "error" for finding in findings)
