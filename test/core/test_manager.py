"""When the manager calls the graph ready."""

import asyncio

import pytest

from kcare.wiring.client_nodes import SILENT_S
from kcare.wiring.graph import SIMULATED_ROBOT
from kcare.wiring.lockstep import run_lockstep
from kcare.wiring.manager import UNTESTED, WAKING_S, Manager
from kcare_core import processes
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.config.setup import Settings, Setup
from kcare_core.tasks import race
from support.lockstep import HOME, changed

SILENT = ("scan is silent",)


def readiness(reports):
    """Whether every node shows as active, after each (age, warnings) of the monitor's."""
    setup = Setup(Settings(simulated=True))

    async def main(graph):
        bus, ready = graph.bus, []
        bus.serve(ports.HOLD, lambda _: m.Outcome())
        Manager(bus, setup)
        for node in SIMULATED_ROBOT:
            bus.publisher(ports.heartbeat(node.name)).publish(m.Heartbeat(node.name, "active"))
        for age, warnings in reports:
            bus.publisher(ports.SAFETY_STATE).publish(m.SafetyState(age, False, warnings=warnings))
            await asyncio.sleep(0.1)
            nodes = bus.latched[ports.GRAPH_STATE.name].nodes
            ready.append(all(node.state == "active" for node in nodes))
        return ready

    return run_lockstep(setup, main, ())


@pytest.mark.parametrize("last", [(0.4, ()), (WAKING_S, SILENT)], ids=["heard", "dead"])
def test_the_graph_waits_a_while_for_a_new_monitor_to_hear_its_sensors(last):
    assert readiness([(0.0, SILENT), (0.2, SILENT), last]) == [False, False, True]


def test_a_sensor_that_falls_silent_later_does_not_make_the_monitor_start_again():
    assert readiness([(0.0, ()), (0.2, SILENT)]) == [True, True]


def test_a_new_manager_blames_no_node_that_it_has_not_heard_from():
    setup, holds = Setup(Settings(simulated=True)), []

    async def main(graph):
        graph.bus.serve(ports.HOLD, lambda hold: holds.append(hold) or m.Outcome())
        Manager(graph.bus, setup)
        beat = m.Heartbeat(ports.HOLD.node, "active")
        graph.bus.publisher(ports.heartbeat(beat.node)).publish(beat)
        await asyncio.sleep(0.1)

    run_lockstep(setup, main, ())
    assert holds[-1] == m.Hold("the manager node has yet to hear from the simulator node")


@pytest.mark.parametrize(
    ("use_sim_time", "starved", "lost"), [(True, 1, False), (True, 0, True), (False, 1, True)]
)
def test_on_simulated_time_a_wait_for_a_core_is_not_silence(
    monkeypatch, use_sim_time, starved, lost
):
    setup, killed = Setup(Settings(simulated=True, use_sim_time=use_sim_time)), []
    monkeypatch.setattr(processes, "runs", lambda *_: True)
    monkeypatch.setattr(processes, "kill", lambda pid, _: killed.append(pid))

    async def main(graph):
        bus, manager = graph.bus, Manager(graph.bus, setup)
        monkeypatch.setattr(processes, "queued_s", lambda _: starved * bus.now())
        bus.serve(ports.HOLD, lambda _: m.Outcome())
        bus.publisher(ports.heartbeat("skills")).publish(m.Heartbeat("skills", "active", pid=7))
        await race(manager.run(), asyncio.sleep(2 * ports.SILENCE_S))

    run_lockstep(setup, main, ())
    assert killed == [7] * lost


@pytest.mark.parametrize(
    ("settings", "attended", "held"),
    [({}, False, True), ({}, True, False), ({"mode": "cautious"}, False, False)],
)
def test_a_real_robot_is_held_until_a_test_of_the_alerts_is_answered(
    tmp_path, settings, attended, held
):
    setup, holds = Setup(Settings(site=changed(HOME, tmp_path, attended=attended), **settings)), []

    async def main(graph):
        bus = graph.bus
        bus.serve(ports.HOLD, lambda hold: holds.append(hold.reason) or m.Outcome())
        Manager(bus, setup)
        for node in SIMULATED_ROBOT:
            bus.publisher(ports.heartbeat(node.name)).publish(m.Heartbeat(node.name, "active"))
        for tested in (False, True):
            bus.publisher(ports.ALERTS).publish(m.Alerts((), tested=tested))
            await asyncio.sleep(0.1)
            assert holds[-1] == UNTESTED * (held and not tested)

    run_lockstep(setup, main, ())


def test_a_frozen_front_is_shown_as_lost_and_ended(monkeypatch):
    setup, killed = Setup(Settings(simulated=True)), []
    monkeypatch.setattr(processes, "kill", lambda pid, _: killed.append(pid))
    monkeypatch.setattr(processes, "queued_s", lambda _: 0.0)

    async def main(graph):
        bus, manager = graph.bus, Manager(graph.bus, setup)
        bus.publisher(ports.heartbeat("jobs")).publish(m.Heartbeat("jobs", "active", pid=7))
        await race(manager.run(), asyncio.sleep(SILENT_S + 2))
        return bus.latched[ports.GRAPH_STATE.name].fronts

    assert ([each.state for each in run_lockstep(setup, main, ())], killed) == (["lost"], [7])
