"""Checks of the states that the manager and the safety monitor report. They need no ROS."""

from collections.abc import Iterator

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.safety_reasons import ASSISTING, LYING, PRESSED
from kcare_core.finding import Finding, Level, judged


def nodes(graph: m.GraphState | None, scope: str) -> Iterator[Finding]:
    """Check that every node is active."""
    for node in (*graph.nodes, *graph.fronts) if graph else ():
        fixes = {
            "starting": "wait for it, and ask again",
            "inactive": f"ros2 lifecycle set {node.node} activate",
            "unconfigured": f"ros2 lifecycle set {node.node} configure, and then activate",
            "failed": "correct what it names, and start the robot again",
        }
        log = f"read logs/{scope}/{node.node}.log under KCARE_HOME, or the launch's output"
        found, fix = f"{node.state}: {node.detail}".strip(": "), fixes.get(node.state, log)
        yield judged(node.state == "active", "node", node.node, "active", found, fix)


def safety(state: m.SafetyState) -> Iterator[Finding]:
    """Check that the robot is neither stopped nor lost, and report the monitor's warnings."""
    held = state.code is Code.NODE_LOST
    fix = "bring that node back" if held else "make sure that it is safe, and run `kcare reset`"
    name, found = ports.SAFETY_STATE.name, state.reason or "free to move"
    yield judged(not state.stopped, "stop", name, "free to move", found, fix)
    fix, wanted = "run `kcare site locate`, or save a new map", "a scan that fits the map"
    yield judged(not state.lost, "map", "pose", wanted, state.lost or "it fits", fix)
    for warning in {LYING, PRESSED} & set(state.warnings):
        yield Finding("warning", "monitor", name, "nobody in trouble", warning, "go and look")
    for warning in set(state.warnings) - {state.lost, ASSISTING, LYING, PRESSED}:
        fix = "see the findings on that sensor's topic"
        yield Finding("warning", "monitor", name, "sensors that see", warning, fix)


def mode(state: m.SafetyState, level: Level) -> Finding:
    """Check that the robot is in normal mode."""
    fix = "start the robot without `mode`, once you trust it"
    return judged(state.mode == "normal", "mode", "mode", "normal", state.mode, fix, level)


def driven(state: m.SafetyState) -> bool:
    """Return whether an operator is driving the base by teleop."""
    return any(each.owner == ports.CMD_VEL_TELEOP.name for each in state.authorities)


def override(by_hand: bool, level: Level) -> Finding:
    """Return the finding on whether an operator is driving by hand."""
    name, found = ports.CMD_VEL_TELEOP.name, "an operator" if by_hand else "nobody"
    return judged(not by_hand, "override", name, "nobody at the controls", found, "let go", level)
