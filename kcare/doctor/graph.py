"""Checks that the robot is found, and that commands reach its drivers only through the monitor."""

from collections.abc import Iterator

from kcare.doctor.survey import GraphSurvey
from kcare.wiring.launcher import claimed_scopes
from kcare_core.comms import ports
from kcare_core.finding import Finding, judged
from kcare_core.text.names import choices

MONITOR = ports.STOP.node


def discovery(survey: GraphSurvey) -> Iterator[Finding]:
    """Check that a robot answers, and if none does, suggest where it may be."""
    wanted, suffix = f"a robot on {survey.scope}", f"/{ports.GRAPH_STATE.name}"
    if survey.graph:
        yield Finding("ok", "discovery", survey.scope, wanted, "a robot", "")
        return
    local = claimed_scopes()
    spaces = [name.removesuffix(suffix) for name in survey.topics if name.endswith(suffix)]
    domain = survey.scope.partition(".")[0]
    scopes = {*local, *(domain + space.replace("/", ".") for space in spaces)} - {survey.scope}
    if survey.scope in local:
        found = "it runs on this machine, and is not heard"
        fix = "give both the same RMW_IMPLEMENTATION"
    elif scopes:
        found = f"robots on {choices(sorted(scopes))}"
        fix = ", or ".join(map(_settings_for, sorted(scopes)))
    else:
        found = "none on this machine"
        fix = (
            "start one with `kcare up` or `ros2 launch`; for one on another machine, set its"
            " ROS_DOMAIN_ID, and name this machine among its `peers`"
        )
    yield Finding("error", "discovery", "ROS_DOMAIN_ID", wanted, found, fix)


def _settings_for(scope: str) -> str:
    domain, _, space = scope.removeprefix("domain-").partition(".")
    return f"export ROS_DOMAIN_ID={domain} KCARE_NAMESPACE={space.replace('.', '/')}"


def monitor_path(survey: GraphSurvey) -> Iterator[Finding]:
    """Check that only the monitor publishes each command topic, and that a driver subscribes."""
    for line in (line for line in survey.lines if not line.expected.reads):
        names = [each.node_name for each in line.publishers]
        if names:
            fix = "end the other publisher, or point it at the monitor's input; then `kcare reset`"
            wanted = f"{MONITOR} as the only publisher"
            yield judged(names == [MONITOR], "monitor", line.name, wanted, choices(names), fix)
        copy = line.expected.topic is ports.HARDWARE_TRAJECTORY
        if survey.graph and not (copy and survey.setup.robot.drivers.controllers):
            own = {node.node for node in survey.graph.nodes} - {"simulator"}
            heard = [each.node_name for each in line.subscribers if each.node_name not in own]
            fix = "start the driver, or give its topic under `drivers` in the robot file"
            wanted = "a driver that subscribes"
            yield judged(bool(heard), "monitor", line.name, wanted, choices(heard), fix)
