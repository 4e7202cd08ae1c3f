"""Lockstep on a busy machine, and the monitor under it."""

import asyncio
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from kcare.wiring.busy import BusyMachine
from kcare.wiring.graph import NodeSpec
from kcare.wiring.lockstep import run_lockstep
from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Component
from kcare_core.comms.signals import Flag
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from kcare_core.motion.pacing import Pacer
from kcare_sim.scene.overrides import SceneOverrides
from kcare_skills.body import head
from support.lockstep import few, simulate

AT_THE_TABLE = SceneOverrides(Pose2D(1.683, 3.575, 1.556))
SENT = 1000


class Listener(Component):
    """It notes each message's number and how late it came, and answers calls."""

    def __init__(self, bus, _):
        self.heard = {"queued": [], "sensor": []}
        for delivery, heard in self.heard.items():
            bus.subscribe(
                ports.Topic(delivery, Flag, delivery),
                lambda sent, heard=heard: heard.append((sent[0], bus.now() - sent[1])),
            )
        bus.serve(ports.STOP, lambda _: m.Outcome())


def beside_a_listener(main, seed=0):
    nodes = [NodeSpec("listener", Listener)]
    return run_lockstep(Setup(Settings()), main, nodes, busy=BusyMachine(seed))


def heard(delivery, seed=0):
    async def main(graph):
        publisher = graph.bus.publisher(ports.Topic(delivery, Flag, delivery))
        for number in range(SENT):
            publisher.publish((number, graph.bus.now()))
            await asyncio.sleep(0.02)
        await asyncio.sleep(1)
        return graph.components["listener"].heard[delivery]

    return np.array(beside_a_listener(main, seed)).T


def test_reliable_messages_all_arrive_in_order():
    assert heard("queued")[0].tolist() == list(range(SENT))


def test_a_stall_makes_messages_late():
    assert 0.1 < heard("queued")[1].max() <= 0.3


def test_sensor_readings_are_lost():
    assert 0.6 * SENT < len(heard("sensor")[0]) < 0.9 * SENT


def test_another_seed_gives_other_stalls():
    assert not np.array_equal(heard("queued", 1), heard("queued", 2))


def test_a_call_waits_for_its_stalled_server():
    async def main(graph):
        answered = []
        for _ in range(500):
            await graph.bus.call(ports.STOP, m.Empty())
            answered.append(graph.bus.now())
            await asyncio.sleep(0.02)
        return max(later - earlier for earlier, later in pairwise(answered))

    assert beside_a_listener(main) > 0.1


def test_offloaded_work_costs_a_multiple():
    async def main(graph):
        began = graph.bus.now()
        await graph.bus.offload(lambda: None, 0.5)
        return graph.bus.now() - began

    assert beside_a_listener(main) == pytest.approx(0.5 * BusyMachine().slowdown)


def test_the_same_seed_gives_the_same_run():
    async def main(rig):
        await (await rig.follow({"lift_joint": 0.5}, 3)).result()
        return rig.bus.now(), rig.joints().tolist()

    first, second = (simulate(main, ["safety_monitor"], busy=BusyMachine(3)) for _ in range(2))
    assert first == second


@pytest.mark.parametrize("seed", few(range(4)))
def test_a_pick_succeeds_with_no_harm(seed):
    async def main(rig):
        await rig.do("pick::cup")
        return ("holding", "cup") in rig.judge.atoms(), rig.judge.harm

    assert simulate(main, overrides=AT_THE_TABLE, busy=BusyMachine(seed)) == (True, ())


@pytest.mark.parametrize("seed", few([2, 0, 1]))
def test_a_motion_goes_on_from_where_a_late_monitor_has_left_the_joints(seed):
    async def main(rig):
        for goal in [(-0.3, 0.1), (0.6, -0.5)] * 7:
            await rig.body.head.turn_to(np.array(goal))
        assert rig.joints("head") == pytest.approx(goal, abs=0.02)

    harsh = BusyMachine(seed, stall_s=(0.1, 0.45), between_stalls_s=(0.05, 0.8))
    simulate(main, ["safety_monitor", "skills"], busy=harsh)


@pytest.mark.parametrize(("crossings", "code"), [(1, Code.OK), (9, Code.UNSAFE)])
def test_a_motion_goes_on_after_a_few_refusals_of_a_segments_start(monkeypatch, crossings, code):
    honest, crossed = Pacer.next, []

    def sometimes_off(pacer, running, now):
        segment = honest(pacer, running, now)
        due = pacer.progress > 0.4 + 0.05 * len(crossed) and len(crossed) < crossings
        if segment and due and "lift_joint" in segment.names:
            crossed.append(now)
            return replace(segment, positions=segment.positions + 0.05)
        return segment

    monkeypatch.setattr(Pacer, "next", sometimes_off)

    async def main(rig):
        assert ((await rig.skill("movel", "0.25,0,0")).code, rig.judge.harm) == (code, ())

    simulate(main, overrides=SceneOverrides(Pose2D(2.9, 2.9)))
    assert crossed


def test_outputs_wait_while_the_monitors_clock_may_be_behind(monkeypatch):
    async def main(rig):
        sent, stalled = rig.record(ports.HARDWARE_TRAJECTORY), []
        outbox = rig.nodes["safety_monitor"].mux.outbox
        moving = await rig.follow({"lift_joint": 0.5}, 3)
        await asyncio.sleep(1)

        def lag_s():  # Simulated time has gone on unheard, and is read in the loop's next turn.
            if stalled or not outbox:
                return 0.0
            stalled.append(outbox[0])
            asyncio.get_running_loop().call_soon(asyncio.get_running_loop().skip, 0.1)
            return 0.1

        monkeypatch.setattr(rig.bus, "clock_lag_s", lag_s)
        await moving.result()
        assert stalled[0].stamp not in [each.stamp for each in sent]
        assert rig.joints("arm")[0] == pytest.approx(0.5, abs=0.005)

    simulate(main, ["safety_monitor"])


def test_a_turn_of_the_head_from_a_reading_that_lagged_is_planned_again(monkeypatch):
    honest, starts = head.time_move, []

    def lagging(robot, names, start, goal):
        starts.append(start)
        return honest(robot, names, start + 0.2 * (len(starts) == 1), goal)

    async def main(rig):
        monkeypatch.setattr(head, "time_move", lagging)
        await rig.body.head.turn_to(np.array([0.6, -0.3]))
        assert (len(starts), rig.joints("head")) == (2, pytest.approx([0.6, -0.3], abs=0.02))

    simulate(main, ["safety_monitor", "skills"])
