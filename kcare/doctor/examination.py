"""Running all of the doctor's checks in order."""

from collections.abc import Iterable

from kcare.doctor import machine, state
from kcare.doctor.alerts import alerts
from kcare.doctor.servers import check_job_store, servers
from kcare_core.config.setup import Setup
from kcare_core.extras import is_installed
from kcare_core.finding import Finding


def examine(setup: Setup) -> list[Finding]:
    """Return the findings of all the checks. Each runs only if those that it needs have passed."""
    findings = [*machine.install()]
    if _failed(findings):
        return [*findings, *machine.disk(), *machine.files(setup)]
    # These load ROS.
    from kcare.doctor import graph, topics
    from kcare.doctor.mounts import mounts
    from kcare.doctor.survey import GraphSurvey, survey
    from kcare.wiring.connection import run_on_graph
    from kcare_core.ros.bus import RosBus
    from kcare_core.ros.remapping import Remapping

    async def listen(bus: RosBus) -> tuple[GraphSurvey, list[Finding]]:
        found = await survey(bus, setup)
        if not found.graph or _failed([*machine.files(found.setup), *topics.topics(found)]):
            return found, []
        bus.set_remapping(Remapping.of(found.setup))
        if found.setup.settings.use_sim_time:
            bus.follow_sim_time()
        return found, await mounts(bus, found.setup)

    found, cameras = run_on_graph(listen)
    files = [*machine.files(found.setup)]
    findings += [*machine.disk(), *files, *graph.discovery(found)]
    findings += state.nodes(found.graph, found.scope)
    if not _failed(each for each in files if each.code == "files"):
        findings += [*topics.topics(found), *graph.monitor_path(found), *cameras]
        if monitor := found.safety:
            findings += [*state.safety(monitor), state.override(state.driven(monitor), "warning")]
            findings.append(state.mode(monitor, "warning"))
        findings += [
            *machine.extras(found.setup),
            *machine.model(found.setup),
            *servers(found.setup),
            *alerts(found.setup, bool(found.graph and not found.graph.simulated)),
        ]
    if is_installed("jobs") and not _failed(each for each in findings if each.code == "disk"):
        findings += check_job_store()
    return findings


def _failed(findings: Iterable[Finding]) -> bool:
    return any(finding.level == "error" for finding in findings)
